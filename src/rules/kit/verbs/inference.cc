#include "rules/kit/verbs/inference.h"

#include <algorithm>

#include "base/arguments.h"
#include "base/status.h"
#include "rules/kit/hooks/turn_rules.h"
#include "rules/kit/verbs/form_builder.h"
#include "rules/kit/verbs/partial_command.h"
#include "text/english.h"

namespace muster::rules {
namespace {

// Why `order` would be refused. It is much quicker to find than the form.
absl::Status ProblemOf(const v1::Order& order, const Verb& verb, const GameView& game) {
  ASSIGN_OR_RETURN(const PartialCommand given, PartialCommand::From(order, verb, game));
  RETURN_IF_ERROR(given.CheckComplete());
  return Permit(verb, given.command(), game);
}

// What the field `key` can be, if it is blank.
std::vector<std::string> OpenChoices(const v1::Form& form, const std::string& key) {
  std::vector<std::string> values;
  const auto field = std::ranges::find(form.fields(), key, &v1::Field::key);
  if (field == form.fields().end() || !field->value().empty()) return values;
  for (const v1::Choice& choice : field->choices()) {
    if (!choice.has_unavailable()) values.push_back(choice.value());
  }
  return values;
}

}  // namespace

std::optional<v1::Order> WithOnlyChoices(const v1::Order& order, const Verb& verb,
                                         const GameView& game, const v1::Form* form) {
  if (!game.hooks().turn->seating().open_play || order.has_command()) return std::nullopt;
  std::optional<v1::Order> filled;
  for (int fields = verb.type->field_count() + verb.declared_fields; fields > 0; --fields) {
    const v1::Order& so_far = filled ? *filled : order;
    const absl::Status problem = ProblemOf(so_far, verb, game);
    if (problem.ok() || DetailOf(problem).reason() != "MISSING_FIELD") break;
    const std::string key = DetailOf(problem).field();
    const std::vector<std::string> values =
        form != nullptr && !filled ? OpenChoices(*form, key)
                                   : OpenChoices(FormBuilder::FormOf(so_far, verb, game), key);
    // A field that was sent blank was not left out.
    if (values.size() != 1 || std::ranges::count(so_far.arguments(), key, &v1::Argument::key) > 0)
      break;
    if (!filled) filled = order;
    *filled->add_arguments() = MakeArgument(key, values.front());
  }
  return filled;
}

absl::Status WithChoicesAsHint(const absl::Status& refusal, const v1::Order& order,
                               const Verb& verb, const GameView& game) {
  constexpr size_t kMostListed = 8;
  const v1::Refusal detail = DetailOf(refusal);
  if (!game.hooks().turn->seating().open_play || detail.reason() != "MISSING_FIELD") return refusal;
  const v1::Form form = FormBuilder::FormOf(order, verb, game);
  if (form.has_unavailable())
    return Refusal(absl::StatusCode::kFailedPrecondition, form.unavailable());
  const std::vector<std::string> values = OpenChoices(form, detail.field());
  if (values.empty() || values.size() > kMostListed) return refusal;
  return Refusal(refusal).TryTyping(detail.field(), "=", Listed(values, "or"));
}

void JudgeWithOnlyChoices(const v1::Order& order, const Verb& verb, const GameView& game,
                          v1::Form& form) {
  if (form.problem().reason() != "MISSING_FIELD" || form.has_unavailable()) return;
  const std::optional<v1::Order> filled = WithOnlyChoices(order, verb, game, &form);
  if (!filled) return;
  const absl::Status problem = ProblemOf(*filled, verb, game);
  form.clear_problem();
  if (!problem.ok()) *form.mutable_problem() = DetailOf(problem);
}

}  // namespace muster::rules
