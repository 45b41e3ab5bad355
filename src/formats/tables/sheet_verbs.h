// The verbs that a turn sheet may give: those of the rule system and its modules, and those that
// the settings declare.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "formats/tables/columns.h"
#include "muster/v1/settings.pb.h"

namespace muster {

struct SheetVerb {
  const google::protobuf::Descriptor* type = nullptr;  // Null if the settings declare it.
  // The fields that they give it. Each stands for any field that holds the same kind of value.
  std::vector<FieldPath> declared;

  // Its `field` is null if the verb has none with that heading.
  FieldPath Headed(const std::string& heading) const;
  std::vector<std::string> Headings() const;
};

// By name.
using SheetVerbs = std::map<std::string, SheetVerb>;

SheetVerbs SheetVerbsOf(const v1::Settings& settings);

}  // namespace muster
