// For a module that follows single models through battles.
#pragma once

#include <string>
#include <vector>

#include "rules/kit/battles/battle.h"
#include "rules/kit/verbs/form_builder.h"

namespace muster::rules::battles {

using FallenRows = google::protobuf::RepeatedPtrField<pb::Fallen>;

// With such a module in the game, each side lists its own fallen in private, and an army loses the
// points of those that do not recover.
class CasualtyRules {
 public:
  virtual ~CasualtyRules() = default;

  // Whether `side` may list its fallen at all.
  virtual absl::Status CheckFitToFight(const GameView& game, const Side& side) const = 0;

  // Whether `army` has any model that could be listed.
  virtual bool HasAnyToFall(const GameView& game, const Side& side,
                            const std::string& army) const = 0;

  // What a command's `fallen` rows mean, with one item for each unit. They name whole models.
  virtual absl::StatusOr<std::vector<Fallen>> Identify(const GameView& game, const Side& side,
                                                       const FallenRows& rows) const = 0;
  // Fills in the `fallen` rows of a form, which needs at least `fewest` of them.
  virtual void OfferFallen(const GameView& game, const Side& side, const FallenRows& rows,
                           int fewest, FormBuilder& form) const = 0;
  // The same two for a game on the table, whose rows may also tell of wounds, routs and items.
  virtual absl::StatusOr<std::vector<Fallen>> ReadAftermath(const GameView& game, const Side& side,
                                                            const FallenRows& rows) const = 0;
  virtual void OfferAftermath(const GameView& game, const Side& side, const FallenRows& rows,
                              int fewest, FormBuilder& form) const = 0;

  virtual int64_t Worth(const Fallen& fallen) const = 0;
  // "2 × Knights".
  virtual std::string InWords(const Fallen& fallen) const = 0;

  // Rolls for those of one army's fallen on whom other armies' rolls depend, and returns the rest.
  virtual std::vector<Fallen> RollForCasters(GameUpdate& update, const std::string& battle,
                                             const ArmyInfo& army,
                                             std::vector<Fallen> fallen) const = 0;
  // Rolls for the fallen of one army, its casters first.
  virtual void RollCasualties(GameUpdate& update, const std::string& battle, const ArmyInfo& army,
                              const std::vector<Fallen>& fallen) const = 0;
  // Eliminates all that is on an army's roster with no casualty roll, and starts the timers.
  virtual void WipeOut(GameUpdate& update, const std::string& battle,
                       const ArmyInfo& army) const = 0;
  // The points that those rolls eliminated, in the latest battle that had any.
  virtual int64_t Eliminated(const std::string& battle, const std::string& army) const = 0;
};

}  // namespace muster::rules::battles
