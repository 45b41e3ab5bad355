// A grid of terminal cells to draw lines and labels on.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "cli/output/console.h"

namespace muster::cli {

struct Point {
  int x = 0;
  int y = 0;
};

class Canvas {
 public:
  Canvas(int width, int height);

  // From the middle of one cell to the middle of another, in braille dots, of which a cell has two
  // across and four down.
  void DrawLine(Point from, Point to);

  // Text hides any line, and a cell's worth on either side of it.
  void DrawText(Point at, const Span& text);

  // How many cells of line the text would hide, or nothing if it would leave the canvas or touch
  // other text.
  std::optional<int> Hidden(Point at, const std::string& text) const;

  // Without the blank rows above and below.
  void Print(Output& out) const;

 private:
  struct Cell {
    uint8_t dots = 0;
    bool cleared = false;
    // Empty in the second cell of a wide character.
    std::optional<Span> glyph;
  };

  bool Holds(Point point) const;
  Line Row(int y) const;

  int width_;
  std::vector<std::vector<Cell>> rows_;
};

}  // namespace muster::cli
