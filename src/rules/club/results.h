// Reading and offering the result of a game, for reports and rulings alike.
#pragma once

#include <string>

#include "rules/club/rules.h"

namespace muster::rules::club {

// If it is `graded`, a win needs one of the club's grades, if there are any.
absl::StatusOr<battles::Result> ReadOutcome(const GameView& game, const battles::Battle& battle,
                                            const std::string& winner, const std::string& grade,
                                            bool graded);
// Fills in a form's `winner` and `grade`.
void OfferOutcome(const GameView& game, const battles::Battle& battle, const std::string& winner,
                  bool graded, FormBuilder& form);

// `key` is the field that gave it.
absl::Status AddScore(const GameView& game, const battles::Battle& battle, const std::string& seat,
                      int64_t score, const std::string& key, battles::Result& result);

}  // namespace muster::rules::club
