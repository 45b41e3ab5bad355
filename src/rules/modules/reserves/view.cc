// Reserves in words and in the view.

#include "absl/strings/str_join.h"
#include "base/words.h"
#include "rules/kit/drawing.h"
#include "rules/modules/reserves/reserves.h"

namespace muster::rules::reserves {
namespace {

using absl::StrCat;

Words TellIncome(const pb::IncomePaid& paid, const Scene& scene) {
  std::vector<std::string> items;
  int64_t total = 0;
  for (const pb::IncomeItem& item : paid.items()) {
    items.push_back(StrCat(scene.host().PlaceName(item.place()), " ", Grouped(item.points())));
    total += item.points();
  }
  return {StrCat(Capitalised(Possessive(scene.NameOf(paid.seat()))), " reserve gains ",
                 Count(total, "point"), "."),
          "Income: " + absl::StrJoin(items, ", ")};
}

Words TellResupply(const pb::Resupplied& resupplied, const Scene& scene) {
  const std::string army = scene.host().ArmyName(resupplied.army());
  return {StrCat(army, " draw ", Count(resupplied.points(), "point"), " and stand at ",
                 Grouped(scene.Balance(PointsOf(resupplied.army()))), ". The reserve has ",
                 Grouped(scene.Balance(ReserveOf(resupplied.seat()))), " left."),
          "Resupply " + army};
}

}  // namespace

Words Reserves::Tell(const pb::Event& event, const Scene& scene) {
  switch (event.kind_case()) {
    case pb::Event::kReserveOpened:
      return {StrCat(Capitalised(scene.NameOf(event.reserve_opened().seat())), " has a reserve of ",
                     Count(event.reserve_opened().points(), "point"), "."),
              "Opening reserve"};
    case pb::Event::kIncomePaid:
      return TellIncome(event.income_paid(), scene);
    case pb::Event::kResupplied:
      return TellResupply(event.resupplied(), scene);
    case pb::Event::kReserveClosed:
      return {StrCat(Possessive(Capitalised(scene.NameOf(event.reserve_closed().seat()))),
                     " reserve of ", Count(event.reserve_closed().points(), "point"),
                     " is written off."),
              "Written off"};
    case pb::Event::KIND_NOT_SET:
      break;
  }
  return {};
}

void Reserves::Draw(const Scene& scene, v1::View& view) const {
  for (const v1::Balance& reserve : Holdings(scene)) {
    AddFact(view, reserve.account(), reserve.title(),
            NumberCell(scene.Balance(ReserveOf(reserve.seat()))));
  }
}

std::vector<v1::Balance> Reserves::Holdings(const Scene& scene) const {
  std::vector<v1::Balance> holdings;
  for (const std::string& seat : scene.Seats()) {
    if (!state().last_paid.contains(seat)) continue;
    holdings.push_back(
        HoldingOf(ReserveOf(seat), Capitalised(Possessive(scene.NameOf(seat))) + " reserve", seat));
  }
  return holdings;
}

}  // namespace muster::rules::reserves
