// Each event's postings and points against the settings, worked out apart from the rules.

#include <algorithm>
#include <map>

#include "rules/club/rules.h"
#include "rules/kit/audit/expected_postings.h"

namespace muster::rules::club {
namespace {

using Due = std::map<std::string, int64_t>;

std::string Purse(const std::string& currency, const std::string& seat) {
  return currency + ":" + seat;
}

const pb::Currency& Declared(const GameView& game, const std::string& id) {
  const pb::Currency* currency = FindRow(SettingsOf(game).currencies(), id);
  return currency == nullptr ? pb::Currency::default_instance() : *currency;
}

Due PostingsDue(const GameView& game, const pb::Event& event) {
  Due due;
  if (const pb::Gained& gained = event.gained(); event.has_gained())
    due[Purse(gained.currency(), gained.seat())] += gained.amount();
  if (const pb::Spent& spent = event.spent(); event.has_spent())
    due[Purse(spent.currency(), spent.seat())] -= spent.amount();
  if (const pb::Given& given = event.given(); event.has_given()) {
    due[Purse(given.currency(), given.seat())] -= given.amount();
    due[Purse(given.currency(), given.to())] += given.amount();
  }
  for (const std::string& seat : event.paid().seats()) {
    const pb::Currency& currency = Declared(game, event.paid().currency());
    due[Purse(currency.id(), seat)] =
        event.paid().opening() ? currency.opening() : currency.each_round();
  }
  if (!event.has_expired()) return due;
  const pb::Currency& currency = Declared(game, event.expired().currency());
  for (const std::string& seat : game.Seats()) {
    const int64_t balance = game.Balance({Purse(currency.id(), seat)});
    const int64_t kept =
        currency.expires() ? std::min(balance, std::max<int64_t>(0, currency.floor())) : balance;
    due[Purse(currency.id(), seat)] = kept - balance;
  }
  return due;
}

void AuditFloors(const GameView& game, const v1::PlayEvent& event, Discrepancies& found) {
  for (const v1::Posting& posting : event.postings()) {
    if (!IsHolding(posting) || posting.amount() >= 0) continue;
    const pb::Currency& currency = Declared(game, posting.currency());
    if (currency.debt() || game.Balance({posting.account()}) + posting.amount() >= currency.floor())
      continue;
    found.push_back(
        {posting.account(), "it was taken below its floor of " + Grouped(currency.floor())});
  }
}

void AuditPoints(const GameView& game, const pb::GameScored& scored, Discrepancies& found) {
  const battles::Battle& battle = battles::Battles::In(game).state().last_decided;
  const battles::Result result =
      battle.counted.empty() ? battles::Result() : battle.counted.front();
  pb::Points table = SettingsOf(game).points();
  if (const pb::Grade* grade = FindRow(SettingsOf(game).grades(), result.grade)) {
    table.set_win(grade->winner());
    table.set_loss(grade->loser());
  }
  if (battle.basis == battles::pb::BASIS_FORFEIT && table.loss() > 0) table.set_loss(0);
  for (const pb::Scoring& side : scored.sides()) {
    const int due = result.winner.empty()                         ? table.draw()
                    : battle.Together(result.winner, side.seat()) ? table.win()
                                                                  : table.loss();
    if (battle.id == scored.battle() && side.points() == due) continue;
    found.push_back({"", absl::StrCat(side.seat(), " got ", side.points(), " for ", scored.battle(),
                                      ", but its result is worth ", due)});
  }
}

}  // namespace

Discrepancies Club::AuditEvent(const GameView& game, const v1::PlayEvent& event) const {
  Discrepancies found =
      AuditPostings<pb::Event>(event, std::bind_front(PostingsDue, std::cref(game)));
  AuditFloors(game, event, found);
  if (const auto payload = PayloadOf<pb::Event>(event))
    AuditPoints(game, payload->game_scored(), found);
  return found;
}

}  // namespace muster::rules::club
