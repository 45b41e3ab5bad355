// Random damage to a store or a backup is found, and repair keeps what is sound.
#include <filesystem>
#include <map>
#include <random>
#include <set>
#include <sstream>
#include <thread>

#include "muster/store_scan.h"
#include "muster/v1/server_service.pb.h"
#include "server/admin/backup_file.h"
#include "server/admin/repair.h"
#include "server/admin/restore.h"
#include "server/running_server.h"
#include "store/rocksdb/rocks_store.h"
#include "support/lazy_files.h"
#include "support/rounds.h"
#include "support/scratch_folder.h"

namespace muster::server {
namespace {

namespace fs = std::filesystem;

// For each campaign: its entries' bytes in order, then its seeds, files and tokens.
struct StoreContents {
  std::map<std::string, std::vector<std::string>> logs;
  std::set<std::string> others;

  bool operator==(const StoreContents&) const = default;

  // Leaves out the record of a restore or a repair, and the seeds that come with it.
  void Add(const Write& write) {
    bool restored = false;
    std::set<std::string> new_seeds;
    for (const StoredEntry& stored : write.entries) {
      v1::Entry entry;
      entry.ParseFromString(stored.bytes.ToString());
      restored |= entry.record().has_restored();
      if (!restored) logs[write.campaign].push_back(stored.bytes.ToString());
      const v1::Seeded& seeded = entry.record().seeded();
      if (restored) new_seeds.insert({seeded.public_seed_hash(), seeded.private_seed_hash()});
    }
    for (const Blob& blob : write.blobs) {
      if (!new_seeds.contains(blob.sha256)) others.insert(blob.content);
    }
    for (const std::string& file : ContentsOf(write.files)) others.insert(file);
    for (const auto& token : write.tokens) others.insert(token.SerializeAsString());
  }
};

// DATA_LOSS for any damage, unless `forgiving`.
absl::StatusOr<StoreContents> ContentsOfStore(const fs::path& data, bool forgiving = false) {
  ASSIGN_OR_RETURN(const auto store, OpenRocksStore(data / "store"));
  StoreContents contents;
  RETURN_IF_ERROR(ScanStore(*store, [&](const ScannedCampaign& scanned) {
    contents.Add(scanned.write);
    return forgiving || scanned.damage.empty() ? absl::OkStatus()
                                               : absl::DataLossError(scanned.damage[0]);
  }));
  return contents;
}

class Damage : public RunningServer {
 protected:
  static constexpr size_t kInTheFirstTable = 24;  // Entries of each campaign.

