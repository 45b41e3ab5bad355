// The built-in rules with one fault put in on purpose.
#pragma once

#include <memory>

#include "muster/rulebook.h"

namespace muster::sim {

enum class Flaw {
  kNone,
  kRefusesWhatItOffers,
  kOffersWhatIsUnavailable,
  kOffersNoChoices,
  kFormsForetellNoRefusal,
  kRefusalLeavesATrace,
  kDecidesWithoutAnEvent,
  kUndoLeavesATrace,
  kDecidesOtherwiseAfterUndo,
  kPaysDouble,
  kPostsOneSide,
  kWaitsForNobody,
  kWaitsForTheImpossible,
  kAmendsWrongly,
  kLosesStateInASnapshot,
  kThrows,
  kShowsAnId,
  kRefusesWithAFieldPath,
};

std::unique_ptr<Rulebook> RulebookWith(Flaw flaw);

}  // namespace muster::sim
