// A hex is drawn as:
//
//   ____
//  /0306\      its id
// / town \     its terrain, or in capitals what is built there
// \ [N]→ /     armies, a battle, sealed orders
//  \_N__/      its owner
//
// One that is unexplored and unmarked is only its id, so that the rest stand out.
#include "cli/map/hex_map.h"

#include <algorithm>
#include <map>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "cli/map/canvas.h"
#include "cli/map/hex_legend.h"
#include "cli/map/hex_sides.h"
#include "cli/output/entries.h"
#include "cli/output/text.h"

namespace muster::cli {
namespace {

constexpr int kHexAcross = 6;  // From one column to the next, and the room inside a hex.
constexpr int kHexDown = 4;
constexpr int kMostHexRows = 16;
constexpr int kWidestKey = 80;
constexpr char kUnexplored[] = "unexplored";
constexpr char kBattleSign[] = "⚔";
constexpr char kOrderSign[] = "→";

using HexCoords = std::set<HexCoord>;

int ColumnsIn(const HexCoords& coords) {
  return coords.rbegin()->first - coords.begin()->first + 1;
}

std::pair<int, int> TopAndBottom(const HexCoords& coords) {
  const auto [top, bottom] = std::ranges::minmax(coords, {}, &HexCoord::second);
  return {top.second, bottom.second};
}

// Takes out of `coords` the first, and all that are joined to it.
HexCoords TakeConnected(HexCoords& coords) {
  HexCoords connected;
  for (std::vector<HexCoord> front = {*coords.begin()}; !front.empty();) {
    const HexCoord coord = front.back();
    front.pop_back();
    if (coords.erase(coord) == 0) continue;
    connected.insert(coord);
    for (const HexCoord& next : NeighboursOf(coord)) front.push_back(next);
  }
  return connected;
}

// What fits inside a hex.
std::string ShortKind(const std::string& kind) {
  static const auto* const usual =
      new std::map<std::string, std::string>{{"ancient-altar", "altar"},
                                             {"ancient-mine", "mine"},
                                             {"ancient-ruins", "ruins"},
                                             {"ancient-woodlands", "a.wood"},
                                             {"farmland", "farm"},
                                             {"forsaken-area", "forsk."},
                                             {"holy-land", "holy"},
                                             {"lake", "~lake~"},
                                             {"mountains", "mtns"},
                                             {"unholy-land", "unholy"},
                                             {"village", "vill."},
                                             {"mountain", "mtn"},
                                             {"clear", "·"}};
  const auto found = usual->find(kind);
  return found == usual->end() ? kind.substr(0, kHexAcross) : found->second;
}

// Each seat's initial, with a second character where seats share one.
std::map<std::string, std::string> SeatLetters(const v1::View& view) {
  std::map<std::string, std::string> letters;
  std::set<std::string> taken;
  for (const v1::Seat& seat : view.seats()) {
    const std::string& id = seat.id();
    const auto shares = [&](const v1::Seat& other) { return other.id()[0] == id[0]; };
    std::string tag = absl::AsciiStrToUpper(id.substr(0, 1));
    if (std::ranges::count_if(view.seats(), shares) > 1) {
      // `north-east` is Ne.
      const size_t dash = id.find('-');
      for (const char second : id.substr(dash == std::string::npos ? 1 : dash) +
                                   "0123456789abcdefghijklmnopqrstuvwxyz") {
        if (second == '-' || !taken.insert(tag + second).second) continue;
        tag += second;
        break;
      }
    }
    letters[id] = tag;
  }
  return letters;
}

int WidthOfLine(const Line& line) {
  int width = 0;
  for (const Span& span : line) width += Width(span.text);
  return width;
}

class HexDrawing {
 public:
  HexDrawing(const v1::View& view, int width)
      : view_(view),
        width_(width),
        most_columns_(std::max((width - 2) / kHexAcross, 1)),
        letters_(SeatLetters(view)),
        sides_(view.map()) {
    for (const v1::Place& place : view.map().places()) {
      places_[{place.hex().column(), place.hex().row()}] = &place;
    }
    for (const v1::Mark& mark : view.map().marks()) marks_[mark.place()].push_back(&mark);
    for (const v1::Trail& trail : view.map().trails()) {
      if (trail.kind() != "plan") continue;
      for (const std::string& place : trail.places()) passing_[place] = trail.seat();
    }
  }

