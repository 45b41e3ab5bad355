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

struct Mistake {
  const Member* giver = nullptr;
  v1::Order order;
  bool override = false;
  bool surely_refused = false;
};

void SetArgument(v1::Order& order, const std::string& key, const std::string& value) {
  for (v1::Argument& argument : *order.mutable_arguments()) {
    if (argument.key() == key) return argument.set_value(value);
  }
  *order.add_arguments() = MakeArgument(key, value);
}

// Something that the form rules out: a choice that is unavailable, or a number out of its range.
void GoAgainstForm(const v1::Form& form, Mistake& mistake, Random& random) {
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
  SetArgument(mistake.order, argument.key(), argument.value());
  mistake.surely_refused = true;
}

void GarbleField(Mistake& mistake, Random& random) {
  auto& arguments = *mistake.order.mutable_arguments();
  if (arguments.empty()) return;
  const int index = static_cast<int>(random.Between(0, arguments.size() - 1));
  if (random.OneIn(3)) return arguments.DeleteSubrange(index, 1);
  arguments[index].set_value(random.Among(kOddValues));
}

// Any member, and any verb, with its fields taken from any of its choices.
absl::Status GiveOutOfTurn(const SimCampaign& campaign, Mistake& mistake, Random& random) {
  mistake.giver = &random.Among(campaign.members());
  ASSIGN_OR_RETURN(const std::vector<v1::Form> forms, FormsOf(*mistake.giver));
  const v1::Form& form = random.Among(forms);
  mistake.order.Clear();
  mistake.order.set_verb(form.verb());
  mistake.override = form.override();
  mistake.surely_refused = form.has_unavailable();
  for (const v1::Field& field : form.fields()) {
    if (!field.required() || field.type() == v1::FIELD_TYPE_GROUP) continue;
    SetArgument(mistake.order, field.key(),
                field.choices().empty() ? "1" : random.Among(field.choices()).value());
  }
  return absl::OkStatus();
}

void UseAnotherToken(const SimCampaign& campaign, Mistake& mistake, Random& random) {
  const Member& rightful = *mistake.giver;
  mistake.giver = &random.Among(campaign.members());
  if (rightful.seat.empty() || random.OneIn(2)) return;
  mistake.order.set_seat(rightful.seat);
  mistake.surely_refused = mistake.giver != &rightful && mistake.giver != &campaign.referee();
}

absl::StatusOr<Mistake> Spoil(const SimCampaign& campaign, const Filled& good, Random& random) {
  Mistake mistake{good.giver, good.order, good.form.override()};
  const int64_t way = random.Between(1, 4);
  if (way == 1) GoAgainstForm(good.form, mistake, random);
  if (way == 2) GarbleField(mistake, random);
  if (way == 3) UseAnotherToken(campaign, mistake, random);
  if (way == 4) RETURN_IF_ERROR(GiveOutOfTurn(campaign, mistake, random));
  return mistake;
}

}  // namespace

absl::Status CheckMistake(const SimCampaign& campaign, const Filled& good, const Snapshot& snapshot,
                          Random& random) {
  ASSIGN_OR_RETURN(const Mistake mistake, Spoil(campaign, good, random));
  ASSIGN_OR_RETURN(const int64_t head, campaign.Head());
  const std::string deed = absl::StrCat("`", Spelt(mistake.order), "` from ", mistake.giver->id);

  const absl::StatusOr<v1::Form> form = FormOf(*mistake.giver, mistake.order);
  const bool foretold = !form.ok() || form->has_problem();
  if (mistake.surely_refused && !foretold) {
    return Broken(deed, " is ruled out, but its form finds no problem");
  }
  const absl::Status answer =
      Submit(*mistake.giver, mistake.order, mistake.override, /*validate_only=*/!foretold).status();
  if (foretold && answer.ok()) return Broken(deed, " was accepted, but its form has a problem");
  if (!foretold && !answer.ok()) {
    return Broken(deed, " has no problem in its form, but was refused: ", answer.message());
  }
  if (foretold) RETURN_IF_ERROR(CheckRefusal(answer, deed));
  return CheckUntouched(campaign, head, snapshot,
                        absl::StrCat(deed, ", which was not carried out,"));
}

}  // namespace muster::sim
