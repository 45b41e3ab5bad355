// Winning: hold enough of the map at a turn's end, or destroy every enemy army.

#include "base/words.h"
#include "rules/storm/sections.h"

namespace muster::rules::storm {

void Destroy(Play& play, const Army& army, pb::Doom doom) {
  const Force force = play.host().FindForce(army.id).value();
  const Account account = PointsOf(army.id);
  pb::ArmyDestroyed destroyed;
  destroyed.set_army(army.id);
  destroyed.set_doom(doom);
  play.Announce(destroyed, Transfer(play.Balance(account), account, Counter("losses"), "losses"));
  play.ArmyLost(force);
}

void DestroySpentArmies(Play& play) {
  const Board board(play);
  for (const Army& army : board.state().armies) {
    if (!army.destroyed() && board.Points(army) == 0) Destroy(play, army, pb::DOOM_NO_POINTS);
  }
}

void CheckAnnihilation(Play& play) {
  std::vector<std::string> standing = play.Seats();
  std::erase_if(standing,
                [&](const std::string& seat) { return Board(play).ArmiesOf(seat).empty(); });
  if (standing.size() < 2 && !play.ended()) play.End(standing, "annihilation");
}

int TerritoriesToWin(const Board& board) {
  return (board.rules().territories_size() * board.rules().victory_percent() + 99) / 100;
}

void CheckDominion(Play& play) {
  const Board board(play);
  for (const std::string& seat : play.Seats()) {
    if (board.CountOwnedBy(seat) >= TerritoriesToWin(board)) play.End({seat}, "territories");
  }
}

std::string Storm::Ending(const Scene& scene, const v1::Ended& ended) const {
  if (ended.winners().empty())
    return "Both sides have lost their last army: the campaign is drawn.";
  const std::string& winner = ended.winners(0);
  return absl::StrCat(Capitalised(scene.NameOf(winner)), " wins the campaign, ",
                      ended.way() == "territories"
                          ? absl::StrCat("holding ", Board(scene).CountOwnedBy(winner), " of ",
                                         settings().territories_size(), " territories.")
                          : "with every enemy army destroyed.");
}

}  // namespace muster::rules::storm
