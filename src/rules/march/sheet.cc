// The sheet that the players take to the table: the scenario, and every modifier.

#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "rules/kit/battles/battle.h"
#include "rules/kit/view/builders.h"
#include "rules/march/rules.h"
#include "text/english.h"

namespace muster::rules::march {
namespace {

using absl::StrCat;

std::string HowItIsFought(const Board& board, const Engagement& engagement) {
  const std::string who = board.NameOf(engagement.principals);
  switch (engagement.scenario) {
    case pb::SCENARIO_SIEGE:
      return StrCat(
          "Siege, with ", who, " defending",
          engagement.walls ? "" : ". With no leader, they have no benefit from the walls");
    case pb::SCENARIO_AMBUSH:
      return "Ambush, laid by " + who;
    case pb::SCENARIO_TEMPORARY_FORTIFICATIONS:
      return "Temporary fortifications, built by " + who;
    case pb::SCENARIO_LAST_STAND:
      return StrCat("Last stand, with ", who,
                    " defending. If they win on victory points, the attackers must withdraw");
    case pb::SCENARIO_BREAK_THROUGH:
      return StrCat("Break-through, by ", who,
                    ". If they win on victory points, they may leave by any hex side");
    case pb::SCENARIO_SURPRISE_ATTACK:
      return "Surprise attack, by " + who;
    default:
      return "Meeting engagement";
  }
}

void AddAmbushLines(const Board& board, const AmbushTest& test, BattleSheet& sheet) {
  int target = test.leadership;
  sheet.push_back(
      {"", "ambush-leadership",
       StrCat(test.leadership, ", of the leader of ", board.system().ArmyName(test.army))});
  for (const auto& [cause, amount] : test.modifiers) {
    sheet.push_back({"", "ambush-modifier",
                     StrCat(Signed(amount), " for ",
                            absl::StrReplaceAll(cause, {{"-mp-", " MP "}, {"-", " "}}))});
    target += amount;
  }
  sheet.push_back({"", "ambush-test",
                   StrCat("Rolled ", test.roll, " against ", target, ": ",
                          test.passed ? "the ambush is sprung"
                                      : "the victims go first, with their war machines ready")});
}

SheetLine LineFor(const Board& board, const Engagement& engagement, const Formation& formation) {
  std::vector<std::string> notes = {
      Titled(formation.garrison ? "garrison" : board.SizeOf(formation).id())};
  if (formation.ep > 0 && board.rules().exhaustion().on()) {
    notes.push_back(StrCat(formation.ep, " EP: ", EffectsOf(board.rules(), formation.ep)));
  }
  const bool ready = Has(engagement.ready, formation.id);
  if (const auto flank = engagement.flanking.find(formation.id);
      flank != engagement.flanking.end()) {
    notes.push_back(StrCat("Arrives on game turn ", flank->second, " as a flank attack"));
  } else if (engagement.scenario == pb::SCENARIO_AMBUSH &&
             Has(engagement.principals, formation.seat)) {
    notes.emplace_back(ready ? "Deploys in ambush" : "Not prepared: arrives on game turn 2");
  } else if (ready) {
    notes.emplace_back("Fortified");
  }
  return {formation.seat, formation.id, absl::StrJoin(notes, ". "), board.Points(formation)};
}

void AddGroundLines(const Board& board, const std::string& hex, BattleSheet& sheet) {
  const Ground& ground = board.atlas()[hex];
  sheet.push_back({"", "terrain",
                   Titled(ground.terrain->id()) +
                       (std::ranges::any_of(ground.edges, &Edge::road) ? ", with a road" : "")});
}

}  // namespace

// Those who lay an ambush or spring a surprise attack. In any other scenario its principals defend,
// and with none, those who came first.
std::string March::AttackerIn(const GameView&, const battles::Battle& battle) const {
  std::string defender = battle.sides.front().seat;
  const auto found = state().engagements.find(battle.id);
  if (found != state().engagements.end() && !found->second.principals.empty()) {
    const Engagement& engagement = found->second;
    if (engagement.scenario == pb::SCENARIO_AMBUSH ||
        engagement.scenario == pb::SCENARIO_SURPRISE_ATTACK) {
      return engagement.principals.front();
    }
    defender = engagement.principals.front();
  }
  for (const battles::Side& side : battle.sides) {
    if (!battle.Together(side.seat, defender)) return side.seat;
  }
  return defender;
}

void March::AddToBattleSheet(const GameView& game, const battles::Battle& battle,
                             BattleSheet& sheet) const {
  const Board board(game);
  const auto found = state().engagements.find(battle.id);
  if (found == state().engagements.end()) return;
  const Engagement& engagement = found->second;
  sheet.push_back({"", "scenario", HowItIsFought(board, engagement)});
  sheet.push_back({"", "day", StrCat("The ", Ordinal(engagement.day), " day of battle")});
  AddGroundLines(board, battle.place, sheet);
  if (engagement.scenario == pb::SCENARIO_AMBUSH) AddAmbushLines(board, engagement.ambush, sheet);

  for (const battles::Side& side : battle.sides) {
    if (side.team != side.seat)
      sheet.push_back({side.seat, "side", "With " + game.NameOf(side.team)});
    for (const std::string& army : side.armies) {
      sheet.push_back(LineFor(board, engagement, board.formation(army)));
    }
  }
  for (const auto& [seat, force] : engagement.sewers) {
    sheet.push_back({seat, "sewers",
                     force.game_turn == 0 ? "Waiting for their first test"
                                          : StrCat("Game turn ", force.game_turn, ": ",
                                                   EmergenceInWords(force.emergence)),
                     force.points});
  }
}

}  // namespace muster::rules::march
