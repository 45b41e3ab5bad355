#include "rules/kit/map/armies.h"

#include "rules/kit/view/builders.h"

namespace muster::rules {

void DestroyArmy(GameUpdate& update, const std::string& army,
                 const google::protobuf::Message& destroyed) {
  const ArmyInfo lost = update.map().FindArmy(army).value();
  const Account account = ArmyAccount(army);
  update.EmitPublic(destroyed,
                    Transfer(update.Balance(account), account, CounterAccount("losses"), "losses"));
  update.ArmyLost(lost);
}

std::vector<std::string> SpentArmies(const GameView& game) {
  std::vector<std::string> spent;
  if (!game.KeepsArmyAccounts()) return spent;
  for (ArmyInfo& army : game.map().Armies()) {
    if (game.Balance(ArmyAccount(army.id)) == 0 &&
        !game.hooks().army_limits->MayBeEmpty(game, army.id)) {
      spent.push_back(std::move(army.id));
    }
  }
  return spent;
}

void AddArmyHoldings(const GameView& game, std::vector<v1::Balance>& holdings) {
  if (!game.KeepsArmyAccounts()) return;
  for (const ArmyInfo& army : game.map().Armies()) {
    holdings.push_back(HoldingOf(ArmyAccount(army.id), game.map().ArmyName(army.id), army.seat));
  }
}

}  // namespace muster::rules