  // `sound` has three campaigns in a table, and their last entries in the write-ahead log. `live`
  // has those in a second table.
  void SetUp() override {
    fs::create_directories(folder_ / "live");
    fs::create_directories(folder_ / "sound");
    for (const bool first : {true, false}) {
      const auto store = OpenRocksStore(folder_ / "live/store").value();
      const Ledger ledger(*store, rules::BuiltIn(), {.owner_token = kOwner});
      const auto server = Server::Start(ledger, rules::BuiltIn(), {}).value();
      client_ = GrpcClient(server->endpoint().Address());
      for (const std::string id : {"a", "b", "c"}) {
        if (first) Invite(Create(id), "role: ROLE_SPECTATOR");
        for (int i = 0; i < (first ? 20 : 3); ++i) Gift(id, Noise(600));
        Gift(id, "a photograph", Noise(first ? 70'000 : 500));
      }
      if (first) continue;
      // Damage to the very last write cannot be told from a torn write, so the last write is one
      // that does not matter.
      Gift("c", "the last");
      fs::copy(folder_ / "live/store", folder_ / "sound/store");
    }
    client_ = GrpcClient(server_->endpoint().Address());
    whole_ = ContentsOfStore(folder_ / "live").value();
  }

  std::string Noise(size_t size) {
    std::string noise(size, ' ');
    for (char& letter : noise) letter = static_cast<char>('a' + random_() % 26);
    return noise;
  }

  static std::vector<fs::path> FilesThatMatter(const fs::path& data) {
    std::set<fs::path> files;
    for (const auto& file : fs::directory_iterator(data / "store")) {
      if (file.file_size() > 0) files.insert(file);
    }
    return {files.begin(), files.end()};
  }

  // Says what it did.
  static std::string Corrupt(const fs::path& file, std::mt19937& random) {
    std::string bytes = ContentOf(file);
    const size_t at = random() % bytes.size();
    const auto way = random() % 6;
    if (way == 0) {
      fs::remove(file);
      return "removed";
    }
    if (way == 1) {
      bytes.resize(at);
    } else if (way == 2) {
      std::fill(bytes.begin() + static_cast<int64_t>(at), bytes.end(), '\0');
    } else {
      bytes[at] = static_cast<char>(bytes[at] ^ (1 << random() % 8));
    }
    Overwrite(file, bytes);
    return absl::StrCat(way == 1 ? "cut" : way == 2 ? "zeroed" : "changed", " at ", at);
  }

  bool IsWhole(const StoreContents& found) const {
    StoreContents torn = whole_;
    torn.logs["c"].pop_back();
    return found == whole_ || found == torn;
  }

  void ExpectOnlyPrefixes(const StoreContents& found) const {
    for (const auto& [id, log] : found.logs) {
      EXPECT_TRUE(std::ranges::mismatch(log, whole_.logs.at(id)).in1 == log.end()) << id;
    }
  }

  static void ExpectAllOfTheFirstTable(StoreContents found) {
    for (const char* id : {"a", "b", "c"}) EXPECT_GE(found.logs[id].size(), kInTheFirstTable) << id;
  }

  fs::path CopyOfSound(const ScratchFolder& scratch, const char* which = "sound") const {
    fs::copy(folder_ / which, scratch / "data", fs::copy_options::recursive);
    return scratch / "data";
  }

  static std::string Repaired(const fs::path& data) {
    std::ostringstream said;
    EXPECT_EQ(Repair(data, [] { return true; }, said), absl::OkStatus());
    return said.str();
  }

  std::mt19937 random_;
  const ScratchFolder folder_;
  StoreContents whole_;
};

TEST_F(Damage, ToAnyFileIsHarmlessOrNamedAndRepairKeepsASoundPrefix) {
  int found = 0;
  for (const unsigned seed : RoundSeeds(18)) {
    std::mt19937 random(seed);
    const ScratchFolder scratch;
    const fs::path data = CopyOfSound(scratch);
    const std::vector<fs::path> files = FilesThatMatter(data);
    const fs::path& file = files[seed % files.size()];
    SCOPED_TRACE(absl::StrCat("MUSTER_SEED=", seed, ": ", file.filename().string(), " ",
                              Corrupt(file, random)));
    fs::copy(data, scratch / "opened", fs::copy_options::recursive);
    const absl::StatusOr<StoreContents> opened = ContentsOfStore(scratch / "opened");
    if (opened.ok()) {
      EXPECT_TRUE(IsWhole(*opened));
      continue;
    }
    ++found;
    EXPECT_TRUE(absl::IsDataLoss(opened.status())) << opened.status();
    EXPECT_THAT(Repaired(data), testing::HasSubstr("Damaged:"));
    const absl::StatusOr<StoreContents> kept = ContentsOfStore(data, /*forgiving=*/true);
    ASSERT_EQ(kept.status(), absl::OkStatus());
    ExpectOnlyPrefixes(*kept);
    if (file.extension() == ".log") {
      ExpectAllOfTheFirstTable(*kept);
    } else if (file.extension() != ".sst") {
      EXPECT_TRUE(kept->logs == whole_.logs);
    }
  }
  std::cout << found << " rounds did harm\n";
  EXPECT_GT(found, 0);
}

TEST_F(Damage, ToOneBlockCostsOnlyItsOwnCampaign) {
  const ScratchFolder scratch;
  const fs::path data = CopyOfSound(scratch);
  const std::string& tenth = whole_.logs["b"].at(9);
  for (const fs::path& file : FilesThatMatter(data)) {
    std::string bytes = ContentOf(file);
    const size_t at = bytes.find(tenth.substr(tenth.size() / 2, 16));
    if (at == std::string::npos) continue;
    bytes[at] ^= 1;
    Overwrite(file, bytes);
  }
  EXPECT_THAT(Repaired(data), testing::HasSubstr("b: entry #"));
  StoreContents kept = ContentsOfStore(data).value();
  EXPECT_TRUE(kept.logs["a"] == whole_.logs["a"] && kept.logs["c"] == whole_.logs["c"]);
  EXPECT_THAT(kept.logs["b"].size(), testing::AllOf(testing::Ge(2), testing::Lt(10)));
}

TEST_F(Damage, ToANewerTableCostsNothingOfAnOlder) {
  for (int percent = 0; percent < 100; percent += 11) {
    SCOPED_TRACE(percent);
    const ScratchFolder scratch;
    const fs::path data = CopyOfSound(scratch, "live");
    std::vector<fs::path> tables = FilesThatMatter(data);
    std::erase_if(tables, [](const fs::path& file) { return file.extension() != ".sst"; });
    ASSERT_EQ(tables.size(), 2);
    std::string bytes = ContentOf(tables.back());
    bytes[bytes.size() * percent / 100] ^= 1;
    Overwrite(tables.back(), bytes);
    Repaired(data);
    ExpectAllOfTheFirstTable(ContentsOfStore(data, /*forgiving=*/true).value());
  }
}

TEST_F(Damage, ByCuttingTheListOfTablesCostsNothing) {
  const ScratchFolder scratch;
  const fs::path data = CopyOfSound(scratch, "live");
  for (const fs::path& file : FilesThatMatter(data)) {
    if (file.filename().string().starts_with("MANIFEST")) fs::resize_file(file, 100);
  }
  EXPECT_THAT(Repaired(data), testing::HasSubstr("Damaged:"));
  EXPECT_TRUE(ContentsOfStore(data).value() == whole_);
}

TEST_F(Damage, ToTheListOfTablesCostsNothing) {
  const ScratchFolder scratch;
  const fs::path data = CopyOfSound(scratch);
  fs::remove(data / "store/CURRENT");
  EXPECT_THAT(Repaired(data), testing::HasSubstr("CURRENT is missing"));
  EXPECT_TRUE(ContentsOfStore(data).value() == whole_);
}

TEST_F(Damage, ByLosingTheFileOfPhotographsCostsNoEntry) {
  const ScratchFolder scratch;
  const fs::path data = CopyOfSound(scratch);
  for (const fs::path& file : FilesThatMatter(data)) {
    if (file.extension() == ".blob") fs::remove(file);
  }
  EXPECT_TRUE(absl::IsDataLoss(ContentsOfStore(data).status()));
  EXPECT_THAT(Repaired(data), testing::HasSubstr("b: a file of #24 is missing"));
  const StoreContents kept = ContentsOfStore(data, /*forgiving=*/true).value();
  EXPECT_TRUE(kept.logs == whole_.logs);
  EXPECT_EQ(kept.others.size(), whole_.others.size() - 3);
}

using Backup = RunningServer;

TEST_F(Backup, WithAnyByteChangedOrCutIsRefused) {
  Invite(Create("war"), "role: ROLE_SPECTATOR");
  const std::string sound = Download<v1::BackupResponse>(v1::BackupRequest());
  const ScratchFolder folder;
  const auto reads = [&](const std::string& bytes) {
    Overwrite(folder / "file", bytes);
    return ReadBackup(folder / "file", [](const Write&) { return absl::OkStatus(); }).ok();
  };
  EXPECT_TRUE(reads(sound));
  EXPECT_FALSE(reads(sound + '\0'));
  // Every byte of the small parts at each end, and some of the settings between them.
  for (size_t at = 0; at < sound.size(); at += at < 300 || at + 700 > sound.size() ? 1 : 97) {
    std::string changed = sound;
    changed[at] ^= 0x40;
    ASSERT_FALSE(reads(changed) || reads(sound.substr(0, at))) << at;
  }
}

TEST_F(Backup, DuringPlayHoldsAllThatWasAcknowledgedAndEachMembersToken) {
  Create("war");
  const std::jthread inviter([&](const std::stop_token& stop) {
    for (int i = 0; i < 300 && !stop.stop_requested(); ++i) Invite("war", "role: ROLE_SPECTATOR");
  });
  for (int i = 0; i < 5; ++i) {
    const ScratchFolder folder;
    const int64_t acknowledged = HeadOf("war").number();
    Overwrite(folder / "file", Download<v1::BackupResponse>(v1::BackupRequest()));
    ASSERT_EQ(RestoreBackup(folder / "file", folder / "data").status(), absl::OkStatus());
    StoreContents restored = ContentsOfStore(folder / "data").value();
    EXPECT_GE(std::ssize(restored.logs["war"]), acknowledged);
    // Two seeds for the first two entries, and a token for each of the rest.
    EXPECT_EQ(restored.others.size(), restored.logs["war"].size());
  }
}

}  // namespace
}  // namespace muster::server
