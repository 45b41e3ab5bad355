#include "store/keys.h"

#include "absl/strings/str_cat.h"
#include "base/big_endian.h"

namespace muster::store {

std::string CampaignKey(const std::string& campaign) { return absl::StrCat("c/", campaign); }

std::string HeadKey(const std::string& campaign) { return absl::StrCat("h/", campaign); }

std::string EntryPrefix(const std::string& campaign) { return absl::StrCat("e/", campaign, "/"); }

std::string EntryKey(const std::string& campaign, int64_t number) {
  return EntryPrefix(campaign) + ToBigEndian(number);
}

std::string BlobKey(const std::string& campaign, BlobKind kind, const std::string& sha256) {
  return absl::StrCat(kind == BlobKind::kSeed ? "s/" : "a/", campaign, "/", sha256);
}

std::string TokenKey(const std::string& token_hash) { return absl::StrCat("t/", token_hash); }

std::string CampaignIn(const std::string& key) {
  const size_t start = key.find('/') + 1;
  return key.substr(start, key.find('/', start) - start);
}

}  // namespace muster::store
