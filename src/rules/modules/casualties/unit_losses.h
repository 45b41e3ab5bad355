// What befell one unit of a roster, as the rows of a list tell it.
#pragma once

#include <string>

#include "rules/modules/casualties/casualties.h"

namespace muster::rules::casualties {

// Whether a list names whole models, or tells of wounds, routs and items too.
enum class Telling { kModels, kEverything };

class UnitLosses {
 public:
  UnitLosses(const GameView& game, const std::string& army, const Unit& unit, Telling telling);

  // How many more rolls the whole list may call for.
  int room() const { return room_; }
  void set_room(int room) { room_ = room; }

  absl::Status Add(const battles::pb::Fallen& row, int index);
  // Wounds that come to whole models count as those.
  battles::Fallen fallen() const;

  // Whether another row could say anything.
  bool HasMore() const;
  void OfferRow(const battles::pb::Fallen& row, int index, FormBuilder& form) const;

 private:
  // Why `field` does not apply to this unit; null if it does.
  const char* Objection(const std::string& field) const;
  absl::Status AddLosses(const battles::pb::Fallen& row, int index);
  absl::Status AddItems(const battles::pb::Fallen& row, int index);
  void OfferItems(const battles::pb::Fallen& row, int index, FormBuilder& form) const;

  // These are of what the rows so far leave.
  int WoundsLeft() const;
  int ModelsLeft() const;
  bool CanBeDestroyed(const Item& item) const;
  int UsesLeft(const Item& item) const;

  const GameView* game_;
  const Unit* unit_;
  Telling telling_;
  int room_ = kMostModels;
  battles::Fallen told_;  // Its `wounds` are only those besides the fallen's.
};

// The list would pass `kMostModels`, although the army could have lost that many.
absl::Status ListIsFull(const std::string& key, int64_t most);

// For a row that can name whole models and no more. `why` follows any other field's key.
absl::Status CheckModelsAlone(const battles::pb::Fallen& row, int index, const char* why);
void OfferModelsAlone(const battles::pb::Fallen& row, int index, FormBuilder& form);

absl::Status TooManyFallen(const GameView& game, const battles::Fallen& some,
                           const std::string& key, int64_t most);

}  // namespace muster::rules::casualties
