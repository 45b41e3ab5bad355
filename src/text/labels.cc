#include "text/labels.h"

#include <algorithm>
#include <optional>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "muster/refusal.h"
#include "text/english.h"
#include "text/names.h"

namespace muster {
namespace {

// An id such as 0604 is no row's number.
std::optional<std::string> RowInWords(absl::string_view step) {
  int row = 0;
  if (!absl::SimpleAtoi(step, &row) || absl::StrCat(row) != step) return std::nullopt;
  return absl::StrCat("row ", int64_t{row} + 1);
}

absl::string_view LastStep(absl::string_view key) { return key.substr(key.rfind('.') + 1); }

// " in row 1 of the losses". Empty for a field that is in no row.
std::string RowsAround(absl::string_view key) {
  std::vector<absl::string_view> steps = absl::StrSplit(key, '.');
  steps.pop_back();
  std::string words;
  for (auto step = steps.rbegin(); step != steps.rend(); ++step) {
    const std::optional<std::string> row = RowInWords(*step);
    absl::StrAppend(&words, row ? " in " + *row : " of the " + KeyInWords(*step));
  }
  return words;
}

}  // namespace

std::string KeyInWords(absl::string_view key) {
  std::vector<std::string> words = absl::StrSplit(key, absl::ByAnyChar("-_"));
  for (std::string& word : words) {
    if (word == "cp" || word == "mp" || word == "ep" || word == "vp") absl::AsciiStrToUpper(&word);
  }
  return absl::StrJoin(words, " ");
}

std::string FieldInWords(absl::string_view key) {
  return RowInWords(LastStep(key)).value_or(KeyInWords(LastStep(key))) + RowsAround(key);
}

std::string QuotedField(absl::string_view key) {
  return absl::StrCat("\"", Capitalised(KeyInWords(LastStep(key))), "\"", RowsAround(key));
}

std::string PathInWords(absl::string_view path) {
  std::vector<std::string> steps = absl::StrSplit(path, '.');
  for (std::string& step : steps) step = RowInWords(step).value_or(KeyInWords(step));
  return absl::StrJoin(steps, ", ");
}

std::string NumberedName(const std::string& id, const std::string& name) {
  absl::string_view number = id;
  const bool is_numbered = !id.empty() && absl::ascii_isdigit(id.back()) &&
                           absl::ConsumePrefix(&number, IdFrom(name) + "-") &&
                           std::ranges::all_of(number, absl::ascii_isdigit);
  return is_numbered ? absl::StrCat(name, " ", number) : name;
}

absl::Status WithFieldInWords(const absl::Status& status) {
  if (status.ok()) return status;
  v1::Refusal detail = DetailOf(status);
  absl::string_view why = detail.sentence();
  if (!absl::ConsumePrefix(&why, detail.field() + ": ")) return status;
  // A key that names no field has no label, and the rest of the sentence quotes it.
  const bool is_no_field =
      detail.reason() == "BAD_KEY" || absl::StartsWith(why, "there is no field ");
  detail.set_sentence(absl::StrCat(is_no_field ? "" : FieldInWords(detail.field()) + ": ", why));
  return Refusal(status.code(), std::move(detail));
}

}  // namespace muster
