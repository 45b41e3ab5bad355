// Rows under headings: aligned at a terminal, separated by tabs in a pipe, or as CSV.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "cli/output/console.h"
#include "muster/v1/view.pb.h"

namespace muster::cli {

// One value, as people read it and as programs do.
struct Item {
  // NOLINTBEGIN(google-explicit-constructor): most items are plain text.
  Item(const std::string& text = "", Ink ink = Ink::kPlain) : shown(text, ink), plain(text) {}
  Item(const char* text) : Item(std::string(text)) {}
  // NOLINTEND(google-explicit-constructor)

  static Item Number(int64_t number);  // 1,200
  static Item Change(int64_t amount);  // +1,200
  static Item Entry(int64_t number);   // #14
  static Item Of(const v1::Cell& cell);

  Span shown;
  std::string plain;
  bool is_number = false;
};

class Grid {
 public:
  // Each column's key, in lower case.
  explicit Grid(std::vector<std::string> columns) : columns_(std::move(columns)) {}
  static Grid Of(const v1::Table& table);

  // An item for each column.
  void Add(std::vector<Item> row);
  bool empty() const { return rows_.empty(); }

  void Print(Output& out) const;
  // With ids and plain numbers, and no text that a spreadsheet would take for a formula.
  void PrintCsv(Output& out) const;

 private:
  struct Layout {
    int width = 0;
    bool right = false;
  };

  std::vector<Layout> LayOut(int room) const;
  static void PrintAligned(const Line& cells, const std::vector<Layout>& layout, Output& out);

  std::vector<std::string> columns_;
  std::vector<std::vector<Item>> rows_;
};

}  // namespace muster::cli
