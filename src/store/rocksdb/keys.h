// The keys and values of the RocksDB store. docs/storage.md has them as a table.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "absl/strings/string_view.h"
#include "muster/store.h"

namespace muster::store {

// Raise it with any change that an earlier release would misread. Format 2 only adds to format 1:
// drafts, erased files, and entries that send drafts or close a campaign without opening its
// secrets.
inline constexpr int64_t kFormatVersion = 2;
inline constexpr char kFormatKey[] = "format";
inline constexpr char kErasurePrefix[] = "x/";
inline constexpr char kStagedPrefix[] = "p/";
// In place of a hash, in a `StagedKey` or an `ErasureKey` that stands for a whole log.
inline constexpr char kWholeLog[] = "";

std::string CampaignKey(const std::string& campaign);
std::string HeadKey(const std::string& campaign);
std::string EntryPrefix(const std::string& campaign);
std::string EntryKey(const std::string& campaign, int64_t number);
std::string BlobKey(const std::string& campaign, BlobKind kind, const std::string& sha256);
std::string TokenKey(const std::string& token_hash);
std::string DraftsKey(const std::string& campaign);
std::string NotificationsKey(const std::string& campaign);
// It is there for as long as the bytes of an erased attachment may still be in some file.
std::string ErasureKey(const std::string& campaign, const std::string& sha256);
// It is there for as long as an attachment waits for the write that creates its campaign.
std::string StagedKey(const std::string& campaign, const std::string& sha256);

// The revision, the hash of what follows, the size of the bytes, and the bytes as an LZ4 block. So
// a later revision sorts later. They are compressed because each order writes them all again.
std::string EncodeDocument(int64_t revision, const std::string& bytes);
// Nothing if `value` has been changed.
std::optional<StoredDocument> DecodeDocument(absl::string_view value);

// The id in any key that has one.
std::string CampaignIn(const std::string& key);

}  // namespace muster::store
