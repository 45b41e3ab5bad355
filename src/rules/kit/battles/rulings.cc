// A referee's ways to end a battle that the sides have not finished.

#include "rules/kit/battles/questions.h"
#include "rules/kit/battles/verbs.h"
#include "rules/kit/verbs/checks.h"

namespace muster::rules::battles {
namespace {

absl::Status CheckRuling(const GameView& game, const pb::Rule& ruling) {
  const Battle& battle = Battles::In(game).Get(ruling.battle());
  RETURN_IF_ERROR(CheckUndecided(game, battle));
  ASSIGN_OR_RETURN(const Result result,
                   ReadResult(game, battle, ruling.winner(), ruling.losses(), ruling.major()));
  if (ruling.forfeit() && (result.winner.empty() || !result.losses.empty())) {
    return Invalid("BAD_FORFEIT", "a forfeit has a winner and no losses")
        .Rule(kReportingRule)
        .Field("forfeit");
  }
  return absl::OkStatus();
}

void OfferRuling(const GameView& game, const pb::Rule& so_far, FormBuilder& form) {
  for (const Battle& battle : Battles::In(game).open()) {
    for (const std::string& winner : Outcomes(battle)) {
      for (const bool forfeit : {false, true}) {
        form.Option(Make<pb::Rule>({.battle = battle.id, .winner = winner, .forfeit = forfeit}));
      }
    }
    if (battle.id != so_far.battle()) continue;
    OfferLosses(game, battle, "", so_far.losses(), form);
    OfferGrades(game, battle, so_far.winner(), so_far.major(), form);
  }
  if (so_far.forfeit()) form.Range("losses", 0, 0);
}

std::optional<Question> GamesOverruled(const GameView& game, const pb::Rule& ruling) {
  return RulingQuestion(game, ruling.battle());
}

void MakeRuling(GameUpdate& update, const pb::Rule& ruling) {
  const Battle& battle = Battles::In(update).Get(ruling.battle());
  auto ruled = Make<pb::Ruled>(
      {.battle = battle.id, .basis = ruling.forfeit() ? pb::BASIS_FORFEIT : pb::BASIS_RULING});
  *ruled.mutable_result() = PublicPartOf(
      ReadResult(update, battle, ruling.winner(), ruling.losses(), ruling.major()).value());
  update.EmitPublic(ruled);
}

absl::Status CheckClosing(const GameView& game, const pb::CloseBattle& closing) {
  const Battle& battle = Battles::In(game).Get(closing.battle());
  RETURN_IF_ERROR(CheckUndecided(game, battle));
  if (!battle.counted.empty()) return absl::OkStatus();
  return Refuse("NO_GAME_COUNTED", "no game of ", TitleOf(game, battle), " has counted yet")
      .Rule(kReportingRule)
      .TryTyping("muster do rule battle=", battle.id, " winner=...");
}

std::optional<Question> GamesClosedOn(const GameView& game, const pb::CloseBattle& closing) {
  return ClosingQuestion(game, closing.battle());
}

void CloseEarly(GameUpdate& update, const pb::CloseBattle& closing) {
  update.EmitPublic(Make<pb::ClosedEarly>(
      {.battle = closing.battle(),
       .games = static_cast<int>(Battles::In(update).Get(closing.battle()).counted.size())}));
}

absl::Status CheckCarrying(const GameView& game, const pb::CarryOver& carry) {
  const Battle& battle = Battles::In(game).Get(carry.battle());
  RETURN_IF_ERROR(CheckUndecided(game, battle));
  if (battle.carried_in < game.turn()) return absl::OkStatus();
  return Refuse("ALREADY_CARRIED", TitleOf(game, battle), " is carried into turn ", game.turn() + 1)
      .Field("battle");
}

std::optional<Question> BattleCarried(const GameView& game, const pb::CarryOver& carry) {
  std::optional<Question> battle = BattleQuestion(game, carry.battle());
  if (!battle) return std::nullopt;
  return Question{absl::StrCat(battle->identity, " ", game.turn()),
                  absl::StrCat(battle->words, " in turn ", game.turn())};
}

void CarryOver(GameUpdate& update, const pb::CarryOver& carry) {
  auto carried = Make<pb::CarriedOver>({.battle = carry.battle()});
  SetDue(update, Battles::In(update).settings().days_to_play(), carried);
  update.EmitPublic(carried);
}

absl::Status CheckVoiding(const GameView& game, const pb::VoidBattle& voiding) {
  const Battle& battle = Battles::In(game).Get(voiding.battle());
  RETURN_IF_ERROR(CheckUndecided(game, battle));
  if (battle.counted.empty()) return absl::OkStatus();
  return Refuse("GAME_COUNTED", "a game of ", TitleOf(game, battle), " has been played, and counts")
      .Rule(kReportingRule)
      .Field("battle")
      .TryTyping("muster do close-battle battle=", battle.id);
}

std::optional<Question> BattleVoided(const GameView& game, const pb::VoidBattle& voiding) {
  std::optional<Question> reports = RulingQuestion(game, voiding.battle());
  return reports ? reports : BattleQuestion(game, voiding.battle());
}

void VoidBattle(GameUpdate& update, const pb::VoidBattle& voiding) {
  update.EmitPublic(Make<pb::Voided>({.battle = voiding.battle()}));
}

}  // namespace

std::vector<Verb> RulingVerbs(BattleOptions rules) {
  std::vector<std::string> without;
  if (!rules.graded) without.emplace_back("major");
  return {
      VerbOf<pb::Rule>{.giver = v1::GIVER_REFEREE,
                       .without = without,
                       .available = CheckAnyBattle,
                       .check = CheckRuling,
                       .offer = OfferRuling,
                       .answers = GamesOverruled,
                       .perform = MakeRuling},
      VerbOf<pb::CloseBattle>{.giver = v1::GIVER_REFEREE,
                              .available = CheckAnyBattle,
                              .check = CheckClosing,
                              .answers = GamesClosedOn,
                              .perform = CloseEarly},
      VerbOf<pb::CarryOver>{.giver = v1::GIVER_REFEREE,
                            .available = CheckAnyBattle,
                            .check = CheckCarrying,
                            .answers = BattleCarried,
                            .perform = CarryOver},
      VerbOf<pb::VoidBattle>{.giver = v1::GIVER_REFEREE,
                             .available = CheckAnyBattle,
                             .check = CheckVoiding,
                             .answers = BattleVoided,
                             .perform = VoidBattle},
  };
}

}  // namespace muster::rules::battles
