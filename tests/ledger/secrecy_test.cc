// No secret reaches the wrong viewer.
#include <regex>

#include "crypto/crypto.h"
#include "ledger/fixture.h"

namespace muster {
namespace {

// Every reply that `who` can get without a reveal, with the hashes taken out.
std::string EverythingFor(ToyCampaign& fixture, const std::string& who) {
  const Session session = fixture.As(who);
  std::string text;
  const auto add = [&](const auto& reply) {
    text += reply.ok() ? reply->DebugString() : DetailOf(reply.status()).DebugString();
  };
  for (int64_t number = 1; number <= fixture.Head(); ++number) {
    const Text at("at {entry: ", number, "}");
    add(session.GetView(at));
    add(session.GetDigest(at));
    add(session.ListForms(at));
    add(session.ListBalances(at));
    add(session.Compare(Text("before {entry: ", number, "}")));
    add(session.GetEntry(Text("number: ", number, " with_stored_bytes: true")));
    add(session.GetView(Text("seen_by: 'red'")));
    add(session.Rewind(Text("to_entry: ", number, " reason: 'x' validate_only: true")));
    add(session.Amend(Text("entry: ", number, " drop: true reason: 'x' validate_only: true")));
  }
  add(session.ListEntries(Text("with_void: true with_stored_bytes: true")));
  add(session.FillForm(Text("order {verb: 'plot'}")));
  add(session.GetStatement(Text("account: 'reserve:red'")));
  add(session.Submit(ToyCampaign::Batch("expose", "validate_only: true")));
  add(session.ReportDice({}));
  add(session.Audit({}));
  for (const auto& entry : EntriesOf(Must(session.ExportVisibleLog()))) text += entry.DebugString();
  const auto watcher = Must(session.Watch(Text("after: 0"), nullptr));
  while (const auto entry = Must(watcher->Next())) text += entry->DebugString();
  static const std::regex kHashes(R"(\n *(inner_)?hash: .*)");
  return std::regex_replace(text, kHashes, "");
}

TEST(Secrecy, CampaignsThatDifferInOneSecretLookAlike) {
  const std::string settings = "referee=playing physical_dice=anyone";
  ToyCampaign one(settings);
  ToyCampaign other(settings);
  one.Do("red", "plot word=north --note=hush --attach=map; scout --dice=1; plot word=east");
  other.Do("red", "scout --dice=6; plot word=south; unplot");
  for (ToyCampaign* fixture : {&one, &other}) fixture->RewindTo(8);

  for (const char* who : {"blue", "spectator", "owner"}) {
    EXPECT_EQ(EverythingFor(one, who), EverythingFor(other, who)) << who;
  }
  EXPECT_NE(EverythingFor(one, "red"), EverythingFor(other, "red"));
  for (ToyCampaign* fixture : {&one, &other}) {
    Must(fixture->As("owner").Unseal(Text("reason: 'x'")));
  }
  EXPECT_NE(EverythingFor(one, "owner"), EverythingFor(other, "owner"));
}

TEST(Secrecy, AHiddenEntryIsAStub) {
  ToyCampaign fixture;
  const v1::ShownEntry own = fixture.Do("red", "plot word=north --note=hush --attach=map");
  v1::ShownEntry stub = Text("number: 7 turn: 1 parent: 6 hidden: true");
  *stub.mutable_time() = own.time();
  *stub.mutable_actor() = own.actor();
  stub.set_inner_hash(own.inner_hash());
  stub.set_hash(own.hash());
  EXPECT_THAT(fixture.Entry(7, "blue"), SameProto(stub));
  EXPECT_THAT(
      Must(fixture.As("owner").GetEntry(Text("number: 7 seen_by: 'blue' with_stored_bytes: true")))
          .entry(),
      SameProto(stub));
  EXPECT_TRUE(own.events(0).secret());

  fixture.Do("red", "scout --note=public");
  EXPECT_EQ(fixture.Entry(8, "blue").note(), "public");
  EXPECT_EQ(fixture.Entry(8, "blue").verb(), "");
}

TEST(Secrecy, AFileHasTheAudienceOfItsEntryAndIsNeverASeed) {
  ToyCampaign fixture;
  fixture.Do("red", "plot word=north --attach=map");
  v1::GetAttachmentRequest request = Text("entry: 7");
  request.set_sha256(Sha256("map"));
  EXPECT_EQ(Must(fixture.As("red").GetAttachment(request)).content, "map");
  EXPECT_EQ(Reason(fixture.As("blue").GetAttachment(request)), "UNKNOWN_FILE");
  request.set_entry(2);
  request.set_sha256(fixture.Entry(2).record().seeded().public_seed_hash());
  EXPECT_EQ(Reason(fixture.As("owner").GetAttachment(request)), "UNKNOWN_FILE");
}

TEST(Secrecy, AChoiceWithNoAudienceIsPrivate) {
  ToyCampaign fixture;
  fixture.Do("red", "plot word=north");
  const auto choices = [&](const std::string& who) {
    const auto filled = Must(fixture.As(who).FillForm(Text("order {verb: 'plot'}")));
    return filled.form().fields(0).rows(0).fields(0).choices_size();
  };
  EXPECT_EQ(choices("owner"), 2);
  EXPECT_EQ(choices("red"), 1);
  EXPECT_EQ(choices("blue"), 0);
}

}  // namespace
}  // namespace muster
