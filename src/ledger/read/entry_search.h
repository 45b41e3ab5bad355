// Finding entries by their words, or by what they name. Both look only at what has passed the
// filter, so that a search finds no secret.
#pragma once

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "muster/v1/log.pb.h"

namespace muster::ledger {

class EntrySearch {
 public:
  static absl::StatusOr<EntrySearch> For(const std::string& typed);

  // Whether the entry has every word. With no words, it has.
  bool Finds(const v1::ShownEntry& entry) const;

 private:
  std::vector<std::string> words_;
};

// Whether `id` is the whole value of a field of its command, its sealed orders or its events.
bool Names(const v1::ShownEntry& entry, const std::string& id);

}  // namespace muster::ledger
