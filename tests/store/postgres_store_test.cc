// What the PostgreSQL store promises beyond the contract.
#include "store/postgres/postgres_store.h"

#include <future>
#include <thread>

#include "absl/strings/str_replace.h"
#include "absl/time/clock.h"
#include "muster/refusal.h"
#include "store/fixtures.h"
#include "support/scratch_postgres.h"

namespace muster::store {
namespace {

using absl::StatusCode;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

class Postgres : public testing::Test {
 protected:
  std::unique_ptr<PostgresStore> Open() { return OpenPostgresStore(cluster_.Url()).value(); }

  ScratchPostgres cluster_;
};

TEST_F(Postgres, ServersThatStartTogetherShareOneSchemaAndOneOwner) {
  std::atomic<int> tokens_made = 0;
  const auto make = [&]() -> absl::StatusOr<std::string> {
    return absl::StrCat("token ", ++tokens_made);
  };
  {
    std::vector<std::jthread> servers(4);
    for (std::jthread& server : servers) {
      server = std::jthread([&] { EXPECT_EQ(Open()->EnsureOwner(make), absl::OkStatus()); });
    }
  }
  EXPECT_EQ(tokens_made, 1);
  const auto store = Open();
  EXPECT_EQ(store->ReadToken(Sha256("token 1")).value().campaign(), "");
  ASSERT_EQ(Open()->ReplaceOwner("another"), absl::OkStatus());
  EXPECT_EQ(store->ReadToken(Sha256("token 1")).status().code(), StatusCode::kNotFound);
  EXPECT_TRUE(store->ReadToken(Sha256("another")).ok());
}

TEST_F(Postgres, HoldsAWriteToTheHashThatItFollows) {
  const auto store = Open();
  ASSERT_EQ(Open()->Append(WriteOf("war", 1, 2)), absl::OkStatus());
  const Tip tip{2, Sha256(BytesOf("war", 2))};
  EXPECT_THAT(store->ReadTips({"war", "peace"}).value(), ElementsAre(testing::Pair("war", tip)));
  Write write = WriteOf("war", 3, 3);
  write.follows = Sha256("another entry 2");
  EXPECT_EQ(store->Append(write).code(), StatusCode::kAborted);
  write.follows = tip.hash;
  EXPECT_EQ(store->Append(write), absl::OkStatus());
}

TEST_F(Postgres, ShowsAnotherServersDraftsInTheTipAndHoldsThemToTheHead) {
  const auto store = Open();
  const auto other = Open();
  ASSERT_EQ(other->Append(WriteOf("war", 1, 2)), absl::OkStatus());
  Write write = DraftsOf("war", 0, "north");
  write.follows = Sha256(BytesOf("war", 1));
  EXPECT_EQ(other->Append(write).code(), StatusCode::kAborted);
  write.follows = Sha256(BytesOf("war", 2));
  ASSERT_EQ(other->Append(write), absl::OkStatus());
  EXPECT_EQ(store->ReadTips({"war"}).value().at("war"), (Tip{2, write.follows, 1}));
  EXPECT_EQ(store->ReadDrafts("war").value().bytes, "north");
}

TEST_F(Postgres, UpgradesFormat1AndStopsItsServers) {
  cluster_.Sql(R"(
      CREATE SCHEMA muster;
      CREATE TABLE muster.format (version bigint PRIMARY KEY);
      CREATE TABLE muster.campaigns (id bytea PRIMARY KEY, details bytea NOT NULL,
                                     head bigint NOT NULL, fingerprint bytea NOT NULL);
      CREATE TABLE muster.entries (campaign bytea, number bigint, hash bytea NOT NULL,
                                   content bytea NOT NULL, PRIMARY KEY (campaign, number));
      CREATE TABLE muster.blobs (campaign bytea, kind bytea, sha256 bytea, content bytea NOT NULL,
                                 PRIMARY KEY (campaign, kind, sha256));
      CREATE TABLE muster.tokens (hash bytea PRIMARY KEY, details bytea NOT NULL);
      CREATE TABLE muster.owner (hash bytea PRIMARY KEY, details bytea NOT NULL);
      INSERT INTO muster.format VALUES (1);
      INSERT INTO muster.entries VALUES
        ('war', 1, sha256('entry 1 of war\000\377'), 'entry 1 of war\000\377');
      INSERT INTO muster.campaigns SELECT campaign, '\012\003war', number, hash FROM muster.entries;
      INSERT INTO muster.blobs VALUES ('war', 'attachment', sha256('photo'), 'photo');
      INSERT INTO muster.owner VALUES (sha256('token'), '\032\005owner'))");
  const std::string read_of_format_1 = "SELECT id, head, fingerprint FROM muster.campaigns";
  cluster_.Sql(read_of_format_1);

  Open();
  const auto store = Open();
  EXPECT_EQ(store->ReadCampaign("war").value().id(), "war");
  EXPECT_EQ(store->ReadTips({"war"}).value().at("war"), (Tip{1, Sha256(BytesOf("war", 1)), 0}));
  EXPECT_EQ(store->ReadBlob("war", BlobKind::kAttachment, Sha256("photo")).value(), "photo");
  EXPECT_EQ(store->ReadToken(Sha256("token")).value().member(), "owner");
  EXPECT_EQ(store->Append(DraftsOf("war", 0, "north")), absl::OkStatus());
  EXPECT_EQ(store->Append(WriteOf("war", 2, 2)), absl::OkStatus());
  EXPECT_THAT(NumbersIn(*store, "war"), ElementsAre(1, 2));
  EXPECT_EQ(cluster_.Sql("SELECT version FROM muster.format"), "2");
  EXPECT_THROW(cluster_.Sql(read_of_format_1), std::runtime_error);
}

TEST_F(Postgres, AnErasedFileLeavesTheTablesOnceTheyAreRewritten) {
  const auto store = Open();
  const std::string photo = RandomBytes(100'000);
  const std::string tables = cluster_.Sql("SHOW data_directory") + "/base";
  ASSERT_EQ(store->Append(Attaching("war", 1, photo)), absl::OkStatus());
  cluster_.Sql("CHECKPOINT");
  ASSERT_THAT(FilesHolding(tables, photo), Not(testing::IsEmpty()));
  ASSERT_EQ(store->Append(Erasing("war", 2, photo)), absl::OkStatus());
  cluster_.Sql("VACUUM FULL muster.blobs");
  cluster_.Sql("CHECKPOINT");
  EXPECT_THAT(FilesHolding(tables, photo), testing::IsEmpty());
}

TEST_F(Postgres, CompressesALongEntryWithLz4) {
  Write write = WriteOf("war", 1, 1);
  write.entries[0].bytes = std::string(100'000, 'a');
  ASSERT_EQ(Open()->Append(write), absl::OkStatus());
  EXPECT_EQ(cluster_.Sql("SELECT pg_column_compression(content) FROM muster.entries"), "lz4");
}

TEST_F(Postgres, NamesAFullDisk) {
  const auto store = Open();
  cluster_.Sql(R"(
      CREATE FUNCTION no_room() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE disk_full; END';
      CREATE TRIGGER no_room BEFORE INSERT ON muster.entries EXECUTE FUNCTION no_room())");
  EXPECT_EQ(DetailOf(store->Append(WriteOf("war", 1, 1))).reason(), "DISK_FULL");
}

TEST_F(Postgres, FailsAtOnceWhileTheDatabaseIsAwayAndThenRecovers) {
  const auto store = Open();
  ASSERT_EQ(store->Append(WriteOf("war", 1, 2)), absl::OkStatus());
  cluster_.Crash();
  const absl::Time start = absl::Now();
  for (int i = 0; i < 20; ++i) {
    const absl::Status failure = store->Append(WriteOf("war", 3, 3));
    EXPECT_EQ(failure.code(), StatusCode::kUnavailable);
    EXPECT_THAT(failure.ToString(), AllOf(HasSubstr("PostgreSQL"), Not(HasSubstr("muster-test"))));
  }
  EXPECT_LT(absl::Now() - start, absl::Seconds(2));
  cluster_.Start();
  absl::SleepFor(absl::Milliseconds(250));
  EXPECT_EQ(store->Append(WriteOf("war", 3, 3)), absl::OkStatus());
  // A restart between two requests fails neither.
  cluster_.Crash();
  cluster_.Start();
  EXPECT_THAT(NumbersIn(*store, "war"), ElementsAre(1, 2, 3));
}

TEST_F(Postgres, AcknowledgesNothingThatTheStandbyLacks) {
  cluster_.Set("synchronous_commit", "off");
  const auto store = Open();
  cluster_.Set("synchronous_standby_names", "absent");
  cluster_.Crash();  // A restart, unlike a reload, leaves no moment under the old setting.
  cluster_.Start();
  auto appended =
      std::async(std::launch::async, [&] { return store->Append(WriteOf("war", 1, 1)); });
  cluster_.AwaitAnswer(
      "SELECT pg_cancel_backend(pid) FROM pg_stat_activity WHERE wait_event = 'SyncRep'", "t");
  EXPECT_THAT(appended.get().ToString(),
              AllOf(HasSubstr("UNAVAILABLE"), HasSubstr("synchronous replication")));
}

TEST_F(Postgres, LeavesNoMoreCommitsWaitingOnceTheStandbyIsKnownToBeAway) {
  const auto store = Open();
  cluster_.Set("synchronous_standby_names", "absent");
  cluster_.Crash();
  cluster_.Start();
  for (const char* campaign : {"war", "peace", "truce"}) {
    EXPECT_THAT(store->Append(WriteOf(campaign, 1, 1)).ToString(),
                AllOf(HasSubstr("UNAVAILABLE"), HasSubstr("synchronous standby")));
  }
  const std::string waiting = "SELECT count(*) FROM pg_stat_activity WHERE wait_event = 'SyncRep'";
  cluster_.AwaitAnswer(waiting, "1");

  cluster_.Set("synchronous_standby_names", "");
  cluster_.AwaitAnswer(waiting, "0");
  EXPECT_EQ(store->Append(WriteOf("peace", 1, 1)), absl::OkStatus());
}

TEST_F(Postgres, RefusesANewerSchemaAndADatabaseThatDoesNotSync) {
  Open();
  cluster_.Sql("UPDATE muster.format SET version = 3");
  EXPECT_THAT(OpenPostgresStore(cluster_.Url()).status().ToString(),
              AllOf(HasSubstr("FAILED_PRECONDITION"), HasSubstr("is in format 3")));
  cluster_.Set("fsync", "off");
  EXPECT_THAT(OpenPostgresStore(cluster_.Url()).status().ToString(), HasSubstr("fsync off"));
}

TEST_F(Postgres, NeverQuotesAPassword) {
  for (const auto& [password, cause] :
       std::vector<std::pair<std::string, std::string>>{{"hush", "password authentication failed"},
                                                        {"hush%zz", "not a PostgreSQL URL"},
                                                        {"hush@hush", "not a PostgreSQL URL"},
                                                        {"hush/hush", "not a PostgreSQL URL"}}) {
    const std::string url =
        absl::StrReplaceAll(cluster_.Url(), {{ScratchPostgres::kPassword, password}});
    EXPECT_THAT(OpenPostgresStore(url).status().ToString(),
                AllOf(HasSubstr(cause), Not(HasSubstr("hush"))));
  }
}

}  // namespace
}  // namespace muster::store
