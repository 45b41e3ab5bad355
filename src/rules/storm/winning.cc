// Winning: hold enough of the map at a turn's end, or destroy every enemy army.

#include "rules/kit/map/armies.h"
#include "rules/kit/turns/elimination.h"
#include "rules/kit/verbs/overrides.h"
#include "rules/storm/rules.h"
#include "text/english.h"

namespace muster::rules::storm {
namespace {

void EndCampaign(GameUpdate& update, const pb::EndCampaign& end) {
  const Board board(update);
  std::vector<std::string> winners = update.Seats();
  std::erase_if(winners, [&](const std::string& seat) {
    return end.has_winner() ? seat != end.winner()
                            : board.CountOwnedBy(seat) <= board.CountOwnedBy(board.EnemyOf(seat));
  });
  update.End(winners, end.has_winner() ? "ruling" : "territories");
}

}  // namespace

std::vector<Verb> WinningVerbs() {
  return {Override(CheckWinner<pb::EndCampaign>, EndCampaign, OfferWinners<pb::EndCampaign>)};
}

void Destroy(GameUpdate& update, const Army& army, pb::Doom doom) {
  DestroyArmy(update, army.id, Make<pb::ArmyDestroyed>({.army = army.id, .doom = doom}));
}

void DestroySpentArmies(GameUpdate& update) {
  for (const std::string& army : SpentArmies(update)) {
    Destroy(update, Board(update).army(army), pb::DOOM_NO_POINTS);
  }
}

void CheckAnnihilation(GameUpdate& update) {
  std::vector<std::string> standing = update.Seats();
  std::erase_if(standing,
                [&](const std::string& seat) { return Board(update).ArmiesOf(seat).empty(); });
  EndIfLastStanding(update, standing, "annihilation");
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
  const bool ruled = ended.way() == "ruling";
  const bool by_territories = ended.way() == "territories";
  if (ended.winners().empty()) {
    return ruled            ? "The campaign is drawn by the referee's ruling."
           : by_territories ? "The campaign is drawn, as the sides hold as many territories."
                            : "Both sides have lost their last army: the campaign is drawn.";
  }
  const std::string& winner = ended.winners(0);
  return absl::StrCat(WithVerb(Capitalised(game.NameOf(winner)), "wins the campaign"),
                      ruled ? " by the referee's ruling."
                      : by_territories
                          ? absl::StrCat(", holding ", Board(game).CountOwnedBy(winner), " of ",
                                         settings().territories_size(), " territories.")
                          : ", with every enemy army destroyed.");
}

}  // namespace muster::rules::storm
