#include "base/settings.h"

#include <algorithm>
#include <array>
#include <map>
#include <vector>

#include "absl/strings/match.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "base/name_lookup.h"
#include "base/status.h"
#include "muster/refusal.h"
#include "text/labels.h"

namespace muster {
namespace {

// Where a change belongs: the section's index, or kTopLevel, and the path within it.
struct SettingPath {
  int section = 0;
  std::string path;
};
constexpr int kTopLevel = -1;

absl::StatusOr<SettingPath> LocateSetting(const std::string& key, const v1::Settings& settings) {
  // Every setting, by its full name and by its own.
  std::vector<Named> names = {{"physical_dice"}, {"referee"}, {"seats"}};
  std::map<std::string, int> sections;
  for (int i = 0; i < settings.sections_size(); ++i) {
    const std::string section = SectionName(settings.sections(i));
    const auto message = NewSection(section);
    if (message == nullptr) continue;
    sections[section] = i;
    for (int f = 0; f < message->GetDescriptor()->field_count(); ++f) {
      const std::string& field = message->GetDescriptor()->field(f)->name();
      names.push_back({absl::StrCat(section, ".", field), field});
    }
  }

  const std::vector<std::string> parts = absl::StrSplit(key, '.');
  if (SameName(key, "modules")) {
    return Unknown("UNKNOWN_NAME", "modules are not switched on as a setting")
        .TryTyping("muster override add-module module=MODULE, or muster new ... --with MODULE");
  }
  // A setting may share its name with a section that is not in use, as march's `ambush` does.
  const bool is_setting =
      !sections.contains(IdFrom(parts[0])) && std::ranges::count(names, parts[0], &Named::name) > 0;
  const bool has_section =
      parts.size() > 1 && !is_setting && NewSection(IdFrom(parts[0])) != nullptr;
  const std::string name = has_section ? parts[0] + "." + parts[1] : parts[0];
  const absl::StatusOr<std::string> matched = MatchName(name, names, "setting");
  if (!matched.ok() && has_section && !sections.contains(IdFrom(parts[0]))) {
    return Invalid("MODULE_OFF", key, " is a setting of ", parts[0], ", which is not on")
        .TryTyping("muster override add-module module=", parts[0], ", or muster new ... --with ",
                   parts[0]);
  }
  ASSIGN_OR_RETURN(const std::string found, matched);
  const std::string rest = key.substr(name.size());
  const size_t dot = found.find('.');
  if (dot == std::string::npos) return SettingPath{kTopLevel, found + rest};
  return SettingPath{sections.at(found.substr(0, dot)), found.substr(dot + 1) + rest};
}

}  // namespace

std::string SectionName(const google::protobuf::Any& section) {
  const std::vector<std::string> parts = absl::StrSplit(PackedTypeName(section), '.');
  return parts.size() > 1 ? parts[1] : "";
}

std::unique_ptr<google::protobuf::Message> NewSection(const std::string& name) {
  return NewMessage(absl::StrCat("muster.", name, ".v1.Settings"));
}

absl::Status ChangeSettings(const Arguments& changes, v1::Settings& settings) {
  std::map<int, Arguments> by_section;
  for (const v1::Argument& change : changes) {
    RETURN_IF_ERROR(CheckName(change.key(), "a setting's name"));
    const absl::StatusOr<SettingPath> place = LocateSetting(change.key(), settings);
    if (!place.ok()) return Refusal(place.status()).Field(change.key());
    by_section[place->section].Add(MakeArgument(place->path, change.value()));
  }
  for (const auto& [index, arguments] : by_section) {
    if (index == kTopLevel) {
      RETURN_IF_ERROR(SetArguments(arguments, settings));
      continue;
    }
    google::protobuf::Any& packed = *settings.mutable_sections(index);
    const std::string prefix = SectionName(packed) + ".";
    const auto section = Unpack(packed);
    if (section == nullptr) return absl::DataLossError("a section of the settings does not parse");
    if (const absl::Status set = SetArguments(arguments, *section); !set.ok()) {
      const std::string field = DetailOf(set).field();
      return field.empty() ? set : Refusal(set).Prefix(prefix).Field(prefix + field);
    }
    packed.PackFrom(*section);
  }
  return absl::OkStatus();
}

std::string SeatName(const v1::Settings& settings, const std::string& seat) {
  for (const v1::Seat& known : settings.seats()) {
    if (known.id() == seat) return known.name();
  }
  return KeyInWords(seat);
}

bool IsReservedSeat(const std::string& id) {
  return std::ranges::any_of(std::array{"referee", "spectator", "owner", "draw"},
                             [&](const char* reserved) { return SameName(id, reserved); });
}

bool PassesForReferee(const std::string& name) {
  const std::string words = IdFrom(name) + "-";
  const absl::string_view bare = absl::StripPrefix(words, "the-");
  return bare == "owner-" || absl::StartsWith(bare, "referee-");
}

absl::StatusOr<std::string> MatchSeat(const v1::Settings& settings, const std::string& typed) {
  std::vector<Named> seats;
  for (const v1::Seat& seat : settings.seats()) seats.push_back({seat.id(), seat.name()});
  return MatchName(typed, seats, "seat");
}

v1::Settings WithSeat(v1::Settings settings, const v1::Seat& seat) {
  const auto known = std::ranges::find(*settings.mutable_seats(), seat.id(), &v1::Seat::id);
  (known == settings.mutable_seats()->end() ? *settings.add_seats() : *known) = seat;
  return settings;
}

}  // namespace muster
