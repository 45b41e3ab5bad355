// No script can hurt the server, or do something else the next time.

#include <set>

#include "absl/strings/str_replace.h"
#include "absl/time/clock.h"
#include "muster/ledger.h"
#include "rules/club/rules_fixture.h"

namespace muster::test {
namespace {

// The refusal of a file or else of its action, which must come quickly.
std::string FailureOf(const std::string& does) {
  if (const Answer made = Campaign::TryToCreate(ClubOptions(RulesThatDo(does))); made != "OK")
    return made.sentence;
  ClubCampaign club(RulesThatDo(does));
  const absl::Time began = absl::Now();
  const Answer answer = club.Try("ash", "try");
  EXPECT_LT(absl::Now() - began, absl::Seconds(10)) << does;
  EXPECT_EQ(answer, "SCRIPT_ERROR") << does;
  return answer.sentence;
}

void ExpectFailures(const std::vector<std::pair<std::string, std::string>>& cases) {
  for (const auto& [does, cause] : cases) EXPECT_THAT(FailureOf(does), HasSubstr(cause)) << does;
}

TEST(ClubSandbox, AFailureNamesTheLineOfTheFile) {
  EXPECT_EQ(FailureOf("\ngain(me, 'gold', 1)\n\ngain(me, 'gold', me.glod)"),
            "the rules fail at line 11: players have no `glod` (did you mean `gold`?)");
  ClubCampaign club("functions = '''\nfunction half(n)\n  return n // nil\nend'''\n" +
                    RulesThatDo("half(2)"));
  EXPECT_THAT(club.Try("ash", "try").sentence,
              HasSubstr("at line 6: attempt to perform arithmetic"));
  club.Set("actions.try.does=error()");
  EXPECT_THAT(club.Try("ash", "try").sentence, HasSubstr("at line 1 of club.actions.try.does"));
}

TEST(ClubSandbox, MistakesAreToldPlainly) {
  ExpectFailures({{"gian(me, 'gold', 1)", "did you mean `gain`?"},
                  {"gain(me, 'gold', 7 / 2)", "only whole numbers"},
                  {"gain(me, 'gold', -1)", "-1 is not from 0"},
                  {"gain(me, 'gold', 1 << 62)", "is not from 0"},
                  {"gain('ash', 'gold', 1)", "needs a player as its 1st argument, and got a text"},
                  {"gain(me, 'golds', 1)", "there is no currency"},
                  {"add(me, 'gold', 1)", "is a currency"},
                  {"me.renown = 3", "cannot be assigned"},
                  {"local n = 1 say('{n}')", "was given no such value"},
                  {"say('a {b')", "no partner"},
                  {"say(string.sub('é', 1, 1))", "UTF-8"},
                  {"error(string.sub('é', 1, 1))", "the rules fail at line 8"},
                  {"error({})", "gave an error"},
                  {"local t = {} t.t = t say('', t)", "too deeply"},
                  {"await(me, 'x', 'note')", "only the hook"}});
}

TEST(ClubSandbox, SlipsAreFoundBeforeTheirLineIsEverRun) {
  ExpectFailures({{"if false then sya('Hi') end", "nothing called `sya` (did you mean `say`?)"},
                  {"if false then gain(winer, 'gold', 1) end", "nothing called `winer`"},
                  {"\nif me then\n  say('Hi')\n", "this `if` has no `end`"},
                  {"say(“Hi”)", "straight quotes"},
                  {"if me != me then end", "write ~="},
                  {"if round = 1 then end", "to compare, write =="},
                  {"local n = 1 n += 1", "Lua has no +="},
                  {"# Nothing", "begins with --"}});
  EXPECT_EQ(Shown("total .. a .. b",
                  "-- os.exit \\1\nlocal function f(one, two) return one + two end --[[ io ]]\n"
                  "local total <const> = f(1, 2) a, b = 'x.y', [[ os ]] for key, value in "
                  "pairs({}) do goto on ::on:: end"),
            "3x.y os ");
}

TEST(ClubSandbox, TheLengthOfAListWithGapsGoesOnlyByWhatItHolds) {
  // Lua itself gives 4 for the first of these, and 1 for the second.
  EXPECT_EQ(Shown("#t", "local t = { 1, nil, nil, 4 }"), "1");
  EXPECT_EQ(Shown("#t", "local t = {} t[1] = 1 t[4] = 4"), "1");
  EXPECT_EQ(Shown("-#t .. #'a#b' - 1 .. 2 ^ #t // 1 .. #t[1] * 2", "local t = { { 0 }, 2, 3 }"),
            "-328.02");
  EXPECT_THAT(Shown("#nil"), HasSubstr("needs a list or a text, and got nil"));
  EXPECT_EQ(Shown("table.concat(t, '', 2, 4) .. gone .. #t",
                  "local t = { 'a', 'c', 'x' } table.insert(t, 2, 'b') "
                  "table.insert(t, 'd') local gone = table.remove(t, 4)"),
            "bcdx4");
}

TEST(ClubSandbox, TheStepsOfPairsAreTheSameInEveryRun) {
  std::set<std::string> failures;
  for (int run = 0; run < 8; ++run) {
    ClubCampaign club(
        RulesThatDo("roll('D6') local t = {} for i = 1, 40 do t['k' .. i] = 1 end "
                    "while true do for _ in pairs(t) do end gain(me, 'gold', 1) end"));
    club.Do("ash", "try", {1});
    failures.insert(absl::StrCat(club.Balance("gold:ash")));
  }
  EXPECT_EQ(failures.size(), 1);
}

TEST(ClubSandbox, MustersOwnWorkIsChargedFor) {
  ExpectFailures(
      {{"while true do remove(make('unit', 'Same', me)) end", "steps"},
       {"local u = make('unit', 'u', me) for i = 1, 900 do u = make('unit', 'u' .. i, u) end "
        "while not u.at_stake do end",
        "steps"},
       {"local u = make('unit', 'u', me) for i = 1, 500 do make('unit', 'u' .. i, u) end "
        "while true do give(u, nil) give(u, me) end",
        "changes"}});
}

TEST(ClubSandbox, NoPlayersOrdersUseUpAnothers) {
  ClubCampaign club(RulesThatDo("for i = 1, n do end add(me, 'renown', 1)",
                                "sealed = true\nfields = [{ id = 'n', holds = 'number' }]"));
  for (int order = 0; order < 27; ++order) club.Do("ash", "try n=200000");
  club.Do("birch", "try n=1");
  club.Do("referee", "close-phase");
  EXPECT_EQ(club.Cell("seats", "birch", "renown"), "1");
}

TEST(ClubSandbox, AMeasureThatFailsDecidesNoCampaign) {
  ClubCampaign club(
      "last_round = 1\nranking = ['ratio']\ncomputed = [{ id = 'ratio', is = 'it.won // it.lost' "
      "}]");
  EXPECT_THAT(club.Try("referee", "next-round").sentence, HasSubstr("line 6"));
  EXPECT_EQ(club.Ending(), "");
}

TEST(ClubSandbox, EndlessLoopsAndDeepRecursionStop) {
  ExpectFailures({{"while true do end", "more than 250,000 steps"},
                  {"::again:: goto again", "more than 250,000 steps"},
                  {"local function f() return f() end f()", "more than 250,000 steps"},
                  {"local function f() return 1 + f() end f()", "more than 100 deep"},
                  {"local function f() table.sort({ 1, 2 }, f) end f()", "more than 100 deep"},
                  {"local function f(...) return f(1, ...) end f()", "cannot take `...`"},
                  {"while true do seats() end", "steps"},
                  {"while true do say('Again') end", "steps"}});
  EXPECT_THAT(Campaign::TryToCreate(ClubOptions("functions = 'while true do end'")).sentence,
              HasSubstr("steps"));
  EXPECT_THAT(
      Campaign::TryToCreate(ClubOptions(RulesThatDo("x = " + std::string(5'000, '(')))).sentence,
      HasSubstr("overflow"));
}

TEST(ClubSandbox, HugeStringsAndTablesStop) {
  ExpectFailures({{"local s = 'x' while true do s = s .. s end", "longer than 1,000 bytes"},
                  {"string.rep(string.rep('x', 1000), 1000)", "too large"},
                  {"local t = {} for i = 1, 1e9 do t[i] = i end", "too large"},
                  {"local t = {} for i = 1, 1e9 do t[-i] = i end", "too large"},
                  {"local s = string.rep('x', 990) for i = 1, 1e9 do local _ = s .. i end",
                   "more than 16 MiB"}});
}

TEST(ClubSandbox, SlowBuiltInFunctionsAreChargedFor) {
  const std::string vast = "local t = {} for i = 62, 0, -1 do t[1 << i] = 1 end ";
  const std::string list = "local t = {} for i = 1, 4000 do t[i] = i end ";
  ExpectFailures(
      {{"string.rep('', 1 << 60)", "at most 1,000 times"},
       {vast + "table.insert(t, 1, 1)", "steps"},
       {vast + "table.remove(t, 1)", "steps"},
       {vast + "table.sort(t)", "steps"},
       {list + "while true do table.insert(t, 1, table.remove(t, 1)) end", "steps"},
       {list + "while true do contains(t, 0) end", "steps"},
       {list + "while true do table.sort(t) end", "steps"},
       {"local a, b = string.rep('x', 1000), string.rep('x', 999) .. 'y' while a < b do end",
        "steps"},
       {"string.find(string.rep('a', 900), string.rep('a?', 400))",
        "cannot use Lua's `string.find`"},
       {"local s = 'a' s:find('a')", "attempt to index a string"}});
  EXPECT_THAT(Campaign::TryToCreate(ClubOptions(RulesThatDo("x = '\\0'"))).sentence,
              HasSubstr("not its number"));
}

TEST(ClubSandbox, EveryOtherGlobalOfLuaIsGone) {
  for (const std::string name : {"_G",
                                 "_VERSION",
                                 "collectgarbage",
                                 "coroutine",
                                 "debug",
                                 "dofile",
                                 "getmetatable",
                                 "io",
                                 "load",
                                 "loadfile",
                                 "next",
                                 "os",
                                 "package",
                                 "pcall",
                                 "print",
                                 "rawequal",
                                 "rawget",
                                 "rawlen",
                                 "rawset",
                                 "require",
                                 "select",
                                 "setmetatable",
                                 "utf8",
                                 "warn",
                                 "xpcall",
                                 "math.random",
                                 "math.randomseed",
                                 "string.byte",
                                 "string.char",
                                 "string.dump",
                                 "string.find",
                                 "string.format",
                                 "string.gmatch",
                                 "string.gsub",
                                 "string.match",
                                 "string.pack",
                                 "table.move",
                                 "table.pack",
                                 "table.unpack"}) {
    EXPECT_THAT(FailureOf("local x = " + name),
                HasSubstr("a rules file cannot use Lua's `" + name + "`"));
    // This way, the check of the file does not see the name.
    const std::string hidden =
        "local x = _ENV['" + absl::StrReplaceAll(name, {{".", "']['"}}) + "']";
    EXPECT_THAT(FailureOf(hidden), HasSubstr("the rules fail at line 8: a rules file cannot use"));
  }
  EXPECT_THAT(FailureOf("local x = _ENV['lo' .. 'ad']"), HasSubstr("cannot use Lua's `load`"));
  EXPECT_NE(Campaign::TryToCreate(ClubOptions("functions = \"\\u001bLua\"")).reason, "OK");
}

TEST(ClubSandbox, NothingDependsOnAddressesOrOnTheOrderOfInsertion) {
  const std::string keys = "local keys = {} for key in pairs(t) do table.insert(keys, key) end";
  EXPECT_EQ(
      Shown("keys",
            "local t = { b = 1, [seat('cedar')] = 1, a = 1, [10] = 1, [me] = 1, [2] = 1 } " + keys),
      "2, 10, a, b, Ash and Cedar");
  EXPECT_EQ(
      Shown("n", "local t, n = { a = 1, b = 1 }, 0 for _ in pairs(t) do t.b = nil n = n + 1 end"),
      "1");
  EXPECT_THAT(Shown("keys", "local t = { [{}] = 1, [{}] = 2 } " + keys),
              HasSubstr("can be put in order"));
  EXPECT_EQ(Shown("tostring({}) .. tostring(pairs) .. tostring(me) .. type(me)"),
            "tablefunctionAshplayer");
  EXPECT_EQ(
      Shown("t",
            "local t = { 'bb', 'c', 'aa', 'a' } table.sort(t, function(a, b) return #a < #b end)"),
      "c, a, bb and aa");
  EXPECT_EQ(Shown("#t", "local t = { 3, 1, 2, 5, 4 } table.sort(t, function() return true end)"),
            "5");
  EXPECT_EQ(Shown("sum(filter(sorted({ 3, 1, 2 }), function(n) return n > 1 end))"), "5");
}

TEST(ClubSandbox, EachScriptStartsAfresh) {
  ClubCampaign club(
      "functions = 'seen = {}'\n" +
      RulesThatDo("table.insert(seen, 1) gain(me, 'gold', math.abs(#seen)) math.abs = nil"));
  club.Do("ash", "try");
  club.Do("ash", "try");
  EXPECT_EQ(club.Balance("gold:ash"), 12);
}

TEST(ClubSandbox, OneCommandHasLimitsOnItsDiceAndItsSteps) {
  ClubCampaign club(RulesThatDo("while true do roll('100D6') end"));
  club.DoWithServerDice("ash", "try");
  EXPECT_THAT(club.As("ash").ListDisputes({})->DebugString(), HasSubstr("more than 5,000 dice"));

  std::string seats = "system = 'club'\n";
  for (int i = 0; i < 30; ++i)
    absl::StrAppend(&seats, "[[seats]]\nid = 'p", i, "'\nname = 'P", i, "'\n");
  EXPECT_THAT(
      Campaign::TryToCreate({.toml = seats + "[club.on]\njoin = 'for i = 1, 200000 do end'"})
          .sentence,
      HasSubstr("5,000,000 steps together"));
  EXPECT_THAT(Campaign::TryToCreate(
                  {.toml = seats + "[club.on]\njoin = 'for i = 1, 400 do say(\"Hi\") end'"})
                  .sentence,
              HasSubstr("10,000 changes"));
}

TEST(ClubSandbox, AFailureAfterARollIsWrittenAndDisputed) {
  ClubCampaign club(
      RulesThatDo("gain(me, 'gold', roll('D6'))\nerror('oh dear')", "cost = { gold = 1 }"));
  club.Do("ash", "try", {4});
  EXPECT_EQ(club.Balance("gold:ash"), 13);
  const v1::ListDisputesResponse open = club.As("birch").ListDisputes({}).value();
  ASSERT_EQ(open.disputes_size(), 1);
  EXPECT_THAT(open.DebugString(), HasSubstr("line 9: oh dear"));
}

TEST(ClubSandbox, AQuestionChangesNothing) {
  ClubCampaign club(RulesThatDo("", "require = [{ that = \"roll('D6') > 3\" }]"));
  EXPECT_THAT(club.Try("ash", "try").sentence, HasSubstr("only an effect can call `roll`"));
  EXPECT_EQ(club.Form("ash", "try").unavailable().reason(), "SCRIPT_ERROR");
}

TEST(ClubSandbox, ABrokenViewScriptStopsNothing) {
  ClubCampaign club(
      "computed = [{ id = 'a', is = 'it.b' }, { id = 'b', is = 'it.a' }]\nranking = ['a']\n"
      "[club.on]\nawaited = 'while true do end'");
  club.Play("ash", "birch", "ash");
  club.Restart();
  EXPECT_EQ(club.Cell("seats", "ash", "a"), "");
  EXPECT_THAT(club.Fact("script-error"), HasSubstr("too deeply"));
}

TEST(ClubSandbox, ABrokenVictoryHookCanBeMended) {
  ClubCampaign club(
      RulesThatDo("add(me, 'renown', 1)", "[club.on]\nvictory = 'seat(\"ash\").renown > 0 and 5'"));
  EXPECT_THAT(club.Try("ash", "try").sentence, HasSubstr("must give a player"));
  club.Set("on.victory=nil");
  EXPECT_EQ(club.Try("ash", "try"), "OK");
}

}  // namespace
}  // namespace muster::test
