#include "cli/args/common_options.h"
#include "cli/commands/registry.h"

namespace muster::cli {
namespace {

class CloseCommand : public Command {
 public:
  void Declare(ArgParser& parser) override {
    parser.Text("--reason TEXT", *request_.mutable_reason(), "Why; every member can read it");
    const auto moved = parser.Flag("--moved", moved_, "Play goes on in a copy, so reveal nothing");
    parser.Flag("--finished", finished_, "Open its secrets, although it has been copied")
        .Excludes(moved);
    consent_.Declare(parser);
    parser.Example("muster close --moved --reason \"We play on the club's server now\"");
  }

  absl::Status Run(Client& client) override {
    if (moved_) request_.set_closing(v1::CLOSING_MOVED);
    if (finished_) request_.set_closing(v1::CLOSING_FINISHED);
    RETURN_IF_ERROR(client.Open());
    if (!consent_.given()) {
      request_.set_validate_only(true);
      RETURN_IF_ERROR(client.Call<v1::CloseCampaignResponse>(request_).status());
      const std::string& name = client.campaign().campaign().name();
      const std::string effect = moved_
                                     ? "Closing keeps every secret of " + name
                                     : "Closing opens every secret of " + name + " to its members";
      RETURN_IF_ERROR(consent_.Ask(effect + ". Nothing can be played or corrected afterwards",
                                   "Close it for good?", client));
      request_.set_validate_only(false);
      request_.set_expected_head(client.campaign().head().number());
    }
    ASSIGN_OR_RETURN(const auto reply, client.Call<v1::CloseCampaignResponse>(request_));
    return PrintWritten(reply, client);
  }

 private:
  v1::CloseCampaignRequest request_;
  bool moved_ = false;
  bool finished_ = false;
  ConsentOption consent_;
};

}  // namespace

std::unique_ptr<Command> MakeClose() { return std::make_unique<CloseCommand>(); }

}  // namespace muster::cli
