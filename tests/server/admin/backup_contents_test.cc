// What goes into a backup beside the log, and what a restore makes of it.
#include <set>

#include "muster/store/v1/drafts.pb.h"
#include "muster/store_scan.h"
#include "muster/v1/server_service.pb.h"
#include "server/admin/backup_file.h"
#include "server/admin/backup_folder.h"
#include "server/admin/restore.h"
#include "server/running_server.h"
#include "store/postgres/postgres_store.h"
#include "store/rocksdb/rocks_store.h"
#include "support/scratch_folder.h"
#include "support/scratch_postgres.h"

namespace muster::server {
namespace {

// Calls a test back in the middle of being copied.
class InterruptedStore : public MemoryStore {
 public:
  absl::StatusOr<StoredDocument> ReadDrafts(const std::string& campaign) override {
    if (before_drafts) std::exchange(before_drafts, nullptr)();
    return MemoryStore::ReadDrafts(campaign);
  }
  absl::Status ReadEntries(const std::string& campaign, int64_t after,
                           const std::function<absl::Status(StoredEntry)>& visit) override {
    if (before_entries) std::exchange(before_entries, nullptr)();
    return MemoryStore::ReadEntries(campaign, after, visit);
  }

  std::function<void()> before_drafts;
  std::function<void()> before_entries;
};

class BackedUpDrafts : public RunningServer {
 protected:
  void SetUp() override {
    Create("war");
    Gift("war", "the third entry");
    Overwrite(folder_ / "sent", Download<v1::BackupResponse>(v1::BackupRequest()));
    ASSERT_EQ(ReadBackup(folder_ / "sent",
                         [&](Write write) {
                           war_ = std::move(write);
                           return absl::OkStatus();
                         }),
              absl::OkStatus());
    ASSERT_EQ(war_.entries.size(), 3);
  }

  static std::string DraftsAfter(int64_t orders) {
    store::v1::Drafts drafts;
    drafts.add_seats()->set_seat("chaos");
    drafts.mutable_seats(0)->set_count(orders);
    return drafts.SerializeAsString();
  }

  std::filesystem::path BackUp(const std::string& name, int64_t orders) {
    std::string file;
    BackupWriter writer([&](const std::string& piece) {
      file += piece;
      return absl::OkStatus();
    });
    war_.drafts = DraftsAfter(orders);
    EXPECT_TRUE(writer.Begin().ok() && writer.Add(war_).ok() && writer.End().ok());
    Overwrite(folder_ / name, file);
    return folder_ / name;
  }

  // The third entry and the second revision of the drafts are written together, at `moment`.
  Write ScanWithAWriteAt(std::function<void()> InterruptedStore::* moment) {
    InterruptedStore store;
    Write start = war_;
    start.entries.pop_back();
    start.drafts = "before";
    EXPECT_EQ(store.Append(start), absl::OkStatus());
    store.*moment = [&] {
      const Write next{.campaign = "war", .entries = {war_.entries.back()}, .drafts = "after"};
      EXPECT_EQ(store.Append(next), absl::OkStatus());
    };
    ScannedCampaign taken;
    const auto keep = [&](ScannedCampaign scanned) {
      taken = std::move(scanned);
      return absl::OkStatus();
    };
    EXPECT_EQ(ScanStore(store, keep), absl::OkStatus());
    EXPECT_THAT(taken.damage, testing::IsEmpty());
    return taken.write;
  }

  const ScratchFolder folder_;
  Write war_;
};

TEST_F(BackedUpDrafts, AreOfTheSameInstantAsTheLog) {
  for (const auto moment : {&InterruptedStore::before_drafts, &InterruptedStore::before_entries}) {
    const Write write = ScanWithAWriteAt(moment);
    EXPECT_EQ(write.drafts, write.entries.size() == 3 ? "after" : "before");
  }
}

TEST_F(BackedUpDrafts, AreRestoredIntoEitherStore) {
  const std::filesystem::path file = BackUp("one.backup", 4);
  ASSERT_EQ(RestoreBackup(file, folder_ / "data").status(), absl::OkStatus());
  EXPECT_EQ(OpenRocksStore(folder_ / "data/store").value()->ReadDrafts("war").value().bytes,
            DraftsAfter(4));
  const ScratchPostgres cluster;
  ASSERT_EQ(RestoreToDatabase(file, folder_ / "other", cluster.Url()).status(), absl::OkStatus());
  EXPECT_EQ(OpenPostgresStore(cluster.Url()).value()->ReadDrafts("war").value().bytes,
            DraftsAfter(4));
}

TEST_F(BackedUpDrafts, DecideBetweenBackupsOfOneLog) {
  BackUp("a.backup", 1);
  const std::filesystem::path fullest = BackUp("b.backup", 3);
  BackUp("c.backup", 2);
  EXPECT_EQ(ChooseBackup(folder_ / "").value().file, fullest);
}

using RestoredCampaign = BackedUpDrafts;

TEST_F(RestoredCampaign, HasItsRecordAndNewSeedsInTheWriteThatStoresIt) {
  Restored restored;
  ASSERT_EQ(AddRestoreRecord(war_, restored), absl::OkStatus());
  std::vector<v1::Record> records;
  for (const StoredEntry& stored : war_.entries) {
    v1::Entry entry;
    ASSERT_TRUE(entry.ParseFromString(stored.bytes.ToString()));
    records.push_back(entry.record());
  }
  ASSERT_EQ(records.size(), 5);
  EXPECT_TRUE(records[3].has_restored());
  std::set<std::string> seeds;
  for (const Blob& blob : war_.blobs) seeds.insert(blob.sha256);
  const v1::Seeded& before = records[1].seeded();
  const v1::Seeded& after = records[4].seeded();
  EXPECT_THAT(seeds,
              testing::UnorderedElementsAre(before.public_seed_hash(), before.private_seed_hash(),
                                            after.public_seed_hash(), after.private_seed_hash()));
}

TEST_F(RestoredCampaign, ThatCannotBeLoadedKeepsItsLogAndLosesItsTokens) {
  war_.entries.back().bytes = war_.entries.back().bytes.ToString() + "changed";
  war_.tokens.emplace_back().set_member("chaos");
  Restored restored;
  ASSERT_EQ(AddRestoreRecord(war_, restored), absl::OkStatus());
  EXPECT_EQ(war_.entries.size(), 3);
  EXPECT_THAT(war_.tokens, testing::IsEmpty());
  EXPECT_THAT(restored.damage, testing::ElementsAre(testing::StartsWith("war cannot be played")));
}

}  // namespace
}  // namespace muster::server
