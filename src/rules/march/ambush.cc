// Ambush: for the side that came first, without temporary allies, on the first day. Its leader
// tests Ld, and on a failure the victims go first.

#include "rules/march/rules.h"

namespace muster::rules::march {
namespace {

int TerrainModifier(const Board& board, const Formation& ambusher, const Team& victims) {
  const pb::Terrain& terrain = *board.atlas()[ambusher.at].terrain;
  const auto lurks = [&](const Formation* one) { return one->race == terrain.lurkers(); };
  const bool against = std::ranges::any_of(board.FormationsIn(ambusher.at, victims), lurks);
  if (lurks(&ambusher)) return against ? terrain.between_lurkers() : terrain.by_lurkers();
  return against ? terrain.against_lurkers() : terrain.ambush();
}

pb::AmbushTest TestFor(const Board& board, const Formation& ambusher, const Team& victims) {
  const pb::Ambush& rules = board.rules().ambush();
  const Ground& ground = board.atlas()[ambusher.at];
  int longest = 0;
  for (const Formation* victim : board.FormationsIn(ambusher.at, victims)) {
    longest = std::max(longest, victim->lingered);
  }

  auto test = Make<pb::AmbushTest>(
      {.army = ambusher.id, .leadership = LeaderOf(board, ambusher).leadership});
  const auto add = [&](const std::string& cause, int amount) {
    if (amount == 0) return;
    pb::Modifier& modifier = *test.add_modifiers();
    modifier.set_cause(cause);
    modifier.set_amount(amount);
  };
  add(ground.terrain->id(), TerrainModifier(board, ambusher, victims));
  add("road", std::ranges::any_of(ground.edges, &Edge::road) ? rules.road() : 0);
  add("preparation", std::min(ambusher.prepared - 1, rules.most_preparation()));
  add("enemy-mp-in-the-hex", -longest);
  add("exhaustion", Weariness(board, ambusher));
  return test;
}

int TargetOf(const pb::AmbushTest& test) {
  int target = test.leadership();
  for (const pb::Modifier& modifier : test.modifiers()) target += modifier.amount();
  return target;
}

}  // namespace

Ids AmbushersIn(const Board& board, const std::string& hex, const Team& team) {
  Ids armies;
  const bool with_temporary_allies = team != board.TeamsIn(hex).front();
  if (!board.rules().ambush().on() || board.state().day != 1 || with_temporary_allies)
    return armies;
  for (const Formation* formation : board.FormationsIn(hex, team)) {
    if (formation->prepared > 0) armies.push_back(formation->id);
  }
  return armies;
}

// Of several leaders, the one with the best chance tests.
pb::AmbushTest TestAmbush(GameUpdate& update, const Ids& ambushers, const Team& victims) {
  const Board board(update);
  std::vector<pb::AmbushTest> tests;
  tests.reserve(ambushers.size());
  for (const std::string& army : ambushers)
    tests.push_back(TestFor(board, board.formation(army), victims));
  pb::AmbushTest test = std::ranges::max(tests, {}, TargetOf);
  const Formation& leading = board.formation(test.army());
  test.set_roll(update.Roll({2, 6}, "ambush / " + leading.at, leading.seat));
  test.set_passed(test.roll() <= TargetOf(test) && test.roll() < board.rules().ambush().fails_on());
  return test;
}

}  // namespace muster::rules::march
