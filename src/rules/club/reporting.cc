// Reporting a game, arranged or not. The kit's verbs then confirm or contest it.

#include <algorithm>

#include "rules/club/games.h"
#include "rules/club/results.h"
#include "rules/club/scripted/hooks.h"
#include "rules/kit/battles/games.h"
#include "rules/kit/battles/players.h"
#include "rules/kit/battles/questions.h"
#include "rules/kit/battles/verbs.h"

namespace muster::rules::club {
namespace {

using battles::Battle;
using battles::Battles;

std::vector<const Battle*> GamesAgainst(const GameView& game, const std::string& opponent) {
  std::vector<const Battle*> games = GamesOf(game, game.seat());
  std::erase_if(games, [&](const Battle* battle) {
    return battle->SideOf(opponent) == nullptr || battle->Together(game.seat(), opponent);
  });
  return games;
}

absl::Status CheckMayReport(const GameView& game, const Battle& battle) {
  RETURN_IF_ERROR(battles::OwnSide(game, battle).status());
  return battles::GameToReport(game, battle, 1).status();
}

absl::Status CheckNewGame(const GameView& game, const std::string& opponent) {
  RETURN_IF_ERROR(CheckMayMeet(game, game.seat(), opponent, "opponent"));
  return CheckReportRules(game, {.sides = {{game.seat()}, {opponent}}});
}

// Both players often report the same game, so the second must first answer the other's report.
absl::Status CheckOpponent(const GameView& game, const std::string& opponent) {
  const std::vector<const Battle*> games = GamesAgainst(game, opponent);
  for (const Battle* battle : games) {
    if (absl::Status may = CheckMayReport(game, *battle);
        DetailOf(may).reason() == "ALREADY_REPORTED")
      return Refusal(may).Field("opponent");
  }
  const auto may_report = [&](const Battle* battle) { return CheckMayReport(game, *battle).ok(); };
  return std::ranges::any_of(games, may_report) ? absl::OkStatus() : CheckNewGame(game, opponent);
}

bool IsInDoubt(const std::vector<const Battle*>& games) {
  return games.size() > 1 || (games.size() == 1 && games.front()->begun());
}

// The open game that a report is of, or null if it is of a new one.
absl::StatusOr<const Battle*> GameMeant(const GameView& game, const pb::Report& report) {
  if (report.has_opponent()) RETURN_IF_ERROR(CheckOpponent(game, report.opponent()));
  if (const Battle* named = FindGame(game, report.has_battle() ? report.battle() : report.id())) {
    const Battle& battle = *named;
    RETURN_IF_ERROR(CheckMayReport(game, battle));
    if (!report.has_opponent() ||
        std::ranges::count(GamesAgainst(game, report.opponent()), &battle) > 0)
      return &battle;
    return Refuse("NOT_IN_BATTLE", TitleOf(game, battle), " is not against ",
                  game.NameOf(report.opponent()))
        .Field("opponent");
  }
  if (!report.has_opponent())
    return Invalid("MISSING_FIELD", "say who your opponent was")
        .Field("opponent")
        .TryTyping("opponent=..., as muster do report --help explains");
  const std::vector<const Battle*> games = GamesAgainst(game, report.opponent());
  if (report.has_id())
    RETURN_IF_ERROR(CheckGameId(game, game.seat(), report.opponent(), report.id()));
  if (report.has_battle() || report.has_id() || games.empty()) {
    RETURN_IF_ERROR(CheckNewGame(game, report.opponent()));
    return nullptr;
  }
  if (!IsInDoubt(games)) return games.front();
  return Refuse("GAME_NEEDED", "you already have ",
                games.size() > 1 ? "several games" : "a report of a game", " against ",
                game.NameOf(report.opponent()), ", so say which game this is")
      .Field("battle")
      .TryTyping("battle=", games.front()->id,
                 games.front()->begun() ? " to replace its report" : "", ", or battle=another");
}

// Adds a further player to a new game. Allies take the first of them as their team.
absl::Status AddSide(const GameView& game, const pb::OtherSide& other, int row, Battle& battle) {
  const std::string key = RowKey("others", row, "side");
  if (battle.SideOf(other.side()) != nullptr)
    return Invalid("REPEATED_ROW", WithVerb(game.NameOf(other.side()), "is in the game twice"))
        .Field(key);
  RETURN_IF_ERROR(CheckNotOut(game, other.side(), key));
  if (std::ssize(battle.sides) == kMostSides)
    return Invalid("TOO_MANY", "a game has at most ", kMostSides, " players").Field(key);
  std::string team;
  if (other.has_ally_of()) {
    const auto ally = std::ranges::find(battle.sides, other.ally_of(), &battles::Side::seat);
    if (ally == battle.sides.end()) {
      return Invalid("NOT_IN_BATTLE", "an ally must be you, your opponent or a player listed above")
          .Field(RowKey("others", row, "ally_of"));
    }
    if (ally->team.empty()) ally->team = ally->seat;
    team = ally->team;
  }
  battle.sides.push_back({.seat = other.side(), .team = team});
  return absl::OkStatus();
}

// The game that is reported, with the report's first `rows` further players. A new one has no id.
absl::StatusOr<Battle> GameWithSides(const GameView& game, const pb::Report& report, int rows) {
  ASSIGN_OR_RETURN(const Battle* open, GameMeant(game, report));
  Battle battle = open != nullptr ? *open : Battle{.sides = {{game.seat()}, {report.opponent()}}};
  for (int row = 0; row < rows; ++row) {
    const pb::OtherSide& other = report.others(row);
    if (open == nullptr) {
      RETURN_IF_ERROR(AddSide(game, other, row, battle));
    } else if (other.has_ally_of() || battle.SideOf(other.side()) == nullptr) {
      return Refuse("NOT_IN_BATTLE", TitleOf(game, battle), " has its sides already")
          .Field(RowKey("others", row, "side"))
          .TryTyping("battle=another");
    }
  }
  return battle;
}

const std::string& OpponentIn(const GameView& game, const Battle& battle,
                              const pb::Report& report) {
  if (report.has_opponent()) return report.opponent();
  return std::ranges::find_if(
             battle.sides,
             [&](const battles::Side& side) { return !battle.Together(side.seat, game.seat()); })
      ->seat;
}

absl::StatusOr<battles::Result> ReadReport(const GameView& game, const Battle& battle,
                                           const pb::Report& report) {
  ASSIGN_OR_RETURN(battles::Result result,
                   ReadOutcome(game, battle, report.winner(), report.grade(), /*graded=*/true));
  if (report.has_score() != report.has_opponent_score()) {
    return Invalid("MISSING_FIELD", "give both your score and your opponent's, or neither")
        .Field(report.has_score() ? "opponent_score" : "score");
  }
  if (report.has_score()) {
    RETURN_IF_ERROR(AddScore(game, battle, game.seat(), report.score(), "score", result));
    RETURN_IF_ERROR(AddScore(game, battle, OpponentIn(game, battle, report),
                             report.opponent_score(), "opponent_score", result));
  }
  for (int row = 0; row < report.others_size(); ++row) {
    const pb::OtherSide& other = report.others(row);
    if (other.has_score())
      RETURN_IF_ERROR(AddScore(game, battle, other.side(), other.score(),
                               RowKey("others", row, "score"), result));
  }
  return result;
}

absl::Status CheckReport(const GameView& game, const pb::Report& report) {
  ASSIGN_OR_RETURN(const Battle battle, GameWithSides(game, report, report.others_size()));
  if (battle.id.empty() && !report.others().empty())
    RETURN_IF_ERROR(CheckReportRules(game, battle));
  return ReadReport(game, battle, report).status();
}

void FillInReport(const GameView& game, pb::Report& report) {
  const std::string player = battles::UsualPlayer(game, {.sides = {{game.seat()}}}, game.seat());
  if (!report.has_player() && !player.empty()) report.set_player(player);
}

// It keeps its game through an amendment, unless that says which game or opponent it should be.
void AssignGame(const GameView& game, const Parts& present, const pb::Report& stored,
                pb::Report& report) {
  const std::string before = report.id();
  if (report.has_id() && report.battle() == stored.battle() &&
      report.opponent() == stored.opponent())
    return;
  report.clear_id();
  const absl::StatusOr<const Battle*> open = GameMeant(game, report);
  if (!open.ok()) return;
  const bool is_free = !IsUsed(game, game.parts(), series::kGames, before);
  report.set_id(*open != nullptr ? (*open)->id
                                 : IdForGame(game, present, game.seat(), report.opponent(),
                                             is_free ? before : ""));
}

void OfferWhichGame(const GameView& game, const pb::Report& so_far, FormBuilder& form) {
  const bool is_named = so_far.has_battle() && so_far.battle() != AnotherGame().id;
  std::vector<Name> opponents = Players(game);
  std::erase_if(opponents, [&](const Name& player) { return player.id == game.seat(); });
  is_named && !so_far.has_opponent() ? form.Omit("opponent") : form.Require("opponent");
  form.Choices("opponent", opponents, std::bind_front(CheckOpponent, std::cref(game)));

  const std::vector<const Battle*> games =
      so_far.has_opponent() ? GamesAgainst(game, so_far.opponent()) : GamesOf(game, game.seat());
  if (!so_far.has_battle() && (!so_far.has_opponent() || !IsInDoubt(games)))
    return form.Omit("battle");
  std::vector<Name> choices;
  for (const Battle* battle : games) {
    if (!CheckMayReport(game, *battle).ok()) continue;
    Name& name = choices.emplace_back(NameOfBattle(game, *battle));
    if (!battle->place.empty()) name.name += ", for " + game.map().PlaceName(battle->place);
    if (battle->begun()) name.name += ", in place of its report";
  }
  if (so_far.has_opponent() && CheckNewGame(game, so_far.opponent()).ok())
    choices.push_back(AnotherGame());
  form.Require("battle");
  form.Choices("battle", choices);
}

// `battle` has the sides that the rows above `row` have given it.
void OfferOtherSide(const GameView& game, const pb::Report& so_far, const Battle& battle, int row,
                    FormBuilder& form) {
  std::vector<Name> inside;
  inside.reserve(battle.sides.size());
  for (const battles::Side& side : battle.sides)
    inside.push_back({side.seat, game.NameOf(side.seat)});
  std::vector<Name> others = battle.id.empty() ? Players(game) : inside;
  std::erase_if(others, [&](const Name& player) {
    const bool is_listed =
        std::ranges::count(so_far.others(), player.id, &pb::OtherSide::side) > 0 &&
        player.id != RowAt(so_far.others(), row).side();
    if (is_listed || player.id == game.seat() || player.id == OpponentIn(game, battle, so_far))
      return true;
    if (!battle.id.empty() || SettingsOf(game).require().report().empty()) return false;
    Battle with_them = battle;
    with_them.sides.push_back({player.id});
    return !CheckReportRules(game, with_them).ok();
  });
  if (row == so_far.others_size()) form.Range("others", 0, others.empty() ? row : kMostSides - 2);
  form.Choices(RowKey("others", row, "side"), others);
  battle.id.empty() ? form.Choices(RowKey("others", row, "ally_of"), inside)
                    : form.Omit(RowKey("others", row, "ally_of"));
  form.Range(RowKey("others", row, "score"), -kMostPoints, kMostPoints);
}

void OfferReport(const GameView& game, const pb::Report& so_far, FormBuilder& form) {
  so_far.has_player() ? form.Choices("player", game.Names("member")) : form.Omit("player");
  OfferWhichGame(game, so_far, form);
  for (const char* key : {"score", "opponent_score"}) {
    form.Range(key, -kMostPoints, kMostPoints);
    if (so_far.has_score() || so_far.has_opponent_score()) form.Require(key);
  }
  form.Range("others", 0, 0);
  Battle known{.sides = {{game.seat()}}};
  for (int row = 0; row <= so_far.others_size(); ++row) {
    absl::StatusOr<Battle> battle = GameWithSides(game, so_far, row);
    if (!battle.ok()) break;
    known = *std::move(battle);
    OfferOtherSide(game, so_far, known, row, form);
  }
  OfferOutcome(game, known, so_far.winner(), /*graded=*/true, form);
}

std::optional<Question> GameReported(const GameView& game, const pb::Report& report) {
  if (report.has_battle()) return battles::BattleQuestion(game, report.battle());
  const std::vector<const Battle*> games = GamesAgainst(game, report.opponent());
  return games.size() == 1 && !games.front()->begun()
             ? battles::BattleQuestion(game, games.front()->id)
             : std::nullopt;
}

void Report(GameUpdate& update, const pb::Report& report) {
  const Battle meant = GameWithSides(update, report, report.others_size()).value();
  const std::string& id = meant.id.empty() ? report.id() : meant.id;
  if (meant.id.empty()) OpenGame(update, id, meant.sides, "", pb::CAUSE_INCIDENTAL);
  auto reported = Make<battles::pb::Reported>(
      {.battle = id, .seat = update.seat(), .game = 1, .author = update.context().actor.member()});
  *reported.mutable_result() = PublicPartOf(ReadReport(update, meant, report).value());
  update.EmitPublic(reported);
  const Battle& battle = Battles::In(update).Get(id);
  RecordPlayer(update, battle, battle.reports.front(), update.seat(), report.player());
}

}  // namespace

std::vector<Verb> ReportingVerbs() {
  return {
      VerbOf<pb::Report>{.fill_in = FillInReport,
                         .assign = AssignGame,
                         .check = CheckReport,
                         .offer = OfferReport,
                         .answers = GameReported,
                         .perform = Report},
  };
}

}  // namespace muster::rules::club
