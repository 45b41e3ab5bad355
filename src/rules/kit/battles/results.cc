// Reading and offering the result of a game, for reports and rulings alike.

#include "muster/limits.h"
#include "rules/kit/battles/verbs.h"
#include "rules/kit/verbs/checks.h"
#include "text/english.h"

namespace muster::rules::battles {
namespace {

// Losses are reported as the battle sheet counts an army, which may be more than its account.
int64_t PointsFielded(const GameView& game, const Battle& battle, const std::string& army) {
  BattleSheet sheet;
  game.hooks().battle_rules->AddToBattleSheet(game, battle, sheet);
  const auto line = std::ranges::find(sheet, army, &SheetLine::item);
  return std::max(game.Balance(ArmyAccount(army)),
                  line == sheet.end() ? 0 : line->points.value_or(0));
}

}  // namespace

absl::Status CheckUndecided(const GameView& game, const Battle& battle) {
  if (!battle.decided()) return absl::OkStatus();
  return Refuse("BATTLE_DECIDED", TitleOf(game, battle),
                " is decided, and takes effect when its turn comes")
      .Field("battle")
      .TryTyping("muster table battles");
}

absl::StatusOr<Result> ReadResult(const GameView& game, const Battle& battle,
                                  const std::string& winner, const LossRows& losses,
                                  const MajorRows& major) {
  if (winner != kDraw && battle.SideOf(winner) == nullptr) {
    return Refuse("NOT_IN_BATTLE", NotInWords(game, battle, winner)).Field("winner");
  }
  Result result{.winner = winner == kDraw ? "" : winner};
  for (int row = 0; row < losses.size(); ++row) {
    const pb::Loss& loss = losses[row];
    const std::string name = game.map().ArmyName(loss.army());
    if (!battle.Involves(loss.army())) {
      return Refuse("NOT_IN_BATTLE", name, " are not in ", TitleOf(game, battle))
          .Field(RowKey("losses", row, "army"))
          .TryTyping("muster table sheets");
    }
    RETURN_IF_ERROR(CheckRange(RowKey("losses", row, "points"), loss.points(), 0, limits::kPoints));
    if (!result.losses.emplace(loss.army(), loss.points()).second) {
      return Invalid("REPEATED_ROW", "the losses of ", name, " are given twice")
          .Field(RowKey("losses", row, "army"));
    }
  }
  for (int row = 0; row < major.size(); ++row) {
    const std::string& seat = major[row].side();
    if (winner == kDraw || battle.Together(seat, winner) || battle.SideOf(seat) == nullptr) {
      return Refuse("NOT_A_LOSER", game.NameOf(seat), " did not lose ", TitleOf(game, battle))
          .Field(RowKey("major", row, "side"));
    }
    result.major.insert(seat);
  }
  std::erase_if(result.losses, [](const auto& loss) { return loss.second == 0; });
  return result;
}

pb::Result PublicPartOf(const Result& result) {
  pb::Result shown;
  shown.set_winner(result.winner);
  for (const auto& [army, points] : result.losses) {
    pb::Loss& loss = *shown.add_losses();
    loss.set_army(army);
    loss.set_points(points);
  }
  shown.mutable_major()->Assign(result.major.begin(), result.major.end());
  shown.set_grade(result.grade);
  for (const auto& [seat, score] : result.scores)
    *shown.add_scores() = Make<pb::Score>({.seat = seat, .score = score});
  return shown;
}

std::vector<std::string> Outcomes(const Battle& battle) {
  std::vector<std::string> outcomes;
  outcomes.reserve(battle.sides.size() + 1);
  for (const Side& side : battle.sides) outcomes.push_back(side.seat);
  outcomes.emplace_back(kDraw);
  return outcomes;
}

void OfferGrades(const GameView& game, const Battle& battle, const std::string& winner,
                 const MajorRows& rows, FormBuilder& form) {
  form.Range(
      "major", 0,
      winner == kDraw ? 0 : std::ssize(battle.sides) - std::ssize(TeamOf(battle.sides, winner)));
  for (int row = 0; row <= rows.size(); ++row) {
    for (const Side& side : battle.sides) {
      if (battle.Together(side.seat, winner)) continue;
      form.Choice(RowKey("major", row, "side"), {side.seat, game.NameOf(side.seat)});
    }
  }
}

void OfferLosses(const GameView& game, const Battle& battle, const std::string& except,
                 const LossRows& rows, FormBuilder& form) {
  std::vector<std::string> armies;
  for (const Side& side : battle.sides) {
    if (side.seat != except) armies.insert(armies.end(), side.armies.begin(), side.armies.end());
  }
  form.Range("losses", 0, std::ssize(armies));
  for (int row = 0; row <= rows.size(); ++row) {
    const std::string& own = RowAt(rows, row).army();
    for (const std::string& army : armies) {
      if (army != own && std::ranges::count(rows, army, &pb::Loss::army) > 0) continue;
      form.Choice(RowKey("losses", row, "army"), {army, game.map().ArmyName(army), battle.place});
    }
    if (!own.empty() && game.KeepsArmyAccounts()) {
      form.Range(RowKey("losses", row, "points"), 0, PointsFielded(game, battle, own));
    }
  }
}

}  // namespace muster::rules::battles
