// The API's messages as `--json` prints them.
#pragma once

#include "json/json.h"

namespace muster::cli {

// As MessageToJson gives it, except that a table's cell is its bare value, and a table's rows are
// objects keyed by column.
JsonValue ToJson(const google::protobuf::Message& message);

}  // namespace muster::cli
