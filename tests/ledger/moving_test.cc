// Archives, imports and restores: no two live copies share dice, secrets or dead tokens.
#include "crypto/crypto.h"
#include "ledger/first_release.h"
#include "ledger/fixture.h"

namespace muster {
namespace {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;

// The last `Seeded` record.
v1::ShownEntry SeedingInUse(const Session& session) {
  v1::ShownEntry seeding;
  for (const v1::ShownEntry& entry : EntriesOf(Must(session.ExportVisibleLog()))) {
    if (entry.record().has_seeded()) seeding = entry;
  }
  return seeding;
}

std::vector<std::string> HashesInUse(const Session& session) {
  const v1::Seeded seeded = SeedingInUse(session).record().seeded();
  return {seeded.public_seed_hash(), seeded.private_seed_hash()};
}

// The hashes of the seeds that the log shows.
std::vector<std::string> HashesRevealed(const Session& session) {
  std::vector<std::string> hashes;
  for (const v1::ShownEntry& entry : EntriesOf(Must(session.ExportVisibleLog()))) {
    const v1::Record& record = entry.record();
    for (const auto& seed : record.seeded().revealed()) hashes.push_back(Sha256(seed.seed()));
    for (const auto& seed : record.closed().revealed()) hashes.push_back(Sha256(seed.seed()));
  }
  return hashes;
}

std::vector<std::string> MemberStatuses(const Session& session) {
  std::vector<std::string> statuses;
  const v1::ListMembersResponse listed = Must(session.ListMembers({}));
  for (const v1::Member& member : listed.members()) {
    statuses.push_back(absl::StrCat(member.id(), member.revoked() ? " revoked" : "",
                                    member.unconfirmed() ? " unconfirmed" : ""));
  }
  return statuses;
}

TEST(Moving, TheOriginalAndEachImportGetSeedsOfTheirOwn) {
  ToyCampaign fixture;
  const Session owner = fixture.As("owner");
  const std::vector<std::string> archived = HashesInUse(owner);
  const Archive copy = Must(owner.ExportArchive(Text("request_id: 'a'")));
  const int64_t copied = std::ssize(copy.entries);
  EXPECT_TRUE(fixture.Entry(copied).record().has_copied());
  EXPECT_EQ(Must(owner.ExportArchive(Text("request_id: 'a'"))).entries, copy.entries);
  EXPECT_EQ(fixture.Head(), copied + 1);
  Must(fixture.ledger().Import(ToyCampaign::kOwnerToken, Text("name: 'one'"), copy));
  Must(fixture.ledger().Import(ToyCampaign::kOwnerToken, Text("name: 'two'"), copy));

  std::set<std::string> known;
  for (const std::string& seed : copy.seeds) known.insert(Sha256(seed));
  for (const char* campaign : {"war", "one", "two"}) {
    const Session there = fixture.As("owner", campaign);
    for (const std::string& hash : HashesInUse(there)) EXPECT_TRUE(known.insert(hash).second);
    EXPECT_THAT(HashesRevealed(there), Contains(archived[0]));
    EXPECT_THAT(HashesRevealed(there), Not(Contains(archived[1])));
    EXPECT_EQ(Must(there.GetEntry(Text("number: ", copied))).entry().hash(), copy.fingerprint);
    EXPECT_EQ(
        Must(there.Submit(ToyCampaign::Batch("raid --as=red"))).entries(0).rolls(0).seeded_at(),
        SeedingInUse(there).number());
    EXPECT_THAT(fixture.Faults(campaign), IsEmpty());
  }
}

TEST(Moving, AnImportListsNoEarlierMemberAsValid) {
  ToyCampaign fixture;
  Must(fixture.ledger().Import(ToyCampaign::kOwnerToken, Text("name: 'one'"),
                               Must(fixture.As("owner").ExportArchive({}))));
  const Session there = fixture.As("owner", "one");
  const std::string token = Must(there.Invite(Text("role: ROLE_PLAYER seat: 'red'"))).token();
  EXPECT_THAT(MemberStatuses(there),
              ElementsAre("red revoked", "blue revoked", "spectator revoked", "red-2"));
  EXPECT_EQ(fixture.ledger().CheckToken(token), absl::OkStatus());
}

TEST(Moving, SeedsThatAnEarlierArchiveLeftInUseAreRevealedOnlyByClosing) {
  ToyCampaign fixture;
  const std::string shared = HashesInUse(fixture.As("owner"))[0];
  const int64_t copied = StoreRecord(fixture, Text("actor {member: 'owner'} record {copied {}}"));
  const Session owner = fixture.As("owner");
  Archive earlier = Must(owner.ExportArchive({}));
  earlier.entries.resize(copied);
  earlier.fingerprint = fixture.Entry(copied).hash();
  Must(fixture.ledger().Import(ToyCampaign::kOwnerToken, Text("name: 'one'"), earlier));
  for (const char* campaign : {"war", "one"}) {
    const Session there = fixture.As("owner", campaign);
    EXPECT_NE(HashesInUse(there)[0], shared);
    EXPECT_THAT(HashesRevealed(there), Not(Contains(shared)));
    Must(there.CloseCampaign(Text("closing: CLOSING_FINISHED")));
    EXPECT_THAT(HashesRevealed(there), Contains(shared));
    EXPECT_THAT(fixture.Faults(campaign), IsEmpty());
  }
}

TEST(Moving, ClosingAsMovedRevealsNothing) {
  ToyCampaign fixture;
  const int64_t secret = fixture.Do("red", "plot word=ambush").number();
  Must(fixture.As("owner").ExportArchive({}));
  const Session blue = fixture.As("blue");
  const std::vector<std::string> revealed = HashesRevealed(blue);
  Must(fixture.As("owner").CloseCampaign(Text("closing: CLOSING_MOVED")));
  EXPECT_EQ(HashesRevealed(blue), revealed);
  EXPECT_TRUE(fixture.Entry(secret, "blue").hidden());
  const v1::GetCampaignResponse campaign = Must(blue.GetCampaign({}));
  EXPECT_TRUE(campaign.closed() && campaign.moved() && !campaign.sees_everything());
  EXPECT_EQ(Reason(blue.ExportArchive({})), "REFEREE_ONLY");
  EXPECT_THAT(std::string(fixture.Try("blue", "raid").status().message()), HasSubstr("has moved"));

  const Archive copy = Must(fixture.As("owner").ExportArchive({}));
  EXPECT_TRUE(fixture.Entry(fixture.Head(), "blue").record().has_copied());
  Must(fixture.ledger().Import(ToyCampaign::kOwnerToken, Text("name: 'one'"), copy));
  const Session there = fixture.As("owner", "one");
  EXPECT_FALSE(Must(there.GetCampaign({})).closed());
  EXPECT_NE(HashesInUse(there)[0], HashesInUse(blue)[0]);
  EXPECT_EQ(Reason(there.Submit(ToyCampaign::Batch("raid --as=red"))), "OK");
  EXPECT_THAT(fixture.Faults("one"), IsEmpty());
}

TEST(Moving, ClosingMustSayWhichWayIfACopyMayBeInPlay) {
  ToyCampaign fixture;
  Must(fixture.Create(Text("name: 'restored'")));
  Must(fixture.Create(Text("name: 'forked'")));
  const v1::CloseCampaignRequest preview = Text("validate_only: true");
  EXPECT_EQ(Reason(fixture.As("owner").CloseCampaign(preview)), "OK");
  EXPECT_EQ(Reason(fixture.As("owner").CloseCampaign(Text("closing: 7"))), "BAD_CLOSING");

  Must(fixture.ledger().Import(ToyCampaign::kOwnerToken, Text("name: 'one'"),
                               Must(fixture.As("owner").ExportArchive({}))));
  Must(fixture.As("owner", "forked").Fork(Text("name: 'fork'")));
  ASSERT_EQ(fixture.ledger().RecordRestore("restored"), absl::OkStatus());
  for (const char* campaign : {"war", "one", "forked", "fork", "restored"}) {
    const Session there = fixture.As("owner", campaign);
    EXPECT_EQ(Reason(there.CloseCampaign(preview)), "COPY_IN_PLAY") << campaign;
    EXPECT_EQ(Reason(there.CloseCampaign(Text("closing: CLOSING_FINISHED"))), "OK") << campaign;
  }
}

TEST(Moving, ClosingMustSayWhichWayOnceTheServerHasBeenBackedUp) {
  ToyCampaign fixture;
  ASSERT_EQ(fixture.ledger().NoteBackup(), absl::OkStatus());
  fixture.Restart();
  EXPECT_EQ(Reason(fixture.As("owner").CloseCampaign({})), "COPY_IN_PLAY");
  EXPECT_EQ(Reason(fixture.As("owner").CloseCampaign(Text("closing: CLOSING_MOVED"))), "OK");
}

TEST(Moving, ABackupIsRememberedThoughTheDiskIsFull) {
  ToyCampaign fixture;
  fixture.store.refuses_notes = true;
  EXPECT_FALSE(fixture.ledger().NoteBackup().ok());
  EXPECT_EQ(Reason(fixture.As("owner").CloseCampaign({})), "COPY_IN_PLAY");
}

TEST(Restoring, ReplacesBothSeedsAndRevealsNeither) {
  ToyCampaign fixture;
  const Session owner = fixture.As("owner");
  const v1::Head head = Must(owner.GetHead({})).head();
  const std::vector<std::string> before = HashesInUse(owner);
  ASSERT_EQ(fixture.ledger().RecordRestore("war"), absl::OkStatus());
  EXPECT_EQ(fixture.Entry(head.number()).hash(), head.hash());
  EXPECT_TRUE(fixture.Entry(head.number() + 1).record().has_restored());
  for (const std::string& hash : before) {
    EXPECT_THAT(HashesInUse(owner), Not(Contains(hash)));
    EXPECT_THAT(HashesRevealed(owner), Not(Contains(hash)));
  }
  EXPECT_THAT(fixture.Faults(), IsEmpty());
}

TEST(Restoring, StopsEveryTokenUntilTheOwnerConfirmsTheMembers) {
  ToyCampaign fixture;
  fixture.Invite(Text("role: ROLE_REFEREE"));
  EXPECT_EQ(Reason(fixture.As("referee").ConfirmMembers({})), "OWNER_ONLY");
  EXPECT_EQ(Reason(fixture.As("owner").ConfirmMembers({})), "NOTHING_TO_CONFIRM");
  Must(fixture.As("owner").Revoke(Text("member: 'spectator'")));
  ASSERT_EQ(fixture.ledger().RecordRestore("war"), absl::OkStatus());
  fixture.Restart();

  const Session owner = fixture.As("owner");
  const auto opens = [&](const char* who) {
    return Reason(fixture.ledger().Open(fixture.tokens[who], ""));
  };
  EXPECT_EQ(opens("red"), "MEMBERS_UNCONFIRMED");
  EXPECT_EQ(opens("referee"), "MEMBERS_UNCONFIRMED");
  EXPECT_TRUE(Must(owner.GetCampaign({})).members_unconfirmed());
  EXPECT_THAT(MemberStatuses(owner), ElementsAre("red unconfirmed", "blue unconfirmed",
                                                 "spectator revoked", "referee unconfirmed"));
  EXPECT_EQ(Reason(owner.ConfirmMembers(Text("revoke: 'green'"))), "UNKNOWN_NAME");

  const v1::ConfirmMembersRequest request = Text("revoke: ['blue', 'Blue'] request_id: 'a'");
  const v1::ConfirmMembersResponse confirmed = Must(owner.ConfirmMembers(request));
  EXPECT_EQ(confirmed.entries_size(), 2);
  EXPECT_THAT(Must(owner.ConfirmMembers(request)), SameProto(confirmed));
  EXPECT_EQ(opens("red"), "OK");
  EXPECT_EQ(opens("blue"), "TOKEN_REVOKED");
  EXPECT_FALSE(Must(owner.GetCampaign({})).members_unconfirmed());
  EXPECT_THAT(MemberStatuses(owner),
              ElementsAre("red", "blue revoked", "spectator revoked", "referee"));
}

TEST(Restoring, AClosedCampaignAlsoWaitsForItsMembersToBeConfirmed) {
  ToyCampaign fixture;
  Must(fixture.As("owner").CloseCampaign({}));
  ASSERT_EQ(fixture.ledger().RecordRestore("war"), absl::OkStatus());
  EXPECT_TRUE(fixture.Entry(fixture.Head()).record().has_restored());
  EXPECT_EQ(Reason(fixture.ledger().Open(fixture.tokens["red"], "")), "MEMBERS_UNCONFIRMED");
  Must(fixture.As("owner").ConfirmMembers({}));
  EXPECT_EQ(Reason(fixture.ledger().Open(fixture.tokens["red"], "")), "OK");
}

}  // namespace
}  // namespace muster
