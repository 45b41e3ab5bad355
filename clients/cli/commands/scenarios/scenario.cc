#include "cli/args/common_options.h"
#include "cli/commands/registry.h"
#include "cli/input/files.h"
#include "cli/net/shared_address.h"
#include "muster/v1/scenario_service.pb.h"

namespace muster::cli {
namespace {

class ScenarioNewCommand : public Command {
 public:
  void Declare(ArgParser& parser) override {
    parser.Text("BATTLE", *request_.mutable_battle(), "The battle, or where it is").Required();
    const auto preset = parser.Text("--preset NAME", preset_, "The scenario, if not the usual one");
    parser.Text("--file FILE", file_, "A settings file, with forces of your own").Excludes(preset);
    encoding_.Declare(parser);
    parser.List(
        "--set KEY=VALUE", settings_,
        "Change a setting. Only this changes referee and physical_dice from the campaign's");
    parser.Text("--attacker SEAT", *request_.mutable_attacker(), "The side that attacks in it");
    parser.Flag("--again", again_, "Start another, although the battle has one");
    parser.Text("--address HOST:PORT", address_, "The server, as the players reach it");
    parser.Example("muster scenario new praag");
  }

  absl::Status Run(Client& client) override {
    if (!preset_.empty()) request_.set_preset(preset_);
    if (!file_.empty()) {
      ASSIGN_OR_RETURN(const v1::File file, encoding_.Read(file_));
      ASSIGN_OR_RETURN(*request_.mutable_toml(), DecodeFile(file));
    }
    ASSIGN_OR_RETURN(*request_.mutable_settings(), ParsePairs(settings_));
    request_.set_again(again_);
    RETURN_IF_ERROR(client.Open());
    ASSIGN_OR_RETURN(const SharedAddress shared, FindSharedAddress(client.connection(), address_));
    ASSIGN_OR_RETURN(const auto reply, client.Call<v1::CreateScenarioResponse>(request_));
    if (client.json()) return client.PrintJson(reply);

    // A table would break a link across lines.
    bool all_invited = true;
    for (const v1::ScenarioInvitation& invitation : reply.invitations()) {
      const v1::Member& member = invitation.member();
      const std::string& token = invitation.token();
      const std::string address =
          token.empty() ? "not invited yet" : shared.LinkTo(reply.scenario().id(), token);
      all_invited &= !token.empty();
      client.out().Print(
          {{(member.id().empty() ? member.seat() : member.id()) + "  ", Style::kBold},
           address,
           {"  " + invitation.title(), Style::kDim}});
    }
    client.err().PrintWrapped("Created " + reply.scenario().id() +
                              ". Each link is secret, and shown only once.");
    if (!all_invited) {
      client.err().PrintWrapped(
          "A playing referee gets no other seat's link. Log in with your own, and as each player "
          "arrives: muster invite SEAT");
    }
    client.err().PrintWrapped("When it has been played, in this campaign: muster scenario report " +
                              request_.battle());
    return absl::OkStatus();
  }

 private:
  v1::CreateScenarioRequest request_;
  std::string preset_;
  std::string file_;
  EncodingOption encoding_;
  std::vector<std::string> settings_;
  std::string address_;
  bool again_ = false;
};

class ScenarioListCommand : public Command {
 public:
  void Declare(ArgParser& parser) override {
    parser.Text("BATTLE", *request_.mutable_battle(), "The battle, or where it is or was")
        .Required();
    format_.Declare(parser);
  }

  absl::Status Run(Client& client) override {
    RETURN_IF_ERROR(client.Open());
    ASSIGN_OR_RETURN(const auto reply, client.Call<v1::ListScenariosResponse>(request_));
    TablePrinter printer({"scenario", "game", "entries", "result"});
    for (const v1::Scenario& scenario : reply.scenarios()) {
      printer.Add({scenario.campaign().id(), TableCell::Number(scenario.game()),
                   TableCell::Number(scenario.head().number()), scenario.ending()});
    }
    if (reply.scenarios().empty()) client.err().PrintWrapped("That battle has no scenario.");
    return format_.Print(printer, reply, client);
  }

 private:
  v1::ListScenariosRequest request_;
  FormatOption format_;
};

class ScenarioReportCommand : public Command {
 public:
  void Declare(ArgParser& parser) override {
    parser.Text("BATTLE", *request_.mutable_battle(), "The battle, or where it is").Required();
    parser.List("KEY=VALUE", pairs_, "Fields of the report that the scenario does not settle");
    parser.Text("--scenario ID", *request_.mutable_scenario(), "Which one, if not the latest");
    parser.Text("--as SEAT", *request_.mutable_seat(), "For a referee: the side that reports");
    parser.Flag("--dry-run", dry_run_, "Show the report, and write nothing");
    parser.Example("muster scenario report praag");
    parser.Example("muster scenario report 0603 major.0.side=east");
  }

  absl::Status Run(Client& client) override {
    ASSIGN_OR_RETURN(*request_.mutable_arguments(), ParsePairs(pairs_));
    request_.set_validate_only(dry_run_);
    RETURN_IF_ERROR(client.Open());
    ASSIGN_OR_RETURN(const auto reply, client.Call<v1::ReportScenarioResponse>(request_));
    if (dry_run_) client.err().PrintWrapped("This is a dry run, and nothing is written.");
    if (!dry_run_) client.ShowedReply(reply.entries());
    return PrintWritten(reply, client);
  }

 private:
  v1::ReportScenarioRequest request_;
  std::vector<std::string> pairs_;
  bool dry_run_ = false;
};

}  // namespace

std::unique_ptr<Command> MakeScenarioNew() { return std::make_unique<ScenarioNewCommand>(); }
std::unique_ptr<Command> MakeScenarioList() { return std::make_unique<ScenarioListCommand>(); }
std::unique_ptr<Command> MakeScenarioReport() { return std::make_unique<ScenarioReportCommand>(); }

}  // namespace muster::cli
