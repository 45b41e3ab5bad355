// Winning: be the last country with a hex or an army, or have the highest income at the turn limit.

#include "rules/conquest/rules.h"
#include "rules/kit/battles/battles.h"
#include "rules/kit/verbs/checks.h"
#include "rules/kit/verbs/overrides.h"
#include "text/english.h"

namespace muster::rules::conquest {
namespace {

// No one, if it is a tie.
std::vector<std::string> Richest(const Board& board) {
  std::map<int64_t, std::vector<std::string>> by_income;
  for (const std::string& seat : board.Countries()) by_income[board.Income(seat)].push_back(seat);
  const std::vector<std::string>& top = by_income.rbegin()->second;
  return top.size() == 1 ? top : std::vector<std::string>();
}

void EndCampaign(GameUpdate& update, const pb::EndCampaign& end) {
  if (!end.has_winner()) return update.End(Richest(Board(update)), "income");
  update.End(
      end.winner() == battles::kDraw ? std::vector<std::string>() : std::vector{end.winner()},
      "ruling");
}

}  // namespace

std::vector<Verb> WinningVerbs() { return {Override(CheckWinner<pb::EndCampaign>, EndCampaign)}; }

void CheckLastStanding(GameUpdate& update) {
  EndIfLastStanding(update, SeatsInPlay(update), "last-standing");
}

void CheckTurnLimit(GameUpdate& update) {
  const Board board(update);
  const int limit = board.rules().turn_limit();
  if (limit > 0 && update.turn() >= limit && !update.ended()) update.End(Richest(board), "income");
}

std::string Conquest::Ending(const GameView& game, const v1::Ended& ended) const {
  const bool by_income = ended.way() == "income";
  const char* how = ended.way() == "ruling" ? " by the referee's ruling" : "";
  if (ended.winners().empty()) {
    return absl::StrCat("The campaign is drawn",
                        by_income ? ", with a tie for the highest income" : how, ".");
  }
  const std::string& winner = ended.winners(0);
  return absl::StrCat(Capitalised(game.NameOf(winner)), " wins the campaign",
                      by_income                 ? absl::StrCat(", with the highest income: ",
                                                               Count(Board(game).Income(winner), "point"))
                      : ended.way() == "ruling" ? how
                                                : ", as the last country standing",
                      ".");
}

}  // namespace muster::rules::conquest
