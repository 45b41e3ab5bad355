// Choosing part of a formation: to regroup, to eat, to send down the sewers or to lose.
//
// A command names models of a roster's unit, or points that no roster lists. Where the models may
// die and casualties are rolled, a formation with no roster can name them as a battle report does.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "rules/kit/battles/battle.h"
#include "rules/march/board.h"

namespace muster::rules::march {

// The fields of such a command.
struct Wanted {
  std::optional<std::string> unit;
  std::optional<int> models;
  std::optional<int64_t> cost;
  std::optional<int64_t> points;
  bool may_name = false;  // Its command has a `cost`.
};

template <typename Command>
Wanted WantedIn(const Command& command) {
  Wanted wanted;
  if (command.has_unit()) wanted.unit = command.unit();
  if (command.has_models()) wanted.models = command.models();
  if (command.has_points()) wanted.points = command.points();
  if constexpr (requires { command.cost(); }) {
    wanted.may_name = true;
    if (command.has_cost()) wanted.cost = command.cost();
  }
  return wanted;
}

// What `wanted` means, if the formation has it to give besides what was picked `before`.
absl::StatusOr<Pick> Choose(const Board& board, const Formation& formation, const Wanted& wanted,
                            const Picks& before = {});

// A verb's whole check, with these fields in place of the command's own.
using Judge = std::function<absl::Status(const Wanted&)>;

// Whether any part of the formation would pass.
absl::Status CheckAnyPick(const Board& board, const Formation& formation, const Wanted& so_far,
                          const Judge& judge);
// Fills in the fields `unit`, `models`, `cost` and `points` of a form.
void OfferPick(const Board& board, const Formation& formation, const Wanted& so_far,
               const Judge& judge, FormBuilder& form);

// What some picks take from one formation.
struct Portion {
  std::vector<battles::Fallen> models;
  int64_t unlisted = 0;  // The points of the rest.
};
Portion PortionOf(const Board& board, const Formation& formation, const Picks& picks);

// Rolls casualties for the models, and gives the points lost with the rest, up to all it has.
int64_t RollCasualties(GameUpdate& update, const std::string& occasion, const Formation& formation,
                       const Picks& picks);

// "12 of Spearmen", "300 points".
std::string InWords(const Wanted& wanted);

}  // namespace muster::rules::march
