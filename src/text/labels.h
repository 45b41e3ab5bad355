// Keys, paths and ids in the words that stand for them in a sentence.
#pragma once

#include <string>

#include "absl/status/status.h"
#include "absl/strings/string_view.h"

namespace muster {

// "game_turn" gives "game turn", and "rebuild-cp" gives "rebuild CP".
std::string KeyInWords(absl::string_view key);

// A command's field, with its rows counted from 1. "losses.0.points" gives "points in row 1 of the
// losses".
std::string FieldInWords(absl::string_view key);

// The same with the field's label in quotes, as a label such as "To" or "Why" needs.
std::string QuotedField(absl::string_view key);

// "march.formations.0.points" gives "march, formations, row 1, points".
std::string PathInWords(absl::string_view path);

// "Dryads 2" for the second of that name, whose id is `dryads-2`. Otherwise the name as it is.
std::string NumberedName(const std::string& id, const std::string& name);

// For a refusal that starts with its field's key and a colon: the same with the field in words.
absl::Status WithFieldInWords(const absl::Status& status);

}  // namespace muster
