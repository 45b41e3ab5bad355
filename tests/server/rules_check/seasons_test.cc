// What random seasons find, and that the commands which come with it reproduce it.
#include "absl/strings/str_replace.h"
#include "server/rules_check/checking.h"

namespace muster::server::rules_check {
namespace {

using testing::EndsWith;
using testing::StartsWith;

// Pasted as an example, its commands fail at the last of them, with `words`.
void ExpectReproduces(const v1::RulesProblem& problem, const std::string& file,
                      const std::string& words) {
  ASSERT_FALSE(problem.commands().empty());
  const std::string pasted = WithExample(file, absl::StrJoin(problem.commands(), "\n"));
  const v1::RulesProblem failure = OnlyProblem(Checked(pasted, 0));
  EXPECT_EQ(failure.line(), LineWith(*problem.commands().rbegin(), pasted));
  EXPECT_THAT(failure.sentence(), HasSubstr(words));
}

// The one problem of `file` is an error on the line that has `words`.
v1::RulesProblem ExpectScriptError(const std::string& file, const std::string& words) {
  const v1::RulesProblem problem = OnlyProblem(Checked(file, 4));
  EXPECT_EQ(problem.kind(), v1::RULES_PROBLEM_KIND_SCRIPT);
  EXPECT_EQ(problem.line(), LineWith(words, file));
  ExpectReproduces(problem, file, absl::StrCat("ine ", LineWith(words, file)));
  return problem;
}

std::string RaidsWith(const std::string& keys) {
  return absl::StrReplaceAll(kRaids, {{"[club]\n", "[club]\n" + keys + "\n"}});
}

TEST(RandomSeasons, FindNothingInSoundRulesAndStayWithinTheirLimits) {
  const v1::CheckRulesResponse report = Checked(kRaids, 2);
  EXPECT_THAT(Complaints(report), IsEmpty());
  EXPECT_THAT(report.findings().notes(), IsEmpty());
  EXPECT_EQ(report.seasons(), 2);
  EXPECT_EQ(report.seasons_ended(), 0);
  // At least a command for each player in each of 12 rounds.
  EXPECT_THAT(report.commands(), AllOf(testing::Ge(2 * 4 * 12), testing::Le(2 * 400)));
}

TEST(RandomSeasons, ComeToTheEndingThroughGoesAndSealedOrders) {
  const std::string file = RaidsWith(R"(last_round = 2
phases = [
  { id = "plans", allows = ["plot"], ends_when = true },
  { id = "raids", allows = ["raid"], order = 'seats()', ends_when = true },
  { id = "games", allows = ["challenge", "report"] },
])") + "[[club.actions]]\nid = 'plot'\nsealed = true\ndoes = 'add(me, \"plots\", 1)'\n";
  const v1::CheckRulesResponse report = Checked(file, 4);
  EXPECT_THAT(Complaints(report), IsEmpty());
  EXPECT_EQ(report.seasons_ended(), 4);
}

TEST(RandomSeasons, AreTheSameForASeedAndOthersForAnother) {
  v1::CheckRulesRequest request = RequestFor(kRaids, 2);
  const auto report = [&] { return CheckRules(request, rules::BuiltIn())->DebugString(); };
  const std::string first = report();
  EXPECT_EQ(report(), first);
  request.set_seed(-7);
  EXPECT_NE(report(), first);
}

TEST(RandomSeasons, FindAnErrorThatNeedsEarlierCommandsAndKeepOnlyThose) {
  const v1::RulesProblem problem = ExpectScriptError(absl::StrCat(kRaids, R"(
[[club.actions]]
id = "boast"
does = """
  if me.renown >= 2 then
    gain(me, "glory", 1)
  end
"""
)"),
                                                     "glory");
  // A player who was added needs one more command.
  std::vector<std::string> commands(problem.commands().begin(), problem.commands().end());
  std::erase_if(commands, [](const std::string& line) { return line.starts_with("referee: add"); });
  EXPECT_THAT(commands, ElementsAre(HasSubstr(": raid"), HasSubstr(": raid"), EndsWith(": boast")));
}

TEST(RandomSeasons, FindAnErrorThatFollowsARollWithItsFace) {
  const v1::RulesProblem problem = ExpectScriptError(absl::StrCat(kRaids, R"(
[[club.actions]]
id = "gamble"
does = """
  local prizes = { 1, 2, 3, 4, 5 }
  gain(me, "gold", prizes[roll("D6")] + 1)
"""
)"),
                                                     "prizes[");
  EXPECT_THAT(*problem.commands().rbegin(), EndsWith(": gamble --dice 6"));
}

TEST(RandomSeasons, FindAHookThatForgetsDraws) {
  const v1::RulesProblem problem = ExpectScriptError(
      absl::StrCat(kRaids, "[club.on]\ngame = 'gain(winner, \"gold\", 5)'\n"), "gain(winner");
  EXPECT_THAT(problem.commands(), testing::Contains(HasSubstr("winner=draw")));
}

TEST(RandomSeasons, FindARoundHookThoughNoRoundsAreDeclared) {
  const v1::RulesProblem problem = ExpectScriptError(
      absl::StrCat(kRaids, "[club.on]\nround_end = 'local a = 6 // (3 - round)'\n"), "6 //");
  EXPECT_THAT(problem.commands(),
              ElementsAre("referee: next-round", "referee: next-round", "referee: next-round"));
}

TEST(RandomSeasons, FindErrorsInFormsAndInComputedValues) {
  ExpectScriptError(absl::StrCat(kRaids, R"(
[[club.actions]]
id = "envy"
fields = [{ id = "rival", names = "seat" }]
require = [{ that = "rival ~= seat('birch') or rival.glod > 1", otherwise = "No." }]
)"),
                    "glod");
  ExpectScriptError(absl::StrCat(kRaids, R"(
[[club.actions]]
id = "burn"
fields = [{ id = "camp", names = "camp", among = 'things("camps")' }]
)"),
                    "camps");
  ExpectScriptError(
      absl::StrCat(kRaids, "[[club.computed]]\nid = 'fame'\nis = '6 // (1 - it.renown)'\n"),
      "6 //");
}

TEST(RandomSeasons, FindAChoiceThatCannotBeMade) {
  const std::string file = absl::StrCat(kRaids, R"(
[[club.actions]]
id = "sin"
does = 'if asked(me) == 0 then ask(me, "atone", {}) end'

[[club.actions]]
id = "atone"
asks = "atone for a sin"
require = [{ that = "me.id ~= 'birch'", otherwise = "Birch is past saving." }]
)");
  const v1::RulesProblem problem = OnlyProblem(Checked(file, 3));
  EXPECT_EQ(problem.kind(), v1::RULES_PROBLEM_KIND_DEAD_END);
  EXPECT_EQ(problem.line(), LineWith("id = \"atone\"", file));
  EXPECT_THAT(problem.sentence(), AllOf(StartsWith("birch is awaited"), HasSubstr("past saving")));
  EXPECT_THAT(problem.commands(), ElementsAre("birch: sin", StartsWith("birch: atone")));
  ExpectReproduces(problem, file, "past saving");
  EXPECT_THAT(Checked(file, 1).findings().notes(),
              ElementsAre(StartsWith("1 season could not go on")));
}

TEST(RandomSeasons, DoNotForceAPhaseToGetOutOfADeadEnd) {
  const std::string file = RaidsWith(R"(phases = [
  { id = "tribute", allows = ["raid"], on_start = 'ask(seat("ash"), "pay-up")', ends_when = true },
  { id = "games" },
])") + "[[club.actions]]\nid = 'pay-up'\nasks = 'pay'\ncost = { gold = 9000 }\n";
  const v1::CheckRulesResponse report = Checked(file, 2);
  ASSERT_FALSE(report.problems().empty());
  EXPECT_EQ(report.problems(0).kind(), v1::RULES_PROBLEM_KIND_DEAD_END);
  EXPECT_THAT(report.problems(0).commands(), ElementsAre(StartsWith("ash: pay-up")));
}

TEST(RandomSeasons, TakeAWaitThatALaterRoundEndsForNoDeadEnd) {
  const std::string file = RaidsWith("last_round = 6") + R"(
[club.on]
set_up = 'ask(seat("ash"), "harvest", {})'

[[club.actions]]
id = "harvest"
asks = "bring in the harvest"
require = [{ that = "round >= 2", otherwise = "It is not ripe." }]
)";
  EXPECT_THAT(Complaints(Checked(file, 4)), IsEmpty());
}

