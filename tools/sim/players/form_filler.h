// Fills in a form at random, from nothing but what the form offers.
#pragma once

#include <map>
#include <optional>
#include <string>

#include "sim/campaign.h"
#include "sim/random.h"

namespace muster::sim {

// A command that its form says will be accepted.
struct Filled {
  const Member* giver = nullptr;
  v1::Order command;
  v1::Form form;  // With the whole command in it.
};

class FormFiller {
 public:
  // `view` is kept up to date by the caller.
  FormFiller(const v1::View& view, Random& random) : view_(view), random_(random) {}

  // Fails if the form's own offers lead to a dead end or to a problem.
  absl::StatusOr<Filled> Fill(const Member& giver, const v1::Form& blank);

 private:
  using FormFields = google::protobuf::RepeatedPtrField<v1::Field>;

  absl::Status ReplaceRefusedText();
  const v1::Field* NextField(const FormFields& fields);
  const v1::Field* NextInGroup(const v1::Field& group);
  bool Wants(const std::string& key);
  std::optional<std::string> ValueFor(const v1::Field& field);
  std::optional<std::string> ChoiceFor(const v1::Field& field);
  int64_t WeightOf(const v1::Field& field, const v1::Choice& choice);
  int& TimesChosen(const v1::Field& field, const v1::Choice& choice);
  int64_t NumberFor(const v1::Field& field);
  std::string Subject(const std::string& key) const;

  const v1::View& view_;
  Random& random_;
  std::map<std::string, int> times_chosen_;      // By member, verb, field and value.
  std::map<std::string, int64_t> last_numbers_;  // By verb and field.
  int fresh_texts_ = 0;

  // Of the form in hand.
  Filled filled_;
  std::map<std::string, bool> wanted_;  // Optional fields and rows, by key.
};

}  // namespace muster::sim
