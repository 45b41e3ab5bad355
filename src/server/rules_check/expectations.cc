#include "server/rules_check/expectations.h"

#include <algorithm>
#include <set>

#include "absl/strings/numbers.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "base/name_lookup.h"
#include "base/status.h"
#include "muster/refusal.h"
#include "text/english.h"

namespace muster::server::rules_check {
namespace {

using CellsByKey = std::map<std::string, v1::Cell>;

std::set<std::string> ItemsIn(const std::string& list) {
  return absl::StrSplit(list, absl::ByAnyChar(", "), absl::SkipEmpty());
}

v1::Cell CellOfText(const std::string& text) {
  v1::Cell cell;
  cell.set_text(text);
  return cell;
}

template <typename Items>
v1::Cell CellOfList(const Items& items) {
  v1::Cell cell = CellOfText(absl::StrJoin(items, ","));
  cell.mutable_values()->Assign(items.begin(), items.end());
  return cell;
}

std::string ValueIn(const v1::Cell& cell) {
  return cell.has_number() ? absl::StrCat(cell.number()) : cell.text();
}

bool Matches(const v1::Cell& cell, const std::string& expected) {
  if (expected == ValueIn(cell) || (!expected.empty() && expected == cell.label())) return true;
  if (int64_t number = 0; cell.has_number())
    return absl::SimpleAtoi(expected, &number) && number == cell.number();
  return !cell.values().empty() &&
         ItemsIn(expected) == std::set<std::string>(cell.values().begin(), cell.values().end());
}

std::string ValueInWords(const std::string& value) {
  if (value.empty()) return "blank";
  return value.find(' ') == std::string::npos ? value : Quoted(value);
}

// The referee is awaited through most of a season, so is listed only if the line asks.
CellsByKey CampaignCells(const v1::View& view, const Arguments& expected) {
  CellsByKey cells;
  for (const v1::Fact& fact : view.facts()) cells[fact.key()] = fact.value();
  cells["round"] = CellOfText(absl::StrCat(view.turn()));
  cells["phase"] = CellOfText(view.phase());
  const bool drawn = view.has_ended() && view.ended().winners().empty();
  cells["winner"] = drawn ? CellOfText("draw") : CellOfList(view.ended().winners());
  std::set<std::string> awaited;
  for (const v1::Waiting& waiting : view.waiting())
    awaited.insert(waiting.seat().empty() ? "referee" : waiting.seat());
  if (std::ranges::none_of(expected, [](const v1::Argument& value) {
        return value.key() == "awaited" && ItemsIn(value.value()).contains("referee");
      })) {
    awaited.erase("referee");
  }
  cells["awaited"] = CellOfList(awaited);
  return cells;
}

const v1::Row* FindRow(const v1::Table& table, const std::string& typed) {
  const auto& rows = table.rows();
  auto row = std::ranges::find(rows, typed, &v1::Row::key);
  if (row == rows.end()) {
    row = std::ranges::find_if(rows, [&](const v1::Row& each) {
      return !each.cells().empty() && each.cells(0).text() == each.key() &&
             SameName(each.cells(0).label(), typed);
    });
  }
  return row == rows.end() ? nullptr : &*row;
}

absl::Status NoSuchRow(const v1::Table& table, const std::string& typed) {
  constexpr int kMostListed = 8;
  std::vector<std::string> keys;
  for (int i = 0; i < std::min(table.rows_size(), kMostListed); ++i)
    keys.push_back(table.rows(i).key());
  if (table.rows_size() > kMostListed)
    keys.push_back(absl::StrCat(table.rows_size() - kMostListed, " more"));
  return Refuse("UNEXPECTED", "the table ", table.key(), " has no row ", Quoted(typed), ": it has ",
                keys.empty() ? "none" : Listed(keys));
}

// `kind` is what a key is: "column".
absl::Status CheckCells(const Arguments& expected, const CellsByKey& cells, const char* kind) {
  std::vector<Named> known;
  for (const auto& [key, cell] : cells) known.push_back({key});
  std::vector<std::string> differences;
  for (const v1::Argument& value : expected) {
    ASSIGN_OR_RETURN(const std::string key, MatchName(value.key(), known, kind));
    if (Matches(cells.at(key), value.value())) continue;
    differences.push_back(absl::StrCat("expected ", key, " to be ", ValueInWords(value.value()),
                                       ", but it is ", ValueInWords(ValueIn(cells.at(key)))));
  }
  if (differences.empty()) return absl::OkStatus();
  return Refuse("UNEXPECTED", absl::StrJoin(differences, "; "));
}

}  // namespace

absl::Status CheckExpectation(const ExpectLine& expect, const TrialCampaign& campaign) {
  ASSIGN_OR_RETURN(const v1::View view, campaign.View(expect.table));
  if (expect.table.empty())
    return CheckCells(expect.values, CampaignCells(view, expect.values), "value of the campaign");
  const v1::Table& table = view.tables(0);
  const v1::Row* row = FindRow(table, expect.row);
  if (row == nullptr) return expect.absent ? absl::OkStatus() : NoSuchRow(table, expect.row);
  if (expect.absent) {
    return Refuse("UNEXPECTED", "expected the table ", table.key(), " to have no row ", row->key(),
                  ", but it has");
  }
  CellsByKey cells;
  for (int i = 0; i < std::min(table.columns_size(), row->cells_size()); ++i)
    cells[table.columns(i).key()] = row->cells(i);
  return CheckCells(expect.values, cells, "column");
}

}  // namespace muster::server::rules_check
