// How much a JSON parser would have to build, found without parsing.
#pragma once

#include <algorithm>
#include <cstddef>

#include "absl/strings/string_view.h"

namespace muster {

struct JsonSize {
  int depth = 0;
  size_t values = 1;   // An upper bound: an empty list or object counts twice.
  size_t longest = 0;  // Bytes from one comma or opening bracket to the next.
};

// Protobuf's parser also takes strings in single quotes, so this does.
inline JsonSize MeasureJson(absl::string_view text) {
  JsonSize size;
  int depth = 0;
  char quote = 0;
  for (size_t i = 0, start = 0; i < text.size(); ++i) {
    size.longest = std::max(size.longest, i - start);
    const char letter = text[i];
    if (quote != 0) {
      if (letter == '\\') ++i;
      if (letter == quote) quote = 0;
    } else if (letter == '"' || letter == '\'') {
      quote = letter;
    } else if (letter == '[' || letter == '{') {
      size.depth = std::max(size.depth, ++depth);
      ++size.values;
      start = i;
    } else if (letter == ']' || letter == '}') {
      --depth;
    } else if (letter == ',') {
      ++size.values;
      start = i;
    }
  }
  return size;
}

}  // namespace muster
