#include "cli/args/common_options.h"
#include "cli/commands/registry.h"
#include "muster/v1/member_service.pb.h"

namespace muster::cli {
namespace {

class RevokeCommand : public Command {
 public:
  void Declare(ArgParser& parser) override {
    parser.Text("MEMBER", *request_.mutable_member(), "As `muster members` lists them").Required();
    parser.Text("--reason TEXT", *request_.mutable_reason(), "Why; every member can read it");
    parser.Example("muster revoke chaos --reason \"Ada lost her phone\"");
  }

  absl::Status Run(Client& client) override {
    RETURN_IF_ERROR(client.Open());
    ASSIGN_OR_RETURN(const auto reply, client.Call<v1::RevokeResponse>(request_));
    return PrintWritten(reply, client);
  }

 private:
  v1::RevokeRequest request_;
};

}  // namespace

std::unique_ptr<Command> MakeRevoke() { return std::make_unique<RevokeCommand>(); }

}  // namespace muster::cli
