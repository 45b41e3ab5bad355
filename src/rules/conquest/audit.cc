// Army accounts, gifts, penalties and debts against the game.

#include "rules/conquest/rules.h"
#include "rules/kit/audit/expected_postings.h"
#include "text/english.h"

namespace muster::rules::conquest {
namespace {

using Due = std::map<std::string, int64_t>;

Due Moved(int64_t points, const Account& from, const Account& to) {
  return {{from.name, -points}, {to.name, points}};
}

Due DueForForming(const pb::ArmyFormed& formed) {
  const Account army = ArmyAccount(formed.army());
  if (formed.origin() == pb::ORIGIN_OPENING) return {{army.name, formed.points()}};
  return Moved(formed.points(),
               formed.origin() == pb::ORIGIN_SPLIT ? ArmyAccount(formed.parent())
                                                   : ReserveAccount(formed.seat()),
               army);
}

Due DueForFinding(const Board& board, const std::string& id) {
  if (!board.HasArmy(id)) return {};
  const Army& army = board.army(id);
  const pb::Terrain& land = board.terrain(army.at);
  const int sign = land.favours() == board.country(army.seat).alignment ? 1 : -1;
  return {{ArmyAccount(id).name, sign * (board.Points(army) * land.favour_percent() / 100)}};
}

Due DueForGift(const Board& board, const pb::GiftTaken& taken) {
  const auto gift = board.state().gifts.find(taken.hex());
  const int64_t most = gift == board.state().gifts.end() ? 0 : gift->second.points;
  return {{ArmyAccount(taken.army()).name, std::min(taken.points(), most)}};
}

Due DueForBreach(const Board& board, const pb::TreatyBroken& broken) {
  const auto treaty = std::ranges::find(board.state().treaties, broken.treaty(), &Treaty::id);
  const int64_t penalty = treaty == board.state().treaties.end() ? 0 : treaty->penalty;
  return Moved(std::min(penalty, board.Reserve(broken.breaker())), ReserveAccount(broken.breaker()),
               ReserveAccount(broken.injured()));
}

// The holdings that an event should post to, and how much. Most post nothing.
Due PostingsDue(const Board& board, const pb::Event& event) {
  const auto all_of = [&](const std::string& army) {
    return board.game().Balance(ArmyAccount(army));
  };
  switch (event.kind_case()) {
    case pb::Event::kArmyFormed:
      return DueForForming(event.army_formed());
    case pb::Event::kArmiesMerged: {
      const pb::ArmiesMerged& merged = event.armies_merged();
      return Moved(all_of(merged.army()), ArmyAccount(merged.army()), ArmyAccount(merged.into()));
    }
    case pb::Event::kArmyDestroyed:
      return {{ArmyAccount(event.army_destroyed().army()).name,
               -all_of(event.army_destroyed().army())}};
    case pb::Event::kLandTouched:
      return DueForFinding(board, event.land_touched().army());
    case pb::Event::kSheltered:
      return {{ArmyAccount(event.sheltered().army()).name, -event.sheltered().lost()}};
    case pb::Event::kPointsGiven: {
      const pb::PointsGiven& given = event.points_given();
      return Moved(given.points(), ReserveAccount(given.seat()), ReserveAccount(given.to()));
    }
    case pb::Event::kGiftTaken:
      return DueForGift(board, event.gift_taken());
    case pb::Event::kTreatyBroken:
      return DueForBreach(board, event.treaty_broken());
    case pb::Event::kDebtSettled: {
      const pb::DebtSettled& debt = event.debt_settled();
      return Moved(debt.written_off() ? 0 : debt.points(), ReserveAccount(debt.debtor()),
                   ReserveAccount(debt.creditor()));
    }
    default:
      return {};
  }
}

}  // namespace

Discrepancies Conquest::AuditEvent(const GameView& game, const v1::PlayEvent& event) const {
  return AuditPostings<pb::Event>(event, std::bind_front(PostingsDue, Board(game)));
}

Discrepancies Conquest::AuditState(const GameView& game) const {
  Due due;
  for (const auto& [seat, country] : state().countries) {
    due[DebtsOf(seat).name] = due[ClaimsOf(seat).name] = 0;
    if (country.out) due[ReserveAccount(seat).name] = 0;
  }
  for (const Debt& debt : state().debts) {
    due[DebtsOf(debt.debtor).name] -= debt.points;
    due[ClaimsOf(debt.creditor).name] += debt.points;
  }

  Discrepancies found;
  for (const auto& [account, amount] : due) {
    if (const int64_t balance = game.Balance({account}); balance != amount) {
      found.push_back({account, absl::StrCat("it stands at ", Grouped(balance),
                                             ", but the game gives ", Grouped(amount))});
    }
  }
  return found;
}

}  // namespace muster::rules::conquest
