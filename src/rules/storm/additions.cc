// A referee's additions to the map. Each goes into the settings, as if it had been there from the
// start.

#include <algorithm>
#include <cmath>
#include <numbers>

#include "muster/limits.h"
#include "muster/storm/v1/settings.helpers.h"
#include "rules/kit/verbs/checks.h"
#include "rules/kit/verbs/overrides.h"
#include "rules/storm/rules.h"
#include "text/english.h"
#include "text/names.h"

namespace muster::rules::storm {
namespace {

constexpr int kLargestDefence = 99;

// "The Army of Ostland" gives `army-of-ostland`.
template <typename Rows>
std::string NewId(const std::string& name, const Rows& rows) {
  const std::string id = IdFrom(name);
  return FreeId(id.starts_with("the-") ? id.substr(4) : id,
                [&](const std::string& wanted) { return FindRow(rows, wanted) != nullptr; });
}

template <typename Rows>
absl::Status CheckRoomInList(const Rows& rows, const char* what) {
  if (rows.size() < limits::kRows) return absl::OkStatus();
  return Refuse("TOO_MANY", "a map may have ", limits::kRows, " ", what);
}

absl::Status CheckAddArmy(const GameView& game, const pb::AddArmy& add) {
  const Board board(game);
  RETURN_IF_ERROR(CheckRoomInList(board.rules().armies(), "armies"));
  RETURN_IF_ERROR(CheckAddedArmy(game, add.name(), add.side(), add.at(),
                                 board.HasEnemyArmy(add.at(), add.side())));
  if (board.IsEnemys(add.at(), add.side())) {
    return Refuse("NOT_YOUR_TERRITORY", "the enemy owns ", board.Name(add.at())).Field("at");
  }
  if (const absl::Status room = CheckRoom(board, {.seat = add.side()}, add.at()); !room.ok()) {
    return Refusal(room).Field("at");
  }
  if (!add.has_points()) return absl::OkStatus();
  // With no module to count losses, every army is at full strength.
  const int64_t size = game.hooks().army_limits->ArmyLimit();
  return CheckRange("points", add.points(), game.KeepsArmyAccounts() ? 1 : size, size);
}

void OfferAddArmy(const GameView& game, const pb::AddArmy&, FormBuilder& form) {
  form.Range("points", 1, game.hooks().army_limits->ArmyLimit());
  if (!game.KeepsArmyAccounts()) form.Omit("points");
  form.EveryChoice();
}

void AddArmy(GameUpdate& update, const pb::AddArmy& add) {
  pb::Settings changed = Board(update).rules();
  const auto army = Make<pb::Army>(
      {.id = NewId(add.name(), changed.armies()),
       .name = add.name(),
       .seat = add.side(),
       .starts_at = add.at(),
       .points = add.has_points() ? add.points() : update.hooks().army_limits->ArmyLimit()});
  *changed.add_armies() = army;
  update.ChangeSection(changed);
  Muster(update, army);
}

// Puts it a route's length from `neighbour`, in the direction that has the most room.
void PlaceOnMap(const pb::Settings& rules, const pb::Territory& neighbour, pb::Territory& added) {
  constexpr int kDirections = 12;
  constexpr double kRouteLength = 14;
  constexpr double kMargin = 4;
  int most_room = -1;
  for (int direction = 0; direction < kDirections; ++direction) {
    const double angle = 2 * std::numbers::pi * direction / kDirections;
    const auto step = [&](int from, double share) {
      return static_cast<int>(
          std::clamp(from + std::round(kRouteLength * share), kMargin, 100 - kMargin));
    };
    const int x = step(neighbour.x(), std::cos(angle));
    const int y = step(neighbour.y(), std::sin(angle));
    const auto distance = [&](const pb::Territory& other) {
      return (other.x() - x) * (other.x() - x) + (other.y() - y) * (other.y() - y);
    };
    const int room = distance(*std::ranges::min_element(rules.territories(), {}, distance));
    if (room <= most_room) continue;
    most_room = room;
    added.set_x(x);
    added.set_y(y);
  }
}

absl::Status CheckAddTerritory(const GameView& game, const pb::AddTerritory& add) {
  RETURN_IF_ERROR(CheckRoomInList(Board(game).rules().territories(), "territories"));
  RETURN_IF_ERROR(CheckRange("defence", add.defence(), 0, kLargestDefence));
  RETURN_IF_ERROR(CheckRange("difficulty", add.difficulty(), 1, kD6.sides));
  return CheckNameIsFree(game, "territory", add.name());
}

void OfferAddTerritory(const GameView&, const pb::AddTerritory&, FormBuilder& form) {
  form.Range("defence", 0, kLargestDefence);
  form.Range("difficulty", 1, kD6.sides);
  form.EveryChoice();
}

void AddTerritory(GameUpdate& update, const pb::AddTerritory& add) {
  pb::Settings changed = Board(update).rules();
  auto territory = Make<pb::Territory>({.id = NewId(add.name(), changed.territories()),
                                        .name = add.name(),
                                        .kind = add.kind(),
                                        .defence = add.defence(),
                                        .owner = add.owner()});
  PlaceOnMap(changed, *FindRow(changed.territories(), add.from()), territory);
  *changed.add_territories() = territory;
  *changed.add_routes() =
      Make<pb::Route>({.from = add.from(), .to = territory.id(), .difficulty = add.difficulty()});
  update.ChangeSection(changed);

  pb::Deployed deployed;
  pb::Holding& holding = *deployed.add_territories();
  holding.set_territory(territory.id());
  holding.set_owner(add.owner());
  holding.set_defence(add.defence());
  update.EmitPublic(deployed);
}

}  // namespace

std::vector<Verb> AdditionVerbs() {
  return {Override(CheckAddArmy, AddArmy, OfferAddArmy),
          Override(CheckAddTerritory, AddTerritory, OfferAddTerritory)};
}

}  // namespace muster::rules::storm
