#include "absl/strings/str_cat.h"
#include "cli/commands/registry.h"
#include "cli/config/logins.h"
#include "cli/input/files.h"
#include "cli/net/port_discovery.h"
#include "cli/output/entries.h"

namespace muster::cli {
namespace {

class LoginCommand : public Command {
 public:
  void Declare(ArgParser& parser) override {
    parser.Text("LINK", link_, "From `muster invite`; without it, read from standard input");
    parser.Example("muster login 'http://club.example:7461/winter-war#TOKEN'");
    parser.Example("muster login \"muster://127.0.0.1:7460/#$(cat DATA/owner.token)\"");
  }

  absl::Status Run(Client& client) override {
    if (link_.empty() || link_ == "-") {
      ASSIGN_OR_RETURN(
          link_, client.console().interactive() ? client.console().Ask("link>") : ReadInput("-"));
    }
    ASSIGN_OR_RETURN(LoginLink link, IsWebLink(link_) ? ParseWebLink(link_) : ParseLink(link_));
    link.server = client.WithTlsFlags(link.server);
    if (IsWebLink(link_)) {
      ASSIGN_OR_RETURN(link.server, FindGrpcPort(link.server));
    }
    RETURN_IF_ERROR(link.campaign.empty() ? AsOwner(link, client) : AsMember(link, client));
    if (!client.logged_in())
      client.err().PrintWrapped("MUSTER_TOKEN or --token is set, and outranks any login.");
    return absl::OkStatus();
  }

 private:
  static absl::Status AsMember(LoginLink link, Client& client) {
    RETURN_IF_ERROR(client.Open(link));
    const v1::GetCampaignResponse& campaign = client.campaign();
    link.campaign = campaign.campaign().id();
    RETURN_IF_ERROR(UpdateConfig([&](Config& config) {
      config.Remember(link);
      config.Use(link);
    }));
    if (client.json()) return client.PrintJson(campaign);
    client.out().PrintWrapped(
        absl::StrCat("Logged in to ", campaign.campaign().name(), ". ", RoleText(campaign)));
    client.out().Print({{"Next: ", Style::kBold}, "muster status"});
    return absl::OkStatus();
  }

  static absl::Status AsOwner(const LoginLink& link, Client& client) {
    ServerConnection connection(link);
    // Only a member's token opens a campaign without naming it; its link was cut short.
    const auto own = connection.Call<v1::GetCampaignResponse>(v1::GetCampaignRequest());
    if (own.ok() && own->caller().id() != kOwner) return AsMember(link, client);
    if (IsTemporary(own.status())) return own.status();
    ASSIGN_OR_RETURN(const auto reply,
                     connection.Call<v1::ListCampaignsResponse>(v1::ListCampaignsRequest()));
    std::string campaign;
    RETURN_IF_ERROR(UpdateConfig([&](Config& config) {
      config.Remember(link);
      campaign = CampaignForOwner(config, link.server, reply);
      config.Use({link.server, campaign});
    }));
    if (client.json()) return client.PrintJson(reply);
    Output& out = client.out();
    out.PrintWrapped("Logged in to " + link.server.address + " as its owner" +
                     (campaign.empty() ? "." : ", using " + campaign + "."));
    const char* without = reply.campaigns().empty() ? "muster presets" : "muster campaigns";
    out.Print({{"Next: ", Style::kBold}, campaign.empty() ? without : "muster status"});
    return absl::OkStatus();
  }

  // The one in use already, or the server's only one; but not one that a member's token would open.
  static std::string CampaignForOwner(const Config& config, const ServerAddress& server,
                                      const v1::ListCampaignsResponse& all) {
    for (const v1::Campaign& campaign : all.campaigns()) {
      const bool in_use = config.address == server.address && config.campaign == campaign.id();
      if ((in_use || all.campaigns_size() == 1) &&
          config.Find(server.address, campaign.id()) == nullptr)
        return campaign.id();
    }
    return "";
  }

  std::string link_;
};

}  // namespace

std::unique_ptr<Command> MakeLogin() { return std::make_unique<LoginCommand>(); }

}  // namespace muster::cli
