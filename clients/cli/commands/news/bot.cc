#include "cli/args/common_options.h"
#include "cli/commands/registry.h"
#include "muster/v1/member_service.pb.h"

namespace muster::cli {
namespace {

class BotCommand : public Command {
 public:
  explicit BotCommand(bool allowed) { request_.set_allowed(allowed); }

  void Declare(ArgParser& parser) override {
    parser.Text("BOT", *request_.mutable_bot(), "As `muster members` lists it").Required();
  }

  absl::Status Run(Client& client) override {
    RETURN_IF_ERROR(client.Open());
    ASSIGN_OR_RETURN(const auto reply, client.Call<v1::AllowBotResponse>(request_));
    return PrintWritten(reply, client);
  }

 private:
  v1::AllowBotRequest request_;
};

}  // namespace

std::unique_ptr<Command> MakeBotAllow() { return std::make_unique<BotCommand>(true); }
std::unique_ptr<Command> MakeBotStop() { return std::make_unique<BotCommand>(false); }

}  // namespace muster::cli
