#include "sim/players/form_filler.h"

#include <algorithm>
#include <array>
#include <bit>

#include "absl/strings/ascii.h"
#include "base/arguments.h"
#include "base/status.h"
#include "sim/checks/failure.h"
#include "sim/players/place_weights.h"

namespace muster::sim {
namespace {

// Few, so that names meet again; and some that an export must take care over.
constexpr std::array kTexts = {"Halberdiers", "Ogres", "Grünburg Guard", "=1st \"Own\"; Foot"};

// Whether `key` is a row of a group, or a field in one.
bool IsInRow(const std::string& key) { return key.find('.') != std::string::npos; }

enum Size { kLeast, kSmall, kAnyMagnitude, kAnyNumber, kMost };

}  // namespace

absl::StatusOr<Filled> FormFiller::Fill(const Member& giver, const v1::Form& blank) {
  filled_ = {.giver = &giver, .form = blank};
  filled_.command.set_verb(blank.verb());
  wanted_.clear();
  for (const char* text : kTexts) giver.wording->Allow(text);
  while (const v1::Field* field = NextField(filled_.form.fields())) {
    const std::optional<std::string> value = ValueFor(*field);
    if (value.has_value()) {
      *filled_.command.add_arguments() = MakeArgument(field->key(), *value);
      ASSIGN_OR_RETURN(filled_.form, FormOf(giver, filled_.command));
    } else if (field->required()) {
      return CheckFailed("the form of `", CommandText(filled_.command), "` requires ", field->key(),
                         " and offers ", giver.id, " no value for it");
    } else {
      wanted_[field->key()] = false;
    }
  }
  RETURN_IF_ERROR(ReplaceRefusedText());
  if (filled_.form.has_problem()) {
    return CheckFailed(
        giver.id, " filled in `", CommandText(filled_.command),
        "` from its form's offers, and it has a problem: ", filled_.form.problem().sentence());
  }
  return std::move(filled_);
}

// A form cannot list the texts that it would refuse, such as a name that is taken. For a text with
// a notation of its own, the refusal gives an example.
absl::Status FormFiller::ReplaceRefusedText() {
  for (v1::Argument& argument : *filled_.command.mutable_arguments()) {
    if (argument.key() != filled_.form.problem().field() ||
        std::ranges::count(kTexts, argument.value()) == 0) {
      continue;
    }
    const std::string example = filled_.form.problem().hint();
    const std::string text = argument.value();
    do {
      argument.set_value(absl::StrCat(text, " ", ++fresh_texts_));
      ASSIGN_OR_RETURN(filled_.form, FormOf(*filled_.giver, filled_.command));
    } while (filled_.form.problem().reason() == "NAME_TAKEN" ||
             filled_.form.problem().reason() == "NO_CHANGE");
    if (argument.key() != filled_.form.problem().field()) continue;
    argument.set_value(example);
    ASSIGN_OR_RETURN(filled_.form, FormOf(*filled_.giver, filled_.command));
  }
  return absl::OkStatus();
}

// It looks from the top each time, since a later field may have made an earlier one necessary.
const v1::Field* FormFiller::NextField(const FormFields& fields) {
  const auto& given = filled_.command.arguments();
  for (const v1::Field& field : fields) {
    if (field.type() == v1::FIELD_TYPE_GROUP) {
      if (const v1::Field* inner = NextInGroup(field)) return inner;
    } else if (std::ranges::find(given, field.key(), &v1::Argument::key) == given.end() &&
               (field.required() || Wants(field.key()))) {
      return &field;
    }
  }
  return nullptr;
}

const v1::Field* FormFiller::NextInGroup(const v1::Field& group) {
  for (int row = 0; row < group.rows_size(); ++row) {
    const bool blank = row + 1 == group.rows_size();
    if (blank && row >= group.max()) break;
    if (blank && row >= group.min() && !Wants(absl::StrCat(group.key(), ".", row))) break;
    if (const v1::Field* field = NextField(group.rows(row).fields())) return field;
  }
  return nullptr;
}

bool FormFiller::Wants(const std::string& key) {
  const auto [wanted, is_new] = wanted_.try_emplace(key);
  if (!is_new) return wanted->second;
  if (IsInRow(key) && random_.FillsEveryColumn()) {
    const bool later_row = absl::ascii_isdigit(key.back()) && !key.ends_with(".0");
    wanted->second = later_row == random_.OneIn(5);
  } else {
    wanted->second = random_.Between(0, 3) <= random_.Bias("with " + Subject(key), 2);
  }
  return wanted->second;
}

std::optional<std::string> FormFiller::ValueFor(const v1::Field& field) {
  if (field.type() == v1::FIELD_TYPE_CHOICE || !field.choices().empty()) return ChoiceFor(field);
  if (field.type() == v1::FIELD_TYPE_FLAG) return random_.OneIn(2) ? "true" : "false";
  if (field.type() == v1::FIELD_TYPE_TEXT) return random_.Among(kTexts);
  if (field.min() > field.max()) return std::nullopt;
  // Sides can only agree on a number if one sometimes echoes the other.
  const auto [last, is_new] = last_numbers_.try_emplace(Subject(field.key()));
  const bool fits = !is_new && last->second >= field.min() && last->second <= field.max();
  if (!fits || !random_.OneIn(3)) last->second = NumberFor(field);
  return absl::StrCat(last->second);
}

std::optional<std::string> FormFiller::ChoiceFor(const v1::Field& field) {
  std::vector<const v1::Choice*> open;
  std::vector<int64_t> weights;
  for (const v1::Choice& choice : field.choices()) {
    if (choice.has_unavailable()) continue;
    open.push_back(&choice);
    weights.push_back(WeightOf(field, choice));
  }
  if (open.empty()) return std::nullopt;
  const v1::Choice& chosen = *open[random_.Weighted(weights)];
  ++TimesChosen(field, chosen);
  return chosen.value();
}

// On the map, a seat is biased either towards the enemy or towards where it has been least. Other
// choices have one bias for the whole campaign, so that one side tends to win the battles.
int64_t FormFiller::WeightOf(const v1::Field& field, const v1::Choice& choice) {
  const Member& giver = *filled_.giver;
  if (std::ranges::count(view_.seats(), choice.value(), &v1::Seat::id) > 0) {
    return random_.IsUnderdog(choice.value()) ? 4 : 64;
  }
  if (choice.place().empty()) {
    return 1 << 2 * random_.Bias(absl::StrCat(field.key(), "=", choice.value()), 3);
  }
  if (random_.Bias(giver.id + " hunts", 1) == 1) {
    return PlaceWeight(view_.map(), choice.place(), giver.seat);
  }
  const int64_t times = 1 + TimesChosen(field, choice);
  return 1 + 1'000'000 / (times * times * times);
}

int& FormFiller::TimesChosen(const v1::Field& field, const v1::Choice& choice) {
  return times_chosen_[absl::StrCat(filled_.giver->id, " ", Subject(field.key()), "=",
                                    choice.value())];
}

int64_t FormFiller::NumberFor(const v1::Field& field) {
  const int64_t span = field.max() - field.min();
  if (IsInRow(field.key()) && random_.FillsEveryColumn()) {
    return field.min() + random_.Between(0, std::min<int64_t>(span, 2));
  }
  const int64_t size = random_.OneIn(4) ? random_.Between(kLeast, kMost)
                                        : random_.Bias("size " + Subject(field.key()), kMost);
  if (size == kLeast) return field.min();
  if (size == kMost) return field.max();
  int64_t most = span;
  if (size == kSmall) most = std::min<int64_t>(span, 5);
  if (size == kAnyMagnitude) {
    most >>= random_.Between(0, static_cast<int64_t>(std::bit_width(static_cast<uint64_t>(span))));
  }
  return field.min() + random_.Between(0, most);
}

// A field of this verb, whatever its row.
std::string FormFiller::Subject(const std::string& key) const {
  std::string subject = absl::StrCat(filled_.command.verb(), " ", key);
  std::erase_if(subject, absl::ascii_isdigit);
  return subject;
}

}  // namespace muster::sim
