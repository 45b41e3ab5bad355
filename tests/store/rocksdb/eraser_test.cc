// An erased attachment's bytes leave every file of the RocksDB store.
#include <random>
#include <thread>

#include "muster/refusal.h"
#include "store/fixtures.h"
#include "store/nearly_full_disk.h"
#include "store/rocksdb/rocks_store.h"
#include "store/simulated_disk.h"

namespace muster::store {
namespace {

// The parameter is the photograph's size: one for a table, and one for a blob file.
class Erasure : public testing::TestWithParam<size_t> {
 protected:
  // The photograph shares its files with large values on both sides of it.
  void Fill(Store& store) const {
    Write other = Attaching("peace", 1, kept_);
    other.drafts = kept_;
    ASSERT_EQ(store.Append(other), absl::OkStatus());
    ASSERT_EQ(store.Append(Attaching("war", 1, photo_)), absl::OkStatus());
  }

  void ExpectErased(Store& store, const std::filesystem::path& folder) const {
    EXPECT_THAT(FilesHolding(folder, photo_), testing::IsEmpty());
    EXPECT_TRUE(store.ReadBlob("peace", BlobKind::kAttachment, Sha256(kept_)).value() == kept_);
    EXPECT_TRUE(store.ReadDrafts("peace").value().bytes == kept_);
  }

  const ScratchFolder folder_;
  const std::filesystem::path db_ = folder_ / "db";
  const std::string photo_ = RandomBytes(GetParam());
  const std::string kept_ = RandomBytes(100'000);
};

TEST_P(Erasure, EmptiesTheWriteAheadLog) {
  const auto store = OpenRocksStore(db_).value();
  Fill(*store);
  ASSERT_THAT(FilesHolding(db_, photo_), testing::ElementsAre(testing::EndsWith(".log")));
  ASSERT_EQ(store->Append(Erasing("war", 2, photo_)), absl::OkStatus());
  ExpectErased(*store, db_);
}

TEST_P(Erasure, EmptiesTablesAndBlobFilesOfAnyAge) {
  Fill(*OpenRocksStore(db_).value());
  // Each opening leaves a table, and four of those are compacted.
  for (int n = 2; n <= 6; ++n) {
    ASSERT_EQ(OpenRocksStore(db_).value()->Append(Attaching("war", n, photo_)), absl::OkStatus());
  }
  const auto store = OpenRocksStore(db_).value();
  ASSERT_THAT(FilesHolding(db_, photo_),
              testing::Contains(testing::EndsWith(GetParam() < 65'536 ? ".sst" : ".blob")));
  ASSERT_EQ(store->Append(Erasing("war", 7, photo_)), absl::OkStatus());
  ExpectErased(*store, db_);
}

TEST_P(Erasure, GoesOnBesideOtherWrites) {
  Fill(*OpenRocksStore(db_).value());
  const auto store = OpenRocksStore(db_).value();
  const std::vector<std::string> files = {RandomBytes(GetParam()), RandomBytes(GetParam())};
  {
    std::vector<std::jthread> others;
    others.reserve(files.size());
    for (const std::string& file : files) {
      others.emplace_back([&, id = absl::StrCat("other-", others.size())] {
        for (int n = 1; n < 10; n += 2) {
          EXPECT_EQ(store->Append(Attaching(id, n, file)), absl::OkStatus());
          EXPECT_EQ(store->Append(Erasing(id, n + 1, file)), absl::OkStatus());
        }
      });
    }
    EXPECT_EQ(store->Append(Erasing("war", 2, photo_)), absl::OkStatus());
  }
  ExpectErased(*store, db_);
  for (const std::string& file : files) EXPECT_THAT(FilesHolding(db_, file), testing::IsEmpty());
}

TEST_P(Erasure, WaitsForRoomAndStopsNoOtherWrite) {
  const auto disk = std::make_shared<NearlyFullDisk>();
  const auto env = rocksdb::NewCompositeEnv(disk);
  const auto store = OpenRocksStore(db_, env.get()).value();
  Fill(*store);
  EXPECT_EQ(DetailOf(store->Append(Erasing("war", 2, photo_))).reason(), "DISK_FULL");
  EXPECT_FALSE(store->ReadBlob("war", BlobKind::kAttachment, Sha256(photo_)).ok());
  EXPECT_EQ(store->Append(WriteOf("war", 3, 3)), absl::OkStatus());
  disk->room = uint64_t{1} << 40;
  EXPECT_EQ(store->Append(WriteOf("war", 4, 4)), absl::OkStatus());
  ExpectErased(*store, db_);
}

TEST_P(Erasure, IsFinishedAfterAPowerCutAtAnyPoint) {
  Fill(*OpenRocksStore(db_).value());
  std::mt19937 random(GetParam());
  int finished_later = 0;
  bool fault_injected = true;
  for (int nth = 1; fault_injected; nth += 2) {
    SCOPED_TRACE(nth);
    const std::filesystem::path copy = folder_ / absl::StrCat("copy-", nth);
    std::filesystem::copy(db_, copy);
    const auto disk = std::make_shared<SimulatedDisk>();
    const auto env = rocksdb::NewCompositeEnv(disk);
    auto cut = OpenRocksStore(copy, env.get()).value();
    disk->Plan(SimulatedDisk::Trouble::kPowerCut, SimulatedDisk::kWrite | SimulatedDisk::kSync,
               nth);
    const bool acknowledged = cut->Append(Erasing("war", 2, photo_)).ok();
    fault_injected = disk->fault_injected();
    cut.reset();
    disk->LoseUnsynced(random);

    const auto store = OpenRocksStore(copy).value();
    if (store->ReadHead("war").value() == 1) {
      EXPECT_FALSE(acknowledged);
      EXPECT_TRUE(store->ReadBlob("war", BlobKind::kAttachment, Sha256(photo_)).ok());
    } else {
      finished_later += acknowledged ? 0 : 1;
      ExpectErased(*store, copy);
    }
  }
  EXPECT_GT(finished_later, 0);
}

INSTANTIATE_TEST_SUITE_P(Sizes, Erasure, testing::Values(2'000, 300'000));

}  // namespace
}  // namespace muster::store
