#include "formats/rosters/text_list.h"

#include <re2/re2.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_split.h"
#include "base/name_lookup.h"
#include "base/status.h"
#include "formats/rosters/figures.h"
#include "formats/rosters/text_line.h"
#include "formats/rosters/text_unit.h"
#include "formats/tables/cells.h"
#include "muster/limits.h"
#include "muster/refusal.h"
#include "text/english.h"

namespace muster {
namespace {

absl::StatusOr<std::vector<TextLine>> LinesOfList(const std::string& text, bool bare_prices) {
  constexpr size_t kMostBytes = size_t{128} << 10;
  constexpr size_t kMostLines = 5'000;
  if (text.size() > kMostBytes)
    return Invalid("TOO_LONG", "a list as text is at most ", kMostBytes >> 10, " KiB");
  const std::vector<std::string> raw = absl::StrSplit(text, '\n');
  if (raw.size() > kMostLines)
    return Invalid("TOO_LONG", "a list as text has at most ", Count(kMostLines, "line"));
  std::vector<TextLine> lines;
  for (const std::string& one : raw) {
    // A chat puts a fence round what is pasted.
    lines.push_back(ParseTextLine(one.starts_with("```") ? "" : one, bare_prices));
    lines.back().number = static_cast<int>(lines.size());
  }
  return lines;
}

// Under a list of stands is its total, its number of units, and its break point: "410 - 5/3".
bool IsFootOfStands(const TextLine& line) {
  static const RE2 foot(R"(\d+ - \d+/\d+)");
  return RE2::FullMatch(line.text, foot);
}

// Warmaster's units are few of each kind, and each costs a round sum that few models do.
bool IsPricedLikeStands(const std::vector<TextUnit>& units) {
  constexpr int kMostOfAKind = 16;
  constexpr double kCheapest = 25;
  constexpr double kStep = 5;
  int counted = 0;
  for (const TextUnit& unit : units) {
    const int count = unit.line.count.value_or(1);
    const double each = unit.line.points / std::max(1, count);
    if (count > kMostOfAKind || each < kCheapest || std::fmod(each, kStep) != 0) return false;
    counted += count > 1 ? 1 : 0;
  }
  return counted > 1;
}

// The game is named above the first unit, and the builder below the last.
Counting CountingOf(const std::vector<TextLine>& lines, const std::vector<TextUnit>& units) {
  const int first_unit = units.front().line.number;
  Counting counting =
      IsPricedLikeStands(units) ? Counting::kPerhapsUnitsOfStands : Counting::kModels;
  for (const TextLine& line : lines) {
    if (IsFootOfStands(line)) return Counting::kUnitsOfStands;
    const Term words(line.bulleted ? "" : line.text);
    if (line.number < first_unit && line.label.empty() && GameWords().in_stands.AppearIn(words))
      counting = Counting::kUnitsOfStands;
    if (GameWords().counts_units.AppearIn(words)) counting = Counting::kPerhapsUnits;
  }
  return counting;
}

// "Total: 1990", "+ TOTAL ARMY POINTS: 1990pts", or a number on a line of its own.
std::optional<double> TotalIn(const TextLine& line) {
  static const RE2 labelled(R"((\D{3,40}?)[ :=\[(-]+(\d[\d,.' ]*\d|\d).*)");
  std::string label;
  std::string number;
  if (IsFootOfStands(line) || (line.priced() && IsTotalLabel(line.label + " " + line.name)))
    return line.points;
  if (!RE2::FullMatch(line.text, labelled, &label, &number) || !IsTotalLabel(label))
    number = line.bulleted ? "" : line.text;
  const absl::StatusOr<double> total = NumberIn(number);
  return total.ok() ? std::optional(*total) : std::nullopt;
}

bool IsShouted(const std::string& text) {
  return std::ranges::any_of(text, absl::ascii_isupper) &&
         std::ranges::none_of(text, absl::ascii_islower);
}

bool IsAFewWords(const std::string& text) {
  static const RE2 few(R"(\pL+(?: \pL+){0,2})");
  return RE2::FullMatch(text, few);
}

class TextListReader {
 public:
  explicit TextListReader(std::vector<TextLine> lines) : lines_(std::move(lines)) {}

  SelectionTree Read() && {
    for (const TextLine& line : lines_) Sort(line);
    DropTitles();
    if (units_.empty()) return {};
    tree_.points = total_ ? total_ : title_points_;
    const Counting counting = CountingOf(lines_, units_);
    const OptionPoints options = HowOptionsArePriced();
    for (const TextUnit& unit : units_) {
      // More than a roster takes are of no use, and each is a copy.
      for (int i = 0; i < unit.line.units && std::ssize(tree_.selections) <= limits::kRows; ++i)
        tree_.selections.push_back(SelectionOf(unit, counting, options));
    }
    tree_.notes.emplace_back(
        "a list as text seldom shows all of a unit's traits and magic items, so look for any that "
        "are missing");
    return std::move(tree_);
  }

