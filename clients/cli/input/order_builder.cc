#include "cli/input/order_builder.h"

#include <algorithm>
#include <set>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "cli/output/forms.h"
#include "cli/output/text.h"
#include "text/english.h"
#include "text/names.h"

namespace muster::cli {
namespace {

absl::StatusOr<v1::ListFormsResponse> FormsFor(const std::string& seat, Client& client) {
  v1::ListFormsRequest request;
  request.set_seat(seat);
  return client.Call<v1::ListFormsResponse>(request);
}

// A group's last row is the blank one that could be filled next.
int RowsGiven(const v1::Field& group) { return std::max(group.rows_size() - 1, 0); }

// A flag is required only to consent to a loss. It is asked for once the server has said what that
// is, in refusing the order.
bool IsConsent(const v1::Field& field) {
  return field.type() == v1::FIELD_TYPE_FLAG && field.required() && field.value().empty();
}

bool LacksRequired(const Repeated<v1::Field>& fields) {
  return std::any_of(fields.begin(), fields.end(), [](const v1::Field& field) {
    if (IsConsent(field)) return false;
    if (field.type() != v1::FIELD_TYPE_GROUP) return field.required() && field.value().empty();
    for (int i = 0; i < RowsGiven(field); ++i) {
      if (LacksRequired(field.rows(i).fields())) return true;
    }
    return RowsGiven(field) < field.min();
  });
}

// Asks the user for the fields of one form. The server is asked again after each answer, because
// the next field's choices may depend on it.
class FormPrompter {
 public:
  FormPrompter(v1::Order& order, FormSource forms, Client& client)
      : order_(order), forms_(std::move(forms)), client_(client) {}

  absl::Status AskForVerb(const Repeated<v1::Form>& forms, bool overrides) {
    v1::Field verbs;
    verbs.set_key("verb");
    verbs.set_required(true);
    for (const v1::Form& form : forms) {
      if (form.has_unavailable() || form.override() != overrides) continue;
      v1::Choice& choice = *verbs.add_choices();
      choice.set_value(form.verb());
      choice.set_label(form.help());
    }
    if (verbs.choices().empty()) return ClientError("you can do nothing just now", "muster status");
    client_.ShowedPart();
    ASSIGN_OR_RETURN(*order_.mutable_verb(), AskFor(verbs));
    return absl::OkStatus();
  }

  absl::Status AskForFields(v1::Form form) {
    while (true) {
      ASSIGN_OR_RETURN(const v1::Field* field, NextField(form.fields()));
      if (field == nullptr) return absl::OkStatus();
      ASSIGN_OR_RETURN(const std::string answer, AskFor(*field));
      const std::string key = field->key();
      settled_.insert(key);
      if (answer.empty()) continue;

      v1::Argument& argument = *order_.add_arguments();
      argument.set_key(key);
      argument.set_value(answer);
      absl::StatusOr<v1::Form> next = forms_(order_);
      if (!next.ok() &&
          (ExitCodeFor(next.status()) != ExitCode::kRefused || IsTemporary(next.status()))) {
        return next.status();
      }
      const v1::Refusal problem = next.ok() ? next->problem() : DetailOf(next.status());
      if (next.ok() && problem.field() != key) {
        form = *std::move(next);
        PrintChosenPath(form, key);
        continue;
      }
      client_.console().PrintError(Refusal(absl::StatusCode::kInvalidArgument, problem));
      order_.mutable_arguments()->RemoveLast();
      settled_.erase(key);
    }
  }

 private:
  void PrintChosenPath(const v1::Form& form, const std::string& key) {
    for (const v1::Field& field : form.fields()) {
      const std::string way = field.key() == key ? ChosenPath(field) : "";
      if (!way.empty()) client_.out().PrintWrapped({way, Style::kGreen});
    }
  }

  // The first field that has neither a value nor been asked for; null if there is none.
  absl::StatusOr<const v1::Field*> NextField(const Repeated<v1::Field>& fields) {
    for (const v1::Field& field : fields) {
      if (settled_.contains(field.key()) || !field.value().empty() || IsConsent(field)) continue;
      if (field.type() != v1::FIELD_TYPE_GROUP) return &field;
      ASSIGN_OR_RETURN(const v1::Field* inner, NextInGroup(field));
      if (inner != nullptr) return inner;
      settled_.insert(field.key());
    }
    return nullptr;
  }

