#include "cli/output/diff.h"

#include <algorithm>
#include <map>

#include "absl/strings/match.h"
#include "absl/strings/str_join.h"
#include "cli/output/table.h"
#include "text/english.h"

namespace muster::cli {
namespace {

constexpr char kStatusTable[] = "status";

std::string ValueOrDash(const v1::Cell& cell) {
  const std::string shown = TableCell::Of(cell).shown.text;
  return shown.empty() ? "-" : shown;
}

bool RestatesAnAccount(const v1::Difference& difference, const v1::Comparison& comparison) {
  return difference.table() == kStatusTable &&
         std::any_of(
             comparison.accounts().begin(), comparison.accounts().end(),
             [&](const v1::AccountChange& change) { return change.account() == difference.row(); });
}

// No id has a slash, so such a key is a path through other things' ids.
bool IsMinorRow(const v1::Difference& difference) {
  return difference.column().empty() && absl::StrContains(difference.row(), '/');
}

std::string RowsOrDash(int rows) { return rows == 0 ? "-" : Count(rows, "row"); }

TablePrinter GameChanges(const v1::Comparison& comparison, MinorRows minor_rows) {
  struct RowCounts {
    int went = 0;
    int came = 0;
  };
  std::map<std::string, RowCounts> counted;  // By table.
  TablePrinter game({"what", "before", "after"});
  for (const v1::Difference& difference : comparison.differences()) {
    if (RestatesAnAccount(difference, comparison)) continue;
    if (minor_rows == MinorRows::kCount && IsMinorRow(difference)) {
      RowCounts& counts = counted[difference.table()];
      ++(difference.has_before() ? counts.went : counts.came);
      continue;
    }
    const std::string& row =
        difference.row_name().empty() ? difference.row() : difference.row_name();
    std::vector<std::string> path = {difference.table(), row, difference.column()};
    // The turn, the phase and each fact are single values, which their own names describe.
    if (difference.table() == kStatusTable) path = {difference.row()};
    std::erase(path, "");
    game.Add({absl::StrJoin(path, " "), ValueOrDash(difference.before()),
              ValueOrDash(difference.after())});
  }
  for (const auto& [table, counts] : counted) {
    game.Add({table, RowsOrDash(counts.went), RowsOrDash(counts.came)});
  }
  return game;
}

}  // namespace

void PrintChanges(const v1::Comparison& comparison, Output& out, MinorRows minor_rows) {
  TablePrinter game = GameChanges(comparison, minor_rows);
  TablePrinter books({"account", "before", "after", "change"});
  for (const v1::AccountChange& account : comparison.accounts()) {
    books.Add({account.account(), TableCell::Number(account.before()),
               TableCell::Number(account.after()),
               TableCell::Change(account.after() - account.before())});
  }
  for (const TablePrinter* printer : {&game, &books}) {
    if (printer->empty()) continue;
    if (out.used()) out.PrintBlankLine();
    printer->Print(out);
  }
  if (game.empty() && books.empty())
    out.PrintWrapped("No difference to the game or to any account.");
}

}  // namespace muster::cli
