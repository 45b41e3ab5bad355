// Creating, finding, loading and closing campaigns.
#include "base/settings.h"
#include "crypto/crypto.h"
#include "ledger/fixture.h"

namespace muster {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

TEST(Campaigns, BeginWithTheWholeSettingsAndSealedSeeds) {
  ToyCampaign fixture;
  const v1::ShownEntry start = fixture.Entry(1, "spectator");
  EXPECT_EQ(start.verb(), "start");
  EXPECT_EQ(start.summary(),
            "The campaign begins for the Reds and the Blues. red endowed 100. blue endowed 100.");
  EXPECT_EQ(fixture.Entry(2).record().seeded().public_seed_hash().size(), 32);
  EXPECT_EQ(fixture.Balance("reserve:red"), 110);
  EXPECT_EQ(fixture.Balance("opening:pts"), -200);
}

TEST(Campaigns, AnyMemberCanWorkOutTheFingerprint) {
  ToyCampaign fixture;
  std::string hash(32, '\0');
  v1::ListHashesResponse page;
  do {
    page = Must(fixture.As("spectator")
                    .ListHashes(Text("page_size: 4 page_token: '", page.next_page_token(), "'")));
    for (const std::string& inner : page.inner_hashes()) hash = Sha256(hash.append(inner));
  } while (!page.next_page_token().empty());
  EXPECT_EQ(hash, page.head().hash());
  const auto sixth = Must(fixture.As("owner").GetEntry(Text("number: 6 with_stored_bytes: true")));
  EXPECT_EQ(Sha256(sixth.entry().stored()), *page.inner_hashes().rbegin());
}

TEST(Campaigns, KeepTheSectionsOfModulesThatAreOn) {
  ToyCampaign fixture;
  Must(fixture.Create(Text("name: 'Foggy' modules: 'FOG'")));
  const v1::Settings foggy = Must(fixture.As("owner", "foggy").GetSettings({}));
  ASSERT_EQ(foggy.sections_size(), 2);
  EXPECT_EQ(SectionName(foggy.sections(1)), "fog");

  Must(fixture.Create(Text("name: 'Both' modules: ['fog', 'tolls', 'fog']")));
  EXPECT_THAT(Must(fixture.As("owner", "both").GetSettings({})).modules(),
              ElementsAre("tolls", "fog"));
  EXPECT_EQ(DetailOf(fixture.Create(Text("name: 'X' modules: 'tols'")).status()).hint(), "tolls");
}

TEST(Campaigns, AreNotCreatedFromBadInput) {
  ToyCampaign fixture;
  EXPECT_EQ(Reason(fixture.Create(Text("name: 'WAR'"))), "NAME_TAKEN");
  EXPECT_EQ(Reason(fixture.Create(Text("name: '?!'"))), "BAD_NAME");
  EXPECT_EQ(Reason(fixture.Create(Text("name: 'X' settings {key: 'income' value: '-1'}"))),
            "OUT_OF_RANGE");
  for (const char* id : {"referee", "draw", "Big Reds", "blue"}) {
    EXPECT_EQ(
        Reason(fixture.Create(Text("name: 'X' settings {key: 'seats.0.id' value: '", id, "'}"))),
        "BAD_SEAT");
  }
  EXPECT_EQ(Reason(fixture.ledger().CreateCampaign(fixture.tokens["red"], Text("name: 'X'"),
                                                   toy::DefaultSettings())),
            "OWNER_ONLY");
  EXPECT_EQ(Must(fixture.Create(Text("name: 'X' validate_only: true"))).entries_size(), 2);
  EXPECT_EQ(Must(fixture.ledger().ListCampaigns(ToyCampaign::kOwnerToken, {})).campaigns_size(), 1);
}

TEST(Campaigns, CreationCanBeRetried) {
  ToyCampaign fixture;
  const auto first = Must(fixture.Create(Text("name: 'Peace' request_id: 'a'")));
  fixture.Restart();
  EXPECT_THAT(Must(fixture.Create(Text("name: 'Peace' request_id: 'a'"))), SameProto(first));
  EXPECT_EQ(Reason(fixture.Create(Text("name: 'Peace' request_id: 'a' modules: 'fog'"))),
            "REQUEST_ID_REUSED");
}

TEST(Campaigns, ATokenOpensItsOwnOnly) {
  ToyCampaign fixture;
  Must(fixture.Create(Text("name: 'Winter Peace'")));
  const Ledger& ledger = fixture.ledger();
  EXPECT_EQ(Reason(ledger.Open(fixture.tokens["red"], "")), "OK");
  EXPECT_EQ(Reason(ledger.Open(fixture.tokens["red"], "winter-peace")), "OTHER_CAMPAIGN");
  EXPECT_EQ(Reason(ledger.Open(fixture.tokens["red"], "nowhere")), "OTHER_CAMPAIGN");
  EXPECT_EQ(Reason(ledger.Open("", "war")), "NO_TOKEN");
  EXPECT_EQ(Reason(ledger.Open("guess", "war")), "UNKNOWN_TOKEN");
  EXPECT_EQ(Reason(ledger.Open(ToyCampaign::kOwnerToken, "winterpeace")), "OK");
  EXPECT_EQ(DetailOf(ledger.Open(ToyCampaign::kOwnerToken, "wintr peace").status()).hint(),
            "winter-peace");
  EXPECT_EQ(Must(ledger.ListCampaigns(fixture.tokens["red"], {})).campaigns_size(), 1);

  const auto page = Must(ledger.ListCampaigns(ToyCampaign::kOwnerToken, Text("page_size: 1")));
  const auto last = Must(ledger.ListCampaigns(
      ToyCampaign::kOwnerToken, Text("page_size: 1 page_token: '", page.next_page_token(), "'")));
  EXPECT_EQ(last.campaigns(0).id(), "winter-peace");
  EXPECT_EQ(last.next_page_token(), "");
}

TEST(Campaigns, IdleOnesAreEvictedAndThoseInUseAreNot) {
  ToyCampaign fixture("", /*loaded_campaigns=*/1);
  const auto loads_for_war = [&] {
    const int before = fixture.store.log_reads;
    fixture.As("red");
    return fixture.store.log_reads - before;
  };
  {
    const Session held = fixture.As("red");
    Must(fixture.Create(Text("name: 'Second'")));
    EXPECT_EQ(loads_for_war(), 0);
  }
  Must(fixture.Create(Text("name: 'Third'")));
  EXPECT_EQ(loads_for_war(), 1);
}

TEST(Campaigns, AnUnknownEventStopsOneFromLoadingAndNoOther) {
  ToyCampaign fixture;
  Must(fixture.Create(Text("name: 'Peace'")));
  fixture.Do("red", "raid");
  fixture.rules.quirks.knows_looted = false;
  fixture.Restart();
  const absl::Status opened = fixture.ledger().Open(ToyCampaign::kOwnerToken, "war").status();
  EXPECT_THAT(std::string(opened.message()), HasSubstr("entry #7: it holds an unknown event"));
  EXPECT_EQ(Reason(fixture.ledger().Open(ToyCampaign::kOwnerToken, "peace")), "OK");
}

TEST(Campaigns, ADamagedLogDoesNotLoad) {
  for (const int64_t lost : {3, 6}) {
    ToyCampaign fixture;
    fixture.store.tamper = [&](StoredEntry& entry) { return entry.number != lost; };
    fixture.Restart();
    const absl::Status opened = fixture.ledger().Open(ToyCampaign::kOwnerToken, "war").status();
    EXPECT_TRUE(absl::IsDataLoss(opened));
    EXPECT_THAT(std::string(opened.message()), HasSubstr(absl::StrCat("#", lost)));
  }
}

TEST(Campaigns, ALogThatCannotBeReadNamesTheEntry) {
  ToyCampaign fixture;
  fixture.store.unreadable = 4;
  fixture.Restart();
  const absl::Status opened = fixture.ledger().Open(ToyCampaign::kOwnerToken, "war").status();
  EXPECT_TRUE(absl::IsDataLoss(opened));
  EXPECT_THAT(std::string(opened.message()), HasSubstr("entry #4: a block's checksum is wrong"));
}

TEST(Campaigns, ClosingOpensSecretsAndEndsAllButMembership) {
  ToyCampaign fixture;
  fixture.Do("red", "plot word=ambush");
  EXPECT_EQ(Reason(fixture.As("red").CloseCampaign({})), "REFEREE_ONLY");
  Must(fixture.As("owner").CloseCampaign({}));
  EXPECT_EQ(fixture.Entry(7, "spectator").summary(), "red plotted ambush.");

  const Session owner = fixture.As("owner");
  EXPECT_EQ(Reason(fixture.Try("red", "raid")), "CLOSED");
  EXPECT_EQ(Reason(owner.Rewind(Text("undo: true"))), "CLOSED");
  EXPECT_EQ(Reason(owner.Amend(Text("entry: 7 drop: true reason: 'x'"))), "CLOSED");
  EXPECT_EQ(Reason(owner.OpenDispute(Text("subject {turn: 1} text: 'x'"))), "CLOSED");
  EXPECT_EQ(Reason(owner.RotateSeeds({})), "CLOSED");
  EXPECT_EQ(
      Must(fixture.As("red").FillForm(Text("order {verb: 'raid'}"))).form().unavailable().reason(),
      "CLOSED");
  EXPECT_EQ(Reason(fixture.As("blue").ExportArchive({})), "OK");
  EXPECT_EQ(fixture.Head(), 8);
  EXPECT_EQ(Reason(owner.Invite(Text("role: ROLE_SPECTATOR"))), "OK");
  EXPECT_EQ(Reason(owner.Revoke(Text("member: 'blue'"))), "OK");
}

}  // namespace
}  // namespace muster
