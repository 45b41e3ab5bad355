#include "rules/kit/verbs/overrides.h"

#include "base/name_lookup.h"
#include "base/settings.h"
#include "base/status.h"
#include "rules/kit/battles/battles.h"
#include "rules/kit/verbs/checks.h"
#include "text/names.h"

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

absl::Status CheckNameIsFree(const GameView& game, const std::string& kind, const std::string& name,
                             const std::string& own) {
  RETURN_IF_ERROR(CheckLabel("name", name));
  if (PassesForReferee(name)) {
    return Refuse("NAME_TAKEN", Quoted(name), " could be taken for the referee")
        .Field("name")
        .Try("another name");
  }
  const absl::StatusOr<Name> holder = game.Match(kind, name);
  if (!holder.ok() || holder->id == own) return absl::OkStatus();
  return Refuse("NAME_TAKEN", "the name ", Quoted(name), " is taken",
                SameName(name, holder->name) ? "" : " by " + holder->name)
      .Field("name")
      .Try("another name");
}

absl::Status CheckAddedArmy(const GameView& game, const std::string& name, const std::string& seat,
                            const std::string& place, bool meets_enemy) {
  RETURN_IF_ERROR(CheckNotOut(game, seat, "side"));
  if (meets_enemy || battles::Battles::In(game).IsOpenAt(place)) {
    return Refuse("ENEMY_ARMY", "there is an enemy army in ", game.map().PlaceName(place))
        .Field("at");
  }
  return CheckNameIsFree(game, "army", name);
}

absl::Status CheckStandingsSettled(const GameView& game) {
  for (const battles::Battle& battle : battles::Battles::In(game).open()) {
    if (!battle.decided() || battle.basis == battles::pb::BASIS_VOID) continue;
    return Refuse("RESULT_PENDING", "the result of ", TitleOf(game, battle),
                  " has yet to take effect, so the standings leave it out")
        .Field("winner")
        .Try("naming the winner, or playing on until it has");
  }
  return absl::OkStatus();
}

}  // namespace muster::rules
