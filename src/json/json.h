// Writing JSON for scripts, with Boost.JSON.
//
// Messages depart from protobuf's own mapping where that gets in a script's way. Keys are the
// fields' own names, zeros are written, 64-bit integers are numbers, bytes are hex and enum values
// are ids (`heavy-snow`). Times are RFC 3339.
#pragma once

#include <boost/json/array.hpp>
#include <boost/json/object.hpp>
#include <boost/json/value.hpp>
#include <optional>
#include <string>

#include "google/protobuf/message.h"

namespace muster {

using JsonValue = boost::json::value;
using JsonObject = boost::json::object;
using JsonArray = boost::json::array;

struct JsonOptions {
  // Whether an enum's zero is "" rather than "unspecified".
  bool blank_unspecified = false;
  // Is asked about every message, however deep. A value that it gives replaces the usual object.
  std::optional<JsonValue> (*custom)(const google::protobuf::Message&) = nullptr;
};

JsonValue MessageToJson(const google::protobuf::Message& message, const JsonOptions& options);

// One line of valid UTF-8. Every character that a terminal would obey is escaped.
std::string JsonText(const JsonValue& value);

}  // namespace muster
