#include "cli/map/hex_legend.h"

#include <string>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "cli/output/entries.h"

namespace muster::cli {
namespace {

// Lines under a title, which is printed only if there are any.
class TitledLines {
 public:
  TitledLines(const char* title, Output& out) : title_(title), out_(out) {}

  void Add(const Span& lead, const std::string& text) {
    if (!std::exchange(begun_, true)) {
      out_.PrintBlankLine();
      out_.Print({{title_, Style::kBold}});
    }
    out_.PrintHanging(lead, text);
  }

 private:
  const char* title_;
  Output& out_;
  bool begun_ = false;
};

void PrintSites(const v1::View& view, Output& out) {
  TitledLines lines("Castles and cities", out);
  for (const v1::Place& place : view.map().places()) {
    if (place.site().empty()) continue;
    lines.Add(
        {place.name() + ": ", SeatStyle(view.seats(), place.owner())},
        absl::StrCat(place.site(), " (", place.kind(), "), ",
                     place.owner().empty() ? "unclaimed"
                                           : "held by " + SeatTitle(view.seats(), place.owner())));
  }
}

void PrintTrails(const v1::View& view, const char* kind, const char* title, Output& out) {
  TitledLines lines(title, out);
  for (const v1::Trail& trail : view.map().trails()) {
    if (trail.kind() != kind) continue;
    lines.Add({trail.id() + "  ", SeatStyle(view.seats(), trail.seat())},
              absl::StrCat(absl::StrJoin(trail.places(), " "),
                           trail.badge().empty() ? "" : " (" + trail.badge() + ")"));
  }
}

}  // namespace

void PrintHexLegend(const v1::View& view, Output& out) {
  PrintSites(view, out);
  PrintTrails(view, "supply", "Supply lines", out);
  PrintTrails(view, "plan", "Sealed plans", out);
  PrintTrails(view, "rest", "Beyond this turn's reach", out);
}

}  // namespace muster::cli
