// Forms: telling a client how a verb can be filled in, by the checks that will judge it.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "rules/kit/verbs/partial_command.h"

namespace muster::rules {

// What an option costs, and its chances.
struct ChoiceDetails {
  std::string cost;
  std::optional<int> needs;  // What a D6 must reach.
  std::vector<std::string> path;
  std::vector<std::string> short_cost;  // For a map, if `cost` will not do.
  Sentences losses;                     // As VerbOf::loses gives them.
};

// What a verb's `offer` function fills in.
class FormBuilder {
 public:
  static v1::Form FormOf(const v1::Order& order, const Verb& verb, const GameView& game);

  // A command worth considering, which the verb's own check then judges. Its names, enums and flags
  // become the choices of their fields. Its numbers and text need only be examples.
  void Option(const google::protobuf::Message& command, const ChoiceDetails& details = {});
  // The same with a verdict that is known, or for a command that is not whole without its rows.
  void Option(const google::protobuf::Message& command, absl::Status verdict,
              ChoiceDetails details = {});

  // The ids that are worth considering for some fields, by the field's name.
  using Shortlists = std::map<std::string, std::vector<std::string>>;
  // Offers every value of each name, enum and flag. A field with no shortlist takes every name of
  // its kind, except that a seat is offered only its own armies. Required numbers are tried at
  // their least, so call `Range` first.
  void EveryChoice(const Shortlists& shortlists = {});

  // In place of options, for a verb with too many to check: the choices of one field, each with why
  // it cannot be chosen. The verb is unavailable if its first required field has none that can.
  using Judge = std::function<absl::Status(const std::string& id)>;
  void Choices(const std::string& key, const std::vector<Name>& names, const Judge& judge = {});

  // The bounds of a number, or of a group's rows. A field of text becomes a number.
  void Range(const std::string& key, int64_t min, int64_t max);
  // One choice for a field inside a group.
  void Choice(const std::string& key, const Name& name);
  // For optional fields that the other fields have made necessary, or useless.
  void Require(const std::string& key);
  void Omit(const std::string& key);
  // The command that the form should start from, once its first field has that command's value.
  void StartFrom(const google::protobuf::Message& command, const v1::Audience& audience);

  // For a verb that the settings declare, which fills in the form that it has described, and says
  // whether there is any way to give it.
  v1::Form& declared() { return form_; }
  void set_available(const absl::Status& available) { first_listed_ = available; }

 private:
  using FieldList = google::protobuf::RepeatedPtrField<v1::Field>;

  struct Candidate {
    std::vector<std::string> values;  // One for each of `chosen_`.
    ChoiceDetails details;
    absl::Status verdict;
    std::optional<size_t> only_for;  // The one field whose choices it bears on, if not all.
  };

  FormBuilder(const Verb& verb, const GameView& game, const PartialCommand& given);

  void LayOut(const google::protobuf::Message& message, const std::string& prefix,
              FieldList& fields);
  // A command with the choices given so far, and any number and text that it needs.
  std::unique_ptr<google::protobuf::Message> Example() const;
  bool IsInBlankRow(const std::string& key) const;
  void AddChoices(size_t field);
  bool AgreesWithGiven(const Candidate& candidate, size_t except) const;
  bool SameRequiredFields(const Candidate& a, const Candidate& b) const;
  absl::Status CheckAnyOption() const;
  void Prune(FieldList& fields) const;
  void AddTerms();

  const Verb& verb_;
  const GameView& game_;
  const PartialCommand& given_;
  v1::Form form_;
  std::map<std::string, v1::Field*> fields_;  // By key; omitted ones are erased.
  std::vector<const google::protobuf::FieldDescriptor*> chosen_;  // Filled from the options.
  std::vector<Candidate> candidates_;
  int row_choices_ = 0;
  std::optional<absl::Status> first_listed_;  // Whether that field has a choice.
};

v1::Choice ChoiceOf(const Name& name);

// A row that has been given, or the blank one after them.
template <typename Row>
const Row& RowAt(const google::protobuf::RepeatedPtrField<Row>& rows, int row) {
  return row < rows.size() ? rows[row] : Row::default_instance();
}

// "fallen.2.unit".
std::string RowKey(const std::string& group, int row, const std::string& field);

}  // namespace muster::rules
