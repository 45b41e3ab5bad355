#include "absl/strings/str_cat.h"
#include "cli/commands/registry.h"
#include "cli/config/logins.h"
#include "cli/output/entries.h"
#include "text/names.h"

namespace muster::cli {
namespace {

class UseCommand : public Command {
 public:
  void Declare(ArgParser& parser) override {
    parser.Text("NAME", name_, "As `muster campaigns` lists it").Required();
  }

  absl::Status Run(Client& client) override {
    ASSIGN_OR_RETURN(const Config config, LoadConfig());
    ASSIGN_OR_RETURN(LoginLink link, Choose(config, client));
    RETURN_IF_ERROR(OrTry(client.Open(link), "muster campaigns"));
    const v1::GetCampaignResponse& campaign = client.campaign();
    link.campaign = campaign.campaign().id();
    RETURN_IF_ERROR(UpdateConfig([&](Config& latest) { latest.Use(link); }));
    if (client.json()) return client.PrintJson(campaign);
    client.out().PrintWrapped(
        absl::StrCat("Using ", campaign.campaign().name(), ". ", RoleText(campaign)));
    if (!client.options().campaign.empty()) {
      client.err().PrintWrapped("MUSTER_CAMPAIGN or --campaign is set, and outranks this.");
    }
    return absl::OkStatus();
  }

 private:
  // A campaign of the server in use comes first, and then one joined on any other.
  absl::StatusOr<LoginLink> Choose(const Config& config, Client& client) const {
    absl::StatusOr<LoginLink> here = client.Resolve(config, name_);
    if (!client.logged_in() || !client.options().server.empty() ||
        config.Find(config.address, name_) != nullptr) {
      return here;
    }
    for (const LoginLink& login : config.logins) {
      if (login.campaign.empty() || !SameName(login.campaign, name_)) continue;
      return here.ok() && Opens(*here) ? *here : login;
    }
    return here;
  }

  static bool Opens(const LoginLink& link) {
    return ServerConnection(link).Call<v1::GetCampaignResponse>(v1::GetCampaignRequest()).ok();
  }

  std::string name_;
};

}  // namespace

std::unique_ptr<Command> MakeUse() { return std::make_unique<UseCommand>(); }

}  // namespace muster::cli
