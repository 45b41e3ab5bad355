// Scanning a store that is busy or damaged, and the limit on a campaign's files.
#include "muster/store_scan.h"

#include "crypto/crypto.h"
#include "ledger/fixture.h"
#include "ledger/log/log.h"
#include "muster/limits.h"
#include "support/changed_bytes.h"

namespace muster {
namespace {

using ::testing::ElementsAre;

std::vector<ScannedCampaign> ScanAll(Store& store) {
  std::vector<ScannedCampaign> all;
  const auto keep = [&](ScannedCampaign scanned) {
    all.push_back(std::move(scanned));
    return absl::OkStatus();
  };
  EXPECT_EQ(ScanStore(store, keep), absl::OkStatus());
  return all;
}

TEST(StoreScan, LeavesOutTheTokenOfSomeoneInvitedAfterTheLogWasRead) {
  ToyCampaign fixture;
  fixture.Invite(Text("role: ROLE_REFEREE"));
  fixture.store.tamper = [](const StoredEntry& entry) { return entry.number < 7; };
  const ScannedCampaign scanned = ScanAll(fixture.store).at(0);
  EXPECT_EQ(scanned.write.entries.size(), 6);
  std::vector<std::string> members;
  members.reserve(scanned.write.tokens.size());
  for (const store::v1::TokenRow& row : scanned.write.tokens) members.push_back(row.member());
  EXPECT_THAT(members, ElementsAre("red", "blue", "spectator"));
}

TEST(StoreScan, KeepsNoPartOfARequestThatIsDamaged) {
  ToyCampaign fixture;
  fixture.Do("red", "spend amount=1; spend amount=2; spend amount=3");
  fixture.Do("red", "raid");
  fixture.store.tamper = [](StoredEntry& entry) {
    if (entry.number == 9) FlipLastBit(entry.bytes);
    return true;
  };
  const ScannedCampaign scanned = ScanAll(fixture.store).at(0);
  EXPECT_EQ(scanned.write.entries.size(), 6);
  EXPECT_THAT(scanned.damage,
              ElementsAre("entry #9 is missing or has changed, and the log went on to #10"));
}

TEST(StoreScan, NamesALostFileAndKeepsItsEntry) {
  ToyCampaign fixture;
  fixture.Do("red", "raid --attach=photo");
  fixture.store.loses_files = true;
  const ScannedCampaign scanned = ScanAll(fixture.store).at(0);
  EXPECT_EQ(scanned.write.entries.size(), 7);
  EXPECT_THAT(scanned.damage, ElementsAre("a file of #7 is missing or has changed"));
}

TEST(StoreScan, OfAForkAsksForNoSeedOfItsOriginal) {
  ToyCampaign fixture;
  Must(fixture.As("owner").Fork(Text("name: 'a fork'")));
  const ScannedCampaign fork = ScanAll(fixture.store).at(0);
  EXPECT_EQ(fork.write.campaign, "a-fork");
  EXPECT_THAT(fork.damage, testing::IsEmpty());
  EXPECT_EQ(fork.write.blobs.size(), 2);
}

TEST(FilesOfACampaign, HaveALimitThatStopsNoPlay) {
  ToyCampaign fixture;
  fixture.Do("red", "spend amount=1 --attach=abc");
  // The same entry again, but claiming a file that leaves room for 4 more bytes.
  const StoredEntry last = ScanAll(fixture.store).at(0).write.entries.back();
  v1::Entry entry = Must(ledger::Decode(last.bytes, "")).entry;
  entry.set_number(8);
  entry.mutable_play()->set_parent(7);
  entry.mutable_attachments(0)->set_sha256(Sha256("a film"));
  entry.mutable_attachments(0)->set_size(limits::kCampaignFileBytes - 3 - 4);
  const ledger::LogEntry forged = Must(ledger::Decode(entry.SerializeAsString(), last.hash));
  ASSERT_EQ(fixture.store.Append({.campaign = "war", .entries = {{8, forged.bytes, forged.hash}}}),
            absl::OkStatus());
  fixture.Restart();

  EXPECT_EQ(Reason(fixture.Try("owner", "spend amount=1 --as=red --attach=12345")), "FILES_FULL");
  EXPECT_EQ(Reason(fixture.Try("owner", "spend amount=1 --as=red --attach=1234")), "OK");
  EXPECT_EQ(Reason(fixture.Try("owner", "spend amount=1 --as=red --attach=1")), "FILES_FULL");
  EXPECT_EQ(Reason(fixture.Try("red", "spend amount=1")), "OK");
}

}  // namespace
}  // namespace muster
