// The audit finds each kind of fault, and archives are exported and imported.
#include "base/settings.h"
#include "crypto/crypto.h"
#include "ledger/fixture.h"
#include "support/changed_bytes.h"

namespace muster {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;

// #7 spends 30 and has a file, #8 rolls, and #9 rolls again.
void PlayForAudit(ToyCampaign& fixture) {
  fixture.Do("red", "spend amount=30 --attach=list; raid");
  fixture.Do("red", "raid");
}

std::string Edited(const SharedBytes& bytes, const std::function<void(v1::Entry&)>& edit) {
  v1::Entry entry;
  EXPECT_TRUE(entry.ParseFromString(bytes.ToString()));
  edit(entry);
  return entry.SerializeAsString();
}

v1::Posting& PostingOf(v1::Entry& entry, int index) {
  return *entry.mutable_play()->mutable_events(0)->mutable_postings(index);
}

v1::Roll& RollOf(v1::Entry& entry) { return *entry.mutable_play()->mutable_rolls(0); }

// A copy in which one entry is edited, and the chain is worked out afresh to hide it.
Archive Forged(const Session& owner, int number, const std::function<void(v1::Entry&)>& edit) {
  Archive copy = Must(owner.ExportArchive({}));
  copy.entries[number - 1] = Edited(copy.entries[number - 1], edit);
  copy.fingerprint.assign(32, '\0');
  for (const SharedBytes& bytes : copy.entries) {
    copy.fingerprint = Sha256(copy.fingerprint + Sha256(bytes.view()));
  }
  return copy;
}

std::vector<std::string> FaultsOfForgery(int number, const std::function<void(v1::Entry&)>& edit) {
  ToyCampaign fixture;
  PlayForAudit(fixture);
  return ToyCampaign::Faults(Verify(Forged(fixture.As("owner"), number, edit), fixture.rules));
}

TEST(Audit, PassesASoundCampaignAndSaysWhatItChecked) {
  ToyCampaign fixture;
  PlayForAudit(fixture);
  const v1::AuditReport report = Must(fixture.As("spectator").Audit({})).report();
  EXPECT_THAT(report.faults(), IsEmpty());
  std::vector<std::string> counts;
  for (const auto& check : report.checks()) {
    counts.push_back(absl::StrCat(check.id(), " ", check.checked()));
  }
  EXPECT_THAT(counts, ElementsAre("chain 9", "postings 14", "balances 7", "dice 2", "files 1",
                                  "replay 9", "game 5"));
}

TEST(Audit, FindsAnyChangedByte) {
  ToyCampaign fixture;
  PlayForAudit(fixture);
  const auto stored = Must(fixture.As("owner").GetEntry(Text("number: 8 with_stored_bytes: true")));
  for (size_t place = 0; place < stored.entry().stored().size(); ++place) {
    fixture.store.tamper = [&](StoredEntry& entry) {
      if (entry.number == 8) FlipBit(entry.bytes, place);
      return true;
    };
    EXPECT_THAT(fixture.Faults(), ::testing::Contains("chain #8")) << place;
  }
}

TEST(Audit, FindsAMissingEntryAndALostTail) {
  ToyCampaign fixture;
  PlayForAudit(fixture);
  fixture.store.tamper = [](StoredEntry& entry) { return entry.number != 4; };
  EXPECT_THAT(fixture.Faults(), ElementsAre("chain #4"));
  fixture.store.tamper = [](StoredEntry& entry) { return entry.number < 8; };
  EXPECT_THAT(fixture.Faults(), ElementsAre("chain #8"));
}

TEST(Audit, FindsALogThatReplaysToOtherTotals) {
  ToyCampaign fixture;
  PlayForAudit(fixture);
  fixture.store.tamper = [](StoredEntry& stored) {
    if (stored.number != 7) return true;
    stored.bytes = Edited(stored.bytes, [](v1::Entry& entry) {
      PostingOf(entry, 0).set_amount(3);
      PostingOf(entry, 1).set_amount(-3);
    });
    return true;
  };
  EXPECT_THAT(fixture.Faults(),
              ElementsAre("chain #7", "replay #9 reserve:red", "replay #9 spending:pts"));
}

TEST(Audit, FindsBadPostingsUnderASoundChain) {
  EXPECT_THAT(FaultsOfForgery(7, [](v1::Entry& entry) { PostingOf(entry, 1).set_amount(-3); }),
              ElementsAre("postings #7 reserve:red"));
  EXPECT_THAT(FaultsOfForgery(7,
                              [](v1::Entry& entry) {
                                PostingOf(entry, 0).set_amount(111);
                                PostingOf(entry, 1).set_amount(-111);
                              }),
              ElementsAre("balances #7 reserve:red"));
  EXPECT_THAT(
      FaultsOfForgery(
          7, [](v1::Entry& entry) { entry.mutable_play()->mutable_events(0)->clear_audience(); }),
      ElementsAre("postings #7"));
  EXPECT_THAT(FaultsOfForgery(8, [](v1::Entry& entry) { entry.mutable_play()->set_parent(6); }),
              ElementsAre("chain #8"));
}

TEST(Audit, FindsLoadedDice) {
  const std::vector<std::function<void(v1::Roll&)>> forgeries = {
      [](v1::Roll& roll) { roll.set_faces(0, roll.faces(0) % 6 + 1); },
      [](v1::Roll& roll) { roll.set_faces(0, 7); }, [](v1::Roll& roll) { roll.set_seeded_at(1); },
      [](v1::Roll& roll) { roll.set_repeats(8); },
      [](v1::Roll& roll) {
        roll.set_label("turn 1 / red / 1");
        roll.set_source(v1::ROLL_SOURCE_TYPED);
      }};
  for (const auto& forge : forgeries) {
    EXPECT_THAT(FaultsOfForgery(9, [&](v1::Entry& entry) { forge(RollOf(entry)); }),
                ElementsAre("dice #9"));
  }
}

TEST(Audit, FindsWhereTheBooksAndTheGameDisagree) {
  ToyCampaign fixture;
  fixture.rules.quirks.income_error = 1;
  fixture.Do("owner", "begin-turn");
  EXPECT_THAT(fixture.Faults(), ElementsAre("game #7 reserve:red", "game #7 reserve:blue"));

  ToyCampaign other;
  Must(other.As("owner").Adjust(Text("posting {account: 'reserve:red' amount: -110} reason: 'x'")));
  other.Do("owner", "raid --as=red; raid --as=red");
  EXPECT_THAT(other.Faults(), ElementsAre("game #8 reserve:red"));
}

TEST(Audit, FindsALostFile) {
  ToyCampaign fixture;
  PlayForAudit(fixture);
  fixture.store.loses_files = true;
  EXPECT_THAT(fixture.Faults(), ElementsAre("files #7"));
}

TEST(Copies, ComeBackWithTheSameDigest) {
  ToyCampaign fixture;
  PlayForAudit(fixture);
  fixture.Do("red", "plot word=north");
  EXPECT_EQ(Reason(fixture.As("red").ExportArchive({})), "REFEREE_ONLY");
  const Archive copy = Must(fixture.As("owner").ExportArchive({}));
  EXPECT_TRUE(fixture.Entry(11, "blue").record().has_copied());
  EXPECT_EQ(Reason(fixture.ledger().Import(ToyCampaign::kOwnerToken, {}, copy)), "NAME_TAKEN");
  EXPECT_EQ(Reason(fixture.ledger().Import(fixture.tokens["red"], Text("name: 'Again'"), copy)),
            "OWNER_ONLY");

  const v1::ImportRequest request = Text("name: 'Again' request_id: 'a'");
  const auto imported = Must(fixture.ledger().Import(ToyCampaign::kOwnerToken, request, copy));
  EXPECT_THAT(Must(fixture.ledger().Import(ToyCampaign::kOwnerToken, request, copy)),
              SameProto(imported));
  const Session again = fixture.As("owner", "again");
  EXPECT_THAT(Must(again.GetHead({})).head(), SameProto(imported.head()));
  EXPECT_EQ(Must(again.GetDigest({})).digest(), fixture.Digest());
  EXPECT_THAT(fixture.Faults("again"), IsEmpty());
}

TEST(Copies, AreNotImportedIfAnyPartIsMissingOrChanged) {
  ToyCampaign fixture;
  PlayForAudit(fixture);
  const Archive sound = Must(fixture.As("owner").ExportArchive({}));
  const std::vector<std::function<void(Archive&)>> harms = {
      [](Archive& copy) { copy.entries.clear(); },
      [](Archive& copy) { copy.entries.pop_back(); },
      [](Archive& copy) { copy.entries.erase(copy.entries.begin() + 3); },
      [](Archive& copy) { FlipLastBit(copy.entries[2]); },
      [](Archive& copy) { copy.seeds.pop_back(); },
      [](Archive& copy) { copy.attachments[0] = LazyFileOf("another"); }};
  for (const auto& harm : harms) {
    Archive copy = sound;
    harm(copy);
    EXPECT_EQ(Reason(fixture.ledger().Import(ToyCampaign::kOwnerToken, Text("name: 'X'"), copy)),
              "BAD_ARCHIVE");
  }
  EXPECT_EQ(Must(fixture.ledger().ListCampaigns(ToyCampaign::kOwnerToken, {})).campaigns_size(), 1);
}

TEST(Copies, AreNotImportedWithSettingsThatWouldBeRefused) {
  ToyCampaign fixture;
  Must(fixture.Create(Text("name: 'Peace'")));
  const Session owner = fixture.As("owner", "peace");
  Must(owner.Adjust(Text("reason: 'x' settings {changes {key: 'income' value: '3'}}")));
  const v1::ChangeSettings harm = Text("changes {key: 'income' value: '-1'}");
  for (const int number : {1, 3}) {
    const Archive copy = Forged(owner, number, [&](v1::Entry& entry) {
      google::protobuf::Any& payload = *entry.mutable_play()->mutable_events(0)->mutable_payload();
      v1::Event event;
      ASSERT_TRUE(payload.UnpackTo(&event));
      v1::Settings& settings = number == 1 ? *event.mutable_started()->mutable_settings()
                                           : *event.mutable_settings_changed()->mutable_settings();
      ASSERT_TRUE(ChangeSettings(harm.changes(), settings).ok());
      payload.PackFrom(event);
    });
    const auto imported =
        fixture.ledger().Import(ToyCampaign::kOwnerToken, Text("name: 'X'"), copy);
    EXPECT_THAT(DetailOf(imported.status()).sentence(),
                HasSubstr(absl::StrCat("settings in #", number, ": the income is negative")));
  }
}

TEST(Fork, IsAWhatIfWithItsOwnDiceAndMembers) {
  ToyCampaign fixture;
  PlayForAudit(fixture);
  fixture.Invite(Text("role: ROLE_REFEREE"));
  fixture.RewindTo(8);  // #11
  EXPECT_EQ(Reason(fixture.As("red").Fork(Text("name: 'What If'"))), "REFEREE_ONLY");
  EXPECT_EQ(Reason(fixture.As("referee").Fork(Text("name: 'War'"))), "NAME_TAKEN");
  fixture.tokens["forker"] = Must(fixture.As("referee").Fork(Text("name: 'What If'"))).token();
  EXPECT_EQ(fixture.Entry(12, "blue").record().copied().fork(), "what-if");

  const Session fork = fixture.As("forker", "what-if");
  EXPECT_EQ(Must(fork.GetDigest({})).digest(), fixture.Digest());
  EXPECT_EQ(Must(fork.ListMembers({})).members_size(), 1);
  EXPECT_EQ(Reason(fixture.ledger().Open(fixture.tokens["red"], "what-if")), "OTHER_CAMPAIGN");
  const v1::Roll roll = Must(fork.Submit(ToyCampaign::Batch("raid --as=red"))).entries(0).rolls(0);
  EXPECT_EQ(roll.repeats(), 0);
  EXPECT_EQ(roll.seeded_at(), 13);

  Must(fork.CloseCampaign(Text("closing: CLOSING_FINISHED")));
  const Archive copy = Must(fork.ExportArchive({}));
  EXPECT_THAT(ToyCampaign::Faults(Verify(copy, fixture.rules)), IsEmpty());
  for (const std::string& seed : Must(fixture.As("owner").ExportArchive({})).seeds) {
    EXPECT_THAT(copy.seeds, Not(::testing::Contains(seed)));
    for (const SharedBytes& bytes : copy.entries)
      EXPECT_THAT(bytes.ToString(), Not(HasSubstr(seed)));
  }
}

TEST(Fork, StartsAtAnyMoment) {
  ToyCampaign fixture;
  PlayForAudit(fixture);
  for (const int entry : {1, 7}) {
    const std::string name = absl::StrCat("at-", entry);
    const Text at("at {entry: ", entry, "}");
    v1::ForkRequest request = at;
    request.set_name(name);
    EXPECT_EQ(Must(fixture.As("owner").Fork(request)).token(), "");
    EXPECT_EQ(Must(fixture.As("owner", name).GetDigest({})).digest(),
              Must(fixture.As("owner").GetDigest(at)).digest());
    EXPECT_THAT(fixture.Faults(name), IsEmpty());
  }
}

TEST(Fork, ARetryFinishesOneThatFailedHalfway) {
  ToyCampaign fixture;
  fixture.Invite(Text("role: ROLE_REFEREE"));
  const v1::ForkRequest request = Text("name: 'What If' request_id: 'a'");
  fixture.store.before_append = [](const Write& write) {
    return write.create.has_value() ? absl::UnavailableError("full") : absl::OkStatus();
  };
  EXPECT_EQ(Reason(fixture.As("referee").Fork(request)), "STORE_FAILED");
  fixture.store.before_append = nullptr;
  const std::string digest = fixture.Digest();
  fixture.Do("red", "plot word=later");

  const v1::ForkResponse forked = Must(fixture.As("referee").Fork(request));
  EXPECT_THAT(Must(fixture.As("referee").Fork(request)), SameProto(forked));
  EXPECT_EQ(Must(Must(fixture.ledger().Open(forked.token(), "")).GetDigest({})).digest(), digest);
  EXPECT_EQ(fixture.Head(), 9);
}

}  // namespace
}  // namespace muster
