#include "cli/args/common_options.h"
#include "cli/commands/registry.h"
#include "muster/v1/member_service.pb.h"

namespace muster::cli {
namespace {

class UnsealCommand : public Command {
 public:
  void Declare(ArgParser& parser) override {
    parser.Text("--reason TEXT", *request_.mutable_reason(), "Why; every member can read it")
        .Required();
  }

  absl::Status Run(Client& client) override {
    RETURN_IF_ERROR(client.Open());
    ASSIGN_OR_RETURN(const auto reply, client.Call<v1::UnsealResponse>(request_));
    return PrintWritten(reply, client);
  }

 private:
  v1::UnsealRequest request_;
};

}  // namespace

std::unique_ptr<Command> MakeUnseal() { return std::make_unique<UnsealCommand>(); }

}  // namespace muster::cli
