// Following the battle. Any player of an army records what becomes of its units, as does a referee.

#include "absl/strings/numbers.h"
#include "absl/strings/str_join.h"
#include "base/status.h"
#include "rules/ambush/sections.h"
#include "rules/kit/checks.h"

namespace muster::rules::ambush {
namespace {

bool Keeps(const Scene& scene, const Unit& unit) {
  return scene.seat().empty() || Field(scene).force(scene.seat()).army == unit.army;
}

absl::Status CheckKeeps(const Scene& scene, const Unit& unit) {
  if (Keeps(scene, unit)) return absl::OkStatus();
  return Refuse("NOT_YOUR_UNIT", unit.name, " is for a player of the other army to record")
      .Rule(kBattleRule);
}

absl::Status CheckOnTable(const Scene& scene, const Unit& unit) {
  RETURN_IF_ERROR(CheckKeeps(scene, unit));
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
void OfferKept(const Scene& scene, const Order&, Offer& form) {
  for (const Unit& unit : Field(scene).state().units) {
    Order order;
    order.set_unit(unit.id);
    if (kApplies(unit) && Keeps(scene, unit)) form.Option(order);
  }
}

void CutTo(Play& play, const Unit& unit, int stands) {
  pb::StandsLost lost;
  lost.set_unit(unit.id);
  lost.set_stands(stands);
  lost.set_half_vp(ConcededAt(Field(play).rules(), unit, stands));
  play.Announce(lost);
}

template <typename Order>
absl::Status CheckTroops(const Scene& scene, const Order& order) {
  const Unit& unit = Field(scene).unit(order.unit());
  RETURN_IF_ERROR(CheckOnTable(scene, unit));
  if (!unit.is_character()) return absl::OkStatus();
  return Refuse("IS_CHARACTER", unit.name, " is a character")
      .Try("muster do kill character=", unit.id);
}

void LoseStand(Play& play, const pb::LoseStand& order) {
  const Unit& unit = Field(play).unit(order.unit());
  CutTo(play, unit, unit.stands - 1);
}

void Destroy(Play& play, const pb::Destroy& order) {
  CutTo(play, Field(play).unit(order.unit()), 0);
}

absl::Status CheckKill(const Scene& scene, const pb::Kill& kill) {
  const Unit& unit = Field(scene).unit(kill.character());
  RETURN_IF_ERROR(CheckOnTable(scene, unit));
  if (unit.is_character()) return absl::OkStatus();
  return Refuse("NOT_A_CHARACTER", unit.name, " is a unit").Try("muster do destroy unit=", unit.id);
}

void OfferKill(const Scene& scene, const pb::Kill&, Offer& form) {
  for (const Unit& unit : Field(scene).state().units) {
    pb::Kill kill;
    kill.set_character(unit.id);
    if (unit.is_character() && Keeps(scene, unit)) form.Option(kill);
  }
}

void Kill(Play& play, const pb::Kill& kill) { CutTo(play, Field(play).unit(kill.character()), 0); }

absl::Status CheckEscape(const Scene& scene, const pb::Escape& escape) {
  const Field field(scene);
  const Unit& unit = field.unit(escape.unit());
  if (unit.army != kDefender) {
    return Refuse("NOT_A_DEFENDER", "only defenders leave by the exit").Rule(kBattleRule);
  }
  RETURN_IF_ERROR(CheckOnTable(scene, unit));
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

void Escape(Play& play, const pb::Escape& escape) {
  const Field field(play);
  pb::Escaped escaped;
  escaped.set_unit(escape.unit());
  escaped.set_half_vp(EarnedByEscape(field.rules(), field.unit(escape.unit())));
  play.Announce(escaped);
}

// The id of a section is its number.
int SectionEntered(const pb::Enter& enter) {
  int section = 0;
  return absl::SimpleAtoi(enter.section(), &section) ? section : -1;
}

absl::Status CheckEnter(const Scene& scene, const pb::Enter& enter) {
  const Field field(scene);
  const Unit& unit = field.unit(enter.unit());
  RETURN_IF_ERROR(CheckKeeps(scene, unit));
  if (unit.status != pb::STATUS_IN_RESERVE) {
    return Refuse("NOT_IN_RESERVE", unit.name, " is not in reserve").Field("unit");
  }
  const std::vector<int>& sections = field.force(unit.seat).sections;
  if (std::ranges::count(sections, SectionEntered(enter)) > 0) return absl::OkStatus();
  return Refuse("WRONG_SECTION", "the reserves of ", scene.NameOf(unit.seat), " enter by section ",
                absl::StrJoin(sections, " or "))
      .Rule(kSetUpRule)
      .Field("section");
}

void OfferEnter(const Scene& scene, const pb::Enter&, Offer& form) {
  const Field field(scene);
  for (const Unit& unit : field.state().units) {
    if (unit.status != pb::STATUS_IN_RESERVE || !Keeps(scene, unit)) continue;
    for (const int section : field.force(unit.seat).sections) {
      pb::Enter enter;
      enter.set_unit(unit.id);
      enter.set_section(absl::StrCat(section));
      form.Option(enter);
    }
  }
}

void Enter(Play& play, const pb::Enter& enter) {
  pb::Entered entered;
  entered.set_unit(enter.unit());
  entered.set_section(SectionEntered(enter));
  play.Announce(entered);
}

// It came on from the reserve, and nothing has befallen it since.
bool HasOnlyEntered(const Unit& unit) {
  return unit.zone == kReserve && unit.on_table() && unit.stands == unit.full_stands;
}

absl::Status CheckRestore(const Scene& scene, const pb::Restore& restore) {
  const Unit& unit = Field(scene).unit(restore.unit());
  RETURN_IF_ERROR(CheckKeeps(scene, unit));
  if (unit.status == pb::STATUS_ESCAPED || unit.stands < unit.full_stands) return absl::OkStatus();
  if (HasOnlyEntered(unit)) return absl::OkStatus();
  return NoChange();
}

void Restore(Play& play, const pb::Restore& restore) {
  const Field field(play);
  const Unit& unit = field.unit(restore.unit());
  if (HasOnlyEntered(unit)) {
    pb::Placed placed;
    placed.set_unit(unit.id);
    placed.set_zone(kReserve);
    play.Announce(placed);
    return;
  }
  pb::Restored restored;
  restored.set_unit(unit.id);
  restored.set_stands(unit.status == pb::STATUS_ESCAPED ? unit.stands : unit.stands + 1);
  restored.set_half_vp(ConcededAt(field.rules(), unit, restored.stands()));
  play.Announce(restored);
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
