// Taking stock of a store that is busy or damaged, and the limit on a campaign's files.
#include "muster/store_scan.h"

#include "crypto/crypto.h"
#include "ledger/fixture.h"
#include "ledger/log/log.h"
#include "muster/limits.h"

namespace muster {
namespace {

using ::testing::ElementsAre;

std::vector<ScannedCampaign> StockOf(Store& store) {
  std::vector<ScannedCampaign> all;
  const auto keep = [&](ScannedCampaign stock) {
    all.push_back(std::move(stock));
    return absl::OkStatus();
  };
  EXPECT_EQ(ScanStore(store, keep), absl::OkStatus());
  return all;
}

TEST(TakingStock, LeavesOutTheTokenOfSomeoneInvitedAfterTheLogWasRead) {
  ToyCampaign club;
  club.Invite(Text("role: ROLE_REFEREE"));
  club.store.tamper = [](const StoredEntry& entry) { return entry.number < 7; };
  const ScannedCampaign stock = StockOf(club.store).at(0);
  EXPECT_EQ(stock.write.entries.size(), 6);
  std::vector<std::string> members;
  members.reserve(stock.write.tokens.size());
  for (const store::v1::TokenRow& row : stock.write.tokens) members.push_back(row.member());
  EXPECT_THAT(members, ElementsAre("red", "blue", "spectator"));
}

TEST(TakingStock, KeepsNoPartOfARequestThatIsDamaged) {
  ToyCampaign club;
  club.Do("red", "spend amount=1; spend amount=2; spend amount=3");
  club.Do("red", "raid");
  club.store.tamper = [](StoredEntry& entry) {
    if (entry.number == 9) entry.bytes.back() ^= 1;
    return true;
  };
  const ScannedCampaign stock = StockOf(club.store).at(0);
  EXPECT_EQ(stock.write.entries.size(), 6);
  EXPECT_THAT(stock.damage,
              ElementsAre("entry #9 is missing or has changed, and the log went on to #10"));
}

TEST(TakingStock, NamesALostFileAndKeepsItsEntry) {
  ToyCampaign club;
  club.Do("red", "raid --attach=photo");
  club.store.loses_files = true;
  const ScannedCampaign stock = StockOf(club.store).at(0);
  EXPECT_EQ(stock.write.entries.size(), 7);
  EXPECT_THAT(stock.damage, ElementsAre("a file of #7 is missing or has changed"));
}

TEST(TakingStock, OfAForkAsksForNoSeedOfItsOriginal) {
  ToyCampaign club;
  Must(club.As("owner").Fork(Text("name: 'a fork'")));
  const ScannedCampaign fork = StockOf(club.store).at(0);
  EXPECT_EQ(fork.write.campaign, "a-fork");
  EXPECT_THAT(fork.damage, testing::IsEmpty());
  EXPECT_EQ(fork.write.blobs.size(), 2);
}

TEST(FilesOfACampaign, HaveALimitThatStopsNoPlay) {
  ToyCampaign club;
  club.Do("red", "spend amount=1 --attach=abc");
  // The same entry again, but claiming a file that leaves room for 4 more bytes.
  const StoredEntry last = StockOf(club.store).at(0).write.entries.back();
  v1::Entry entry = Must(ledger::Decode(last.bytes, "")).entry;
  entry.set_number(8);
  entry.mutable_play()->set_parent(7);
  entry.mutable_attachments(0)->set_sha256(Sha256("a film"));
  entry.mutable_attachments(0)->set_size(limits::kCampaignFileBytes - 3 - 4);
  const ledger::Logged forged = Must(ledger::Decode(entry.SerializeAsString(), last.hash));
  ASSERT_EQ(club.store.Append({.campaign = "war", .entries = {{8, forged.bytes, forged.hash}}}),
            absl::OkStatus());
  club.Restart();

  EXPECT_EQ(Reason(club.Try("red", "spend amount=1 --attach=12345")), "FILES_FULL");
  EXPECT_EQ(Reason(club.Try("red", "spend amount=1 --attach=1234")), "OK");
  EXPECT_EQ(Reason(club.Try("red", "spend amount=1 --attach=1")), "FILES_FULL");
  EXPECT_EQ(Reason(club.Try("red", "spend amount=1")), "OK");
}

}  // namespace
}  // namespace muster
