#include "text/english.h"

#include <algorithm>
#include <array>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"

namespace muster {
namespace {

// `word` may end in punctuation.
std::string PluralVerb(absl::string_view word) {
  const absl::string_view verb = word.substr(0, word.find_first_of(".,:;"));
  const absl::string_view rest = word.substr(verb.size());
  for (const auto& [singular, plural] :
       {std::pair{"is", "are"}, {"was", "were"}, {"has", "have"}, {"does", "do"}}) {
    if (verb == singular) return absl::StrCat(plural, rest);
  }
  const auto ends_with = [&](const char* ending) { return absl::EndsWith(verb, ending); };
  const auto without = [&](size_t letters) { return verb.substr(0, verb.size() - letters); };
  // "Tries" loses more than "dies" does.
  if (ends_with("ies") && verb.size() > 4) return absl::StrCat(without(3), "y", rest);
  if (std::ranges::any_of(std::array{"sses", "ches", "shes", "xes", "zzes", "oes"}, ends_with))
    return absl::StrCat(without(2), rest);
  return absl::StrCat(without(ends_with("s") && !ends_with("ss") ? 1 : 0), rest);
}

}  // namespace

std::string Grouped(int64_t number) {
  std::string text = absl::StrCat(number);
  const size_t sign = number < 0 ? 1 : 0;
  for (size_t end = text.size(); end > sign + 3; end -= 3) text.insert(end - 3, 1, ',');
  return text;
}

std::string Signed(int64_t number) { return (number > 0 ? "+" : "") + Grouped(number); }

std::string Ordinal(int64_t number) {
  const int64_t last = number % 100 / 10 == 1 ? 0 : number % 10;
  if (last == 1) return absl::StrCat(number, "st");
  if (last == 2) return absl::StrCat(number, "nd");
  return absl::StrCat(number, last == 3 ? "rd" : "th");
}

std::string Count(int64_t number, absl::string_view noun, absl::string_view plural) {
  if (number == 1) return absl::StrCat("1 ", noun);
  if (plural.empty()) return absl::StrCat(Grouped(number), " ", noun, "s");
  return absl::StrCat(Grouped(number), " ", plural);
}

std::string Listed(const std::vector<std::string>& items, absl::string_view last) {
  std::string text;
  for (size_t i = 0; i < items.size(); ++i) {
    if (i > 0) text += i + 1 < items.size() ? ", " : absl::StrCat(" ", last, " ");
    text += items[i];
  }
  return text;
}

std::string Capitalised(absl::string_view text) {
  std::string result(text);
  if (!result.empty()) result[0] = absl::ascii_toupper(result[0]);
  return result;
}

std::string Titled(absl::string_view id) {
  std::string words = Capitalised(id);
  std::ranges::replace(words, '-', ' ');
  return words;
}

bool IsPlural(absl::string_view name) {
  std::string head = absl::AsciiStrToLower(name);
  for (const char* qualifier : {" of ", " from ", " ("})
    head = head.substr(0, head.find(qualifier));
  const auto ends_with = [&](const char* ending) { return absl::EndsWith(head, ending); };
  if (absl::StrContains(head, " and ") ||
      std::ranges::any_of(std::array{"men", "folk", "people"}, ends_with))
    return true;
  return ends_with("s") &&
         std::ranges::none_of(std::array{"ss", "us", "os", "is", "'s"}, ends_with);
}

std::string WithVerb(absl::string_view name, absl::string_view predicate) {
  if (!IsPlural(name)) return absl::StrCat(name, " ", predicate);
  std::string text(name);
  bool is_verb = true;
  for (const absl::string_view word : absl::StrSplit(predicate, ' ')) {
    absl::StrAppend(&text, " ",
                    word == "its"      ? "their"
                    : word == "itself" ? "themselves"
                    : is_verb          ? PluralVerb(word)
                                       : std::string(word));
    is_verb = word == "and";
  }
  return text;
}

std::string Possessive(absl::string_view name) {
  return absl::StrCat(name, IsPlural(name) && absl::EndsWith(name, "s") ? "'" : "'s");
}

std::string InBinaryUnits(uint64_t bytes) {
  const auto count = static_cast<int64_t>(bytes);
  if (count >> 20 > 0) return Grouped(count >> 20) + " MiB";
  return count >> 10 > 0 ? Grouped(count >> 10) + " KiB" : Count(count, "byte");
}

}  // namespace muster
