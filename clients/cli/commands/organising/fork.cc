#include "cli/args/common_options.h"
#include "cli/commands/registry.h"
#include "cli/config/logins.h"
#include "muster/v1/archive_service.pb.h"

namespace muster::cli {
namespace {

class ForkCommand : public Command {
 public:
  void Declare(ArgParser& parser) override {
    parser.Text("NEW", *request_.mutable_name(), "What to call the copy").Required();
    when_.Declare(parser);
    parser.Example("muster fork what-if --at 31");
  }

  absl::Status Run(Client& client) override {
    RETURN_IF_ERROR(client.Open());
    *request_.mutable_at() = when_.moment();
    ASSIGN_OR_RETURN(const auto reply, client.Call<v1::ForkResponse>(request_));
    const LoginLink copy{client.connection().link().server, reply.campaign().id(), reply.token()};
    const bool keep_token = !copy.token.empty() && client.logged_in();
    if (keep_token) RETURN_IF_ERROR(UpdateConfig([&](Config& config) { config.Remember(copy); }));
    if (client.json()) return client.PrintJson(reply);

    client.out().PrintWrapped("Created " + copy.campaign + ", a copy with dice of its own.");
    client.out().Print({{"Next: ", Style::kBold},
                        copy.token.empty() || keep_token
                            ? "muster use " + copy.campaign
                            : "muster login '" + copy.ToString() + "'"});
    return absl::OkStatus();
  }

 private:
  v1::ForkRequest request_;
  MomentOption when_;
};

}  // namespace

std::unique_ptr<Command> MakeFork() { return std::make_unique<ForkCommand>(); }

}  // namespace muster::cli
