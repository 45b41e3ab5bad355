#include <algorithm>

#include "cli/commands/registry.h"
#include "cli/config/logins.h"
#include "cli/output/table.h"
#include "json/json.h"

namespace muster::cli {
namespace {

class CampaignsCommand : public Command {
 public:
  absl::Status Run(Client& client) override {
    RETURN_IF_ERROR(client.Connect());
    ASSIGN_OR_RETURN(const auto reply,
                     client.Call<v1::ListCampaignsResponse>(v1::ListCampaignsRequest()));
    ASSIGN_OR_RETURN(config_, LoadConfig());
    const std::string& here = client.connection().link().server.address;
    for (const v1::Campaign& campaign : reply.campaigns())
      Add(here, campaign.id(), campaign.name());
    // A token opens one campaign, so the others are known only from the logins.
    for (const LoginLink& login : config_.logins) {
      const bool listed =
          login.server.address == here &&
          std::any_of(reply.campaigns().begin(), reply.campaigns().end(),
                      [&](const v1::Campaign& known) { return known.id() == login.campaign; });
      if (client.logged_in() && !login.campaign.empty() && !listed)
        Add(login.server.address, login.campaign, "");
    }
    if (client.json()) return client.PrintJson(JsonObject{{"campaigns", json_}});
    printer_.Print(client.out());
    return absl::OkStatus();
  }

 private:
  void Add(const std::string& address, const std::string& id, const std::string& name) {
    const bool in_use = address == config_.address && id == config_.campaign;
    printer_.Add({id, name, address, TableCell(in_use ? "yes" : "", Style::kGreen)});
    json_.push_back(
        JsonObject{{"id", id}, {"name", name}, {"server", address}, {"in_use", in_use}});
  }

  Config config_;
  TablePrinter printer_{{"campaign", "name", "server", "in use"}};
  JsonArray json_;
};

}  // namespace

std::unique_ptr<Command> MakeCampaigns() { return std::make_unique<CampaignsCommand>(); }

}  // namespace muster::cli
