// The keys and values of the RocksDB store. docs/storage.md has them as a table.
#pragma once

#include <cstdint>
#include <string>

#include "muster/store.h"

namespace muster::store {

// Raise it with any change that an earlier release would misread.
inline constexpr int64_t kFormatVersion = 1;
inline constexpr char kFormatKey[] = "format";

std::string CampaignKey(const std::string& campaign);
std::string HeadKey(const std::string& campaign);
std::string EntryPrefix(const std::string& campaign);
std::string EntryKey(const std::string& campaign, int64_t number);
std::string BlobKey(const std::string& campaign, BlobKind kind, const std::string& sha256);
std::string TokenKey(const std::string& token_hash);

// The id in any key that has one.
std::string CampaignIn(const std::string& key);

}  // namespace muster::store
