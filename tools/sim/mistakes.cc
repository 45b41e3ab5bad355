#include "sim/mistakes.h"

#include <array>

#include "base/arguments.h"
#include "base/status.h"
#include "sim/checks.h"
#include "sim/failure.h"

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
void GoAgainstForm(const v1::Form& form, Mistake& mistake, Chance& chance) {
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
  const v1::Argument& argument = chance.Among(barred);
  SetArgument(mistake.order, argument.key(), argument.value());
  mistake.surely_refused = true;
}

void GarbleField(Mistake& mistake, Chance& chance) {
  auto& arguments = *mistake.order.mutable_arguments();
  if (arguments.empty()) return;
  const int index = static_cast<int>(chance.Between(0, arguments.size() - 1));
  if (chance.OneIn(3)) return arguments.DeleteSubrange(index, 1);
  arguments[index].set_value(chance.Among(kOddValues));
}

// Any member, and any verb, with its fields taken from any of its choices.
absl::Status GiveOutOfTurn(const Club& club, Mistake& mistake, Chance& chance) {
  mistake.giver = &chance.Among(club.members());
  ASSIGN_OR_RETURN(const std::vector<v1::Form> forms, FormsOf(*mistake.giver));
  const v1::Form& form = chance.Among(forms);
  mistake.order.Clear();
  mistake.order.set_verb(form.verb());
  mistake.override = form.override();
  mistake.surely_refused = form.has_unavailable();
  for (const v1::Field& field : form.fields()) {
    if (!field.required() || field.type() == v1::FIELD_TYPE_GROUP) continue;
    SetArgument(mistake.order, field.key(),
                field.choices().empty() ? "1" : chance.Among(field.choices()).value());
  }
  return absl::OkStatus();
}

void UseAnotherToken(const Club& club, Mistake& mistake, Chance& chance) {
  const Member& rightful = *mistake.giver;
  mistake.giver = &chance.Among(club.members());
  if (rightful.seat.empty() || chance.OneIn(2)) return;
  mistake.order.set_seat(rightful.seat);
  mistake.surely_refused = mistake.giver != &rightful && mistake.giver != &club.referee();
}

absl::StatusOr<Mistake> Spoil(const Club& club, const Filled& good, Chance& chance) {
  Mistake mistake{good.giver, good.order, good.form.override()};
  const int64_t way = chance.Between(1, 4);
  if (way == 1) GoAgainstForm(good.form, mistake, chance);
  if (way == 2) GarbleField(mistake, chance);
  if (way == 3) UseAnotherToken(club, mistake, chance);
  if (way == 4) RETURN_IF_ERROR(GiveOutOfTurn(club, mistake, chance));
  return mistake;
}

}  // namespace

absl::Status CheckMistake(const Club& club, const Filled& good, const Standing& standing,
                          Chance& chance) {
  ASSIGN_OR_RETURN(const Mistake mistake, Spoil(club, good, chance));
  ASSIGN_OR_RETURN(const int64_t head, club.Head());
  const std::string deed = absl::StrCat("`", Spelt(mistake.order), "` from ", mistake.giver->id);

  const absl::StatusOr<v1::Form> form = FormOf(*mistake.giver, mistake.order);
  const bool foretold = !form.ok() || form->has_problem();
  if (mistake.surely_refused && !foretold) {
    return Broken(deed, " is ruled out, but its form finds no problem");
  }
  const absl::Status answer =
      Give(*mistake.giver, mistake.order, mistake.override, /*validate_only=*/!foretold).status();
  if (foretold && answer.ok()) return Broken(deed, " was accepted, but its form has a problem");
  if (!foretold && !answer.ok()) {
    return Broken(deed, " has no problem in its form, but was refused: ", answer.message());
  }
  if (foretold) RETURN_IF_ERROR(CheckRefusal(answer, deed));
  return CheckUntouched(club, head, standing, absl::StrCat(deed, ", which was not carried out,"));
}

}  // namespace muster::sim
