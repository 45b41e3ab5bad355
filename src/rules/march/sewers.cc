// The sewers: Skaven attacking a castle or city may send up to 25% of their points there, and test
// that force's best Ld each game turn.

#include "rules/kit/battles/battles.h"
#include "rules/kit/battles/questions.h"
#include "rules/kit/verbs/checks.h"
#include "rules/march/picks.h"
#include "rules/march/rules.h"
#include "text/english.h"

namespace muster::rules::march {
namespace {

const SewerForce& SewerForceIn(const Board& board, const std::string& battle) {
  static const auto* const none = new SewerForce;
  const std::map<std::string, SewerForce>& sewers = board.state().engagements.at(battle).sewers;
  const auto found = sewers.find(board.game().seat());
  return found == sewers.end() ? *none : found->second;
}

absl::Status CheckSewersOpen(const GameView& game) {
  RETURN_IF_ERROR(CheckPlayed(Board(game).rules().sewers().on(), "sewers"));
  return battles::CheckAnyBattle(game);
}

// Sending them down.

absl::Status CheckBesieging(const Board& board, const Formation& formation) {
  if (!board.RaceOf(formation).burrows()) {
    return Refuse("NOT_SKAVEN", formation.name, " do not use the sewers")
        .Rule(kSewersRule)
        .Field("army");
  }
  const battles::Battle* battle = battles::Battles::In(board.game()).Fighting(formation.id);
  const auto defends = [&](const std::string& seat) {
    return battle->Together(seat, formation.seat);
  };
  if (battle == nullptr || !board.IsSite(formation.at) ||
      std::ranges::any_of(board.state().engagements.at(battle->id).principals, defends)) {
    return Refuse("NOT_BESIEGING", formation.name, " are not attacking a castle or city")
        .Rule(kSewersRule)
        .Field("army");
  }
  RETURN_IF_ERROR(CheckStillInPlay(board.game(), *battle, kSewersRule));
  if (SewerForceIn(board, battle->id).game_turn == 0) return absl::OkStatus();
  return Refuse("ALREADY_TESTED", "no more can go down once the force has tested")
      .Rule(kSewersRule);
}

absl::StatusOr<Pick> ReadDispatch(const Board& board, const std::string& army,
                                  const Wanted& wanted) {
  RETURN_IF_ERROR(OwnArmy(board.game(), army).status());
  const Formation& formation = board.formation(army);
  RETURN_IF_ERROR(CheckBesieging(board, formation));
  const SewerForce& force =
      SewerForceIn(board, battles::Battles::In(board.game()).Fighting(army)->id);
  ASSIGN_OR_RETURN(Pick pick, Choose(board, formation, wanted, force.picks));
  const int percent = board.rules().sewers().percent();
  const int64_t most = board.PointsIn(formation.at, {formation.seat}) * percent / 100;
  if (force.points + pick.points <= most) return pick;
  return Refuse("TOO_MANY_POINTS", percent, "% of your points in the battle is ", Grouped(most),
                ", and this would send ", Grouped(force.points + pick.points))
      .Rule(kSewersRule);
}

absl::Status CheckDispatch(const GameView& game, const pb::Dispatch& dispatch) {
  return ReadDispatch(Board(game), dispatch.army(), WantedIn(dispatch)).status();
}

void OfferDispatch(const GameView& game, const pb::Dispatch& so_far, FormBuilder& form) {
  const Board board(game);
  for (const Formation* formation : board.FormationsOf(game.seat())) {
    if (!board.IsLocked(formation->at)) continue;
    const Judge judge = [&](const Wanted& wanted) {
      return ReadDispatch(board, formation->id, wanted).status();
    };
    form.Option(Make<pb::Dispatch>({.army = formation->id}),
                CheckAnyPick(board, *formation, WantedIn(so_far), judge));
    if (formation->id == so_far.army()) OfferPick(board, *formation, WantedIn(so_far), judge, form);
  }
}

std::optional<Question> SiegeJoined(const GameView& game, const pb::Dispatch& dispatch) {
  const battles::Battle* battle = battles::Battles::In(game).Fighting(dispatch.army());
  return battle == nullptr ? std::nullopt : battles::BattleQuestion(game, battle->id);
}

void Dispatch(GameUpdate& update, const pb::Dispatch& dispatch) {
  const Pick pick = ReadDispatch(Board(update), dispatch.army(), WantedIn(dispatch)).value();
  const auto sent =
      Make<pb::Dispatched>({.battle = battles::Battles::In(update).Fighting(dispatch.army())->id,
                            .seat = update.seat(),
                            .points = pick.points});
  update.EmitPublic(sent);
  auto listed = Make<pb::DispatchListed>({.battle = sent.battle(), .seat = update.seat()});
  *listed.mutable_pick() = pick.Stored();
  update.EmitPrivate(update.seat(), listed);
}

// Testing.

absl::Status CheckTestSewers(const GameView& game, const pb::TestSewers& test) {
  const Board board(game);
  RETURN_IF_ERROR(
      CheckStillInPlay(game, battles::Battles::In(game).Get(test.battle()), kSewersRule));
  const SewerForce& force = SewerForceIn(board, test.battle());
  if (force.picks.empty() || force.emergence > pb::EMERGENCE_WAITING) {
    return Refuse("NO_ONE_BELOW", "you have no force in the sewers there")
        .Rule(kSewersRule)
        .Field("battle");
  }
  if (force.game_turn < board.rules().game_turns()) return absl::OkStatus();
  return Refuse("NO_TURNS_LEFT", "you have tested on the battle's last game turn")
      .Rule(kSewersRule);
}

void OfferTestSewers(const GameView& game, const pb::TestSewers&, FormBuilder& form) {
  for (const battles::Battle& battle : battles::Battles::In(game).open()) {
    if (battle.SideOf(game.seat()) != nullptr)
      form.Option(Make<pb::TestSewers>({.battle = battle.id}));
  }
}

// Troops that no roster gives a Ld have their formation's leader's.
int BestLeadershipIn(const Board& board, const Picks& picks) {
  int best = 0;
  for (const Pick& pick : picks) {
    const Formation& formation = board.formation(pick.army);
    int leadership = LeaderOf(board, formation).leadership;
    for (const RosterUnit& unit : board.RosterOf(formation).value_or(std::vector<RosterUnit>())) {
      if (unit.id == pick.unit && unit.leadership > 0) leadership = unit.leadership;
    }
    best = std::max(best, leadership + Weariness(board, formation));
  }
  return best;
}

pb::Emergence EmergenceOn(const pb::Sewers& rules, int roll, int leadership) {
  if (roll >= rules.drown_on()) return pb::EMERGENCE_CASUALTIES;
  if (roll <= rules.anywhere_up_to()) return pb::EMERGENCE_ANYWHERE;
  return roll <= leadership ? pb::EMERGENCE_REINFORCEMENTS : pb::EMERGENCE_WAITING;
}

void Drown(GameUpdate& update, const battles::Battle& battle, const Picks& picks) {
  const Board board(update);
  for (const Formation* formation : board.FormationsIn(battle.place, {update.seat()})) {
    if (std::ranges::count(picks, formation->id, &Pick::army) == 0) continue;
    const auto drowned = Make<pb::Drowned>(
        {.army = formation->id,
         .lost = RollCasualties(update, battle.id + "-sewers", *formation, picks)});
    update.EmitPublic(drowned, Transfer(drowned.lost(), ArmyAccount(formation->id),
                                        CounterAccount("losses"), "losses"));
  }
}

void TestSewers(GameUpdate& update, const pb::TestSewers& test) {
  const Board board(update);
  const SewerForce& force = SewerForceIn(board, test.battle());
  auto tested = Make<pb::SewersTested>({.battle = test.battle(),
                                        .seat = update.seat(),
                                        .game_turn = force.game_turn + 1,
                                        .leadership = BestLeadershipIn(board, force.picks)});
  tested.set_roll(update.Roll({2, 6},
                              absl::StrCat("sewers / ", test.battle(), " / ", update.seat(),
                                           " / game turn ", tested.game_turn()),
                              update.seat()));
  tested.set_emergence(EmergenceOn(board.rules().sewers(), tested.roll(), tested.leadership()));
  update.EmitPublic(tested);
  if (tested.emergence() == pb::EMERGENCE_CASUALTIES) {
    Drown(update, battles::Battles::In(update).Get(test.battle()), force.picks);
  }
}

}  // namespace

std::vector<Verb> SewerVerbs() {
  return {VerbOf<pb::Dispatch>{.secrecy = Secrecy::kCommand,
                               .available = CheckSewersOpen,
                               .check = CheckDispatch,
                               .offer = OfferDispatch,
                               .answers = SiegeJoined,
                               .perform = Dispatch},
          VerbOf<pb::TestSewers>{.available = CheckSewersOpen,
                                 .check = CheckTestSewers,
                                 .offer = OfferTestSewers,
                                 .answers = battles::NamedBattle,
                                 .perform = TestSewers}};
}

}  // namespace muster::rules::march
