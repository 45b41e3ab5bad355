#include "absl/strings/str_cat.h"
#include "cli/args/common_options.h"
#include "cli/commands/files/army.h"
#include "cli/commands/files/roster_draft.h"
#include "cli/commands/registry.h"
#include "cli/input/file_answers.h"
#include "cli/input/files.h"
#include "cli/output/findings.h"
#include "cli/output/json.h"
#include "cli/output/text.h"
#include "muster/v1/play_service.pb.h"
#include "text/english.h"
#include "text/names.h"

namespace muster::cli {
namespace {

// The row that a refusal is about, if it is about one.
std::optional<int> RowAtFault(const absl::Status& refusal, const RosterDraft& draft) {
  const std::string field = DetailOf(refusal).field();
  for (int row = 0; row < draft.units().size(); ++row) {
    if (field.starts_with(absl::StrCat("units.", row, "."))) return row;
  }
  return std::nullopt;
}

class RosterImportCommand : public Command {
 public:
  void Declare(ArgParser& parser) override {
    parser
        .Text("ARMY", typed_army_,
              "The army, whose roster it replaces; in a club's campaign, the player")
        .Required();
    parser.Text("FILE", file_, "A .ros, .rosz, JSON, text or CSV file, or - for standard input")
        .Required();
    encoding_.Declare(parser);
    answers_.DeclareColumns(parser);
    parser.List("--models UNIT=COUNT", counts_, "Correct a unit's models, by its number or name");
    parser.List("--set UNIT.FIELD=VALUE", corrections_,
                "Correct any other field; an empty value clears it");
    parser.List("--without UNIT", without_, "Leave out a unit");
    parser.Flag("--drop-honours", drop_honours_, "File it even if the army loses honours by it");
    parser.Flag("--remove-others", remove_others_,
                "In a club's campaign, remove the units that it lacks");
    parser.Flag("-y,--yes", yes_, "File it without asking");
    parser.Example("muster roster import reikland reikland.rosz");
    parser.Example("muster roster import reikland reikland.rosz --models 12=2 --yes");
    parser.Example(
        "muster roster import reikland - --set 1.wounds=3 --set 4.cavalry=true < list.txt");
  }

  absl::Status Run(Client& client) override {
    ASSIGN_OR_RETURN(const v1::File file, encoding_.Read(file_));
    ASSIGN_OR_RETURN(army_, FindArmy(typed_army_, {}, client));
    ASSIGN_OR_RETURN(v1::ReadRosterResponse read, Read(file, client));
    ASSIGN_OR_RETURN(const v1::Form form, FilingForm(client));
    verb_ = form.verb();
    RosterDraft draft(std::move(read), form);
    RETURN_IF_ERROR(CorrectAsTyped(draft));
    if (!client.json()) draft.Print(client.out());

    const bool ask = !yes_ && client.console().interactive();
    if (ask) {
      RETURN_IF_ERROR(AskAboutCounts(draft, client));
      RETURN_IF_ERROR(AskUntilAgreed(draft, client));
    }
    const auto reply = client.Call<v1::SubmitResponse>(Filing(draft, /*for_real=*/yes_ || ask));
    if (!reply.ok()) return WithUnitName(reply.status(), draft, client);

    if (client.json()) {
      JsonObject json = ToJson(draft.read()).as_object();
      json["filed"] = yes_;
      return client.PrintJson(json);
    }
    if (yes_ || ask) return PrintWritten(*reply, client);
    client.out().PrintWrapped(
        "Nothing has changed. To file it, repeat this with --yes, and with --models NO=COUNT or "
        "--set NO.FIELD=VALUE for anything that is wrong.");
    return absl::OkStatus();
  }

