// A conquest campaign, with short ways to reach a position.
//
// Unless a test says otherwise the homes are in the corners: the North at 0101, the East at 1201,
// the South at 1212 and the West at 0112. Armies mostly meet at 0505, whose neighbours are:
//
//          0504
//     0404      0604
//          0505
//     0405      0605
//          0506
#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>

#include "support/campaign.h"

namespace muster::test {

using ::testing::AllOf;
using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;
using ::testing::UnorderedElementsAre;

// Where a campaign starts from.
struct ConquestSetup {
  // Each is "0505 town north": a hex, its terrain and any owner. "0505" alone is unowned plains.
  Lines hexes;
  // Each is "north army 0505 1500", with "cavalry" after it if it has some. That is `north-army`.
  // Where it stands is unowned plains, unless it is a home or among `hexes`.
  Lines armies;
  std::string modules;
  std::string settings;
};

Options OptionsFor(const ConquestSetup& start);

class ConquestCampaign : public Campaign {
 public:
  explicit ConquestCampaign(const ConquestSetup& start = {}) : Campaign(OptionsFor(start)) {}

  void Begin(const Faces& dice = {}) { Do("referee", "begin-turn", dice); }
  // The referee closes the phase.
  void Close(const Faces& dice = {}) { Do("referee", "close-phase", dice); }
  // Seals a move for an army, whose id starts with its seat.
  void Move(const std::string& army, const std::string& to);
  // Begins a turn and opens its orders, which are these moves: "north-army 0505".
  void March(const Lines& moves, const Faces& dice = {});
  // Plays turns in which no one moves.
  void Idle(int turns = 1);
  // The referee rules on the battle at 0505: "winner=north major.0.side=east".
  void Rule(const std::string& result, const Faces& dice = {});

  // Where it stands, or "absent".
  std::string At(const std::string& army) const { return Cell("armies", army, "at"); }
  std::string Owner(const std::string& hex) const { return Cell("hexes", hex, "owner"); }
  int64_t Points(const std::string& army) const { return Balance("army:" + army); }
  int64_t Reserve(const std::string& seat) const { return Balance("reserve:" + seat); }
  // The battle sheets' lines, each as "seat | item | points | detail".
  Lines Sheets() const;
};

}  // namespace muster::test
