#include "cli/map/territory_map.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>
#include <limits>
#include <map>

#include "absl/strings/str_cat.h"
#include "cli/map/canvas.h"
#include "cli/map/hex_map.h"
#include "cli/output/entries.h"
#include "cli/output/text.h"

namespace muster::cli {
namespace {

constexpr int kWidestMap = 100;
constexpr int kMapRows = 34;
// Room round the outermost places for their labels.
constexpr Point kMapMargin{.x = 11, .y = 3};

// A place's symbol is its owner's, so that owners show without colour.
constexpr std::array kSeatSymbols = {"▲", "■", "◆", "●", "▼", "★"};
constexpr char kUnclaimedSymbol[] = "○";
constexpr char kBattleSymbol[] = "⚔";

// A label is a span for each of its rows.
using Label = std::vector<Span>;

class MapDrawing {
 public:
  MapDrawing(const v1::View& view, int width)
      : view_(view), width_(width), canvas_(width, kMapRows) {
    Locate();
  }

  void Print(Output& out) {
    for (const v1::Link& link : view_.map().links()) {
      canvas_.DrawLine(points_[link.from()], points_[link.to()]);
    }
    for (const v1::Place& place : view_.map().places()) {
      canvas_.DrawText(points_[place.id()], Symbol(place.owner()));
    }
    for (const v1::Link& link : view_.map().links()) DrawBadge(link);
    for (const v1::Place& place : view_.map().places()) DrawLabel(place);
    canvas_.Print(out);
    out.PrintBlankLine();
    out.Print(Key());
    for (const std::string& line : left_out_) out.PrintWrapped(line);
  }

 private:
  // Stretches the places over the whole canvas, whatever part of the map's square they lie in.
  void Locate() {
    const auto& places = view_.map().places();
    const auto scale = [&](int32_t (v1::Place::*axis)() const, const v1::Place& place, int cells,
                           int margin) {
      const auto [least, most] =
          std::minmax_element(places.begin(), places.end(),
                              [&](auto& a, auto& b) { return (a.*axis)() < (b.*axis)(); });
      const double origin = ((*least).*axis)();
      const double span = ((*most).*axis)() - origin;
      const double part = span == 0 ? 0.5 : ((place.*axis)() - origin) / span;
      return margin + static_cast<int>(std::lround(part * (cells - 1 - 2 * margin)));
    };
    for (const v1::Place& place : places) {
      points_[place.id()] = {scale(&v1::Place::x, place, width_, kMapMargin.x),
                             scale(&v1::Place::y, place, kMapRows, kMapMargin.y)};
    }
  }

  Span Symbol(const std::string& seat) const {
    for (int i = 0; i < view_.seats_size(); ++i) {
      if (view_.seats(i).id() != seat) continue;
      return {kSeatSymbols[i % kSeatSymbols.size()], SeatStyle(view_.seats(), seat)};
    }
    return kUnclaimedSymbol;
  }

  Label LabelOf(const v1::Place& place) const {
    const std::string badge = place.badge().empty() ? "" : " " + place.badge();
    Label label = {{place.name() + badge, Style::kBold}};
    for (const v1::Mark& mark : view_.map().marks()) {
      if (mark.place() != place.id()) continue;
      const std::string state = mark.badge().empty() ? "" : " (" + mark.badge() + ")";
      if (mark.kind() == "battle") {
        label.emplace_back(absl::StrCat(kBattleSymbol, " battle", state), Style::kYellow);
      } else {
        const Span side = Symbol(mark.seat());
        label.emplace_back(absl::StrCat("[", side.text, " ", mark.id(), "]", state), side.style);
      }
    }
    return label;
  }

  // As near the middle of its line as there is room.
  void DrawBadge(const v1::Link& link) {
    if (link.badge().empty()) return;
    const Point from = points_[link.from()];
    const Point to = points_[link.to()];
    for (const double part : {0.5, 0.4, 0.6, 0.3, 0.7}) {
      const Point at{
          static_cast<int>(std::lround(std::lerp(from.x, to.x, part))) - Width(link.badge()) / 2,
          static_cast<int>(std::lround(std::lerp(from.y, to.y, part)))};
      if (canvas_.Hidden(at, link.badge()))
        return canvas_.DrawText(at, {link.badge(), Style::kDim});
    }
    left_out_.push_back(absl::StrCat(link.from(), " to ", link.to(), ": ", link.badge()));
  }

  // How badly `label` would sit with its corner at `corner`; nothing if it does not fit at all.
  std::optional<int> PlacementCost(const Label& label, Point corner, Point place) const {
    constexpr int kCostOfDistance = 6;
    int hidden = 0;
    int distance = std::numeric_limits<int>::max();
    for (int i = 0; i < std::ssize(label); ++i) {
      const std::optional<int> cells = canvas_.Hidden({corner.x, corner.y + i}, label[i].text);
      if (!cells) return std::nullopt;
      hidden += *cells;
      const int nearest = std::clamp(place.x, corner.x, corner.x + Width(label[i].text) - 1);
      // A row is as far as two columns.
      distance =
          std::min(distance, std::abs(nearest - place.x) + 2 * std::abs(corner.y + i - place.y));
    }
    const int off_centre = std::abs(corner.x + Width(label[0].text) / 2 - place.x) / 4;
    return 2 * hidden + kCostOfDistance * distance + off_centre + std::abs(corner.y - place.y);
  }

  void DrawLabel(const v1::Place& place) {
    const Label label = LabelOf(place);
    const Point point = points_[place.id()];
    int widest = 0;
    for (const Span& row : label) widest = std::max(widest, Width(row.text));
    std::optional<std::pair<int, Point>> best;
    for (int y = point.y - static_cast<int>(label.size()); y <= point.y + 1; ++y) {
      for (int x = point.x - widest - 2; x <= point.x + 3; ++x) {
        const std::optional<int> cost = PlacementCost(label, {x, y}, point);
        if (cost && (!best || *cost < best->first)) best = {*cost, {x, y}};
      }
    }
    if (!best) {
      std::string line = Symbol(place.owner()).text;
      for (const Span& row : label) absl::StrAppend(&line, " ", row.text);
      left_out_.push_back(line);
      return;
    }
    Point at = best->second;
    for (const Span& row : label) canvas_.DrawText({at.x, at.y++}, row);
  }

  Line Key() const {
    Line key;
    for (const v1::Seat& seat : view_.seats()) {
      key.push_back(Symbol(seat.id()));
      key.emplace_back(" " + SeatTitle(view_.seats(), seat.id()) + "   ");
    }
    key.emplace_back(
        absl::StrCat(kUnclaimedSymbol, " unclaimed", view_.open_play() ? "" : "   [ ] army"));
    return key;
  }

  const v1::View& view_;
  int width_;
  Canvas canvas_;
  std::map<std::string, Point> points_;
  std::vector<std::string> left_out_;
};

}  // namespace

void DrawMap(const v1::View& view, Output& out) {
  const int width = std::min(out.width(), kWidestMap);
  if (std::ranges::any_of(view.map().places(), &v1::Place::has_hex))
    return DrawHexes(view, width, out);
  MapDrawing(view, width).Print(out);
}

}  // namespace muster::cli
