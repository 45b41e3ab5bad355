// A snapshot spares a replay, and is never trusted over the log.
#include "ledger/fixture.h"
#include "store/memory/memory_snapshots.h"
#include "support/changed_bytes.h"

namespace muster {
namespace {

class Snapshots : public testing::Test {
 protected:
  // Entries 7 and 8 leave Red 110 - `spent` points, and the snapshot is of those.
  static void PlayAndSave(ToyCampaign& fixture, SnapshotStore& snapshots, int spent) {
    fixture.Do("blue", "raid");
    Must(fixture.Try("red", absl::StrCat("spend amount=", spent), "request_id: 'a'"));
    fixture.options.snapshots = &snapshots;
    fixture.options.snapshot_bytes = 1'000;
    fixture.Restart();
    fixture.Head();
    fixture.ledger().SaveSnapshots();
    fixture.Restart();
  }

  Snapshots() { PlayAndSave(fixture_, snapshots_, 5); }

  // These rules cannot replay the raid, so the campaign then loads only from a snapshot.
  void ForgetHowToReplay() { fixture_.rules.quirks.knows_looted = false; }

  void ExpectDropped(const std::string& snapshot) {
    snapshots_.Write("war", snapshot);
    fixture_.options.snapshot_bytes = size_t{1} << 20;
    fixture_.Restart();
    EXPECT_EQ(fixture_.Balance("reserve:red"), 105);
    EXPECT_FALSE(snapshots_.Read("war").has_value());
  }

  MemorySnapshots snapshots_;
  ToyCampaign fixture_;
};

TEST_F(Snapshots, SpareTheReplayAndKeepTheIndexes) {
  ForgetHowToReplay();
  EXPECT_EQ(fixture_.Balance("reserve:red"), 105);
  EXPECT_EQ(Must(fixture_.Try("red", "spend amount=5", "request_id: 'a'")).entries(0).number(), 8);
  EXPECT_EQ(fixture_.Head(), 8);
}

TEST_F(Snapshots, RepeatTheRollsOfVoidEntries) {
  const v1::Roll first = fixture_.Entry(7).rolls(0);
  fixture_.RewindTo(6);
  Must(fixture_.As("owner").RotateSeeds({}));
  fixture_.ledger().SaveSnapshots();
  fixture_.Restart();
  const v1::Roll again = fixture_.Do("blue", "raid").rolls(0);
  EXPECT_EQ(again.repeats(), 7);
  EXPECT_EQ(Items(again.faces()), Items(first.faces()));
}

TEST_F(Snapshots, OneThatIsBehindIsBroughtUpToDate) {
  const std::string old = snapshots_.Read("war").value();
  fixture_.Do("red", "spend amount=20");
  fixture_.Restart();
  snapshots_.Write("war", old);
  ForgetHowToReplay();
  EXPECT_EQ(fixture_.Balance("reserve:red"), 85);
}

TEST_F(Snapshots, OneOfAnotherHistoryIsDropped) {
  MemorySnapshots theirs;
  ToyCampaign other;
  PlayAndSave(other, theirs, 6);
  ExpectDropped(theirs.Read("war").value());
}

TEST_F(Snapshots, OneThatIsAheadOfTheLogIsDropped) {
  MemorySnapshots theirs;
  ToyCampaign other;
  PlayAndSave(other, theirs, 5);
  other.Do("red", "spend amount=1");
  other.ledger().SaveSnapshots();
  ExpectDropped(theirs.Read("war").value());
}

TEST_F(Snapshots, OneThatIsCutShortIsDropped) {
  const std::string whole = snapshots_.Read("war").value();
  for (size_t size = 0; size < whole.size(); size += 37) ExpectDropped(whole.substr(0, size));
  ExpectDropped(whole + "more");
}

TEST_F(Snapshots, HideNoChangeToAnEntryThatTheyCover) {
  fixture_.store.tamper = [](StoredEntry& entry) {
    if (entry.number == 3) FlipLastBit(entry.bytes);
    return true;
  };
  EXPECT_EQ(Reason(fixture_.ledger().Open(ToyCampaign::kOwnerToken, "war")), "CANNOT_LOAD");
}

TEST_F(Snapshots, GoWithTheirCampaign) {
  Must(fixture_.ledger().DeleteCampaign(ToyCampaign::kOwnerToken, Text("campaign: 'war'")));
  fixture_.ledger().SaveSnapshots();
  EXPECT_FALSE(snapshots_.Read("war").has_value());
}

}  // namespace
}  // namespace muster
