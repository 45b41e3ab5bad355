// Following the battle. Any player of an army records what becomes of its units, as does a referee.

#include "absl/strings/numbers.h"
#include "absl/strings/str_join.h"
#include "base/status.h"
#include "rules/ambush/rules.h"
#include "rules/kit/verbs/checks.h"
#include "rules/kit/verbs/overrides.h"

namespace muster::rules::ambush {
namespace {

bool Keeps(const GameView& game, const Unit& unit) {
  return game.seat().empty() || Board(game).force(game.seat()).army == unit.army;
}

absl::Status CheckKeeps(const GameView& game, const Unit& unit) {
  if (Keeps(game, unit)) return absl::OkStatus();
  return Refuse("NOT_YOUR_UNIT", unit.name, " is for a player of the other army to record")
      .Rule(kBattleRule);
}

absl::Status CheckOnTable(const GameView& game, const Unit& unit) {
  RETURN_IF_ERROR(CheckKeeps(game, unit));
  if (unit.on_table()) return absl::OkStatus();
  if (unit.status == pb::STATUS_IN_RESERVE) {
    return Refuse("IN_RESERVE", unit.name, " is still in reserve")
        .TryTyping("muster do enter unit=", unit.id, " section=...");
  }
  return Refuse("OFF_THE_TABLE", unit.name, " is no longer on the table")
      .TryTyping("muster do restore unit=", unit.id);
}

bool IsAnyone(const Unit&) { return true; }
bool IsTroops(const Unit& unit) { return !unit.is_character(); }
bool IsDefender(const Unit& unit) { return unit.army == kDefender; }

// For a command whose one field is a unit.
template <typename Order, bool (*kApplies)(const Unit&)>
void OfferKept(const GameView& game, const Order&, FormBuilder& form) {
  for (const Unit& unit : Board(game).state().units) {
    Order order;
    order.set_unit(unit.id);
    if (kApplies(unit) && Keeps(game, unit)) form.Option(order);
  }
}

void CutTo(GameUpdate& update, const Unit& unit, int stands) {
  update.EmitPublic(
      Make<pb::StandsLost>({.unit = unit.id,
                            .stands = stands,
                            .half_vp = ConcededAt(Board(update).rules(), unit, stands)}));
}

template <typename Order>
absl::Status CheckTroops(const GameView& game, const Order& order) {
  const Unit& unit = Board(game).unit(order.unit());
  RETURN_IF_ERROR(CheckOnTable(game, unit));
  if (!unit.is_character()) return absl::OkStatus();
  return Refuse("IS_CHARACTER", unit.name, " is a character")
      .TryTyping("muster do kill character=", unit.id);
}

void LoseStand(GameUpdate& update, const pb::LoseStand& order) {
  const Unit& unit = Board(update).unit(order.unit());
  CutTo(update, unit, unit.stands - 1);
}

void Destroy(GameUpdate& update, const pb::Destroy& order) {
  CutTo(update, Board(update).unit(order.unit()), 0);
}

absl::Status CheckKill(const GameView& game, const pb::Kill& kill) {
  const Unit& unit = Board(game).unit(kill.character());
  RETURN_IF_ERROR(CheckOnTable(game, unit));
  if (unit.is_character()) return absl::OkStatus();
  return Refuse("NOT_A_CHARACTER", unit.name, " is a unit")
      .TryTyping("muster do destroy unit=", unit.id);
}

void OfferKill(const GameView& game, const pb::Kill&, FormBuilder& form) {
  for (const Unit& unit : Board(game).state().units) {
    if (unit.is_character() && Keeps(game, unit))
      form.Option(Make<pb::Kill>({.character = unit.id}));
  }
}

void Kill(GameUpdate& update, const pb::Kill& kill) {
  CutTo(update, Board(update).unit(kill.character()), 0);
}

absl::Status CheckEscape(const GameView& game, const pb::Escape& escape) {
  const Board board(game);
  const Unit& unit = board.unit(escape.unit());
  if (unit.army != kDefender) {
    return Refuse("NOT_A_DEFENDER", "only defenders leave by the exit").Rule(kBattleRule);
  }
  RETURN_IF_ERROR(CheckOnTable(game, unit));
  const auto needs_him = [&](const Unit& other) {
    return other.seat == unit.seat && !other.is_character() && other.on_table();
  };
  if (!unit.general || std::ranges::none_of(board.state().units, needs_him)) {
    return absl::OkStatus();
  }
  return Refuse("GENERAL_STAYS",
                "a general may not leave while units of his force are on the table")
      .Rule(kBattleRule);
}

void Escape(GameUpdate& update, const pb::Escape& escape) {
  const Board board(update);
  update.EmitPublic(
      Make<pb::Escaped>({.unit = escape.unit(),
                         .half_vp = EarnedByEscape(board.rules(), board.unit(escape.unit()))}));
}

// The id of a section is its number.
int SectionEntered(const pb::Enter& enter) {
  int section = 0;
  return absl::SimpleAtoi(enter.section(), &section) ? section : -1;
}

absl::Status CheckEnter(const GameView& game, const pb::Enter& enter) {
  const Board board(game);
  const Unit& unit = board.unit(enter.unit());
  RETURN_IF_ERROR(CheckKeeps(game, unit));
  if (unit.status != pb::STATUS_IN_RESERVE) {
    return Refuse("NOT_IN_RESERVE", unit.name, " is not in reserve").Field("unit");
  }
  const std::vector<int>& sections = board.force(unit.seat).sections;
  if (std::ranges::count(sections, SectionEntered(enter)) > 0) return absl::OkStatus();
  return Refuse("WRONG_SECTION", "the reserves of ", game.NameOf(unit.seat), " enter by section ",
                absl::StrJoin(sections, " or "))
      .Rule(kSetUpRule)
      .Field("section");
}

void OfferEnter(const GameView& game, const pb::Enter&, FormBuilder& form) {
  const Board board(game);
  for (const Unit& unit : board.state().units) {
    if (unit.status != pb::STATUS_IN_RESERVE || !Keeps(game, unit)) continue;
    for (const int section : board.force(unit.seat).sections) {
      form.Option(Make<pb::Enter>({.unit = unit.id, .section = absl::StrCat(section)}));
    }
  }
}

void Enter(GameUpdate& update, const pb::Enter& enter) {
  update.EmitPublic(Make<pb::Entered>({.unit = enter.unit(), .section = SectionEntered(enter)}));
}

// It came on from the reserve, and nothing has befallen it since.
bool HasOnlyEntered(const Unit& unit) {
  return unit.zone == kReserve && unit.on_table() && unit.stands == unit.full_stands;
}

absl::Status CheckRestore(const GameView& game, const pb::Restore& restore) {
  const Unit& unit = Board(game).unit(restore.unit());
  RETURN_IF_ERROR(CheckKeeps(game, unit));
  if (unit.status == pb::STATUS_ESCAPED || unit.stands < unit.full_stands) return absl::OkStatus();
  if (HasOnlyEntered(unit)) return absl::OkStatus();
  return NoChange();
}

void Restore(GameUpdate& update, const pb::Restore& restore) {
  const Board board(update);
  const Unit& unit = board.unit(restore.unit());
  if (HasOnlyEntered(unit)) {
    update.EmitPublic(Make<pb::Placed>({.unit = unit.id, .zone = kReserve}));
    return;
  }
  auto restored = Make<pb::Restored>(
      {.unit = unit.id,
       .stands = unit.status == pb::STATUS_ESCAPED ? unit.stands : unit.stands + 1});
  restored.set_half_vp(ConcededAt(board.rules(), unit, restored.stands()));
  update.EmitPublic(restored);
}

}  // namespace

std::vector<Verb> LossVerbs() {
  return {AtTheTable<pb::LoseStand>(CheckTroops, OfferKept<pb::LoseStand, IsTroops>, LoseStand),
          AtTheTable<pb::Destroy>(CheckTroops, OfferKept<pb::Destroy, IsTroops>, Destroy),
          AtTheTable<pb::Kill>(CheckKill, OfferKill, Kill),
          AtTheTable<pb::Escape>(CheckEscape, OfferKept<pb::Escape, IsDefender>, Escape),
          AtTheTable<pb::Enter>(CheckEnter, OfferEnter, Enter),
          AtTheTable<pb::Restore>(CheckRestore, OfferKept<pb::Restore, IsAnyone>, Restore)};
}

}  // namespace muster::rules::ambush
