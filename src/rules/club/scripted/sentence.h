// The sentences that scripts write: "{me} raids {target.name} for {gold} gold."
#pragma once

#include <string>
#include <vector>

#include "absl/status/statusor.h"

namespace muster::rules::club {

// Some words, or else a name with any members after it.
struct SentencePart {
  std::string words;
  std::vector<std::string> path;

  bool operator==(const SentencePart&) const = default;
};

// A sentence is one line of at most 1,000 bytes.
absl::StatusOr<std::vector<SentencePart>> ParseSentence(const std::string& text);
absl::Status CheckSentenceText(const std::string& text);

// Whether Lua can have a variable of that name.
bool IsLuaName(const std::string& name);

}  // namespace muster::rules::club
