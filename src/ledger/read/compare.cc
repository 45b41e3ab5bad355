#include "ledger/read/compare.h"

#include <algorithm>
#include <map>
#include <set>
#include <utility>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "base/settings.h"
#include "crypto/crypto.h"
#include "ledger/access/filter.h"
#include "ledger/read/compare_settings.h"
#include "ledger/read/titles.h"
#include "text/english.h"
#include "text/labels.h"

namespace muster::ledger {
namespace {

constexpr char kStatusTable[] = "status";
constexpr char kNamesTable[] = "names";

// A row's cells with the keys of their columns, in order.
using Cells = absl::InlinedVector<std::pair<absl::string_view, const v1::Cell*>, 16>;

// A row of a view, which must outlive it.
struct ViewRow {
  using Key = std::pair<absl::string_view, absl::string_view>;  // The table's, and its own.

  Key key;
  const v1::Table* table = nullptr;
  const v1::Row* row = nullptr;

  // Without those that depend on the clock.
  Cells cells() const {
    Cells cells;
    for (int i = 0; i < std::min(table->columns_size(), row->cells_size()); ++i) {
      if (!table->columns(i).timed()) cells.emplace_back(table->columns(i).key(), &row->cells(i));
    }
    return cells;
  }
};

// In the order of their keys.
using ViewRows = std::vector<ViewRow>;

v1::Cell TextCell(const std::string& text) {
  v1::Cell cell;
  if (!text.empty()) cell.set_text(text);
  return cell;
}

std::string ValueText(const v1::Cell& cell) {
  return cell.has_number() ? absl::StrCat(cell.number()) : cell.text();
}

bool SameValue(const v1::Cell& a, const v1::Cell& b) {
  return a.value_case() == b.value_case() && a.number() == b.number() && a.text() == b.text();
}

bool SameCells(const Cells& a, const Cells& b) {
  return std::ranges::equal(a, b, [](const auto& one, const auto& other) {
    return one.first == other.first && SameValue(*one.second, *other.second);
  });
}

// A view in which the turn, the phase, the ending and the facts are a table too.
v1::View ViewAsTables(const Position& position, absl::Time time, const Viewer& viewer) {
  v1::View view = ShowView(position, time, viewer);
  v1::Table& status = *view.add_tables();
  status.set_key(kStatusTable);
  status.set_title("Status");
  v1::Column& column = *status.add_columns();
  column.set_key("value");
  column.set_title("Value");
  const auto add_status = [&](const std::string& key, const v1::Cell& value) {
    v1::Row& row = *status.add_rows();
    row.set_key(key);
    *row.add_cells() = value;
  };
  v1::Cell turn;
  turn.set_number(view.turn());
  add_status("turn", turn);
  v1::Cell phase = TextCell(view.phase());
  phase.set_label(KeyInWords(view.phase()));
  add_status("phase", phase);
  add_status("ending", TextCell(view.ending()));
  for (const v1::Fact& fact : view.facts()) add_status(fact.key(), fact.value());
  return view;
}

ViewRows RowsOf(const v1::View& view) {
  ViewRows rows;
  for (const v1::Table& table : view.tables()) {
    for (const v1::Row& row : table.rows())
      rows.push_back({{table.key(), row.key()}, &table, &row});
  }
  std::ranges::stable_sort(rows, {}, &ViewRow::key);
  return rows;
}

// A long table mostly grows at its end, so little of it need be compared by key.
void DropRowsThatBothStartWith(v1::View& before, v1::View& after) {
  const auto same_cell = [](const v1::Cell& a, const v1::Cell& b) {
    return SameValue(a, b) && a.label() == b.label();
  };
  const auto same_row = [&](const v1::Row& a, const v1::Row& b) {
    return a.key() == b.key() && std::ranges::equal(a.cells(), b.cells(), same_cell);
  };
  for (v1::Table& was : *before.mutable_tables()) {
    const auto is = std::ranges::find(*after.mutable_tables(), was.key(), &v1::Table::key);
    if (is == after.mutable_tables()->end() ||
        !std::ranges::equal(was.columns(), is->columns(), {}, &v1::Column::key, &v1::Column::key)) {
      continue;
    }
    const auto [end_before, end_after] = std::ranges::mismatch(was.rows(), is->rows(), same_row);
    was.mutable_rows()->erase(was.rows().begin(), end_before);
    is->mutable_rows()->erase(is->rows().begin(), end_after);
  }
}

// Lines of words to be hashed. Each word carries its length, so different inputs never give the
// same bytes.
class DigestInput {
 public:
  template <typename... Parts>
  void Add(const Parts&... parts) {
    std::string& line = lines_.emplace_back();
    for (const std::string& word : {absl::StrCat(parts)...}) {
      absl::StrAppend(&line, word.size(), ":", word);
    }
  }

