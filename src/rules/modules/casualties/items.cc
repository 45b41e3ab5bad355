#include "rules/modules/casualties/items.h"

namespace muster::rules::casualties {
namespace {

pb::ItemPlace PlaceOf(const std::string& army, const std::string& unit, const Item& item) {
  return Make<pb::ItemPlace>({.army = army, .unit = unit, .item = item.id, .name = item.name});
}

// Returns whether that was its last use.
bool UseItem(ArmyDice& dice, const SpentItem& spent, const Item& item, int times) {
  pb::ItemUsed used;
  *used.mutable_item() = spent.place;
  used.set_times(std::min(times, item.uses - item.used));
  used.set_left(item.uses - item.used - used.times());
  dice.EmitPrivate(used);
  return used.left() == 0;
}

pb::Fate DestroyItem(ArmyDice& dice, const SpentItem& spent, const Item& item) {
  const pb::Settings& settings = dice.casualties().settings();
  pb::ItemDestroyed destroyed;
  destroyed.set_battle(dice.occasion());
  *destroyed.mutable_item() = spent.place;
  destroyed.set_fate(settings.item_loss() == pb::ITEM_LOSS_GONE ? pb::FATE_GONE : pb::FATE_BACK);
  const bool replaced = settings.item_loss() == pb::ITEM_LOSS_REPLACED;
  if (replaced || settings.item_loss() == pb::ITEM_LOSS_ROLLED) {
    destroyed.set_roll(dice.RollD6(spent.subject));
    if (destroyed.roll() >= settings.eliminated_on()) {
      destroyed.set_fate(replaced ? pb::FATE_AWAITED : pb::FATE_GONE);
    }
  }
  if (destroyed.fate() == pb::FATE_GONE) destroyed.set_points(item.points);
  dice.EmitPrivate(destroyed);
  return destroyed.fate();
}

}  // namespace

void SettleItems(ArmyDice& dice, const battles::Fallen& fallen, std::vector<SpentItem>& spent) {
  const Unit* unit = dice.casualties().FindUnit(fallen.army, fallen.unit);
  if (unit == nullptr) return;
  const std::vector<Item> items = unit->gear.items;
  for (const Item& item : items) {
    const bool used = fallen.used.contains(item.id);
    const bool destroyed = fallen.destroyed.contains(item.id);
    if (!item.at_hand() || (!used && !destroyed)) continue;
    SpentItem one{PlaceOf(fallen.army, fallen.unit, item),
                  dice.Next("item", fallen.unit + " / " + item.id)};
    const bool emptied = used && UseItem(dice, one, item, fallen.used.at(item.id));
    const pb::Fate fate = destroyed ? DestroyItem(dice, one, item) : pb::FATE_BACK;
    if (fate == pb::FATE_AWAITED || (emptied && fate != pb::FATE_GONE)) {
      spent.push_back(std::move(one));
    }
  }
}

void AwaitItem(ArmyDice& dice, const SpentItem& item) {
  if (dice.casualties().FindUnit(item.place.army(), item.place.unit()) == nullptr) return;
  const Wait wait = dice.RollWait(item.subject);
  pb::ItemAwaited awaited;
  *awaited.mutable_item() = item.place;
  awaited.set_roll(wait.roll);
  awaited.set_back_turn(wait.until);
  dice.EmitPrivate(awaited);
}

void DeliverItems(GameUpdate& update) {
  for (const ArmyInfo& army : update.map().Armies()) {
    const Roster* roster = Casualties::In(update).RosterOf(army.id);
    if (roster == nullptr) continue;
    for (const Unit& unit : roster->units) {
      for (const Item& item : unit.gear.items) {
        if (item.at_hand() || item.back_turn > update.turn()) continue;
        pb::ItemReplaced replaced;
        *replaced.mutable_item() = PlaceOf(army.id, unit.profile.id, item);
        update.EmitPrivate(army.seat, replaced);
      }
    }
  }
}

}  // namespace muster::rules::casualties
