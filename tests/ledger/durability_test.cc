// Retries, failing disks, watchers and threads.
#include <future>
#include <random>
#include <thread>

#include "ledger/fixture.h"

namespace muster {
namespace {

using ::testing::IsEmpty;

absl::Status DiskFails(const Write&) { return absl::UnavailableError("the disk is full"); }

TEST(Retry, AfterARestartGivesOneEntryAndTheSameReply) {
  ToyCampaign fixture;
  const v1::SubmitRequest request =
      ToyCampaign::Batch("spend amount=1; raid", "request_id: 'a' expected_head: 6");
  const v1::SubmitResponse first = Must(fixture.As("red").Submit(request));
  const v1::RewindResponse rewound = fixture.RewindTo(6, "request_id: 'a'");
  fixture.Do("blue", "report amount=5");
  fixture.seconds += 60;
  fixture.Restart();
  EXPECT_THAT(Must(fixture.As("red").Submit(request)), SameProto(first));
  EXPECT_THAT(fixture.RewindTo(6, "request_id: 'a'"), SameProto(rewound));
  EXPECT_EQ(fixture.Head(), 10);
}

TEST(Retry, WithAnotherBodyIsRefused) {
  ToyCampaign fixture;
  Must(fixture.Try("red", "spend amount=1", "request_id: 'a'"));
  EXPECT_EQ(Reason(fixture.Try("red", "spend amount=2", "request_id: 'a'")), "REQUEST_ID_REUSED");
  EXPECT_EQ(Reason(fixture.Try("blue", "spend amount=2", "request_id: 'a'")), "OK");
  EXPECT_EQ(Reason(fixture.Try("red", "raid", "request_id: '" + std::string(129, 'x') + "'")),
            "TOO_LONG");
}

TEST(Retry, SettlesAWriteOfUnknownOutcome) {
  for (const auto hook : {&FaultyStore::before_append, &FaultyStore::after_append}) {
    ToyCampaign fixture;
    fixture.store.*hook = DiskFails;
    EXPECT_TRUE(
        absl::IsUnavailable(fixture.Try("red", "spend amount=1", "request_id: 'a'").status()));
    fixture.store.*hook = nullptr;
    EXPECT_EQ(Must(fixture.Try("red", "spend amount=1", "request_id: 'a'")).entries(0).number(), 7);
    EXPECT_EQ(fixture.Head(), 7);
    EXPECT_EQ(fixture.Balance("reserve:red"), 109);
    EXPECT_THAT(fixture.Faults(), IsEmpty());
  }
}

TEST(Retry, ARotationOfUnknownOutcomeStillChangesTheSeed) {
  ToyCampaign fixture;
  fixture.store.after_append = DiskFails;
  EXPECT_EQ(Reason(fixture.As("owner").RotateSeeds({})), "STORE_FAILED");
  fixture.store.after_append = nullptr;
  EXPECT_EQ(fixture.Do("red", "raid").rolls(0).seeded_at(), 7);
  EXPECT_THAT(fixture.Faults(), IsEmpty());
}

TEST(Durability, ReadersNeitherSeeNorWaitForAWriteInFlight) {
  ToyCampaign fixture;
  const auto watcher = Must(fixture.As("blue").Watch({}, nullptr));
  std::promise<void> on_disk;
  std::promise<void> synced;
  fixture.store.after_append = [&](const Write&) {
    on_disk.set_value();
    synced.get_future().wait_for(std::chrono::seconds(30));
    return absl::OkStatus();
  };
  std::jthread writer([&] { fixture.Do("red", "spend amount=1"); });
  on_disk.get_future().wait();
  EXPECT_EQ(fixture.Head(), 6);
  EXPECT_EQ(fixture.Balance("reserve:red"), 110);
  EXPECT_FALSE(Must(watcher->Next()).has_value());
  EXPECT_THAT(fixture.Faults(), IsEmpty());
  synced.set_value();
  writer.join();
  EXPECT_EQ(Must(watcher->Next())->number(), 7);
}

TEST(Durability, NoCommandReadsTheLog) {
  ToyCampaign fixture;
  const int reads = fixture.store.log_reads;
  fixture.Do("red", "raid");
  fixture.RewindTo(6);
  fixture.Do("red", "raid");
  EXPECT_EQ(fixture.store.log_reads, reads);
}

TEST(Watch, HasNoGapOrRepeatWhereverAnAppendFalls) {
  // Seven steps read the six entries and then find the head.
  for (int steps_before = 0; steps_before <= 7; ++steps_before) {
    ToyCampaign fixture;
    const auto watcher = Must(fixture.As("blue").Watch(Text("after: 0"), nullptr));
    std::vector<v1::ShownEntry> seen;
    for (int step = 0; step < 10; ++step) {
      if (step == steps_before) fixture.Do("owner", "plot word=x --as=red; raid --as=blue");
      if (const auto entry = Must(watcher->Next())) seen.push_back(*entry);
    }
    ASSERT_EQ(seen.size(), 8);
    for (int i = 0; i < 8; ++i) EXPECT_THAT(seen[i], SameProto(fixture.Entry(i + 1, "blue")));
  }
}

TEST(Watch, IsWokenUntilItIsGone) {
  ToyCampaign fixture;
  int wakes = 0;
  auto watcher = Must(fixture.As("blue").Watch({}, [&] { ++wakes; }));
  fixture.Do("red", "raid");
  watcher.reset();
  fixture.Do("red", "raid");
  EXPECT_EQ(wakes, 1);
  EXPECT_EQ(Reason(fixture.As("blue").Watch(Text("after: 9"), nullptr)), "UNKNOWN_ENTRY");
}

TEST(Threads, WritersReadersAndAStalledWatcherLoseNothing) {
  constexpr int kEach = 40;
  ToyCampaign fixture;
  const auto stalled = Must(fixture.As("spectator").Watch({}, [] {}));
  {
    std::vector<std::jthread> threads;
    for (const char* who : {"red", "blue", "red"}) {
      threads.emplace_back([&, who] {
        for (int i = 0; i < kEach; ++i) fixture.Do(who, "spend amount=1");
      });
      threads.emplace_back([&, who] {
        for (int i = 0; i < kEach; ++i) {
          const auto at =
              Must(fixture.As(who).ListBalances(Text("at {entry: ", fixture.Head() - i % 6, "}")));
          int64_t sum = 0;
          for (const v1::Balance& balance : at.balances()) sum += balance.amount();
          EXPECT_EQ(sum, 0);
        }
      });
    }
  }
  EXPECT_EQ(fixture.Balance("reserve:red"), 110 - 2 * kEach);
  for (int i = 1; i <= 3 * kEach; ++i) ASSERT_EQ(Must(stalled->Next())->number(), 6 + i);
  EXPECT_THAT(fixture.Faults(), IsEmpty());
}

// Refusals are part of the mix, so their outcome is ignored.
void ActAtRandom(ToyCampaign& fixture, std::mt19937& random) {
  static const std::vector<std::string> kLines = {"raid",
                                                  "duel",
                                                  "spend amount=9 gamble=true",
                                                  "spend amount=40",
                                                  "plot word=x",
                                                  "unplot",
                                                  "scout",
                                                  "expose",
                                                  "report amount=7",
                                                  "confirm"};
  const Session owner = fixture.As("owner");
  const int64_t head = fixture.Head();
  const int64_t recent = std::max<int64_t>(1, head - static_cast<int64_t>(random() % 6));
  const int64_t any = 1 + static_cast<int64_t>(random()) % head;
  absl::Status outcome;
  switch (random() % 24) {
    case 0:
      outcome = owner.Rewind(Text("to_entry: ", any, " reason: 'x'")).status();
      break;
    case 1:
      outcome = owner.Rewind(Text("to_entry: ", recent, " reason: 'x' reroll: true")).status();
      break;
    case 2:
      outcome = owner.Amend(Text("entry: ", recent, " drop: true reason: 'x'")).status();
      break;
    case 3:
      outcome = owner.Adjust(Text("posting {account: 'cp:red' amount: 3} reason: 'x'")).status();
      break;
    case 4:
    case 5:
      outcome = fixture.Try("owner", "begin-turn").status();
      break;
    default: {
      const char* seat = random() % 2 == 0 ? "red" : "blue";
      outcome = fixture.Try(seat, kLines[random() % kLines.size()]).status();
    }
  }
  EXPECT_FALSE(absl::IsInternal(outcome)) << outcome;
  EXPECT_NE(DetailOf(outcome).reason(), "RULES_CHANGED");
}

TEST(Rebuilt, EqualsLiveAfterEveryEntryOfARandomCampaign) {
  for (const unsigned seed : {1, 2}) {
    SCOPED_TRACE(seed);
    ToyCampaign fixture;
    std::mt19937 random(seed);
    std::map<int64_t, std::string> digests;
    for (int step = 0; step < 150; ++step) {
      ActAtRandom(fixture, random);
      digests[fixture.Head()] = fixture.Digest();
      ASSERT_THAT(fixture.Faults(), IsEmpty());
    }
    const auto live = EntriesOf(Must(fixture.As("owner").ExportVisibleLog()));
    fixture.Restart();
    for (const v1::ShownEntry& entry : live) {
      EXPECT_THAT(fixture.Entry(entry.number()), SameProto(entry));
    }
    std::vector<std::pair<int64_t, std::string>> moments(digests.begin(), digests.end());
    std::ranges::shuffle(moments, random);
    for (const auto& [number, digest] : moments) {
      EXPECT_EQ(Must(fixture.As("owner").GetDigest(Text("at {entry: ", number, "}"))).digest(),
                digest);
    }
  }
}

TEST(Rebuilt, EveryMomentOfALongTimelineIsRight) {
  ToyCampaign fixture;
  for (int i = 0; i < 100; ++i) fixture.Do("red", "spend amount=1");
  for (int i = 1; i <= 100; ++i) {
    const int spent = i * 37 % 101;  // Jumps to and fro across the checkpoints.
    const auto at = Must(
        fixture.As("red").ListBalances(Text("account: 'reserve:red' at {entry: ", 6 + spent, "}")));
    EXPECT_EQ(at.balances(0).amount(), 110 - spent);
  }
}

}  // namespace
}  // namespace muster
