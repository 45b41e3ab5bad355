#include "rules/kit/battles/corrections.h"

#include "rules/kit/battles/battles.h"

namespace muster::rules::battles {

std::optional<google::protobuf::Any> AcceptanceOf(const google::protobuf::Any& command,
                                                  const std::string& seat) {
  pb::Command given;
  if (!command.UnpackTo(&given) || !given.has_confirm()) return std::nullopt;
  pb::Command instead;
  instead.mutable_accept()->set_battle(given.confirm().battle());
  if (given.confirm().has_game()) instead.mutable_accept()->set_game(given.confirm().game());
  instead.mutable_accept()->set_side(seat);
  *instead.mutable_accept()->mutable_fallen() = given.confirm().fallen();
  google::protobuf::Any acceptance;
  acceptance.PackFrom(instead);
  return acceptance;
}

absl::Status CheckAdjustment(const GameView& game, const v1::Adjust& adjust) {
  for (const ArmyInfo& army : game.map().Armies()) {
    const Account account = ArmyAccount(army.id);
    const Battle* battle = Battles::In(game).Fighting(army.id);
    if (account.name != adjust.account() || adjust.amount() >= 0 || battle == nullptr) continue;
    if (battle->begun() || game.Balance(account) == -adjust.amount()) {
      return CheckNotFighting(game, army.id);
    }
  }
  return absl::OkStatus();
}

}  // namespace muster::rules::battles
