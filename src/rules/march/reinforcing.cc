// Reinforcing: from game turn 3, a player may test the Ld of one formation a turn, from a
// neighbouring hex that is free of enemies. It arrives as a flank attack.

#include "rules/kit/battles/battles.h"
#include "rules/kit/battles/questions.h"
#include "rules/kit/verbs/checks.h"
#include "rules/march/rules.h"
#include "rules/march/terrain.h"

namespace muster::rules::march {
namespace {

using battles::Battle;
using battles::Battles;

absl::Status CheckReinforcingOpen(const GameView& game) {
  RETURN_IF_ERROR(CheckPlayed(Board(game).rules().reinforcing().on(), "reinforcing"));
  RETURN_IF_ERROR(CheckPhase(game, pb::PHASE_BATTLES, "during a battle", kReinforcingRule));
  return battles::CheckAnyBattle(game);
}

// The acting seat's own side, or else an ally's. Null if it has neither.
const battles::Side* SideToHelp(const Board& board, const Battle& battle) {
  if (const battles::Side* own = battle.SideOf(board.game().seat())) return own;
  const auto ally = std::ranges::find_if(battle.sides, [&](const battles::Side& side) {
    return !board.system().AreEnemies(side.seat, board.game().seat());
  });
  return ally == battle.sides.end() ? nullptr : &*ally;
}

int NextGameTurn(const Board& board, const std::string& battle) {
  const std::map<std::string, int>& tested = board.state().engagements.at(battle).last_tested;
  const auto last = tested.find(board.game().seat());
  return last == tested.end() ? board.rules().reinforcing().from_game_turn() : last->second + 1;
}

absl::Status CheckWithinReach(const Board& board, const Formation& formation,
                              const std::string& hex) {
  if (!Pace(board, formation).CostOf(formation.at, hex)) {
    return Refuse("OUT_OF_REACH", formation.name, " are not one open step from ", board.Name(hex))
        .Rule(kReinforcingRule)
        .Field("army");
  }
  if (board.HasEnemy(formation.at, formation.seat)) {
    return Refuse("ENEMY_PRESENT", formation.name, " have enemies in their own hex")
        .Rule(kReinforcingRule)
        .Field("army");
  }
  RETURN_IF_ERROR(CheckFits(board, formation, hex));
  return CheckMayMarch(board, formation);
}

absl::Status CheckReinforce(const GameView& game, const pb::Reinforce& reinforce) {
  const Board board(game);
  const Battle& battle = Battles::In(game).Get(reinforce.battle());
  RETURN_IF_ERROR(CheckStillInPlay(game, battle, kReinforcingRule));
  if (SideToHelp(board, battle) == nullptr) {
    return Refuse("NOT_IN_BATTLE", "neither you nor an ally fights in ", TitleOf(game, battle))
        .Rule(kReinforcingRule)
        .Field("battle");
  }
  ASSIGN_OR_RETURN(const Formation* formation, FreeFormation(board, reinforce.army()));
  RETURN_IF_ERROR(CheckWithinReach(board, *formation, battle.place));
  const int next = NextGameTurn(board, battle.id);
  if (next > board.rules().game_turns()) {
    return Refuse("NO_TURNS_LEFT", "you have tested on the battle's last game turn")
        .Rule(kReinforcingRule);
  }
  if (!reinforce.has_game_turn()) return absl::OkStatus();
  return CheckRange("game_turn", reinforce.game_turn(), next, board.rules().game_turns());
}

void OfferReinforce(const GameView& game, const pb::Reinforce& so_far, FormBuilder& form) {
  const Board board(game);
  for (const Battle& battle : Battles::In(game).open()) {
    for (const Formation* formation : board.FormationsOf(game.seat())) {
      if (Distance(formation->at, battle.place) != 1) continue;
      const auto reinforce = Make<pb::Reinforce>({.battle = battle.id, .army = formation->id});
      const int leadership = LeaderOf(board, *formation).leadership + Weariness(board, *formation);
      form.Option(reinforce, {.cost = absl::StrCat("a test against Ld ", leadership)});
    }
    if (battle.id != so_far.battle()) continue;
    form.Range("game_turn", NextGameTurn(board, battle.id), board.rules().game_turns());
  }
}

Sentences LossesOfReinforcing(const GameView& game, const pb::Reinforce& reinforce) {
  const Board board(game);
  return FatalBattle(board, board.formation(reinforce.army()));
}

// The roll's label leaves out the formation and the game turn, which a player could vary.
void Reinforce(GameUpdate& update, const pb::Reinforce& reinforce) {
  const Board board(update);
  const Battle& battle = Battles::In(update).Get(reinforce.battle());
  const Formation& formation = board.formation(reinforce.army());
  const int next = NextGameTurn(board, battle.id);
  auto tested = Make<pb::ReinforcementTested>(
      {.battle = battle.id,
       .army = formation.id,
       .seat = update.seat(),
       .game_turn = std::max(next, reinforce.game_turn()),
       .leadership = LeaderOf(board, formation).leadership + Weariness(board, formation),
       .roll = update.Roll({2, 6},
                           absl::StrCat("reinforce / ", battle.id, " / ", update.seat(),
                                        " / from game turn ", next),
                           update.seat())});
  tested.set_arrived(tested.roll() <= tested.leadership());
  update.EmitPublic(tested);
  if (!tested.arrived()) return;
  Move(update, formation.id, battle.place, pb::GAIT_REINFORCED);
  Battles::In(update).Join(update, battle.id, board.InfoOf(formation),
                           SideToHelp(board, battle)->team);
}

}  // namespace

std::vector<Verb> ReinforcingVerbs() {
  return {VerbOf<pb::Reinforce>{.available = CheckReinforcingOpen,
                                .check = CheckReinforce,
                                .offer = OfferReinforce,
                                .answers = battles::NamedBattle,
                                .loses = LossesOfReinforcing,
                                .perform = Reinforce}};
}

}  // namespace muster::rules::march
