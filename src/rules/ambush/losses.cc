// Following the battle. Any player of an army records what becomes of its units, as does a referee.

#include "absl/strings/numbers.h"
#include "absl/strings/str_join.h"
#include "base/status.h"
#include "rules/ambush/rules.h"
#include "rules/kit/verbs/checks.h"

namespace muster::rules::ambush {
namespace {

bool Keeps(const GameView& game, const Unit& unit) {
  return game.seat().empty() || Field(game).force(game.seat()).army == unit.army;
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
        .Try("muster do enter unit=", unit.id, " section=...");
  }
  return Refuse("OFF_THE_TABLE", unit.name, " is no longer on the table")
      .Try("muster do restore unit=", unit.id);
}

bool IsAnyone(const Unit&) { return true; }
bool IsTroops(const Unit& unit) { return !unit.is_character(); }
bool IsDefender(const Unit& unit) { return unit.army == kDefender; }

// For a command whose one field is a unit.
template <typename Order, bool (*kApplies)(const Unit&)>
void OfferKept(const GameView& game, const Order&, FormBuilder& form) {
  for (const Unit& unit : Field(game).state().units) {
    Order order;
    order.set_unit(unit.id);
    if (kApplies(unit) && Keeps(game, unit)) form.Option(order);
  }
}

void CutTo(GameUpdate& update, const Unit& unit, int stands) {
  pb::StandsLost lost;
  lost.set_unit(unit.id);
  lost.set_stands(stands);
  lost.set_half_vp(ConcededAt(Field(update).rules(), unit, stands));
  update.EmitPublic(lost);
}

template <typename Order>
absl::Status CheckTroops(const GameView& game, const Order& order) {
  const Unit& unit = Field(game).unit(order.unit());
  RETURN_IF_ERROR(CheckOnTable(game, unit));
  if (!unit.is_character()) return absl::OkStatus();
  return Refuse("IS_CHARACTER", unit.name, " is a character")
      .Try("muster do kill character=", unit.id);
}

void LoseStand(GameUpdate& update, const pb::LoseStand& order) {
  const Unit& unit = Field(update).unit(order.unit());
  CutTo(update, unit, unit.stands - 1);
}

void Destroy(GameUpdate& update, const pb::Destroy& order) {
  CutTo(update, Field(update).unit(order.unit()), 0);
}

absl::Status CheckKill(const GameView& game, const pb::Kill& kill) {
  const Unit& unit = Field(game).unit(kill.character());
  RETURN_IF_ERROR(CheckOnTable(game, unit));
  if (unit.is_character()) return absl::OkStatus();
  return Refuse("NOT_A_CHARACTER", unit.name, " is a unit").Try("muster do destroy unit=", unit.id);
}

void OfferKill(const GameView& game, const pb::Kill&, FormBuilder& form) {
  for (const Unit& unit : Field(game).state().units) {
    pb::Kill kill;
    kill.set_character(unit.id);
    if (unit.is_character() && Keeps(game, unit)) form.Option(kill);
  }
}

void Kill(GameUpdate& update, const pb::Kill& kill) {
  CutTo(update, Field(update).unit(kill.character()), 0);
}

absl::Status CheckEscape(const GameView& game, const pb::Escape& escape) {
  const Field field(game);
  const Unit& unit = field.unit(escape.unit());
  if (unit.army != kDefender) {
    return Refuse("NOT_A_DEFENDER", "only defenders leave by the exit").Rule(kBattleRule);
  }
  RETURN_IF_ERROR(CheckOnTable(game, unit));
  const auto needs_him = [&](const Unit& other) {
    return other.seat == unit.seat && !other.is_character() && other.on_table();
  };
  if (!unit.general || std::ranges::none_of(field.state().units, needs_him)) {
    return absl::OkStatus();
  }
  return Refuse("GENERAL_STAYS",
                "a general may not leave while units of his force are on the table")
      .Rule(kBattleRule);
}

void Escape(GameUpdate& update, const pb::Escape& escape) {
  const Field field(update);
  pb::Escaped escaped;
  escaped.set_unit(escape.unit());
  escaped.set_half_vp(EarnedByEscape(field.rules(), field.unit(escape.unit())));
  update.EmitPublic(escaped);
}

// The id of a section is its number.
int SectionEntered(const pb::Enter& enter) {
  int section = 0;
  return absl::SimpleAtoi(enter.section(), &section) ? section : -1;
}

absl::Status CheckEnter(const GameView& game, const pb::Enter& enter) {
  const Field field(game);
  const Unit& unit = field.unit(enter.unit());
  RETURN_IF_ERROR(CheckKeeps(game, unit));
  if (unit.status != pb::STATUS_IN_RESERVE) {
    return Refuse("NOT_IN_RESERVE", unit.name, " is not in reserve").Field("unit");
  }
  const std::vector<int>& sections = field.force(unit.seat).sections;
  if (std::ranges::count(sections, SectionEntered(enter)) > 0) return absl::OkStatus();
  return Refuse("WRONG_SECTION", "the reserves of ", game.NameOf(unit.seat), " enter by section ",
                absl::StrJoin(sections, " or "))
      .Rule(kSetUpRule)
      .Field("section");
}

void OfferEnter(const GameView& game, const pb::Enter&, FormBuilder& form) {
  const Field field(game);
  for (const Unit& unit : field.state().units) {
    if (unit.status != pb::STATUS_IN_RESERVE || !Keeps(game, unit)) continue;
    for (const int section : field.force(unit.seat).sections) {
      pb::Enter enter;
      enter.set_unit(unit.id);
      enter.set_section(absl::StrCat(section));
      form.Option(enter);
    }
  }
}

void Enter(GameUpdate& update, const pb::Enter& enter) {
  pb::Entered entered;
  entered.set_unit(enter.unit());
  entered.set_section(SectionEntered(enter));
  update.EmitPublic(entered);
}

// It came on from the reserve, and nothing has befallen it since.
bool HasOnlyEntered(const Unit& unit) {
  return unit.zone == kReserve && unit.on_table() && unit.stands == unit.full_stands;
}

absl::Status CheckRestore(const GameView& game, const pb::Restore& restore) {
  const Unit& unit = Field(game).unit(restore.unit());
  RETURN_IF_ERROR(CheckKeeps(game, unit));
  if (unit.status == pb::STATUS_ESCAPED || unit.stands < unit.full_stands) return absl::OkStatus();
  if (HasOnlyEntered(unit)) return absl::OkStatus();
  return NoChange();
}

void Restore(GameUpdate& update, const pb::Restore& restore) {
  const Field field(update);
  const Unit& unit = field.unit(restore.unit());
  if (HasOnlyEntered(unit)) {
    pb::Placed placed;
    placed.set_unit(unit.id);
    placed.set_zone(kReserve);
    update.EmitPublic(placed);
    return;
  }
  pb::Restored restored;
  restored.set_unit(unit.id);
  restored.set_stands(unit.status == pb::STATUS_ESCAPED ? unit.stands : unit.stands + 1);
  restored.set_half_vp(ConcededAt(field.rules(), unit, restored.stands()));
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
