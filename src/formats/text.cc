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

}  // namespace

absl::StatusOr<std::string> DecodeText(absl::string_view bytes) {
  const char* encoding = EncodingOf(bytes);
  iconv_t converter = iconv_open("UTF-8", encoding);
  if (reinterpret_cast<intptr_t>(converter) == -1) {
    return Invalid("BAD_TEXT", "this server cannot read ", encoding).Try("saving it as UTF-8");
  }
  std::string input(bytes);
  std::string output(2 * input.size(), '\0');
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
  text.resize(good);
  return Invalid("BAD_TEXT", "line ", std::ranges::count(text, '\n') + 1, " is not ", encoding,
                 " text")
      .Try("saving the file as UTF-8");
}

}  // namespace muster
