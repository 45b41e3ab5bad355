#include "formats/rosters/csv_costs.h"

#include <algorithm>
#include <string>

#include "base/name_lookup.h"
#include "formats/rosters/listings.h"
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

std::optional<double> CostColumns::Read(const CsvRow& row, int64_t models,
                                        FileReport& report) const {
  const Heading& heading = Of(row);
  const auto fail = [&](const absl::Status& fault) {
    report.AtCell(row.number, heading, fault);
    return std::nullopt;
  };
  const std::string cell = Tidied(row[heading]);
  if (cell.empty()) return fail(Invalid("MISSING_FIELD", "it is empty"));
  const absl::StatusOr<double> number = NumberIn(cell);
  if (!number.ok()) return fail(number.status());
  const double cost = *number * static_cast<double>(heading.index == each_.index ? models : 1);
  if (cost <= 0 || cost > limits::kPoints) {
    return fail(Invalid("OUT_OF_RANGE", "it cannot be ", cell));
  }
  return cost;
}

}  // namespace muster
