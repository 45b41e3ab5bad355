#include "server/secrecy/secret_pairs.h"

#include <algorithm>
#include <iterator>

#include "absl/strings/str_cat.h"
#include "support/requests.h"

namespace muster::server {
namespace {

using Steps = std::vector<PairedCommand>;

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

PairedCommand RosterOf(const std::string& army, const std::string& unit,
                       const std::string& points = "200") {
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

// Reikland have a general and a regiment, and draw a battle with these fallen.
SecretPair AfterADraw(const std::string& name, const Steps& before, const std::string& fallen,
                      const std::string& dice, const Steps& after = {}) {
  const PairedCommand roster{
      "empire",
      "roster army=reikland units.0.name=General units.0.models=1 units.0.points=90 "
      "units.0.role=character units.0.wounds=3 units.0.items.0.name=Orb "
      "units.0.items.0.points=9 units.0.items.0.uses=2 "
      "units.1.name=Guard units.1.models=5 units.1.points=50"};
  SecretPair pair =
      InStorm(name, Steps{roster} + before + BattleAtAltdorf() +
                        Steps{{"empire", "report battle=altdorf-turn-1 winner=draw " + fallen},
                              {"referee for chaos", "confirm battle=altdorf-turn-1", dice},
                              {"chaos", "retreat army=swords-of-chaos to=nuln"}} +
                        after);
  pair.setup.modules.emplace_back("veterans");
  return pair;
}

std::vector<SecretPair> AftermathPairs() {
  const std::string general = "fallen.0.unit=general fallen.0.";
  return {
      AfterADraw("WhatWoundsWereLost", {}, general + "wounds=2", "{1 1|6 6}"),
      AfterADraw("WhatBecameOfAnItem", {}, general + "{destroyed|used}=orb", ""),
      AfterADraw("WhenAnItemComesBack", {}, general + "used=orb fallen.0.times=2", "{1 1 1|6 6 6}",
                 {QuietTurn().front()}),
      AfterADraw("WhetherTroopsWereLeft", {},
                 general + "routed=true fallen.1.unit=guard fallen.1.models=0 "
                           "fallen.1.routed={true|false}",
                 ""),
      AfterADraw("WhatHonoursAUnitHas",
                 {{"empire", "elite army=reikland unit=guard rerolls={0|3}"},
                  {"empire", "feat army=reikland unit=general name={Parry|Lunge}"}},
                 "fallen.0.unit=guard fallen.0.routed=true", ""),
  };
}

// The Empire's losses are 0 either way. Its general's wounds are rolled for once the game counts.
std::vector<SecretPair> ListingPairs() {
  const Steps battle =
      Steps{{"empire",
             "roster army=reikland units.0.name=General units.0.models=1 units.0.points=90 "
             "units.0.role=character units.0.wounds=3"}} +
      BattleAtAltdorf();
  const std::string wounds = " {|fallen.0.unit=general fallen.0.wounds=2}";
  const std::string draw = "report battle=altdorf-turn-1 winner=draw";
  const std::string confirm = "confirm battle=altdorf-turn-1";
  // Where the last game is left unconfirmed, the opponent goes on to preview its confirmation.
  const PairedCommand two_games{"referee", "agree-games battle=altdorf-turn-1 games=2"};
  return {
      InStorm(
          "WhetherAReportListedFallen",
          battle +
              Steps{two_games, {"chaos", draw}, {"empire", confirm}, {"empire", draw + wounds}}),
      InStorm("WhetherACountedReportListedFallen",
              battle + Steps{{"empire", draw + wounds}, {"referee for chaos", confirm, "{|6 6}"}}),
      InStorm("WhetherAConfirmationListedFallen",
              battle + Steps{{"chaos", draw}, {"referee for empire", confirm + wounds, "{|6 6}"}}),
      InStorm(
          "WhetherAnEarlierGameListedFallen",
          battle +
              Steps{two_games, {"chaos", draw}, {"empire", confirm + wounds}, {"empire", draw}}),
  };
}

std::vector<SecretPair> StormPairs() {
  const PairedCommand next_turn = QuietTurn().front();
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
                                    "report battle=altdorf-turn-1 game=1 winner=empire "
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
  const PairedCommand opening{"referee", "close-phase"};
  const PairedCommand next_turn{"referee", "begin-turn"};
  return {
      InConquest("WhatIsOrdered",
                 {{"north", "{move army=north-army to=0604|raise name=Guard at=0603 points=900}",
                   "", "{South|Home}"},
                  {"north", "ready"}}),
      InConquest("WhetherAnythingIsOrdered", {{"north", "{|move army=north-army to=0604}"},
                                              {"north", "{|raise name=Guard at=0603 points=900}"},
                                              {"north", "ready"},
                                              {"north", "unready"},
                                              {"north", "{|cancel order=1}"}}),
      InConquest("WhatWasTakenBack", {{"north", "move army=north-army to={0604|0602}"},
                                      {"north", "ready"},
                                      {"north", "unready"},
                                      {"north", "cancel"},
                                      opening}),
      InConquest("WhatLapsed", {{"north", "resupply army=north-army points={5000|6000}"},
                                {"north", "ready"},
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
                                   {"north", "{|withdraw army=north-army}"},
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

// The first turn has begun, in good weather.
SecretPair InMarch(const std::string& name, const std::string& keeper, const Steps& steps) {
  return {
      name, {"grand-march"}, keeper, "wildwood", Steps{{"referee", "begin-turn", "4 4"}} + steps};
}

std::vector<SecretPair> MarchPairs() {
  const PairedCommand opening{"referee", "close-phase", "6 6 5 5 4 4 3 3"};
  const std::string unit = " unit={Slaves|Runners} models={2|4} cost={20|10}";
  return {
      InMarch("WhetherItRestsOrLiesInAmbush", "albrand",
              {{"override", "set-exhaustion army=albrand-vanguard ep=2"},
               {"albrand", "plan army=albrand-vanguard then={rest|ambush}"},
               opening}),
      InMarch("WhetherAnythingIsPlanned", "albrand",
              {{"albrand", "{|plan army=albrand-vanguard to=0403}"}, {"albrand", "ready"}}),
      InMarch("WhyItWentNoFurther", "albrand",
              {{"albrand", "plan army=albrand-vanguard {to=0403|then=rest}"},
               {"override", "set-position army=albrand-host at=0403"},
               {"referee", "adjust account=army:albrand-host amount=1000"},
               opening}),
      InMarch("WhoWasSplitOff", "albrand",
              {{"albrand", RosterOf("albrand-host", "{Halberdiers|Knights}").line},
               {"albrand", "split army=albrand-host name=Wing unit={halberdiers|knights} models=5"},
               opening}),
      InMarch("WhoWasEaten", "skullcrag",
              {{"skullcrag", "eat army=skullcrag-host unit={Goblins|Snotlings} models=1 cost=150"},
               {"referee", "close-phase", "1 2 3 4 6 6 5 5 4 4 3 3"}}),
      InMarch("WhoWasPutUpForAToll", "albrand",
              {{"referee", "adjust account=army:skullcrag-outriders amount=-300"},
               {"override", "set-position army=skullcrag-outriders at=0303"},
               opening,
               {"albrand", "take-losses army=albrand-vanguard" + unit}}),
      InMarch("WhoWentDownTheSewers", "rotwarren",
              {{"override", "set-position army=rotwarren-host at=0202"},
               opening,
               {"rotwarren", "dispatch army=rotwarren-host" + unit}}),
  };
}

// Units are public, with a secret oath. Relics are their owner's secret, and curses the referee's.
SecretPair InClub(const std::string& name, const Steps& steps, const std::string& more = "") {
  const std::string settings =
      "kinds.0.fields.2.id=oath kinds.0.fields.2.audience=owner kinds.1.id=relic "
      "kinds.1.audience=owner "
      "kinds.2.id=curse kinds.2.audience=referee counters.0.id=plots counters.0.audience=owner "
      "decks.0.id=finds decks.0.face_down=true decks.0.makes=relic decks.0.cards.0.name=Orb "
      "decks.0.cards.1.name=Crown decks.0.cards.2.name=Horn " +
      more;
  return {name, {"open", {}, test::WordsOf(settings)}, "ash", "birch", steps};
}

SecretPair InBorderWar(const std::string& name, const Steps& steps) {
  return {name,
          {.file = MUSTER_SOURCE_DIR "/tests/fixtures/rules/border-war.toml"},
          "ash",
          "birch",
          steps};
}

std::vector<SecretPair> ClubPairs() {
  const PairedCommand unit{"ash", "make kind=unit name=Guard"};
  const PairedCommand relic{"ash", "make kind=relic name={Orb|Crown}", "", "{Round|Gold}"};
  return {
      InClub("WhatBecameOfASecretThing",
             {unit,
              relic,
              {"ash", "put thing={Orb|Crown} inside=Guard"},
              {"ash", "change thing={Orb|Crown} field=name value={Eye|Cap}"},
              {"ash", "hand-over thing=Guard to=cedar"}}),
      InClub("WhatASecretValueIs", {unit,
                                    {"ash", "change thing=Guard field=oath value={Gold|Blood}"},
                                    {"ash", "add counter=plots amount={1|4}"}}),
      InClub("WhatOnlyTheRefereeKnows",
             {{"birch", "make kind=unit name=Guard"},
              {"referee", "make side=birch kind=curse name={Rot|Doom} inside=birch-guard"},
              {"birch", "hand-over thing=Guard to=ash"}}),
      InClub("WhichCardWasDrawn", {{"referee", "draw side=ash", "{1|3}"}}),
      InClub("WhatASecretListHolds",
             {{"ash",
               "roster units.0.name=Guard units.0.models=1 units.0.points=9{| units.1.name=Scouts "
               "units.1.models=2 units.1.points=5}"}},
             "kinds.0.audience=owner"),
      InBorderWar("WhatASecretActionRolled", {{"referee for ash", "plot", "{1|3}"}}),
      InBorderWar("WhichSecretActionItWas", {{"referee for ash", "{plot|scheme}", "2"}}),
      InBorderWar("WhereASecretPieceIs",
                  {{"referee", "close-phase"}, {"ash", "send to={mill|port}"}}),
      InBorderWar("WhichActionWasSealed",
                  {{"ash", "{march army=ash-ash-guard to=mill|}"}, {"ash", "ready"}}),
  };
}

}  // namespace

std::vector<SecretPair> SecretPairs() {
  std::vector<SecretPair> pairs = StormPairs();
  std::ranges::move(AftermathPairs(), std::back_inserter(pairs));
  std::ranges::move(ListingPairs(), std::back_inserter(pairs));
  std::ranges::move(ConquestPairs(), std::back_inserter(pairs));
  std::ranges::move(AmbushPairs(), std::back_inserter(pairs));
  std::ranges::move(MarchPairs(), std::back_inserter(pairs));
  std::ranges::move(ClubPairs(), std::back_inserter(pairs));
  return pairs;
}

}  // namespace muster::server
