#include "formats/rosters/csv_costs.h"

#include <re2/re2.h>

#include <algorithm>
#include <cmath>
#include <string>

#include "base/name_lookup.h"
#include "formats/rosters/listed_unit.h"
#include "formats/tables/cells.h"
#include "formats/tables/columns.h"
#include "muster/limits.h"
#include "muster/refusal.h"

namespace muster {
namespace {

bool HeadsCost(const Heading& heading) {
  return HasWord(heading.text, {"points", "point", "pts", "cost", "price"});
}

bool HeadsCostOfEach(const Heading& heading) {
  if (SameName(heading.text, "each") || SameName(heading.text, "ppm")) return true;
  return HeadsCost(heading) &&
         HasWord(heading.text, {"each", "ea", "apiece", "model", "mini", "figure"});
}

bool HeadsCostOfAll(const Heading& heading) {
  return IsTotalLabel(heading.text) && !HasWord(heading.text, {"models"});
}

Heading FirstHeading(const CsvTable& csv, bool (*wanted)(const Heading&)) {
  const auto found = std::ranges::find_if(csv.rest(), wanted);
  return found == csv.rest().end() ? Heading{} : *found;
}

// Three digits after a point or a comma are usually thousands. But 133.333 is a third of 400, and
// 6.667 for each of 30 models is a share too.
absl::StatusOr<double> CostIn(const std::string& cell, bool of_each, int64_t models) {
  static const RE2 three_digits(R"(([1-9]\d{0,2})([.,])(\d{3})(?: ?\pL+\.?)?)");
  std::string whole;
  std::string mark;
  std::string digits;
  if (!RE2::FullMatch(cell, three_digits, &whole, &mark, &digits) || digits == "000")
    return NumberIn(cell);
  const bool too_dear = of_each ? models > 1 || whole.size() > 1 : mark == "." && whole.size() > 2;
  if (!too_dear) return NumberIn(cell);
  if (!digits.ends_with('0')) return NumberIn(absl::StrCat(whole, ".", digits, "0"));
  const std::string fraction =
      absl::StrCat(whole, mark, digits.substr(0, digits.find_last_not_of('0') + 1));
  return Invalid("AMBIGUOUS_NUMBER", Quoted(cell), " may be thousands or a fraction")
      .Try(whole, digits, " or ", fraction);
}

}  // namespace

CostColumns::CostColumns(CsvTable& csv, FileReport& report)
    : whole_(FirstHeading(csv, HeadsCostOfAll)), each_(FirstHeading(csv, HeadsCostOfEach)) {
  csv.Take(each_);
  csv.Take(whole_);
  const auto& type = *ListedUnit().listing->GetDescriptor();
  const Heading plain = csv.Take(NamesOf(*type.FindFieldByName("points")), report);
  if (plain.index >= 0 && whole_.index < 0) {
    whole_ = plain;
  } else if (plain.index >= 0) {
    // Beside a total, Points is the cost of a model, unless that total is a running one.
    double sum = 0;
    const bool running = std::ranges::all_of(csv.rows(), [&](const CsvRow& row) {
      if (std::ranges::any_of(row.cells, IsTotalLabel)) return true;
      sum += NumberIn(row[plain]).value_or(0);
      return NumberIn(row[whole_]).value_or(sum) == sum;
    });
    if (running) whole_ = plain;
    if (!running && each_.index < 0) each_ = plain;
    report.Note("a unit's points are taken from " + ColumnTitle(whole_));
  } else if (whole_.index < 0 && each_.index >= 0) {
    report.Note("a unit's points are its models times " + ColumnTitle(each_));
  }
}

const Heading& CostColumns::Of(const CsvRow& row) const {
  return whole_.index < 0 || (row[whole_].empty() && !row[each_].empty()) ? each_ : whole_;
}

std::optional<double> CostColumns::Read(const CsvRow& row, int64_t models, bool is_option,
                                        FileReport& report) const {
  const Heading& heading = Of(row);
  const auto fail = [&](const absl::Status& fault) {
    report.AtCell(row.number, heading, fault);
    return std::nullopt;
  };
  const std::string cell = Tidied(row[heading]);
  if (is_option && (NameKey(cell).empty() || SameName(cell, "free"))) return 0;
  if (cell.empty()) return fail(Invalid("MISSING_FIELD", "it is empty"));
  const bool of_each = IsOfEach(row);
  const absl::StatusOr<double> number = CostIn(cell, of_each, models);
  if (!number.ok()) return fail(number.status());
  const double cost = *number * static_cast<double>(of_each ? models : 1);
  if ((cost <= 0 && !is_option) || std::abs(cost) > limits::kPoints) {
    return fail(Invalid("OUT_OF_RANGE", "it cannot be ", cell));
  }
  return cost;
}

}  // namespace muster
