// Magic items that are used up or destroyed, and their replacements.
#pragma once

#include <string>
#include <vector>

#include "rules/modules/casualties/army_dice.h"

namespace muster::rules::casualties {

// An item that is to be replaced.
struct SpentItem {
  pb::ItemPlace place;
  Subject subject;  // Of its rolls.
};

// Deals with the items that one unit used or had destroyed, and adds to `spent`.
void SettleItems(ArmyDice& dice, const battles::Fallen& fallen, std::vector<SpentItem>& spent);

// Starts its timer, unless its bearer is gone: it then comes with his replacement.
void AwaitItem(ArmyDice& dice, const SpentItem& item);

// Gives their bearers the items whose timers have run out.
void DeliverItems(GameUpdate& update);

}  // namespace muster::rules::casualties
