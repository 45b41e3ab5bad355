// Looking up and checking the names and notes that people type.
#pragma once

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "text/names.h"

namespace muster {

struct Named {
  std::string id;
  std::string name;  // May be empty.
};

// The id of the one that `typed` means, by id or else by name. If none, the refusal says that there
// is no such `kind` and suggests the nearest; its reason is `UNKNOWN_NAME`.
absl::StatusOr<std::string> MatchName(absl::string_view typed, const std::vector<Named>& known,
                                      absl::string_view kind);

// MatchName's refusal of an `id` that a form or a stored command sent. Nobody typed it, and what it
// named may have gone since, so it is put in words.
absl::Status WithIdInWords(const absl::Status& unmatched, const std::string& id);

// Both refuse invalid UTF-8, which would never parse again once stored, control characters and
// excess length. A name is one line; a note may have tabs and many lines. `what` is "the note".
absl::Status CheckName(absl::string_view name, absl::string_view what);
absl::Status CheckNote(absl::string_view note, absl::string_view what);

// `text` in quotes, cut short and made safe to put in a message.
std::string Quoted(absl::string_view text);

}  // namespace muster
