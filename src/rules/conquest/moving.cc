// Moves: ordered under seal, and made all at once, a hex at a time.

#include "absl/strings/str_join.h"
#include "rules/conquest/rules.h"
#include "rules/kit/verbs/checks.h"
#include "text/english.h"

namespace muster::rules::conquest {
namespace {

int Allowance(const Board& board) {
  return board.game().movement().Allowance(board.rules().hexes_per_turn());
}

std::vector<std::string> PathTo(const Board& board, const Army& army, const std::string& to) {
  return board.map().Path(army.at, to, Allowance(board),
                          [&](const std::string& hex) { return board.IsOpen(hex); });
}

absl::Status CheckMove(const GameView& game, const pb::Move& move) {
  const Board board(game);
  ASSIGN_OR_RETURN(const Army* army, FreeArmy(board, move.army()));
  const std::string there = board.Name(move.to());
  if (board.terrain(move.to()).impassable()) {
    return Refuse("IMPASSABLE", "no army can enter ", there).Rule(kTerrainRule).Field("to");
  }
  if (board.IsLocked(move.to())) {
    return Refuse("IN_BATTLE", "the battle at ", there, " is still to be played")
        .Rule(kBattlesRule)
        .Field("to");
  }
  if (move.to() == army->at) {
    return Refuse("NO_CHANGE", army->name, " are there already")
        .Rule(kArmiesRule)
        .Field("to")
        .TryTyping("muster do cancel");
  }
  if (!PathTo(board, *army, move.to()).empty()) return absl::OkStatus();
  return Refuse("TOO_FAR", army->name, " move ", Count(Allowance(board), "hex", "hexes"),
                " this turn, and cannot reach ", there, " from ", army->at)
      .Rule(kArmiesRule)
      .Field("to")
      .Try(Listed(board.map().Neighbours(army->at), "or"));
}

// "breaks Northern Peace: 600 points".
std::string WarningFor(const Board& board, const Army& army, const std::vector<std::string>& path) {
  std::vector<std::string> warnings;
  for (const Breach& breach : BreachesBy(board, army.seat, path)) {
    const Treaty& treaty = TreatyOf(board, breach.treaty);
    warnings.push_back(absl::StrCat("breaks ", treaty.name, ": ", Count(treaty.penalty, "point"),
                                    " to ", board.game().NameOf(breach.injured)));
  }
  return absl::StrJoin(warnings, "; ");
}

Sentences LossesOfMove(const GameView& game, const pb::Move& move) {
  const Board board(game);
  const Army& army = board.army(move.army());
  Sentences losses = GiftLeftBehind(board, {army.id});
  const std::string breach = WarningFor(board, army, PathTo(board, army, move.to()));
  if (!breach.empty()) losses.push_back(absl::StrCat("The move of ", army.name, " ", breach, "."));
  return losses;
}

void OfferMove(const GameView& game, const pb::Move&, FormBuilder& form) {
  const Board board(game);
  for (const Army* army : board.ArmiesOf(game.seat())) {
    for (const std::string& to : board.map().Around(army->at, Allowance(board))) {
      const auto move = Make<pb::Move>({.army = army->id, .to = to});
      form.Option(move, {.cost = WarningFor(board, *army, PathTo(board, *army, to)),
                         .losses = LossesOfMove(game, move)});
    }
  }
}

std::string WarnOfMove(const GameView& game, const pb::Move& move) {
  const Board board(game);
  const Army& army = board.army(move.army());
  return WarningFor(board, army, PathTo(board, army, move.to()));
}

void Move(GameUpdate& update, const pb::Move& move) {
  const Board board(update);
  const std::vector<std::string> path = PathTo(board, board.army(move.army()), move.to());
  pb::MoveOrdered ordered;
  ordered.set_army(move.army());
  ordered.mutable_path()->Assign(path.begin(), path.end());
  update.EmitPublic(ordered);
}

// The armies that are about to go from one hex to another, with an enemy coming the other way.
std::vector<std::string> Crossing(const Board& board, const std::string& from,
                                  const std::string& to) {
  const auto bound_for = [](const Army* army, const std::string& hex) {
    return !army->path.empty() && army->path.front() == hex;
  };
  std::vector<std::string> armies;
  for (const Army* army : board.ArmiesIn(from)) {
    const auto oncoming = [&](const Army* other) {
      return bound_for(other, from) && board.system().AreEnemies(army->seat, other->seat);
    };
    if (bound_for(army, to) && std::ranges::any_of(board.ArmiesIn(to), oncoming)) {
      armies.push_back(army->id);
    }
  }
  return armies;
}

// Enemies that swap hexes meet in the first on a roll of 1 to 3, and otherwise in the second.
void MeetHalfway(GameUpdate& update, int step) {
  const Board board(update);
  for (const std::string& first : board.OccupiedHexes()) {
    for (const std::string& second : board.map().Neighbours(first)) {
      if (second < first || Crossing(board, first, second).empty()) continue;
      pb::MeetingRolled rolled;
      rolled.set_roll(update.Roll(
          kD6, absl::StrCat("meeting / ", first, " / ", second, " / ", Ordinal(step), " step")));
      const bool in_first = rolled.roll() <= kD6.sides / 2;
      rolled.set_hex(in_first ? first : second);
      for (std::string& army : Crossing(board, rolled.hex(), in_first ? second : first)) {
        rolled.add_held(std::move(army));
      }
      update.EmitPublic(rolled);
    }
  }
}

// Returns whether any army had a step to take.
bool TakeStep(GameUpdate& update, int step) {
  const Board board(update);
  MeetHalfway(update, step);
  std::map<std::string, std::vector<std::string>> bound_for;
  for (const Army& army : board.state().armies) {
    if (!army.path.empty()) bound_for[army.path.front()].push_back(army.id);
  }
  for (const auto& [hex, armies] : bound_for) Enter(update, armies, hex, pb::GAIT_MARCH);
  for (const Army& army : board.state().armies) {
    if (!army.path.empty() && board.HasEnemyArmy(army.at, army.seat)) {
      Halt(update, army.id, pb::OBSTACLE_ENEMY);
    }
  }
  return !bound_for.empty();
}

}  // namespace

std::vector<Verb> MovingVerbs() {
  return {VerbOf<pb::Move>{.sealing = Sealing::kLastInTheTurn,
                           .one_for_each = "army",
                           .check = CheckMove,
                           .offer = OfferMove,
                           .warn = WarnOfMove,
                           .loses = LossesOfMove,
                           .perform = Move}};
}

void MakeMoves(GameUpdate& update) {
  const Board board(update);
  std::set<Breach> breaches;
  for (const Army& army : board.state().armies)
    breaches.merge(BreachesBy(board, army.seat, army.path));
  Punish(update, breaches);
  for (int step = 1; TakeStep(update, step);) ++step;
}

bool Enter(GameUpdate& update, const std::vector<std::string>& armies, const std::string& hex,
           pb::Gait gait) {
  const Board board(update);
  const bool found = !board.IsExplored(hex);
  if (found) Explore(update, hex, board.army(armies.front()).seat);
  const bool passable = !board.terrain(hex).impassable();
  for (const std::string& id : armies) {
    if (!passable) {
      Halt(update, id, pb::OBSTACLE_IMPASSABLE);
      continue;
    }
    update.EmitPublic(
        Make<pb::ArmyMoved>({.army = id, .from = board.army(id).at, .to = hex, .gait = gait}));
    if (found) TouchFinder(update, board.army(id));
  }
  return passable;
}

void Halt(GameUpdate& update, const std::string& army, pb::Obstacle obstacle) {
  update.EmitPublic(Make<pb::ArmyHalted>({.army = army, .obstacle = obstacle}));
}

}  // namespace muster::rules::conquest
