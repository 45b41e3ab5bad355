#include "cli/args/common_options.h"
#include "cli/commands/registry.h"

namespace muster::cli {
namespace {

class SettingsCommand : public Command {
 public:
  void Declare(ArgParser& parser) override {
    when_.Declare(parser);
    parser.Example("muster settings > next-season.toml");
  }

  absl::Status Run(Client& client) override {
    RETURN_IF_ERROR(client.Open());
    v1::GetSettingsRequest request;
    *request.mutable_at() = when_.moment();
    ASSIGN_OR_RETURN(const auto reply, client.Call<v1::GetSettingsResponse>(request));
    if (client.json()) return client.PrintJson(reply);
    client.out().PrintDocument(reply.toml());
    return absl::OkStatus();
  }

 private:
  MomentOption when_;
};

}  // namespace

std::unique_ptr<Command> MakeSettings() { return std::make_unique<SettingsCommand>(); }

}  // namespace muster::cli
