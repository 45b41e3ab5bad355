// How much of a log's quota has been used, in all and by each member.
#pragma once

#include <map>
#include <string>
#include <tuple>

#include "muster/v1/entry.pb.h"

namespace muster::ledger {

class LogUsage {
 public:
  void Add(const v1::Entry& entry, size_t stored_bytes);

  size_t in_all() const { return in_all_; }
  // Only what the member could see counts, so that reaching a quota tells them no secret.
  size_t By(const std::string& member) const;

  static auto Members(auto& self) { return std::tie(self.in_all_, self.by_member_); }

 private:
  size_t in_all_ = 0;
  std::map<std::string, size_t> by_member_;
};

}  // namespace muster::ledger
