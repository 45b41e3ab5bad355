// Messages as `key=value` text, by reflection. Commands and settings are both read here.
//
// A key is a path of field names and row numbers: `fallen.0.unit`. A row whose message has an `id`
// may be named by it: `territories.praag.defence`. Enum values are ids: `heavy-snow`. A list of
// plain values is written with commas. A command that holds its own verb (see options.proto) has
// the fields that the settings declare for that verb, as if they were the message's.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "google/protobuf/message.h"
#include "muster/v1/play.pb.h"
#include "text/proto_names.h"

namespace muster {

using Arguments = google::protobuf::RepeatedPtrField<v1::Argument>;

v1::Argument MakeArgument(const std::string& key, const std::string& value);

// Sets each field. An empty value clears a field or group, or removes a row. Rows may be given in
// any order, but with no gap. A refusal names the key, and `message` is then half set.
absl::Status SetArguments(const Arguments& arguments, google::protobuf::Message& message);

// Sets one field that is not a message from text; a repeated one gains an item.
absl::Status SetValue(const std::string& text, const google::protobuf::FieldDescriptor& field,
                      google::protobuf::Message& message);

// One such field as text. `index` is the item of a repeated one.
std::string ValueOf(const google::protobuf::Message& message,
                    const google::protobuf::FieldDescriptor& field, int index = -1);

// The fields that are set, and every required one. SetArguments reads them back.
Arguments ArgumentsOf(const google::protobuf::Message& message);

// A command's field is required unless it is `optional`, repeated or a flag.
bool IsRequired(const google::protobuf::FieldDescriptor& field);

// The field that `name` means, whatever its case and hyphens, or a refusal that suggests one.
absl::StatusOr<const google::protobuf::FieldDescriptor*> FindField(
    const google::protobuf::Descriptor& type, absl::string_view name);

// The member that is set in a `Command` or `Event` message, or null if this release knows none.
const google::protobuf::FieldDescriptor* ChosenMember(const google::protobuf::Message& envelope);

// The verb of a `Command` message that has such a member.
std::string VerbIn(const google::protobuf::Message& envelope);

// The field in which a command holds its own verb, or null if it has none.
const google::protobuf::FieldDescriptor* VerbField(const google::protobuf::Descriptor& type);

}  // namespace muster
