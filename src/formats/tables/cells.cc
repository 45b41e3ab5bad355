#include "formats/tables/cells.h"

#include <algorithm>
#include <cmath>
#include <regex>
#include <set>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "base/name_lookup.h"
#include "base/status.h"
#include "muster/limits.h"
#include "muster/refusal.h"
#include "text/csv.h"
#include "text/english.h"
#include "text/unicode.h"

namespace muster {
namespace {

using google::protobuf::FieldDescriptor;

// The cell's number in plain digits, or empty if it is not a number.
std::string PlainNumber(const std::string& cell) {
  static const std::regex with_unit(R"((.*?) ?(pts?\.?|points?|%)?)");
  static const std::regex grouped(
      R"(([+-]?[1-9]\d{0,2}([,. '])\d{3}(?:\2\d{3})*)(?!\2)([.,]\d+)?)");
  static const std::regex plain(R"([+-]?\d+([.,]\d+)?(e[+-]?\d+)?)");
  constexpr size_t kLongest = 40;
  if (cell.size() > kLongest) return "";
  const std::string typed = absl::AsciiStrToLower(absl::StrReplaceAll(
      Tidied(Normalised(cell, NormalForm::kCompatible)), {{"−", "-"}, {"’", "'"}}));
  std::smatch parts;
  if (!std::regex_match(typed, parts, with_unit)) return "";
  std::string number = parts[1];
  if (std::regex_match(number, parts, grouped)) {
    number = absl::StrReplaceAll(parts.str(1), {{parts.str(2), ""}}) + parts.str(3);
  }
  return std::regex_match(number, plain) ? absl::StrReplaceAll(number, {{",", "."}}) : "";
}

// A spreadsheet saves true and false in its own language.
absl::StatusOr<std::string> FlagIn(const std::string& cell) {
  static const std::set<std::string> yes = {"true", "yes",  "y",    "x",         "1",
                                            "wahr", "vrai", "vero", "verdadero", "waar"};
  static const std::set<std::string> no = {"false",  "no",   "n",     "-",     "0",
                                           "falsch", "faux", "falso", "onwaar"};
  const std::string word = absl::AsciiStrToLower(cell);
  if (yes.contains(word)) return "true";
  if (no.contains(word)) return "false";
  return Invalid("NOT_A_FLAG", Quoted(cell), " is neither yes nor no");
}

}  // namespace

std::string Tidied(absl::string_view text) {
  const std::string spaced =
      absl::StrReplaceAll(Normalised(text, NormalForm::kComposed),
                          {{"\u00A0", " "}, {"\u202F", " "}, {"\u200B", ""}, {"\uFEFF", ""}});
  return absl::StrJoin(absl::StrSplit(spaced, absl::ByAnyChar(" \t\r\n"), absl::SkipEmpty()), " ");
}

absl::StatusOr<double> NumberIn(const std::string& cell) {
  double number = 0;
  if (!absl::SimpleAtod(PlainNumber(cell), &number)) {
    return Invalid("NOT_A_NUMBER", Quoted(cell), " is not a number");
  }
  if (std::abs(number) > limits::kPoints) {
    return Invalid("OUT_OF_RANGE", Quoted(cell), " is too large")
        .Try("a number up to ", Grouped(limits::kPoints));
  }
  return number;
}

absl::StatusOr<int64_t> WholeNumberIn(const std::string& cell) {
  const absl::StatusOr<double> number = NumberIn(cell);
  if (number.ok() && *number == std::floor(*number)) return static_cast<int64_t>(*number);
  if (DetailOf(number.status()).reason() == "OUT_OF_RANGE") return number.status();
  return Invalid("NOT_A_NUMBER", Quoted(cell), " is not a whole number");
}

bool IsTotalLabel(absl::string_view label) {
  // "Total Carnage" is a name.
  static const std::regex total(
      "sum|(.*-)?(sub|grand)?totals?(-(points|pts|cost|value|models|army|list|roster|core|special|"
      "rare|"
      "lords|heroes|characters|troops|(of|for)-.*))*");
  return label.size() <= limits::kNameBytes && std::regex_match(IdFrom(label), total);
}

bool IsRemainderLabel(absl::string_view label) {
  // "Left Hand of Doom" is a name.
  static const std::regex remainder(
      "((points|pts|army)-)?(left(-over)?|remaining|remainder|unspent|limit)(-(points|pts))?");
  return label.size() <= limits::kNameBytes && std::regex_match(IdFrom(label), remainder);
}

bool HasWord(absl::string_view text, const std::set<std::string>& words) {
  const std::vector<std::string> own =
      absl::StrSplit(IdFrom(absl::StrReplaceAll(text, {{"/", " per "}})), '-');
  return std::ranges::any_of(own, [&](const std::string& word) { return words.contains(word); });
}

absl::StatusOr<std::string> ValueIn(const std::string& cell, const FieldDescriptor& field) {
  std::string text = Tidied(cell);
  if (text.empty()) return text;
  if (field.is_repeated()) return absl::StrReplaceAll(text, {{";", ","}});
  switch (field.cpp_type()) {
    case FieldDescriptor::CPPTYPE_INT32:
    case FieldDescriptor::CPPTYPE_INT64: {
      ASSIGN_OR_RETURN(const int64_t number, WholeNumberIn(text));
      return absl::StrCat(number);
    }
    case FieldDescriptor::CPPTYPE_BOOL:
      return FlagIn(text);
    default:
      RETURN_IF_ERROR(CheckNote(text, "it"));
      return text;
  }
}

std::string NameFrom(const std::string& text) { return IdFrom(text) == text ? Titled(text) : text; }

std::string CsvCell(absl::string_view text) {
  const std::string cell = Tidied(text);
  int64_t number = 0;
  return absl::SimpleAtoi(cell, &number) ? cell : CsvField(cell);
}

}  // namespace muster
