// Winning: be the last country or team with a hex or an army, or have the highest income at the
// turn limit.

#include "rules/conquest/rules.h"
#include "rules/kit/battles/battles.h"
#include "rules/kit/core/edition.h"
#include "rules/kit/verbs/checks.h"
#include "rules/kit/verbs/overrides.h"
#include "text/english.h"

namespace muster::rules::conquest {
namespace {

using Team = std::vector<std::string>;

int64_t IncomeOfTeam(const Board& board, const Team& team) {
  int64_t income = 0;
  for (const std::string& seat : team) income += board.Income(seat);
  return income;
}

// No one, if it is a tie.
Team Richest(const Board& board) {
  std::map<int64_t, std::set<Team>> by_income;
  for (const std::string& seat : board.Countries()) {
    const Team team = board.TeamOf(seat);
    by_income[IncomeOfTeam(board, team)].insert(team);
  }
  const std::set<Team>& top = by_income.rbegin()->second;
  return top.size() == 1 ? *top.begin() : Team();
}

absl::Status CheckEnd(const GameView& game, const pb::EndCampaign& end) {
  if (game.edition() == kOriginalEdition && !end.has_winner()) return absl::OkStatus();
  return CheckWinner(game, end);
}

void EndCampaign(GameUpdate& update, const pb::EndCampaign& end) {
  const Board board(update);
  if (!end.has_winner()) return update.End(Richest(board), "income");
  update.End(end.winner() == battles::kDraw ? Team() : board.TeamOf(end.winner()), "ruling");
}

}  // namespace

std::vector<Verb> WinningVerbs() {
  return {Override(CheckEnd, EndCampaign, OfferWinners<pb::EndCampaign>)};
}

void CheckLastStanding(GameUpdate& update) {
  const Board board(update);
  const std::vector<std::string> left = board.Countries();
  const auto is_with_first = [&](const std::string& seat) {
    return board.system().AreTeamMates(seat, left.front());
  };
  if (update.ended() || !std::ranges::all_of(left, is_with_first)) return;
  update.End(left.empty() ? left : board.TeamOf(left.front()), "last-standing");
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
  const Team winners(ended.winners().begin(), ended.winners().end());
  std::vector<std::string> names;
  for (const std::string& seat : winners) names.push_back(game.NameOf(seat));
  const std::string who = Capitalised(Listed(names));
  const bool alone = winners.size() == 1;
  return absl::StrCat(alone ? WithVerb(who, "wins") : who + " win", " the campaign",
                      by_income                 ? absl::StrCat(", with the highest income: ",
                                                               Count(IncomeOfTeam(Board(game), winners), "point"))
                      : ended.way() == "ruling" ? how
                      : alone                   ? ", as the last country standing"
                                                : ", as the last team standing",
                      ".");
}

}  // namespace muster::rules::conquest
