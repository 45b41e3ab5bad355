#include "server/rules_check/form_filler.h"

#include <algorithm>
#include <set>

#include "absl/strings/ascii.h"
#include "muster/refusal.h"

namespace muster::server::rules_check {
namespace {

bool IsGiven(const v1::Field& field, const CommandLine& command) {
  const Arguments& given = command.order.arguments();
  return std::ranges::find(given, field.key(), &v1::Argument::key) != given.end();
}

// The rows of a group are left empty.
bool IsOpen(const v1::Field& field, const CommandLine& command) {
  return field.type() != v1::FIELD_TYPE_GROUP && !IsGiven(field, command);
}

// Mostly small, as people's are, since a bound may be a thousand million.
int64_t NumberFor(const v1::Field& field, Random& random) {
  constexpr int64_t kSmall = 5;
  constexpr int64_t kLarge = 2'000;
  const int64_t from = field.min() < -kLarge ? std::min(-kSmall, field.max()) : field.min();
  const int64_t span = std::clamp<int64_t>(field.max() - from, 0, kLarge);
  if (span < kLarge && random.OneIn(4)) return from + span;
  const int64_t most = random.OneIn(2) ? kSmall : random.OneIn(2) ? 20 * kSmall : kLarge;
  return from + random.UpTo(std::min(span, most));
}

std::optional<std::string> ValueFor(const v1::Field& field, Random& random) {
  if (field.type() == v1::FIELD_TYPE_CHOICE || !field.choices().empty()) {
    std::vector<std::string> open;
    for (const v1::Choice& choice : field.choices()) {
      if (!choice.has_unavailable()) open.push_back(choice.value());
    }
    return open.empty() ? std::nullopt : std::optional(random.Among(open));
  }
  if (field.type() == v1::FIELD_TYPE_FLAG) return random.OneIn(2) ? "true" : "false";
  if (field.type() == v1::FIELD_TYPE_NUMBER) return absl::StrCat(NumberFor(field, random));
  return absl::StrCat("Name", random.UpTo(999));
}

class FormFiller {
 public:
  FormFiller(const TrialCampaign& campaign, Random& random)
      : campaign_(campaign), random_(random) {}

  FilledForm Fill(const CommandLine& start, int tries) && {
    filled_.command = start;
    const v1::Form blank = Look();
    if (blank.has_unavailable()) {
      filled_.refusal = blank.unavailable();
      return std::move(filled_);
    }
    do {
      filled_.command = start;
      filled_.refusal = TryOnce(blank);
    } while (filled_.refusal && --tries > 0 && !blank.fields().empty());
    return std::move(filled_);
  }

 private:
  // It looks from the top each time, since a later field may have made an earlier one necessary.
  std::optional<v1::Refusal> TryOnce(v1::Form form) {
    std::set<std::string> left_out;
    const auto is_next = [&](const v1::Field& field) {
      return IsOpen(field, filled_.command) &&
             (field.required() || !left_out.contains(field.key()));
    };
    for (;;) {
      const auto field = std::ranges::find_if(form.fields(), is_next);
      if (field == form.fields().end()) break;
      const bool wanted = field->required() || random_.OneIn(2);
      const std::optional<std::string> value = wanted ? ValueFor(*field, random_) : std::nullopt;
      if (value.has_value()) {
        filled_.has_free_text |= field->type() == v1::FIELD_TYPE_TEXT;
        *filled_.command.order.add_arguments() = MakeArgument(field->key(), *value);
        form = Look();
      } else if (field->required()) {
        return field->choices().empty() ? form.problem() : field->choices(0).unavailable();
      } else {
        left_out.insert(field->key());
      }
    }
    return form.has_problem() ? std::optional(form.problem()) : std::nullopt;
  }

  v1::Form Look() {
    absl::StatusOr<v1::Form> form = campaign_.FormOf(filled_.command);
    if (!form.ok()) {
      v1::Form refused;
      *refused.mutable_unavailable() = *refused.mutable_problem() = DetailOf(form.status());
      return refused;
    }
    for (ScriptError& error : ScriptErrorsIn(*form)) {
      if (!errors_seen_.insert(error.key()).second) continue;
      CommandLine command = filled_.command;
      command.order.mutable_arguments()->MergeFrom(error.choice);
      filled_.script_errors.emplace_back(std::move(error), std::move(command));
    }
    return *std::move(form);
  }

  const TrialCampaign& campaign_;
  Random& random_;
  FilledForm filled_;
  std::set<std::string> errors_seen_;
};

}  // namespace

FilledForm FillForm(const CommandLine& start, int tries, const TrialCampaign& campaign,
                    Random& random) {
  return FormFiller(campaign, random).Fill(start, tries);
}

CommandLine Completed(CommandLine command, const TrialCampaign& campaign) {
  Random random(0);
  for (;;) {
    const v1::Form form = campaign.FormOf(command).value_or(v1::Form());
    const auto field = std::ranges::find_if(form.fields(), [&](const v1::Field& each) {
      return each.required() && IsOpen(each, command);
    });
    if (field == form.fields().end()) return command;
    std::optional<std::string> value = ValueFor(*field, random);
    if (!value.has_value() && !field->choices().empty()) value = field->choices(0).value();
    if (!value.has_value()) return command;
    *command.order.add_arguments() = MakeArgument(field->key(), *value);
  }
}

std::string CauseKey(const v1::Refusal& refusal) {
  std::string key = refusal.sentence();
  std::erase_if(key, absl::ascii_isdigit);
  return key;
}

}  // namespace muster::server::rules_check
