#include "text/encoding.h"

#include <unicode/ucnv.h>
#include <unicode/unistr.h>

#include <algorithm>
#include <memory>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/strip.h"
#include "base/status.h"
#include "muster/refusal.h"

namespace muster {
namespace {

// Whether `unit` shows that the bytes were read in the wrong encoding. UTF-16 that is read as
// anything else is full of NULs. ICU reads the bytes that a code page has no letter for as C1
// controls or as private-use characters.
bool IsStray(UChar unit, bool unicode) {
  return unit == 0 ||
         (!unicode && ((unit >= 0x80 && unit <= 0x9F) || (unit >= 0xE000 && unit <= 0xF8FF)));
}

}  // namespace

absl::Status CheckEncoding(const std::string& label) {
  // Only a listed name may reach ucnv_open, which takes any other for the path of a data file.
  const bool plain = label.size() < UCNV_MAX_CONVERTER_NAME_LENGTH &&
                     std::ranges::all_of(
                         label,
                         [](char letter) {
                           return absl::ascii_isalnum(letter) || letter == '-' || letter == '_';
                         });
  UErrorCode error = U_ZERO_ERROR;
  if (label.empty() || (plain && ucnv_countAliases(label.c_str(), &error) > 0)) {
    return absl::OkStatus();
  }
  return Invalid("UNKNOWN_ENCODING", "there is no encoding ",
                 plain ? "called \"" + label + "\"" : "of that name")
      .Try("a name such as utf-8, windows-1250 or windows-1252");
}

absl::StatusOr<std::string> DecodeText(absl::string_view bytes, const std::string& label) {
  RETURN_IF_ERROR(CheckEncoding(label));
  if (bytes.empty()) return "";
  const auto size = static_cast<int32_t>(bytes.size());
  UErrorCode error = U_ZERO_ERROR;
  const char* marked = ucnv_detectUnicodeSignature(bytes.data(), size, nullptr, &error);
  const char* named = label.empty() ? "UTF-8" : label.c_str();
  const char* encoding = marked != nullptr ? marked : named;

  const icu::LocalUConverterPointer converter(ucnv_open(encoding, &error));
  ucnv_setToUCallBack(converter.getAlias(), UCNV_TO_U_CALLBACK_STOP, nullptr, nullptr, nullptr,
                      &error);
  const bool unicode =
      U_SUCCESS(error) && absl::StartsWith(ucnv_getName(converter.getAlias(), &error), "UTF-");
  const int32_t room = 2 * size + 1;  // The most that ICU says it can need.
  const auto units = std::make_unique_for_overwrite<UChar[]>(room);
  const int32_t count =
      ucnv_toUChars(converter.getAlias(), units.get(), room, bytes.data(), size, &error);
  const UChar* const end = units.get() + std::min(count, room);
  const UChar* const stray = std::find_if<const UChar*>(
      units.get(), end, [&](UChar unit) { return IsStray(unit, unicode); });
  std::string text;
  icu::UnicodeString(/*isTerminated=*/0, units.get(), static_cast<int32_t>(stray - units.get()))
      .toUTF8String(text);
  text = absl::StrReplaceAll(absl::StripPrefix(text, "\uFEFF"), {{"\r\n", "\n"}, {"\r", "\n"}});
  if (U_SUCCESS(error) && stray == end) return text;

  const std::string fault =
      absl::StrCat("line ", std::ranges::count(text, '\n') + 1, " is not ", encoding, " text");
  if (marked != nullptr) {
    return Invalid("BAD_TEXT", fault, ", although the file's byte order mark names that encoding")
        .Try("saving the file again as UTF-8");
  }
  return Invalid("AMBIGUOUS_ENCODING", fault, ", so the file's encoding is ambiguous")
      .Try("saving it as UTF-8, or naming the encoding that it was saved in, such as ",
           "windows-1250, windows-1252 or utf-16le");
}

}  // namespace muster