  absl::StatusOr<const v1::Field*> NextInGroup(const v1::Field& group) {
    for (int i = 0; i < group.rows_size() && i < group.max(); ++i) {
      const bool blank = i == RowsGiven(group);
      if (blank && settled_.insert(absl::StrCat(group.key(), ".", i)).second && i >= group.min()) {
        if (i == 0) client_.out().PrintWrapped(group.help());
        ASSIGN_OR_RETURN(const bool more,
                         client_.console().AskWhether("Add a row to " + group.key() + "?"));
        if (!more) break;
      }
      ASSIGN_OR_RETURN(const v1::Field* inner, NextField(group.rows(i).fields()));
      if (inner != nullptr) return inner;
    }
    return nullptr;
  }

  // Empty if an optional field is passed over.
  absl::StatusOr<std::string> AskFor(const v1::Field& field) {
    std::vector<const v1::Choice*> open;
    for (const v1::Choice& choice : field.choices()) {
      if (!choice.has_unavailable()) open.push_back(&choice);
    }
    // An optional field with one way to fill it, or none, is not worth a question.
    const bool only_no =
        field.type() == v1::FIELD_TYPE_FLAG && open.size() == 1 && open[0]->value() == "false";
    if (!field.required() && !field.choices().empty() && (open.empty() || only_no)) return "";

    // Where the values are numbers themselves, numbering them would be ambiguous.
    const bool numbered = std::ranges::none_of(
        open, [](const v1::Choice* choice) { return ParseNumber(choice->value()).has_value(); });
    PrintQuestion(field, open, numbered);
    std::string answer;
    do {
      ASSIGN_OR_RETURN(answer, client_.console().Ask(field.key() + ">"));
    } while (answer.empty() && field.required());
    const int64_t pick = ParseNumber(answer).value_or(0);
    return numbered && pick >= 1 && pick <= std::ssize(open) ? open[pick - 1]->value() : answer;
  }

  void PrintQuestion(const v1::Field& field, const std::vector<const v1::Choice*>& open,
                     bool numbered) {
    std::string about = field.help();
    if (!RangeText(field).empty()) absl::StrAppend(&about, " (", RangeText(field), ")");
    if (!field.required()) absl::StrAppend(&about, " Enter to skip.");
    if (!about.empty()) client_.out().PrintWrapped({about, Style::kDim});
    for (size_t i = 0; i < open.size(); ++i) {
      const std::string notes = ChoiceNotes(*open[i]);
      client_.out().PrintHanging(
          {numbered ? absl::StrFormat("%3d  ", i + 1) : "     ", Style::kYellow},
          absl::StrCat(open[i]->value(), notes.empty() ? "" : ": ", notes));
    }
  }

