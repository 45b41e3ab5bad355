// Names as people type them, and the ids made from them.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"

namespace muster {

// "Vardek Crom's Hörde" gives "vardek-croms-horde". Letters of any script are kept. It is empty if
// the name has no letter or digit.
std::string IdFrom(absl::string_view name);

// `id`, or the first of `id-2`, `id-3` and so on that is not taken.
std::string FreeId(const std::string& id, const std::function<bool(const std::string&)>& taken);

// Whether two names are the same but for case, accents, spaces and punctuation.
bool SameName(absl::string_view a, absl::string_view b);

struct Named {
  std::string id;
  std::string name;  // May be empty.
};

// The id of the one that `typed` means, by id or else by name. If none, the refusal says that there
// is no such `kind` and suggests the nearest; its reason is `UNKNOWN_NAME`.
absl::StatusOr<std::string> MatchName(absl::string_view typed, const std::vector<Named>& known,
                                      absl::string_view kind);

// Both refuse invalid UTF-8, which would never parse again once stored, control characters and
// excess length. A name is one line; a note may have tabs and many lines. `what` is "the note".
absl::Status CheckName(absl::string_view name, absl::string_view what);
absl::Status CheckNote(absl::string_view note, absl::string_view what);

// `text` in quotes, cut short and made safe to put in a message.
std::string Quoted(absl::string_view text);

}  // namespace muster
