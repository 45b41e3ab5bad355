// What the tests of the stores share.
#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "crypto/crypto.h"
#include "muster/store.h"
#include "support/scratch_folder.h"

namespace muster::store {

inline std::string BytesOf(const std::string& campaign, int64_t number) {
  return absl::StrCat("entry ", number, " of ", campaign, std::string("\0\xFF", 2));
}

// Entries `first` to `last`. A write from 1 creates the campaign.
inline Write WriteOf(const std::string& campaign, int64_t first, int64_t last) {
  Write write{.campaign = campaign};
  if (first == 1) write.create.emplace().set_id(campaign);
  for (int64_t number = first; number <= last; ++number) {
    const std::string bytes = BytesOf(campaign, number);
    write.entries.push_back({.number = number, .bytes = bytes, .hash = Sha256(bytes)});
  }
  return write;
}

// A write with no entry, planned on `revision`.
inline Write DraftsOf(const std::string& campaign, int64_t revision, const std::string& bytes) {
  return {.campaign = campaign, .drafts = bytes, .drafts_revision = revision};
}

// Entry `number`, with a file.
inline Write Attaching(const std::string& campaign, int64_t number, const std::string& file) {
  Write write = WriteOf(campaign, number, number);
  write.blobs = {{BlobKind::kAttachment, Sha256(file), file}};
  return write;
}

// Entry `number`, which erases a file.
inline Write Erasing(const std::string& campaign, int64_t number, const std::string& file) {
  Write write = WriteOf(campaign, number, number);
  write.erased = {Sha256(file)};
  return write;
}

// The files under `folder` that hold a piece from the middle of `bytes`, which must not compress.
inline std::vector<std::string> FilesHolding(const std::filesystem::path& folder,
                                             const std::string& bytes) {
  std::vector<std::string> names;
  for (const auto& file : std::filesystem::recursive_directory_iterator(folder)) {
    if (!file.is_regular_file()) continue;
    const std::string content = ContentOf(file);
    // Two, since the end of a block may fall within one.
    if (absl::StrContains(content, bytes.substr(bytes.size() / 2, 24)) ||
        absl::StrContains(content, bytes.substr(bytes.size() / 2 + 100, 24))) {
      names.push_back(file.path().filename());
    }
  }
  return names;
}

// The numbers of the stored entries, each of which must be as WriteOf made it.
inline std::vector<int64_t> NumbersIn(Store& store, const std::string& campaign,
                                      int64_t after = 0) {
  std::vector<int64_t> numbers;
  const absl::Status read = store.ReadEntries(campaign, after, [&](const StoredEntry& entry) {
    EXPECT_EQ(entry.bytes, BytesOf(campaign, entry.number));
    EXPECT_EQ(entry.hash, Sha256(entry.bytes.view()));
    numbers.push_back(entry.number);
    return absl::OkStatus();
  });
  EXPECT_EQ(read, absl::OkStatus());
  return numbers;
}

}  // namespace muster::store
