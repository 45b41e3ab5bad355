#include "cli/commands/registry.h"
#include "cli/input/files.h"
#include "cli/net/local_check.h"
#include "cli/output/rules_report.h"

namespace muster::cli {
namespace {

class RulesCheckCommand : public Command {
 public:
  void Declare(ArgParser& parser) override {
    parser.Text("FILE", file_, "A rules file. No server or login is needed").Required();
    parser.Number("--seasons N", seasons_, "How many random seasons to play; 20 unless given");
    parser.Number("--seed N", seed_, "Another number plays other seasons");
    encoding_.Declare(parser);
    parser.Example("muster rules check campaign.toml");
    parser.Example("muster rules check campaign.toml --seasons 0     only its examples");
    parser.Example("muster rules check campaign.toml --seasons 200 --seed 2");
  }

  absl::Status Run(Client& client) override {
    v1::CheckRulesRequest request;
    ASSIGN_OR_RETURN(*request.mutable_file(), encoding_.Read(file_));
    if (seasons_) request.set_seasons(*seasons_);
    request.set_seed(seed_.value_or(0));
    client.err().Progress("Checking...");
    ASSIGN_OR_RETURN(const v1::CheckRulesResponse reply, CheckRulesLocally(request));
    client.err().Progress("");
    if (client.json()) {
      RETURN_IF_ERROR(client.PrintJson(reply));
    } else {
      PrintRulesReport(reply, request.file().name(), client.out());
    }
    return VerdictOn(reply);
  }

 private:
  std::string file_;
  std::optional<int32_t> seasons_;
  std::optional<int64_t> seed_;
  EncodingOption encoding_;
};

}  // namespace

std::unique_ptr<Command> MakeRulesCheck() { return std::make_unique<RulesCheckCommand>(); }

}  // namespace muster::cli