 private:
  void Sort(const TextLine& line) {
    if (line.blank()) {
      after_gap_ = true;
      return;
    }
    if (const std::optional<double> total = TotalIn(line)) {
      total_ = std::max(total_, total);  // The others are those of sections.
      open_ = false;
    } else if (line.ruled || IsAboutTheGame(line) ||
               (line.form == PriceForm::kOfLimit && !units_.empty())) {
      open_ = false;
    } else {
      SortListed(line);
    }
    after_gap_ = false;
  }

  void SortListed(const TextLine& line) {
    if (IsSection(line)) {
      StartSection(line);
    } else if (const std::optional<TextLine> priced = WithBarePrice(line)) {
      AddUnit(*priced);
    } else if (LooksLikeAUnit(line)) {
      open_ = false;
      tree_.notes.push_back(absl::StrCat("line ", line.number, ", ", Quoted(line.text),
                                         ", has no points that can be read, and is left out"));
    } else if (IsDetail(line)) {
      units_.back().details.push_back(line);
    } else if (line.priced() && !line.name.empty() && line.form != PriceForm::kAdded) {
      AddUnit(line);
    } else {
      open_ = false;
    }
  }

  bool StandsAsAUnit(const TextLine& line) const {
    return !line.priced() && !line.bulleted && line.label.empty() && !line.text.starts_with('(') &&
           !(open_ && line.depth > units_.back().line.depth);
  }

  // Among units whose prices are marked, one may be typed as "Cannon - 100".
  std::optional<TextLine> WithBarePrice(const TextLine& line) const {
    static const RE2 dashed(R"(.*\pL.* [-–—=] \d{2,4})");
    if (units_.empty() || !StandsAsAUnit(line) || !RE2::FullMatch(line.text, dashed))
      return std::nullopt;
    TextLine priced = ParseTextLine(line.text, /*bare_prices=*/true);
    priced.number = line.number;
    priced.depth = line.depth;
    return priced.priced() ? std::optional(priced) : std::nullopt;
  }

  // It has no price that can be read, but it has a count or some other number.
  bool LooksLikeAUnit(const TextLine& line) const {
    static const RE2 bracketed_number(R"(\pL.* [\[(]\d\d)");
    static const RE2 last_number(R"(\pL \d{2,4}$)");
    if (!StandsAsAUnit(line)) return false;
    // A line of weapons has a count too, and comes straight after its unit.
    const bool counted =
        line.count && (after_gap_ || !open_ || !units_.back().line.price_is_of_each);
    return RE2::PartialMatch(line.text, bracketed_number) ||
           (!units_.empty() && (counted || RE2::PartialMatch(line.text, last_number)));
  }

  static bool IsAboutTheGame(const TextLine& line) {
    const std::string& subject = line.label.empty() ? line.name : line.label;
    return !line.bulleted &&
           (GameWords().not_units.Has(Term(subject)) || IsRemainderLabel(subject));
  }

  bool IsSection(const TextLine& line) const {
    if (!line.marks.empty()) return true;
    if (line.bulleted || line.count || !line.rest.empty()) return false;
    if (!line.label.empty() && !line.name.empty()) return false;
    const Term name(line.label + line.name);
    if (GameWords().led_sections.Has(name)) return true;
    const std::optional<bool> characters = IsCharacterCategory(name);
    // "Hero (80)" is a unit, and so is "Chariot (90)". "Heroes (160)" and "Core (500)" are not.
    if (line.priced()) return IsOnlyASection(name);
    if (GameWords().general.Has(name) && open_ && !after_gap_) return false;
    // Any other heading must end the last section, lest regiments be taken for characters.
    const bool set_apart = after_gap_ || !open_;
    return characters || (line.text.ends_with(':') && !GameWords().magic_items.AppearIn(name)) ||
           (set_apart && (IsShouted(name.text()) || (!units_.empty() && IsAFewWords(line.text))));
  }

  void StartSection(const TextLine& line) {
    section_ = Term(line.label + line.name);
    leads_ = GameWords().led_sections.Has(section_);
    open_ = false;
    if (leads_ || IsCharacterCategory(section_)) {
      first_section_ = std::min(first_section_, line.number);
    } else if (line.priced() && (!units_.empty() || first_heading_ == nullptr)) {
      // Headings that are alike and share the units between them each give a part of the total.
      const bool alike = first_heading_ != nullptr && first_heading_->marks == line.marks;
      if (alike) *title_points_ += line.points;
      if (first_heading_ != nullptr || !units_.empty()) return;
      first_heading_ = &line;
      title_points_ = line.points;
    }
  }

  bool IsDetail(const TextLine& line) const {
    if (!open_ || line.form == PriceForm::kLeading) return false;
    const TextLine& unit = units_.back().line;
    const bool deeper = line.bulleted == unit.bulleted ? line.depth > unit.depth : line.bulleted;
    const Term label(line.label);
    if (line.form == PriceForm::kAdded || GameWords().rule_labels.Has(label) ||
        GameWords().magic_items.AppearIn(label) || ParseStatLine(line.text)) {
      return true;
    }
    // One builder lists a regiment's units under its leader, as if they were options.
    if (line.priced()) return deeper && !(line.count && GameWords().led_sections.Has(section_));
    return deeper || !after_gap_;
  }

