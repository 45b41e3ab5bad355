// In open play, a field with only one possible value may be left out.
#pragma once

#include <optional>

#include "rules/kit/core/context.h"
#include "rules/kit/verbs/verb.h"

namespace muster::rules {

// `order` with such fields filled in, or nothing if it has left none out. `form` is its form, if
// that is at hand.
std::optional<v1::Order> WithOnlyChoices(const v1::Order& order, const Verb& verb,
                                         const GameView& game, const v1::Form* form = nullptr);

// If `refusal` is for a field that `order` lacks and that has a few choices, it names them as its
// hint. If that has none, it says why.
absl::Status WithChoicesAsHint(const absl::Status& refusal, const v1::Order& order,
                               const Verb& verb, const GameView& game);

// Gives `form`, which is that of `order`, the problem that it would have with them filled in.
void JudgeWithOnlyChoices(const v1::Order& order, const Verb& verb, const GameView& game,
                          v1::Form& form);

}  // namespace muster::rules
