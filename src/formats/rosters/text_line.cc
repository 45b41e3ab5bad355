#include "formats/rosters/text_line.h"

#include <re2/re2.h>

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "formats/tables/cells.h"

namespace muster {
namespace {

// In a pattern, NUMBER is a cost and PTS is a word for points.
std::string PricePattern(absl::string_view pattern) {
  return "(?i)" +
         absl::StrReplaceAll(
             pattern,
             {{"NUMBER", R"((?:\d{1,3}(?:[,.'’]\d{3})+|\d \d{3}|\d{1,7})(?:[.,]\d\d?)?)"},
              {"PTS", absl::StrCat("(?:", absl::StrJoin(GameWords().points.as_written(), "|"),
                                   R"()\b\.?)")}});
}

std::string WithoutSeparators(const std::string& text) {
  static const RE2 ends(R"(^[ :,;=@|–—-]+|(?:[ :,;=@|–—…-]|\.{2,})+$)");
  std::string trimmed = text;
  RE2::GlobalReplace(&trimmed, ends, "");
  return trimmed;
}

// Takes off the indent, the bullets and the marks of a heading.
void ReadMarks(absl::string_view raw, TextLine& line) {
  static const RE2 rule(R"([-=+_*~─═—–# ]{3,}|\+)");
  static const RE2 fenced(R"((?:#+ )?(?:\++|={2,}|-{2,}) ?(.*?) ?(?:\++|={2,}|-{2,})( ?[\[(].*)?)");
  static const RE2 hashes(R"(#+ ?(.*))");
  static const RE2 bullet(R"(^(?:-#|[•◦▪‣·●○└├>&]+|[-–*+] |\. ?|-(\pL)) ?)");
  static const RE2 emphasis(R"(\*\*|__|`|^\d{1,2}[.)] )");  // And the number of an item.
  static const RE2 cells(R"([| ]*([^|\t]*\pL[^|\t]*?) *[|\t] *(\d{1,4}) *[|\t] *(\d{1,7})[|\s]*)");

  const std::string spaced = absl::StrReplaceAll(raw, {{"\t", "    "}, {"\u00A0", " "}});
  const size_t indent = spaced.find_first_not_of(' ');
  line.depth = indent == std::string::npos ? 0 : static_cast<int>(indent);
  line.text = Tidied(spaced);
  // A row of a table: a name, a count and a price.
  if (std::string row(raw);
      RE2::FullMatch(row, cells) && RE2::Replace(&row, cells, R"(\2 \1 [\3])"))
    line.text = Tidied(row);
  if (RE2::FullMatch(line.text, rule)) {
    line.ruled = true;
    line.text.clear();
    return;
  }
  RE2::GlobalReplace(&line.text, emphasis, "");
  std::string inner;
  std::string price;
  if (RE2::FullMatch(line.text, fenced, &inner, &price) ||
      RE2::FullMatch(line.text, hashes, &inner)) {
    line.marks = line.text.substr(0, line.text.find_first_not_of("#+=-"));
    line.text = inner + price;
    return;
  }
  constexpr int kMostBullets = 8;
  for (int i = 0; i < kMostBullets; ++i) {
    // A hollow bullet is an inner one, even if the indent has been lost.
    const bool hollow = line.text.starts_with("◦");
    if (!RE2::Replace(&line.text, bullet, "\\1")) break;
    line.bulleted = true;
    line.depth += hollow ? 4 : 2;
  }
}

// Splits `line.text` round its price, into `name` and `rest`.
void ReadPrice(TextLine& line, bool bare_prices) {
  // Each gives what is before the price, the price, and what is after it.
  static const RE2 of_limit(
      PricePattern(R"((|.*?[ :(\[])(NUMBER) ?/ ?\d[\d,.]{2,}(?: ?PTS)?[)\]]?())"));
  static const RE2 added(PricePattern(R"((.*?)[\[(]\+ ?(NUMBER) ?PTS[\])](.*))"));
  static const RE2 leading(PricePattern(R"(()(NUMBER)(?: ?PTS ?[-–—:]?| [-–—]) (.*))"));
  static const RE2 last(PricePattern(R"((.*\)) ?[-–—=] ?(NUMBER) ?PTS())"));
  static const RE2 bracketed(
      PricePattern(R"((.*?)[\[(](?:[^\[\]()]*, |\pL+ )?(NUMBER) ?PTS(?:, [^\[\]()]*)?[\])](.*))"));
  static const RE2 trailing(PricePattern(R"((.*[^\d,.'’(\[]|.*\D[,.])(NUMBER) ?PTS([ ,:;].*)?)"));
  static const RE2 bare_bracket(PricePattern(R"((.*)[\[(](NUMBER)[\])]\**((?::| [-–]) .*)?)"));
  static const RE2 bare(PricePattern(R"((.*\pL.*[ :=]|.*\pL.*\.\.|.*\pL\.)(NUMBER)())"));
  static const RE2 spaced_thousands(R"((?:^| )\d $)");
  const std::initializer_list<std::pair<const RE2*, PriceForm>> forms = {
      {&of_limit, PriceForm::kOfLimit},
      {&leading, PriceForm::kLeading},
      {&last, PriceForm::kTrailing},  // After options that have their own.
      {&bracketed, PriceForm::kBracketed},
      {&added, PriceForm::kAdded},
      {&trailing, PriceForm::kTrailing},
      {&bare_bracket, PriceForm::kBracketed},
      {bare_prices ? &bare : nullptr, PriceForm::kTrailing}};
  line.name = line.text;
  for (const auto& [pattern, form] : forms) {
    std::string before;
    std::string price;
    std::string after;
    if (pattern == nullptr || !RE2::FullMatch(line.text, *pattern, &before, &price, &after))
      continue;
    // In "Total: 1 990 pts" the pattern's first part has taken the 1.
    if (form == PriceForm::kTrailing && price.size() == 3 &&
        RE2::PartialMatch(before, spaced_thousands) &&
        WithoutSeparators(before.substr(0, before.size() - 2)).size() + 3 < before.size()) {
      price.insert(0, before.substr(before.size() - 2));
      before.resize(before.size() - 2);
    }
    const absl::StatusOr<double> points = NumberIn(price);
    if (!points.ok()) continue;
    line.form = form;
    line.points = *points;
    line.name = WithoutSeparators(form == PriceForm::kLeading ? after : before);
    line.rest = form == PriceForm::kLeading ? "" : WithoutSeparators(after);
    return;
  }
}

// Two builders give a line a shape of their own: "Swords (25#, 175 pts)" and, with the price of
// each unit, "2x Grunts [3] Q5+ D5+ | 50pts | Fast". Both are rewritten in the usual one.
void RewriteRareShapes(TextLine& line) {
  static const RE2 counted_in_brackets(R"(^(.*) \((\d{1,4})#, )");
  static const RE2 barred(
      R"(^(?:(\d{1,2})x )?(.*) \[(\d{1,4})\] [^|]*\| ?(\d+) ?pts(?: \|(.*))?$)");
  RE2::Replace(&line.text, counted_in_brackets, R"(\2 \1 ()");
  if (std::string units; RE2::FullMatch(line.text, barred, &units)) {
    line.units = units.empty() ? 1 : std::max(1, std::stoi(units));
    line.price_is_of_each = true;
    RE2::Replace(&line.text, barred, R"(\3 \2 [\4 pts]:\5)");
  }
}

void ReadCount(TextLine& line) {
  static const RE2 several(R"((?i)^([1-9]\d?)(?: ?[x×] ?| units? of )(\d.*))");
  static const RE2 few_times(R"(\d+ ?×.*|[12] x .*)");
  static const RE2 after(
      R"((?i)(.*\pL.*?)(?: [x×] ?(\d{1,4})| ?[\[(]x?(\d{1,4})(?: (\pL+))?[\])]))");
  std::string name;
  std::string times;
  std::string bracketed;
  std::string noun;
  if (int units = 0; RE2::FullMatch(line.name, several, &units, &name) && SplitCount(name)) {
    line.units = units;
    line.name = name;
  }
  if (const auto counted = SplitCount(line.name)) {
    line.times = RE2::FullMatch(line.name, few_times);
    std::tie(line.count, line.name) = *counted;
  } else if (line.priced() && RE2::FullMatch(line.name, after, &name, &times, &bracketed, &noun) &&
             (noun.empty() || GameWords().model_words.Has(Term(noun)))) {
    line.count = std::stoi(times + bracketed);
    line.name = WithoutSeparators(name);
  }
}

// Where no bracket marks the end of a name, the options start at the first comma or the like.
void SplitOffOptions(TextLine& line) {
  static const RE2 named(R"((.*?\pL.*?)(?:[,:;] | [-–—@] | w/ ?| with | (\(\D))(.*))");
  std::string name;
  std::string bracket;
  std::string options;
  if (!RE2::FullMatch(line.name, named, &name, &bracket, &options)) return;
  line.name = name;
  line.rest = absl::StrCat(bracket, options, line.rest.empty() ? "" : ", ", line.rest);
}

// At the commas and semicolons that are in no bracket.
std::vector<std::string> SplitOutsideBrackets(const std::string& text) {
  std::vector<std::string> parts(1);
  int open = 0;
  for (const char letter : text) {
    if (letter == '(' || letter == '[') ++open;
    if (letter == ')' || letter == ']') open = std::max(0, open - 1);
    if (open == 0 && (letter == ',' || letter == ';')) {
      parts.emplace_back();
    } else {
      parts.back() += letter;
    }
  }
  return parts;
}

}  // namespace

TextLine ParseTextLine(absl::string_view raw, bool bare_prices) {
  static const RE2 labelled(R"(([^:\[(,]{1,60}): ?(.*))");
  TextLine line;
  ReadMarks(raw, line);
  RewriteRareShapes(line);
  ReadPrice(line, bare_prices);
  std::string label;
  std::string name;
  if (RE2::FullMatch(line.name, labelled, &label, &name)) {
    // "9x Raider: 9x Axe" is a name with options, and so is "Captain: Lance - 80 pts".
    const bool names_a_section =
        GameWords().characters.Has(Term(label)) || GameWords().troops.Has(Term(label));
    const bool options_first =
        line.form == PriceForm::kTrailing || line.form == PriceForm::kLeading;
    if (!SplitCount(label) && (!options_first || (names_a_section && SplitCount(name)))) {
      line.label = label;
      line.name = name;
    } else if (!line.priced()) {
      line.name = label;
      line.rest = name;
    }
  }
  if (line.form == PriceForm::kTrailing || line.form == PriceForm::kLeading) SplitOffOptions(line);
  ReadCount(line);
  return line;
}

std::vector<Selection> ParseOptions(const std::string& text) {
  static const RE2 wrapped(R"(\((.*)\)|\[(.*)\]|\*(.*)\*)");
  static const RE2 lacked(R"((?i)^(?:no|without) )");
  std::string round;
  std::string square;
  std::string starred;
  const bool is_wrapped = RE2::FullMatch(text, wrapped, &round, &square, &starred);
  std::vector<Selection> options;
  Term group;
  for (const std::string& part :
       SplitOutsideBrackets(is_wrapped ? absl::StrCat(round, square, starred) : text)) {
    const TextLine option = ParseTextLine(part, /*bare_prices=*/false);
    if (!option.label.empty()) group = Term(option.label);
    if (option.name.empty() || RE2::PartialMatch(option.name, lacked)) continue;
    options.push_back({.name = Term(option.name),
                       .group = group,
                       .number = option.count.value_or(1),
                       .points = option.points});
  }
  return options;
}

std::optional<StatLine> ParseStatLine(const std::string& text) {
  static const RE2 stat(R"((\pL{1,3})\(([^()]{0,8})\))");
  constexpr size_t kFewest = 3;
  StatLine line;
  re2::StringPiece rest(text);
  std::string name;
  std::string value;
  size_t found = 0;
  for (; RE2::FindAndConsume(&rest, stat, &name, &value); ++found) line.Take(Term(name), value);
  return found >= kFewest ? std::optional(line) : std::nullopt;
}

}  // namespace muster
