// A campaign outside any store.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "muster/lazy_file.h"
#include "muster/shared_bytes.h"
#include "muster/v1/books.pb.h"
#include "muster/v1/log.pb.h"

namespace muster {

// Everything but its tokens: what an archive holds.
struct Archive {
  std::string name;
  std::vector<SharedBytes> entries;  // The stored bytes of entries 1, 2, 3 and so on.
  std::string fingerprint;           // The last entry's hash.
  std::vector<std::string> seeds;
  std::vector<LazyFile> attachments;
  std::string drafts;  // A store::v1::Drafts message.
};

// What one viewer may see of it at one instant: what the other exports are written from.
struct VisibleLog {
  std::string name;
  int64_t head = 0;
  std::function<v1::ShownEntry(int64_t number)> entry;  // From 1 to `head`, void ones too.
  std::vector<v1::Balance> balances;
};

}  // namespace muster
