#include "absl/strings/str_cat.h"
#include "cli/args/common_options.h"
#include "cli/commands/files/army.h"
#include "cli/commands/registry.h"
#include "cli/input/files.h"
#include "cli/output/findings.h"
#include "cli/output/json.h"
#include "cli/output/text.h"
#include "muster/v1/play_service.pb.h"
#include "text/english.h"
#include "text/names.h"

namespace muster::cli {
namespace {

using Units = Repeated<v1::RosterUnit>;

void PrintUnits(const Units& units, Output& out) {
  TablePrinter printer({"no", "unit", "models", "points", "check"});
  int64_t models = 0;
  int64_t points = 0;
  for (int number = 0; const v1::RosterUnit& unit : units) {
    printer.Add({TableCell::Number(++number), unit.name(), TableCell::Number(unit.models()),
                 TableCell::Number(unit.points()), TableCell(unit.doubt(), Style::kYellow)});
    models += unit.models();
    points += unit.points();
  }
  printer.Print(out);
  out.PrintWrapped({absl::StrCat(Count(units.size(), "unit"), ", ", Count(models, "model"), ", ",
                                 Count(points, "point"), "."),
                    Style::kBold});
}

// False unless `typed` can be a count of models.
bool Recount(const std::string& typed, v1::RosterUnit& unit) {
  const int64_t models = ParseNumber(typed).value_or(0);
  if (models < 1 || models > unit.points()) return false;
  unit.set_models(static_cast<int32_t>(models));
  unit.clear_doubt();
  return true;
}

// Whether the form's units have a field or a group for `key`, such as `wounds` or `items.0.name`.
bool HasDetail(const v1::Form& form, const std::string& key) {
  const auto units = std::ranges::find(form.fields(), "units", &v1::Field::key);
  return units != form.fields().end() && units->rows_size() > 0 &&
         std::ranges::count(units->rows(0).fields(), "units.0." + key.substr(0, key.find('.')),
                            &v1::Field::key) > 0;
}

class RosterImportCommand : public Command {
 public:
  void Declare(ArgParser& parser) override {
    parser
        .Text("ARMY", army_, "The army, whose roster it replaces; in a club's campaign, the player")
        .Required();
    parser.Text("FILE", file_, "A .ros, .rosz, JSON or CSV file").Required();
    encoding_.Declare(parser);
    parser.List("--models UNIT=COUNT", counts_, "Correct a unit's models, by its number or name");
    parser.Flag("--drop-honours", drop_honours_, "File it even if the army loses honours by it");
    parser.Flag("--remove-others", remove_others_,
                "In a club's campaign, remove the units that it lacks");
    parser.Flag("-y,--yes", yes_, "File it without asking");
    parser.Example("muster roster import reikland reikland.rosz");
    parser.Example("muster roster import reikland reikland.rosz --models 12=2 --yes");
  }

  absl::Status Run(Client& client) override {
    v1::ReadRosterRequest reading;
    ASSIGN_OR_RETURN(*reading.mutable_file(), encoding_.Read(file_));
    ASSIGN_OR_RETURN(const RosteredArmy army, FindArmy(army_, {}, client));
    reading.set_army(army.id);
    reading.set_army_name(army.name);
    ASSIGN_OR_RETURN(auto read, client.Call<v1::ReadRosterResponse>(reading));
    RETURN_IF_ERROR(ReportFindings(read.findings(), client));
    Units& units = *read.mutable_units();
    RETURN_IF_ERROR(CorrectAsTyped(units));
    if (!client.json()) PrintUnits(units, client.out());

    const bool ask = !yes_ && client.console().interactive();
    if (ask) RETURN_IF_ERROR(AskAboutDoubts(units, client));
    ASSIGN_OR_RETURN(const v1::Form form, FilingForm(client));
    v1::SubmitRequest filing = Filing(form, army, units);
    if (remove_others_) SetFlag("remove_others", filing);
    filing.set_validate_only(!yes_);
    if (drop_honours_) SetFlag("drop_honours", filing);
    absl::StatusOr<v1::SubmitResponse> reply = client.Call<v1::SubmitResponse>(filing);
    if (ask && !reply.ok() && DetailOf(reply.status()).reason() == "HONOURS_LOST") {
      client.err().PrintWrapped("Warning: " + DetailOf(reply.status()).sentence() + ".");
      RETURN_IF_ERROR(client.console().Confirm("Lose them?"));
      SetFlag("drop_honours", filing);
      reply = client.Call<v1::SubmitResponse>(filing);
    }
    if (reply.ok() && ask) {
      RETURN_IF_ERROR(client.console().Confirm("File it as the roster of " + army.id + "?"));
      filing.set_validate_only(false);
      reply = client.Call<v1::SubmitResponse>(filing);
    }
    if (!reply.ok()) return WithUnitName(reply.status(), units);

    if (client.json()) {
      JsonObject json = ToJson(read).as_object();
      json["filed"] = yes_;
      return client.PrintJson(json);
    }
    if (yes_ || ask) return PrintWritten(*reply, client);
    client.out().PrintWrapped(
        "Nothing has changed. To file it, repeat this with --yes, and with --models NO=COUNT for "
        "any count that is wrong.");
    return absl::OkStatus();
  }

