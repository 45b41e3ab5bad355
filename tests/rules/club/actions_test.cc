// A club's own actions are verbs like any other.

#include "absl/strings/str_replace.h"
#include "base/settings_file.h"
#include "muster/ledger.h"
#include "rules/club/rules_fixture.h"
#include "rules/lua/script.h"
#include "rules/rulebook.h"

namespace muster::test {
namespace {

using ::testing::StartsWith;

constexpr char kRaid[] = R"(currencies = [{ id = "gold", opening = 10 }]
counters = [{ id = "renown", of = "seat", most = 10 }]

[[club.tables]]
id = "plunder"
dice = "2D6"
rows = [{ up_to = 6, gold = 0 }, { up_to = 12, gold = 3 }]

[[club.actions]]
id = "raid"
fields = [{ id = "target", names = "seat" }]
require = [{ that = "target ~= me", otherwise = "You cannot raid yourself." }]
cost = { gold = 1 }
does = """
  local row = roll_on("plunder")
  gain(me, "gold", row.gold)
  add(me, "renown", 1)
  say("{me} raids {target} for {gold} gold.", { gold = row.gold })
"""

[[club.actions]]
id = "rest"

[club.on]
game = """
  if winner then gain(winner, "gold", 5) end
"""
)";

TEST(ClubActions, ARaidPaysItsCostAndHasItsEffect) {
  ClubCampaign club(kRaid);
  club.Do("ash", "raid target=birch", {4, 4});
  EXPECT_EQ(club.Cell("seats", "ash", "gold"), "12");
  EXPECT_EQ(club.Cell("seats", "ash", "renown"), "1");
  EXPECT_THAT(club.Told("spectator"), HasSubstr("Ash raids Birch for 3 gold."));
  EXPECT_THAT(club.Statement("gold:ash"), ElementsAre("+10 Opening balance", "-1 Raid", "+3 Raid"));
  const v1::ShownEntry entry = club.LastEntry("birch");
  EXPECT_EQ(entry.verb(), "raid");
  EXPECT_EQ(entry.arguments(0).key() + "=" + entry.arguments(0).value(), "target=birch");

  club.Play("birch", "ash", "birch");
  EXPECT_EQ(club.Balance("gold:birch"), 15);
  club.Play("birch", "ash", "draw");
  EXPECT_EQ(club.Balance("gold:birch"), 15);
}

TEST(ClubActions, TheFormAndTheCommandRefuseAlike) {
  ClubCampaign club(kRaid);
  EXPECT_THAT(
      club.Choices("ash", "raid", "target"),
      ElementsAre("ash, AGAINST_THE_RULES", "birch, 1 gold", "cedar, 1 gold", "damson, 1 gold"));
  const Answer self = club.Try("ash", "raid target=ash");
  EXPECT_EQ(self.sentence, "You cannot raid yourself");
  EXPECT_EQ(self.field, "target");
  EXPECT_EQ(club.Try("ash", "raid"), "MISSING_FIELD");
  EXPECT_EQ(club.Try("ash", "raid target=elm"), "UNKNOWN_NAME");
  EXPECT_THAT(club.Try("ash", "raid targte=birch").hint, HasSubstr("target"));
  EXPECT_EQ(club.Try("ash", "raid target=birch number=9"), "ASSIGNED");

  club.SetBalance("gold:ash", 0);
  EXPECT_EQ(club.Try("ash", "raid target=birch").sentence, "it costs 1 gold, and Ash has 0");
  EXPECT_EQ(club.Form("ash", "raid").unavailable().reason(), "CANNOT_PAY");
}

TEST(ClubActions, AnActionThatDoesNothingIsStillTold) {
  ClubCampaign club(kRaid);
  club.Do("ash", "rest");
  EXPECT_EQ(club.Told("birch"), "Ash chooses rest.");
}

TEST(ClubActions, NeitherAnotherTargetNorAnotherActionGetsOtherDice) {
  ClubCampaign club(kRaid);
  club.DoWithServerDice("ash", "raid target=birch");
  const Lines rolls = club.Rolls();
  ASSERT_EQ(rolls.size(), 2);
  club.RewindTo(club.LastEntry().parent());
  club.Do("ash", "rest");
  club.DoWithServerDice("birch", "raid target=ash");
  club.DoWithServerDice("ash", "raid target=cedar");
  EXPECT_EQ(club.Rolls(), rolls);
  club.DoWithServerDice("ash", "raid target=cedar");
  EXPECT_THAT(club.Rolls().front(), HasSubstr("raid / no. 2"));
}

TEST(ClubActions, AnEntryIsAmendedUnderTheRulesOfItsTime) {
  ClubCampaign club(kRaid);
  club.Do("ash", "raid target=birch", {4, 4});
  const int64_t raid = club.LastEntry().number();
  club.Set("tables.plunder.rows.1.amounts.0.amount=30 actions.raid.cost.prices.0.amount=2");
  club.Do("ash", "raid target=birch", {4, 4});
  ASSERT_EQ(club.Balance("gold:ash"), 10 - 1 + 3 - 2 + 30);
  club.Set("actions.raid=");
  EXPECT_EQ(club.Try("ash", "raid target=birch"), "UNKNOWN_NAME");

  Amend(club, {Change(raid, "target=cedar", {1, 2})});
  EXPECT_EQ(club.Balance("gold:ash"), 10 - 1 + 0 - 2 + 30);
}

// Gives the refusal, or "OK".
std::string SetFile(const Campaign& club, const std::string& toml,
                    v1::AdjustResponse* preview = nullptr) {
  v1::AdjustRequest request;
  request.set_reason("New rules");
  request.mutable_settings_file()->set_content(toml);
  request.set_validate_only(preview != nullptr);
  const absl::StatusOr<v1::AdjustResponse> reply = club.As("referee").Adjust(request);
  if (preview != nullptr) *preview = reply.value();
  return reply.ok() ? "OK" : std::string(reply.status().message());
}

TEST(ClubActions, AFileReplacesTheRulesAndKeepsTheSeatsAndWhoSeesWhat) {
  ClubCampaign club(kRaid, "referee=playing");
  club.Do("referee", "add-player name=Elm");
  const std::string file =
      absl::StrCat("system = 'club'\n[club]\n",
                   absl::StrReplaceAll(kRaid, {{"\"renown\", 1", "\"renown\", 4"}}));
  v1::AdjustResponse preview;
  ASSERT_EQ(SetFile(club, file, &preview), "OK");
  ASSERT_EQ(preview.change().differences_size(), 1);
  EXPECT_EQ(preview.change().differences(0).after().text(), "  add(me, \"renown\", 4)");

  ASSERT_EQ(SetFile(club, file), "OK");
  club.Do("ash", "raid target=elm", {1, 1});
  EXPECT_EQ(club.Cell("seats", "ash", "renown"), "4");
  EXPECT_EQ(club.As("referee").GetSettings({})->referee(), v1::REFEREEING_PLAYING);
  club.Restart();
  EXPECT_EQ(club.Cell("seats", "ash", "renown"), "4");
}

TEST(ClubActions, ABadFileIsRefusedByItsLine) {
  const ClubCampaign club(kRaid);
  const std::string head = "system = 'club'\n[club]\n";
  EXPECT_THAT(SetFile(club, head + absl::StrReplaceAll(kRaid, {{"row.gold)\n", "row.gold))\n"}})),
              StartsWith("line 18: "));
  EXPECT_THAT(SetFile(club, head), HasSubstr("gold is in the books"));
  EXPECT_THAT(SetFile(club, "seats = [{ id = 'elm', name = 'Elm' }]\n" + head + kRaid),
              HasSubstr("keeps its own seats"));
}

TEST(ClubActions, WrittenSettingsReadBackTheSame) {
  const BorderWar war;
  v1::Settings settings = war.As("referee").GetSettings({}).value();
  const std::string written = WriteSettings(settings);
  EXPECT_THAT(written, HasSubstr("cost = { gold = \"might * 4\" }"));
  EXPECT_THAT(written, HasSubstr("\n  end_go()\n"));
  EXPECT_EQ(WriteSettings(ReadSettings(written, rules::BuiltIn().presets()).value()), written);
}

TEST(ClubActions, BadDeclarationsAreRefusedWithTheirCause) {
  for (const auto& [more, cause] : std::vector<std::pair<std::string, std::string>>{
           {"[[club.actions]]\nid = 'confirm'", "one of Muster's own verbs"},
           {"cost = { silver = 1 }", "no currency"},
           {"fields = [{ id = 'end' }]", "Lua cannot have a name"},
           {"fields = [{ id = 'number' }]", "already means"},
           {"fields = [{ id = 'x', names = 'dragon' }]", "no kind"},
           {"fields = [{ id = 'x', most = 3 }]", "only a number"},
           {"require = [{ that = 'true', otherwise = '{1 + 1}' }]", "must be only a name"},
           {"require = [{ that = 'me ==' }]", "near <eof>"},
           {"chance = { dice = '20D6', needs = 3 }", "too many dice"},
           {"sealed = true\nasks = 'x'", "cannot be sealed"},
           {"by = 'referee'\ncost = { gold = 1 }", "has no cost"},
           {"[[club.computed]]\nid = 'gold'\nis = 1", "already means"},
           {"[[club.phases]]\nid = 'a'\nallows = ['tri']", "no player's verb"}}) {
    EXPECT_THAT(Campaign::TryToCreate(ClubOptions(RulesThatDo("", more))).sentence,
                HasSubstr(cause));
  }
}

TEST(ClubActions, ANumbersRangeIsWhatCanBePaidFor) {
  BorderWar war;
  war.SetBalance("gold:ash", 14);
  const v1::Form form = war.Form("ash", "recruit name=Pikes");
  EXPECT_EQ(std::pair(form.fields(1).min(), form.fields(1).max()),
            std::pair(int64_t{1}, int64_t{3}));
  EXPECT_EQ(war.Form("ash", "recruit name=Pikes might=2").cost(), "8 gold");
  EXPECT_EQ(war.Try("ash", "recruit name=Pikes might=4"), "CANNOT_PAY");
  EXPECT_EQ(war.Try("ash", "recruit name=Pikes might=6"), "OUT_OF_RANGE");
  EXPECT_EQ(war.Try("ash", "recruit name=Pikes might=many"), "NOT_A_NUMBER");
  war.Do("ash", "recruit name=Pikes might=3");
  EXPECT_EQ(war.Row("army", "ash-pikes"), "ash-pikes | ash |  | ford | 3 | veteran");
  war.SetBalance("gold:ash", 14);
  EXPECT_EQ(war.Try("ash", "recruit name=Bows might=1"), "TOO_OFTEN");
}

TEST(ClubActions, SealedOrdersAreJudgedAfterEachOtherAndOpenTogether) {
  BorderWar war;
  EXPECT_THAT(war.Choices("ash", "march army=ash-ash-guard", "to"), ElementsAre("mill, 3 gold"));
  war.Do("ash", "march army='Ash Guard' to=mill");
  EXPECT_THAT(war.Choices("ash", "march army=ash-ash-guard", "to"),
              ElementsAre("ford, 1 gold", "keep, 3 gold"));
  EXPECT_EQ(war.Try("birch", "march to=mill"), "NOT_A_CHOICE");
  EXPECT_EQ(war.Cell("army", "ash-ash-guard", "at", "ash"), "keep");
  EXPECT_THAT(war.Rows("orders", "birch"), IsEmpty());
  EXPECT_EQ(war.Try("referee", "next-phase"), "ORDERS_AWAITED");
  EXPECT_EQ(war.TrySet("actions.march.sealed=false"), "FIXED_SETTING");

  for (const char* seat : {"ash", "birch", "cedar", "damson"}) war.Do(seat, "ready");
  EXPECT_EQ(war.Phase(), "battles");
  EXPECT_EQ(war.Cell("army", "ash-ash-guard", "at"), "mill");
  EXPECT_EQ(war.Cell("territory", "mill", "owner"), "ash");
  EXPECT_EQ(war.Cell("seats", "ash", "lands"), "2");
  EXPECT_EQ(war.Balance("gold:ash"), 20 + 5 - 3);
  const v1::Map map = war.View("birch").map();
  EXPECT_EQ(std::ranges::find(map.marks(), "ash-ash-guard", &v1::Mark::id)->place(), "mill");
}

TEST(ClubActions, PlayersJoinAndLeaveWhileOrdersAreGathered) {
  BorderWar war;
  war.Do("referee", "add-player name=Elm");
  for (const char* seat : {"ash", "birch", "cedar"}) war.Do(seat, "ready");
  war.Do("damson", "leave");
  EXPECT_THAT(war.Waiting(), ElementsAre("elm: march ready"));
}

TEST(ClubActions, GoesComeInOrderAndTheRoundEndsByItself) {
  BorderWar war;
  war.ToMarket();
  EXPECT_THAT(war.Waiting(), ElementsAre("ash: dig feast pass"));
  EXPECT_EQ(war.Try("birch", "dig"), "NOT_YOUR_GO");
  EXPECT_EQ(war.Try("referee for birch", "dig"), "NOT_YOUR_GO");
  EXPECT_EQ(war.Try("ash", "spy target=birch"), "WRONG_PHASE");

  // Ash has one land, so needs 8 on 2D6: 5 + 4 + 3 + 2 + 1 ways.
  const v1::Odds odds = war.Form("ash", "dig").odds();
  EXPECT_EQ(absl::StrCat(odds.needs(), " ", odds.successes(), "/", odds.outcomes()), "8+ 15/36");
  war.Do("ash", "dig", {4, 4, 3});
  EXPECT_EQ(war.Cell("relic", "ash-horn", "worth"), "1");
  war.Do("birch", "dig", {4, 3});
  EXPECT_EQ(war.Cell("decks", "finds", "left"), "2");

  EXPECT_EQ(war.Fact("toll"), "2");
  war.Do("cedar", "feast lavish=true guest=ash");
  EXPECT_EQ(war.Balance("gold:cedar"), 25 + 2 - 4);
  EXPECT_EQ(war.Cell("standings", "ash", "points"), "1");
  war.Do("cedar", "pass");
  war.Do("damson", "pass");
  EXPECT_EQ(war.Phase(), "orders");
  EXPECT_EQ(war.Fact("toll"), "4");
}

TEST(ClubActions, AChoiceIsOwedUntilItIsMadeOrLapses) {
  BorderWar war;
  war.ToBattles();
  EXPECT_EQ(war.Try("ash", "promote reward=gold"), "NOT_ASKED");
  for (int game = 0; game < 3; ++game) {
    war.Do("ash", "report opponent=birch winner=ash");
    war.Do("birch", "confirm");
  }
  EXPECT_THAT(war.Told(), HasSubstr("Ash is to promote Ash Guard."));
  EXPECT_EQ(war.Try("ash", "challenge opponent=birch").sentence, "You have met Birch often enough");
  EXPECT_EQ(war.Try("ash", "promote reward=gold"), "MISSING_FIELD");
  EXPECT_EQ(war.TrySet("actions.promote="), "FIXED_SETTING");
  war.Do("ash", "promote about=ash-ash-guard-2 reward='more might'");
  EXPECT_EQ(war.Cell("army", "ash-ash-guard", "might"), "2");
  war.Do("referee", "drop-choice choice=ash/promote/ash-ash-guard-3");
  war.Do("referee", "plague army='Ash Guard'");
  EXPECT_THAT(war.Told(), HasSubstr("Ash is no longer to promote Ash Guard."));
  EXPECT_THAT(war.Told(), HasSubstr("Ash Guard falls to the plague."));
  EXPECT_EQ(war.Try("ash", "promote reward=gold"), "NOT_ASKED");
}

TEST(ClubActions, TheVictoryHookEndsTheCampaign) {
  BorderWar war;
  war.Do("referee", "add side=birch counter=renown amount=24");
  EXPECT_EQ(war.Ending(), "");
  war.Do("referee", "add side=birch counter=renown amount=1");
  EXPECT_EQ(war.Ending(), "birch by rules");
}

TEST(ClubActions, RulesThatAwaitNobodyBeginOneRoundForEachCommand) {
  ClubCampaign club("phases = [{ id = 'a', ends_when = true }, { id = 'b', ends_when = true }]");
  EXPECT_EQ(club.View().turn(), 2);
  club.Do("ash", "note text=Hello");
  EXPECT_EQ(club.View().turn(), 3);
}

TEST(ClubActions, ASubjectKeepsItsDiceWhenAnotherIsInserted) {
  ClubCampaign club(RulesThatDo(
      "",
      "[club.on]\nround_start = 'for _, u in ipairs(things(\"unit\")) do roll(\"D6\", u) end'"));
  club.Do("birch", "make kind=unit name=Bows");
  const int64_t before = club.LastEntry().number();
  club.DoWithServerDice("referee", "next-round");
  const std::string bows = club.Rolls().at(0);
  club.RewindTo(before);
  club.Do("ash", "make kind=unit name=Axes");
  club.DoWithServerDice("referee", "next-round");
  EXPECT_EQ(club.Rolls().at(1), bows);
}

TEST(ClubActions, ScriptsReadTheMap) {
  const auto on_map = [](const std::string& expression) {
    ClubCampaign club("columns = 4\nrows = 3\n" +
                      RulesThatDo("say('{x}', { x = " + expression + " })"));
    club.Do("ash", "try");
    return club.Told();
  };
  // Even columns lie half a hex lower.
  EXPECT_EQ(on_map("neighbours(thing('0101'))"), "0102 and 0201");
  EXPECT_EQ(on_map("#within(thing('0202'), 1)"), "6");
  EXPECT_EQ(on_map("distance(thing('0101'), thing('0403'))"), "4");
  EXPECT_EQ(on_map("adjacent(thing('0201'), thing('0302'))"), "Yes");
}

TEST(ClubActions, TextsThatDifferOnlyInASignAreTwoChoices) {
  ClubCampaign club(RulesThatDo("gain(me, 'gold', 5 + tonumber(by))",
                                "fields = [{ id = 'by', options = ['+1', '-1'] }]"));
  EXPECT_THAT(club.Choices("ash", "try", "by"), ElementsAre("+1", "-1"));
  club.Do("ash", "try by=-1");
  EXPECT_EQ(club.Balance("gold:ash"), 14);
}

TEST(ClubActions, AFormIsOpenIfSomeTextOrNumberWouldDo) {
  for (const std::string rules :
       {"fields = [{ id = 'x' }]\nrequire = [{ that = '#x < 4' }]",
        "fields = [{ id = 'x', holds = 'number' }]\nrequire = [{ that = 'x == 300' }]"}) {
    ClubCampaign club(RulesThatDo("", rules));
    EXPECT_FALSE(club.Form("ash", "try").has_unavailable()) << rules;
    EXPECT_EQ(club.Try("ash", "try x=300"), "OK") << rules;
  }
  const ClubCampaign club(
      RulesThatDo("", "fields = [{ id = 'x', holds = 'number' }]\ncost = { gold = 'x // 30' }"));
  EXPECT_EQ(club.Form("ash", "try").fields(0).max(), 329);
}

TEST(ClubActions, AFormThatCannotTryEveryWayStaysOpen) {
  ClubCampaign club(
      "columns = 20\nrows = 20\nhexes = [{ id = '1919', owner = 'ash' }]\n" +
      RulesThatDo(
          "",
          "fields = [{ id = 'from', names = 'territory' }, { id = 'to', names = 'territory' }]\n"
          "require = [{ that = 'adjacent(from, to) and to.owner == me and from.id == \"1920\"' "
          "}]"));
  EXPECT_FALSE(club.Form("ash", "try").has_unavailable());
  Lines open = club.Choices("ash", "try from=1920", "to");
  std::erase_if(open, [](const std::string& choice) { return choice.size() > 4; });
  EXPECT_THAT(open, ElementsAre("1919"));
}

TEST(ClubActions, TheCampaignHasCountersOfItsOwn) {
  ClubCampaign club(
      "counters = [{ id = 'doom', of = 'campaign' }, { id = 'tries', quiet = true }]\n"
      "[[club.actions]]\nid = 'try'\ndoes = 'add(campaign, \"doom\", campaign.doom + 2) add(me, "
      "\"tries\", 1)'");
  club.Do("ash", "try");
  club.Do("birch", "try");
  EXPECT_EQ(club.Fact("doom", "spectator"), "6");
  EXPECT_EQ(club.Told(), "Doom: +4, making 6.");
  EXPECT_EQ(club.Cell("seats", "birch", "tries"), "1");
}

TEST(ClubActions, APhaseCanAskOnlySomeForOrders) {
  ClubCampaign club(RulesThatDo(
      "", "sealed = true\n[[club.phases]]\nid = 'a'\norders_from = '{ seat(\"birch\") }'"));
  club.Do("referee", "add-player name=Elm");
  EXPECT_THAT(club.Waiting(), ElementsAre("birch: try ready"));
}

TEST(ClubActions, SettingsWithNoSectionForOrdersOpen) {
  v1::Settings settings = ClubCampaign().As("referee").GetSettings({}).value();
  ASSERT_THAT(settings.sections().rbegin()->type_url(), HasSubstr("orders"));
  settings.mutable_sections()->RemoveLast();
  EXPECT_EQ(rules::BuiltIn().NewGame(settings).status(), absl::OkStatus());
}

TEST(ClubActions, ASentenceAgreesWithAPluralName) {
  ClubCampaign club(RulesThatDo("say(\"{me} raids {me.name}. {me} is rich. {me}'s gold. {me} "
                                "versus us. {me} and crowns.\")"),
                    "seats.ash.name=Dwarves");
  club.Do("ash", "try");
  EXPECT_EQ(club.Told(),
            "Dwarves raid Dwarves. Dwarves are rich. Dwarves' gold. Dwarves versus us. Dwarves and "
            "crowns.");
}

TEST(ClubActions, NobodyIsAwaitedForAGameThatThePhaseDoesNotLetThemReport) {
  ClubCampaign club("phases = [{ id = 'rest', allows = ['roll'] }, { id = 'games' }]");
  club.Do("referee", "arrange side=ash opponent=birch");
  EXPECT_THAT(club.Waiting(), ElementsAre("referee: next-phase"));
  club.Do("referee", "next-phase");
  EXPECT_THAT(club.Waiting(), Contains("ash: report"));
}

TEST(ClubActions, NoTerritoryIsMadeOffTheMap) {
  BorderWar war;
  EXPECT_EQ(war.Try("referee", "make kind=territory name=Atlantis"), "ON_THE_MAP");
}

TEST(ClubActions, EffectsStopAtFloorsAndLimits) {
  ClubCampaign club(RulesThatDo("add(me, 'renown', pay(me, seat('birch'), 'gold', 25) + 5)"));
  club.Do("ash", "try");
  EXPECT_EQ(club.Row("seats", "ash"), "ash |  |  | 0 | 10");
  EXPECT_EQ(club.Balance("gold:birch"), 20);
}

TEST(ClubActions, LoadingRunsNoLua) {
  BorderWar war;
  war.ToMarket();
  war.Do("ash", "dig", {4, 4, 3});
  const int64_t before = rules::lua::InterpretersMade();
  war.Restart();
  EXPECT_EQ(war.Balance("gold:ash"), 26);
  EXPECT_THAT(war.Told(), HasSubstr("Horn"));
  EXPECT_EQ(rules::lua::InterpretersMade(), before);
  EXPECT_EQ(war.Fact("toll"), "2");
  EXPECT_GT(rules::lua::InterpretersMade(), before);
}

}  // namespace
}  // namespace muster::test
