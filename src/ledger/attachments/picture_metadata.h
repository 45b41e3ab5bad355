// Taking out of a picture all that is not the picture: where, when and with what it was made.
#pragma once

#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"

namespace muster::ledger {

// A JPEG, PNG, WebP or GIF comes back with its pixels and its orientation, and nothing else. A
// damaged one is refused, as is a kind of picture or video whose metadata cannot be removed. Any
// other file comes back as it is. The content alone says what a file is: `name` is for the refusal.
//
// Cleaning what was cleaned changes nothing.
absl::StatusOr<std::string> RemovePictureMetadata(absl::string_view name,
                                                  absl::string_view content);

}  // namespace muster::ledger
