// The examples of a rules file: what holds, and what is said of a line that does not.
#include "server/rules_check/checking.h"
#include "server/rules_check/example_lines.h"

namespace muster::server::rules_check {
namespace {

void ExpectHolds(const std::string& more, const std::string& play) {
  const v1::CheckRulesResponse report = Checked(WithExample(kRaids + more, play), 0);
  EXPECT_THAT(Complaints(report), IsEmpty());
  EXPECT_EQ(report.examples(), 1);
}

TEST(Examples, HoldWhenTheRulesDoAsTheySay) {
  ExpectHolds("", R"(
    # 10 gold, less 1, and 3 for a roll of 8.
    ash: raid target=birch --dice 4,4
    said raids Birch Company's lands for 3 gold
    expect seats ash gold=12 renown=1 team=
    ash: raid target="Birch Company" --dice=1,2
    expect seats "Ash Company" gold=11

    birch: raid target=birch
    # A comment may come between.
    refused "You cannot raid yourself"
    birch: raid target=ash --dice any
    expect seats birch renown=1
    expect round=1 phase= winner= awaited=)");
}

TEST(Examples, GiveARefereesCommandsAndOverrides) {
  ExpectHolds("", R"(
    referee: add-player name="Cedar's Own"
    cedars-own: gain currency=gold amount=5 why=greed
    refused only a referee
    referee: make side=ash kind=camp name=Hill
    expect camp ash-hill owner=ash
    expect camp Hill owner="Ash Company"
    referee: remove thing=ash-hill
    expect no camp ash-hill
    referee: arrange side=ash opponent=birch
    expect awaited=birch,ash
    referee for ash: report opponent=birch winner=ash
    expect awaited=birch
    birch: contest why=no
    expect awaited=referee
    referee: accept
    expect standings ash points=3
    referee: end-campaign
    expect winner=ash)");
  ExpectHolds("", "referee: end-campaign\nexpect winner=draw");
}

TEST(Examples, TypeTheDiceOfACommandThatReadsASecret) {
  ExpectHolds(R"(
[[club.actions]]
id = "spy"
does = 'if roll("D6") > seat("birch").plots then add(me, "renown", 2) end'
)",
              "ash: spy --dice 1\nexpect seats ash renown=2");
}

TEST(Examples, SeeThatWordsAreHiddenFromAPlayer) {
  ExpectHolds("[[club.actions]]\nid = 'plot'\nsecret = true\ndoes = 'tell(me, \"Ravens fly.\")'\n",
              "ash: plot\nhidden from birch: Ravens fly");
}

TEST(Examples, ReadTheComputedValuesOfTheCampaign) {
  ExpectHolds("[[club.computed]]\nid = 'army-size'\nof = 'campaign'\nis = '500 + 500 * round'\n",
              "expect army-size=1000\nreferee: next-round\nexpect army_size=1500 round=2");
}

TEST(Examples, FailAtTheLineThatDoesNotHold) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"expect seats ash gold=13 renown=1", "expected gold to be 13, but it is 12"},
      {"expect seats ash renown=", "expected renown to be blank, but it is 1"},
      {"expect seats ash glod=12", "try gold"},
      {"expect seats cedar gold=10", "has no row \"cedar\": it has ash and birch"},
      {"expect no seats birch", "to have no row birch"},
      {"expect no caps ash-hill", "there is no table"},
      {"expect round=2", "expected round to be 2, but it is 1"},
      {"expect winner=ash", "expected winner to be ash, but it is blank"},
      {"expect awaited=referee", "expected awaited to be referee, but it is blank"},
      {"said for 4 gold", "for 3 gold"},
      {"hidden from birch: for 3 gold", "birch"},
      {"hidden from birch", "a seat, a colon and some words"},
      {"refused anything", "but it was not"},
      {"birch: raid target=birch", "cannot raid yourself"},
      {"birch: raid target=ash", "too few dice"},
      {"birch: raid target=ash --dice 1,2,3", "too many dice"},
      {"cedar: raid target=ash", "there is no seat"},
      {"birch: riad target=ash", "riad"},
      {"referee: end-campaign --dice 1", "an override takes no dice"},
      {"birch raids Ash", "a line starts with"},
      {"birch: raid ash", "\"ash\" is not key=value"},
      {"birch: raid target='ash", "a quote is never closed"},
      {"birch: raid target=ash --dice four", "--dice takes the faces"},
      {"birch:", "no verb"},
      {"expect seats gold=1", "expect takes a table, a row and values"},
  };
  for (const auto& [line, words] : cases) {
    const std::string file =
        WithExample(kRaids, "\nash: raid target=birch --dice 4,4\n" + line + "\nexpect phase=");
    const v1::RulesProblem problem = OnlyProblem(Checked(file, 0));
    EXPECT_EQ(problem.kind(), v1::RULES_PROBLEM_KIND_EXAMPLE) << line;
    EXPECT_EQ(problem.line(), LineWith(line, file)) << line;
    EXPECT_THAT(problem.sentence(), AllOf(HasSubstr("\"Tried\""), HasSubstr(words)));
  }
}

TEST(Examples, FailForARefusalWithOtherWordsOrWithNothingToPlay) {
  const std::string file = WithExample(kRaids, "ash: raid target=ash\nrefused too poor");
  const v1::RulesProblem problem = OnlyProblem(Checked(file, 0));
  EXPECT_EQ(problem.line(), LineWith("too poor", file));
  EXPECT_THAT(problem.sentence(), HasSubstr("cannot raid yourself"));
  EXPECT_THAT(OnlyProblem(Checked(WithExample(kRaids, "# Later"), 0)).sentence(),
              HasSubstr("nothing to play"));
}

TEST(ExampleLines, ACommandIsReadBackFromItsText) {
  CommandLine command{.dice = {6, 1}};
  command.order.set_seat("ash");
  command.order.set_verb("make");
  *command.order.add_arguments() = MakeArgument("name", R"(#1 "Crom's" a\b=c: d)");
  const auto read = std::get<CommandLine>(ParseExampleLine(LineText(command)).value());
  EXPECT_EQ(read.player, "");
  EXPECT_EQ(read.order.DebugString(), command.order.DebugString());
  EXPECT_THAT(read.dice, ElementsAre(6, 1));
}

}  // namespace
}  // namespace muster::server::rules_check
