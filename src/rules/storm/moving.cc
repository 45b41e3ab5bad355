// Moving: a D6 must reach the route's difficulty, and a failure still costs the CP.

#include "rules/kit/verbs/checks.h"
#include "rules/kit/view/builders.h"
#include "rules/storm/rules.h"
#include "text/english.h"

namespace muster::rules::storm {
namespace {

absl::Status CheckMayLeave(const Board& board, const Army& army, const std::string& to) {
  const std::string here = board.Name(army.at);
  if (army.halted) {
    return Refuse("HALTED", board.Name(army), " met the enemy in ", here,
                  ", and stop there for this turn")
        .Rule(kSpendingRule)
        .Field("army");
  }
  if (board.specials(army.at).bars_the_way() && board.territory(army.at).owner != army.seat &&
      army.arrived_in == board.game().turn()) {
    return Refuse("WAY_BARRED", "no army enters and leaves ", here,
                  " in one turn without taking it")
        .Rule(kSpendingRule)
        .Field("army");
  }
  if (board.IsEnemys(army.at, army.seat) && !army.came_from.empty() && to != army.came_from) {
    return Refuse("MUST_CAPTURE", board.Name(army), " must capture ", here,
                  " before going on, or go back to ", board.Name(army.came_from))
        .Rule(kSpendingRule)
        .Field("to")
        .TryTyping("muster do capture army=", army.id);
  }
  return absl::OkStatus();
}

absl::Status CheckFreeMove(const Board& board, const Army& army) {
  const auto refuse = [&](const char* why) -> absl::Status {
    return Refuse("NO_FREE_MOVE", WithVerb(board.Name(army.at), why))
        .Rule(kSpendingRule)
        .Field("free");
  };
  if (board.specials(army.at).free_move_on() == 0) return refuse("gives no free move");
  if (!board.ServesOrIsUnclaimed(army.at, army.seat)) {
    return refuse(board.IsEnemys(army.at, army.seat)
                      ? "gives no free move to its owner's enemy"
                      : "serves its owner from the turn after its capture");
  }
  if (army.free_moves_tried.contains(army.at)) return refuse("gives an army one try a turn");
  return absl::OkStatus();
}

Work MoveOf(const Army& army) {
  return {.seat = army.seat, .action = pb::ACTION_MOVE, .army = army.id};
}

absl::Status CheckMove(const GameView& game, const pb::Move& move) {
  const Board board(game);
  RETURN_IF_ERROR(OwnArmy(game, move.army()).status());
  const Army& army = board.army(move.army());
  RETURN_IF_ERROR(CheckMarch(board, army, move.to()));
  return move.free() ? CheckFreeMove(board, army) : CheckPayment(board, MoveOf(army), 1);
}

void OfferMove(const GameView& game, const pb::Move&, FormBuilder& form) {
  const Board board(game);
  for (const Army* army : board.ArmiesOf(game.seat())) {
    const int free_on = board.specials(army->at).free_move_on();
    for (const std::string& to : board.Neighbours(army->at)) {
      auto move = Make<pb::Move>({.army = army->id, .to = to});
      form.Option(move, ChoiceDetails{"1 CP", board.RollNeeded(army->at, to)});
      if (free_on == 0) continue;
      move.set_free(true);
      form.Option(move, ChoiceDetails{absl::StrCat("free on ", free_on, "+"),
                                      board.RollNeeded(army->at, to)});
    }
  }
}

bool RollForFreeMove(GameUpdate& update, const Army& army) {
  const auto rolled = Make<pb::FreeMoveRolled>(
      {.army = army.id,
       .territory = army.at,
       .roll = update.Roll(kD6, absl::StrCat("free move / ", army.id, " / ", army.at), army.seat),
       .needed = Board(update).specials(army.at).free_move_on()});
  update.EmitPublic(rolled);
  return rolled.roll() >= rolled.needed();
}

void Move(GameUpdate& update, const pb::Move& move) {
  const Army& army = Board(update).army(move.army());
  if (move.free()) {
    if (RollForFreeMove(update, army)) March(update, army, move.to());
    return;
  }
  March(update, army, move.to());
  PayToward(update, MoveOf(army), 1);
}

}  // namespace

std::vector<Verb> MovingVerbs() {
  return {VerbOf<pb::Move>{.available = CheckGo,
                           .check = CheckMove,
                           .offer = OfferMove,
                           .answers = SpendingNow,
                           .perform = Move}};
}

absl::Status CheckFit(const Board& board, const Army& army) {
  if (army.fit()) return absl::OkStatus();
  return Refuse("NOT_FIT", board.Name(army), " are ", Titled(EnumId(army.status)),
                army.destroyed() ? "" : ", and must be rebuilt first")
      .Rule(kSpendingRule)
      .Field("army");
}

absl::Status CheckRoute(const Board& board, const std::string& from, const std::string& to) {
  if (board.Difficulty(from, to)) return absl::OkStatus();
  return Refuse("NO_ROUTE", "no route leads from ", board.Name(from), " to ", board.Name(to))
      .Rule(kSpendingRule)
      .Field("to")
      .TryTyping(Listed(board.Neighbours(from), "or"));
}

absl::Status CheckRoom(const Board& board, const Army& army, const std::string& territory) {
  if (board.HasRoom(territory, army.seat)) return absl::OkStatus();
  return Refuse("NO_ROOM", WithVerb(board.Name(territory), "has no room for another army of "),
                board.game().NameOf(army.seat))
      .Rule(kSpendingRule);
}

absl::Status CheckMarch(const Board& board, const Army& army, const std::string& to) {
  RETURN_IF_ERROR(CheckFit(board, army));
  RETURN_IF_ERROR(CheckRoute(board, army.at, to));
  for (const std::string& territory : {army.at, to}) {
    if (!board.IsLocked(territory)) continue;
    return Refuse("IN_BATTLE", "the battle at ", board.Name(territory),
                  " was carried over, and must be settled first")
        .Rule(kBattlesRule)
        .Field(territory == to ? "to" : "army");
  }
  RETURN_IF_ERROR(CheckMayLeave(board, army, to));
  return CheckRoom(board, army, to);
}

bool CanMarch(const Board& board, const Army& army) {
  return std::ranges::any_of(board.Neighbours(army.at), [&](const std::string& to) {
    return CheckMarch(board, army, to).ok();
  });
}

bool CanMoveFree(const Board& board, const Army& army) {
  return CheckFreeMove(board, army).ok() && CanMarch(board, army);
}

void March(GameUpdate& update, const Army& army, const std::string& to) {
  const Board board(update);
  pb::MoveRolled rolled;
  rolled.set_army(army.id);
  rolled.set_from(army.at);
  rolled.set_to(to);
  rolled.set_needed(board.RollNeeded(army.at, to));
  const Purpose purpose{
      .label = absl::StrCat("move / ", army.id, " / ", Ordinal(army.tries + 1), " try"),
      .subject = "move / " + army.id,
      .within_command = true};
  rolled.set_roll(update.Roll(kD6, purpose, army.seat));
  rolled.set_arrived(rolled.roll() >= rolled.needed());
  rolled.set_halted(rolled.arrived() && board.HasEnemyArmy(to, army.seat));
  update.EmitPublic(rolled);
}

}  // namespace muster::rules::storm
