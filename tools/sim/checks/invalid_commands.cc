#include "sim/checks/invalid_commands.h"

#include <array>

#include "base/arguments.h"
#include "base/status.h"
#include "sim/checks/failure.h"
#include "sim/checks/invariants.h"

namespace muster::sim {
namespace {

constexpr std::array kOddValues = {"",  "0",          "-1",   "1000000001", "99999999999999999999",
                                   "7", "no-such-id", "true", "\x01\n",     "referee"};

struct InvalidCommand {
  const Member* giver = nullptr;
  v1::Order command;
  bool override = false;
  bool surely_refused = false;
};

void SetArgument(v1::Order& command, const std::string& key, const std::string& value) {
  for (v1::Argument& argument : *command.mutable_arguments()) {
    if (argument.key() == key) return argument.set_value(value);
  }
  *command.add_arguments() = MakeArgument(key, value);
}

// Something that the form rules out: a choice that is unavailable, or a number out of its range.
void GoAgainstForm(const v1::Form& form, InvalidCommand& invalid, Random& random) {
  std::vector<v1::Argument> barred;
  for (const v1::Field& field : form.fields()) {
    for (const v1::Choice& choice : field.choices()) {
      if (choice.has_unavailable()) barred.push_back(MakeArgument(field.key(), choice.value()));
    }
    if (field.type() != v1::FIELD_TYPE_NUMBER) continue;
    barred.push_back(MakeArgument(field.key(), absl::StrCat(field.min() - 1)));
    barred.push_back(MakeArgument(field.key(), absl::StrCat(field.max() + 1)));
  }
  barred.push_back(MakeArgument("no_such_field", "1"));
  const v1::Argument& argument = random.Among(barred);
  SetArgument(invalid.command, argument.key(), argument.value());
  invalid.surely_refused = true;
}

void GarbleField(InvalidCommand& invalid, Random& random) {
  auto& arguments = *invalid.command.mutable_arguments();
  if (arguments.empty()) return;
  const int index = static_cast<int>(random.Between(0, arguments.size() - 1));
  if (random.OneIn(3)) return arguments.DeleteSubrange(index, 1);
  arguments[index].set_value(random.Among(kOddValues));
}

// Any member, and any verb, with its fields taken from any of its choices.
absl::Status SubmitOutOfTurn(const SimCampaign& campaign, InvalidCommand& invalid, Random& random) {
  invalid.giver = &random.Among(campaign.members());
  ASSIGN_OR_RETURN(const std::vector<v1::Form> forms, FormsOf(*invalid.giver));
  const v1::Form& form = random.Among(forms);
  invalid.command.Clear();
  invalid.command.set_verb(form.verb());
  invalid.override = form.override();
  invalid.surely_refused = form.has_unavailable();
  for (const v1::Field& field : form.fields()) {
    if (!field.required() || field.type() == v1::FIELD_TYPE_GROUP) continue;
    SetArgument(invalid.command, field.key(),
                field.choices().empty() ? "1" : random.Among(field.choices()).value());
  }
  return absl::OkStatus();
}

void UseAnotherToken(const SimCampaign& campaign, InvalidCommand& invalid, Random& random) {
  const Member& rightful = *invalid.giver;
  invalid.giver = &random.Among(campaign.members());
  if (rightful.seat.empty() || random.OneIn(2)) return;
  invalid.command.set_seat(rightful.seat);
  invalid.surely_refused = invalid.giver != &rightful && invalid.giver != &campaign.referee();
}

absl::StatusOr<InvalidCommand> MakeInvalid(const SimCampaign& campaign, const Filled& good,
                                           Random& random) {
  InvalidCommand invalid{good.giver, good.command, good.form.override()};
  const int64_t way = random.Between(1, 4);
  if (way == 1) GoAgainstForm(good.form, invalid, random);
  if (way == 2) GarbleField(invalid, random);
  if (way == 3) UseAnotherToken(campaign, invalid, random);
  if (way == 4) RETURN_IF_ERROR(SubmitOutOfTurn(campaign, invalid, random));
  return invalid;
}

}  // namespace

absl::Status CheckInvalidCommand(const SimCampaign& campaign, const Filled& good,
                                 const Observation& observation, Random& random) {
  ASSIGN_OR_RETURN(const InvalidCommand invalid, MakeInvalid(campaign, good, random));
  for (const char* typed : {"no-such-id", "no_such_field"}) campaign.wording().Allow(typed);
  ASSIGN_OR_RETURN(const int64_t head, campaign.Head());
  const std::string action =
      absl::StrCat("`", CommandText(invalid.command), "` from ", invalid.giver->id);

  const absl::StatusOr<v1::Form> form = FormOf(*invalid.giver, invalid.command);
  const bool predicted = !form.ok() || form->has_problem();
  if (invalid.surely_refused && !predicted) {
    return CheckFailed(action, " is ruled out, but its form finds no problem");
  }
  const absl::Status answer =
      Submit(*invalid.giver, invalid.command, invalid.override, /*validate_only=*/!predicted)
          .status();
  if (predicted && answer.ok()) {
    return CheckFailed(action, " was accepted, but its form has a problem");
  }
  if (!predicted && !answer.ok()) {
    return CheckFailed(action, " has no problem in its form, but was refused: ", answer.message());
  }
  if (predicted) RETURN_IF_ERROR(CheckRefusal(answer, action));
  return CheckUntouched(campaign, head, observation,
                        absl::StrCat(action, ", which was not carried out,"));
}

}  // namespace muster::sim
