// Income against the owners and settings at its entry, worked out afresh.

#include "rules/kit/audit/expected_postings.h"
#include "rules/modules/reserves/reserves.h"
#include "text/english.h"

namespace muster::rules::reserves {
namespace {

void AuditIncome(const GameView& game, const Reserves& reserves, const v1::PlayEvent& event,
                 const pb::IncomePaid& paid, Discrepancies& found) {
  const std::string account = ReserveAccount(paid.seat()).name;
  std::map<std::string, int64_t> rates;
  for (const pb::Rate& rate : reserves.settings().income()) rates[rate.id()] = rate.points();

  struct Amounts {
    int64_t due = 0;
    int64_t itemised = 0;
  };
  std::map<std::string, Amounts> places;
  for (const PlaceInfo& place : game.map().Places()) {
    if (place.owner == paid.seat()) places[place.id].due = place.income.value_or(rates[place.kind]);
  }
  for (const pb::IncomeItem& item : paid.items()) places[item.place()].itemised += item.points();

  int64_t due = 0;
  for (const auto& [place, amounts] : places) {
    due += amounts.due;
    if (amounts.itemised == amounts.due) continue;
    found.push_back(
        {account, absl::StrCat(game.map().PlaceName(place), " paid ", Grouped(amounts.itemised),
                               ", but owed ", Grouped(amounts.due))});
  }
  ExpectPostings(event, {{account, due}}, "the income of its places", found);

  const auto last = reserves.state().last_paid.find(paid.seat());
  if (last != reserves.state().last_paid.end() && last->second == game.turn()) {
    found.push_back({account, absl::StrCat("income was paid twice in turn ", game.turn())});
  }
}

}  // namespace

Discrepancies Reserves::AuditEvent(const GameView& game, const v1::PlayEvent& event) const {
  Discrepancies found;
  const pb::Event payload = PayloadOf<pb::Event>(event).value_or(pb::Event());
  if (payload.has_income_paid()) {
    AuditIncome(game, *this, event, payload.income_paid(), found);
  } else if (payload.has_reserve_opened()) {
    const std::string& seat = payload.reserve_opened().seat();
    int64_t due = settings().opening_reserve();
    for (const pb::Opening& own : settings().openings())
      due = own.id() == seat ? own.points() : due;
    ExpectPostings(event, {{ReserveAccount(seat).name, due}}, "the opening reserve", found);
  } else if (payload.has_reserve_closed()) {
    const Account reserve = ReserveAccount(payload.reserve_closed().seat());
    ExpectPostings(event, {{reserve.name, -game.Balance(reserve)}}, "the write-off", found);
  } else if (payload.has_resupplied()) {
    const pb::Resupplied& resupplied = payload.resupplied();
    ExpectPostings(event,
                   {{ReserveAccount(resupplied.seat()).name, -resupplied.points()},
                    {ArmyAccount(resupplied.army()).name, resupplied.points()}},
                   "the resupply", found);
  }
  return found;
}

Discrepancies Reserves::AuditState(const GameView& game) const {
  Discrepancies found;
  for (const auto& [seat, turn] : state().last_paid) {
    if (turn == game.turn()) continue;
    found.push_back(
        {ReserveAccount(seat).name, absl::StrCat("turn ", game.turn(), " paid no income")});
  }
  return found;
}

}  // namespace muster::rules::reserves
