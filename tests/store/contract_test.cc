// What every Store promises. A new store adds one line to the list at the end.
#include <atomic>
#include <future>
#include <numeric>
#include <set>
#include <thread>

#include "store/fixtures.h"
#include "store/memory/memory_store.h"
#include "store/postgres/postgres_store.h"
#include "store/rocksdb/rocks_store.h"
#include "support/lazy_files.h"
#include "support/scratch_folder.h"
#include "support/scratch_postgres.h"

namespace muster::store {
namespace {

using absl::StatusCode;
using testing::ElementsAre;
using testing::FieldsAre;
using testing::IsEmpty;

struct StoreKind {
  std::string name;
  std::function<std::unique_ptr<Store>(const ScratchFolder&)> open;
};
void PrintTo(const StoreKind& kind, std::ostream* out) { *out << kind.name; }

class StoreContract : public testing::TestWithParam<StoreKind> {
 protected:
  StatusCode Append(const Write& write) { return store_->Append(write).code(); }

  std::vector<std::string> Campaigns(const std::string& after, int limit) {
    const std::vector<v1::CampaignRow> rows = store_->ListCampaigns(after, limit).value();
    std::vector<std::string> ids(rows.size());
    std::ranges::transform(rows, ids.begin(), &v1::CampaignRow::id);
    return ids;
  }

  static Write WithExtras(Write write) {
    write.blobs = {{BlobKind::kSeed, Sha256("seed"), "seed"},
                   {BlobKind::kAttachment, Sha256("photo"), "photo"}};
    v1::TokenRow& token = write.tokens.emplace_back();
    token.set_token_hash(Sha256("token"));
    token.set_member("chaos");
    return write;
  }