 private:
  absl::Status CorrectAsTyped(Units& units) const {
    ASSIGN_OR_RETURN(const Repeated<v1::Argument> counts, ParsePairs(counts_));
    for (const v1::Argument& count : counts) {
      std::vector<int> meant;
      for (int i = 0; i < units.size(); ++i) {
        if (ParseNumber(count.key()) == i + 1 || SameName(count.key(), units[i].name()))
          meant.push_back(i);
      }
      if (meant.size() != 1) {
        return BadUsage(absl::StrCat(meant.empty() ? "no" : "more than one", " unit is called \"",
                                     count.key(), "\""),
                        "its number in the preview");
      }
      v1::RosterUnit& unit = units[meant[0]];
      if (!Recount(count.value(), unit)) {
        return BadUsage(
            absl::StrCat(unit.name(), " cannot have \"", count.value(), "\" models: it costs ",
                         Count(unit.points(), "point"), ", and a model costs at least 1"),
            absl::StrCat("a number from 1 to ", unit.points()));
      }
    }
    return absl::OkStatus();
  }

  static absl::Status AskAboutDoubts(Units& units, Client& client) {
    for (v1::RosterUnit& unit : units) {
      while (!unit.doubt().empty()) {
        ASSIGN_OR_RETURN(const std::string answer,
                         client.console().Ask(
                             absl::StrCat("Models in ", unit.name(), " [", unit.models(), "]>")));
        if (answer.empty() || Recount(answer, unit)) break;
        client.err().PrintWrapped(
            absl::StrCat("Type a number from 1 to ", unit.points(), ", or just Enter."));
      }
    }
    return absl::OkStatus();
  }

  static absl::StatusOr<v1::Form> FilingForm(Client& client) {
    ASSIGN_OR_RETURN(const auto reply, client.Call<v1::ListFormsResponse>(v1::ListFormsRequest()));
    for (const v1::Form& form : reply.forms()) {
      if (form.role() == v1::FORM_ROLE_FILE_ROSTER) return form;
    }
    return Refuse("MODULE_OFF", "this campaign has no verb that files a roster")
        .Try("muster actions");
  }

  static v1::SubmitRequest Filing(const v1::Form& form, const RosteredArmy& army,
                                  const Units& units) {
    v1::SubmitRequest request;
    v1::Order& order = *request.add_submissions()->mutable_order();
    order.set_verb(form.verb());
    order.set_seat(army.seat);
    const auto add = [&](const std::string& key, const std::string& value) {
      v1::Argument& argument = *order.add_arguments();
      argument.set_key(key);
      argument.set_value(value);
    };
    add("army", army.id);
    for (int row = 0; const v1::RosterUnit& unit : units) {
      const std::string prefix = absl::StrCat("units.", row++, ".");
      add(prefix + "name", unit.name());
      add(prefix + "models", absl::StrCat(unit.models()));
      add(prefix + "points", absl::StrCat(unit.points()));
      for (const v1::Argument& detail : unit.details()) {
        if (HasDetail(form, detail.key())) add(prefix + detail.key(), detail.value());
      }
    }
    return request;
  }

  static void SetFlag(const std::string& key, v1::SubmitRequest& filing) {
    v1::Argument& consent = *filing.mutable_submissions(0)->mutable_order()->add_arguments();
    consent.set_key(key);
    consent.set_value("true");
  }

  static absl::Status WithUnitName(const absl::Status& refusal, const Units& units) {
    for (int row = 0; row < units.size(); ++row) {
      if (!DetailOf(refusal).field().starts_with(absl::StrCat("units.", row, "."))) continue;
      return Refusal(refusal).Prefix(absl::StrCat("unit ", row + 1, ", ", units[row].name(), ": "));
    }
    return refusal;
  }

  std::string army_;
  std::string file_;
  EncodingOption encoding_;
  std::vector<std::string> counts_;
  bool drop_honours_ = false;
  bool remove_others_ = false;
  bool yes_ = false;
};

}  // namespace

std::unique_ptr<Command> MakeRosterImport() { return std::make_unique<RosterImportCommand>(); }

}  // namespace muster::cli
