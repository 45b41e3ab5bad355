// A campaign outside any store.
#pragma once

#include <string>
#include <vector>

#include "muster/v1/books.pb.h"
#include "muster/v1/log.pb.h"

namespace muster {

// Everything but its tokens: what an archive holds.
struct CampaignCopy {
  std::string name;
  std::vector<std::string> entries;  // The stored bytes of entries 1, 2, 3 and so on.
  std::string fingerprint;           // The last entry's hash.
  std::vector<std::string> seeds;
  std::vector<std::string> attachments;
  std::string drafts;  // A store::v1::Drafts message.
};

// What one viewer may see of it at one instant: what the other exports are written from.
struct Transcript {
  std::string name;
  std::vector<v1::ShownEntry> entries;  // Void ones too.
  std::vector<v1::Balance> balances;
};

}  // namespace muster
