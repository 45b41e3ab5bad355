#include "server/secret_pairs.h"

#include <algorithm>
#include <iterator>

#include "absl/strings/str_cat.h"

namespace muster::server {
namespace {

using Steps = std::vector<Step>;

Steps operator+(Steps first, const Steps& then) {
  first.insert(first.end(), then.begin(), then.end());
  return first;
}

// Replacements wait half as long, so that a roll of 3 is ready next turn.
SecretPair InStorm(const std::string& name, Steps steps) {
  return {name,
          {"storm-of-chaos", {"reserves", "casualties"}, {"calendar.scale=monthly"}},
          "empire",
          "chaos",
          std::move(steps)};
}

Step RosterOf(const std::string& army, const std::string& unit, const std::string& points = "200") {
  return {"empire", absl::StrCat("roster army=", army, " units.0.name=", unit,
                                 " units.0.models=20 units.0.points=", points)};
}

// Chaos has the initiative, and nobody spends anything.
Steps QuietTurn() {
  return {{"referee", "begin-turn", "1 1 1 1 6 1"}, {"chaos", "pass"}, {"empire", "pass"}};
}

Steps BattleAtAltdorf() {
  return Steps{{"override", "set-position army=swords-of-chaos at=altdorf"}} + QuietTurn();
}

// The Army of Reikland wins it and four models fall, worth 10 points each. `dice` are their
// casualty rolls, of which two must fail, and then 3D6 for each of those.
Steps VictoryAtAltdorf(const std::string& unit, const std::string& dice) {
  return BattleAtAltdorf() +
         Steps{{"empire", absl::StrCat("report battle=altdorf-turn-1 winner=empire fallen.0.unit=",
                                       unit, " fallen.0.models=4 fallen.0.cost=10")},
               {"referee for chaos", "confirm battle=altdorf-turn-1", dice},
               {"referee for chaos", "retreat army=swords-of-chaos to=nuln", "6"}};
}

std::vector<SecretPair> StormPairs() {
  const Step next_turn = QuietTurn().front();
  return {
      InStorm("WhatARosterHolds",
              {{"empire", RosterOf("reikland", "{Halberdiers|Knights}", "{200|900}").line, "",
                "{A shield wall|A charge}"},
               next_turn}),
      InStorm("WhichArmyHadARoster", {RosterOf("{reikland|middenlanders}", "Halberdiers"),
                                      {"override", "set-status army=reikland status=destroyed"}}),
      InStorm("HowManyAreUnavailable",
              Steps{RosterOf("reikland", "Halberdiers"),
                    {"referee", "mark-unavailable army=reikland unit=halberdiers models={1|20}"}} +
                  BattleAtAltdorf() +
                  Steps{{"chaos",
                         "report battle=altdorf-turn-1 winner=chaos losses.0.army=reikland "
                         "losses.0.points=50"}}),
      InStorm("WhetherARosterMustBeTrimmed",
              Steps{RosterOf("reikland", "Halberdiers", "{200|2000}"),
                    {"referee", "adjust account=army:reikland amount=-100"}} +
                  BattleAtAltdorf()),
      InStorm("WhoFell", BattleAtAltdorf() +
                             Steps{{"empire",
                                    "report battle=altdorf-turn-1 winner=empire "
                                    "fallen.0.unit={Halberdiers|Knights} fallen.0.models={8|2} "
                                    "fallen.0.cost={10|40}"}}),
      InStorm("WhoWasEliminatedAndForHowLong",
              VictoryAtAltdorf("Halberdiers", "{6 6 1 1 1 1 1 1 1 1|1 1 4 5 6 6 6 5 5 5}") +
                  Steps{next_turn}),
      InStorm("WhichReplacementsWereLost",
              VictoryAtAltdorf("Halberdiers", "{6 6 1 1 3 3 3|1 1 6 6 5 5 5} 3 3 3") +
                  Steps{{"override", "set-owner territory=altdorf owner=chaos"}}),
      InStorm("WhoRejoined",
              VictoryAtAltdorf("{Halberdiers|Knights}", "6 6 1 1 1 1 1 1 1 1") +
                  Steps{next_turn, {"empire", "rejoin army=reikland unit={halberdiers|knights}"}}),
  };
}

// The North's home is 0603 and the East's is 1006. The first turn has begun.
SecretPair InConquest(const std::string& name, const Steps& steps) {
  return {name,
          {"hex-conquest", {"casualties"}},
          "north",
          "east",
          Steps{{"referee", "begin-turn"}} + steps};
}

std::vector<SecretPair> ConquestPairs() {
  const Step opening{"referee", "close-phase"};
  const Step next_turn{"referee", "begin-turn"};
  return {
      InConquest("WhatIsOrdered",
                 {{"north", "{move army=north-army to=0604|raise name=Guard at=0603 points=900}",
                   "", "{South|Home}"},
                  {"north", "ready"}}),
      InConquest("WhatWasTakenBack",
                 {{"north", "move army=north-army to={0604|0602}"}, {"north", "cancel"}, opening}),
      InConquest("WhatLapsed", {{"north", "resupply army=north-army points={5000|6000}"},
                                {"referee", "adjust account=reserve:north amount=-6000"},
                                opening}),
      InConquest("WhoWasHired",
                 {{"north", "hire army=north-army name={Morwen|Ulric} points=300"}, opening}),
      InConquest("WhoseRostersMerged",
                 {{"north", "raise name=Guard at=0603 points=500"},
                  opening,
                  next_turn,
                  {"north", RosterOf("north-guard", "{Halberdiers|Knights}").line},
                  {"north", "merge army=north-guard into=north-army"},
                  opening}),
      InConquest("WhatASlipSays", {{"override", "set-position army=east-army at=0603"},
                                   opening,
                                   opening,
                                   {"referee", "rule battle=0603 winner=draw"},
                                   {"north", "{remain|withdraw army=north-army}"},
                                   {"north", "ready"}}),
  };
}

SecretPair InAmbush(const std::string& name, const Steps& steps) {
  return {name, {"baggage-train"}, "empire", "chaos", steps};
}

// Both units are in the vanguard.
std::vector<SecretPair> AmbushPairs() {
  const Steps column = {{"high-elves", "deploy"}, {"empire", "deploy"}, {"levy", "deploy"}};
  return {
      InAmbush(
          "WhichTokenIsTheBluff",
          Steps{{"empire", "send-outrider unit=town-pikes-1 real={odd|even}", "", "{Left|Right}"}} +
              column + Steps{{"dark-elves", "deploy sections=0-1"}}),
      InAmbush("WhoRodeOutAndWasRecalled",
               {{"empire", "send-outrider unit={town-pikes-1|town-pikes-4} real=odd"},
                {"empire", "recall-outrider unit={town-pikes-1|town-pikes-4}"}}),
  };
}

}  // namespace

std::vector<SecretPair> SecretPairs() {
  std::vector<SecretPair> pairs = StormPairs();
  std::ranges::move(ConquestPairs(), std::back_inserter(pairs));
  std::ranges::move(AmbushPairs(), std::back_inserter(pairs));
  return pairs;
}

}  // namespace muster::server
