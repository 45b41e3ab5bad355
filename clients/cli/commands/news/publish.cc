#include "cli/args/common_options.h"
#include "cli/commands/registry.h"
#include "cli/net/shared_address.h"
#include "net/url.h"

namespace muster::cli {
namespace {

class PublishCommand : public Command {
 public:
  void Declare(ArgParser& parser) override { parser.Flag("--off", off_, "Make it private again"); }

  absl::Status Run(Client& client) override {
    RETURN_IF_ERROR(client.Open());
    ASSIGN_OR_RETURN(const SharedAddress shared, FindSharedAddress(client.connection()));
    v1::PublishCampaignRequest request;
    request.set_published(!off_);
    ASSIGN_OR_RETURN(const auto reply, client.Call<v1::PublishCampaignResponse>(request));
    RETURN_IF_ERROR(PrintWritten(reply, client));
    if (client.json() || off_) return absl::OkStatus();
    client.out().Print(
        {{"Its page: ", Style::kBold},
         shared.UrlOf("/public/" + PercentEncoded(client.campaign().campaign().id()))});
    return absl::OkStatus();
  }

 private:
  bool off_ = false;
};

}  // namespace

std::unique_ptr<Command> MakePublish() { return std::make_unique<PublishCommand>(); }

}  // namespace muster::cli
