// Reserves in words and in the view.

#include "absl/strings/str_join.h"
#include "rules/kit/view/builders.h"
#include "rules/modules/reserves/reserves.h"
#include "text/english.h"

namespace muster::rules::reserves {
namespace {

using absl::StrCat;

Description DescribeIncome(const pb::IncomePaid& paid, const GameView& game) {
  std::vector<std::string> items;
  int64_t total = 0;
  for (const pb::IncomeItem& item : paid.items()) {
    items.push_back(StrCat(game.map().PlaceName(item.place()), " ", Grouped(item.points())));
    total += item.points();
  }
  return {StrCat(Capitalised(Possessive(game.NameOf(paid.seat()))), " reserve gains ",
                 Count(total, "point"), "."),
          "Income: " + absl::StrJoin(items, ", ")};
}

Description DescribeResupply(const pb::Resupplied& resupplied, const GameView& game) {
  const std::string army = game.map().ArmyName(resupplied.army());
  return {StrCat(army, " draw ", Count(resupplied.points(), "point"), " and stand at ",
                 Grouped(game.Balance(ArmyAccount(resupplied.army()))), ". The reserve has ",
                 Grouped(game.Balance(ReserveAccount(resupplied.seat()))), " left."),
          "Resupply " + army};
}

}  // namespace

Description Reserves::DescribeEvent(const pb::Event& event, const GameView& game) {
  switch (event.kind_case()) {
    case pb::Event::kReserveOpened:
      return {StrCat(WithVerb(Capitalised(game.NameOf(event.reserve_opened().seat())),
                              "has a reserve of "),
                     Count(event.reserve_opened().points(), "point"), "."),
              "Opening reserve"};
    case pb::Event::kIncomePaid:
      return DescribeIncome(event.income_paid(), game);
    case pb::Event::kResupplied:
      return DescribeResupply(event.resupplied(), game);
    case pb::Event::kReserveClosed:
      return {StrCat(Possessive(Capitalised(game.NameOf(event.reserve_closed().seat()))),
                     " reserve of ", Count(event.reserve_closed().points(), "point"),
                     " is written off."),
              "Written off"};
    case pb::Event::KIND_NOT_SET:
      break;
  }
  return {};
}

void Reserves::Render(const GameView& game, v1::View& view) const {
  for (const v1::Balance& reserve : Holdings(game)) {
    AddSeatFact(game, view, reserve.account(), reserve.seat(), "reserve",
                NumberCell(game.Balance(ReserveAccount(reserve.seat()))));
  }
}

std::vector<v1::Balance> Reserves::Holdings(const GameView& game) const {
  std::vector<v1::Balance> holdings;
  for (const std::string& seat : game.Seats()) {
    if (!state().last_paid.contains(seat)) continue;
    holdings.push_back(HoldingOf(ReserveAccount(seat),
                                 Capitalised(Possessive(game.NameOf(seat))) + " reserve", seat));
  }
  return holdings;
}

}  // namespace muster::rules::reserves
