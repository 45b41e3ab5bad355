// No script can let a secret out unmarked. Every player's secret plots are 77.

#include "base/arguments.h"
#include "muster/ledger.h"
#include "rules/club/rules_fixture.h"

namespace muster::test {
namespace {

constexpr char kTarget[] = "fields = [{ id = 'target', names = 'seat' }]\n";

std::string DisputesFor(const Campaign& club, const std::string& who) {
  return club.As(who).ListDisputes({})->DebugString();
}

TEST(ClubScriptSecrets, AQuestionReadsOnlyItsGiversOwn) {
  ClubCampaign club(
      RulesThatDo("", absl::StrCat(kTarget, "require = [{ that = 'target.plots > 0' }]")));
  EXPECT_EQ(club.Try("ash", "try target=ash"), "OK");
  for (const char* who : {"ash", "referee for ash"})
    EXPECT_THAT(club.Try(who, "try target=birch").sentence,
                HasSubstr("only an effect can read that secret (plots)"));
  EXPECT_THAT(
      club.Choices("ash", "try", "target"),
      ElementsAre("ash", "birch, SCRIPT_ERROR", "cedar, SCRIPT_ERROR", "damson, SCRIPT_ERROR"));
}

TEST(ClubScriptSecrets, NoPartOfAFormCanReadARivals) {
  for (const std::string part :
       {"cost = { gold = 'seat(\"birch\").plots' }",
        "chance = { dice = 'D6', needs = 'seat(\"birch\").plots' }",
        "fields = [{ id = 'n', holds = 'number', most = 'seat(\"birch\").plots' }]",
        "fields = [{ id = 'n', among = '{ tostring(seat(\"birch\").plots) }' }]",
        "require = [{ that = 'error(seat(\"birch\").plots .. \"\")' }]"}) {
    ClubCampaign club(RulesThatDo("", part));
    const v1::Form form = club.Form("ash", "try");
    EXPECT_EQ(form.unavailable().reason(), "SCRIPT_ERROR") << part;
    EXPECT_THAT(form.DebugString(), Not(HasSubstr("77"))) << part;
  }
  ClubCampaign club(RulesThatDo(
      "", absl::StrCat(kTarget, "require = [{ that = false, otherwise = '{target.plots}' }]")));
  EXPECT_THAT(club.Try("ash", "try target=birch").sentence, HasSubstr("only an effect can read"));
}

TEST(ClubScriptSecrets, NorCanAViewOrAChallenge) {
  ClubCampaign club("computed = [{ id = 'leak', is = 'it.plots' }]\n" +
                    RulesThatDo("",
                                "[[club.require.challenge]]\nthat = 'me.plots > 0'\n[club.on]\n"
                                "awaited = 'await(nil, tostring(seat(\"ash\").plots), \"note\")'"));
  EXPECT_EQ(club.Cell("seats", "ash", "leak"), "");
  EXPECT_THAT(club.Waiting(), IsEmpty());
  EXPECT_THAT(club.Fact("script-error", "spectator"), HasSubstr("only an effect can read"));
  EXPECT_EQ(club.Try("ash", "challenge opponent=birch"), "SCRIPT_ERROR");
}

TEST(ClubScriptSecrets, ASealedRefereeLearnsNothingByActingForASeat) {
  ClubCampaign club(RulesThatDo("", "require = [{ that = false, otherwise = '{me.plots}' }]"),
                    "referee=playing");
  EXPECT_EQ(club.Try("ash", "try").sentence, "77");
  const Answer inserted = TryToAmend(club, {Insert(TipOf(club), "ash", "try")});
  EXPECT_NE(inserted.reason, "OK");
  EXPECT_THAT(inserted.sentence, Not(HasSubstr("77")));
}

TEST(ClubScriptSecrets, ASentenceCannotHoldWhatItsReadersMayNotSee) {
  for (const std::string does : {"say('{target.plots}')", "say('{me.plots}')",
                                 "tell(me, '{target.plots}')", "say('{n}', { n = me.plots })"}) {
    ClubCampaign club(RulesThatDo(does, kTarget));
    const Answer answer = club.Try("ash", "try target=birch");
    EXPECT_EQ(answer, "SCRIPT_ERROR") << does;
    EXPECT_THAT(answer.sentence, HasSubstr("secret")) << does;
  }
}

TEST(ClubScriptSecrets, AnEffectThatFailsAfterReadingOneTellsOnlyTheLine) {
  for (const std::string does :
       {"error('It is ' .. target.plots)", "say('{n}', { n = target.plots })",
        "gain(me, target.plots .. '', 1)"}) {
    ClubCampaign club(RulesThatDo(does, kTarget));
    club.Do("ash", "try target=birch");
    EXPECT_THAT(DisputesFor(club, "ash"), HasSubstr("line 8, for a reason that may be secret"))
        << does;
    const v1::ShownEntry seen = EntryAt(club, TipOf(club), "ash");
    EXPECT_THAT(seen.summary(), Not(HasSubstr("77"))) << does;
    EXPECT_EQ(EntryAt(club, TipOf(club)).events_size(), seen.events_size() + 1) << does;
  }
}

TEST(ClubScriptSecrets, ReadingARivalsIsARevealThatNoPreviewOrUndoGetsForFree) {
  BorderWar war;
  war.Do("birch", "plot", {3});
  EXPECT_TRUE(war.LastEntry("ash").hidden());
  war.ToBattles();

  v1::SubmitRequest request;
  v1::Order& order = *request.add_submissions()->mutable_order();
  order.set_verb("spy");
  *order.add_arguments() = MakeArgument("target", "birch");
  request.set_validate_only(true);
  const v1::SubmitResponse preview = war.As("ash").Submit(request).value();
  EXPECT_TRUE(preview.stopped());
  EXPECT_THAT(preview.DebugString(), Not(HasSubstr("plots")));

  war.Do("ash", "spy target=birch");
  EXPECT_THAT(war.Told("ash"), HasSubstr("Birch has 3 plots."));
  EXPECT_THAT(war.Told("cedar"), Not(HasSubstr("plots")));
  v1::RewindRequest undo;
  undo.set_undo(true);
  EXPECT_FALSE(war.As("ash").Rewind(undo).ok());
}

TEST(ClubScriptSecrets, ASecretActionIsNamedByNoneOfItsPublicEffects) {
  ClubCampaign club("decks = [{ id = 'loot', cards = [{ name = 'Orb', copies = 2 }] }]\n" +
                    RulesThatDo("gain(me, 'gold', 3) draw('loot', me)",
                                "name = 'Embezzle'\nsecret = true\ncost = { gold = 1 }"));
  club.Do("ash", "try", {1});
  const std::string seen = club.LastEntry("birch").DebugString();
  EXPECT_THAT(seen, HasSubstr("Orb"));
  EXPECT_THAT(seen, Not(HasSubstr("Embezzle")));
  EXPECT_THAT(seen, Not(HasSubstr("action /")));
}

TEST(ClubScriptSecrets, DiceForASecretThingOrRolledSecretlyAreTheirPlayersAlone) {
  ClubCampaign club(
      "kinds = [{ id = 'ship', audience = 'owner' }]\n[club.on]\n"
      "round_start = 'for _, ship in ipairs(things(\"ship\")) do roll(\"D6\", ship) end "
      "roll_secretly(\"D6\", seat(\"cedar\"))'");
  club.Do("ash", "make kind=ship name=Wolf");
  club.Do("referee", "next-round", {2, 5});
  EXPECT_THAT(club.Rolls("ash"), ElementsAre(testing::EndsWith(": 2")));
  EXPECT_THAT(club.Rolls("cedar"), ElementsAre(testing::EndsWith(": 5")));
  EXPECT_THAT(club.Rolls("birch"), IsEmpty());
}

TEST(ClubScriptSecrets, SecretPiecesAreNotLeftOutInSilence) {
  BorderWar war;
  war.Set("actions.send.does=pieces(to)");
  war.ToBattles();
  EXPECT_THAT(war.Try("ash", "send to=port").sentence, HasSubstr("name the kind"));
}

TEST(ClubScriptSecrets, WhatOthersSeeDoesNotDependOnWhatWasRead) {
  for (const std::string does :
       {"if target.plots > 0 then tell(me, 'Many') end",
        "if target.plots < 0 then tell(me, 'Few') end",
        "if me.plots < 0 then set(me, 'plots', 1) end", "tell(me, 'Noted')"}) {
    ClubCampaign club(RulesThatDo(does, kTarget));
    club.Do("ash", "try target=birch");
    const v1::ShownEntry seen = club.LastEntry("spectator");
    EXPECT_EQ(seen.summary(), "") << does;
    EXPECT_THAT(seen.arguments(), IsEmpty()) << does;
  }
}

TEST(ClubScriptSecrets, RevealTellsEveryone) {
  ClubCampaign club(RulesThatDo("reveal('{target} has {target.plots}.')", kTarget));
  club.Do("ash", "try target=birch");
  EXPECT_EQ(club.Told("spectator"), "Birch has 77.");
}

TEST(ClubScriptSecrets, ASealedOrderIsTriedOnlyAsFarAsARivalsSecret) {
  ClubCampaign club(
      RulesThatDo("gain(me, 'gold', seat('birch').plots)",
                  "sealed = true\nrequire = [{ that = 'me.gold < 50', otherwise = '{me.gold}' }]"));
  club.Do("ash", "try");
  EXPECT_EQ(club.Try("ash", "try"), "OK");
  club.Do("referee", "close-phase");
  EXPECT_EQ(club.Balance("gold:ash"), 87);
  EXPECT_THAT(club.Told("ash"), HasSubstr("lapses: 87"));
}

TEST(ClubScriptSecrets, ASecretPieceAndTheCommandThatMadeItAreHidden) {
  BorderWar war;
  war.ToBattles();
  war.Do("ash", "send to=port");
  EXPECT_EQ(war.View("ash").map().marks_size(), 5);
  EXPECT_EQ(war.View("birch").map().marks_size(), 4);
  EXPECT_THAT(war.LastEntry("birch").DebugString(), Not(HasSubstr("port")));
}

}  // namespace
}  // namespace muster::test
