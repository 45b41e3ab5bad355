#include "absl/strings/str_cat.h"
#include "cli/commands/registry.h"
#include "cli/output/entries.h"
#include "muster/v1/server_service.pb.h"

namespace muster::cli {
namespace {

class BackupsCommand : public Command {
 public:
  absl::Status Run(Client& client) override {
    RETURN_IF_ERROR(client.Connect());
    ASSIGN_OR_RETURN(const auto reply,
                     client.Call<v1::GetDailyBackupsResponse>(v1::GetDailyBackupsRequest()));
    if (client.json()) {
      RETURN_IF_ERROR(client.PrintJson(reply));
    } else if (reply.folder().empty()) {
      client.out().PrintWrapped("This server takes no daily backups.");
    } else {
      client.out().Print({{"Folder: ", Style::kBold}, reply.folder()});
      client.out().Print(
          {{"Kept: ", Style::kBold}, absl::StrCat(reply.count(), " of at most ", reply.keep())});
      client.out().Print(
          {{"Newest: ", Style::kBold}, reply.has_newest() ? TimeText(reply.newest()) : "none yet"});
    }
    if (reply.problem().empty()) return absl::OkStatus();
    return CheckFailed(reply.problem(), "muster backup FOLDER, to take one now");
  }
};

}  // namespace

std::unique_ptr<Command> MakeBackups() { return std::make_unique<BackupsCommand>(); }

}  // namespace muster::cli
