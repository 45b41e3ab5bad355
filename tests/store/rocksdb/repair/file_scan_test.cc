// A scan of a table loses only its damaged blocks.
#include "store/rocksdb/repair/file_scan.h"

#include <gmock/gmock.h>
#include <rocksdb/sst_file_writer.h>

#include <set>

#include "absl/strings/str_cat.h"
#include "store/rocksdb/keys.h"
#include "support/scratch_folder.h"

namespace muster::store {
namespace {

TEST(ScannedTable, HasEveryKeyButThoseOfItsDamagedBlocks) {
  std::set<std::string> keys;
  for (const char* id : {"a", "war", "war-2", "z"}) {
    keys.insert({CampaignKey(id), EntryKey(id, 1), EntryKey(id, 2), EntryKey(id, 256)});
  }
  const auto mark_of = [](const std::string& key) { return absl::StrCat("<", key, ">"); };
  const ScratchFolder folder;
  rocksdb::Options options;
  options.compression = rocksdb::kNoCompression;
  rocksdb::SstFileWriter writer({}, options);
  ASSERT_TRUE(writer.Open(folder / "sound.sst").ok());
  for (const std::string& key : keys) {  // Each value fills a block.
    ASSERT_TRUE(writer.Put(key, mark_of(key) + std::string(5'000, '.')).ok());
  }
  ASSERT_TRUE(writer.Finish().ok());

  // Any run of blocks.
  for (auto first = keys.begin(); first != keys.end(); ++first) {
    for (auto last = first; last != keys.end(); ++last) {
      std::string bytes = ContentOf(folder / "sound.sst");
      std::set<std::string> expected = keys;
      for (const std::string& key : std::set<std::string>(first, std::next(last))) {
        bytes.at(bytes.find(mark_of(key))) ^= 1;
        expected.erase(key);
      }
      Overwrite(folder / "damaged.sst", bytes);
      std::set<std::string> scanned;
      std::vector<std::string> damage;
      const auto gather = [&](const std::string& key, const rocksdb::Slice&) {
        scanned.insert(key);
        return absl::OkStatus();
      };
      ASSERT_EQ(ScanTable(folder / "damaged.sst", gather, damage), absl::OkStatus());
      ASSERT_THAT(scanned, testing::ContainerEq(expected));
      ASSERT_THAT(damage, testing::Contains(testing::HasSubstr("damaged.sst")));
    }
  }
}

}  // namespace
}  // namespace muster::store
