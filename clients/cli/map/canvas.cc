#include "cli/map/canvas.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>

#include "cli/output/text.h"
#include "text/unicode.h"

namespace muster::cli {
namespace {

constexpr char32_t kBlankBraille = U'\u2800';
constexpr int kDotsAcross = 2;
constexpr int kDotsDown = 4;
// Unicode's bit for each dot of a cell.
constexpr std::array<std::array<uint8_t, kDotsAcross>, kDotsDown> kDotBits = {
    {{0x01, 0x08}, {0x02, 0x10}, {0x04, 0x20}, {0x40, 0x80}}};

}  // namespace

Canvas::Canvas(int width, int height) : width_(width), rows_(height, std::vector<Cell>(width)) {}

bool Canvas::Holds(Point point) const {
  return point.x >= 0 && point.x < width_ && point.y >= 0 && point.y < std::ssize(rows_);
}

void Canvas::DrawLine(Point from, Point to) {
  const int across = (to.x - from.x) * kDotsAcross;
  const int down = (to.y - from.y) * kDotsDown;
  const int steps = std::max({std::abs(across), std::abs(down), 1});
  for (int step = 0; step <= steps; ++step) {
    const double part = static_cast<double>(step) / steps;
    const int x = from.x * kDotsAcross + static_cast<int>(std::lround(across * part));
    const int y = from.y * kDotsDown + 1 + static_cast<int>(std::lround(down * part));
    if (const Point cell{x / kDotsAcross, y / kDotsDown}; Holds(cell)) {
      rows_[cell.y][cell.x].dots |= kDotBits[y % kDotsDown][x % kDotsAcross];
    }
  }
}

void Canvas::DrawText(Point at, const Span& text) {
  if (!Holds(at)) return;
  std::vector<Cell>& row = rows_[at.y];
  int x = at.x;
  std::optional<Span>* last = nullptr;
  for (const char32_t point : CodePoints(StripControls(text.text))) {
    const int width = Width(point);
    if (x + width > width_) break;
    if (width == 0) {
      if (last != nullptr) (*last)->text += ToUtf8(point);
      continue;
    }
    last = &row[x++].glyph;
    *last = Span(ToUtf8(point), text.style);
    if (width == 2) row[x++].glyph = Span();
  }
  if (at.x > 0) row[at.x - 1].cleared = true;
  if (x < width_) row[x].cleared = true;
}

std::optional<int> Canvas::Hidden(Point at, const std::string& text) const {
  const int end = at.x + Width(StripControls(text));
  if (!Holds(at) || end > width_) return std::nullopt;
  int hidden = 0;
  for (int x = std::max(at.x - 1, 0); x < std::min(end + 1, width_); ++x) {
    const Cell& cell = rows_[at.y][x];
    if (cell.glyph) return std::nullopt;
    if (cell.dots != 0 && !cell.cleared) ++hidden;
  }
  return hidden;
}

Line Canvas::Row(int y) const {
  Line line;
  std::string spaces;
  for (const Cell& cell : rows_[y]) {
    if (!cell.glyph && (cell.dots == 0 || cell.cleared)) {
      spaces += ' ';
      continue;
    }
    const Span glyph = cell.glyph.value_or(Span(ToUtf8(kBlankBraille + cell.dots), Style::kDim));
    if (line.empty() || line.back().style != glyph.style) line.emplace_back("", glyph.style);
    line.back().text += std::exchange(spaces, "") + glyph.text;
  }
  return line;
}

void Canvas::Print(Output& out) const {
  int gaps = 0;
  bool begun = false;
  for (int y = 0; y < std::ssize(rows_); ++y) {
    const Line line = Row(y);
    if (line.empty()) {
      if (begun) ++gaps;
      continue;
    }
    for (; gaps > 0; --gaps) out.PrintBlankLine();
    out.Print(line);
    begun = true;
  }
}

}  // namespace muster::cli
