// The sewers: Skaven attacking a castle or city may send up to 25% of their points there, and test
// that force's best Ld each game turn.

#include "base/words.h"
#include "rules/kit/battles/battles.h"
#include "rules/kit/battles/questions.h"
#include "rules/kit/checks.h"
#include "rules/march/picks.h"
#include "rules/march/sections.h"

namespace muster::rules::march {
namespace {

const SewerForce& SewerForceIn(const Board& board, const std::string& battle) {
  static const auto* const none = new SewerForce;
  const std::map<std::string, SewerForce>& sewers = board.state().engagements.at(battle).sewers;
  const auto found = sewers.find(board.scene().seat());
  return found == sewers.end() ? *none : found->second;
}

absl::Status CheckSewersOpen(const Scene& scene) {
  RETURN_IF_ERROR(CheckPlayed(Board(scene).rules().sewers().on(), "sewers"));
  return battles::CheckAnyBattle(scene);
}

// Sending them down.

absl::Status CheckBesieging(const Board& board, const Formation& formation) {
  if (!board.RaceOf(formation).burrows()) {
    return Refuse("NOT_SKAVEN", formation.name, " do not use the sewers")
        .Rule(kSewersRule)
        .Field("army");
  }
  const battles::Battle* battle = battles::Battles::In(board.scene()).Fighting(formation.id);
  const auto defends = [&](const std::string& seat) {
    return battle->Together(seat, formation.seat);
  };
  if (battle == nullptr || !board.IsSite(formation.at) ||
      std::ranges::any_of(board.state().engagements.at(battle->id).principals, defends)) {
    return Refuse("NOT_BESIEGING", formation.name, " are not attacking a castle or city")
        .Rule(kSewersRule)
        .Field("army");
  }
  RETURN_IF_ERROR(CheckStillInPlay(board.scene(), *battle, kSewersRule));
  if (SewerForceIn(board, battle->id).game_turn == 0) return absl::OkStatus();
  return Refuse("ALREADY_TESTED", "no more can go down once the force has tested")
      .Rule(kSewersRule);
}

absl::StatusOr<Pick> ReadDispatch(const Board& board, const std::string& army,
                                  const Wanted& wanted) {
  RETURN_IF_ERROR(OwnForce(board.scene(), army).status());
  const Formation& formation = board.formation(army);
  RETURN_IF_ERROR(CheckBesieging(board, formation));
  const SewerForce& force =
      SewerForceIn(board, battles::Battles::In(board.scene()).Fighting(army)->id);
  ASSIGN_OR_RETURN(Pick pick, Choose(board, formation, wanted, force.picks));
  const int percent = board.rules().sewers().percent();
  const int64_t most = board.PointsIn(formation.at, {formation.seat}) * percent / 100;
  if (force.points + pick.points <= most) return pick;
  return Refuse("TOO_MANY_POINTS", percent, "% of your points in the battle is ", Grouped(most),
                ", and this would send ", Grouped(force.points + pick.points))
      .Rule(kSewersRule);
}

absl::Status CheckDispatch(const Scene& scene, const pb::Dispatch& dispatch) {
  return ReadDispatch(Board(scene), dispatch.army(), WantedIn(dispatch)).status();
}

void OfferDispatch(const Scene& scene, const pb::Dispatch& so_far, Offer& form) {
  const Board board(scene);
  for (const Formation* formation : board.FormationsOf(scene.seat())) {
    if (!board.IsLocked(formation->at)) continue;
    const Judge judge = [&](const Wanted& wanted) {
      return ReadDispatch(board, formation->id, wanted).status();
    };
    pb::Dispatch dispatch;
    dispatch.set_army(formation->id);
    form.Option(dispatch, CheckAnyPick(board, *formation, WantedIn(so_far), judge));
    if (formation->id == so_far.army()) OfferPick(board, *formation, WantedIn(so_far), judge, form);
  }
}

std::optional<Question> SiegeJoined(const Scene& scene, const pb::Dispatch& dispatch) {
  const battles::Battle* battle = battles::Battles::In(scene).Fighting(dispatch.army());
  return battle == nullptr ? std::nullopt : battles::BattleQuestion(scene, battle->id);
}

void Dispatch(Play& play, const pb::Dispatch& dispatch) {
  const Pick pick = ReadDispatch(Board(play), dispatch.army(), WantedIn(dispatch)).value();
  pb::Dispatched sent;
  sent.set_battle(battles::Battles::In(play).Fighting(dispatch.army())->id);
  sent.set_seat(play.seat());
  sent.set_points(pick.points);
  play.Announce(sent);
  pb::DispatchListed listed;
  listed.set_battle(sent.battle());
  listed.set_seat(play.seat());
  *listed.mutable_pick() = pick.Stored();
  play.Confide(play.seat(), listed);
}

// Testing.

absl::Status CheckTestSewers(const Scene& scene, const pb::TestSewers& test) {
  const Board board(scene);
  RETURN_IF_ERROR(
      CheckStillInPlay(scene, battles::Battles::In(scene).Get(test.battle()), kSewersRule));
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

void OfferTestSewers(const Scene& scene, const pb::TestSewers&, Offer& form) {
  for (const battles::Battle& battle : battles::Battles::In(scene).open()) {
    pb::TestSewers test;
    test.set_battle(battle.id);
    if (battle.SideOf(scene.seat()) != nullptr) form.Option(test);
  }
}

// Troops that no roster gives a Ld have their formation's leader's.
int BestLeadershipIn(const Board& board, const Picks& picks) {
  int best = 0;
  for (const Pick& pick : picks) {
    const Formation& formation = board.formation(pick.army);
    int leadership = LeaderOf(board, formation).leadership;
    for (const Troops& unit : board.RosterOf(formation).value_or(std::vector<Troops>())) {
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

void Drown(Play& play, const battles::Battle& battle, const Picks& picks) {
  const Board board(play);
  for (const Formation* formation : board.FormationsIn(battle.place, {play.seat()})) {
    if (std::ranges::count(picks, formation->id, &Pick::army) == 0) continue;
    pb::Drowned drowned;
    drowned.set_army(formation->id);
    drowned.set_lost(RollCasualties(play, battle.id + "-sewers", *formation, picks));
    play.Announce(drowned,
                  Transfer(drowned.lost(), PointsOf(formation->id), Counter("losses"), "losses"));
  }
}

void TestSewers(Play& play, const pb::TestSewers& test) {
  const Board board(play);
  const SewerForce& force = SewerForceIn(board, test.battle());
  pb::SewersTested tested;
  tested.set_battle(test.battle());
  tested.set_seat(play.seat());
  tested.set_game_turn(force.game_turn + 1);
  tested.set_leadership(BestLeadershipIn(board, force.picks));
  tested.set_roll(play.Roll({2, 6},
                            absl::StrCat("sewers / ", test.battle(), " / ", play.seat(),
                                         " / game turn ", tested.game_turn()),
                            play.seat()));
  tested.set_emergence(EmergenceOn(board.rules().sewers(), tested.roll(), tested.leadership()));
  play.Announce(tested);
  if (tested.emergence() == pb::EMERGENCE_CASUALTIES) {
    Drown(play, battles::Battles::In(play).Get(test.battle()), force.picks);
  }
}

}  // namespace

std::vector<Verb> SewerVerbs() {
  return {VerbOf<pb::Dispatch>{.secrecy = Secrecy::kCommand,
                               .open = CheckSewersOpen,
                               .check = CheckDispatch,
                               .offer = OfferDispatch,
                               .answers = SiegeJoined,
                               .perform = Dispatch},
          VerbOf<pb::TestSewers>{.open = CheckSewersOpen,
                                 .check = CheckTestSewers,
                                 .offer = OfferTestSewers,
                                 .answers = battles::NamedBattle,
                                 .perform = TestSewers}};
}

}  // namespace muster::rules::march
