// What the RocksDB store does with real files: syncs, crashes and damage.
#include "store/rocksdb/rocks_store.h"

#include <rocksdb/db.h>

#include <thread>

#include "base/big_endian.h"
#include "muster/refusal.h"
#include "store/counting_disk.h"
#include "store/fixtures.h"
#include "store/rocksdb/keys.h"
#include "support/scratch_folder.h"

namespace muster::store {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

class RocksStoreTest : public testing::Test {
 protected:
  void AppendOneByOne(int entries) {
    for (int n = 1; n <= entries; ++n) ASSERT_TRUE(store_->Append(WriteOf("war", n, n)).ok());
  }

  // The folder as a kill would leave it.
  fs::path Crashed(const std::string& name = "crashed") {
    fs::copy(db_, folder_ / name);
    return folder_ / name;
  }

  static fs::path LargestFile(const fs::path& folder, const std::string& extension) {
    fs::path largest;
    for (const auto& file : fs::directory_iterator(folder)) {
      if (file.path().extension() != extension) continue;
      if (largest.empty() || file.file_size() > fs::file_size(largest)) largest = file.path();
    }
    return largest;
  }

  static void FlipByte(const fs::path& file, size_t offset) {
    std::string bytes = ContentOf(file);
    bytes.at(offset) ^= 1;
    Overwrite(file, bytes);
  }

  // Closes the store and changes its database behind its back.
  void Tamper(const std::function<rocksdb::Status(rocksdb::DB&)>& change) {
    store_.reset();
    rocksdb::DB* opened = nullptr;
    ASSERT_TRUE(rocksdb::DB::Open({}, db_, &opened).ok());
    ASSERT_TRUE(change(*std::unique_ptr<rocksdb::DB>(opened)).ok());
  }

  static std::string WhyNotOpened(const fs::path& folder) {
    return DetailOf(OpenRocksStore(folder).status()).reason();
  }

