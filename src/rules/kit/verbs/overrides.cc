#include "rules/kit/verbs/overrides.h"

#include "rules/kit/battles/battles.h"

namespace muster::rules {

Refusal NoChange() { return Refuse("NO_CHANGE", "that is how it stands already"); }

absl::Status CheckNewOwner(const GameView& game, const std::string& place,
                           const std::string& owner) {
  if (game.map().OwnerOf(place) == owner) return NoChange();
  return CheckNotOut(game, owner, "owner");
}

absl::Status CheckNewPosition(const GameView& game, const std::string& army,
                              const std::string& place) {
  if (game.map().FindArmy(army).value().at == place) return NoChange();
  if (!battles::Battles::In(game).IsOpenAt(place)) return absl::OkStatus();
  return Refuse("IN_BATTLE", "the battle at ", game.map().PlaceName(place),
                " must be settled first")
      .Field("at");
}

}  // namespace muster::rules
