#include "rules/club/results.h"

#include "rules/kit/battles/verbs.h"

namespace muster::rules::club {

absl::Status AddScore(const GameView& game, const battles::Battle& battle, const std::string& seat,
                      int64_t score, const std::string& key, battles::Result& result) {
  RETURN_IF_ERROR(CheckRange(key, score, -kMostPoints, kMostPoints));
  if (battle.SideOf(seat) == nullptr)
    return Refuse("NOT_IN_BATTLE", NotInWords(game, battle, seat)).Field(key);
  if (result.scores.emplace(seat, score).second) return absl::OkStatus();
  return Invalid("REPEATED_ROW", Possessive(game.NameOf(seat)), " score is given twice").Field(key);
}

absl::StatusOr<battles::Result> ReadOutcome(const GameView& game, const battles::Battle& battle,
                                            const std::string& winner, const std::string& grade,
                                            bool graded) {
  ASSIGN_OR_RETURN(battles::Result result, battles::ReadResult(game, battle, winner, {}, {}));
  graded = graded && !result.winner.empty() && !SettingsOf(game).grades().empty();
  if (!grade.empty() && !graded)
    return Invalid("BAD_GRADE", "only a game that was played and won has a grade").Field("grade");
  if (graded && grade.empty()) {
    return Invalid("MISSING_FIELD", "a win needs a grade")
        .Field("grade")
        .TryTyping("grade=", Listed(IdsOf(SettingsOf(game).grades()), "or"));
  }
  result.grade = grade;
  return result;
}

void OfferOutcome(const GameView& game, const battles::Battle& battle, const std::string& winner,
                  bool graded, FormBuilder& form) {
  std::vector<Name> winners;
  for (const std::string& id : battles::Outcomes(battle))
    winners.push_back({id, id == battles::kDraw ? "a draw" : game.NameOf(id)});
  form.Choices("winner", winners);
  if (!graded || winner.empty() || winner == battles::kDraw || SettingsOf(game).grades().empty())
    return form.Omit("grade");
  form.Require("grade");
  form.Choices("grade", game.Names("grade"));
}

}  // namespace muster::rules::club
