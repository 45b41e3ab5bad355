// A referee's ways to end a battle that the sides have not finished.

#include "rules/kit/battles/questions.h"
#include "rules/kit/battles/verbs.h"
#include "rules/kit/checks.h"

namespace muster::rules::battles {
namespace {

absl::Status CheckRuling(const Scene& scene, const pb::Rule& ruling) {
  const Battle& battle = Battles::In(scene).Get(ruling.battle());
  RETURN_IF_ERROR(CheckUndecided(scene, battle));
  ASSIGN_OR_RETURN(const Result result,
                   ReadResult(scene, battle, ruling.winner(), ruling.losses(), ruling.major()));
  if (ruling.forfeit() && (result.winner.empty() || !result.losses.empty())) {
    return Invalid("BAD_FORFEIT", "a forfeit has a winner and no losses")
        .Rule(kReportingRule)
        .Field("forfeit");
  }
  return absl::OkStatus();
}

void OfferRuling(const Scene& scene, const pb::Rule& so_far, Offer& form) {
  for (const Battle& battle : Battles::In(scene).open()) {
    for (const std::string& winner : Outcomes(battle)) {
      for (const bool forfeit : {false, true}) {
        pb::Rule ruling;
        ruling.set_battle(battle.id);
        ruling.set_winner(winner);
        ruling.set_forfeit(forfeit);
        form.Option(ruling);
      }
    }
    if (battle.id != so_far.battle()) continue;
    OfferLosses(scene, battle, "", so_far.losses(), form);
    OfferGrades(scene, battle, so_far.winner(), so_far.major(), form);
  }
  if (so_far.forfeit()) form.Range("losses", 0, 0);
}

std::optional<Question> GamesOverruled(const Scene& scene, const pb::Rule& ruling) {
  return RulingQuestion(scene, ruling.battle());
}

void MakeRuling(Play& play, const pb::Rule& ruling) {
  const Battle& battle = Battles::In(play).Get(ruling.battle());
  pb::Ruled ruled;
  ruled.set_battle(battle.id);
  ruled.set_basis(ruling.forfeit() ? pb::BASIS_FORFEIT : pb::BASIS_RULING);
  *ruled.mutable_result() = PublicPartOf(
      ReadResult(play, battle, ruling.winner(), ruling.losses(), ruling.major()).value());
  play.Announce(ruled);
}

absl::Status CheckClosing(const Scene& scene, const pb::CloseBattle& closing) {
  const Battle& battle = Battles::In(scene).Get(closing.battle());
  RETURN_IF_ERROR(CheckUndecided(scene, battle));
  if (!battle.counted.empty()) return absl::OkStatus();
  return Refuse("NO_GAME_COUNTED", "no game of ", TitleOf(scene, battle), " has counted yet")
      .Rule(kReportingRule)
      .Try("muster do rule battle=", battle.id, " winner=...");
}

template <typename Command>
void OfferEachBattle(const Scene& scene, const Command&, Offer& form) {
  for (const Battle& battle : Battles::In(scene).open()) {
    Command command;
    command.set_battle(battle.id);
    form.Option(command);
  }
}

std::optional<Question> GamesClosedOn(const Scene& scene, const pb::CloseBattle& closing) {
  return ClosingQuestion(scene, closing.battle());
}

void CloseEarly(Play& play, const pb::CloseBattle& closing) {
  pb::ClosedEarly closed;
  closed.set_battle(closing.battle());
  closed.set_games(static_cast<int>(Battles::In(play).Get(closing.battle()).counted.size()));
  play.Announce(closed);
}

absl::Status CheckCarrying(const Scene& scene, const pb::CarryOver& carry) {
  const Battle& battle = Battles::In(scene).Get(carry.battle());
  RETURN_IF_ERROR(CheckUndecided(scene, battle));
  if (battle.carried_in < scene.turn()) return absl::OkStatus();
  return Refuse("ALREADY_CARRIED", TitleOf(scene, battle), " is carried into turn ",
                scene.turn() + 1)
      .Field("battle");
}

std::optional<Question> BattleCarried(const Scene& scene, const pb::CarryOver& carry) {
  std::optional<Question> battle = BattleQuestion(scene, carry.battle());
  if (!battle) return std::nullopt;
  return Question{absl::StrCat(battle->identity, " ", scene.turn()),
                  absl::StrCat(battle->words, " in turn ", scene.turn())};
}

void CarryOver(Play& play, const pb::CarryOver& carry) {
  pb::CarriedOver carried;
  carried.set_battle(carry.battle());
  SetDue(play, Battles::In(play).settings().days_to_play(), carried);
  play.Announce(carried);
}

}  // namespace

std::vector<Verb> RulingVerbs(BattleRules rules) {
  std::vector<std::string> without;
  if (!rules.graded) without.emplace_back("major");
  std::vector<Verb> verbs = {
      VerbOf<pb::Rule>{.giver = v1::GIVER_REFEREE,
                       .without = without,
                       .open = CheckAnyBattle,
                       .check = CheckRuling,
                       .offer = OfferRuling,
                       .answers = GamesOverruled,
                       .perform = MakeRuling},
      VerbOf<pb::CloseBattle>{.giver = v1::GIVER_REFEREE,
                              .open = CheckAnyBattle,
                              .check = CheckClosing,
                              .offer = OfferEachBattle<pb::CloseBattle>,
                              .answers = GamesClosedOn,
                              .perform = CloseEarly},
  };
  if (rules.carried) {
    verbs.push_back(VerbOf<pb::CarryOver>{.giver = v1::GIVER_REFEREE,
                                          .open = CheckAnyBattle,
                                          .check = CheckCarrying,
                                          .offer = OfferEachBattle<pb::CarryOver>,
                                          .answers = BattleCarried,
                                          .perform = CarryOver});
  }
  return verbs;
}

}  // namespace muster::rules::battles