  void AddUnit(const TextLine& line) {
    static const RE2 numbered_character(R"((?i)char\d+)");
    TextUnit& unit = units_.emplace_back(TextUnit{line, section_});
    const Term label(line.label);
    if (std::exchange(leads_, false) || RE2::FullMatch(line.label, numbered_character)) {
      unit.section = Term("character");
    } else if (IsCharacterCategory(label)) {
      unit.section = label;
    } else if (!line.label.empty()) {
      unit.line.name = line.label + ": " + line.name;
    }
    if (!line.price_is_of_each) unit.line.points /= line.units;
    open_ = true;
  }

  // A title has points too. It may have the game's size under it.
  void DropTitles() {
    while (!units_.empty() && IsTitle(units_.front())) {
      const TextLine& title = units_.front().line;
      if (!title_points_) title_points_ = title.points;
      const bool plain = IsUnderlined(title) && 2 * title.points == PointsOfUnits();
      if (title.form != PriceForm::kOfLimit && !plain) {
        tree_.notes.push_back(absl::StrCat(
            "line ", title.number, ", ", Quoted(title.text),
            ", is taken for a title. If it is a unit, put a heading such as Characters above it"));
      }
      units_.erase(units_.begin());
    }
  }

  bool IsTitle(const TextUnit& first) const {
    constexpr int kSmallestGame = 1000;
    constexpr int kGameStep = 250;
    constexpr double kNearly = 0.1;
    const TextLine& line = first.line;
    if (line.form == PriceForm::kOfLimit) return true;
    if (units_.size() == 1 || line.number > first_section_ ||
        line.count.value_or(kSmallestGame) < kSmallestGame ||
        std::ranges::any_of(first.details, &TextLine::bulleted)) {
      return false;
    }
    const double others = PointsOfUnits() - line.points;
    const bool apart = units_[1].line.number > line.number + 1;
    const bool above_sections = first_section_ < units_[1].line.number;
    if (total_ && std::llround(*total_) == std::llround(PointsOfUnits())) return false;
    const bool round = line.points >= kSmallestGame && std::fmod(line.points, kGameStep) == 0;
    const bool like_the_sum = std::abs(line.points - others) <= kNearly * others;
    if (total_ == line.points || round) return true;
    if (IsUnderlined(line) || above_sections) return line.points >= (1 - kNearly) * others;
    return like_the_sum && apart && units_.size() > 2;
  }

  // A rule comes before the next line that has points.
  bool IsUnderlined(const TextLine& title) const {
    const auto next =
        std::find_if(lines_.begin() + title.number, lines_.end(),
                     [](const TextLine& line) { return line.ruled || line.priced(); });
    return next != lines_.end() && next->ruled &&
           std::none_of(lines_.begin(), lines_.begin() + title.number - 1,
                        [](const TextLine& line) { return line.priced(); });
  }

  double PointsOfUnits() const {
    double points = 0;
    for (const TextUnit& unit : units_) points += unit.line.points * unit.line.units;
    return points;
  }

  // The list's own total tells, if it has one.
  OptionPoints HowOptionsArePriced() const {
    if (!tree_.points) return OptionPoints::kUnknown;
    double options = 0;
    for (const TextUnit& unit : units_) options += unit.PointsOfOptions();
    const int64_t lacking = std::llround(*tree_.points - PointsOfUnits());
    if (lacking == 0) return OptionPoints::kIncluded;
    return lacking == std::llround(options) ? OptionPoints::kExtra : OptionPoints::kUnknown;
  }

  const std::vector<TextLine> lines_;
  std::vector<TextUnit> units_;
  Term section_;
  int first_section_ = std::numeric_limits<int>::max();  // Its line.
  bool leads_ = false;                                   // The next unit leads a regiment.
  bool open_ = false;                                    // The last unit may have more lines.
  bool after_gap_ = false;                               // The last line was blank.
  const TextLine* first_heading_ = nullptr;  // That has points, and is no known section.
  std::optional<double> total_;
  std::optional<double> title_points_;
  SelectionTree tree_;
};

}  // namespace

absl::StatusOr<SelectionTree> ReadTextList(const std::string& text) {
  ASSIGN_OR_RETURN(std::vector<TextLine> lines, LinesOfList(text, /*bare_prices=*/false));
  SelectionTree tree = TextListReader(std::move(lines)).Read();
  // "Drops: 3" is no unit, so a bare number is a price only in a list that has no other kind.
  if (tree.selections.size() > 1) return tree;
  ASSIGN_OR_RETURN(lines, LinesOfList(text, /*bare_prices=*/true));
  SelectionTree bare = TextListReader(std::move(lines)).Read();
  // The one line with a marked price may have been the title.
  const bool was_title = !tree.selections.empty() && bare.selections.size() > 1 &&
                         bare.points == tree.selections[0].PointsInAll();
  return tree.selections.empty() || was_title ? bare : tree;
}

}  // namespace muster
