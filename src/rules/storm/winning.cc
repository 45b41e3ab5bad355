// Winning: hold enough of the map at a turn's end, or destroy every enemy army.

#include "rules/storm/rules.h"
#include "text/english.h"

namespace muster::rules::storm {

void Destroy(GameUpdate& update, const Army& army, pb::Doom doom) {
  const ArmyInfo force = update.system().FindArmy(army.id).value();
  const Account account = ArmyAccount(army.id);
  pb::ArmyDestroyed destroyed;
  destroyed.set_army(army.id);
  destroyed.set_doom(doom);
  update.EmitPublic(destroyed,
                    Transfer(update.Balance(account), account, CounterAccount("losses"), "losses"));
  update.ArmyLost(force);
}

void DestroySpentArmies(GameUpdate& update) {
  const Board board(update);
  for (const Army& army : board.state().armies) {
    if (!army.destroyed() && board.Points(army) == 0) Destroy(update, army, pb::DOOM_NO_POINTS);
  }
}

void CheckAnnihilation(GameUpdate& update) {
  std::vector<std::string> standing = update.Seats();
  std::erase_if(standing,
                [&](const std::string& seat) { return Board(update).ArmiesOf(seat).empty(); });
  if (standing.size() < 2 && !update.ended()) update.End(standing, "annihilation");
}

int TerritoriesToWin(const Board& board) {
  return (board.rules().territories_size() * board.rules().victory_percent() + 99) / 100;
}

void CheckDominion(GameUpdate& update) {
  const Board board(update);
  for (const std::string& seat : update.Seats()) {
    if (board.CountOwnedBy(seat) >= TerritoriesToWin(board)) update.End({seat}, "territories");
  }
}

std::string Storm::Ending(const GameView& game, const v1::Ended& ended) const {
  if (ended.winners().empty())
    return "Both sides have lost their last army: the campaign is drawn.";
  const std::string& winner = ended.winners(0);
  return absl::StrCat(Capitalised(game.NameOf(winner)), " wins the campaign, ",
                      ended.way() == "territories"
                          ? absl::StrCat("holding ", Board(game).CountOwnedBy(winner), " of ",
                                         settings().territories_size(), " territories.")
                          : "with every enemy army destroyed.");
}

}  // namespace muster::rules::storm
