// Messages as JSON for scripts, by reflection.
//
// It departs from protobuf's own mapping where that gets in a script's way: keys are the fields'
// own names, zeros are written, 64-bit integers are numbers, bytes are hex and enum values are ids
// (`heavy-snow`). A table's cell is its bare value, and its rows are objects keyed by column.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "absl/strings/string_view.h"
#include "google/protobuf/message.h"

namespace muster::cli {

// Keys, each with a value that is JSON already.
using JsonMembers = std::vector<std::pair<std::string, std::string>>;

// All on one line, with every control character escaped.
std::string Json(const google::protobuf::Message& message);
std::string JsonString(absl::string_view text);
std::string JsonArray(const std::vector<std::string>& values);
std::string JsonObject(const JsonMembers& members);
JsonMembers MembersOf(const google::protobuf::Message& message);

// ROLL_SOURCE_TYPED gives `typed`.
std::string IdOf(const google::protobuf::EnumValueDescriptor& value);

template <typename Enum>
std::string IdOfEnum(Enum value) {
  const auto* known = google::protobuf::GetEnumDescriptor<Enum>()->FindValueByNumber(value);
  return known == nullptr ? std::to_string(value) : IdOf(*known);
}

}  // namespace muster::cli
