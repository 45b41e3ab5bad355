#include "ledger/write/builtin_commands.h"

#include <algorithm>
#include <set>
#include <string>

#include "base/name_lookup.h"
#include "base/settings.h"
#include "base/status.h"
#include "ledger/read/accounts.h"
#include "muster/limits.h"
#include "muster/refusal.h"
#include "text/english.h"

namespace muster::ledger {
namespace {

// An amendment may have taken away the account that a stored adjustment names.
absl::StatusOr<v1::Balance> AdjustedAccount(const Game& game, const Context& context,
                                            const std::string& account) {
  absl::StatusOr<v1::Balance> balance =
      MatchAccount(BalancesOf(game, context.ledger_state, context.time), account);
  if (!balance.ok()) return WithIdInWords(balance.status(), account);
  return balance;
}

absl::Status CheckAmount(const v1::Adjust& adjust, const v1::Balance& holding) {
  const int64_t balance = holding.amount();
  const int64_t amount = adjust.amount();
  if (amount == 0) return Invalid("OUT_OF_RANGE", "an amount of 0 changes nothing").Field("amount");
  if (amount < -limits::kPoints || amount > limits::kPoints ||
      (amount > 0 && balance + amount > limits::kPoints)) {
    return Invalid("OUT_OF_RANGE", "neither an adjustment nor the total that it leads to may pass ",
                   Grouped(limits::kPoints))
        .Field("amount");
  }
  if (balance + amount < 0 && holding.unit() != v1::UNIT_CURRENCY) {
    return Refuse("BELOW_ZERO", "that account holds ", Grouped(balance),
                  ", and cannot go below zero")
        .Field("amount")
        .TryTyping("muster statement ", adjust.account());
  }
  return absl::OkStatus();
}

absl::Status DecideAdjust(const v1::Adjust& adjust, const Game& game, Decision& decision) {
  const Context& context = decision.context();
  ASSIGN_OR_RETURN(const v1::Balance balance, AdjustedAccount(game, context, adjust.account()));
  if (!IsHolding(balance)) {
    return Invalid("NOT_A_HOLDING", "that account only says where points came from or went")
        .Field("account")
        .TryTyping("an account from muster reserves");
  }
  RETURN_IF_ERROR(CheckAmount(adjust, balance));
  RETURN_IF_ERROR(game.CheckAdjustment(adjust, context));

  v1::Event event;
  event.mutable_adjusted()->set_account(balance.account());
  event.mutable_adjusted()->set_amount(adjust.amount());
  const Account holding{balance.account(), balance.unit(), balance.currency()};
  decision.Emit(
      event, Everyone(),
      Transfer(adjust.amount(), CounterAccount("referee", holding), holding, "adjustment"));
  game.RunAutomaticSteps(decision);
  return absl::OkStatus();
}

absl::Status DecideSettings(const v1::ChangeSettings& change, const Game& game,
                            Decision& decision) {
  if (change.changes().empty() && !change.has_replacement()) {
    return Invalid("NO_CHANGE", "no setting was named")
        .TryTyping("muster set KEY=VALUE --reason TEXT");
  }
  const v1::Settings& before = *decision.context().ledger_state.settings;
  v1::Event event;
  *event.mutable_settings_changed()->mutable_changes() = change.changes();
  v1::Settings& after = *event.mutable_settings_changed()->mutable_settings() = before;
  if (change.has_replacement()) {
    after = change.replacement();
    *after.mutable_seats() = before.seats();
  }
  RETURN_IF_ERROR(ChangeSettings(change.changes(), after));
  if (after.system() != before.system() || !std::ranges::equal(after.modules(), before.modules()) ||
      !std::ranges::equal(after.seats(), before.seats(), {}, &v1::Seat::id, &v1::Seat::id)) {
    return Refuse("FIXED_SETTING", "a campaign keeps its rule system, its modules and its seats")
        .TryTyping("muster new");
  }
  RETURN_IF_ERROR(CheckCommonSettings(after));
  RETURN_IF_ERROR(game.CheckSettings(after, decision.context()));
  decision.Emit(event, Everyone(), {});
  game.RunAutomaticSteps(decision);
  return absl::OkStatus();
}

absl::Status CheckSeat(const v1::Seat& seat) {
  RETURN_IF_ERROR(CheckName(seat.id(), "a seat's id"));
  RETURN_IF_ERROR(CheckName(seat.name(), "a seat's name"));
  if (seat.id().empty() || IdFrom(seat.id()) != seat.id()) {
    return Invalid("BAD_SEAT", Quoted(seat.id()), " cannot be a seat's id")
        .Try("lower-case letters, digits and hyphens");
  }
  if (IsReservedSeat(seat.id())) {
    return Invalid("BAD_SEAT", "a seat cannot be called ", seat.id(),
                   ", which means another thing");
  }
  if (seat.name().empty()) return Invalid("BAD_SEAT", "every seat needs a name");
  return absl::OkStatus();
}

}  // namespace

absl::Status ParseBuiltin(const Game& game, const Context& context, v1::Command& command) {
  if (!command.has_adjust()) return absl::OkStatus();
  const absl::StatusOr<v1::Balance> balance =
      AdjustedAccount(game, context, command.adjust().account());
  if (!balance.ok()) return Refusal(balance.status()).Field("account");
  command.mutable_adjust()->set_account(balance->account());
  return absl::OkStatus();
}

absl::Status DecideBuiltin(const v1::Command& command, const Game& game, Decision& decision) {
  if (command.has_adjust()) return DecideAdjust(command.adjust(), game, decision);
  if (command.has_change_settings()) {
    return DecideSettings(command.change_settings(), game, decision);
  }
  return Invalid("UNKNOWN_COMMAND", "that command cannot be given in a campaign that has started");
}

absl::Status CheckCommonSettings(const v1::Settings& settings) {
  if (settings.seats_size() > limits::kSeats) {
    return Invalid("BAD_SEAT", "a campaign has at most ", limits::kSeats, " seats").Field("seats");
  }
  std::set<std::string> ids;
  for (const v1::Seat& seat : settings.seats()) {
    if (const absl::Status checked = CheckSeat(seat); !checked.ok()) {
      return Refusal(checked).Field("seats");
    }
    if (!ids.insert(seat.id()).second) {
      return Invalid("BAD_SEAT", "two seats are called ", seat.id()).Field("seats");
    }
  }
  if (settings.ByteSizeLong() > limits::kSettingsBytes) {
    return Invalid("TOO_LONG", "the settings are larger than ", limits::kSettingsBytes >> 20,
                   " MiB");
  }
  return absl::OkStatus();
}

absl::Status CheckSeatNamesDiffer(const v1::Settings& settings) {
  std::set<std::string> names;
  for (const v1::Seat& seat : settings.seats()) {
    if (names.insert(seat.name()).second) continue;
    return Invalid("BAD_SEAT", "two seats have the name ", Quoted(seat.name())).Field("seats");
  }
  return absl::OkStatus();
}

}  // namespace muster::ledger
