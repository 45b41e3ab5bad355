#include "cli/commands/registry.h"
#include "cli/config/logins.h"
#include "json/json.h"

namespace muster::cli {
namespace {

class LogoutCommand : public Command {
 public:
  absl::Status Run(Client& client) override {
    ASSIGN_OR_RETURN(const Config before, LoadConfig());
    ASSIGN_OR_RETURN(const ServerAddress server, client.ServerInUse(before));
    const std::string& named = client.options().campaign;
    const LoginLink* login = before.Find(server.address, named.empty() ? before.campaign : named);
    if (login == nullptr && named.empty()) login = before.Find(server.address, "");
    if (login == nullptr)
      return ClientError("there is no such login to forget", "muster campaigns");

    // The owner's would take its place, and make whoever types next the referee.
    const LoginLink* owner = before.Find(server.address, "");
    RETURN_IF_ERROR(UpdateConfig([&](Config& config) {
      config.Forget(*login);
      if (owner != nullptr) config.Forget(*owner);
    }));
    if (client.json()) {
      return client.PrintJson(
          JsonObject{{"server", server.address}, {"campaign", login->campaign}});
    }
    std::string whose = login == owner ? "the owner's token" : "the token for " + login->campaign;
    if (owner != nullptr && owner != login) whose += ", and the owner's,";
    client.out().PrintWrapped("Forgot " + whose + " at " + server.address + ".");
    return absl::OkStatus();
  }
};

}  // namespace

std::unique_ptr<Command> MakeLogout() { return std::make_unique<LogoutCommand>(); }

}  // namespace muster::cli
