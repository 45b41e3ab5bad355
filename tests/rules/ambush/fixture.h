// An ambush for tests. The defenders' ready-made forces have 20, 21 and 22 units.
#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "support/campaign.h"

namespace muster::test {

class AmbushCampaign : public Campaign {
 public:
  explicit AmbushCampaign(const std::string& settings = "")
      : Campaign({.preset = "baggage-train", .settings = settings}) {}

  void FormColumn() {
    for (const char* seat : {"high-elves", "empire", "levy"}) Do(seat, "deploy");
  }
  void LayAmbush() {
    for (const char* seat : {"chaos", "dark-elves", "reavers"}) Do(seat, "deploy sections=0-1");
  }
  // With no outriders out, the battle then begins.
  void DeployAll() {
    FormColumn();
    LayAmbush();
  }

  // Gives `seat` a general of 100 points, and `units` as the fields of one line.
  void File(const std::string& seat, const std::string& units) {
    std::string line = absl::StrCat("file-force general=", seat, "-general general_points=100");
    for (const absl::string_view field : absl::StrSplit(units, ' ')) {
      absl::StrAppend(&line, " units.0.", field);
    }
    Do(seat, line);
  }

  // The ids of a seat's units, without its characters.
  Lines Troops(const std::string& seat) const {
    Lines ids;
    for (const std::string& row : Rows("units")) {
      const Lines cells = absl::StrSplit(row, " | ");
      if (cells[1] == seat && cells[2] != "general" && cells[2] != "character") {
        ids.push_back(cells[0]);
      }
    }
    return ids;
  }

  std::string Vp(const std::string& army) const { return Cell("score", army, "vp"); }
};

}  // namespace muster::test