  void Print(Output& out) const {
    HexCoords coords;
    for (const auto& [coord, place] : places_) coords.insert(coord);
    if (!Fits(coords)) coords = Known();
    const bool cropped = coords.size() < places_.size();
    while (!coords.empty())
      PrintInStrips(Fits(coords) ? std::exchange(coords, {}) : TakeConnected(coords), out);
    if (cropped) out.PrintWrapped({"The rest of the map is unexplored.", Style::kDim});
    PrintKey(out);
    PrintMarks(out);
    PrintHexLegend(view_, out);
  }

 private:
  bool Fits(const HexCoords& coords) const {
    const auto [top, bottom] = TopAndBottom(coords);
    return ColumnsIn(coords) <= most_columns_ && bottom - top < kMostHexRows;
  }

  bool IsBlank(const v1::Place& place) const {
    return place.kind() == kUnexplored && !marks_.contains(place.id());
  }

  HexCoords Known() const {
    HexCoords known;
    for (const auto& [coord, place] : places_) {
      if (IsBlank(*place)) continue;
      known.insert(coord);
      for (const HexCoord& next : NeighboursOf(coord)) {
        if (places_.contains(next)) known.insert(next);
      }
    }
    return known;
  }

  void PrintInStrips(HexCoords coords, Output& out) const {
    while (!coords.empty()) {
      const auto end = coords.lower_bound({coords.begin()->first + most_columns_, 0});
      const HexCoords strip(coords.begin(), end);
      coords.erase(coords.begin(), end);
      PrintStrip(strip, out);
      out.PrintBlankLine();
    }
  }

  void PrintStrip(const HexCoords& strip, Output& out) const {
    const std::pair<int, int> rows = TopAndBottom(strip);
    Canvas canvas(ColumnsIn(strip) * kHexAcross + 2, (rows.second - rows.first + 2) * kHexDown);
    const auto corner = [&](HexCoord coord) {
      return Point{
          (coord.first - strip.begin()->first) * kHexAcross,
          (coord.second - rows.first) * kHexDown + (coord.first % 2 == 0 ? kHexDown / 2 : 0)};
    };
    for (const HexCoord& coord : strip) {
      const HexCoord above = NeighboursOf(coord).front();
      DrawHex(*places_.at(coord), corner(coord),
              !strip.contains(above) || IsBlank(*places_.at(above)), canvas);
    }
    for (const HexCoord& coord : strip) sides_.Draw(coord, corner(coord), canvas);
    for (const HexCoord& coord : strip) {
      const v1::Place& place = *places_.at(coord);
      if (place.owner().empty() || IsBlank(place)) continue;
      canvas.DrawText({corner(coord).x + kHexAcross / 2, corner(coord).y + kHexDown},
                      Letter(place.owner()));
    }
    canvas.Print(out);
  }

  // A hex's top edge is the bottom edge of any hex above it.
  void DrawHex(const v1::Place& place, Point corner, bool with_top, Canvas& canvas) const {
    const auto draw = [&](int x, int y, const Span& text) {
      canvas.DrawText({corner.x + x, corner.y + y}, text);
    };
    const auto centre = [&](int y, const Line& line) {
      int x = 1 + (kHexAcross - WidthOfLine(line)) / 2;
      for (const Span& span : line) draw(std::exchange(x, x + Width(span.text)), y, span);
    };
    if (IsBlank(place)) return centre(2, {{place.id(), Style::kDim}});
    if (with_top) draw(2, 0, {"____", Style::kDim});
    for (const Point at : {Point{1, 1}, {0, 2}, {7, 3}}) draw(at.x, at.y, {"/", Style::kDim});
    for (const Point at : {Point{6, 1}, {7, 2}, {0, 3}}) draw(at.x, at.y, {"\\", Style::kDim});
    draw(1, 4, {"\\____/", Style::kDim});

    const bool explored = place.kind() != kUnexplored;
    centre(1, {{place.id(), explored ? Style::kPlain : Style::kDim}});
    const std::string what = place.site().empty() ? ShortKind(place.kind())
                                                  : absl::AsciiStrToUpper(ShortKind(place.site()));
    if (explored) centre(2, {{what, SeatStyle(view_.seats(), place.owner())}});
    centre(3, Signs(place));
  }

  Span Letter(const std::string& seat, const char* before = "", const char* after = "") const {
    const auto found = letters_.find(seat);
    return {absl::StrCat(before, found == letters_.end() ? "?" : found->second, after),
            SeatStyle(view_.seats(), seat)};
  }

