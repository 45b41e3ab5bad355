#include "store/rocksdb/keys.h"

#include <lz4.h>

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

std::string NotificationsKey(const std::string& campaign) { return absl::StrCat("n/", campaign); }

std::string ErasureKey(const std::string& campaign, const std::string& sha256) {
  return absl::StrCat(kErasurePrefix, campaign, "/", sha256);
}

std::string StagedKey(const std::string& campaign, const std::string& sha256) {
  return absl::StrCat(kStagedPrefix, campaign, "/", sha256);
}

std::string EncodeDocument(int64_t revision, const std::string& bytes) {
  const int size = static_cast<int>(bytes.size());
  std::string block(LZ4_compressBound(size), '\0');
  block.resize(
      LZ4_compress_default(bytes.data(), block.data(), size, static_cast<int>(block.size())));
  const std::string packed = ToBigEndian(size) + block;
  return absl::StrCat(ToBigEndian(revision), Sha256(packed), packed);
}

std::optional<StoredDocument> DecodeDocument(absl::string_view value) {
  if (value.size() < kNumberBytes + kHashBytes) return std::nullopt;
  const absl::string_view packed = value.substr(kNumberBytes + kHashBytes);
  if (Sha256(packed) != value.substr(kNumberBytes, kHashBytes)) return std::nullopt;
  const std::optional<int64_t> revision = FromBigEndian(value.substr(0, kNumberBytes));
  const std::optional<int64_t> size = FromBigEndian(packed.substr(0, kNumberBytes));
  if (!revision.has_value() || !size.has_value() || *size > LZ4_MAX_INPUT_SIZE) return std::nullopt;
  const absl::string_view block = packed.substr(kNumberBytes);
  std::string bytes(*size, '\0');
  if (LZ4_decompress_safe(block.data(), bytes.data(), static_cast<int>(block.size()),
                          static_cast<int>(*size)) != *size) {
    return std::nullopt;
  }
  return StoredDocument{*revision, std::move(bytes)};
}

std::string CampaignIn(const std::string& key) {
  const size_t start = key.find('/') + 1;
  return key.substr(start, key.find('/', start) - start);
}

}  // namespace muster::store
