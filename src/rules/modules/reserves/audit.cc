// Income against the owners and settings at its entry, worked out afresh.

#include "base/words.h"
#include "rules/kit/auditing.h"
#include "rules/modules/reserves/reserves.h"

namespace muster::rules::reserves {
namespace {

void AuditIncome(const Scene& scene, const Reserves& reserves, const v1::PlayEvent& event,
                 const pb::IncomePaid& paid, Discrepancies& found) {
  const std::string account = ReserveOf(paid.seat()).name;
  std::map<std::string, int64_t> rates;
  for (const pb::Rate& rate : reserves.settings().income()) rates[rate.id()] = rate.points();

  struct Amounts {
    int64_t due = 0;
    int64_t itemised = 0;
  };
  std::map<std::string, Amounts> places;
  for (const Estate& estate : scene.host().Estates()) {
    if (estate.owner == paid.seat())
      places[estate.id].due = estate.income.value_or(rates[estate.kind]);
  }
  for (const pb::IncomeItem& item : paid.items()) places[item.place()].itemised += item.points();

  int64_t due = 0;
  for (const auto& [place, amounts] : places) {
    due += amounts.due;
    if (amounts.itemised == amounts.due) continue;
    found.push_back(
        {account, absl::StrCat(scene.host().PlaceName(place), " paid ", Grouped(amounts.itemised),
                               ", but owed ", Grouped(amounts.due))});
  }
  ExpectPostings(event, {{account, due}}, "the income of its places", found);

  const auto last = reserves.state().last_paid.find(paid.seat());
  if (last != reserves.state().last_paid.end() && last->second == scene.turn()) {
    found.push_back({account, absl::StrCat("income was paid twice in turn ", scene.turn())});
  }
}

}  // namespace

Discrepancies Reserves::AuditEvent(const Scene& scene, const v1::PlayEvent& event) const {
  Discrepancies found;
  const pb::Event payload = PayloadOf<pb::Event>(event).value_or(pb::Event());
  if (payload.has_income_paid()) {
    AuditIncome(scene, *this, event, payload.income_paid(), found);
  } else if (payload.has_reserve_opened()) {
    const std::string& seat = payload.reserve_opened().seat();
    int64_t due = settings().opening_reserve();
    for (const pb::Opening& own : settings().openings())
      due = own.id() == seat ? own.points() : due;
    ExpectPostings(event, {{ReserveOf(seat).name, due}}, "the opening reserve", found);
  } else if (payload.has_reserve_closed()) {
    const Account reserve = ReserveOf(payload.reserve_closed().seat());
    ExpectPostings(event, {{reserve.name, -scene.Balance(reserve)}}, "the write-off", found);
  } else if (payload.has_resupplied()) {
    const pb::Resupplied& resupplied = payload.resupplied();
    ExpectPostings(event,
                   {{ReserveOf(resupplied.seat()).name, -resupplied.points()},
                    {PointsOf(resupplied.army()).name, resupplied.points()}},
                   "the resupply", found);
  }
  return found;
}

Discrepancies Reserves::AuditState(const Scene& scene) const {
  Discrepancies found;
  for (const auto& [seat, turn] : state().last_paid) {
    if (turn == scene.turn()) continue;
    found.push_back({ReserveOf(seat).name, absl::StrCat("turn ", scene.turn(), " paid no income")});
  }
  return found;
}

}  // namespace muster::rules::reserves
