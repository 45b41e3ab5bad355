#include "cli/commands/all.h"
#include "cli/parts/options.h"

namespace muster::cli {
namespace {

class CloseCommand : public Command {
 public:
  void Declare(Syntax& syntax) override {
    syntax.Text("--reason TEXT", *request_.mutable_reason(), "Why; every member can read it");
    syntax.Flag("-y,--yes", yes_, "At a terminal, do it without asking");
  }

  absl::Status Run(Client& client) override {
    RETURN_IF_ERROR(client.Open());
    if (client.console().interactive() && !yes_) {
      request_.set_validate_only(true);
      RETURN_IF_ERROR(client.Call<v1::CloseCampaignResponse>(request_).status());
      client.out().Say("Closing opens every secret of " + client.campaign().campaign().name() +
                       " to its members. Nothing can be played or corrected afterwards.");
      RETURN_IF_ERROR(client.console().Confirm("Close it for good?"));
      request_.set_validate_only(false);
      request_.set_expected_head(client.campaign().head().number());
    }
    ASSIGN_OR_RETURN(const auto reply, client.Call<v1::CloseCampaignResponse>(request_));
    return PrintWritten(reply, client);
  }

 private:
  v1::CloseCampaignRequest request_;
  bool yes_ = false;
};

}  // namespace

std::unique_ptr<Command> MakeClose() { return std::make_unique<CloseCommand>(); }

}  // namespace muster::cli
