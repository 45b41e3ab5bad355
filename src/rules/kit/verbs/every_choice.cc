// The form of a verb that does not list its own options. Every combination of its fields could be
// millions of commands, so for each value of each field it looks only for one that is allowed.

#include <algorithm>
#include <span>

#include "rules/kit/verbs/verb.h"

namespace muster::rules {
namespace {

using google::protobuf::FieldDescriptor;
using google::protobuf::Message;
using Values = std::vector<std::string>;

// A longer list is offered whole only once the fields before it are filled in.
constexpr size_t kLongList = 100;

Values ValuesFor(const FieldDescriptor& field, const Verb& verb, const GameView& game) {
  if (field.cpp_type() == FieldDescriptor::CPPTYPE_BOOL) return {"false", "true"};
  Values values;
  if (const auto* type = field.enum_type()) {
    for (int i = 1; i < type->value_count(); ++i) values.push_back(IdOf(*type->value(i)));
  } else if (KindNamedBy(field) == "army" && game.hooks().map != nullptr) {
    for (const ArmyInfo& army : game.map().Armies()) {
      if (verb.info.giver != v1::GIVER_SEAT || army.seat == game.seat()) values.push_back(army.id);
    }
  } else {
    for (const Name& name : game.Names(KindNamedBy(field))) values.push_back(name.id);
  }
  return values;
}

// An empty value leaves the field out.
void Assign(const FieldDescriptor& field, const std::string& value, Message& command) {
  if (value.empty()) return command.GetReflection()->ClearField(&command, &field);
  SetValue(value, field, command).IgnoreError();  // The check refuses what is then unset.
}

// A field that is still to be filled in, and its values. The last that was allowed comes first.
struct OpenField {
  const FieldDescriptor* field = nullptr;
  Values values;
};

// Fills in the `open` fields so that `command` is allowed, if that can be done. Otherwise gives the
// first refusal.
absl::Status Complete(const Verb& verb, const GameView& game, std::span<OpenField> open,
                      Message& command) {
  if (open.empty()) return CheckCommand(verb, command, game);
  Values& values = open.front().values;
  absl::Status first;
  for (auto value = values.begin(); value != values.end(); ++value) {
    Assign(*open.front().field, *value, command);
    const absl::Status verdict = Complete(verb, game, open.subspan(1), command);
    if (verdict.ok()) {
      std::rotate(values.begin(), value, value + 1);
      return verdict;
    }
    first.Update(verdict);
    // The rest of a long list would not help if the fault is in another field.
    if (values.size() <= kLongList) continue;
    const std::string at_fault = DetailOf(verdict).field();
    if (!at_fault.empty() && at_fault != open.front().field->name()) break;
  }
  return first;
}

}  // namespace

void FormBuilder::EveryChoice(const Shortlists& shortlists) {
  std::vector<OpenField> all;
  for (const FieldDescriptor* field : chosen_) {
    if (!fields_.contains(field->name())) continue;
    const auto listed = shortlists.find(field->name());
    Values values = listed == shortlists.end() ? ValuesFor(*field, verb_, game_) : listed->second;
    if (!IsRequired(*field) && field->cpp_type() != FieldDescriptor::CPPTYPE_BOOL) {
      values.insert(values.begin(), "");
    }
    if (values.empty()) return;
    all.push_back({field, std::move(values)});
  }

  bool earlier_are_given = true;
  for (const auto& [field, values] : all) {
    const std::unique_ptr<Message> command = Example();
    std::vector<OpenField> open;
    for (const OpenField& other : all) {
      if (other.field != field && !given_.Has(other.field->name())) open.push_back(other);
    }
    for (const std::string& value : values) {
      Assign(*field, value, *command);
      const absl::Status verdict = Complete(verb_, game_, open, *command);
      Option(*command, verdict);
      candidates_.back().only_for = std::ranges::find(chosen_, field) - chosen_.begin();
      if (verdict.ok() && !earlier_are_given && values.size() > kLongList) break;
    }
    earlier_are_given &= given_.Has(field->name());
  }
}

std::unique_ptr<Message> FormBuilder::Example() const {
  std::unique_ptr<Message> command(verb_.blank->New());
  for (const v1::Field& field : form_.fields()) {
    if (!field.required()) continue;
    const FieldDescriptor& source = *verb_.type->FindFieldByName(field.key());
    if (field.type() == v1::FIELD_TYPE_NUMBER) Assign(source, absl::StrCat(field.min()), *command);
    if (field.type() == v1::FIELD_TYPE_TEXT) Assign(source, "an example", *command);
  }
  for (const FieldDescriptor* field : chosen_) {
    if (given_.Has(field->name())) Assign(*field, ValueOf(given_.command(), *field), *command);
  }
  return command;
}

}  // namespace muster::rules
