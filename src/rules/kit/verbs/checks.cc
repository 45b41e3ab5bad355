#include "rules/kit/verbs/checks.h"

#include "base/name_lookup.h"
#include "base/settings.h"
#include "text/english.h"
#include "text/labels.h"

namespace muster::rules {

namespace {

// A setting goes by its path, as it does in a settings file.
bool IsSettingPath(const std::string& key) {
  const size_t dot = key.find('.');
  const std::string first = key.substr(0, dot);
  return first == "seats" || (dot != std::string::npos && NewSection(first) != nullptr);
}

}  // namespace

absl::Status CheckRange(const std::string& key, int64_t value, int64_t min, int64_t max) {
  if (value >= min && value <= max) return absl::OkStatus();
  return Invalid("OUT_OF_RANGE", IsSettingPath(key) ? key : FieldInWords(key), " cannot be ",
                 Grouped(value))
      .Field(key)
      .Try(min == max ? Grouped(min)
                      : absl::StrCat("a number from ", Grouped(min), " to ", Grouped(max)));
}

absl::Status CheckLabel(const std::string& key, const std::string& name) {
  if (CheckName(name, key).ok() && !IdFrom(name).empty()) return absl::OkStatus();
  const std::string what = IsSettingPath(key) ? key : QuotedField(key);
  if (const absl::Status text = CheckName(name, what); !text.ok()) return Refusal(text).Field(key);
  return Invalid("BAD_TEXT", what, " needs a letter or digit").Field(key);
}

absl::Status CheckId(const std::string& key, const std::string& id) {
  RETURN_IF_ERROR(CheckLabel(key, id));
  if (IdFrom(id) == id) return absl::OkStatus();
  return Invalid("BAD_SETTING", key, " is ", Quoted(id),
                 ", but an id has only small letters, digits and hyphens")
      .Field(key)
      .TryTyping(IdFrom(id));
}

absl::Status CheckAmong(const std::string& key, const std::string& value,
                        const std::vector<std::string>& ids, const std::string& kind) {
  std::vector<Named> known;
  known.reserve(ids.size());
  for (const std::string& id : ids) known.push_back({id});
  const absl::StatusOr<std::string> match = MatchName(value, known, kind);
  if (match.ok() && *match == value) return absl::OkStatus();
  return Invalid("BAD_SETTING", key, ": there is no ", kind, " with the id ", Quoted(value))
      .Field(key)
      .TryTyping(match.ok() ? *match : DetailOf(match.status()).hint());
}

Refusal BadSetting(const std::string& key, const std::string& why) {
  return Invalid("BAD_SETTING", key, ": ", why).Field(key);
}

absl::StatusOr<ArmyInfo> OwnArmy(const GameView& game, const std::string& army) {
  const std::optional<ArmyInfo> info = game.map().FindArmy(army);
  if (!info) {
    return Refuse("ARMY_DESTROYED", game.map().ArmyName(army), " are no longer on the map")
        .Field("army")
        .TryTyping("muster table armies");
  }
  if (info->seat != game.seat()) {
    return Refuse("NOT_YOUR_ARMY", game.map().ArmyName(army), " belong to ",
                  game.NameOf(info->seat))
        .Field("army")
        .TryTyping("muster table armies");
  }
  return *info;
}

std::string SeatedId(const GameView& game, const std::string& seat, const std::string& name,
                     const std::function<bool(const std::string&)>& taken) {
  std::string id = absl::StrCat(seat, "-", name);
  for (const std::string& other : game.Seats()) {
    if (other.size() > seat.size() && (id + "-").starts_with(other + "-")) {
      id = absl::StrCat(seat, "--", name);
    }
  }
  return FreeId(id, taken);
}

absl::Status CheckRoomFor(const GameView& game, const std::string& army, int64_t points) {
  const int64_t has = game.Balance(ArmyAccount(army));
  const int64_t limit = game.hooks().army_limits->LimitOf(game, army);
  if (has + points <= limit) return absl::OkStatus();
  return Refuse("ARMY_FULL", game.map().ArmyName(army), " have ", Count(has, "point"),
                ", and may not be made up beyond ", Grouped(limit))
      .Try(has < limit ? absl::StrCat("at most ", Count(limit - has, "point")) : "");
}

}  // namespace muster::rules
