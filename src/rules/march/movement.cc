// Playing out the plans: the highest 2D6 moves first in each of the eight phases.

#include <map>

#include "rules/march/marcher.h"
#include "rules/march/rules.h"
#include "text/english.h"

namespace muster::rules::march {
namespace {

// Those who tie roll again among themselves.
Ids RollForOrder(GameUpdate& update, const Ids& seats, int attempt) {
  if (seats.size() < 2) return seats;
  std::map<int, Ids, std::greater<>> by_roll;
  for (const std::string& seat : seats) {
    const std::string label = absl::StrCat("initiative / ", seat, " / ", Ordinal(attempt), " try");
    by_roll[update.Roll({2, 6}, label, seat)].push_back(seat);
  }
  // A preview's placeholder dice tie for ever.
  constexpr int kMostAttempts = 12;
  if (attempt == kMostAttempts) return seats;
  Ids order;
  for (const auto& [roll, tied] : by_roll) {
    std::ranges::move(RollForOrder(update, tied, attempt + 1), std::back_inserter(order));
  }
  return order;
}

void EndMarch(GameUpdate& update, const Marcher& marcher) {
  const std::string& seat = marcher.formation().seat;
  if (const std::optional<pb::Halted>& halted = marcher.halted()) update.EmitPrivate(seat, *halted);
  update.EmitPrivate(seat, marcher.Outcome());
}

}  // namespace

void Move(GameUpdate& update, const std::string& id, const std::string& to, pb::Gait gait,
          int phase) {
  update.EmitPublic(Make<pb::Moved>({.army = id,
                                     .from = Board(update).formation(id).at,
                                     .to = to,
                                     .gait = gait,
                                     .phase = phase}));
}

void PlayOutPlans(GameUpdate& update) {
  const Board board(update);
  const Ids order = RollForOrder(update, board.Seats(), 1);
  pb::InitiativeRolled rolled;
  rolled.mutable_seats()->Assign(order.begin(), order.end());
  update.EmitPublic(rolled);

  std::vector<Marcher> marchers;
  for (const std::string& seat : order) {
    for (const Formation* one : board.FormationsOf(seat))
      marchers.emplace_back(board, *one, one->plan);
  }
  for (int phase = 1; phase <= kPhases; ++phase) {
    for (Marcher& marcher : marchers) {
      if (marcher.HasCollapsed()) continue;
      const Formation& formation = marcher.formation();
      marcher.Spend(phase, [&](const std::string& hex) {
        Move(update, formation.id, hex, pb::GAIT_MARCHED, phase);
      });
      if (!marcher.HasCollapsed()) continue;
      EndMarch(update, marcher);
      Destroy(update, formation.id, pb::FATE_EXHAUSTED);
    }
  }
  for (const Marcher& marcher : marchers) {
    if (!marcher.HasCollapsed()) EndMarch(update, marcher);
  }
}

}  // namespace muster::rules::march
