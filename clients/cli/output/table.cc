#include "cli/output/table.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "cli/output/text.h"

namespace muster::cli {
namespace {

constexpr int kGutter = 2;
// Text is broken no narrower than this; the terminal may fold what is left.
constexpr int kNarrowestText = 20;

Item NumberItem(int64_t number, const Span& shown) {
  Item item(absl::StrCat(number));
  item.shown = shown;
  item.is_number = true;
  return item;
}

std::string CsvField(const Item& item) {
  std::string field = Harmless(item.plain);
  const absl::string_view start = absl::StripLeadingAsciiWhitespace(field);
  if (!item.is_number && !start.empty() && absl::StrContains("=+-@", start[0])) {
    field.insert(0, "'");
  }
  // Some spreadsheets split at semicolons too.
  if (field.find_first_of("\",;") == std::string::npos) return field;
  return absl::StrCat("\"", absl::StrReplaceAll(field, {{"\"", "\"\""}}), "\"");
}

}  // namespace

Item Item::Number(int64_t number) { return NumberItem(number, Grouped(number)); }

Item Item::Change(int64_t amount) {
  return NumberItem(amount, {Signed(amount), amount < 0 ? Ink::kRed : Ink::kGreen});
}

Item Item::Entry(int64_t number) { return NumberItem(number, Numbered(number)); }

Item Item::Of(const v1::Cell& cell) {
  Item item = cell.has_number() ? Number(cell.number()) : Item(cell.text());
  if (!cell.label().empty()) item.shown = cell.label();
  return item;
}

Grid Grid::Of(const v1::Table& table) {
  Grid grid({});
  for (const v1::Column& column : table.columns()) grid.columns_.push_back(column.key());
  for (const v1::Row& row : table.rows()) {
    std::vector<Item> items;
    for (const v1::Cell& cell : row.cells()) items.push_back(Item::Of(cell));
    grid.Add(std::move(items));
  }
  return grid;
}

void Grid::Add(std::vector<Item> row) {
  row.resize(columns_.size());
  rows_.push_back(std::move(row));
}

std::vector<Grid::Layout> Grid::LayOut(int room) const {
  std::vector<Layout> layout;
  int needed = -kGutter;
  for (size_t i = 0; i < columns_.size(); ++i) {
    Layout column{.width = Width(columns_[i])};
    bool has_text = false;
    for (const std::vector<Item>& row : rows_) {
      column.width = std::max(column.width, Width(Harmless(row[i].shown.text)));
      column.right |= row[i].is_number;
      has_text |= !row[i].is_number && !row[i].plain.empty();
    }
    column.right &= !has_text;
    needed += kGutter + column.width;
    layout.push_back(column);
  }
  for (; needed > room; --needed) {
    Layout& widest = *std::ranges::max_element(layout, {}, &Layout::width);
    if (widest.width <= kNarrowestText) break;
    --widest.width;
  }
  return layout;
}

void Grid::PrintAligned(const Line& cells, const std::vector<Layout>& layout, Output& out) {
  std::vector<std::vector<std::string>> wrapped;
  size_t height = 0;
  for (size_t i = 0; i < cells.size(); ++i) {
    wrapped.push_back(Wrapped(Harmless(cells[i].text), layout[i].width));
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
        line.emplace_back(text, cells[i].ink);
      }
      owed += kGutter + (layout[i].right ? 0 : padding);
    }
    out.Print(line);
  }
}

void Grid::Print(Output& out) const {
  const std::vector<Layout> layout = LayOut(out.width());
  const auto print = [&](const Line& cells) {
    if (out.is_terminal()) return PrintAligned(cells, layout, out);
    std::vector<std::string> fields;
    for (const Span& cell : cells) fields.push_back(Harmless(cell.text));
    out.Write(absl::StrJoin(fields, "\t") + "\n");
  };
  Line headings;
  for (const std::string& key : columns_) {
    headings.emplace_back(absl::AsciiStrToUpper(key), Ink::kDim);
  }
  print(headings);
  for (const std::vector<Item>& row : rows_) {
    Line cells;
    for (const Item& item : row) cells.push_back(item.shown);
    print(cells);
  }
}

void Grid::PrintCsv(Output& out) const {
  const auto print = [&](const auto& items) {
    std::vector<std::string> fields;
    fields.reserve(items.size());
    for (const auto& item : items) fields.push_back(CsvField(item));
    out.Write(absl::StrJoin(fields, ",") + "\n");
  };
  print(columns_);
  for (const std::vector<Item>& row : rows_) print(row);
}

}  // namespace muster::cli
