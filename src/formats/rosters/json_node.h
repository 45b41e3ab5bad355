// The JSON of an army list, which is read without regard to the types of its values.
#pragma once

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "google/protobuf/struct.pb.h"

namespace muster {

// One object. It points into the document.
struct JsonNode {
  const google::protobuf::Struct* object;

  bool Has(const char* name) const { return object->fields().contains(name); }
  // A number, a flag or a string, as text. Empty if there is none.
  std::string Attribute(const char* name) const;
  // What an XML element would hold.
  std::string Text() const { return Attribute(Has("$text") ? "$text" : "value"); }
  // An empty object if there is none.
  JsonNode Child(const char* name) const;
  std::vector<JsonNode> List(const char* name) const;
};

// Takes UTF-8. It refuses what is too large or too deep before it builds any of it.
absl::StatusOr<google::protobuf::Struct> ParseListJson(const std::string& text);

// The limits on an army list's XML and JSON alike. `what` is "tags" or "values".
absl::Status CheckListDepth(int depth);
absl::Status CheckListNodes(size_t nodes, const char* what);

}  // namespace muster
