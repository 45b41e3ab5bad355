// Rows under headings: aligned at a terminal, separated by tabs in a pipe, or as CSV.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "cli/output/console.h"
#include "muster/v1/view.pb.h"

namespace muster::cli {

// One value, as people read it and as programs do.
struct TableCell {
  // NOLINTBEGIN(google-explicit-constructor): most cells are plain text.
  TableCell(const std::string& text = "", Style style = Style::kPlain)
      : shown(text, style), plain(text) {}
  TableCell(const char* text) : TableCell(std::string(text)) {}
  // NOLINTEND(google-explicit-constructor)

  static TableCell Number(int64_t number);  // 1,200
  static TableCell Change(int64_t amount);  // +1,200
  static TableCell Entry(int64_t number);   // #14
  static TableCell Of(const v1::Cell& cell);

  Span shown;
  std::string plain;
  bool is_number = false;
};

class TablePrinter {
 public:
  // Each column's key, in lower case.
  explicit TablePrinter(std::vector<std::string> columns) : columns_(std::move(columns)) {}
  static TablePrinter Of(const v1::Table& table);

  // A cell for each column.
  void Add(std::vector<TableCell> row);
  bool empty() const { return rows_.empty(); }

  void Print(Output& out) const;
  // With ids and plain numbers, and no text that a spreadsheet would take for a formula.
  void PrintCsv(Output& out) const;

 private:
  struct ColumnLayout {
    int width = 0;
    bool right = false;
  };

  std::vector<ColumnLayout> LayOut(int room) const;
  static void PrintAligned(const Line& cells, const std::vector<ColumnLayout>& layout, Output& out);

  std::vector<std::string> columns_;
  std::vector<std::vector<TableCell>> rows_;
};

}  // namespace muster::cli