  Span Sign(const v1::Mark& mark) const {
    if (mark.kind() == "battle") return {kBattleSign, Style::kYellow};
    return mark.kind() == "order" ? Letter(mark.seat(), kOrderSign) : Letter(mark.seat(), "[", "]");
  }

  // As much about a hex's marks as fits in it.
  Line Signs(const v1::Place& place) const {
    const auto marks = marks_.find(place.id());
    if (marks == marks_.end()) {
      const auto seat = passing_.find(place.id());
      if (seat == passing_.end()) return {};
      return {Span(kOrderSign, SeatStyle(view_.seats(), seat->second))};
    }
    Line full;
    Line others;
    Line armies;
    std::set<std::string> seen;
    for (const v1::Mark* mark : marks->second) {
      if (!seen.insert(Sign(*mark).text).second) continue;
      full.push_back(Sign(*mark));
      if (mark->kind() == "battle") {
        others.insert(others.begin(), full.back());
      } else if (mark->kind() != "order") {
        armies.push_back(Letter(mark->seat()));
      } else if (seen.insert(kOrderSign).second) {
        others.emplace_back(kOrderSign, full.back().style);
      }
    }
    if (WidthOfLine(full) <= kHexAcross) return full;
    if (armies.empty()) return others;
    const int room = kHexAcross - WidthOfLine(others) - 2;
    if (WidthOfLine(armies) > room) armies = {absl::StrCat(armies.size())};
    others.emplace_back("[");
    others.insert(others.end(), armies.begin(), armies.end());
    others.emplace_back("]");
    return others;
  }

  // As many to a line as fit.
  void PrintItems(const std::vector<Line>& items, Output& out) const {
    Line line;
    for (const Line& item : items) {
      if (!line.empty() &&
          WidthOfLine(line) + 3 + WidthOfLine(item) > std::min(width_, kWidestKey)) {
        out.Print(std::exchange(line, {}));
      }
      if (!line.empty()) line.emplace_back("   ");
      line.insert(line.end(), item.begin(), item.end());
    }
    if (!line.empty()) out.Print(line);
  }

  void PrintKey(Output& out) const {
    std::vector<Line> seats;
    for (const v1::Seat& seat : view_.seats()) {
      seats.push_back({Letter(seat.id()), " " + SeatTitle(view_.seats(), seat.id())});
    }
    PrintItems(seats, out);
    const std::string seat = view_.seats().empty() ? "" : view_.seats(0).id();
    PrintItems({{Letter(seat, "_", "_"), " owner"},
                {Letter(seat, "[", "]"), " army"},
                {"[3] three sides' armies"},
                {{kBattleSign, Style::kYellow}, " battle"},
                {Letter(seat, kOrderSign), " sealed order"}},
               out);
    PrintItems(sides_.Key(), out);
    std::set<std::string> kinds;
    std::vector<Line> shortened;
    for (const auto& [coord, place] : places_) kinds.insert(place->kind());
    for (const std::string& kind : kinds) {
      if (kind == kUnexplored || ShortKind(kind).find(kind) != std::string::npos) continue;
      shortened.push_back({ShortKind(kind), {" = " + kind, Style::kDim}});
    }
    PrintItems(shortened, out);
  }

  void PrintMarks(Output& out) const {
    if (!marks_.empty()) out.PrintBlankLine();
    for (const auto& [place, marks] : marks_) {
      for (const v1::Mark* mark : marks) {
        const Span sign = Sign(*mark);
        const std::string padding(std::max(5 - Width(sign.text), 1), ' ');
        out.PrintHanging(
            {absl::StrCat(place, "  ", sign.text, padding), sign.style},
            absl::StrCat(mark->id(), mark->badge().empty() ? "" : " (" + mark->badge() + ")"));
      }
    }
  }

  const v1::View& view_;
  int width_;
  int most_columns_;
  std::map<std::string, std::string> letters_;  // By seat.
  HexSides sides_;
  std::map<std::string, std::string> passing_;  // By place, the seat whose plan goes through it.
  std::map<HexCoord, const v1::Place*> places_;
  std::map<std::string, std::vector<const v1::Mark*>> marks_;  // By place.
};

}  // namespace

void DrawHexes(const v1::View& view, int width, Output& out) { HexDrawing(view, width).Print(out); }

}  // namespace muster::cli
