// Currencies: what players gain, spend and give, and what the rounds pay and take.

#include <algorithm>

#include "rules/club/rules.h"

namespace muster::rules::club {
namespace {

const pb::Currency& CurrencyCalled(const GameView& game, const std::string& id) {
  return *FindRow(SettingsOf(game).currencies(), id);
}

absl::Status CheckAnyCurrency(const GameView& game) {
  if (!SettingsOf(game).currencies().empty()) return absl::OkStatus();
  return Refuse("NO_CURRENCY", "this campaign has no currencies")
      .TryTyping("muster set currencies.0.id=gold --reason TEXT");
}

// A movement of some currency. A side that is empty is outside the game.
struct Payment {
  std::string from;
  std::string to;
};

int64_t MostToPay(const GameView& game, const Payment& payment, const std::string& currency) {
  int64_t most = limits::kPoints;
  if (!payment.from.empty())
    most = std::min(most, game.Balance(CurrencyAccount(currency, payment.from)) -
                              FloorOf(CurrencyCalled(game, currency)));
  if (!payment.to.empty())
    most = std::min(most, limits::kPoints - game.Balance(CurrencyAccount(currency, payment.to)));
  return most;
}

absl::Status CheckPayment(const GameView& game, const Payment& payment, const std::string& id,
                          int64_t amount) {
  RETURN_IF_ERROR(CheckRange("amount", amount, 1, limits::kPoints));
  if (amount <= MostToPay(game, payment, id)) return absl::OkStatus();
  const pb::Currency& currency = CurrencyCalled(game, id);
  if (amount <= MostToPay(game, {.from = payment.from}, id)) {
    return Refuse("OUT_OF_RANGE", "no balance may pass ", Grouped(limits::kPoints)).Field("amount");
  }
  const int64_t balance = game.Balance(CurrencyAccount(id, payment.from));
  return Refuse("BELOW_FLOOR", WithVerb(game.NameOf(payment.from), "has "), Grouped(balance), " ",
                NameOfRow(currency), ", and may not go below ", Grouped(FloorOf(currency)))
      .Field("amount")
      .TryTyping("muster statement ", CurrencyAccount(id, payment.from).name);
}

absl::Status CheckAnyPayment(const GameView& game, const Payment& payment) {
  return CheckAny(
      game.Names("currency"),
      [&](const std::string& id) { return CheckPayment(game, payment, id, 1); },
      CheckAnyCurrency(game));
}

void OfferPayment(const GameView& game, const Payment& payment, const std::string& chosen,
                  FormBuilder& form) {
  form.Choices("currency", game.Names("currency"),
               [&](const std::string& id) { return CheckPayment(game, payment, id, 1); });
  form.Range("amount", 1, chosen.empty() ? limits::kPoints : MostToPay(game, payment, chosen));
}

Payment PaymentFor(const std::string& side, const pb::Gain&) { return {.to = side}; }
Payment PaymentFor(const std::string& side, const pb::Spend&) { return {.from = side}; }

// `Command` is Gain or Spend.
template <typename Command>
absl::Status CheckOwnPayment(const GameView& game, const Command& command) {
  const std::string& side = SideIn(game, command);
  RETURN_IF_ERROR(CheckActsFor(game, side));
  RETURN_IF_ERROR(
      CheckPayment(game, PaymentFor(side, command), command.currency(), command.amount()));
  return CheckLabel("why", command.why());
}

template <typename Command>
void OfferOwnPayment(const GameView& game, const Command& so_far, FormBuilder& form) {
  OfferSide(game, form, [&](const std::string& side) {
    return CheckAnyPayment(game, PaymentFor(side, so_far));
  });
  OfferPayment(game, PaymentFor(SideIn(game, so_far), so_far), so_far.currency(), form);
}

void Gain(GameUpdate& update, const pb::Gain& gain) {
  Pay(update, "", SideIn(update, gain), gain.currency(), gain.amount(), gain.why());
}

void Spend(GameUpdate& update, const pb::Spend& spend) {
  Pay(update, SideIn(update, spend), "", spend.currency(), spend.amount(), spend.why());
}

absl::Status CheckRecipient(const GameView& game, const std::string& side, const std::string& to) {
  if (to == side) return Refuse("SAME_PLAYER", "nobody can pay themselves").Field("to");
  RETURN_IF_ERROR(CheckNotOut(game, to, "to"));
  return CheckAnyPayment(game, {side, to});
}

absl::Status CheckGive(const GameView& game, const pb::Give& give) {
  const std::string& side = SideIn(game, give);
  RETURN_IF_ERROR(CheckActsFor(game, side));
  RETURN_IF_ERROR(CheckPayment(game, {side, give.to()}, give.currency(), give.amount()));
  RETURN_IF_ERROR(CheckRecipient(game, side, give.to()));
  return give.has_why() ? CheckLabel("why", give.why()) : absl::OkStatus();
}

void OfferGive(const GameView& game, const pb::Give& so_far, FormBuilder& form) {
  const std::vector<Name> players = Players(game);
  OfferSide(game, form, [&](const std::string& side) {
    RETURN_IF_ERROR(CheckAnyPayment(game, {.from = side}));
    return CheckAny(players, std::bind_front(CheckRecipient, std::cref(game), side),
                    absl::OkStatus());
  });
  const std::string& side = SideIn(game, so_far);
  std::vector<Name> others = players;
  std::erase_if(others, [&](const Name& player) { return player.id == side; });
  form.Choices("to", others, std::bind_front(CheckRecipient, std::cref(game), side));
  OfferPayment(game, {side, so_far.to()}, so_far.currency(), form);
}

void Give(GameUpdate& update, const pb::Give& give) {
  Pay(update, SideIn(update, give), give.to(), give.currency(), give.amount(), give.why());
}

void PayEach(GameUpdate& update, const pb::Currency& currency,
             const std::vector<std::string>& seats, bool opening) {
  auto paid = Make<pb::Paid>({.currency = currency.id(),
                              .amount = opening ? currency.opening() : currency.each_round(),
                              .opening = opening});
  if (paid.amount() == 0 || seats.empty()) return;
  const char* purpose = opening ? "opening" : "allowance";
  Postings postings;
  for (const std::string& seat : seats) {
    paid.add_seats(seat);
    const Account purse = CurrencyAccount(currency.id(), seat);
    std::ranges::move(Transfer(paid.amount(), CounterAccount(purpose, purse), purse, purpose),
                      std::back_inserter(postings));
  }
  update.EmitPublic(paid, postings);
}

}  // namespace

int64_t FloorOf(const pb::Currency& currency) {
  return currency.debt() ? -limits::kPoints : currency.floor();
}

void Pay(GameUpdate& update, const std::string& from, const std::string& to,
         const std::string& currency, int64_t amount, const std::string& why) {
  if (amount == 0) return;
  const Account purse = CurrencyAccount(currency, from.empty() ? to : from);
  if (from.empty()) {
    update.EmitPublic(
        Make<pb::Gained>({.seat = to, .currency = currency, .amount = amount, .why = why}),
        Transfer(amount, CounterAccount("gained", purse), purse, "gained"));
  } else if (to.empty()) {
    update.EmitPublic(
        Make<pb::Spent>({.seat = from, .currency = currency, .amount = amount, .why = why}),
        Transfer(amount, purse, CounterAccount("spent", purse), "spent"));
  } else {
    update.EmitPublic(
        Make<pb::Given>(
            {.seat = from, .currency = currency, .amount = amount, .why = why, .to = to}),
        Transfer(amount, purse, CurrencyAccount(currency, to), "given"));
  }
}

void PayNewcomers(GameUpdate& update, const pb::Currency& currency,
                  const std::vector<std::string>& seats) {
  PayEach(update, currency, seats, /*opening=*/true);
  PayEach(update, currency, seats, /*opening=*/false);
}

void OpenNewCurrencies(GameUpdate& update) {
  const Books& books = update.context().ledger_state.books;
  for (const pb::Currency& currency : SettingsOf(update).currencies()) {
    if (currency.opening() == 0 && currency.each_round() == 0) continue;
    if (!books.totals().WithPrefix(CurrencyAccount(currency.id(), "").name).empty()) continue;
    PayNewcomers(update, currency, SeatsInPlay(update));
  }
}

void PayAllowances(GameUpdate& update) {
  for (const pb::Currency& currency : SettingsOf(update).currencies())
    PayEach(update, currency, SeatsInPlay(update), /*opening=*/false);
}

void ExpireCurrencies(GameUpdate& update) {
  for (const pb::Currency& currency : SettingsOf(update).currencies()) {
    if (!currency.expires()) continue;
    Postings postings;
    for (const std::string& seat : update.Seats()) {
      const Account purse = CurrencyAccount(currency.id(), seat);
      const int64_t left = update.Balance(purse) - std::max<int64_t>(FloorOf(currency), 0);
      if (left <= 0) continue;
      std::ranges::move(Transfer(left, purse, CounterAccount("expired", purse), "expired"),
                        std::back_inserter(postings));
    }
    if (!postings.empty())
      update.EmitPublic(Make<pb::Expired>({.currency = currency.id()}), postings);
  }
}

absl::Status Club::CheckAdjustment(const GameView& game, const v1::Adjust& adjust) const {
  if (adjust.amount() > 0) return absl::OkStatus();
  const size_t colon = adjust.account().find(':');
  return CheckPayment(game, {.from = adjust.account().substr(colon + 1)},
                      adjust.account().substr(0, colon), -adjust.amount());
}

std::vector<Verb> PurseVerbs() {
  constexpr v1::Giver kEither = v1::GIVER_SEAT_OR_REFEREE;
  return {
      VerbOf<pb::Gain>{.giver = kEither,
                       .available = CheckAnyCurrency,
                       .check = CheckOwnPayment,
                       .offer = OfferOwnPayment,
                       .perform = Gain},
      VerbOf<pb::Spend>{.giver = kEither,
                        .available = CheckAnyCurrency,
                        .check = CheckOwnPayment,
                        .offer = OfferOwnPayment,
                        .perform = Spend},
      VerbOf<pb::Give>{.giver = kEither,
                       .available = CheckAnyCurrency,
                       .check = CheckGive,
                       .offer = OfferGive,
                       .perform = Give},
  };
}

}  // namespace muster::rules::club
