// A Storm of Chaos campaign, with short ways to reach a position.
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
using ::testing::UnorderedElementsAre;

class StormCampaign : public Campaign {
 public:
  explicit StormCampaign(const std::string& modules = "", const std::string& settings = "");

  // Begins a turn in which Chaos goes first and any weather is good. Each side gets 4 CP, which pay
  // for any rebuilding, and is then left with these.
  void Begin(int chaos_cp = 0, int empire_cp = 0);
  // Both sides pass until the spending is over.
  void PassAll();
  // Plays turns in which nothing happens until this one has ended.
  void IdleThrough(int turn);

  // The referee's overrides.
  void Put(const std::string& army, const std::string& territory);
  void Give(const std::string& seat, const Lines& territories);

  // Puts the Swords of Chaos in Altdorf, and plays a turn up to their battle with Reikland.
  void AttackAltdorf();
  // Chaos reports a game with no losses, and the Empire confirms it.
  void Fight(const std::string& battle, const std::string& winner, const Faces& dice = {});

  // "praag fit", or "destroyed".
  std::string Army(const std::string& army) const;
  // "chaos DV1", or "unclaimed DV1".
  std::string Territory(const std::string& territory) const;
  int64_t Cp(const std::string& seat) const { return Balance("cp:" + seat); }
  // The seat whose go it is to spend.
  std::string Go() const;
  // One seat's lines of the battle sheets, each without its battle and seat.
  Lines Sheet(const std::string& seat) const;
};

}  // namespace muster::test
