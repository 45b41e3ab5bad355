#include "text/unicode.h"

#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <memory>

namespace muster {
namespace {

const utf8proc_uint8_t* Utf8Bytes(absl::string_view text) {
  return reinterpret_cast<const utf8proc_uint8_t*>(text.data());
}

}  // namespace

bool IsAscii(absl::string_view text) {
  return std::ranges::all_of(text, [](unsigned char byte) { return byte < 0x80; });
}

std::u32string CodePoints(absl::string_view text, char32_t invalid) {
  if (IsAscii(text)) return {text.begin(), text.end()};
  std::u32string points;
  while (!text.empty()) {
    utf8proc_int32_t point = 0;
    const utf8proc_ssize_t used = utf8proc_iterate(Utf8Bytes(text), std::ssize(text), &point);
    points += used > 0 ? static_cast<char32_t>(point) : invalid;
    text.remove_prefix(used > 0 ? used : 1);
  }
  return points;
}

std::string ToUtf8(char32_t point) {
  std::array<utf8proc_uint8_t, 4> bytes{};
  const auto size = utf8proc_encode_char(static_cast<utf8proc_int32_t>(point), bytes.data());
  return {bytes.begin(), bytes.begin() + size};
}

std::string ValidUtf8(absl::string_view text) {
  std::string valid;
  for (const char32_t point : CodePoints(text)) valid += ToUtf8(point);
  return valid;
}

std::string Shortened(absl::string_view text, size_t bytes) {
  if (text.size() <= bytes) return std::string(text);
  while (bytes > 0 && (text[bytes] & 0xC0) == 0x80) --bytes;
  return std::string(text.substr(0, bytes)) + "...";
}

bool IsControl(char32_t point) {
  return point < 0x20 || (point >= 0x7F && point < 0xA0) || (point >= 0x2028 && point <= 0x202E) ||
         (point >= 0x2066 && point <= 0x2069);
}

std::string Normalised(absl::string_view text, NormalForm form) {
  int options = UTF8PROC_COMPOSE;
  if (form != NormalForm::kComposed) options |= UTF8PROC_COMPAT;
  if (form == NormalForm::kFolded) options |= UTF8PROC_CASEFOLD | UTF8PROC_STRIPMARK;
  utf8proc_uint8_t* mapped = nullptr;
  const utf8proc_ssize_t size = utf8proc_map(Utf8Bytes(text), std::ssize(text), &mapped,
                                             static_cast<utf8proc_option_t>(options));
  const std::unique_ptr<utf8proc_uint8_t, decltype(&std::free)> owner(mapped, &std::free);
  if (size < 0) return std::string(text);
  return {reinterpret_cast<const char*>(mapped), static_cast<size_t>(size)};
}

}  // namespace muster
