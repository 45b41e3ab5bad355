// A new campaign's files go into RocksDB one at a time, and yet it is made whole or not at all.
#include <future>
#include <random>

#include "muster/refusal.h"
#include "store/fixtures.h"
#include "store/nearly_full_disk.h"
#include "store/rocksdb/repair/salvage.h"
#include "store/rocksdb/rocks_store.h"
#include "store/simulated_disk.h"
#include "support/lazy_files.h"

namespace muster::store {
namespace {

class Staging : public testing::Test {
 protected:
  Staging() { copy_.files = {LazyFileOf(photos_[0]), LazyFileOf(photos_[1])}; }

  void ExpectWhole(Store& store) const {
    EXPECT_THAT(NumbersIn(store, "war"), testing::ElementsAre(1, 2));
    for (const std::string& photo : photos_) {
      EXPECT_TRUE(store.ReadBlob("war", BlobKind::kAttachment, Sha256(photo)).value() == photo);
    }
  }

  void ExpectNoPhotoIn(const std::filesystem::path& folder) const {
    for (const std::string& photo : photos_) {
      EXPECT_THAT(FilesHolding(folder, photo), testing::IsEmpty());
    }
  }

  const ScratchFolder folder_;
  const std::filesystem::path db_ = folder_ / "db";
  const std::vector<std::string> photos_ = {RandomBytes(100'000), RandomBytes(2'000)};
  Write copy_ = WriteOf("war", 1, 2);
};

TEST_F(Staging, AFailureErasesWhatWasStoredSoFar) {
  const auto store = OpenRocksStore(db_).value();
  copy_.files[1].read = [&] {
    EXPECT_THAT(FilesHolding(db_, photos_[0]), testing::Not(testing::IsEmpty()));
    return absl::CancelledError("gone");
  };
  EXPECT_EQ(store->Append(copy_), absl::CancelledError("gone"));
  ExpectNoPhotoIn(db_);
}

TEST_F(Staging, APowerCutAtAnyPointLeavesAllOrNothing) {
  std::mt19937 random(photos_.size());
  int unmade = 0;
  bool fault_injected = true;
  for (int nth = 1; fault_injected; ++nth) {
    SCOPED_TRACE(nth);
    const std::filesystem::path db = folder_ / absl::StrCat("db-", nth);
    const auto disk = std::make_shared<SimulatedDisk>();
    const auto env = rocksdb::NewCompositeEnv(disk);
    auto cut = OpenRocksStore(db, env.get()).value();
    disk->Plan(SimulatedDisk::Trouble::kPowerCut, SimulatedDisk::kWrite | SimulatedDisk::kSync,
               nth);
    const bool acknowledged = cut->Append(copy_).ok();
    fault_injected = disk->fault_injected();
    cut.reset();
    disk->LoseUnsynced(random);

    const auto store = OpenRocksStore(db).value();
    if (store->ReadHead("war").ok()) {
      ExpectWhole(*store);
    } else {
      ++unmade;
      EXPECT_FALSE(acknowledged);
      ExpectNoPhotoIn(db);
    }
  }
  EXPECT_GE(unmade, 5);  // A write and a sync for each file, and the last write.
}

TEST_F(Staging, StartsOnlyIfTheDiskHasRoom) {
  const auto disk = std::make_shared<NearlyFullDisk>();
  const auto env = rocksdb::NewCompositeEnv(disk);
  const auto store = OpenRocksStore(db_, env.get()).value();
  EXPECT_EQ(DetailOf(store->Append(copy_)).reason(), "DISK_FULL");
  ExpectNoPhotoIn(db_);
  EXPECT_EQ(store->Append(WriteOf("peace", 1, 1)), absl::OkStatus());
  disk->room = uint64_t{1} << 30;
  EXPECT_EQ(store->Append(copy_), absl::OkStatus());
  ExpectWhole(*store);
}

// Or else clearing up after the first would take a file from the second.
TEST_F(Staging, ARivalForTheSameIdWaitsItsTurn) {
  const auto store = OpenRocksStore(db_).value();
  std::future<absl::Status> rival;
  copy_.files[1].read = [&] {
    rival = std::async([&] { return store->Append(Attaching("war", 1, photos_[0])); });
    EXPECT_EQ(rival.wait_for(std::chrono::milliseconds(100)), std::future_status::timeout);
    return absl::CancelledError("gone");
  };
  EXPECT_FALSE(store->Append(copy_).ok());
  EXPECT_EQ(rival.get(), absl::OkStatus());
  EXPECT_TRUE(store->ReadBlob("war", BlobKind::kAttachment, Sha256(photos_[0])).ok());
}

TEST_F(Staging, ASalvageKeepsTheFilesOfACampaignThatWasMade) {
  {
    const auto store = OpenRocksStore(db_).value();
    // An erasure flushes, which leaves the first file's staging key in a table of its own.
    copy_.files[1].read = [&] {
      EXPECT_EQ(store->Append(Erasing("peace", 1, "any")), absl::OkStatus());
      return photos_[1];
    };
    ASSERT_EQ(store->Append(copy_), absl::OkStatus());
  }
  std::filesystem::create_directory(folder_ / "scratch");
  ExpectWhole(*SalvageRocksStore(db_, folder_ / "scratch").value().store);
}

}  // namespace
}  // namespace muster::store
