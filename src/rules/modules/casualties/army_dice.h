// One army's private dice on one occasion.
#pragma once

#include <map>
#include <string>

#include "rules/modules/casualties/casualties.h"

namespace muster::rules::casualties {

// A timer's roll, and the turn at whose start it runs out.
struct Wait {
  int roll = 0;
  int until = 0;
};

// A model, a wound or an item that dice are rolled for.
struct Subject {
  std::string place;  // Among all of the army's: "3rd model", "1st wound of a model".
  std::string name;   // Among its own unit's: "knights / 1st model".
};

class ArmyDice {
 public:
  // `who` is "model" or "caster", since an army's casters roll apart from the rest.
  ArmyDice(GameUpdate& update, std::string occasion, ArmyInfo army, std::string who)
      : update_(update),
        occasion_(std::move(occasion)),
        army_(std::move(army)),
        who_(std::move(who)) {}

  GameUpdate& update() const { return update_; }
  const std::string& occasion() const { return occasion_; }
  const ArmyInfo& army() const { return army_; }
  const Casualties& casualties() const { return Casualties::In(update_); }

  // A roll is labelled by its subject's place in a fixed order, so no way of naming or arranging
  // the same fallen gets other dice. `unit` says whose it is.
  Subject NextModel(const std::string& unit);
  Subject Next(const std::string& thing, const std::string& unit);

  int RollD6(const Subject& subject);
  Wait RollWait(const Subject& subject, int extra_dice = 0);
  void EmitPrivate(const google::protobuf::Message& event) {
    update_.EmitPrivate(army_.seat, event);
  }

 private:
  int Roll(Dice dice, const char* roll, const Subject& subject);
  Subject Count(const std::string& what, const std::string& unit);

  GameUpdate& update_;
  std::string occasion_;
  ArmyInfo army_;
  std::string who_;
  std::map<std::string, int> counts_;
};

}  // namespace muster::rules::casualties
