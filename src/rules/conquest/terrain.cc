// Terrain: the first army ever to enter a hex rolls for it, and the only country with an army in a
// hex at a turn's end owns it.

#include "rules/conquest/rules.h"
#include "text/english.h"

namespace muster::rules::conquest {
namespace {

constexpr Dice kD100{1, 100};

const pb::Terrain& TerrainFor(const Board& board, int roll) {
  return *std::ranges::find_if(board.rules().terrains(),
                               [&](const pb::Terrain& terrain) { return roll <= terrain.up_to(); });
}

std::string RollGround(GameUpdate& update, const std::string& hex, const std::string& seat) {
  const Board board(update);
  for (int attempt = 1;; ++attempt) {
    const int roll =
        update.Roll(kD100, absl::StrCat("ground / ", hex, " / ", Ordinal(attempt), " try"), seat);
    if (roll <= board.rules().ground_up_to()) return TerrainFor(board, roll).id();
  }
}

}  // namespace

void Explore(GameUpdate& update, const std::string& hex, const std::string& seat) {
  auto explored =
      Make<pb::HexExplored>({.hex = hex, .roll = update.Roll(kD100, "terrain / " + hex, seat)});
  const pb::Terrain& terrain = TerrainFor(Board(update), explored.roll());
  pb::Land& land = *explored.mutable_land();
  land.set_terrain(terrain.id());
  if (terrain.has_ground()) land.set_ground(RollGround(update, hex, seat));
  if (terrain.mine()) land.set_mine(update.Roll(kD100, "mine / " + hex, seat));
  if (!terrain.twin().empty() && update.Roll(kD100, "land / " + hex, seat) > terrain.twin_above()) {
    land.set_terrain(terrain.twin());
  }
  update.EmitPublic(explored);
}

void TouchFinder(GameUpdate& update, const Army& army) {
  const Board board(update);
  const pb::Terrain& land = board.terrain(army.at);
  const pb::Alignment alignment = board.country(army.seat).alignment;
  const int64_t change = board.Points(army) * land.favour_percent() / 100;
  const bool takes_sides =
      land.favours() == pb::ALIGNMENT_GOOD || land.favours() == pb::ALIGNMENT_EVIL;
  if (change == 0 || !takes_sides || alignment == pb::ALIGNMENT_NEUTRAL) return;

  const auto touched = Make<pb::LandTouched>(
      {.army = army.id, .points = alignment == land.favours() ? change : -change});
  update.EmitPublic(
      touched, touched.points() > 0
                   ? Transfer(change, CounterAccount("gifts"), ArmyAccount(army.id), "gift")
                   : Transfer(change, ArmyAccount(army.id), CounterAccount("losses"), "losses"));
}

void TakeHexes(GameUpdate& update) {
  const Board board(update);
  for (const std::string& hex : board.OccupiedHexes()) {
    const std::vector<std::string> present = board.CountriesIn(hex);
    const Land before = board.state().lands.at(hex);
    // Of several team-mates, the first in the order of the seats takes it.
    const auto is_with_first = [&](const std::string& seat) {
      return board.system().AreTeamMates(seat, present.front());
    };
    // A pact keeps a partner's hex safe from an army that retreated into it.
    if (!std::ranges::all_of(present, is_with_first) || board.IsLocked(hex) ||
        (!before.owner.empty() && !board.system().AreEnemies(before.owner, present.front()))) {
      continue;
    }
    update.EmitPublic(Make<pb::HexTaken>({.hex = hex, .seat = present.front()}));
    update.PlaceLost(before.owner, hex);
    if (!before.ever_owned) OfferGift(update, hex, present.front());
  }
}

}  // namespace muster::rules::conquest
