// A Storm campaign in which the Army of Reikland fights one battle after another at Altdorf.
#pragma once

#include <string>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "rules/storm/fixture.h"

namespace muster::test {

// {"name=Guard models=5", "name=Knights"} gives " units.0.name=Guard units.0.models=5 units.1...".
inline std::string InRows(const std::string& group, const Lines& rows) {
  std::string text;
  for (size_t row = 0; row < rows.size(); ++row) {
    for (const absl::string_view field : absl::StrSplit(rows[row], ' ')) {
      absl::StrAppend(&text, " ", group, ".", row, ".", field);
    }
  }
  return text;
}

class BattleSeries : public StormCampaign {
 public:
  explicit BattleSeries(const Lines& units, const std::string& modules = "casualties",
                        const std::string& settings = "")
      : StormCampaign(modules, settings) {
    File(units);
    AttackAltdorf();
  }

  void File(const Lines& units, const std::string& army = "reikland") {
    Do("empire", "roster army=" + army + InRows("units", units));
  }

  Answer TryToList(const Lines& fallen) {
    return Try("empire", "report battle=altdorf winner=empire" + InRows("fallen", fallen));
  }

  // Chaos reports the result, and the Empire confirms it with these fallen.
  void Suffer(const Lines& fallen, const Faces& dice = {}, const std::string& winner = "draw") {
    Do("chaos", "report battle=altdorf winner=" + winner);
    Do("empire", "confirm battle=altdorf" + InRows("fallen", fallen), dice);
  }

  // After a draw.
  void FallBack() { Do("chaos", "retreat army=swords-of-chaos to=nuln"); }
  void AttackAgain() {
    FallBack();
    AttackAltdorf();
  }

  std::string OfUnit(const std::string& table, const std::string& unit,
                     const std::string& column) const {
    return Cell(table, "reikland/" + unit, column, "empire");
  }
  int64_t Lost() const { return 2000 - Balance("army:reikland"); }
};

}  // namespace muster::test
