#include "cli/commands/registry.h"

namespace muster::cli {
namespace {

class PresetCommand : public Command {
 public:
  void Declare(ArgParser& parser) override {
    parser.Text("NAME", *request_.mutable_preset(), "The preset").Required();
    parser.Example("muster preset storm-of-chaos > campaign.toml");
  }

  absl::Status Run(Client& client) override {
    RETURN_IF_ERROR(client.Connect());
    ASSIGN_OR_RETURN(const auto reply, client.Call<v1::GetPresetResponse>(request_));
    if (client.json()) return client.PrintJson(reply.preset());
    client.out().PrintDocument(reply.preset().toml());
    return absl::OkStatus();
  }

 private:
  v1::GetPresetRequest request_;
};

}  // namespace

std::unique_ptr<Command> MakePreset() { return std::make_unique<PresetCommand>(); }

}  // namespace muster::cli