TEST(RandomSeasons, LetTheRefereeReportIfPlayersMayNot) {
  const std::string file =
      absl::StrReplaceAll(RaidsWith("last_round = 6"), {{"[\"gain\",", "[\"report\", \"gain\","}});
  EXPECT_THAT(Complaints(Checked(file, 4)), IsEmpty());
}

TEST(RandomSeasons, DoubtAnActionThatWasNeverPossibleForItsOwnReason) {
  const std::string file =
      RaidsWith(
          "phases = [{ id = 'raids', allows = ['raid'] }, { id = 'games', allows = ['report'] },"
          "{ id = 'court', allows = ['crown'] }]") +
      R"(
[[club.actions]]
id = "crown"
require = [{ that = "me.gold > 9000", otherwise = "A crown is for the rich." }]
)";
  const v1::RulesProblem problem = OnlyProblem(Checked(file, 3));
  EXPECT_EQ(problem.kind(), v1::RULES_PROBLEM_KIND_NEVER_POSSIBLE);
  EXPECT_EQ(problem.line(), LineWith("id = \"crown\"", file));
  EXPECT_THAT(problem.sentence(), HasSubstr("for the rich"));
  EXPECT_EQ(std::ranges::count(problem.commands(), "referee: next-phase"), 2);
  ExpectReproduces(problem, file, "for the rich");
}

TEST(RandomSeasons, NoteThatPlayersCanHelpThemselves) {
  const std::string file = absl::StrReplaceAll(kRaids, {{"[\"gain\", ", "["}});
  EXPECT_THAT(Checked(file, 1).findings().notes(),
              ElementsAre(AllOf(HasSubstr("with gain."), HasSubstr("referee_only"))));
  EXPECT_THAT(Checked("system = 'club'", 1).findings().notes(), IsEmpty());
}

TEST(RandomSeasons, StopWhenToldAndTellWhatTheyHadFound) {
  const std::string file =
      absl::StrCat(kRaids, "[[club.actions]]\nid = 'slip'\ndoes = 'error(\"oops\")'\n");
  int asked = 0;
  const auto report =
      CheckRules(RequestFor(file, 1'000), rules::BuiltIn(), [&] { return ++asked > 200; }).value();
  EXPECT_EQ(report.seasons(), 1);
  EXPECT_THAT(report.findings().notes(), ElementsAre(HasSubstr("ran out of time")));
  ExpectReproduces(OnlyProblem(report), file, "oops");
}

}  // namespace
}  // namespace muster::server::rules_check
