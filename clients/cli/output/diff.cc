#include "cli/output/diff.h"

#include <algorithm>
#include <map>

#include "absl/strings/match.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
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

std::string WhatDiffers(const v1::Difference& difference) {
  // The turn, the phase and each fact are single values, which their own names describe.
  if (difference.table() == kStatusTable) return difference.row();
  // A row goes by the key that commands take, but a member's id says too little.
  const std::string& row =
      difference.table() == "players" ? difference.row_name() : difference.row();
  std::vector<std::string> path = {difference.table(), row, difference.column()};
  std::erase(path, "");
  return absl::StrJoin(path, " ");
}

// Such as a script, which no cell of a table can show.
bool HasSeveralLines(const v1::Difference& difference) {
  return absl::StrContains(difference.before().text(), '\n') ||
         absl::StrContains(difference.after().text(), '\n');
}

void PrintMarkedLines(const char* mark, const v1::Cell& cell, Style style, Output& out) {
  const std::string text = TableCell::Of(cell).plain;
  if (text.empty()) return;
  for (const absl::string_view line : absl::StrSplit(absl::StripSuffix(text, "\n"), '\n'))
    out.Print({{absl::StrCat(mark, line), style}});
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
    if (RestatesAnAccount(difference, comparison) || HasSeveralLines(difference)) continue;
    if (minor_rows == MinorRows::kCount && IsMinorRow(difference)) {
      RowCounts& counts = counted[difference.table()];
      ++(difference.has_before() ? counts.went : counts.came);
      continue;
    }
    game.Add({WhatDiffers(difference), ValueOrDash(difference.before()),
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
  for (const v1::Difference& difference : comparison.differences()) {
    if (!HasSeveralLines(difference)) continue;
    if (out.used()) out.PrintBlankLine();
    out.Print({{WhatDiffers(difference) + ":", Style::kBold}});
    PrintMarkedLines("- ", difference.before(), Style::kRed, out);
    PrintMarkedLines("+ ", difference.after(), Style::kGreen, out);
  }
  if (comparison.differences().empty() && books.empty())
    out.PrintWrapped("No difference to the game or to any account.");
}

}  // namespace muster::cli
