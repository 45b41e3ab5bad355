// What a script can read of a player or a thing.

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "rules/club/scripted/functions.h"
#include "rules/club/scripted/runner.h"
#include "rules/club/things.h"
#include "text/english.h"
#include "text/names.h"

namespace muster::rules::club {
namespace {

[[noreturn]] void ThrowNoMember(const GameView& game, const Kind& kind, const std::string& key,
                                std::vector<std::string> known) {
  for (const Property& property : kind.properties) known.push_back(LuaName(property.id));
  for (const pb::Computed& computed : SettingsOf(game).computed()) {
    if (OwnerKindOf(computed) == kind.id) known.push_back(LuaName(computed.id()));
  }
  const std::optional<std::string> near = NearMiss(key, known);
  throw lua::Error(absl::StrCat(kind.id == kOfCampaign ? "the campaign has"
                                : kind.id == kOfSeat   ? "players have"
                                                       : kind.plural + " have",
                                " no `", key, "`", near ? " (did you mean `" + *near + "`?)" : ""));
}

}  // namespace

lua::Value Runner::Computed(const pb::Computed& computed, const lua::Value& it) {
  return OrThrow(ComputedValue(game_, computed, it, scope_.computing));
}

// A counter, a field or a computed value.
std::optional<lua::Value> Runner::Declared(const Kind& kind, const std::string& seat,
                                           const std::string& thing, const std::string& id) {
  if (const Property* property = kind.Find(id)) {
    const Slot slot = SlotOf(kind, *property, seat, thing);
    if (slot.sight != Sight::kEveryone) Read(AudienceOf(slot.sight, seat), property->name);
    const Value value = ValueIn(game_, slot);
    return value.number ? *value.number : TextValue(value.text);
  }
  for (const pb::Computed& computed : SettingsOf(game_).computed()) {
    if (computed.id() == id && OwnerKindOf(computed) == kind.id)
      return Computed(computed, thing.empty() ? PlayerValue(seat) : ThingValue(thing));
  }
  return std::nullopt;
}

lua::Value Runner::MemberOfPlayer(const std::string& seat, const std::string& key) {
  if (key == "id") return seat;
  if (key == "name") return game_.NameOf(seat);
  const std::string id = IdOfLuaName(key);
  const Kind& kind = CatalogueOf(game_).seat;
  if (FindRow(SettingsOf(game_).currencies(), id) != nullptr)
    return game_.Balance(CurrencyAccount(id, seat));
  if (std::optional<lua::Value> declared = Declared(kind, seat, "", id)) return *declared;

  if (key == "team") return TextValue(TeamOfSeat(game_, seat));
  if (key == "playing") return !Club::In(game_).IsOut(seat);
  if (key == "rank") return int64_t{std::ranges::find(standings(), seat, &Standing::key)->rank};
  const Record record = StateOf(game_).records.Get(seat);
  if (key == "points") return record.points;
  if (key == "played") return record.played();
  if (key == "won") return record.won;
  if (key == "drawn") return record.drawn;
  if (key == "lost") return record.lost;

  std::vector<std::string> known = {"name",   "team", "playing", "rank", "points",
                                    "played", "won",  "drawn",   "lost"};
  for (const pb::Currency& currency : SettingsOf(game_).currencies())
    known.push_back(LuaName(currency.id()));
  ThrowNoMember(game_, kind, key, known);
}

lua::Value Runner::MemberOfThing(const std::string& id, const std::string& key) {
  if (key == "name") return NameOf({kThingObject, id});
  const Thing* thing = StateOf(game_).things.Find(id);
  if (thing == nullptr || IsSecret(id)) NameOf({kThingObject, id});  // Whether it may be known of.
  if (key == "id") return id;
  if (key == "removed") return thing == nullptr;
  if (thing == nullptr)
    throw lua::Error(absl::StrCat("a thing that has been removed has no `", key, "`"));

  const Kind& kind = KindOfThing(game_, id);
  if (key == "owner") return PlayerValue(thing->owner);
  if (key == "inside") return ThingValue(thing->inside);
  if (std::optional<lua::Value> declared = Declared(kind, thing->owner, id, IdOfLuaName(key)))
    return *declared;
  if (key == "kind") return kind.id;
  if (key == "at_stake") return IsAtStake(id);
  if (key == "at" && kind.is_piece) return ThingValue(thing->at);
  if (key == "terrain" && kind.id == kTerritory)
    return IsPlace(game_, id) ? TextValue(CatalogueOf(game_).places.at(id).terrain) : lua::Value();
  ThrowNoMember(game_, kind, key, {"name", "kind", "owner", "inside", "at_stake", "removed"});
}

lua::Value Runner::Member(const lua::Object& object, const std::string& key) {
  if (object.type == kPlayerObject) return MemberOfPlayer(object.id, key);
  if (object.type == kThingObject) return MemberOfThing(object.id, key);
  const Kind& kind = CatalogueOf(game_).campaign;
  if (std::optional<lua::Value> declared = Declared(kind, "", "", IdOfLuaName(key)))
    return *declared;
  ThrowNoMember(game_, kind, key, {});
}

std::string Runner::NameOf(const lua::Object& object) {
  if (object.type == kCampaignObject) return "the campaign";
  if (object.type == kPlayerObject) return game_.NameOf(object.id);
  const bool exists = StateOf(game_).things.contains(object.id);
  if (!exists && !removed_.contains(object.id)) throw lua::Error("that thing has been removed");
  const Name name = exists ? NameOfThing(game_, object.id) : removed_.at(object.id);
  Read(name.audience, "a secret thing");
  return name.name;
}

std::string Runner::TypeOf(const lua::Object& object) const {
  return std::array{"player", "thing", "campaign"}.at(object.type);
}

}  // namespace muster::rules::club
