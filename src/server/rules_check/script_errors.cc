#include "server/rules_check/script_errors.h"

#include <regex>

#include "muster/refusal.h"

namespace muster::server::rules_check {
namespace {

ScriptError ErrorSaying(const std::string& sentence) {
  static const std::regex place(R"(\bline (\d{1,9})\b(: )?)");
  ScriptError error{.sentence = sentence, .cause = sentence};
  if (std::smatch match; std::regex_search(sentence, match, place)) {
    error.line = std::stoi(match[1]);
    if (match[2].matched) error.cause = match.suffix();
  }
  return error;
}

void Append(const ScriptErrors& more, ScriptErrors& errors) {
  errors.insert(errors.end(), more.begin(), more.end());
}

}  // namespace

ScriptErrors ScriptErrorsIn(const v1::Refusal& refusal) {
  if (refusal.reason() != kScriptErrorReason) return {};
  return {ErrorSaying(refusal.sentence())};
}

ScriptErrors ScriptErrorsIn(const v1::Form& form) {
  ScriptErrors errors;
  for (const v1::Field& field : form.fields()) {
    for (const v1::Choice& choice : field.choices()) {
      for (ScriptError& error : ScriptErrorsIn(choice.unavailable())) {
        if (field.value().empty()) error.choice.Add(MakeArgument(field.key(), choice.value()));
        errors.push_back(std::move(error));
      }
    }
  }
  Append(ScriptErrorsIn(form.unavailable()), errors);
  Append(ScriptErrorsIn(form.problem()), errors);
  return errors;
}

ScriptErrors ScriptErrorsIn(const ShownEntries& entries) {
  ScriptErrors errors;
  for (const v1::ShownEntry& entry : entries) {
    for (const v1::ShownEvent& event : entry.events()) {
      if (event.kind() != "script-failed") continue;
      // A secret one follows a public one that left the cause out.
      (event.secret() ? errors.back() : errors.emplace_back()) = ErrorSaying(event.sentence());
    }
  }
  return errors;
}

ScriptErrors ScriptErrorsIn(const v1::View& view) {
  ScriptErrors errors;
  for (const v1::Fact& fact : view.facts()) {
    if (fact.key() == "script-error") errors.push_back(ErrorSaying(fact.value().text()));
  }
  return errors;
}

ScriptErrors ScriptErrorsAfter(const CommandLine& command,
                               const absl::StatusOr<ShownEntries>& outcome,
                               const TrialCampaign& campaign) {
  if (outcome.ok()) {
    ScriptErrors errors = ScriptErrorsIn(*outcome);
    Append(ScriptErrorsIn(campaign.View().value_or(v1::View())), errors);
    return errors;
  }
  ScriptErrors errors = ScriptErrorsIn(DetailOf(outcome.status()));
  Append(ScriptErrorsIn(campaign.FormOf(command).value_or(v1::Form())), errors);
  return errors;
}

}  // namespace muster::server::rules_check
