#include "formats/rosters/sheet_entries.h"

#include <re2/re2.h>

#include <algorithm>

#include "formats/rosters/figures.h"
#include "formats/rosters/text_line.h"
#include "formats/tables/cells.h"
#include "muster/limits.h"

namespace muster {
namespace {

class SheetSorter {
 public:
  SheetSorter(const SheetColumns& columns, FileReport& report)
      : columns_(columns), report_(report) {}

  void Sort(const CsvRow& row) {
    static const RE2 marked(R"(([-–—+•◦·>└↳]+|\* |w/|with ) ?(.*))");
    std::string name = Tidied(row[columns_.name]);
    std::string mark;
    RE2::FullMatch(std::string(name), marked, &mark, &name);
    const bool uncounted = row[columns_.models].empty();
    if (name.empty() ? std::ranges::any_of(row.cells, IsTotalLabel) : IsTotalLabel(name)) {
      Note(row, "is a total, and is not read");
      entries_.push_back({&row, /*is_sum=*/true});
    } else if (uncounted && IsRemainderLabel(name)) {
      // With a count of models, "Points left" is a unit's name.
      Note(row, "is no unit, and is not read");
    } else if (IsOption(row, Term(name), mark)) {
      AddOption(row, row[columns_.options].empty() ? name : Tidied(row[columns_.options]));
    } else if (const std::string section = SectionIn(row, name); !section.empty()) {
      section_ = Term(section);
      takes_options_ = false;
      if (!IsCharacterCategory(section_)) Note(row, "has no points, and is taken for a heading");
    } else {
      AddUnit(row, name, mark);
    }
  }

  std::vector<SheetEntry> Entries() && { return std::move(entries_); }

 private:
  // One with no mark and no indent is known only by its name.
  bool IsOption(const CsvRow& row, const Term& name, const std::string& mark) const {
    if (!takes_options_ || entries_.back().is_sum) return false;
    const SheetEntry& unit = entries_.back();
    const bool uncounted = row[columns_.models].empty();
    // A unit's name may be merged down over its options.
    if (name.text().empty() || (uncounted && name.text() == unit.described.name.text()))
      return !row[columns_.options].empty();
    if (!mark.empty() && mark != units_mark_) return true;
    if (columns_.name.index == 0 && row.indent > unit.row->indent + 1) return true;
    constexpr int kNameCountAndCost = 3;
    if (std::ssize(row.cells) - std::ranges::count(row.cells, "") > kNameCountAndCost) return false;
    const Vocabulary& words = GameWords();
    const bool by_name = (uncounted && words.plain_gear.Has(name)) ||
                         words.command_others.Has(name) || SameName(name.text(), "full command") ||
                         (SameName(name.text(), "champion") && LastHasSeveralModels());
    if (by_name) Note(row, "is taken for an option of the unit above it");
    return by_name;
  }

  bool LastHasSeveralModels() const {
    return WholeNumberIn((*entries_.back().row)[columns_.models]).value_or(0) > 1;
  }

  // Empty unless the row is the heading of a section, which may have that section's sum.
  std::string SectionIn(const CsvRow& row, const std::string& name) const {
    if (!row[columns_.models].empty()) return "";
    if (!row[columns_.costs.Of(row)].empty()) return IsOnlyASection(Term(name)) ? name : "";
    const auto filled = [](const std::string& cell) { return !cell.empty(); };
    const bool alone = std::ranges::count_if(row.cells, filled) == 1;
    if (SplitCount(name) || !(alone || IsOnlyASection(Term(name)))) return "";
    return name.empty() ? *std::ranges::find_if(row.cells, filled) : name;
  }

  void AddUnit(const CsvRow& row, const std::string& name, const std::string& mark) {
    const bool may_be_option = takes_options_ && GameWords().plain_gear.Has(Term(name)) &&
                               row[columns_.models] == (*entries_.back().row)[columns_.models];
    if (!takes_options_) units_mark_ = mark;
    takes_options_ = true;
    Selection unit{.name = Term(name), .type = SelectionType::kUnit, .primary_category = section_};
    if (may_be_option) unit.doubts.emplace_back("name", "it may be an option of the unit above it");
    // No more units than this are read.
    if (std::ssize(entries_) <= int64_t{2} * limits::kRows)
      unit.children = ParseOptions(Term(Tidied(row[columns_.options])).text());
    for (Selection& option : unit.children) option.points = 0;  // The unit's cost has them.
    entries_.push_back({&row, false, std::move(unit)});
  }

  void AddOption(const CsvRow& row, const std::string& name) {
    SheetEntry& unit = entries_.back();
    std::string count = row[columns_.models];
    // Gear with no count, at a price for each model, is for them all.
    if (count.empty() && columns_.costs.IsOfEach(row) && LastHasSeveralModels()) {
      const bool for_all = GameWords().plain_gear.End(Term(name));
      if (for_all) count = (*unit.row)[columns_.models];
      unit.described.doubts.emplace_back(
          "points", Quoted(name) + (for_all ? " is paid for each model" : " is paid for once"));
    }
    const int64_t number =
        std::clamp<int64_t>(WholeNumberIn(count).value_or(1), 1, kMostOfOneSelection);
    unit.described.children.push_back(
        {.name = Term(name),
         .number = static_cast<int>(number),
         .points = columns_.costs.Read(row, number, /*is_option=*/true, report_).value_or(0)});
  }

  void Note(const CsvRow& row, const char* words) const {
    report_.Note(absl::StrCat("row ", row.number, " ", words));
  }

  const SheetColumns& columns_;
  FileReport& report_;
  std::vector<SheetEntry> entries_;
  Term section_;
  bool takes_options_ = false;  // A unit has come since the last heading.
  std::string units_mark_;  // The bullet of the first, if it has one. That bullet marks no option.
};

}  // namespace

std::vector<SheetEntry> EntriesOfSheet(const std::vector<const CsvRow*>& rows,
                                       const SheetColumns& columns, FileReport& report) {
  SheetSorter sorter(columns, report);
  for (const CsvRow* row : rows) sorter.Sort(*row);
  return std::move(sorter).Entries();
}

}  // namespace muster