  v1::Order& order_;
  FormSource forms_;
  Client& client_;
  std::set<std::string> settled_;  // The keys of fields, groups and rows already asked about.
};

}  // namespace

void OrderArgs::Declare(ArgParser& parser) {
  parser.Text("VERB", verb, "What to do");
  parser.List("KEY=VALUE", pairs, "The verb's fields");
}

absl::StatusOr<v1::Order> OrderArgs::ToOrder() const {
  v1::Order order;
  order.set_verb(verb);
  order.set_seat(seat);
  ASSIGN_OR_RETURN(*order.mutable_arguments(), ParsePairs(pairs));
  return order;
}

absl::Status OrderArgs::PrintHelp(const std::string& usual, bool overrides, Client& client) const {
  Output& out = client.out();
  const absl::Status opened = client.Open();
  if (verb.empty() || !opened.ok()) out.PrintDocument(usual + "\n");
  if (!opened.ok()) {
    out.PrintWrapped("The verbs come from the campaign, but " + CauseText(DetailOf(opened)) + ".");
    return absl::OkStatus();
  }
  if (verb.empty()) {
    ASSIGN_OR_RETURN(const auto reply, FormsFor(seat, client));
    PrintVerbs(reply.forms(), overrides, out);
    return absl::OkStatus();
  }
  ASSIGN_OR_RETURN(const v1::Order order, ToOrder());
  ASSIGN_OR_RETURN(const v1::Form form, FillForm(order, client));
  PrintForm(form, out);
  client.ShowedPart();
  return absl::OkStatus();
}

void SubmissionArgs::Declare(ArgParser& parser) {
  order.Declare(parser);
  parser.Text("--as SEAT", order.seat, "Act for this seat, as a referee");
  parser.Text("--dice FACES", dice, "The real dice you rolled, in order: 4,2; or \"ask\"");
  parser.Text("--note TEXT", note, "A remark, or a battle report");
  attach.Declare(parser);
}

absl::StatusOr<v1::Submission> SubmissionArgs::ToSubmission() const {
  v1::Submission submission;
  ASSIGN_OR_RETURN(*submission.mutable_order(), order.ToOrder());
  submission.set_typed_dice(!dice.empty());
  ASSIGN_OR_RETURN(const std::vector<int32_t> faces, ParseDice(dice == "ask" ? "" : dice));
  submission.mutable_dice()->Add(faces.begin(), faces.end());
  submission.set_note(note);
  RETURN_IF_ERROR(attach.ReadInto(*submission.mutable_files()));
  return submission;
}

absl::StatusOr<v1::Form> FillForm(const v1::Order& order, Client& client) {
  v1::FillFormRequest request;
  *request.mutable_order() = order;
  ASSIGN_OR_RETURN(const auto reply, client.Call<v1::FillFormResponse>(request));
  return reply.form();
}

absl::Status AskForWhatIsMissing(bool overrides, v1::Order& order, Client& client) {
  if (!client.console().interactive()) return absl::OkStatus();
  FormPrompter prompter(
      order, [&](const v1::Order& so_far) { return FillForm(so_far, client); }, client);
  if (order.verb().empty()) {
    ASSIGN_OR_RETURN(const auto reply, FormsFor(order.seat(), client));
    RETURN_IF_ERROR(prompter.AskForVerb(reply.forms(), overrides));
  }
  // If the order is wrong already, sending it gets the best explanation.
  const absl::StatusOr<v1::Form> form = FillForm(order, client);
  if (!form.ok() || form->has_unavailable() || !form->has_problem() ||
      !LacksRequired(form->fields())) {
    return absl::OkStatus();
  }
  for (const v1::Argument& given : order.arguments()) {
    if (SameName(given.key(), form->problem().field())) return absl::OkStatus();
  }
  client.ShowedPart();
  return prompter.AskForFields(*form);
}

absl::Status AskForOneOf(const Repeated<std::string>& verbs, const FormSource& forms,
                         v1::Order& order, Client& client) {
  Repeated<v1::Form> open;
  for (const std::string& verb : verbs) {
    order.set_verb(verb);
    ASSIGN_OR_RETURN(v1::Form form, forms(order));
    if (!form.has_unavailable()) open.Add(std::move(form));
  }
  FormPrompter prompter(order, forms, client);
  if (open.size() == 1) {
    order.set_verb(open[0].verb());
  } else {
    RETURN_IF_ERROR(prompter.AskForVerb(open, /*overrides=*/false));
  }
  ASSIGN_OR_RETURN(v1::Form form, forms(order));
  return prompter.AskForFields(std::move(form));
}

bool AsksForConsent(const v1::Refusal& refusal, const v1::Order& order, Client& client) {
  if (refusal.field().empty()) return false;
  const absl::StatusOr<v1::Form> form = FillForm(order, client);
  return form.ok() && std::ranges::any_of(form->fields(), [&](const v1::Field& field) {
           return field.key() == refusal.field() && IsConsent(field);
         });
}

absl::StatusOr<std::vector<int32_t>> AskForDice(const v1::Roll& roll, Console& console) {
  const int wanted = roll.count() - roll.faces_size();
  const std::string more = roll.faces().empty() ? "" : absl::StrCat(", ", wanted, " more");
  while (true) {
    ASSIGN_OR_RETURN(const std::string answer, console.Ask(RollTitle(roll) + more + ">"));
    absl::StatusOr<std::vector<int32_t>> faces = ParseDice(answer);
    const auto possible = [&](int32_t face) { return face >= 1 && face <= roll.sides(); };
    if (faces.ok() && std::ssize(*faces) == wanted && std::ranges::all_of(*faces, possible)) {
      return faces;
    }
    console.err().PrintWrapped(
        absl::StrCat("Type ", Count(wanted, "face"), " from 1 to ", roll.sides(), "."));
  }
}

}  // namespace muster::cli
