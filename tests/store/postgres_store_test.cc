// What the PostgreSQL store promises beyond the contract.
#include "store/postgres/postgres_store.h"

#include <future>
#include <thread>

#include "absl/strings/str_replace.h"
#include "absl/time/clock.h"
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
  cluster_.Sql("UPDATE muster.format SET version = 2");
  EXPECT_THAT(OpenPostgresStore(cluster_.Url()).status().ToString(),
              AllOf(HasSubstr("FAILED_PRECONDITION"), HasSubstr("is in format 2")));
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
