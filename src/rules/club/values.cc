// Changing a thing's name and fields, and adding to counters.

#include <algorithm>

#include "rules/club/things.h"

namespace muster::rules::club {
namespace {

// The slot that a command means: of `thing`, or with none, of `seat`. `key` is the field that names
// it.
absl::StatusOr<Slot> FindSlot(const GameView& game, const std::string& seat,
                              const std::string& thing, const std::string& id,
                              const std::string& key) {
  RETURN_IF_ERROR(thing.empty() ? CheckActsFor(game, seat) : CheckOwnThing(game, thing));
  const Kind& kind = thing.empty() ? CatalogueOf(game).seat : KindOfThing(game, thing);
  const Property* property = kind.Find(id);
  if (property == nullptr) {
    return Refuse("NO_SUCH_FIELD", thing.empty() ? "players" : kind.plural, " have no ",
                  NameOrId("", id))
        .Field(key);
  }
  Slot slot = SlotOf(kind, *property, thing.empty() ? seat : ThingCalled(game, thing).owner, thing);
  RETURN_IF_ERROR(CheckSees(game, slot.sight, slot.seat, property->name, key));
  return slot;
}

absl::Status CheckChange(const GameView& game, const pb::Change& change) {
  if (change.field() == kNameField) {
    RETURN_IF_ERROR(CheckOwnThing(game, change.thing()));
    return CheckLabel("value", change.value());
  }
  ASSIGN_OR_RETURN(const Slot slot, FindSlot(game, "", change.thing(), change.field(), "field"));
  return ReadValue(slot, change.value(), "value").status();
}

void OfferChange(const GameView& game, const pb::Change& so_far, FormBuilder& form) {
  form.Choices("thing", ThingChoices(game, OwnersFor(game), so_far.thing(),
                                     std::bind_front(CheckOwnThing, std::cref(game))));
  std::vector<Name> fields = {{kNameField, "name"}};
  if (so_far.field() == kNameField) form.Require("value");
  if (so_far.thing().empty()) return form.Choices("field", fields);
  for (const Property& property : KindOfThing(game, so_far.thing()).properties) {
    if (!FindSlot(game, "", so_far.thing(), property.id, "field").ok()) continue;
    fields.push_back({property.id, property.name});
    if (property.id != so_far.field()) continue;
    if (property.is_number) form.Range("value", property.least, property.most);
    if (property.opening) form.Require("value");
  }
  form.Choices("field", fields);
}

void Change(GameUpdate& update, const pb::Change& change) {
  if (change.field() == kNameField) {
    if (IsSecret(change.thing())) update.KeepCommandSecret();
    return update.Emit(AudienceOfThing(update, change.thing()),
                       Make<pb::ThingRenamed>({.thing = change.thing(),
                                               .name = change.value(),
                                               .former_name = ThingName(update, change.thing())}));
  }
  const Slot slot = FindSlot(update, "", change.thing(), change.field(), "").value();
  if (slot.sight != Sight::kEveryone) update.KeepCommandSecret();
  SetValue(update, slot, ReadValue(slot, change.value(), "").value());
}

absl::Status CheckAnyNumber(const GameView& game) {
  const auto has_number = [](const Kind& kind) {
    return std::ranges::any_of(kind.properties, &Property::is_number);
  };
  if (has_number(CatalogueOf(game).seat) ||
      std::ranges::any_of(CatalogueOf(game).kinds, has_number))
    return absl::OkStatus();
  return Refuse("NO_COUNTER", "this campaign has no counters")
      .TryTyping("muster set counters.0.id=renown --reason TEXT");
}

absl::StatusOr<Slot> CounterMeant(const GameView& game, const pb::Add& add) {
  if (add.has_side() && add.has_thing() && ThingCalled(game, add.thing()).owner != add.side()) {
    return Refuse("OTHER_OWNER", WithVerb(game.NameOf(add.side()), "does not own "),
                  ThingName(game, add.thing()))
        .Field("thing");
  }
  ASSIGN_OR_RETURN(Slot slot,
                   FindSlot(game, SideIn(game, add), add.thing(), add.counter(), "counter"));
  if (!slot.property->is_number)
    return Refuse("NOT_A_NUMBER", slot.property->name, " is no number").Field("counter");
  return slot;
}

// A value that a change of settings has left outside its limits may stay there, or move towards
// them.
std::pair<int64_t, int64_t> RangeToAdd(const GameView& game, const Slot& slot) {
  const int64_t value = ValueIn(game, slot).number.value_or(0);
  return {std::clamp<int64_t>(slot.property->least - value, -limits::kPoints, 0),
          std::clamp<int64_t>(slot.property->most - value, 0, limits::kPoints)};
}

absl::Status CheckAdd(const GameView& game, const pb::Add& add) {
  ASSIGN_OR_RETURN(const Slot slot, CounterMeant(game, add));
  if (const auto [least, most] = RangeToAdd(game, slot);
      add.amount() < least || add.amount() > most) {
    const Property& counter = *slot.property;
    return Refuse("OUT_OF_RANGE", counter.name, " is ",
                  Grouped(ValueIn(game, slot).number.value_or(0)), ", and cannot go ",
                  add.amount() < 0 ? "below " + Grouped(counter.least)
                                   : "above " + Grouped(counter.most))
        .Field("amount");
  }
  return add.has_why() ? CheckLabel("why", add.why()) : absl::OkStatus();
}

std::vector<Name> CountersFor(const GameView& game, pb::Add add) {
  std::vector<Name> counters;
  for (const Property& property :
       (add.has_thing() ? KindOfThing(game, add.thing()) : CatalogueOf(game).seat).properties) {
    add.set_counter(property.id);
    if (CounterMeant(game, add).ok()) counters.push_back({property.id, property.name});
  }
  return counters;
}

void OfferAdd(const GameView& game, const pb::Add& so_far, FormBuilder& form) {
  const std::string& side = SideIn(game, so_far);
  const auto has_counters = [&](const std::string& seat, const std::string& thing) -> absl::Status {
    pb::Add add;
    thing.empty() ? add.set_side(seat) : add.set_thing(thing);
    if (!CountersFor(game, add).empty()) return absl::OkStatus();
    return Refuse("NO_COUNTER", "there is no counter to add to");
  };
  const auto things_of = [&](const std::string& seat) {
    return ThingChoices(game, seat.empty() ? OwnersFor(game) : std::vector{seat}, so_far.thing(),
                        std::bind_front(has_counters, ""));
  };
  // A referee picks a player who has counters of their own, or else goes straight to the thing.
  const std::vector<Name> players = Players(game);
  const auto judge_side = [&](const std::string& seat) { return has_counters(seat, ""); };
  if (game.by_referee() && !so_far.has_thing() && !players.empty() &&
      CheckAny(players, judge_side, {}).ok()) {
    OfferSide(game, form, judge_side);
  } else {
    if (!so_far.has_side()) form.Omit("side");
    if (!has_counters(side, "").ok()) form.Require("thing");
  }
  const std::vector<Name> things = things_of(so_far.side());
  things.empty() && has_counters(side, "").ok() ? form.Omit("thing")
                                                : form.Choices("thing", things);
  form.Choices("counter", CountersFor(game, so_far));
  form.Range("amount", -limits::kPoints, limits::kPoints);
  if (const absl::StatusOr<Slot> slot = CounterMeant(game, so_far); slot.ok()) {
    const auto [least, most] = RangeToAdd(game, *slot);
    form.Range("amount", least, most);
  }
}

void Add(GameUpdate& update, const pb::Add& add) {
  const Slot slot = CounterMeant(update, add).value();
  if (slot.sight != Sight::kEveryone) update.KeepCommandSecret();
  SetValue(update, slot,
           Make<pb::ValueSet>({.number = ValueIn(update, slot).number.value_or(0) + add.amount(),
                               .added = add.amount(),
                               .why = add.why()}));
}

}  // namespace

std::vector<Verb> ValueVerbs() {
  constexpr v1::Giver kEither = v1::GIVER_SEAT_OR_REFEREE;
  return {
      VerbOf<pb::Change>{
          .giver = kEither, .check = CheckChange, .offer = OfferChange, .perform = Change},
      VerbOf<pb::Add>{.giver = kEither,
                      .available = CheckAnyNumber,
                      .check = CheckAdd,
                      .offer = OfferAdd,
                      .perform = Add},
  };
}

}  // namespace muster::rules::club
