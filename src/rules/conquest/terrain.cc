// Terrain: the first army ever to enter a hex rolls for it, and the only country with an army in a
// hex at a turn's end owns it.

#include "base/words.h"
#include "rules/conquest/sections.h"

namespace muster::rules::conquest {
namespace {

constexpr Dice kD100{1, 100};

const pb::Terrain& TerrainFor(const Board& board, int roll) {
  return *std::ranges::find_if(board.rules().terrains(),
                               [&](const pb::Terrain& terrain) { return roll <= terrain.up_to(); });
}

std::string RollGround(Play& play, const std::string& hex, const std::string& seat) {
  const Board board(play);
  for (int attempt = 1;; ++attempt) {
    const int roll =
        play.Roll(kD100, absl::StrCat("ground / ", hex, " / ", Ordinal(attempt), " try"), seat);
    if (roll <= board.rules().ground_up_to()) return TerrainFor(board, roll).id();
  }
}

}  // namespace

void Explore(Play& play, const std::string& hex, const std::string& seat) {
  pb::HexExplored explored;
  explored.set_hex(hex);
  explored.set_roll(play.Roll(kD100, "terrain / " + hex, seat));
  const pb::Terrain& terrain = TerrainFor(Board(play), explored.roll());
  pb::Land& land = *explored.mutable_land();
  land.set_terrain(terrain.id());
  if (terrain.has_ground()) land.set_ground(RollGround(play, hex, seat));
  if (terrain.mine()) land.set_mine(play.Roll(kD100, "mine / " + hex, seat));
  if (!terrain.twin().empty() && play.Roll(kD100, "land / " + hex, seat) > terrain.twin_above()) {
    land.set_terrain(terrain.twin());
  }
  play.Announce(explored);
}

void TouchFinder(Play& play, const Army& army) {
  const Board board(play);
  const pb::Terrain& land = board.terrain(army.at);
  const pb::Alignment alignment = board.country(army.seat).alignment;
  const int64_t change = board.Points(army) * land.favour_percent() / 100;
  const bool takes_sides =
      land.favours() == pb::ALIGNMENT_GOOD || land.favours() == pb::ALIGNMENT_EVIL;
  if (change == 0 || !takes_sides || alignment == pb::ALIGNMENT_NEUTRAL) return;

  pb::LandTouched touched;
  touched.set_army(army.id);
  touched.set_points(alignment == land.favours() ? change : -change);
  play.Announce(touched, touched.points() > 0
                             ? Transfer(change, Counter("gifts"), PointsOf(army.id), "gift")
                             : Transfer(change, PointsOf(army.id), Counter("losses"), "losses"));
}

void TakeHexes(Play& play) {
  const Board board(play);
  for (const std::string& hex : board.OccupiedHexes()) {
    const std::vector<std::string> present = board.CountriesIn(hex);
    const Land before = board.state().lands.at(hex);
    // A pact keeps a partner's hex safe from an army that retreated into it.
    if (present.size() > 1 || board.IsLocked(hex) ||
        (!before.owner.empty() && !board.host().AreEnemies(before.owner, present.front()))) {
      continue;
    }
    pb::HexTaken taken;
    taken.set_hex(hex);
    taken.set_seat(present.front());
    play.Announce(taken);
    play.PlaceLost(before.owner, hex);
    if (!before.ever_owned) OfferGift(play, hex, present.front());
  }
}

}  // namespace muster::rules::conquest
