// Battles: the sheet that the players take to the table, and what its result does to the map.

#include "absl/numeric/int128.h"
#include "absl/strings/str_join.h"
#include "rules/conquest/rules.h"
#include "rules/kit/battles/battles.h"
#include "rules/kit/sealed_orders/orders.h"
#include "text/english.h"

namespace muster::rules::conquest {
namespace {

using battles::Battle;
using battles::Battles;

SheetLine LineFor(const Board& board, const Army& army) {
  std::vector<std::string> notes;
  if (board.Strength(army) != board.Points(army)) {
    notes.push_back(Grouped(board.Points(army)) + " in the books, to which losses are scaled");
  }
  if (army.levy) notes.emplace_back("Called to arms: core troops, led only by heroes");
  if (army.sheltering) notes.emplace_back("Sheltering, and cannot shelter again");
  return {army.seat, army.id, absl::StrJoin(notes, ". "), board.Strength(army)};
}

void AddGroundLines(const Board& board, const std::string& hex, BattleSheet& sheet) {
  const Land& land = board.state().lands.at(hex);
  const pb::Terrain& terrain = board.terrain(hex);
  const std::string& list =
      (land.ground.empty() ? terrain : board.system().Terrain(land.ground)).battlefield();
  sheet.push_back(
      {"", "terrain", Titled(land.terrain) + (land.ground.empty() ? "" : " on " + land.ground)});
  sheet.push_back({"", "battlefield",
                   list.empty() ? "Roll on the list that best suits the terrain"
                                : absl::StrCat("Roll on the list for ", list)});
  if (terrain.fortress()) sheet.push_back({"", "siege", "Fought as a siege"});
}

void AskForSlips(GameUpdate& update, const std::string& hex) {
  const std::vector<std::string> sides = Board(update).Combatants(hex);
  if (sides.empty()) return;
  update.EmitPublic(Make<pb::SlipsAsked>({.hex = hex}));
  orders::Orders::In(update).Ask(update, orders::pb::STEP_CHOICE, sides);
}

// The winner's partners in a pact have not lost to it, and stay.
void DriveOffLosers(GameUpdate& update, const battles::PastBattle& battle) {
  const Board board(update);
  std::vector<Retreat> retreats;
  for (const battles::Side& side : battle.sides) {
    if (std::ranges::count(TeamOf(battle.sides, battle.winner), side.seat) > 0 ||
        !board.system().AreEnemies(side.seat, battle.winner)) {
      continue;
    }
    const int hexes = battle.major.contains(side.seat) ? board.rules().major_retreat()
                                                       : board.rules().marginal_retreat();
    for (const std::string& army : board.ArmyIds(battle.place, side.seat)) {
      if (board.Points(board.army(army)) == 0) continue;  // It is about to be destroyed.
      retreats.push_back(RetreatFor(board, board.army(army), hexes, /*beaten=*/true));
    }
  }
  for (const Retreat& retreat : retreats) OrderRetreat(update, retreat);
}

}  // namespace

void Conquest::AddToBattleSheet(const GameView& game, const Battle& battle,
                                BattleSheet& sheet) const {
  const Board board(game);
  bool all_large = true;
  for (const auto& [seat, armies, team] : battle.sides) {
    int64_t points = 0;
    for (const std::string& army : armies) {
      sheet.push_back(LineFor(board, board.army(army)));
      points += board.Strength(board.army(army));
    }
    all_large &= points > settings().long_battle_above();
    int bonus = 0;
    for (const std::string& hex : board.HexesOf(seat))
      bonus += board.terrain(hex).first_turn_bonus();
    if (bonus > 0)
      sheet.push_back({seat, "altars", Signed(bonus) + " to the roll for the first turn"});
  }
  AddGroundLines(board, battle.place, sheet);
  sheet.push_back(
      {"", "length",
       Count(all_large ? settings().long_battle_turns() : settings().short_battle_turns(),
             "turn")});
}

// The hex's owner defends it. Between others, the attacker is the one that marched in.
std::string Conquest::AttackerIn(const GameView& game, const Battle& battle) const {
  const Board board(game);
  const auto marched = [&](const std::string& army) { return !board.army(army).came_from.empty(); };
  const auto aggression = [&](const battles::Side& side) {
    return std::pair(side.seat != board.Owner(battle.place),
                     std::ranges::any_of(side.armies, marched));
  };
  return std::ranges::max(battle.sides, {}, aggression).seat;
}

int64_t Conquest::BookValue(const GameView& game, const std::string& army, int64_t points) const {
  const Board board(game);
  if (!board.HasArmy(army)) return points;
  const int64_t strength = board.Strength(board.army(army));
  const int64_t worth = board.Points(board.army(army));
  if (strength == worth) return points;
  return static_cast<int64_t>(absl::int128(points) * worth / strength);
}

void OpenBattles(GameUpdate& update) {
  const Board board(update);
  for (const std::string& hex : board.OccupiedHexes()) {
    const std::vector<battles::Side> sides = SidesIn(board, hex);
    if (!sides.empty() && !board.IsLocked(hex)) Battles::In(update).Open(update, hex, sides);
  }
}

bool SettleADecidedBattle(GameUpdate& update) {
  const Board board(update);
  const Battles& battles = Battles::In(update);
  const auto decided = std::ranges::find_if(battles.open(), &Battle::decided);
  if (decided == battles.open().end()) return false;

  const battles::PastBattle battle = battles.Count(update, std::string(decided->id));
  if (battle.is_void())
    return true;  // The armies stay, and meet again next turn unless one leaves.
  update.EmitPublic(Make<pb::BattleOver>({.hex = battle.place}));
  if (!battle.winner.empty()) DriveOffLosers(update, battle);
  DestroySpentArmies(update);
  if (battle.winner.empty()) {
    AskForSlips(update, battle.place);
  } else {
    std::vector<std::string> winners;
    for (const std::string& seat : TeamOf(battle.sides, battle.winner)) {
      std::ranges::move(board.ArmyIds(battle.place, seat), std::back_inserter(winners));
    }
    OfferAdvances(update, winners);
  }
  return true;
}

bool AwaitsABattle(const Board& board) {
  return std::ranges::any_of(Battles::In(board.game()).open(), [&](const Battle& battle) {
    return battle.carried_in < board.game().turn();
  });
}

}  // namespace muster::rules::conquest
