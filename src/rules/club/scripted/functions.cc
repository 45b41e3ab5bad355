#include "rules/club/scripted/functions.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "base/name_lookup.h"
#include "rules/club/things.h"
#include "text/english.h"
#include "text/names.h"

namespace muster::rules::club {
namespace {

const std::string* IdIn(const lua::Value& value, ObjectType type) {
  const auto* object = value.As<lua::Object>();
  return object != nullptr && object->type == type ? &object->id : nullptr;
}

}  // namespace

const lua::Value& ScriptCall::operator[](int number) const {
  static const auto* const nil = new lua::Value;
  return number <= std::ssize(arguments_) ? arguments_[number - 1] : *nil;
}

void ScriptCall::Throw(const std::string& why) const {
  throw lua::Error(absl::StrCat("in `", function_, "`, ", why));
}

void ScriptCall::ThrowWrong(int number, const std::string& wanted) const {
  throw lua::Error(absl::StrCat("`", function_, "` needs ", wanted, " as its ", Ordinal(number),
                                " argument, and got ", KindOfValue((*this)[number])));
}

void ScriptCall::ThrowUnknown(int number, const std::string& what,
                              const std::vector<std::string>& ids) const {
  const std::optional<std::string> near = NearMiss(Text(number), ids);
  Throw(absl::StrCat("there is no ", what, " ", Quoted(Text(number)),
                     near ? " (did you mean " + Quoted(*near) + "?)" : ""));
}

bool ScriptCall::IsPlayer(int number) const {
  return IdIn((*this)[number], kPlayerObject) != nullptr;
}

const std::string& ScriptCall::Player(int number) const {
  if (!IsPlayer(number)) ThrowWrong(number, "a player");
  return *IdIn((*this)[number], kPlayerObject);
}

const std::string& ScriptCall::Thing(int number) const {
  const std::string* id = IdIn((*this)[number], kThingObject);
  if (id == nullptr) ThrowWrong(number, "a thing");
  if (!StateOf(game()).things.contains(*id)) Throw("that thing has been removed");
  return *id;
}

const std::string& ScriptCall::Place(int number) const {
  const std::string* id = IdIn((*this)[number], kThingObject);
  if (id == nullptr || !IsPlace(game(), *id)) ThrowWrong(number, "a place on the map");
  return *id;
}

int64_t ScriptCall::Number(int number, int64_t least, int64_t most) const {
  const auto* value = (*this)[number].As<int64_t>();
  if (value == nullptr) ThrowWrong(number, "a number");
  if (*value < least || *value > most)
    Throw(absl::StrCat(Grouped(*value), " is not from ", Grouped(least), " to ", Grouped(most)));
  return *value;
}

const std::string& ScriptCall::Text(int number) const {
  const auto* text = (*this)[number].As<std::string>();
  if (text == nullptr) ThrowWrong(number, "a text");
  return *text;
}

std::string ScriptCall::IdOfText(int number) const { return IdOfLuaName(Text(number)); }

const lua::Record& ScriptCall::Values(int number) const {
  static const auto* const none = new lua::Record;
  if (const auto* record = (*this)[number].As<lua::Record>()) return *record;
  const auto* list = (*this)[number].As<lua::List>();
  if (Has(number) && (list == nullptr || !list->empty()))
    ThrowWrong(number, "values such as { gold = 3 }");
  return *none;
}

const Kind& ScriptCall::KindOf(int number) const {
  if (const Kind* kind = CatalogueOf(game()).FindKind(IdOfText(number))) return *kind;
  std::vector<std::string> ids;
  for (const Kind& kind : CatalogueOf(game()).kinds) ids.push_back(kind.id);
  ThrowUnknown(number, "kind", ids);
}

std::string ScriptCall::Why(int number) const {
  if (!Has(number)) return runner_.scope().why;
  OrThrow(CheckName(Text(number), "the reason"));
  return Text(number);
}

const Functions& Effects() {
  static const auto* const effects = [] {
    auto* all = new Functions(PurseEffects());
    all->merge(ThingEffects());
    all->merge(PlayEffects());
    return all;
  }();
  return *effects;
}

std::vector<std::string> GlobalNames(const pb::Settings& settings) {
  std::vector<std::string> names = {"me", "round", "last_round", "phase", kOfCampaign};
  for (const Functions* functions : {&Readings(), &Effects()}) {
    for (const auto& [name, function] : *functions) names.push_back(name);
  }
  for (const pb::Computed& computed : settings.computed()) {
    if (computed.of() == kOfCampaign) names.push_back(LuaName(computed.id()));
  }
  std::ranges::sort(names);  // The order of a hash table differs from run to run.
  return names;
}

std::string IdOfLuaName(const std::string& name) { return absl::StrReplaceAll(name, {{"_", "-"}}); }

lua::List PlayerList(const std::vector<std::string>& seats) {
  lua::List list(seats.size());
  std::ranges::transform(seats, list.begin(), PlayerValue);
  return list;
}

std::optional<std::vector<std::string>> PlayersIn(const lua::Value& value) {
  std::vector<std::string> seats;
  if (!value.is_true()) return seats;
  for (const lua::Value& item :
       value.As<lua::List>() != nullptr ? *value.As<lua::List>() : lua::List{value}) {
    const std::string* seat = IdIn(item, kPlayerObject);
    if (seat == nullptr) return std::nullopt;
    if (std::ranges::count(seats, *seat) == 0) seats.push_back(*seat);
  }
  return seats;
}

int TimesGiven(const GameView& game, const std::string& seat, const std::string& action) {
  const Tally tally = StateOf(game).actions.Get(PairKey(seat, action));
  return tally.round == game.turn() ? tally.times : 0;
}

}  // namespace muster::rules::club
