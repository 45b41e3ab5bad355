// CP and army accounts against the game.

#include "rules/kit/audit/expected_postings.h"
#include "rules/storm/board.h"

namespace muster::rules::storm {
namespace {

// By the event's dice, and the owners, spies and settings at its entry.
int64_t CpDue(const Board& board, const pb::CpGranted& granted) {
  const auto side = board.state().sides.find(granted.seat());
  int64_t cp = int64_t{granted.roll()} + board.rules().cp_plus() +
               (side == board.state().sides.end() ? 0 : side->second.cp_next_turn);
  for (const pb::Territory& territory : board.rules().territories()) {
    const auto bonus =
        std::ranges::find(granted.bonuses(), territory.id(), &pb::BonusRoll::territory);
    if (bonus != granted.bonuses().end() && board.Serves(territory.id(), granted.seat()) &&
        territory.bonus_cp_on() > 0 && bonus->roll() >= territory.bonus_cp_on()) {
      ++cp;
    }
  }
  return std::max<int64_t>(cp, 0);
}

// The holding that an event should post to, and how much. Most post nothing.
std::map<std::string, int64_t> PostingsDue(const Board& board, const pb::Event& event) {
  const GameView& game = board.game();
  const auto emptied = [&](const Account& account) {
    return std::map<std::string, int64_t>{{account.name, -game.Balance(account)}};
  };
  switch (event.kind_case()) {
    case pb::Event::kArmyMustered: {
      const std::string& army = event.army_mustered().army();
      int64_t points = board.rules().army_points();
      for (const pb::Army& listed : board.rules().armies()) {
        if (listed.id() == army && listed.has_points()) points = listed.points();
      }
      return {{ArmyAccount(army).name, game.KeepsArmyAccounts() ? points : 0}};
    }
    case pb::Event::kCpGranted:
      return {{CpAccount(event.cp_granted().seat()).name, CpDue(board, event.cp_granted())}};
    case pb::Event::kCpSpent:
      return {{CpAccount(event.cp_spent().seat()).name, -int64_t{event.cp_spent().cp()}}};
    case pb::Event::kCpExpired:
      return emptied(CpAccount(event.cp_expired().seat()));
    case pb::Event::kArmyDestroyed:
      return emptied(ArmyAccount(event.army_destroyed().army()));
    default:
      return {};
  }
}

}  // namespace

Discrepancies Storm::AuditEvent(const GameView& game, const v1::PlayEvent& event) const {
  return AuditPostings<pb::Event>(event, std::bind_front(PostingsDue, Board(game)));
}

}  // namespace muster::rules::storm
