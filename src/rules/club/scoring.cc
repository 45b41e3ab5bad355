// What a game is worth in the standings, and points that a referee awards.

#include <algorithm>

#include "rules/club/games.h"
#include "rules/club/scripted/hooks.h"
#include "rules/club/things.h"

namespace muster::rules::club {
namespace {

int PointsFor(const pb::Settings& settings, const battles::Battle& battle, pb::Outcome outcome) {
  const pb::Grade* grade = FindRow(settings.grades(), battle.counted.front().grade);
  if (outcome == pb::OUTCOME_DRAWN) return settings.points().draw();
  if (outcome == pb::OUTCOME_WON)
    return grade == nullptr ? settings.points().win() : grade->winner();
  if (battle.basis == battles::pb::BASIS_FORFEIT) return std::min(0, settings.points().loss());
  return grade == nullptr ? settings.points().loss() : grade->loser();
}

pb::Scoring ScoringOf(const GameView& game, const battles::Battle& battle,
                      const std::string& seat) {
  const battles::Result& result = battle.counted.front();
  const pb::Outcome outcome = result.winner.empty()                  ? pb::OUTCOME_DRAWN
                              : battle.Together(seat, result.winner) ? pb::OUTCOME_WON
                                                                     : pb::OUTCOME_LOST;
  auto scoring = Make<pb::Scoring>({.seat = seat,
                                    .team = TeamOfSeat(game, seat),
                                    .outcome = outcome,
                                    .points = PointsFor(SettingsOf(game), battle, outcome)});
  std::optional<int64_t> against;
  for (const battles::Side& side : battle.sides) {
    if (battle.Together(seat, side.seat)) continue;
    scoring.add_opponents(side.seat);
    if (result.scores.contains(side.seat))
      against = std::max(against, std::optional(result.scores.at(side.seat)));
  }
  if (result.scores.contains(seat)) {
    scoring.set_score(result.scores.at(seat));
    scoring.set_score_against(against.value_or(0));
  }
  return scoring;
}

void Score(GameUpdate& update, const battles::Battle& battle, const battles::PastBattle& result) {
  auto scored = Make<pb::GameScored>({.battle = battle.id});
  for (const battles::Side& side : battle.sides)
    *scored.add_sides() = ScoringOf(update, battle, side.seat);
  update.EmitPublic(scored);
  const std::string& winner = battle.counted.front().winner;
  if (!battle.place.empty() && !winner.empty() &&
      ThingCalled(update, battle.place).owner != winner) {
    HandOver(update, battle.place, winner, pb::CAUSE_STAKE, "");
  }
  RunGameHook(update, result, scored);
  EndIfWonOnPoints(update);
}

absl::Status CheckAward(const GameView& game, const pb::Award& award) {
  RETURN_IF_ERROR(CheckNotOut(game, award.side(), "side"));
  RETURN_IF_ERROR(CheckRange("points", award.points(), -kMostPoints, kMostPoints));
  return CheckLabel("why", award.why());
}

void OfferAward(const GameView& game, const pb::Award&, FormBuilder& form) {
  form.Choices("side", Players(game));
  form.Range("points", -kMostPoints, kMostPoints);
}

void Award(GameUpdate& update, const pb::Award& award) {
  update.EmitPublic(Make<pb::Awarded>({.seat = award.side(),
                                       .points = award.points(),
                                       .why = award.why(),
                                       .team = TeamOfSeat(update, award.side())}));
  EndIfWonOnPoints(update);
}

}  // namespace

void ScoreDecidedGames(GameUpdate& update) {
  const battles::Battles& games = battles::Battles::In(update);
  while (true) {
    const auto decided = std::ranges::find_if(games.open(), &battles::Battle::decided);
    if (decided == games.open().end()) return;
    const battles::PastBattle result = games.Count(update, std::string(decided->id));
    if (!result.is_void()) Score(update, games.state().last_decided, result);
  }
}

std::vector<Verb> ScoringVerbs() {
  return {VerbOf<pb::Award>{
      .giver = v1::GIVER_REFEREE, .check = CheckAward, .offer = OfferAward, .perform = Award}};
}

}  // namespace muster::rules::club
