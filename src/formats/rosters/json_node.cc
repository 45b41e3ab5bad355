#include "formats/rosters/json_node.h"

#include "absl/strings/str_format.h"
#include "base/name_lookup.h"
#include "base/status.h"
#include "formats/tables/cells.h"
#include "google/protobuf/util/json_util.h"
#include "json/size.h"
#include "muster/refusal.h"
#include "text/english.h"

namespace muster {
namespace {

const google::protobuf::Value& MemberOf(const google::protobuf::Struct& object, const char* name) {
  const auto found = object.fields().find(name);
  return found == object.fields().end() ? google::protobuf::Value::default_instance()
                                        : found->second;
}

}  // namespace

std::string JsonNode::Attribute(const char* name) const {
  const google::protobuf::Value& value = MemberOf(*object, name);
  if (value.has_number_value()) return absl::StrFormat("%.12g", value.number_value());
  if (value.has_bool_value()) return value.bool_value() ? "true" : "false";
  return value.has_null_value() ? "null" : value.string_value();
}

JsonNode JsonNode::Child(const char* name) const {
  return {&MemberOf(*object, name).struct_value()};
}

std::vector<JsonNode> JsonNode::List(const char* name) const {
  std::vector<JsonNode> items;
  for (const google::protobuf::Value& item : MemberOf(*object, name).list_value().values()) {
    items.push_back({&item.struct_value()});
  }
  return items;
}

absl::StatusOr<google::protobuf::Struct> ParseListJson(const std::string& text) {
  const JsonSize size = MeasureJson(text);
  RETURN_IF_ERROR(CheckListDepth(size.depth));
  RETURN_IF_ERROR(CheckListNodes(size.values, "values"));
  google::protobuf::Struct document;
  const auto parsed = google::protobuf::util::JsonStringToMessage(text, &document);
  if (parsed.ok()) return document;
  return Invalid("BAD_FILE",
                 "it is not valid JSON: ", Quoted(Tidied(parsed.message().as_string())));
}

absl::Status CheckListDepth(int depth) {
  // A selection within a selection is two levels, in either form.
  constexpr int kDeepest = 36;
  if (depth <= kDeepest) return absl::OkStatus();
  return Invalid("TOO_DEEP", "it is nested more than ", kDeepest, " deep, which no roster is");
}

absl::Status CheckListNodes(size_t nodes, const char* what) {
  // Each takes hundreds of bytes once it is read, however few it has in the file.
  constexpr size_t kMost = 200'000;
  if (nodes <= kMost) return absl::OkStatus();
  return Invalid("TOO_LONG", "it has more than ", Grouped(kMost), " ", what,
                 ", which no roster has");
}

}  // namespace muster
