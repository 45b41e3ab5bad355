// A referee's ruling on a game.

#include <algorithm>

#include "rules/club/results.h"
#include "rules/kit/battles/questions.h"
#include "rules/kit/battles/verbs.h"

namespace muster::rules::club {
namespace {

using battles::Battle;
using battles::Battles;

absl::StatusOr<battles::Result> ReadRuling(const GameView& game, const pb::Rule& ruling) {
  const Battle& battle = Battles::In(game).Get(ruling.battle());
  ASSIGN_OR_RETURN(battles::Result result,
                   ReadOutcome(game, battle, ruling.winner(), ruling.grade(), !ruling.forfeit()));
  if (ruling.forfeit() && result.winner.empty())
    return Invalid("BAD_FORFEIT", "a forfeit has a winner").Field("forfeit");
  for (int row = 0; const pb::SideScore& given : ruling.scores()) {
    RETURN_IF_ERROR(AddScore(game, battle, given.side(), given.score(),
                             RowKey("scores", row++, "score"), result));
  }
  return result;
}

absl::Status CheckRuling(const GameView& game, const pb::Rule& ruling) {
  return ReadRuling(game, ruling).status();
}

void OfferRuling(const GameView& game, const pb::Rule& so_far, FormBuilder& form) {
  form.Choices("battle", game.Names("battle"));
  const Battle battle = so_far.battle().empty() ? Battle() : Battles::In(game).Get(so_far.battle());
  OfferOutcome(game, battle, so_far.winner(), !so_far.forfeit(), form);
  if (so_far.winner() == battles::kDraw || so_far.has_grade()) form.Omit("forfeit");
  form.Range("scores", 0, std::ssize(battle.sides));
  for (int row = 0; row <= std::min(so_far.scores_size(), kMostSides); ++row) {
    std::vector<Name> sides;
    for (const battles::Side& side : battle.sides) {
      const bool is_listed =
          std::ranges::count(so_far.scores(), side.seat, &pb::SideScore::side) > 0;
      if (!is_listed || side.seat == RowAt(so_far.scores(), row).side())
        sides.push_back({side.seat, game.NameOf(side.seat)});
    }
    form.Choices(RowKey("scores", row, "side"), sides);
    form.Range(RowKey("scores", row, "score"), -kMostPoints, kMostPoints);
  }
}

std::optional<Question> ReportOverruled(const GameView& game, const pb::Rule& ruling) {
  return battles::RulingQuestion(game, ruling.battle());
}

void Rule(GameUpdate& update, const pb::Rule& ruling) {
  auto ruled = Make<battles::pb::Ruled>(
      {.battle = ruling.battle(),
       .basis = ruling.forfeit() ? battles::pb::BASIS_FORFEIT : battles::pb::BASIS_RULING});
  *ruled.mutable_result() = PublicPartOf(ReadRuling(update, ruling).value());
  update.EmitPublic(ruled);
}

}  // namespace

std::vector<Verb> RulingVerbs() {
  return {
      VerbOf<pb::Rule>{.giver = v1::GIVER_REFEREE,
                       .available = battles::CheckAnyBattle,
                       .check = CheckRuling,
                       .offer = OfferRuling,
                       .answers = ReportOverruled,
                       .perform = Rule},
  };
}

}  // namespace muster::rules::club