  ScratchFolder folder_;
  fs::path db_ = folder_ / "db";
  std::shared_ptr<CountingDisk> disk_ = std::make_shared<CountingDisk>();
  std::unique_ptr<rocksdb::Env> env_ = rocksdb::NewCompositeEnv(disk_);
  std::unique_ptr<Store> store_ = OpenRocksStore(db_, env_.get()).value();
};

TEST_F(RocksStoreTest, SyncsEachWriteBeforeAcknowledgingIt) {
  for (int n = 1; n <= 3; ++n) {
    const int before = disk_->syncs;
    ASSERT_TRUE(store_->Append(WriteOf("war", n, n)).ok());
    EXPECT_EQ(disk_->syncs, before + 1);
    EXPECT_EQ(disk_->unsynced_bytes, 0);
  }
}

TEST_F(RocksStoreTest, ConcurrentCampaignsShareSyncs) {
  constexpr int kCampaigns = 16;
  constexpr int kEntries = 5;
  disk_->sync_milliseconds = 30;
  disk_->syncs = 0;
  {
    std::vector<std::jthread> writers(kCampaigns);
    for (int c = 0; c < kCampaigns; ++c) {
      writers[c] = std::jthread([&, id = absl::StrCat("war-", c)] {
        for (int n = 1; n <= kEntries; ++n) EXPECT_TRUE(store_->Append(WriteOf(id, n, n)).ok());
      });
    }
  }
  EXPECT_LT(disk_->syncs, kCampaigns * kEntries / 2);
  const auto reopened = OpenRocksStore(Crashed()).value();
  for (int c = 0; c < kCampaigns; ++c) {
    EXPECT_EQ(NumbersIn(*reopened, absl::StrCat("war-", c)).size(), kEntries);
  }
}

TEST_F(RocksStoreTest, KeepsEverythingAcrossACleanStop) {
  AppendOneByOne(3);
  store_.reset();
  store_ = OpenRocksStore(db_).value();
  EXPECT_EQ(store_->ReadHead("war").value(), 3);
  EXPECT_THAT(NumbersIn(*store_, "war"), testing::ElementsAre(1, 2, 3));
}

TEST_F(RocksStoreTest, ATornTailOpensWithoutAnyOfTheLastWrite) {
  AppendOneByOne(3);
  const uintmax_t before = fs::file_size(LargestFile(db_, ".log"));
  ASSERT_TRUE(store_->Append(WriteOf("war", 4, 5)).ok());
  const uintmax_t after = fs::file_size(LargestFile(db_, ".log"));

  for (const uintmax_t size : {before + 3, (before + after) / 2, after - 1}) {
    const fs::path crashed = Crashed(absl::StrCat("torn-", size));
    fs::resize_file(LargestFile(crashed, ".log"), size);
    const auto reopened = OpenRocksStore(crashed).value();
    EXPECT_EQ(reopened->ReadHead("war").value(), 3);
    EXPECT_THAT(NumbersIn(*reopened, "war"), testing::ElementsAre(1, 2, 3));
    EXPECT_TRUE(reopened->Append(WriteOf("war", 4, 4)).ok());
  }
}

TEST_F(RocksStoreTest, DamageBeforeTheTailFailsLoudly) {
  AppendOneByOne(10);
  const fs::path crashed = Crashed();
  const fs::path log = LargestFile(crashed, ".log");
  FlipByte(log, ContentOf(log).find("entry 5 of war"));

  const absl::Status opened = OpenRocksStore(crashed).status();
  EXPECT_EQ(opened.code(), absl::StatusCode::kDataLoss);
  EXPECT_THAT(DetailOf(opened).hint(), HasSubstr("backup"));
  EXPECT_EQ(WhyNotOpened(crashed), "STORE_DAMAGED") << "a second try must not get past it";
}

TEST_F(RocksStoreTest, NoDamageToAnEarlierWritePassesForATornTail) {
  AppendOneByOne(2);
  const uintmax_t earlier = fs::file_size(LargestFile(db_, ".log"));
  ASSERT_TRUE(store_->Append(WriteOf("war", 3, 3)).ok());
  const fs::path crashed = Crashed();
  const fs::path log = LargestFile(crashed, ".log");
  for (size_t at = 0; at < earlier; ++at) {
    FlipByte(log, at);
    ASSERT_EQ(WhyNotOpened(crashed), "STORE_DAMAGED") << "byte " << at;
    FlipByte(log, at);
  }
  EXPECT_EQ(OpenRocksStore(crashed).value()->ReadHead("war").value(), 3);
}

TEST_F(RocksStoreTest, ALostLogIsRefusedEvenIfItsSyncedFileIsLostToo) {
  AppendOneByOne(3);
  const fs::path crashed = Crashed();
  fs::remove(LargestFile(crashed, ".log"));
  EXPECT_THAT(DetailOf(OpenRocksStore(crashed).status()).hint(), HasSubstr("musterd repair"));
  Overwrite(crashed / "SYNCED", "");
  EXPECT_EQ(WhyNotOpened(crashed), "STORE_DAMAGED");
  fs::remove(crashed / "SYNCED");
  EXPECT_THAT(DetailOf(OpenRocksStore(crashed).status()).sentence(),
              HasSubstr("SYNCED is missing"));
}

TEST_F(RocksStoreTest, OpensAfterStoppingOnAFullDisk) {
  AppendOneByOne(2);
  disk_->full = true;
  ASSERT_FALSE(store_->Append(WriteOf("war", 3, 3)).ok());
  store_.reset();
  EXPECT_THAT(NumbersIn(*OpenRocksStore(db_).value(), "war"), testing::ElementsAre(1, 2));
}

TEST_F(RocksStoreTest, DamageInATableIsNeverTakenForTheEndOfTheLog) {
  ASSERT_TRUE(store_->Append(WriteOf("war", 1, 2000)).ok());
  store_.reset();
  const fs::path table = LargestFile(db_, ".sst");
  FlipByte(table, fs::file_size(table) / 2);

  store_ = OpenRocksStore(db_).value();
  const absl::Status read =
      store_->ReadEntries("war", 0, [](const StoredEntry&) { return absl::OkStatus(); });
  EXPECT_EQ(read.code(), absl::StatusCode::kDataLoss);
}

TEST_F(RocksStoreTest, AMissingFileIsDamageAndNotAFreshStart) {
  AppendOneByOne(3);
  store_.reset();
  const fs::path headless = Crashed();
  fs::remove(headless / "CURRENT");
  EXPECT_EQ(WhyNotOpened(headless), "STORE_DAMAGED");
  EXPECT_FALSE(LargestFile(headless, ".sst").empty());

  fs::remove(LargestFile(db_, ".sst"));
  EXPECT_EQ(WhyNotOpened(db_), "STORE_DAMAGED");

  fs::create_directory(folder_ / "emptied");
  fs::copy(db_ / "SYNCED", folder_ / "emptied");
  EXPECT_EQ(WhyNotOpened(folder_ / "emptied"), "STORE_DAMAGED");
}

TEST_F(RocksStoreTest, ALostLastEntryShowsAgainstTheHead) {
  AppendOneByOne(3);
  Tamper([](rocksdb::DB& db) { return db.Delete({}, EntryKey("war", 3)); });
  store_ = OpenRocksStore(db_).value();
  EXPECT_THAT(NumbersIn(*store_, "war"), testing::ElementsAre(1, 2));
  EXPECT_EQ(store_->ReadHead("war").value(), 3);
}

TEST_F(RocksStoreTest, AFullDiskRefusesWritesServesReadsAndRecovers) {
  AppendOneByOne(2);
  disk_->full = true;
  EXPECT_EQ(DetailOf(store_->Append(WriteOf("war", 3, 3))).reason(), "DISK_FULL");
  EXPECT_THAT(NumbersIn(*store_, "war"), testing::ElementsAre(1, 2));

  disk_->full = false;
  for (int tries = 0; tries < 200 && !store_->Append(WriteOf("war", 3, 3)).ok(); ++tries) {
    std::this_thread::sleep_for(std::chrono::milliseconds(100));
  }
  store_.reset();
  EXPECT_THAT(NumbersIn(*OpenRocksStore(db_).value(), "war"), testing::ElementsAre(1, 2, 3));
}

TEST_F(RocksStoreTest, RefusesAFolderThatIsInUse) { EXPECT_EQ(WhyNotOpened(db_), "STORE_IN_USE"); }

TEST_F(RocksStoreTest, RefusesANewerFormat) {
  Tamper([](rocksdb::DB& db) { return db.Put({}, kFormatKey, ToBigEndian(kFormatVersion + 1)); });
  EXPECT_EQ(WhyNotOpened(db_), "NEWER_FORMAT");
}

TEST_F(RocksStoreTest, UpgradesFormat1SoThatItsReleaseRefusesTheFolder) {
  AppendOneByOne(2);
  Tamper([](rocksdb::DB& db) { return db.Put({}, kFormatKey, ToBigEndian(1)); });
  store_ = OpenRocksStore(db_).value();
  EXPECT_THAT(NumbersIn(*store_, "war"), testing::ElementsAre(1, 2));
  std::string format;
  Tamper([&](rocksdb::DB& db) { return db.Get({}, kFormatKey, &format); });
  EXPECT_EQ(format, ToBigEndian(2));
}

TEST_F(RocksStoreTest, SyncsDraftsAndKeepsThemAcrossACrash) {
  AppendOneByOne(1);
  ASSERT_EQ(store_->Append(DraftsOf("war", 0, "north")), absl::OkStatus());
  EXPECT_EQ(disk_->unsynced_bytes, 0);
  EXPECT_THAT(OpenRocksStore(Crashed()).value()->ReadDrafts("war").value(),
              testing::FieldsAre(1, "north"));
}

TEST_F(RocksStoreTest, ChangedDraftsAreDamage) {
  AppendOneByOne(1);
  Tamper(
      [](rocksdb::DB& db) { return db.Put({}, DraftsKey("war"), EncodeDocument(1, "a") + "b"); });
  EXPECT_EQ(OpenRocksStore(db_).value()->ReadDrafts("war").status().code(),
            absl::StatusCode::kDataLoss);
}

TEST_F(RocksStoreTest, RefusesADatabaseWithNoFormat) {
  AppendOneByOne(1);
  Tamper([](rocksdb::DB& db) { return db.Delete({}, kFormatKey); });
  EXPECT_EQ(WhyNotOpened(db_), "NOT_A_STORE");
}

TEST(StoreKeys, AreAsDocumented) {
  using std::string_literals::operator""s;
  EXPECT_EQ(CampaignKey("war"), "c/war");
  EXPECT_EQ(HeadKey("war"), "h/war");
  EXPECT_EQ(EntryKey("war", 258), "e/war/\0\0\0\0\0\0\1\2"s);
  EXPECT_EQ(BlobKey("war", BlobKind::kSeed, "HASH"), "s/war/HASH");
  EXPECT_EQ(BlobKey("war", BlobKind::kAttachment, "HASH"), "a/war/HASH");
  EXPECT_EQ(TokenKey("HASH"), "t/HASH");
  EXPECT_EQ(DraftsKey("war"), "d/war");
  EXPECT_EQ(ErasureKey("war", "HASH"), "x/war/HASH");
}

TEST(BackupNote, IsKeptThoughTheStoreTakesNoMoreWrites) {
  const ScratchFolder folder;
  {
    const auto disk = std::make_shared<CountingDisk>();
    const auto env = rocksdb::NewCompositeEnv(disk);
    const auto store = OpenRocksStore(folder / "db", env.get()).value();
    disk->full = true;
    ASSERT_FALSE(store->Append(WriteOf("war", 1, 1)).ok());
    EXPECT_EQ(store->NoteBackup(), absl::OkStatus());
  }
  EXPECT_TRUE(OpenRocksStore(folder / "db").value()->WasBackedUp().value());
}

}  // namespace
}  // namespace muster::store
