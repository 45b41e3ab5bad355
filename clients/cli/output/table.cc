#include "cli/output/table.h"

#include <algorithm>
#include <map>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "cli/output/text.h"
#include "text/csv.h"
#include "text/english.h"

namespace muster::cli {
namespace {

constexpr int kGutter = 2;
// Text is broken no narrower than this; the terminal may fold what is left.
constexpr int kNarrowestText = 20;

TableCell NumberCell(int64_t number, const Span& shown) {
  TableCell item(absl::StrCat(number));
  item.shown = shown;
  item.is_number = true;
  return item;
}

std::string CsvFieldOf(const TableCell& item) {
  return item.is_number ? item.plain : CsvField(StripControls(item.plain));
}

}  // namespace

TableCell TableCell::Number(int64_t number) { return NumberCell(number, Grouped(number)); }

TableCell TableCell::Change(int64_t amount) {
  return NumberCell(amount, {Signed(amount), amount < 0 ? Style::kRed : Style::kGreen});
}

TableCell TableCell::Entry(int64_t number) { return NumberCell(number, Numbered(number)); }

TableCell TableCell::Of(const v1::Cell& cell) {
  TableCell item = cell.has_number() ? Number(cell.number()) : TableCell(cell.text());
  if (!cell.label().empty()) item.shown = cell.label();
  return item;
}

TablePrinter TablePrinter::Of(const v1::Table& table) {
  TablePrinter printer({});
  for (const v1::Column& column : table.columns()) printer.columns_.push_back(column.key());
  // Rows that share a name also show their ids, by which a command tells them apart.
  const auto names_row = [](const v1::Row& row) {
    return !row.cells().empty() && row.cells(0).text() == row.key() &&
           !row.cells(0).label().empty();
  };
  std::map<std::string, int> uses;
  for (const v1::Row& row : table.rows()) {
    if (names_row(row)) ++uses[row.cells(0).label()];
  }
  for (const v1::Row& row : table.rows()) {
    std::vector<TableCell> items;
    for (const v1::Cell& cell : row.cells()) items.push_back(TableCell::Of(cell));
    if (names_row(row) && uses[row.cells(0).label()] > 1)
      items[0].shown = absl::StrCat(row.cells(0).label(), " (", row.key(), ")");
    printer.Add(std::move(items));
  }
  return printer;
}

void TablePrinter::Add(std::vector<TableCell> row) {
  row.resize(columns_.size());
  rows_.push_back(std::move(row));
}

std::vector<TablePrinter::ColumnLayout> TablePrinter::LayOut(int room) const {
  std::vector<ColumnLayout> layout;
  int needed = -kGutter;
  for (size_t i = 0; i < columns_.size(); ++i) {
    ColumnLayout column{.width = Width(columns_[i])};
    bool has_text = false;
    for (const std::vector<TableCell>& row : rows_) {
      column.width = std::max(column.width, Width(StripControls(row[i].shown.text)));
      column.right |= row[i].is_number;
      has_text |= !row[i].is_number && !row[i].plain.empty();
    }
    column.right &= !has_text;
    needed += kGutter + column.width;
    layout.push_back(column);
  }
  for (; needed > room; --needed) {
    ColumnLayout& widest = *std::ranges::max_element(layout, {}, &ColumnLayout::width);
    if (widest.width <= kNarrowestText) break;
    --widest.width;
  }
  return layout;
}

void TablePrinter::PrintAligned(const Line& cells, const std::vector<ColumnLayout>& layout,
                                Output& out) {
  std::vector<std::vector<std::string>> wrapped;
  size_t height = 0;
  for (size_t i = 0; i < cells.size(); ++i) {
    wrapped.push_back(Wrapped(StripControls(cells[i].text), layout[i].width));
    height = std::max(height, wrapped.back().size());
  }
  for (size_t level = 0; level < height; ++level) {
    Line line;
    int owed = 0;  // Spaces wait for text to follow them, so that no line ends in any.
    for (size_t i = 0; i < cells.size(); ++i) {
      const std::string text = level < wrapped[i].size() ? wrapped[i][level] : "";
      const int padding = layout[i].width - Width(text);
      if (layout[i].right) owed += padding;
      if (!text.empty()) {
        line.emplace_back(std::string(std::exchange(owed, 0), ' '));
        line.emplace_back(text, cells[i].style);
      }
      owed += kGutter + (layout[i].right ? 0 : padding);
    }
    out.Print(line);
  }
}

void TablePrinter::Print(Output& out) const {
  const std::vector<ColumnLayout> layout = LayOut(out.width());
  const auto print = [&](const Line& cells) {
    if (out.is_terminal()) return PrintAligned(cells, layout, out);
    std::vector<std::string> fields;
    for (const Span& cell : cells) fields.push_back(StripControls(cell.text));
    out.Write(absl::StrJoin(fields, "\t") + "\n");
  };
  Line headings;
  for (const std::string& key : columns_) {
    headings.emplace_back(absl::AsciiStrToUpper(key), Style::kDim);
  }
  print(headings);
  for (const std::vector<TableCell>& row : rows_) {
    Line cells;
    for (const TableCell& item : row) cells.push_back(item.shown);
    print(cells);
  }
}

void TablePrinter::PrintCsv(Output& out) const {
  const auto print = [&](const auto& items) {
    std::vector<std::string> fields;
    fields.reserve(items.size());
    for (const auto& item : items) fields.push_back(CsvFieldOf(item));
    out.Write(absl::StrJoin(fields, ",") + "\n");
  };
  print(columns_);
  for (const std::vector<TableCell>& row : rows_) print(row);
}

}  // namespace muster::cli
