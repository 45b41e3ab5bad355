// Winning: be the last country with a hex or an army, or have the highest income at the turn limit.

#include "base/words.h"
#include "rules/conquest/sections.h"
#include "rules/kit/battles/battles.h"
#include "rules/kit/checks.h"

namespace muster::rules::conquest {
namespace {

// No one, if it is a tie.
std::vector<std::string> Richest(const Board& board) {
  std::map<int64_t, std::vector<std::string>> by_income;
  for (const std::string& seat : board.Countries()) by_income[board.Income(seat)].push_back(seat);
  const std::vector<std::string>& top = by_income.rbegin()->second;
  return top.size() == 1 ? top : std::vector<std::string>();
}

absl::Status CheckEnding(const Scene& scene, const pb::EndCampaign& end) {
  if (!end.has_winner() || end.winner() == battles::kDraw) return absl::OkStatus();
  return CheckInPlay(Board(scene), end.winner(), "winner");
}

void OfferEnding(const Scene& scene, const pb::EndCampaign&, Offer& form) {
  pb::EndCampaign end;
  form.Option(end);
  for (const Name& winner : scene.Names("winner")) {
    end.set_winner(winner.id);
    form.Option(end);
  }
}

void EndCampaign(Play& play, const pb::EndCampaign& end) {
  if (!end.has_winner()) return play.End(Richest(Board(play)), "income");
  play.End(end.winner() == battles::kDraw ? std::vector<std::string>() : std::vector{end.winner()},
           "ruling");
}

}  // namespace

std::vector<Verb> WinningVerbs() { return {Override(CheckEnding, OfferEnding, EndCampaign)}; }

void CheckLastStanding(Play& play) {
  const std::vector<std::string> standing = Board(play).Countries();
  if (standing.size() < 2 && !play.ended()) play.End(standing, "last-standing");
}

void CheckTurnLimit(Play& play) {
  const Board board(play);
  const int limit = board.rules().turn_limit();
  if (limit > 0 && play.turn() >= limit && !play.ended()) play.End(Richest(board), "income");
}

std::string Conquest::Ending(const Scene& scene, const v1::Ended& ended) const {
  const bool by_income = ended.way() == "income";
  const char* how = ended.way() == "ruling" ? " by the referee's ruling" : "";
  if (ended.winners().empty()) {
    return absl::StrCat("The campaign is drawn",
                        by_income ? ", with a tie for the highest income" : how, ".");
  }
  const std::string& winner = ended.winners(0);
  return absl::StrCat(Capitalised(scene.NameOf(winner)), " wins the campaign",
                      by_income                 ? absl::StrCat(", with the highest income: ",
                                                               Count(Board(scene).Income(winner), "point"))
                      : ended.way() == "ruling" ? how
                                                : ", as the last country standing",
                      ".");
}

}  // namespace muster::rules::conquest
