// UTF-8 text as code points.
#pragma once

#include <string>

#include "absl/strings/string_view.h"

namespace muster {

inline constexpr char32_t kReplacementCharacter = U'\uFFFD';

bool IsAscii(absl::string_view text);

// Each byte that is not valid UTF-8 becomes `invalid`.
std::u32string CodePoints(absl::string_view text, char32_t invalid = kReplacementCharacter);
std::string ToUtf8(char32_t point);

// `text`, with U+FFFD for each byte that is not valid UTF-8.
std::string ValidUtf8(absl::string_view text);

// `text` if it has at most `bytes`, or else its start and an ellipsis, cut between characters.
std::string Shortened(absl::string_view text, size_t bytes);

// Control characters, line and paragraph separators, and marks that change the direction of text.
bool IsControl(char32_t point);

enum class NormalForm {
  kComposed,    // NFC.
  kCompatible,  // NFKC, in which a full-width digit is a plain one.
  kFolded,      // NFKC, in lower case and without accents.
};

// Text that is not valid UTF-8 is returned unchanged.
std::string Normalised(absl::string_view text, NormalForm form);

}  // namespace muster