  ScratchFolder folder_;
  std::unique_ptr<Store> store_ = GetParam().open(folder_);
};

TEST_P(StoreContract, FindsNothingInAnEmptyStore) {
  EXPECT_EQ(store_->ReadCampaign("war").status().code(), StatusCode::kNotFound);
  EXPECT_EQ(store_->ReadHead("war").status().code(), StatusCode::kNotFound);
  EXPECT_EQ(store_->ReadToken(Sha256("token")).status().code(), StatusCode::kNotFound);
  EXPECT_THAT(NumbersIn(*store_, "war"), IsEmpty());
  EXPECT_THAT(Campaigns("", 10), IsEmpty());
}

TEST_P(StoreContract, ReplacesARowOnlyWithTheEntriesThatGoWithIt) {
  ASSERT_EQ(Append(WriteOf("war", 1, 1)), StatusCode::kOk);
  v1::CampaignRow row = store_->ReadCampaign("war").value();
  row.set_renamed_to("The Long War");
  Write write = WriteOf("war", 3, 3);
  write.row = row;
  EXPECT_EQ(Append(write), StatusCode::kAborted);
  EXPECT_EQ(store_->ReadCampaign("war")->renamed_to(), "");
  write.entries = WriteOf("war", 2, 2).entries;
  ASSERT_EQ(Append(write), StatusCode::kOk);
  ASSERT_EQ(Append(WriteOf("war", 3, 3)), StatusCode::kOk);
  EXPECT_EQ(NameOf(store_->ListCampaigns("", 1).value().at(0)), "The Long War");
}

TEST_P(StoreContract, CopiesFilesFromItself) {
  ASSERT_EQ(Append(Attaching("war", 1, "photo")), StatusCode::kOk);
  Write fork = WriteOf("fork", 1, 1);
  fork.files = {LazyFileOf("map"), LazyFileOf("photo")};
  fork.files[1].read = [&] {
    EXPECT_THAT(Campaigns("", 10), ElementsAre("war"));
    return store_->ReadBlob("war", BlobKind::kAttachment, Sha256("photo"));
  };
  ASSERT_EQ(Append(fork), StatusCode::kOk);
  fork.files[1] = LazyFileOf("photo");
  EXPECT_EQ(Append(fork), StatusCode::kAlreadyExists);
  for (const char* file : {"map", "photo"}) {
    EXPECT_EQ(store_->ReadBlob("fork", BlobKind::kAttachment, Sha256(file)).value(), file);
  }
}

TEST_P(StoreContract, WritesNothingIfAFileCannotBeRead) {
  Write write = WriteOf("war", 1, 1);
  write.files = {LazyFileOf("map"), {Sha256("photo"), 5, [] { return absl::CancelledError(); }}};
  EXPECT_EQ(Append(write), StatusCode::kCancelled);
  EXPECT_THAT(Campaigns("", 10), IsEmpty());
  EXPECT_EQ(Append(WriteOf("war", 1, 1)), StatusCode::kOk);
  EXPECT_FALSE(store_->ReadBlob("war", BlobKind::kAttachment, Sha256("map")).ok());
}

TEST_P(StoreContract, RemembersThatItWasBackedUp) {
  EXPECT_FALSE(store_->WasBackedUp().value());
  ASSERT_EQ(store_->NoteBackup(), absl::OkStatus());
  EXPECT_TRUE(store_->WasBackedUp().value());
}

TEST_P(StoreContract, GivesBackAllThatWasWritten) {
  Write write = WithExtras(WriteOf("war", 1, 2));
  write.create->set_name("The War");
  ASSERT_EQ(Append(write), StatusCode::kOk);
  ASSERT_EQ(Append(WriteOf("war", 3, 3)), StatusCode::kOk);

  EXPECT_EQ(store_->ReadCampaign("war").value().name(), "The War");
  EXPECT_EQ(store_->ReadHead("war").value(), 3);
  EXPECT_THAT(NumbersIn(*store_, "war"), ElementsAre(1, 2, 3));
  EXPECT_EQ(store_->ReadToken(Sha256("token")).value().member(), "chaos");
  EXPECT_EQ(store_->ReadBlob("war", BlobKind::kSeed, Sha256("seed")).value(), "seed");
  EXPECT_EQ(store_->ReadBlob("war", BlobKind::kAttachment, Sha256("photo")).value(), "photo");
}

TEST_P(StoreContract, ListsEveryTokenUntilToldToStop) {
  Write write = WithExtras(WriteOf("war", 1, 1));
  write.tokens.push_back(write.tokens[0]);
  write.tokens[1].set_token_hash(Sha256("another"));
  write.tokens[1].set_member("empire");
  ASSERT_EQ(Append(write), StatusCode::kOk);
  for (const absl::Status& answer : {absl::OkStatus(), absl::CancelledError()}) {
    std::set<std::string> members;
    const auto note = [&](const v1::TokenRow& row) {
      members.insert(row.member());
      return answer;
    };
    EXPECT_EQ(store_->ReadTokens(note), answer);
    EXPECT_EQ(members.size(), answer.ok() ? 2 : 1);
  }
}

TEST_P(StoreContract, ReadsInNumberOrderFromAnyPoint) {
  ASSERT_EQ(Append(WriteOf("war", 1, 300)), StatusCode::kOk);
  std::vector<int64_t> all(300);
  std::iota(all.begin(), all.end(), 1);
  EXPECT_EQ(NumbersIn(*store_, "war"), all);
  EXPECT_EQ(NumbersIn(*store_, "war", -1), all);
  EXPECT_THAT(NumbersIn(*store_, "war", 298), ElementsAre(299, 300));
  EXPECT_THAT(NumbersIn(*store_, "war", 300), IsEmpty());
  EXPECT_THAT(NumbersIn(*store_, "war", std::numeric_limits<int64_t>::max()), IsEmpty());
}

TEST_P(StoreContract, StopsReadingWhenTheVisitorFails) {
  ASSERT_EQ(Append(WriteOf("war", 1, 5)), StatusCode::kOk);
  int visits = 0;
  const absl::Status read = store_->ReadEntries("war", 0, [&](const StoredEntry&) {
    return ++visits == 2 ? absl::CancelledError("enough") : absl::OkStatus();
  });
  EXPECT_EQ(read, absl::CancelledError("enough"));
  EXPECT_EQ(visits, 2);
}

TEST_P(StoreContract, KeepsApartCampaignsWhoseIdsStartAlike) {
  ASSERT_EQ(Append(WithExtras(WriteOf("war", 1, 1))), StatusCode::kOk);
  ASSERT_EQ(Append(WriteOf("war-2", 1, 2)), StatusCode::kOk);
  ASSERT_EQ(Append(WriteOf("wars", 1, 3)), StatusCode::kOk);
  EXPECT_THAT(NumbersIn(*store_, "war"), ElementsAre(1));
  EXPECT_EQ(store_->ReadBlob("war-2", BlobKind::kAttachment, Sha256("photo")).status().code(),
            StatusCode::kNotFound);
  EXPECT_THAT(Campaigns("", 2), ElementsAre("war", "war-2"));
  EXPECT_THAT(Campaigns("war", 10), ElementsAre("war-2", "wars"));
  EXPECT_THAT(Campaigns("wars", 10), IsEmpty());
}

TEST_P(StoreContract, NeverGivesASeedAsAFile) {
  ASSERT_EQ(Append(WithExtras(WriteOf("war", 1, 1))), StatusCode::kOk);
  EXPECT_EQ(store_->ReadBlob("war", BlobKind::kAttachment, Sha256("seed")).status().code(),
            StatusCode::kNotFound);
}

TEST_P(StoreContract, KeepsALargeFile) {
  Write write = WriteOf("war", 1, 1);
  const std::string photo = RandomBytes(1 << 20);
  write.blobs = {{BlobKind::kAttachment, Sha256(photo), photo}};
  ASSERT_EQ(Append(write), StatusCode::kOk);
  EXPECT_TRUE(store_->ReadBlob("war", BlobKind::kAttachment, Sha256(photo)).value() == photo);
}

TEST_P(StoreContract, WritesNoneOfAWriteThatItRefuses) {
  ASSERT_EQ(Append(WriteOf("war", 1, 2)), StatusCode::kOk);
  EXPECT_EQ(Append(WithExtras(WriteOf("war", 1, 3))), StatusCode::kAlreadyExists);
  EXPECT_EQ(Append(WithExtras(WriteOf("war", 2, 3))), StatusCode::kAborted);
  EXPECT_EQ(Append(WithExtras(WriteOf("war", 4, 4))), StatusCode::kAborted);
  EXPECT_EQ(Append(WithExtras(WriteOf("peace", 2, 2))), StatusCode::kAborted);

  EXPECT_THAT(NumbersIn(*store_, "war"), ElementsAre(1, 2));
  EXPECT_THAT(Campaigns("", 10), ElementsAre("war"));
  EXPECT_FALSE(store_->ReadToken(Sha256("token")).ok());
  EXPECT_FALSE(store_->ReadBlob("war", BlobKind::kSeed, Sha256("seed")).ok());
}

TEST_P(StoreContract, RefusesAMalformedWrite) {
  Write gap = WriteOf("war", 1, 2);
  gap.entries[1].number = 3;
  Write unhashed = WriteOf("war", 1, 1);
  unhashed.entries[0].hash.clear();
  for (const Write& write : {gap, unhashed, WriteOf("war", 1, 0), WriteOf("a/b", 1, 1)}) {
    EXPECT_EQ(Append(write), StatusCode::kInvalidArgument);
  }
  EXPECT_THAT(Campaigns("", 10), IsEmpty());
}

TEST_P(StoreContract, LetsOneOfManyRacersWriteEachEntry) {
  constexpr int kEntries = 20;
  std::atomic<int> wins = 0;
  {
    std::vector<std::jthread> racers(8);
    for (std::jthread& racer : racers) {
      racer = std::jthread([&] {
        for (int n = 1; n <= kEntries; ++n) wins += store_->Append(WriteOf("war", n, n)).ok();
      });
    }
  }
  EXPECT_EQ(wins, kEntries);
  EXPECT_EQ(NumbersIn(*store_, "war").size(), kEntries);
}

TEST_P(StoreContract, CountsEachWritingOfTheDraftsAndAddsNoEntryForIt) {
  EXPECT_THAT(store_->ReadDrafts("war").value(), FieldsAre(0, ""));
  ASSERT_EQ(Append(WriteOf("war", 1, 2)), StatusCode::kOk);
  ASSERT_EQ(Append(WriteOf("war-2", 1, 1)), StatusCode::kOk);
  EXPECT_THAT(store_->ReadDrafts("war").value(), FieldsAre(0, ""));

  const std::string bytes("north\0\xFF", 7);
  ASSERT_EQ(Append(DraftsOf("war", 0, bytes)), StatusCode::kOk);
  EXPECT_EQ(store_->ReadHead("war").value(), 2);
  ASSERT_EQ(Append(WriteOf("war", 3, 3)), StatusCode::kOk);
  EXPECT_THAT(store_->ReadDrafts("war").value(), FieldsAre(1, bytes));

  Write sending = WriteOf("war", 4, 4);
  sending.drafts = "";
  ASSERT_EQ(Append(sending), StatusCode::kOk);
  EXPECT_THAT(store_->ReadDrafts("war").value(), FieldsAre(2, ""));
  EXPECT_THAT(NumbersIn(*store_, "war"), ElementsAre(1, 2, 3, 4));
  EXPECT_THAT(store_->ReadDrafts("war-2").value(), FieldsAre(0, ""));
}

TEST_P(StoreContract, CreatesACampaignWithLargeDrafts) {
  Write write = WriteOf("war", 1, 1);
  write.drafts = RandomBytes(1 << 20);
  ASSERT_EQ(Append(write), StatusCode::kOk);
  const StoredDocument drafts = store_->ReadDrafts("war").value();
  EXPECT_EQ(drafts.revision, 1);
  EXPECT_TRUE(drafts.bytes == write.drafts);
}

TEST_P(StoreContract, RefusesWhatWasPlannedOnOtherDrafts) {
  ASSERT_EQ(Append(WriteOf("war", 1, 1)), StatusCode::kOk);
  ASSERT_EQ(Append(DraftsOf("war", 0, "north")), StatusCode::kOk);
  Write stale = WriteOf("war", 2, 2);
  stale.drafts_revision = 0;
  Write misplaced = WriteOf("war", 3, 3);
  misplaced.drafts = "east";
  for (const Write& write : {DraftsOf("war", 0, "south"), DraftsOf("war", 2, "south"), stale,
                             misplaced, DraftsOf("peace", 0, "south")}) {
    EXPECT_EQ(Append(write), StatusCode::kAborted);
  }
  Write creation = DraftsOf("peace", 0, "south");
  creation.create.emplace().set_id("peace");
  EXPECT_EQ(Append(creation), StatusCode::kInvalidArgument);
  EXPECT_EQ(Append({.campaign = "war"}), StatusCode::kInvalidArgument);

  EXPECT_THAT(store_->ReadDrafts("war").value(), FieldsAre(1, "north"));
  EXPECT_THAT(NumbersIn(*store_, "war"), ElementsAre(1));
  EXPECT_THAT(Campaigns("", 10), ElementsAre("war"));
}

TEST_P(StoreContract, LetsOneOfManyRacersWriteEachRevisionOfTheDrafts) {
  constexpr int kRevisions = 20;
  ASSERT_EQ(Append(WriteOf("war", 1, 1)), StatusCode::kOk);
  std::atomic<int> wins = 0;
  {
    std::vector<std::jthread> racers(8);
    for (std::jthread& racer : racers) {
      racer = std::jthread([&] {
        for (int n = 0; n < kRevisions; ++n) wins += store_->Append(DraftsOf("war", n, "x")).ok();
      });
    }
  }
  EXPECT_EQ(wins, kRevisions);
  EXPECT_EQ(store_->ReadDrafts("war").value().revision, kRevisions);
}

TEST_P(StoreContract, KeepsNotificationsByRevisionOutsideTheLogUntilADeletion) {
  const std::string bytes("hook\0\xFF", 6);
  EXPECT_EQ(store_->WriteNotifications("war", {1, bytes}).code(), StatusCode::kAborted);
  ASSERT_EQ(Append(WriteOf("war", 1, 1)), StatusCode::kOk);
  EXPECT_THAT(store_->ReadNotifications("war").value(), FieldsAre(0, ""));
  EXPECT_EQ(store_->WriteNotifications("war", {1, bytes}).code(), StatusCode::kOk);
  EXPECT_EQ(store_->WriteNotifications("war", {1, "stale"}).code(), StatusCode::kAborted);
  EXPECT_EQ(store_->WriteNotifications("war", {3, "early"}).code(), StatusCode::kAborted);
  EXPECT_THAT(store_->ReadNotifications("war").value(), FieldsAre(1, bytes));
  EXPECT_THAT(store_->ListNotifications().value(), ElementsAre(FieldsAre("war", 1)));
  EXPECT_THAT(NumbersIn(*store_, "war"), ElementsAre(1));

  Write deletion{.campaign = "war"};
  deletion.create.emplace().set_id("war");
  deletion.create->set_deleted_entries(1);
  ASSERT_EQ(Append(deletion), StatusCode::kOk);
  EXPECT_EQ(store_->ReadNotifications("war").value().bytes, "");
  EXPECT_THAT(store_->ListNotifications().value(), IsEmpty());
  EXPECT_EQ(store_->WriteNotifications("war", {1, bytes}).code(), StatusCode::kAborted);
}

TEST_P(StoreContract, ErasesOneCampaignsFileAndNothingElse) {
  const auto photo_in = [&](const std::string& campaign) {
    return store_->ReadBlob(campaign, BlobKind::kAttachment, Sha256("photo")).status().code();
  };
  ASSERT_EQ(Append(WithExtras(WriteOf("war", 1, 1))), StatusCode::kOk);
  ASSERT_EQ(Append(Attaching("war-2", 1, "photo")), StatusCode::kOk);
  EXPECT_EQ(Append(Erasing("war", 3, "photo")), StatusCode::kAborted);
  EXPECT_EQ(photo_in("war"), StatusCode::kOk);

  ASSERT_EQ(Append(Erasing("war", 2, "photo")), StatusCode::kOk);
  ASSERT_EQ(Append(Erasing("war", 3, "seed")), StatusCode::kOk);
  EXPECT_EQ(photo_in("war"), StatusCode::kNotFound);
  EXPECT_EQ(photo_in("war-2"), StatusCode::kOk);
  EXPECT_EQ(store_->ReadBlob("war", BlobKind::kSeed, Sha256("seed")).value(), "seed");

  ASSERT_EQ(Append(Attaching("war", 4, "photo")), StatusCode::kOk);
  EXPECT_EQ(photo_in("war"), StatusCode::kOk);
}

// The tests of one run share a cluster.
std::unique_ptr<Store> OpenNewDatabase(const ScratchFolder&) {
  static ScratchPostgres cluster;
  static int databases = 0;
  const std::string name = absl::StrCat("test", ++databases);
  cluster.Sql("CREATE DATABASE " + name);
  return OpenPostgresStore(cluster.Url(name)).value();
}

TEST_P(StoreContract, TellsEachStartedAppendItsOwnOutcome) {
  std::vector<Write> writes;
  for (int i = 0; i < 20; ++i) {
    const std::string id = absl::StrCat("war-", i);
    ASSERT_EQ(Append(WriteOf(id, 1, 1)), StatusCode::kOk);
    writes.push_back(i % 5 == 0 ? WriteOf(id, 3, 3) : WriteOf(id, 2, 3));
  }
  std::vector<std::promise<StatusCode>> outcomes(writes.size());
  for (size_t i = 0; i < writes.size(); ++i) {
    store_->StartAppend(writes[i],
                        [&, i](const absl::Status& done) { outcomes[i].set_value(done.code()); });
  }
  for (size_t i = 0; i < writes.size(); ++i) {
    EXPECT_EQ(outcomes[i].get_future().get(), i % 5 == 0 ? StatusCode::kAborted : StatusCode::kOk);
    EXPECT_EQ(NumbersIn(*store_, writes[i].campaign).size(), i % 5 == 0 ? 1 : 3);
  }
}

TEST_P(StoreContract, DeletesAllOfOneCampaignButItsRow) {
  for (const char* id : {"war", "war-2"}) {
    Write first = WriteOf(id, 1, 3);
    first.blobs = WithExtras({}).blobs;
    first.drafts = "orders";
    ASSERT_EQ(Append(first), StatusCode::kOk);
  }
  Write deletion{.campaign = "war"};
  deletion.create.emplace().set_id("war");
  deletion.create->set_deleted_entries(3);
  ASSERT_EQ(Append(deletion), StatusCode::kOk);

  EXPECT_TRUE(IsDeleted(store_->ReadCampaign("war").value()));
  EXPECT_THAT(NumbersIn(*store_, "war"), IsEmpty());
  EXPECT_EQ(store_->ReadDrafts("war").value().bytes, "");
  EXPECT_EQ(store_->ReadBlob("war", BlobKind::kSeed, Sha256("seed")).status().code(),
            StatusCode::kNotFound);
  EXPECT_EQ(store_->ReadBlob("war", BlobKind::kAttachment, Sha256("photo")).status().code(),
            StatusCode::kNotFound);
  EXPECT_EQ(Append(WriteOf("war", 1, 1)), StatusCode::kAlreadyExists);
  EXPECT_NE(Append(WriteOf("war", 4, 4)), StatusCode::kOk);
  EXPECT_THAT(NumbersIn(*store_, "war-2"), ElementsAre(1, 2, 3));
  EXPECT_EQ(store_->ReadBlob("war-2", BlobKind::kAttachment, Sha256("photo")).value(), "photo");
}

TEST_P(StoreContract, CreatesACampaignWithALongLogWholeOrNotAtAll) {
  Write long_log = WriteOf("war", 1, 40);
  for (StoredEntry& entry : long_log.entries) entry.bytes = std::string(size_t{1} << 20, 'x');
  long_log.files = {LazyFileOf("map")};
  long_log.files[0].read = [] { return absl::UnavailableError("it is gone"); };
  ASSERT_EQ(Append(long_log), StatusCode::kUnavailable);
  ASSERT_EQ(Append(WriteOf("war", 1, 2)), StatusCode::kOk);
  EXPECT_THAT(NumbersIn(*store_, "war"), ElementsAre(1, 2));

  long_log.files.clear();
  long_log.create->set_id(long_log.campaign = "long");
  ASSERT_EQ(Append(long_log), StatusCode::kOk);
  size_t bytes = 0;
  const auto count = [&](const StoredEntry& entry) {
    bytes += entry.bytes.size();
    return absl::OkStatus();
  };
  EXPECT_EQ(store_->ReadEntries("long", 0, count), absl::OkStatus());
  EXPECT_EQ(bytes, size_t{40} << 20);
}

INSTANTIATE_TEST_SUITE_P(
    Each, StoreContract,
    testing::Values(StoreKind{"Memory", [](auto&) { return std::make_unique<MemoryStore>(); }},
                    StoreKind{"RocksDB",
                              [](auto& folder) { return OpenRocksStore(folder / "db").value(); }},
                    StoreKind{"PostgreSQL", OpenNewDatabase}),
    testing::PrintToStringParamName());

}  // namespace
}  // namespace muster::store