 private:
  absl::StatusOr<v1::ReadRosterResponse> Read(const v1::File& file, Client& client) {
    v1::ReadRosterRequest reading;
    *reading.mutable_file() = file;
    reading.set_army(army_.id);
    reading.set_army_name(army_.name);
    while (true) {
      ASSIGN_OR_RETURN(*reading.mutable_answers(), answers_.For(file));
      ASSIGN_OR_RETURN(auto read, client.Call<v1::ReadRosterResponse>(reading));
      ASSIGN_OR_RETURN(const bool again, answers_.Ask(read.findings(), client));
      if (again) continue;
      RETURN_IF_ERROR(ReportFindings(read.findings(), client));
      return read;
    }
  }

  absl::Status CorrectAsTyped(RosterDraft& draft) const {
    std::vector<int> left_out;
    for (const std::string& typed : without_) {
      ASSIGN_OR_RETURN(left_out.emplace_back(), draft.Find(typed));
    }
    for (const std::string& correction : corrections_) RETURN_IF_ERROR(draft.Correct(correction));
    ASSIGN_OR_RETURN(const Repeated<v1::Argument> counts, ParsePairs(counts_));
    for (const v1::Argument& count : counts) {
      ASSIGN_OR_RETURN(const int row, draft.Find(count.key()));
      RETURN_IF_ERROR(draft.Set(row, "models", count.value()));
    }
    draft.Remove(left_out);
    return absl::OkStatus();
  }

  static absl::Status AskAboutCounts(RosterDraft& draft, Client& client) {
    for (int row = 0; row < draft.units().size(); ++row) {
      const v1::RosterUnit& unit = draft.units()[row];
      while (!unit.doubt().empty()) {
        ASSIGN_OR_RETURN(const std::string answer,
                         client.console().Ask(
                             absl::StrCat("Models in ", unit.name(), " [", unit.models(), "]>")));
        if (answer.empty() || draft.Set(row, "models", answer).ok()) break;
        client.err().PrintWrapped(
            absl::StrCat("Type a number from 1 to ", unit.points(), ", or just Enter."));
      }
    }
    return absl::OkStatus();
  }

  // Tries the roster, and takes corrections, until it would be accepted and the user says yes.
  absl::Status AskUntilAgreed(RosterDraft& draft, Client& client) {
    while (true) {
      absl::Status tried =
          client.Call<v1::SubmitResponse>(Filing(draft, /*for_real=*/false)).status();
      const v1::Refusal refusal = DetailOf(tried);
      const std::optional<int> row = RowAtFault(tried, draft);
      if (row && refusal.reason() == "UNIT_UNCLEAR") {
        RETURN_IF_ERROR(AskWhichItWas(*row, draft, client));
        continue;
      }
      if (refusal.reason() == "HONOURS_LOST") {
        client.err().PrintWrapped("Warning: " + refusal.sentence() + ".");
        RETURN_IF_ERROR(client.console().Confirm("Lose them?"));
        drop_honours_ = true;
        continue;
      }
      if (!tried.ok() && !refusal.field().starts_with("units")) return tried;
      if (!tried.ok()) client.console().PrintError(WithUnitName(tried, draft, client));
      ASSIGN_OR_RETURN(const std::string answer,
                       client.console().Ask(
                           tried.ok() ? "File it as the roster of " + army_.id +
                                            "? [y/N, or a correction such as 1.points=120]>"
                                      : "A correction such as 1.points=120, or Enter to stop>"));
      if (answer.find('=') == std::string::npos) {
        const bool yes = SameName(answer, "y") || SameName(answer, "yes");
        return yes && tried.ok() ? absl::OkStatus() : Cancelled();
      }
      if (const absl::Status corrected = draft.Correct(answer); !corrected.ok()) {
        client.console().PrintError(corrected);
      } else {
        draft.Print(client.out());
      }
    }
  }

