#include "rules/club/scripted/hooks.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "base/status.h"
#include "rules/club/scripted/functions.h"
#include "rules/club/scripted/runner.h"

namespace muster::rules::club {

void RunHook(GameUpdate& update, const std::string& hook, const std::string& occasion,
             const std::string& why) {
  RunEffect(update, hook, {.why = why, .occasion = occasion});
}

void RunPlayerHook(GameUpdate& update, const std::string& hook, const std::string& occasion,
                   const std::string& seat) {
  RunEffect(
      update, hook,
      {.locals = {{"player", PlayerValue(seat)}}, .occasion = absl::StrCat(occasion, " / ", seat)});
}

void RunGameHook(GameUpdate& update, const battles::PastBattle& result,
                 const pb::GameScored& scored) {
  const std::string& hook = SettingsOf(update).on().game();
  if (hook.empty()) return;
  Scope scope{
      .locals = ResultOf(update, result), .why = "after a game", .occasion = "game / " + result.id};
  lua::Record points;
  for (const pb::Scoring& side : scored.sides())
    points.emplace_back(side.seat(), int64_t{side.points()});
  scope.locals.emplace_back("points", std::move(points));
  RunEffect(update, hook, scope);
}

void RunDeclineHook(GameUpdate& update, const Challenge& challenge) {
  RunEffect(update, SettingsOf(update).on().decline(),
            {.locals = {{"challenger", PlayerValue(challenge.seat)},
                        {"opponent", PlayerValue(challenge.opponent)},
                        {"stake", ThingValue(challenge.stake)}},
             .why = "a declined challenge",
             .occasion = "declining / " + challenge.opponent});
}

bool EndIfWonByTheRules(GameUpdate& update) {
  const std::string& victory = SettingsOf(update).on().victory();
  if (victory.empty() || update.ended()) return true;
  const absl::StatusOr<std::vector<std::string>> winners = AnswerWithPlayers(update, victory, {});
  if (!winners.ok()) Abandon(update, winners.status());
  if (winners.ok() && !winners->empty()) update.End(*winners, "rules");
  return winners.ok();
}

bool Holds(GameUpdate& update, const std::string& question) {
  const absl::StatusOr<lua::Value> answer = Answer(update, question, {});
  if (!answer.ok()) Abandon(update, answer.status());
  return answer.ok() && answer->is_true();
}

std::vector<std::string> PlayersByTheRules(GameUpdate& update, const std::string& question) {
  absl::StatusOr<std::vector<std::string>> players = AnswerWithPlayers(update, question, {});
  if (!players.ok()) {
    Abandon(update, players.status());
    return {};
  }
  std::erase_if(*players, [&](const std::string& seat) { return Club::In(update).IsOut(seat); });
  return *std::move(players);
}

bool CanBeRanked(GameUpdate& update) {
  for (const std::string& criterion : SettingsOf(update).ranking()) {
    const pb::Computed* computed = FindRow(SettingsOf(update).computed(), MeasureOf(criterion));
    if (computed == nullptr || OwnerKindOf(*computed) != kOfSeat) continue;
    for (const std::string& seat : SeatsInPlay(update)) {
      const absl::StatusOr<lua::Value> value = ComputedValue(update, *computed, PlayerValue(seat));
      if (value.ok() && value->As<std::string>() == nullptr) continue;
      const Scope scope;
      Abandon(update,
              value.ok()
                  ? Runner(update, scope).Wrong(computed->is(), "a text cannot rank the standings")
                  : value.status());
      return false;
    }
  }
  return true;
}

absl::Status AwaitByTheRules(const GameView& game, v1::View& view) {
  const std::string& hook = SettingsOf(game).on().awaited();
  if (hook.empty() || game.ended()) return absl::OkStatus();
  const Scope scope;
  return Runner(game, scope, &view).Run(hook).status();
}

// The one challenged is told why they cannot accept, so these read no secret.
absl::Status CheckChallengeRules(const GameView& game, const Challenge& challenge) {
  const Scope scope{.me = challenge.seat,
                    .locals = {{"opponent", PlayerValue(challenge.opponent)},
                               {"stake", ThingValue(challenge.stake)}},
                    .challenged = challenge.opponent};
  for (const pb::Condition& condition : SettingsOf(game).require().challenge()) {
    if (const absl::Status holds = CheckCondition(game, condition, scope); !holds.ok())
      return Refusal(holds).Field(Mentions(condition.that(), "stake") ? "stake" : "opponent");
  }
  return absl::OkStatus();
}

absl::Status CheckReportRules(const GameView& game, const battles::Battle& battle) {
  const auto& conditions = SettingsOf(game).require().report();
  if (conditions.empty()) return absl::OkStatus();
  lua::List players;
  for (const battles::Side& side : battle.sides) players.push_back(PlayerValue(side.seat));
  for (const battles::Side& side : battle.sides) {
    if (battle.Together(game.seat(), side.seat)) continue;
    const Scope scope{.me = game.seat(),
                      .locals = {{"opponent", PlayerValue(side.seat)}, {"players", players}}};
    for (const pb::Condition& condition : conditions) {
      if (const absl::Status holds = CheckCondition(game, condition, scope); !holds.ok())
        return Refusal(holds).Field("opponent");
    }
  }
  return absl::OkStatus();
}

}  // namespace muster::rules::club
