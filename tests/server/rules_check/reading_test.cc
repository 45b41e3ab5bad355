// What a check says of a file before it plays anything.
#include "absl/strings/str_replace.h"
#include "muster/refusal.h"
#include "server/rules_check/checking.h"

namespace muster::server::rules_check {
namespace {

std::vector<int> FaultLines(const v1::CheckRulesResponse& report) {
  std::vector<int> lines;
  for (const v1::FileFault& fault : report.findings().faults()) lines.push_back(fault.row());
  return lines;
}

TEST(ReadingRules, GivesEveryScriptThatDoesNotCompileAtItsOwnLine) {
  const std::string file = absl::StrCat(kRaids, R"(
[[club.actions]]
id = "feast"
require = [{ that = "me.gold >", otherwise = "No." }]
does = """
  add(me, "renown", 1)
  if me.gold = 3 then say("Poor.") end
"""

[club.on]
game = """
  gain(winner, "gold", 1))
"""
)");
  const v1::CheckRulesResponse report = Checked(file, 5);
  EXPECT_THAT(FaultLines(report), ElementsAre(LineWith("me.gold >", file),
                                              LineWith("me.gold = 3", file), LineWith("1))", file)))
      << report.DebugString();
  EXPECT_EQ(report.seasons(), 0);
}

TEST(ReadingRules, GoesOnPastAFaultyActionOrPhase) {
  const std::string file = absl::StrCat(kRaids, R"(
[[club.actions]]
id = "feast"
cost = { silver = 1 }

[[club.actions]]
id = "fast"
does = "add(me,"

[[club.phases]]
id = "first"
allows = ["dance"]

[[club.phases]]
id = "second"
allows = ["feast"]
on_start = "say("
)");
  const v1::CheckRulesResponse report = Checked(file, 1);
  EXPECT_THAT(FaultLines(report), ElementsAre(LineWith("silver", file), LineWith("add(me,", file),
                                              LineWith("dance", file), LineWith("on_start", file)))
      << report.DebugString();
}

TEST(ReadingRules, GivesMistakesInTheTomlByLine) {
  const std::string file = absl::StrCat(kRaids, "per_rond = 1\nsealed = 3\n");
  EXPECT_THAT(FaultLines(Checked(file, 1)),
              ElementsAre(LineWith("per_rond", file), LineWith("sealed", file)));
}

TEST(ReadingRules, GivesASetUpThatFailsBeforeOrAfterARoll) {
  for (const char* first : {"local a = 1", "local a = roll('D6')"}) {
    const std::string file =
        absl::StrCat(kRaids, "[club.on]\nset_up = '''\n", first, "\nmake('tent', 'A')\n'''\n");
    const v1::CheckRulesResponse report = Checked(file, 1);
    EXPECT_THAT(FaultLines(report), ElementsAre(LineWith("tent", file))) << report.DebugString();
    EXPECT_THAT(Complaints(report), ElementsAre(HasSubstr("tent")));
  }
}

TEST(ReadingRules, FindsTheSameLinesHoweverTheFileWasSaved) {
  const std::string file = WithExample(
      absl::StrCat(kRaids,
                   "[club.on]\nround_start = '''\n\n  if round > 1 then error('oops') end\n'''\n"),
      "ash: raid target=birch --dice 4,4\nexpect seats ash gold=0");
  const std::string windows = absl::StrReplaceAll(file, {{"\n", "\r\n"}});
  std::string utf16 = "\xFF\xFE";
  for (const char letter : windows) utf16 += {letter, '\0'};
  for (const std::string& saved : {file, windows, "\xEF\xBB\xBF" + windows, utf16}) {
    const v1::CheckRulesResponse report = Checked(saved, 2);
    ASSERT_EQ(report.problems_size(), 2) << report.DebugString();
    EXPECT_EQ(report.problems(0).line(), LineWith("gold=0", file));
    EXPECT_EQ(report.problems(1).line(), LineWith("oops", file));
  }
}

TEST(ReadingRules, NeedsToBeToldOfAnotherEncoding) {
  v1::CheckRulesRequest request = RequestFor(WithExample(kRaids,
                                                         "referee: add-player name=Zo\xEB\n"
                                                         "expect seats zoe gold=10"),
                                             0);
  EXPECT_EQ(CheckRules(request, rules::BuiltIn())->findings().faults(0).reason(),
            "AMBIGUOUS_ENCODING");
  request.mutable_file()->set_encoding("windows-1252");
  EXPECT_THAT(Complaints(*CheckRules(request, rules::BuiltIn())), IsEmpty());
}

TEST(ReadingRules, PlaysOnlyTheExamplesOfAnotherRuleSystem) {
  const auto report = Checked(WithExample("system = 'storm'", "expect winner="), 3);
  EXPECT_THAT(Complaints(report), IsEmpty());
  EXPECT_EQ(report.examples(), 1);
  EXPECT_EQ(report.seasons(), 0);
  EXPECT_THAT(report.findings().notes(), ElementsAre(HasSubstr("only for a club's own")));
}

TEST(ReadingRules, RefusesANumberOfSeasonsThatIsOutOfRange) {
  for (const int seasons : {-1, 1'001}) {
    EXPECT_EQ(DetailOf(CheckRules(RequestFor(kRaids, seasons), rules::BuiltIn()).status()).field(),
              "seasons");
  }
}

}  // namespace
}  // namespace muster::server::rules_check
