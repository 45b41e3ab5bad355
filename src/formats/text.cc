#include "formats/text.h"

#include <iconv.h>

#include <algorithm>
#include <cstdint>

#include "absl/strings/match.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/strip.h"
#include "muster/refusal.h"

namespace muster {
namespace {

// With no byte order mark, UTF-16 shows by the zero half of a first character that is ASCII.
const char* EncodingOf(absl::string_view bytes) {
  if (bytes.size() < 2) return "UTF-8";
  if (absl::StartsWith(bytes, "\xFF\xFE") || bytes[1] == '\0') return "UTF-16LE";
  if (absl::StartsWith(bytes, "\xFE\xFF") || bytes[0] == '\0') return "UTF-16BE";
  return "UTF-8";
}

absl::StatusOr<std::string> DecodeFrom(const char* encoding, absl::string_view bytes) {
  iconv_t converter = iconv_open("UTF-8", encoding);
  if (reinterpret_cast<intptr_t>(converter) == -1) {
    return Invalid("BAD_TEXT", "this server cannot read ", encoding).Try("saving it as UTF-8");
  }
  std::string input(bytes);
  std::string output(3 * input.size(), '\0');
  char* from = input.data();
  char* to = output.data();
  size_t unread = input.size();
  size_t room = output.size();
  iconv(converter, &from, &unread, &to, &room);
  iconv_close(converter);
  output.resize(output.size() - room);

  std::string text = absl::StrReplaceAll(absl::StripPrefix(output, "\xEF\xBB\xBF"),
                                         {{"\r\n", "\n"}, {"\r", "\n"}});
  const size_t good = std::min(text.find('\0'), text.size());
  if (unread == 0 && good == text.size()) return text;
  const char* fault = good < text.size() ? " holds a NUL, and so is not " : " is not ";
  text.resize(good);
  return Invalid("BAD_TEXT", "line ", std::ranges::count(text, '\n') + 1, fault, encoding, " text")
      .Try("saving the file as UTF-8");
}

}  // namespace

absl::StatusOr<std::string> DecodeText(absl::string_view bytes) {
  return DecodeFrom(EncodingOf(bytes), bytes);
}

absl::StatusOr<std::string> DecodeWindowsText(absl::string_view bytes, bool& guessed) {
  absl::StatusOr<std::string> text = DecodeText(bytes);
  if (text.ok() || absl::StartsWith(bytes, "\xEF\xBB\xBF") ||
      absl::StartsWith(EncodingOf(bytes), "UTF-16")) {
    return text;
  }
  absl::StatusOr<std::string> western = DecodeFrom("WINDOWS-1252", bytes);
  guessed = western.ok();
  return guessed ? western : text;
}

}  // namespace muster
