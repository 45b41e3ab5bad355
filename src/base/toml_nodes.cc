#include "base/toml_nodes.h"

#include <algorithm>

#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_split.h"
#include "base/name_lookup.h"
#include "base/status.h"
#include "muster/limits.h"
#include "muster/refusal.h"
#include "text/encoding.h"
#include "text/english.h"

namespace muster {
namespace {

absl::Status NotToml(const toml::parse_error& error, absl::string_view text) {
  const size_t number = error.source().begin.line;
  const std::vector<absl::string_view> lines = absl::StrSplit(text, '\n');
  const absl::string_view line = number - 1 < lines.size() ? lines[number - 1] : "";
  // The description quotes the file, and may end in the middle of a character.
  const std::string cause(error.description());
  Refusal refusal =
      Invalid("BAD_TOML", "line ", number, ", ", Quoted(line),
              ", is not valid TOML: ", CheckNote(cause, "").ok() ? cause : Quoted(cause));
  // Word processors and web pages put these in, and they are hard to see.
  if (absl::StrContains(line, "\u00A0")) return refusal.Try("a plain space for its no-break space");
  if (absl::StrContains(line, "“") || absl::StrContains(line, "‘")) {
    return refusal.Try("straight quotes for its curly ones");
  }
  if (absl::StrContains(cause, "cannot redefine existing"))
    return refusal.Try("giving it in one place, either as `name = ...` or under headings");
  return refusal.Try("starting from a copy of a preset");
}

}  // namespace

absl::StatusOr<toml::table> ParseToml(absl::string_view bytes) {
  if (bytes.size() > limits::kSettingsBytes) {
    return Invalid("TOO_LONG", "a settings file is at most ", Grouped(limits::kSettingsBytes),
                   " bytes");
  }
  ASSIGN_OR_RETURN(const std::string text, DecodeText(bytes));
  // toml++ recurses once for each part of a dotted key, with no limit of its own.
  constexpr int kMostDots = 10'000;
  if (std::ranges::count(text, '.') > kMostDots) {
    return Invalid("TOO_LONG", "a settings file has at most ", Grouped(kMostDots), " dots");
  }
  try {
    return toml::parse(text);
  } catch (const toml::parse_error& error) {
    return NotToml(error, text);
  }
}

std::string KindOf(const toml::node& node) {
  if (node.is_table()) return "a table";
  if (node.is_array()) return "a list";
  if (node.is_string()) return "text in quotes";
  if (node.is_integer()) return "a whole number";
  if (node.is_floating_point()) return "a number with a decimal point";
  return node.is_boolean() ? "true or false" : "a date or time";
}

std::string TextOf(const toml::node& node) {
  if (const auto* number = node.as_integer()) return absl::StrCat(number->get());
  if (const auto* flag = node.as_boolean()) return flag->get() ? "true" : "false";
  if (const auto* date = node.as_date()) {
    return absl::StrFormat("%04d-%02d-%02d", (*date)->year, (*date)->month, (*date)->day);
  }
  return node.value_or(std::string());
}

const toml::node* FindKey(const toml::table& table, absl::string_view name) {
  for (const auto& [key, node] : table) {
    if (SameName(std::string(key.str()), name)) return &node;
  }
  return nullptr;
}

const toml::node* FindChild(const toml::node& node, absl::string_view name) {
  if (node.is_table()) return FindKey(*node.as_table(), name);
  if (!node.is_array()) return nullptr;
  if (size_t row = 0; absl::SimpleAtoi(name, &row)) return node.as_array()->get(row);
  for (const toml::node& row : *node.as_array()) {
    const toml::node* id = row.is_table() ? FindKey(*row.as_table(), "id") : nullptr;
    if (id != nullptr && TextOf(*id) == name) return &row;
  }
  return nullptr;
}

}  // namespace muster
