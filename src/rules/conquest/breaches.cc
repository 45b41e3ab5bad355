// An ordered move into a hex that a partner owns or stands in breaks a pact. The breaker pays the
// injured party once, and a shortfall is a debt, paid first from income.

#include "rules/conquest/rules.h"

namespace muster::rules::conquest {
namespace {

Postings Joined(Postings first, const Postings& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

void SettleDebt(GameUpdate& update, const Debt& debt, int64_t points, bool written_off) {
  update.EmitPublic(
      Make<pb::DebtSettled>({.debtor = debt.debtor,
                             .creditor = debt.creditor,
                             .points = points,
                             .written_off = written_off}),
      Joined(Transfer(written_off ? 0 : points, ReserveAccount(debt.debtor),
                      ReserveAccount(debt.creditor), "debt"),
             Transfer(points, ClaimsOf(debt.creditor), DebtsOf(debt.debtor), "debt")));
}

}  // namespace

Account DebtsOf(const std::string& seat) { return {"debts:" + seat}; }
Account ClaimsOf(const std::string& seat) { return {"claims:" + seat}; }

std::set<Breach> BreachesBy(const Board& board, const std::string& seat,
                            const std::vector<std::string>& hexes) {
  std::set<Breach> breaches;
  for (const Treaty& treaty : board.state().treaties) {
    if (!treaty.pact || !treaty.in_force() || !treaty.Binds(seat)) continue;
    for (const std::string& partner : treaty.members) {
      const auto is_partners = [&](const std::string& hex) {
        return board.Owner(hex) == partner || !board.ArmyIds(hex, partner).empty();
      };
      if (!board.system().AreTeamMates(seat, partner) && std::ranges::any_of(hexes, is_partners)) {
        breaches.insert({treaty.id, seat, partner});
      }
    }
  }
  return breaches;
}

void Punish(GameUpdate& update, const std::set<Breach>& breaches) {
  const Board board(update);
  for (const Breach& breach : breaches) {
    const int64_t penalty = TreatyOf(board, breach.treaty).penalty;
    auto broken =
        Make<pb::TreatyBroken>({.treaty = breach.treaty,
                                .breaker = breach.breaker,
                                .injured = breach.injured,
                                .paid = std::min(penalty, board.Reserve(breach.breaker))});
    broken.set_owed(penalty - broken.paid());
    update.EmitPublic(broken, Joined(Transfer(broken.paid(), ReserveAccount(breach.breaker),
                                              ReserveAccount(breach.injured), "penalty"),
                                     Transfer(broken.owed(), DebtsOf(breach.breaker),
                                              ClaimsOf(breach.injured), "debt")));
  }
  for (const Breach& breach : breaches)
    LeaveTreaty(update, breach.treaty, breach.breaker, pb::LAPSE_BROKEN);
}

void PayDebts(GameUpdate& update) {
  const Board board(update);
  std::map<std::string, int64_t> income;
  for (const Debt& debt : std::vector(board.state().debts)) {
    int64_t& left = income.try_emplace(debt.debtor, board.Income(debt.debtor)).first->second;
    const int64_t points = std::min(left, debt.points);
    if (points > 0) SettleDebt(update, debt, points, /*written_off=*/false);
    left -= points;
  }
}

void WriteOffDebts(GameUpdate& update, const std::string& seat) {
  for (const Debt& debt : std::vector(Board(update).state().debts)) {
    if (debt.debtor == seat || debt.creditor == seat) {
      SettleDebt(update, debt, debt.points, /*written_off=*/true);
    }
  }
}

}  // namespace muster::rules::conquest
