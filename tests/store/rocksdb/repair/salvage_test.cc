// Damage to one large value, or to the reference to it, loses no other.
#include "store/rocksdb/repair/salvage.h"

#include <set>

#include "store/fixtures.h"
#include "store/rocksdb/rocks_store.h"
#include "support/scratch_folder.h"

namespace muster::store {
namespace {

class LargeValues : public testing::Test {
 protected:
  // Three campaigns of one large entry each, in one blob file.
  void SetUp() override {
    {
      const auto store = OpenRocksStore(folder_ / "store").value();
      for (const std::string id : {"a", "b", "c"}) {
        Write write = WriteOf(id, 1, 1);
        write.entries[0].bytes = Large(id);
        write.entries[0].hash = Sha256(Large(id));
        ASSERT_EQ(store->Append(write), absl::OkStatus());
      }
    }
    ASSERT_EQ(OpenRocksStore(folder_ / "store").status(), absl::OkStatus());
  }

  static std::string Large(const std::string& id) { return std::string(70'000, id[0]); }

  std::filesystem::path FileOf(const std::string& extension) const {
    for (const auto& file : std::filesystem::directory_iterator(folder_ / "store")) {
      if (file.path().extension() == extension) return file;
    }
    ADD_FAILURE() << "there is no " << extension;
    return {};
  }

  // The ids of those whose entry is whole.
  std::string Salvaged() {
    const ScratchFolder scratch;
    std::filesystem::create_directory(scratch / "work");
    const Salvage salvage = SalvageRocksStore(folder_ / "store", scratch / "work").value();
    damage_ = salvage.damage;
    std::string ids;
    for (const std::string id : {"a", "b", "c"}) {
      const auto note = [&](const StoredEntry& entry) {
        if (entry.bytes == Large(id)) ids += id;
        return absl::OkStatus();
      };
      salvage.store->ReadEntries(id, 0, note).IgnoreError();
    }
    return ids;
  }

  const ScratchFolder folder_;
  std::vector<std::string> damage_;
};

TEST_F(LargeValues, AreAllFoundInASoundStore) {
  EXPECT_EQ(Salvaged(), "abc");
  EXPECT_THAT(damage_, testing::IsEmpty());
}

TEST_F(LargeValues, SurviveAChangeToAnyFieldOfARecordsHeader) {
  const std::string sound = ContentOf(FileOf(".blob"));
  for (size_t at = 30; at < 62; at += 4) {
    std::string bytes = sound;
    bytes[at] ^= 1;
    Overwrite(FileOf(".blob"), bytes);
    EXPECT_EQ(Salvaged(), "abc") << at;
    EXPECT_THAT(damage_, testing::Contains(testing::HasSubstr(FileOf(".blob").string()))) << at;
  }
}

TEST_F(LargeValues, AfterAZeroedBlockAreKept) {
  Overwrite(FileOf(".blob"), ContentOf(FileOf(".blob")).replace(0, 4096, 4096, '\0'));
  EXPECT_EQ(Salvaged(), "bc");
}

TEST_F(LargeValues, SurviveTheLossOfTheirTable) {
  Overwrite(FileOf(".sst"), "no table");
  EXPECT_EQ(Salvaged(), "abc");
}

TEST(SalvagedDrafts, AreTheLatestWhateverFilesHoldEarlierOnes) {
  const ScratchFolder folder;
  ASSERT_EQ(OpenRocksStore(folder / "store").value()->Append(WriteOf("war", 1, 1)),
            absl::OkStatus());
  int64_t revision = 0;
  for (const std::string& bytes : {std::string("z"), RandomBytes(70'000)}) {
    ASSERT_EQ(OpenRocksStore(folder / "store").value()->Append(DraftsOf("war", revision++, bytes)),
              absl::OkStatus());
  }
  // Only the blob file is left to give the latest, and it is read before the tables.
  std::set<std::filesystem::path> tables;
  for (const auto& file : std::filesystem::directory_iterator(folder / "store")) {
    if (file.path().extension() == ".sst") tables.insert(file);
  }
  std::filesystem::remove(*tables.rbegin());
  std::filesystem::create_directory(folder / "work");
  const Salvage salvage = SalvageRocksStore(folder / "store", folder / "work").value();
  EXPECT_EQ(salvage.store->ReadDrafts("war").value().revision, 2);
}

}  // namespace
}  // namespace muster::store