  std::string Hash() {
    std::ranges::sort(lines_);
    return Sha256(absl::StrJoin(lines_, "\n"));
  }

 private:
  std::vector<std::string> lines_;
};

void AddMap(const v1::Map& map, DigestInput& input) {
  for (const v1::Place& place : map.places()) {
    input.Add("place", place.id(), place.name(), place.kind(), place.owner(), place.badge(),
              absl::StrJoin(place.notes(), "\n"));
    if (!place.site().empty()) input.Add("site", place.id(), place.site());
  }
  for (const v1::Link& link : map.links()) {
    input.Add("link" + link.kind(), link.from(), link.to(), link.badge());
  }
  for (const v1::Mark& mark : map.marks()) {
    input.Add("mark", mark.id(), mark.kind(), mark.name(), mark.place(), mark.seat(), mark.badge());
  }
  for (const v1::Trail& trail : map.trails()) {
    input.Add("trail", trail.id(), trail.kind(), absl::StrJoin(trail.places(), " "), trail.badge());
  }
}

// A whole row as one cell: its key for programs, and its values for people.
v1::Cell RowCell(absl::string_view key, const Cells& cells, const RowTitles& titles) {
  v1::Cell whole = TextCell(std::string(key));
  std::string& label = *whole.mutable_label();
  for (const auto& [column, cell] : cells) {
    const bool is_bare_key = cell->label().empty() && cell->text() == key && column == "id";
    const std::string value = is_bare_key ? "" : titles.WordsOf(*cell);
    if (value.empty()) continue;
    absl::StrAppend(&label, label.empty() ? "" : ", ", KeyInWords(column), " ", value);
  }
  return whole;
}

// Gives the titles of `row` to the differences from `first` on.
void AddTitles(const ViewRow& row, const RowTitles& titles, int first, v1::Comparison& comparison) {
  for (int i = first; i < comparison.differences_size(); ++i) {
    v1::Difference& difference = *comparison.mutable_differences(i);
    difference.set_table_title(row.table->title());
    difference.set_row_name(titles.TitleOf(*row.table, *row.row));
    const auto& columns = row.table->columns();
    const auto column = std::ranges::find(columns, difference.column(), &v1::Column::key);
    difference.set_column_title(
        column != columns.end() ? column->title() : Capitalised(KeyInWords(difference.column())));
  }
}

// A fact has a title of its own, and a round is a turn by another name.
void NameStatusRows(const v1::View& view, v1::Comparison& comparison) {
  for (v1::Difference& difference : *comparison.mutable_differences()) {
    if (difference.table() != kStatusTable) continue;
    const auto fact = std::ranges::find(view.facts(), difference.row(), &v1::Fact::key);
    if (fact != view.facts().end()) difference.set_row_name(Capitalised(fact->title()));
    if (difference.row() == "turn" && view.open_play()) difference.set_row_name("Round");
  }
}

void AddDifference(const ViewRow::Key& key, absl::string_view column, v1::Cell was, v1::Cell is,
                   v1::Comparison& comparison) {
  if (SameValue(was, is)) return;
  v1::Difference& difference = *comparison.add_differences();
  difference.set_table(std::string(key.first));
  difference.set_row(std::string(key.second));
  difference.set_column(std::string(column));
  if (was.value_case() != v1::Cell::VALUE_NOT_SET) *difference.mutable_before() = std::move(was);
  if (is.value_case() != v1::Cell::VALUE_NOT_SET) *difference.mutable_after() = std::move(is);
}

// Either row may be null, if it is not there.
void CompareRow(const ViewRow::Key& key, const ViewRow* before, const ViewRow* after,
                const RowTitles& titles, v1::Comparison& comparison) {
  const Cells was = before == nullptr ? Cells() : before->cells();
  const Cells is = after == nullptr ? Cells() : after->cells();
  if (key.first != kStatusTable && (before == nullptr || after == nullptr)) {
    return AddDifference(key, "", before == nullptr ? v1::Cell() : RowCell(key.second, was, titles),
                         after == nullptr ? v1::Cell() : RowCell(key.second, is, titles),
                         comparison);
  }
  if (SameCells(was, is)) return;
  std::map<absl::string_view, std::pair<v1::Cell, v1::Cell>> columns;
  for (const auto& [column, cell] : was) columns[column].first = *cell;
  for (const auto& [column, cell] : is) columns[column].second = *cell;
  for (const auto& [column, cells] : columns) {
    AddDifference(key, column, cells.first, cells.second, comparison);
  }
}

// Of several rows with one key, it takes the first.
void CompareRows(const ViewRows& before, const ViewRows& after, const RowTitles& titles,
                 v1::Comparison& comparison) {
  auto was = before.begin();
  auto is = after.begin();
  while (was != before.end() || is != after.end()) {
    const bool was_first = is == after.end() || (was != before.end() && was->key < is->key);
    const ViewRow::Key& key = was_first ? was->key : is->key;
    const auto take = [&](ViewRows::const_iterator& row, const ViewRows& rows) {
      const ViewRow* first = row != rows.end() && row->key == key ? &*row : nullptr;
      while (row != rows.end() && row->key == key) ++row;
      return first;
    };
    const ViewRow* old_row = take(was, before);
    const ViewRow* new_row = take(is, after);
    const int first = comparison.differences_size();
    CompareRow(key, old_row, new_row, titles, comparison);
    AddTitles(new_row != nullptr ? *new_row : *old_row, titles, first, comparison);
  }
}

// What a row's own subject is called: the label of the cell whose id ends the row's key. Empty if
// it has no such cell.
std::string NameIn(const ViewRow& row) {
  const absl::string_view key = row.key.second;
  for (const auto& [column, cell] : row.cells()) {
    if (cell->text().empty()) continue;
    if (key != cell->text() && !absl::EndsWith(key, "/" + cell->text())) continue;
    return cell->label().empty() ? cell->text() : cell->label();
  }
  return "";
}

void TitleLast(const std::string& table, const std::string& row, const std::string& column,
               v1::Comparison& comparison) {
  v1::Difference& difference = *comparison.mutable_differences()->rbegin();
  difference.set_table_title(table);
  difference.set_row_name(row);
  difference.set_column_title(column);
}

// Each change of name is listed once, however many tables and settings show it.
void CompareNames(const ViewRows& before, const ViewRows& after, v1::Comparison& comparison) {
  for (const ViewRow& row : before) {
    const auto now = std::ranges::equal_range(after, row.key, {}, &ViewRow::key);
    if (now.empty() || std::ranges::equal_range(before, row.key, {}, &ViewRow::key).size() > 1) {
      continue;
    }
    const v1::Cell was = TextCell(NameIn(row));
    const v1::Cell is = TextCell(NameIn(now.front()));
    const auto says_so = [&](const v1::Difference& listed) {
      return absl::EqualsIgnoreCase(listed.before().text(), was.text()) &&
             absl::EqualsIgnoreCase(listed.after().text(), is.text());
    };
    if (!was.has_text() || !is.has_text() || SameValue(was, is) ||
        std::ranges::any_of(comparison.differences(), says_so)) {
      continue;
    }
    AddDifference({kNamesTable, row.key.second}, "name", was, is, comparison);
    TitleLast("Names", was.text(), "Name", comparison);
  }
}

// The items that are not among the others. Equal messages serialise alike within one process.
template <typename Items>
Items Without(const Items& items, const Items& others) {
  std::set<std::string> known;
  for (const auto& other : others) known.insert(other.SerializeAsString());
  Items rest;
  for (const auto& item : items) {
    if (!known.contains(item.SerializeAsString())) *rest.Add() = item;
  }
  return rest;
}

v1::Map MapWithout(const v1::Map& map, const v1::Map& other) {
  v1::Map rest;
  *rest.mutable_places() = Without(map.places(), other.places());
  *rest.mutable_links() = Without(map.links(), other.links());
  *rest.mutable_marks() = Without(map.marks(), other.marks());
  *rest.mutable_trails() = Without(map.trails(), other.trails());
  return rest;
}

void CompareMaps(const v1::Map& before, const v1::Map& after, v1::Comparison& comparison) {
  v1::Map removed = MapWithout(before, after);
  v1::Map added = MapWithout(after, before);
  if (removed.ByteSizeLong() == 0 && added.ByteSizeLong() == 0) return;
  *comparison.mutable_map()->mutable_removed() = std::move(removed);
  *comparison.mutable_map()->mutable_added() = std::move(added);
}

v1::Cell AwaitedCell(const v1::View& view, const v1::Settings& settings) {
  std::set<std::string> seats;
  for (const v1::Waiting& waiting : view.waiting()) {
    seats.insert(waiting.seat().empty() ? "referee" : waiting.seat());
  }
  v1::Cell cell = TextCell(absl::StrJoin(seats, " "));
  std::vector<std::string> names(seats.begin(), seats.end());
  for (std::string& name : names)
    name = name == "referee" ? "the referee" : SeatName(settings, name);
  cell.set_label(Capitalised(Listed(names)));
  return cell;
}

// An army that is gone, or is yet to come, has its name in only one of the two positions.
void TitleAccounts(const Position& before, const Position& after, absl::Time time,
                   v1::Comparison& comparison) {
  if (comparison.accounts().empty()) return;
  std::vector<v1::Balance> holdings;
  for (const Position* position : {&after, &before}) {
    std::ranges::move(position->game().Holdings({position->ledger_state(), time}),
                      std::back_inserter(holdings));
  }
  for (v1::AccountChange& change : *comparison.mutable_accounts())
    change.set_title(Capitalised(AccountInWords(change.account(), after.settings(), holdings)));
}

}  // namespace

google::protobuf::RepeatedPtrField<v1::AccountChange> CompareBooks(const Books& before,
                                                                   const Books& after) {
  std::map<std::string, Books::Total> accounts;
  for (const Books* books : {&after, &before}) {
    for (const auto& total : books->totals()) accounts.insert(total);
  }
  google::protobuf::RepeatedPtrField<v1::AccountChange> changes;
  for (const auto& [account, total] : accounts) {
    if (before.Balance(account) == after.Balance(account)) continue;
    v1::AccountChange& change = *changes.Add();
    change.set_account(account);
    change.set_unit(total.unit);
    change.set_currency(total.currency);
    change.set_before(before.Balance(account));
    change.set_after(after.Balance(account));
  }
  return changes;
}

std::string DigestOf(const Position& position, absl::Time time, const Viewer& viewer) {
  // Who the members are, and what they are called, is no part of the position.
  const v1::View view = ViewAsTables(position, time, {viewer.seat, viewer.sees_everything});
  DigestInput input;
  for (const ViewRow& row : RowsOf(view)) {
    input.Add("row", row.key.first, row.key.second);
    for (const auto& [column, cell] : row.cells()) {
      input.Add("cell", row.key.first, row.key.second, column, ValueText(*cell));
    }
  }
  for (const v1::Seat& seat : view.seats()) input.Add("seat", seat.id(), seat.name());
  for (const v1::Waiting& waiting : view.waiting()) {
    input.Add("waiting", waiting.seat(), waiting.what());
  }
  AddMap(view.map(), input);
  for (const auto& [account, total] : position.ledger_state().books.totals()) {
    if (total.amount != 0) input.Add("balance", account, total.amount);
  }
  return input.Hash();
}

v1::Comparison ComparePositions(const Position& before, const Position& after, absl::Time time,
                                const Viewer& viewer) {
  v1::View old_view = ViewAsTables(before, time, viewer);
  v1::View new_view = ViewAsTables(after, time, viewer);
  RowTitles titles(viewer.people);
  titles.AddNamesOf(old_view);
  titles.AddNamesOf(new_view);
  DropRowsThatBothStartWith(old_view, new_view);
  const ViewRows old_rows = RowsOf(old_view);
  const ViewRows new_rows = RowsOf(new_view);
  v1::Comparison comparison;
  CompareRows(old_rows, new_rows, titles, comparison);
  NameStatusRows(old_view, comparison);
  NameStatusRows(new_view, comparison);
  *comparison.mutable_accounts() =
      CompareBooks(before.ledger_state().books, after.ledger_state().books);
  TitleAccounts(before, after, time, comparison);
  // Who is awaited follows from the rest, unless it is all that changed, as when a seat is ready.
  if (comparison.differences().empty() && comparison.accounts().empty()) {
    AddDifference({kStatusTable, "waiting"}, "value", AwaitedCell(old_view, before.settings()),
                  AwaitedCell(new_view, after.settings()), comparison);
    if (!comparison.differences().empty()) TitleLast("Status", "Waiting for", "Value", comparison);
  }
  CompareSettings(before.settings(), after.settings(), comparison);
  CompareNames(old_rows, new_rows, comparison);
  CompareMaps(old_view.map(), new_view.map(), comparison);
  return comparison;
}

}  // namespace muster::ledger
