// The effects on a player's currencies and points.

#include <algorithm>

#include "rules/club/limits.h"
#include "rules/club/scripted/functions.h"

namespace muster::rules::club {
namespace {

// The currency is the argument `first`. Its amount and reason follow it.
lua::Value MoveCurrency(const ScriptCall& call, const std::string& from, const std::string& to,
                        int first) {
  const GameView& game = call.game();
  const pb::Currency& currency = call.Row(first, SettingsOf(game).currencies(), "currency");
  int64_t amount = call.Number(first + 1, 0, limits::kPoints);
  const std::string why = call.Why(first + 2);
  if (!from.empty())
    amount = std::clamp<int64_t>(
        game.Balance(CurrencyAccount(currency.id(), from)) - FloorOf(currency), 0, amount);
  if (!to.empty())
    amount = std::clamp<int64_t>(limits::kPoints - game.Balance(CurrencyAccount(currency.id(), to)),
                                 0, amount);
  if (amount == 0 || from == to) return int64_t{0};
  call.runner().WillChange();
  Pay(call.update(), from, to, currency.id(), amount, why);
  return amount;
}

lua::Value AwardPoints(const ScriptCall& call) {
  const auto awarded =
      Make<pb::Awarded>({.seat = call.Player(1),
                         .points = static_cast<int>(call.Number(2, -kMostPoints, kMostPoints)),
                         .why = call.Why(3),
                         .team = TeamOfSeat(call.game(), call.Player(1))});
  if (awarded.points() == 0) return {};
  call.runner().WillChange();
  call.update().EmitPublic(awarded);
  return {};
}

}  // namespace

Functions PurseEffects() {
  return {
      {"gain", [](const ScriptCall& call) { return MoveCurrency(call, "", call.Player(1), 2); }},
      {"spend", [](const ScriptCall& call) { return MoveCurrency(call, call.Player(1), "", 2); }},
      {"pay",
       [](const ScriptCall& call) {
         const std::string& from = call.Player(1);
         return MoveCurrency(call, from, call.Player(2), 3);
       }},
      {"award", AwardPoints}};
}

}  // namespace muster::rules::club
