#include "rules/kit/verbs/form_builder.h"

#include "absl/strings/str_join.h"
#include "muster/limits.h"
#include "muster/v1/options.pb.h"
#include "rules/kit/common/commanders.h"
#include "rules/kit/verbs/help.h"
#include "rules/kit/verbs/verb.h"
#include "text/english.h"
#include "text/labels.h"

namespace muster::rules {
namespace {

using google::protobuf::FieldDescriptor;
using google::protobuf::Message;

v1::FieldType TypeOf(const FieldDescriptor& field) {
  switch (field.cpp_type()) {
    case FieldDescriptor::CPPTYPE_MESSAGE:
      return v1::FIELD_TYPE_GROUP;
    case FieldDescriptor::CPPTYPE_BOOL:
      return v1::FIELD_TYPE_FLAG;
    case FieldDescriptor::CPPTYPE_ENUM:
      return v1::FIELD_TYPE_CHOICE;
    case FieldDescriptor::CPPTYPE_STRING:
      return KindNamedBy(field).empty() ? v1::FIELD_TYPE_TEXT : v1::FIELD_TYPE_CHOICE;
    default:
      return v1::FIELD_TYPE_NUMBER;
  }
}

v1::FieldRole RoleOfField(const FieldDescriptor& field) {
  if (KindNamedBy(field) == "battle") return v1::FIELD_ROLE_BATTLE;
  return field.options().GetExtension(v1::field_role);
}

void SetDetails(const ChoiceDetails& details, v1::Choice& choice) {
  choice.set_cost(details.cost);
  choice.set_warning(absl::StrJoin(details.losses, " "));
  choice.mutable_short_cost()->Assign(details.short_cost.begin(), details.short_cost.end());
  choice.mutable_path()->Assign(details.path.begin(), details.path.end());
  if (!details.needs) return;
  choice.mutable_odds()->set_successes(kD6.sides + 1 - *details.needs);
  choice.mutable_odds()->set_outcomes(kD6.sides);
  choice.mutable_odds()->set_needs(absl::StrCat(*details.needs, "+"));
}

}  // namespace

v1::Choice ChoiceOf(const Name& name) {
  v1::Choice choice;
  choice.set_value(name.id);
  choice.set_label(Capitalised(name.name));
  choice.set_place(name.place);
  *choice.mutable_audience() = name.audience;
  return choice;
}

v1::Form FormBuilder::FormOf(const v1::Order& order, const Verb& verb, const GameView& game) {
  const absl::StatusOr<PartialCommand> read = PartialCommand::From(order, verb, game);
  const PartialCommand blank(verb);
  FormBuilder builder(verb, game, read.ok() ? *read : blank);

  if (verb.is_declared()) verb.describe(game, builder.form_);
  absl::Status available = CheckAvailable(verb, game);
  if (available.ok()) {
    verb.offer(game, builder.given_.command(), builder);
    for (size_t field = 0; field < builder.chosen_.size(); ++field) builder.AddChoices(field);
    available = builder.CheckAnyOption();
  }
  if (!verb.is_declared()) builder.Prune(*builder.form_.mutable_fields());

  absl::Status problem = read.ok() ? read->CheckComplete() : read.status();
  if (problem.ok()) problem = Permit(verb, read->command(), game);
  if (available.ok() && verb.agrees) builder.AddTerms();
  if (problem.ok()) {
    for (std::string& loss : verb.loses(game, read->command()))
      builder.form_.add_warnings(std::move(loss));
  } else {
    *builder.form_.mutable_problem() = DetailOf(problem);
    if (!available.ok()) *builder.form_.mutable_unavailable() = DetailOf(available);
  }
  return std::move(builder.form_);
}

FormBuilder::FormBuilder(const Verb& verb, const GameView& game, const PartialCommand& given)
    : verb_(verb), game_(game), given_(given) {
  const google::protobuf::Descriptor& type = *verb.type;
  form_.set_verb(verb.info.name);
  const std::string& title = type.options().GetExtension(v1::form_title);
  form_.set_title(title.empty() ? Titled(verb.info.name) : title);
  form_.set_role(type.options().GetExtension(v1::form_role));
  form_.set_help(HelpFor(type.full_name()));
  form_.set_giver(verb.info.giver);
  form_.set_override(verb.info.override);
  if (verb.is_declared()) return;
  LayOut(given.command(), "", *form_.mutable_fields());
  for (const std::string& field : verb.without) Omit(field);
  for (int f = 0; f < type.field_count(); ++f) {
    if (type.field(f)->options().GetExtension(v1::assigned)) Omit(type.field(f)->name());
    const v1::FieldType kind = TypeOf(*type.field(f));
    if (kind == v1::FIELD_TYPE_CHOICE || kind == v1::FIELD_TYPE_FLAG) {
      chosen_.push_back(type.field(f));
    }
  }
}

void FormBuilder::LayOut(const Message& message, const std::string& prefix, FieldList& fields) {
  const google::protobuf::Reflection& reflection = *message.GetReflection();
  for (int f = 0; f < message.GetDescriptor()->field_count(); ++f) {
    const FieldDescriptor& source = *message.GetDescriptor()->field(f);
    v1::Field& field = *fields.Add();
    field.set_key(prefix + source.name());
    field.set_help(HelpFor(source.full_name()));
    field.set_type(TypeOf(source));
    field.set_role(RoleOfField(source));
    field.set_required(IsRequired(source));
    fields_[field.key()] = &field;
    if (field.type() != v1::FIELD_TYPE_GROUP) {
      if (field.type() == v1::FIELD_TYPE_NUMBER) field.set_max(limits::kPoints);
      if (given_.Has(field.key())) field.set_value(ValueOf(message, source));
      continue;
    }
    field.set_max(limits::kRows);
    const int rows = reflection.FieldSize(message, &source);
    for (int i = 0; i <= rows; ++i) {
      const Message& row =
          i < rows ? reflection.GetRepeatedMessage(message, &source, i)
                   : *reflection.GetMessageFactory()->GetPrototype(source.message_type());
      LayOut(row, RowKey(field.key(), i, ""), *field.add_rows()->mutable_fields());
    }
  }
}

void FormBuilder::Option(const Message& command, const ChoiceDetails& details) {
  Option(command, verb_.check(game_, command), details);
}

void FormBuilder::Option(const Message& command, absl::Status verdict, ChoiceDetails details) {
  Candidate& candidate = candidates_.emplace_back();
  for (const FieldDescriptor* field : chosen_) candidate.values.push_back(ValueOf(command, *field));
  candidate.verdict = std::move(verdict);
  candidate.verdict.Update(common::CheckCommander(game_, command));
  candidate.details = std::move(details);
}

void FormBuilder::Range(const std::string& key, int64_t min, int64_t max) {
  if (!fields_.contains(key)) return;
  v1::Field& field = *fields_.at(key);
  field.set_min(min);
  field.set_max(max);
  if (field.type() == v1::FIELD_TYPE_TEXT) field.set_type(v1::FIELD_TYPE_NUMBER);
  if (field.type() == v1::FIELD_TYPE_GROUP) field.set_required(min > 0);
}

void FormBuilder::Choice(const std::string& key, const Name& name) {
  if (!fields_.contains(key)) return;
  v1::Field& field = *fields_.at(key);
  // Every row may offer every unit, and the product of the two limits is too much for one reply.
  if (++row_choices_ > limits::kRowChoices && name.id != field.value() && !IsInBlankRow(key))
    return;
  field.set_type(v1::FIELD_TYPE_CHOICE);
  *field.add_choices() = ChoiceOf(name);
}

void FormBuilder::Choices(const std::string& key, const std::vector<Name>& names,
                          const Judge& judge) {
  chosen_.clear();
  if (!fields_.contains(key)) return;
  v1::Field& field = *fields_.at(key);
  absl::Status best = Refuse("NOTHING_TO_CHOOSE", "there is no ", FieldInWords(key), " to choose");
  for (const Name& name : names) {
    const absl::Status verdict = judge ? judge(name.id) : absl::OkStatus();
    if (verdict.ok() || &name == &names.front()) best = verdict;
    const int listed = field.choices_size();
    Choice(key, name);
    if (verdict.ok() || field.choices_size() == listed) continue;
    *field.mutable_choices(listed)->mutable_unavailable() = DetailOf(verdict);
  }
  if (field.required() && !first_listed_ && key.find('.') == std::string::npos)
    first_listed_ = best;
}

bool FormBuilder::IsInBlankRow(const std::string& key) const {
  return std::ranges::any_of(form_.fields(), [&](const v1::Field& group) {
    return group.rows_size() > 0 && key.starts_with(RowKey(group.key(), group.rows_size() - 1, ""));
  });
}

void FormBuilder::Require(const std::string& key) { fields_.at(key)->set_required(true); }

void FormBuilder::Omit(const std::string& key) { fields_.erase(key); }

void FormBuilder::StartFrom(const Message& command, const v1::Audience& audience) {
  *form_.mutable_defaults()->mutable_arguments() = ArgumentsOf(command);
  *form_.mutable_defaults()->mutable_audience() = audience;
}

bool FormBuilder::AgreesWithGiven(const Candidate& candidate, size_t except) const {
  for (size_t i = 0; i < chosen_.size(); ++i) {
    const auto field = fields_.find(chosen_[i]->name());
    if (i == except || field == fields_.end() || field->second->value().empty()) continue;
    if (field->second->value() != candidate.values[i]) return false;
  }
  return true;
}

bool FormBuilder::SameRequiredFields(const Candidate& a, const Candidate& b) const {
  for (size_t i = 0; i < chosen_.size(); ++i) {
    if (IsRequired(*chosen_[i]) && a.values[i] != b.values[i]) return false;
  }
  return true;
}

// A value can be chosen if some option that has it, and agrees with the other fields, is allowed.
void FormBuilder::AddChoices(size_t field) {
  const FieldDescriptor& source = *chosen_[field];
  const auto laid_out = fields_.find(source.name());
  if (laid_out == fields_.end()) return;

  std::vector<std::string> values;
  std::map<std::string, std::vector<const Candidate*>> options;
  for (const Candidate& candidate : candidates_) {
    if (candidate.only_for.value_or(field) != field || !AgreesWithGiven(candidate, field)) continue;
    if (!options.contains(candidate.values[field])) values.push_back(candidate.values[field]);
    options[candidate.values[field]].push_back(&candidate);
  }

  const std::vector<Name> names = game_.Names(KindNamedBy(source));
  const std::string left_out = ValueOf(*verb_.blank, source);
  bool can_be_left_out = values.empty();
  for (const std::string& value : values) {
    std::vector<const Candidate*> allowed = options[value];
    std::erase_if(allowed, [](const Candidate* option) { return !option->verdict.ok(); });
    can_be_left_out |= value == left_out && !allowed.empty();
    if (value.empty()) continue;

    const auto name = std::ranges::find(names, value, &Name::id);
    v1::Choice& choice = *laid_out->second->add_choices();
    choice = ChoiceOf(
        name != names.end()
            ? *name
            : game_.Match(KindNamedBy(source), value).value_or(Name{value, Titled(value)}));
    if (allowed.empty()) {
      *choice.mutable_unavailable() = DetailOf(options[value].front()->verdict);
    } else if (std::ranges::all_of(allowed, [&](const Candidate* option) {
                 return SameRequiredFields(*option, *allowed.front());
               })) {
      SetDetails(allowed.front()->details, choice);
    }
  }
  if (!can_be_left_out) Require(source.name());
}

absl::Status FormBuilder::CheckAnyOption() const {
  if (chosen_.empty()) return first_listed_.value_or(absl::OkStatus());
  constexpr size_t kMostReasons = 3;
  std::vector<absl::string_view> reasons;
  for (const Candidate& candidate : candidates_) {
    if (candidate.verdict.ok()) return absl::OkStatus();
    const absl::string_view reason = candidate.verdict.message();
    if (reasons.size() < kMostReasons && std::ranges::count(reasons, reason) == 0) {
      reasons.push_back(reason);
    }
  }
  if (reasons.size() == 1) return candidates_.front().verdict;
  return Refuse("NOTHING_TO_CHOOSE",
                reasons.empty() ? "there is nothing to choose from" : absl::StrJoin(reasons, "; "));
}

void FormBuilder::Prune(FieldList& fields) const {
  for (int i = fields.size() - 1; i >= 0; --i) {
    for (v1::FieldRow& row : *fields[i].mutable_rows()) Prune(*row.mutable_fields());
    if (!fields_.contains(fields[i].key())) fields.DeleteSubrange(i, 1);
  }
}

// They show as soon as the form says what it answers, whatever else is still to be filled in.
void FormBuilder::AddTerms() {
  if (const std::optional<Question> question = verb_.answers(game_, given_.command()))
    form_.add_terms(Capitalised(question->words) + ".");
}

std::string RowKey(const std::string& group, int row, const std::string& field) {
  return absl::StrCat(group, ".", row, ".", field);
}

}  // namespace muster::rules
