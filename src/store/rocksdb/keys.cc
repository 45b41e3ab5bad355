#include "store/rocksdb/keys.h"

#include "absl/strings/str_cat.h"
#include "base/big_endian.h"
#include "crypto/crypto.h"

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

std::string DraftsKey(const std::string& campaign) { return absl::StrCat("d/", campaign); }

std::string ErasureKey(const std::string& campaign, const std::string& sha256) {
  return absl::StrCat(kErasurePrefix, campaign, "/", sha256);
}

std::string StagedKey(const std::string& campaign, const std::string& sha256) {
  return absl::StrCat(kStagedPrefix, campaign, "/", sha256);
}

std::string EncodeDrafts(int64_t revision, const std::string& bytes) {
  return absl::StrCat(ToBigEndian(revision), Sha256(bytes), bytes);
}

std::optional<StoredDrafts> DecodeDrafts(absl::string_view value) {
  const std::optional<int64_t> revision = FromBigEndian(value.substr(0, kNumberBytes));
  if (!revision.has_value() || value.size() < kNumberBytes + kHashBytes) return std::nullopt;
  std::string bytes(value.substr(kNumberBytes + kHashBytes));
  if (Sha256(bytes) != value.substr(kNumberBytes, kHashBytes)) return std::nullopt;
  return StoredDrafts{*revision, std::move(bytes)};
}

std::string CampaignIn(const std::string& key) {
  const size_t start = key.find('/') + 1;
  return key.substr(start, key.find('/', start) - start);
}

}  // namespace muster::store
