// The effects on counters and things.
//
// None gives back or fails on what the script may not read, so only `Runner::Read` tells a secret.

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "base/name_lookup.h"
#include "rules/club/limits.h"
#include "rules/club/scripted/functions.h"
#include "rules/club/things.h"
#include "text/english.h"

namespace muster::rules::club {
namespace {

void WillChangeWithSight(const ScriptCall& call, Sight sight, int64_t events = 1) {
  call.runner().WillChange(events);
  if (sight != Sight::kEveryone) call.runner().NoteSecretWritten();
}

Slot SlotCalled(const ScriptCall& call, const std::string& seat, const std::string& thing,
                const std::string& name) {
  const Catalogue& catalogue = CatalogueOf(call.game());
  const Kind& kind = !thing.empty() ? KindOfThing(call.game(), thing)
                     : seat.empty() ? catalogue.campaign
                                    : catalogue.seat;
  const Property* property = kind.Find(IdOfLuaName(name));
  if (property != nullptr)
    return SlotOf(kind, *property, thing.empty() ? seat : ThingCalled(call.game(), thing).owner,
                  thing);
  if (FindRow(SettingsOf(call.game()).currencies(), IdOfLuaName(name)) != nullptr && thing.empty())
    call.Throw(name + " is a currency, so use gain or spend");
  call.Throw(absl::StrCat(!thing.empty() ? kind.plural + " have"
                          : seat.empty() ? "the campaign has"
                                         : "players have",
                          " no counter or field ", Quoted(name)));
}

bool IsOfThing(const ScriptCall& call) {
  const auto* holder = call[1].As<lua::Object>();
  return holder == nullptr || holder->type == kThingObject;
}

Slot SlotMeant(const ScriptCall& call) {
  const std::string thing = IsOfThing(call) ? call.Thing(1) : "";
  return SlotCalled(call, call.IsPlayer(1) ? call.Player(1) : "", thing, call.Text(2));
}

void Store(const ScriptCall& call, const Slot& slot, pb::ValueSet set) {
  if (slot.property->is_quiet) set.set_cause(pb::CAUSE_INCIDENTAL);
  SetValue(call.update(), slot, std::move(set));
}

// A number is brought within its limits.
void SetSlot(const ScriptCall& call, const Slot& slot, const lua::Value& value, pb::ValueSet set) {
  const Property& property = *slot.property;
  if (const auto* number = value.As<int64_t>(); number != nullptr && property.is_number) {
    set.set_number(std::clamp(*number, property.least, property.most));
  } else if (const auto* text = value.As<std::string>(); text != nullptr && !property.is_number) {
    OrThrow(CheckName(*text, property.name));
    set.set_text(*text);
  } else if (!value.is_nil() || property.opening) {
    call.Throw(absl::StrCat(property.name, " holds ", property.is_number ? "a number" : "a text",
                            ", and not ", KindOfValue(value)));
  }
  const bool is_same =
      ValueIn(call.game(), slot) ==
      Value{set.has_number() ? std::optional(set.number()) : std::nullopt, set.text()};
  if (!is_same || slot.sight != Sight::kEveryone) WillChangeWithSight(call, slot.sight);
  if (!is_same) Store(call, slot, std::move(set));
}

// A value that a change of settings has left outside its limits moves no further from them.
lua::Value AddToCounter(const ScriptCall& call) {
  const Slot slot = SlotMeant(call);
  const Property& counter = *slot.property;
  if (!counter.is_number) call.Throw(counter.name + " is no number");
  const int64_t before = ValueIn(call.game(), slot).number.value_or(0);
  const int64_t after = std::clamp(before + call.Number(3, -limits::kPoints, limits::kPoints),
                                   std::min(before, counter.least), std::max(before, counter.most));
  const auto set = Make<pb::ValueSet>(
      {.number = after, .added = after - before, .why = call.Has(4) ? call.Why(4) : ""});
  if (after != before || slot.sight != Sight::kEveryone) WillChangeWithSight(call, slot.sight);
  if (after != before) Store(call, slot, set);
  return {};
}

lua::Value SetField(const ScriptCall& call) {
  if (!IsOfThing(call) || call.Text(2) != kNameField) {
    const Slot slot = SlotMeant(call);
    SetSlot(call, slot, call[3], Make<pb::ValueSet>({.why = call.Has(4) ? call.Why(4) : ""}));
    return {};
  }
  const std::string& id = call.Thing(1);
  OrThrow(CheckLabel("name", call.Text(3)));
  WillChangeWithSight(call, KindOfThing(call.game(), id).sight);
  call.update().Emit(
      AudienceOfThing(call.game(), id),
      Make<pb::ThingRenamed>(
          {.thing = id, .name = call.Text(3), .former_name = ThingName(call.game(), id)}));
  return {};
}

void StandAt(const ScriptCall& call, const std::string& id, const lua::Value& place) {
  const Kind& kind = KindOfThing(call.game(), id);
  if (!kind.is_piece) call.Throw(kind.plural + " are not pieces: give the kind `piece = true`");
  const auto* object = place.As<lua::Object>();
  if (!place.is_nil() &&
      (object == nullptr || object->type != kThingObject || !IsPlace(call.game(), object->id)))
    call.Throw("a piece stands at a place on the map, and not at " + KindOfValue(place));
  WillChangeWithSight(call, kind.sight);
  MovePiece(call.update(), id, object == nullptr ? "" : object->id);
}

lua::Value MoveToPlace(const ScriptCall& call) {
  StandAt(call, call.Thing(1), call[2]);
  return {};
}

lua::Value MakeOfKind(const ScriptCall& call) {
  const Kind& kind = call.KindOf(1);
  Thing thing{kind.id, call.Text(2)};
  OrThrow(CheckLabel("name", thing.name));
  if (call.IsPlayer(3)) {
    thing.owner = call.Player(3);
  } else if (call.Has(3)) {
    thing.inside = call.Thing(3);
    thing.owner = ThingCalled(call.game(), thing.inside).owner;
    OrThrow(CheckHolder(call.game(), thing.inside, kind.sight, thing.owner));
  }
  OrThrow(CheckRoomForThings(call.game(), kind, thing.owner, 1));
  WillChangeWithSight(call, kind.sight);
  const std::string id = MakeThing(call.update(), thing, pb::CAUSE_UNSPECIFIED);
  call.runner().ChargeForId(id);
  for (const auto& [name, value] : call.Values(4)) {
    if (name == "at" && kind.Find(name) == nullptr) {
      StandAt(call, id, value);
    } else {
      SetSlot(call, SlotCalled(call, "", id, name), value,
              Make<pb::ValueSet>({.cause = pb::CAUSE_MAKING}));
    }
  }
  return ThingValue(id);
}

// The first argument, which is about to go somewhere with all that is in it.
const std::string& ThingThatGoes(const ScriptCall& call, bool may_be_a_place) {
  const std::string& id = call.Thing(1);
  if (!may_be_a_place && IsPlace(call.game(), id)) call.Throw("a place stays on the map");
  if (call.runner().IsAtStake(id))
    call.Throw("that thing is at stake in a game: test its `at_stake` first");
  const std::vector<std::string> all = WithContents(call.game(), id);
  int64_t events = 0;
  for (const std::string& each : all) {
    call.runner().Remember(each);
    // A secret thing changes hands by being made again.
    events += IsSecret(each) ? 2 + std::ssize(ThingCalled(call.game(), each).values) : 1;
  }
  // Each thing that goes is looked for among the choices.
  for (auto choice = StateOf(call.game()).choices.begin(); !choice.empty(); ++choice)
    call.runner().Charge(1 + std::ssize(all) / 8);
  WillChangeWithSight(call, KindOfThing(call.game(), id).sight, events);
  return id;
}

lua::Value GiveToPlayer(const ScriptCall& call) {
  const std::string& id = call.Thing(1);
  const std::string to = call.Has(2) ? call.Player(2) : "";
  const std::string why = call.Why(3);
  if (ThingCalled(call.game(), id).owner == to) return {};
  if (!to.empty()) OrThrow(CheckRoomForThings(call.game(), KindOfThing(call.game(), id), to, 1));
  if (CatalogueOf(call.game()).has_owners_secrets) call.runner().WillReveal();
  HandOver(call.update(), ThingThatGoes(call, /*may_be_a_place=*/true), to, pb::CAUSE_RULES, why);
  return {};
}

lua::Value PutInside(const ScriptCall& call) {
  const std::string& id = call.Thing(1);
  const std::string holder = call.Has(2) ? call.Thing(2) : "";
  if (ThingCalled(call.game(), id).inside == holder) return {};
  if (!holder.empty()) call.runner().ChargeForDepth(holder);
  OrThrow(CheckNewHolder(call.game(), id, holder));
  ThingThatGoes(call, /*may_be_a_place=*/false);
  call.update().Emit(AudienceOfThing(call.game(), id),
                     Make<pb::ThingPut>({.thing = id, .inside = holder, .cause = pb::CAUSE_RULES}));
  return {};
}

lua::Value RemoveWithContents(const ScriptCall& call) {
  const std::string why = call.Why(2);
  RemoveThing(call.update(), ThingThatGoes(call, /*may_be_a_place=*/false), pb::CAUSE_RULES, why);
  return {};
}

}  // namespace

Functions ThingEffects() {
  return {{"add", AddToCounter},         {"set", SetField},  {"make", MakeOfKind},
          {"give", GiveToPlayer},        {"put", PutInside}, {"move", MoveToPlace},
          {"remove", RemoveWithContents}};
}

}  // namespace muster::rules::club
