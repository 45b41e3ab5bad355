// What a battle's result does on the map. No one is driven off by a defeat, but for the attacker
// in a last stand.

#include "rules/kit/battles/battles.h"
#include "rules/march/rules.h"

namespace muster::rules::march {

bool SettleADecidedBattle(GameUpdate& update) {
  const Board board(update);
  const battles::Battles& battles = battles::Battles::In(update);
  const auto decided = std::ranges::find_if(battles.open(), &battles::Battle::decided);
  if (decided == battles.open().end()) return false;

  // NOLINTNEXTLINE(performance-unnecessary-copy-initialization): counting removes the original.
  const battles::Battle battle = *decided;
  const Engagement engagement = board.state().engagements.at(battle.id);
  const std::string winner = battles.Count(update, battle.id).winner;
  const bool principals_won =
      std::ranges::any_of(engagement.principals,
                          [&](const std::string& seat) { return battle.Together(seat, winner); });

  auto fought = Make<pb::DayFought>({.battle = battle.id, .hex = battle.place});
  for (const battles::Side& side : battle.sides) {
    const bool won = battle.Together(side.seat, winner);
    if (principals_won && !won && engagement.scenario == pb::SCENARIO_LAST_STAND) {
      fought.add_repulsed(side.seat);
    }
    if (principals_won && won && engagement.scenario == pb::SCENARIO_BREAK_THROUGH) {
      fought.add_through(side.seat);
    }
  }
  update.EmitPublic(fought);
  if (battle.basis == battles::pb::BASIS_VOID) return true;  // It has tired nobody.
  DestroySpentFormations(update);
  update.Reveal();  // Of whether this day's EP are fatal, and what is then on a roster.
  if (const Ids left = board.ArmiesIn(battle.place, board.Seats()); !left.empty()) {
    CountBattle(update, left);
  }
  return true;
}

bool AwaitsABattle(const Board& board) {
  return std::ranges::any_of(battles::Battles::In(board.game()).open(), [&](const auto& battle) {
    return battle.carried_in < board.game().turn();
  });
}

absl::Status CheckStillInPlay(const GameView& game, const battles::Battle& battle,
                              const char* rule) {
  if (!battle.begun() && !battle.decided()) return absl::OkStatus();
  return Refuse("ALREADY_REPORTED", TitleOf(game, battle), " has been played").Rule(rule);
}

bool March::IsBreakingThrough(const battles::Battle& battle, const std::string& seat) const {
  const Engagement& engagement = state().engagements.at(battle.id);
  return engagement.scenario == pb::SCENARIO_BREAK_THROUGH &&
         std::ranges::any_of(engagement.principals, [&](const std::string& other) {
           return battle.Together(seat, other);
         });
}

}  // namespace muster::rules::march
