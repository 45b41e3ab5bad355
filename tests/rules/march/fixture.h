// A march campaign on a plain map of 6 columns by 16 rows, with short ways to reach a position.
//
// The homes are in the corners: Red at 0101, Blue at 0601, Green at 0116 and Gold at 0616. Red
// moves first and Gold last. Formations mostly march down column 3, and meet at 0305:
//
//          0304
//     0204      0404
//          0305
//     0205      0405
//          0306
#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>

#include "support/campaign.h"

namespace muster::test {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;

// Where a campaign starts from.
struct MarchSetup {
  // Each is "red host 0305 1000", which is `red-host`, led by the least that may lead it. Anything
  // after that is more of its row in the settings: "race='skaven', leadership=8".
  Lines formations;
  // Each is "0305 forest", or "0305 city" with any owner after it.
  Lines hexes;
  // Each is "0304 0305 river", with any of road, stream, river and bridge.
  Lines sides;
  int seats = 2;
  std::string modules;
  std::string settings;
};

Options OptionsOf(const MarchSetup& survey);

// The keys of a table's rows.
Lines KeysOf(const Campaign& campaign, const std::string& table);

class MarchCampaign : public Campaign {
 public:
  explicit MarchCampaign(const MarchSetup& survey) : Campaign(OptionsOf(survey)) {}

  void Begin(const Faces& weather = {}) { Do("referee", "begin-turn", weather); }
  // Seals a command for a formation, whose id starts with its seat: "red-host to=0305".
  void Order(const std::string& verb, const std::string& line);
  Answer TryOrder(const std::string& verb, const std::string& line, const Faces& dice = {});
  // Opens the turn's plans. `before` and `after` are rolled before and after the initiative.
  void Open(const Faces& after = {}, const Faces& before = {});
  // Begins a turn and opens these plans.
  void March(const Lines& plans = {}, const Faces& after = {});
  // The referee closes any other sealed choice.
  void Close(const Faces& dice = {}) { Do("referee", "close-phase", dice); }
  // The referee rules on the battle at 0305, with "winner=red" and any losses.
  void Rule(const std::string& result) { Do("referee", "rule battle=0305 " + result); }

  // Where it stands, or "absent".
  std::string At(const std::string& army) const { return Cell("armies", army, "at"); }
  int Ep(const std::string& army) const { return std::stoi(Cell("condition", army, "ep")); }
  int64_t Points(const std::string& army) const { return Balance("army:" + army); }
  // What it would cost to march there now, as its form says: "6 MP, 2 EP".
  std::string CostTo(const std::string& army, const std::string& hex) const;
  // The details of the battle sheets' lines for one item.
  Lines Sheet(const std::string& item) const;
};

}  // namespace muster::test
