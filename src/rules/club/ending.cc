// How the campaign ends: after its last round, on points, or by a referee.

#include <algorithm>

#include "rules/club/rules.h"
#include "rules/club/scripted/hooks.h"
#include "rules/club/standings.h"

namespace muster::rules::club {
namespace {

absl::Status CheckEnd(const GameView& game, const pb::EndCampaign& end) {
  return end.has_winner() ? CheckNotOut(game, end.winner(), "winner") : CheckNoReportWaits(game);
}

void OfferEnd(const GameView& game, const pb::EndCampaign&, FormBuilder& form) {
  if (!CheckNoReportWaits(game).ok()) form.Require("winner");
  form.Choices("winner", Players(game));
}

void EndCampaign(GameUpdate& update, const pb::EndCampaign& end) {
  end.has_winner() ? update.End({end.winner()}, "ruling") : EndByStandings(update, "standings");
}

void EndWithLeaders(GameUpdate& update, const Standings& standings, const std::string& way) {
  if (!CanBeRanked(update)) return;
  std::vector<std::string> winners;
  for (const Standing& row : standings) {
    if (row.left || row.rank != standings.front().rank) break;
    winners.insert(winners.end(), row.seats.begin(), row.seats.end());
  }
  const bool all_are_level = standings.size() > 1 && standings.back().rank == 1;
  update.End(all_are_level ? std::vector<std::string>() : winners, way);
}

}  // namespace

absl::Status CheckNoReportWaits(const GameView& game) {
  for (const battles::Battle& battle : battles::Battles::In(game).open()) {
    if (!battle.begun()) continue;
    return Refuse("RESULT_PENDING", "the report of ", TitleOf(game, battle),
                  " has yet to count, so the standings leave it out")
        .TryTyping("muster do accept battle=", battle.id);
  }
  return absl::OkStatus();
}

void EndByStandings(GameUpdate& update, const std::string& way) {
  EndWithLeaders(update, DecidingStandings(update), way);
}

// The ranking need not start with points, so it only chooses among those who have enough.
void EndIfWonOnPoints(GameUpdate& update) {
  const int64_t enough = SettingsOf(update).points_to_win();
  if (enough == 0 || update.ended()) return;
  Standings standings = DecidingStandings(update);
  const auto falls_short = [&](const Standing& row) {
    return row.left || row.record.points < enough;
  };
  const auto rest = std::ranges::stable_partition(standings, std::not_fn(falls_short));
  if (rest.begin() == standings.begin()) return;
  for (Standing& row : rest) row.rank = 0;
  EndWithLeaders(update, standings, "points");
}

std::string Club::Ending(const GameView& game, const v1::Ended& ended) const {
  if (ended.winners().empty()) return "The campaign ends in a draw.";
  std::vector<std::string> names;
  std::vector<std::string> teams;
  for (const std::string& seat : ended.winners()) {
    names.push_back(game.NameOf(seat));
    const std::string& team = TeamOfSeat(game, seat);
    if (std::ranges::count(teams, team) == 0) teams.push_back(team);
  }
  const char* how = ended.way() == "ruling"   ? " by the referee's ruling."
                    : ended.way() == "points" ? " on points."
                                              : ".";
  if (settings().teams_win() && ended.way() != "ruling" && !teams.front().empty()) {
    return absl::StrCat("The campaign goes to ", Listed(teams), " (", Listed(names), ")", how);
  }
  return Capitalised(names.size() == 1 ? WithVerb(names.front(), "wins the campaign")
                                       : Listed(names) + " share the campaign") +
         how;
}

std::vector<Verb> EndingVerbs() { return {Override(CheckEnd, EndCampaign, OfferEnd)}; }

}  // namespace muster::rules::club
