// A log is loaded in chunks, on one position that changes in place.
#include "ledger/fixture.h"
#include "support/changed_bytes.h"

namespace muster {
namespace {

// Entries 7 to 4,506, by turns of 100 entries. Red spends a point in each entry but a turn's first.
constexpr int kLongTurns = 45;
// Each turn but the first is 100 commands and new seeds.
constexpr int64_t kLongHead = 106 + 101 * (kLongTurns - 1);

void PlayLong(ToyCampaign& fixture) {
  Must(fixture.As("owner").Adjust(
      Text("posting {account: 'reserve:red' amount: 9000} reason: 'x'")));
  for (int turn = 0; turn < kLongTurns; ++turn) {
    std::string lines = turn == 0 ? "" : "begin-turn;";
    for (int i = 0; i < 99; ++i) {
      lines += i == 0 ? "spend amount=1 --as=red" : ";spend amount=1 --as=red";
    }
    fixture.Do("owner", lines);
  }
}

int64_t RedsReserveAt(ToyCampaign& fixture, int64_t entry) {
  const Text request("account: 'reserve:red' at {entry: ", entry, "}");
  return Must(fixture.As("owner").ListBalances(request)).balances(0).amount();
}

void ExpectEveryPastPosition(ToyCampaign& fixture) {
  for (int64_t entry = 7; entry <= kLongHead; entry += 13) {
    const int64_t turns_begun = (entry - 6) / 101;  // Each pays 10.
    const int64_t seedings = std::max<int64_t>(0, (entry - 106) / 101);
    const int64_t spent = entry - 7 - turns_begun - seedings;
    ASSERT_EQ(RedsReserveAt(fixture, entry), 9'110 + 10 * turns_begun - spent) << entry;
  }
}

TEST(Loading, LongBatchesGiveEveryPastPositionBeforeARestartAndAfter) {
  ToyCampaign fixture;
  PlayLong(fixture);
  ASSERT_EQ(fixture.Head(), kLongHead);
  ExpectEveryPastPosition(fixture);
  fixture.Restart();
  ExpectEveryPastPosition(fixture);
}

TEST(Loading, NamesTheDamagedEntryInAnyChunk) {
  ToyCampaign fixture;
  PlayLong(fixture);
  for (const int64_t damaged : {2'000, 2'001, 4'001, 4'506}) {
    for (const bool lost : {false, true}) {
      fixture.store.tamper = [&](StoredEntry& entry) {
        if (entry.number == damaged) FlipLastBit(entry.bytes);
        return entry.number != damaged || !lost;
      };
      fixture.Restart();
      EXPECT_THAT(
          std::string(fixture.ledger().Open(ToyCampaign::kOwnerToken, "war").status().message()),
          ::testing::HasSubstr(absl::StrCat("because of entry #", damaged, ":")));
    }
  }
}

TEST(Loading, AWatcherLetsAnIdleCampaignGoAndStillGetsItsNextEntry) {
  ToyCampaign fixture("", /*loaded_campaigns=*/1);
  int wakes = 0;
  const auto watcher = Must(fixture.As("blue").Watch({}, [&] { ++wakes; }));
  EXPECT_FALSE(Must(watcher->Next()).has_value());
  Must(fixture.Create(Text("name: 'peace'")));
  fixture.As("owner", "peace");

  const int reads = fixture.store.log_reads;
  EXPECT_EQ(fixture.Head(), 6);
  EXPECT_EQ(fixture.store.log_reads, reads + 1) << "it was not dropped";
  EXPECT_EQ(wakes, 0);

  fixture.As("owner", "peace");
  fixture.Do("red", "spend amount=1");
  EXPECT_EQ(wakes, 1);
  fixture.As("owner", "peace");
  EXPECT_EQ(Must(watcher->Next()).value_or(v1::ShownEntry()).number(), 7);
}

TEST(Loading, EvictsByBytesAndRefusesOnlyWhileOthersUseTheRoom) {
  ToyCampaign fixture;
  const std::string line = "report amount=1 --note=" + std::string(20'000, 'x');
  for (int i = 0; i < 150; ++i) fixture.Do("red", line);
  Must(fixture.As("owner").Fork(Text("name: 'Twin'")));
  fixture.options.loaded_bytes = size_t{5} << 20;
  fixture.Restart();
  {
    const Session in_use = fixture.As("owner");
    EXPECT_EQ(Reason(fixture.ledger().Open(ToyCampaign::kOwnerToken, "twin")), "OUT_OF_MEMORY");
  }
  fixture.As("owner", "twin");
  const int log_reads = fixture.store.log_reads;
  fixture.As("owner", "twin");
  EXPECT_EQ(fixture.store.log_reads, log_reads);
  fixture.As("owner");
  EXPECT_EQ(fixture.store.log_reads, log_reads + 1);
}

}  // namespace
}  // namespace muster