  absl::Status AskWhichItWas(int row, RosterDraft& draft, Client& client) const {
    ASSIGN_OR_RETURN(const Repeated<v1::Choice> choices, WhatItMayHaveBeen(row, draft, client));
    const v1::RosterUnit& unit = draft.units()[row];
    client.out().PrintWrapped(absl::StrCat("Unit ", draft.NumberOf(row), " is ", unit.name(),
                                           ", of ", unit.models(),
                                           " models. Which unit was it before?"));
    for (int number = 0; const v1::Choice& choice : choices)
      client.out().PrintHanging(absl::StrCat("  ", ++number, ". "), choice.label());
    while (true) {
      ASSIGN_OR_RETURN(const std::string answer, client.console().Ask(">"));
      const int64_t number = ParseNumber(answer).value_or(0);
      if (number >= 1 && number <= choices.size())
        return draft.Set(row, "was", choices[static_cast<int>(number) - 1].value());
      client.err().PrintWrapped(absl::StrCat("Type a number from 1 to ", choices.size(), "."));
    }
  }

  absl::StatusOr<Repeated<v1::Choice>> WhatItMayHaveBeen(int row, const RosterDraft& draft,
                                                         Client& client) const {
    v1::FillFormRequest request;
    *request.mutable_order() = Filing(draft, /*for_real=*/false).submissions(0).order();
    ASSIGN_OR_RETURN(const auto reply, client.Call<v1::FillFormResponse>(request));
    for (const v1::Field& group : reply.form().fields()) {
      if (row >= group.rows_size()) continue;
      for (const v1::Field& field : group.rows(row).fields()) {
        if (field.key().ends_with(".was") && !field.choices().empty()) return field.choices();
      }
    }
    return Refuse("UNIT_UNCLEAR", "the army's roster has just changed").Try("again");
  }

  static absl::StatusOr<v1::Form> FilingForm(Client& client) {
    ASSIGN_OR_RETURN(const auto reply, client.Call<v1::ListFormsResponse>(v1::ListFormsRequest()));
    for (const v1::Form& form : reply.forms()) {
      if (form.role() == v1::FORM_ROLE_FILE_ROSTER) return form;
    }
    return Refuse("MODULE_OFF", "this campaign has no verb that files a roster")
        .Try("muster actions");
  }

  v1::SubmitRequest Filing(const RosterDraft& draft, bool for_real) const {
    v1::SubmitRequest request;
    request.set_validate_only(!for_real);
    v1::Order& order = *request.add_submissions()->mutable_order();
    order.set_verb(verb_);
    order.set_seat(army_.seat);
    const auto add = [&](const std::string& key, const std::string& value) {
      v1::Argument& argument = *order.add_arguments();
      argument.set_key(key);
      argument.set_value(value);
    };
    add("army", army_.id);
    draft.AddArguments(order);
    if (remove_others_) add("remove_others", "true");
    if (drop_honours_) add("drop_honours", "true");
    return request;
  }

  absl::Status WithUnitName(const absl::Status& refusal, const RosterDraft& draft,
                            Client& client) const {
    const std::optional<int> row = RowAtFault(refusal, draft);
    if (!row) return refusal;
    Refusal named = Refusal(refusal).Prefix(
        absl::StrCat("unit ", draft.NumberOf(*row), ", ", draft.units()[*row].name(), ": "));
    if (DetailOf(refusal).reason() != "UNIT_UNCLEAR") return named;
    ASSIGN_OR_RETURN(const Repeated<v1::Choice> choices, WhatItMayHaveBeen(*row, draft, client));
    std::vector<std::string> options;
    for (const v1::Choice& choice : choices)
      options.push_back(absl::StrCat("--set ", draft.NumberOf(*row), ".was=", choice.value()));
    return named.TryTyping(Listed(options, "or"));
  }

  std::string typed_army_;
  std::string file_;
  EncodingOption encoding_;
  FileAnswerOptions answers_;
  std::vector<std::string> counts_;
  std::vector<std::string> corrections_;
  std::vector<std::string> without_;
  bool drop_honours_ = false;
  bool remove_others_ = false;
  bool yes_ = false;
  RosteredArmy army_;
  std::string verb_;
};

}  // namespace

std::unique_ptr<Command> MakeRosterImport() { return std::make_unique<RosterImportCommand>(); }

}  // namespace muster::cli
