#include "rules/club/things.h"

#include <algorithm>
#include <map>
#include <ranges>

#include "base/arguments.h"
#include "rules/club/scripted/choices.h"
#include "rules/kit/verbs/overrides.h"

namespace muster::rules::club {
namespace {

void Put(GameUpdate& update, const std::string& id, const std::string& inside) {
  if (ThingCalled(update, id).inside == inside) return;
  update.Emit(AudienceOfThing(update, id),
              Make<pb::ThingPut>({.thing = id, .inside = inside, .cause = pb::CAUSE_INCIDENTAL}));
}

void RemoveOne(GameUpdate& update, const std::string& id, pb::Cause cause, const std::string& why) {
  DropChoicesAbout(update, id);
  update.Emit(AudienceOfThing(update, id),
              Make<pb::ThingRemoved>(
                  {.thing = id,
                   .name = ThingName(update, id),
                   .cause = cause,
                   .why = why,
                   .owner = cause == pb::CAUSE_RULES ? ThingCalled(update, id).owner : ""}));
}

// The new owner gets a copy with an id of their own, and learns nothing of its past.
std::string CopyFor(GameUpdate& update, Thing thing, const std::string& to,
                    const std::string& inside) {
  thing.owner = to;
  thing.inside = inside;
  std::string id = MakeThing(update, thing, pb::CAUSE_HAND_OVER);
  MovePiece(update, id, thing.at);
  const Kind& kind = KindOfThing(update, id);
  for (const auto& [field, value] : thing.values) {
    const Property* property = kind.Find(field);
    if (property == nullptr) continue;
    SetValue(update, SlotOf(kind, *property, to, id),
             Make<pb::ValueSet>(
                 {.number = value.number, .text = value.text, .cause = pb::CAUSE_INCIDENTAL}));
  }
  return id;
}

}  // namespace

const Thing& ThingCalled(const GameView& game, const std::string& id) {
  return Existing(StateOf(game), id);
}

const Kind& KindOfThing(const GameView& game, const std::string& id) {
  // Only a log that was written elsewhere can have a thing of no kind.
  static const auto* const unknown = new Kind{.sight = Sight::kReferee};
  const Kind* kind = CatalogueOf(game).FindKind(ThingCalled(game, id).kind);
  return kind == nullptr ? *unknown : *kind;
}

v1::Audience AudienceOfThing(const GameView& game, const std::string& id) {
  return AudienceOf(KindOfThing(game, id).sight, ThingCalled(game, id).owner);
}

Name NameOfThing(const GameView& game, const std::string& id) {
  return {id, ThingName(game, id), IsPlace(game, id) ? id : ThingCalled(game, id).at,
          AudienceOfThing(game, id)};
}

Name NameToChooseBy(const GameView& game, const std::string& id) {
  Name name = NameOfThing(game, id);
  const Thing& thing = ThingCalled(game, id);
  if (!thing.inside.empty()) absl::StrAppend(&name.name, ", in ", ThingName(game, thing.inside));
  if (thing.owner != game.seat() && !thing.owner.empty())
    absl::StrAppend(&name.name, " (", game.NameOf(thing.owner), ")");
  return name;
}

std::string ThingName(const GameView& game, const std::string& id) {
  return Club::In(game).PlaceName(id);
}

bool IsVisible(const GameView& game, const std::string& id) {
  return StateOf(game).things.contains(id) && game.viewer().Sees(AudienceOfThing(game, id));
}

bool IsPlace(const GameView& game, const std::string& id) {
  return CatalogueOf(game).places.contains(id);
}

std::vector<std::string> ThingsOf(const GameView& game, const std::string& owner) {
  std::vector<std::string> ids;
  for (const auto& item : StateOf(game).owned.WithPrefix(PairKey(owner, "")))
    ids.push_back(SecondOf(item.first));
  return ids;
}

std::vector<std::string> WithContents(const GameView& game, const std::string& id) {
  std::vector<std::string> ids = {id};
  for (size_t next = 0; next < ids.size(); ++next) {
    for (const auto& item : StateOf(game).contents.WithPrefix(PairKey(ids[next], "")))
      ids.push_back(SecondOf(item.first));
  }
  return ids;
}

std::vector<Name> ThingChoices(const GameView& game, const std::vector<std::string>& owners,
                               const std::string& chosen, const FormBuilder::Judge& judge) {
  std::vector<Name> names;
  const auto offer = [&](const std::string& id) {
    if (IsVisible(game, id) && judge(id).ok()) names.push_back(NameToChooseBy(game, id));
  };
  offer(chosen);
  std::vector<std::string> prefixes(std::max<size_t>(owners.size(), 1));
  std::ranges::transform(owners, prefixes.begin(),
                         [](const std::string& owner) { return PairKey(owner, ""); });
  for (const std::string& prefix : prefixes) {
    const size_t full = names.size() + kMostThingsOffered;
    for (const auto& item : StateOf(game).owned.WithPrefix(prefix)) {
      if (names.size() == full) break;
      if (const std::string id = SecondOf(item.first); id != chosen) offer(id);
    }
  }
  return names;
}

std::vector<std::string> OwnersFor(const GameView& game) {
  return game.by_referee() ? std::vector<std::string>() : std::vector{game.seat()};
}

absl::Status CheckOwnThing(const GameView& game, const std::string& id) {
  if (game.by_referee() || ThingCalled(game, id).owner == game.seat()) return absl::OkStatus();
  return Forbid("NOT_YOURS", "you do not own ", ThingName(game, id))
      .Field("thing")
      .Try("asking its owner or a referee");
}

absl::Status CheckNotAtStake(const GameView& game, const std::string& id,
                             const std::string& field) {
  const std::vector<battles::Battle>& open = battles::Battles::In(game).open();
  const std::string* outermost = &id;
  while (!ThingCalled(game, *outermost).inside.empty())
    outermost = &ThingCalled(game, *outermost).inside;
  const auto battle = std::ranges::find(open, *outermost, &battles::Battle::place);
  if (battle == open.end()) return absl::OkStatus();
  return Refuse("AT_STAKE", TitleOf(game, *battle), " is being played for ",
                ThingName(game, *outermost), *outermost == id ? "" : ", with all that is in it")
      .Field(field);
}

absl::Status CheckSees(const GameView& game, Sight sight, const std::string& owner,
                       const std::string& what, const std::string& field) {
  if (game.viewer().Sees(AudienceOf(sight, owner))) return absl::OkStatus();
  return Forbid(game.by_referee() ? "SEALED" : "REFEREE_ONLY", "this campaign keeps ", what,
                " secret from you")
      .Field(field)
      .Try(game.by_referee() ? "unsealing the secrets first" : "asking a referee");
}

absl::Status CheckMayMake(const GameView& game, const Kind& kind, const std::string& owner,
                          int count) {
  RETURN_IF_ERROR(CheckSees(game, kind.sight, owner, "those " + kind.plural, "kind"));
  return CheckRoomForThings(game, kind, owner, count);
}

absl::Status CheckRoomForThings(const GameView& game, const Kind& kind, const std::string& owner,
                                int count) {
  const std::string id = IdStemOf(game, {.kind = kind.id, .owner = owner});
  if (StateOf(game).counts.Get(CountKey(id, owner)) + count > kMostThingsOfOne) {
    return Refuse("TOO_MANY", "one owner may have ", Count(kMostThingsOfOne, "thing"))
        .Field("kind");
  }
  if (IsSecret(id) || StateOf(game).public_things + count <= kMostThings) return absl::OkStatus();
  return Refuse("TOO_MANY", "a campaign may have ", Count(kMostThings, "thing")).Field("kind");
}

absl::Status CheckHolder(const GameView& game, const std::string& holder, Sight sight,
                         const std::string& owner) {
  if (ThingCalled(game, holder).owner != owner) {
    return Refuse("OTHER_OWNER", "a thing goes only in another that has the same owner")
        .Field("inside");
  }
  if (KindOfThing(game, holder).sight <= sight) return absl::OkStatus();
  return Refuse("HOLDER_IS_SECRET", "a thing cannot go in another that is more secret")
      .Field("inside");
}

absl::Status CheckNewHolder(const GameView& game, const std::string& id,
                            const std::string& inside) {
  const Thing& thing = ThingCalled(game, id);
  if (thing.inside == inside) return NoChange().Field("inside");
  if (inside.empty()) return absl::OkStatus();
  for (const std::string* holder = &inside; !holder->empty();
       holder = &ThingCalled(game, *holder).inside) {
    if (*holder == id)
      return Refuse("INSIDE_ITSELF", "a thing cannot go inside itself").Field("inside");
  }
  return CheckHolder(game, inside, KindOfThing(game, id).sight, thing.owner);
}

Slot SlotOf(const Kind& kind, const Property& property, const std::string& seat,
            const std::string& thing) {
  return {seat, thing, &property, std::max(kind.sight, property.sight)};
}

Value ValueIn(const GameView& game, const Slot& slot) {
  Value value;
  if (slot.thing.empty()) {
    value = StateOf(game).counters.Get(PairKey(slot.seat, slot.property->id));
  } else if (const auto& values = ThingCalled(game, slot.thing).values;
             values.contains(slot.property->id)) {
    value = values.at(slot.property->id);
  }
  if (!value.number) value.number = slot.property->opening;
  return slot.property->is_number ? Value{.number = value.number} : Value{.text = value.text};
}

absl::StatusOr<pb::ValueSet> ReadValue(const Slot& slot, const std::string& typed,
                                       const std::string& key) {
  const Property& property = *slot.property;
  pb::ValueSet set;
  if (typed.empty()) {
    if (!property.opening) return set;
    return Invalid("MISSING_FIELD", property.name, " needs a number").Field(key);
  }
  const auto& field =
      *pb::ValueSet::descriptor()->FindFieldByName(property.is_number ? "number" : "text");
  absl::Status read = CheckName(typed, property.name);
  if (read.ok()) read = muster::SetValue(typed, field, set);
  if (read.ok() && property.is_number)
    read = CheckRange(property.name, set.number(), property.least, property.most);
  if (!read.ok()) return Refusal(read).Field(key);
  return set;
}

std::string IdStemOf(const GameView& game, const Thing& thing) {
  const Sight sight = CatalogueOf(game).FindKind(thing.kind)->sight;
  const std::string holder = thing.inside.empty() ? "" : ThingName(game, thing.inside);
  const std::string words = absl::StrCat(holder, " ", thing.name);
  if (sight == Sight::kOwner && !thing.owner.empty())
    return absl::StrCat(thing.owner, kSecretMark, IdFrom(words));
  const std::string id = IdFrom(absl::StrCat(thing.owner, " ", words));
  return sight == Sight::kEveryone ? id : absl::StrCat("referee", kSecretMark, id);
}

bool SuitsThing(const GameView& game, const std::string& id, const Thing& thing) {
  const auto audience = [](const std::string& of) { return IsSecret(of) ? CountKey(of, "") : ""; };
  const std::string words = id.substr(audience(id).size());
  return !words.empty() && words == IdFrom(words) &&
         audience(id) == audience(IdStemOf(game, thing));
}

std::string NewThingId(const GameView& game, const Parts& present, const std::string& stem) {
  return FreeId(stem,
                [&](const std::string& id) { return IsUsed(game, present, series::kThings, id); });
}

std::string MakeThing(GameUpdate& update, const Thing& thing, pb::Cause cause,
                      const std::string& wanted) {
  std::string id = NewThingId(update, update.parts(),
                              SuitsThing(update, wanted, thing) ? wanted : IdStemOf(update, thing));
  update.Emit(AudienceOf(CatalogueOf(update).FindKind(thing.kind)->sight, thing.owner),
              Make<pb::ThingMade>({.thing = id,
                                   .kind = thing.kind,
                                   .name = thing.name,
                                   .owner = thing.owner,
                                   .inside = thing.inside,
                                   .cause = cause}));
  return id;
}

void SetValue(GameUpdate& update, const Slot& slot, pb::ValueSet set) {
  slot.thing.empty() ? set.set_seat(slot.seat) : set.set_thing(slot.thing);
  set.set_field(slot.property->id);
  update.Emit(AudienceOf(slot.sight, slot.seat), set);
}

void MovePiece(GameUpdate& update, const std::string& id, const std::string& place) {
  const std::string from = ThingCalled(update, id).at;
  if (from == place) return;
  update.Emit(AudienceOfThing(update, id),
              Make<pb::PieceMoved>({.thing = id, .from = from, .to = place}));
}

void HandOver(GameUpdate& update, const std::string& id, const std::string& to, pb::Cause cause,
              const std::string& why) {
  // Its new owner sees its secrets, so no preview or undo may give a look at them that leaves no
  // trace.
  if (!to.empty() && CatalogueOf(update).has_owners_secrets) update.Reveal();
  Put(update, id, "");
  std::map<std::string, std::string> now_called = {{"", ""}};
  std::vector<std::string> copied;
  for (const std::string& each : WithContents(update, id)) {
    const Thing thing = ThingCalled(update, each);
    const std::string& holder = now_called.at(thing.inside);
    if (KindOfThing(update, each).sight == Sight::kOwner) {
      now_called[each] = CopyFor(update, thing, to, holder);
      copied.push_back(each);
      continue;
    }
    now_called[each] = each;
    Put(update, each, holder);
    update.Emit(AudienceOfThing(update, each),
                Make<pb::ThingMoved>({.thing = each,
                                      .from = thing.owner,
                                      .to = to,
                                      .cause = each == id ? cause : pb::CAUSE_INCIDENTAL,
                                      .why = each == id ? why : ""}));
  }
  for (const std::string& each : std::views::reverse(copied))
    RemoveOne(update, each, pb::CAUSE_HAND_OVER, each == id ? why : "");
}

void RemoveThing(GameUpdate& update, const std::string& id, pb::Cause cause,
                 const std::string& why) {
  const std::vector<std::string> all = WithContents(update, id);
  for (const std::string& each : std::views::reverse(all))
    RemoveOne(update, each, each == id ? cause : pb::CAUSE_INCIDENTAL, each == id ? why : "");
}

void MakeNewPlaces(GameUpdate& update) {
  const std::map<std::string, Place>& places = CatalogueOf(update).places;
  if (std::ssize(places) == StateOf(update).places) return;
  for (const auto& [id, place] : places) {
    if (StateOf(update).things.contains(id)) continue;
    update.EmitPublic(Make<pb::ThingMade>(
        {.thing = id, .kind = kTerritory, .owner = place.first_owner, .cause = pb::CAUSE_MAP}));
  }
}

}  // namespace muster::rules::club
