#include "absl/strings/str_cat.h"
#include "cli/args/common_options.h"
#include "cli/commands/registry.h"
#include "muster/v1/ledger_service.pb.h"

namespace muster::cli {
namespace {

class BalanceCommand : public Command {
 public:
  void Declare(ArgParser& parser) override {
    parser.Text("ACCOUNT", *request_.mutable_account(), "As `muster reserves --all` lists it")
        .Required();
    when_.Declare(parser);
    parser.Example("muster balance reserve:chaos --turn 2");
  }

  absl::Status Run(Client& client) override {
    RETURN_IF_ERROR(client.Open());
    *request_.mutable_at() = when_.moment();
    ASSIGN_OR_RETURN(const auto reply, client.Call<v1::ListBalancesResponse>(request_));
    if (request_.account().empty() || reply.balances_size() != 1) {
      return BadUsage("\"" + request_.account() + "\" is not one account", "muster reserves --all");
    }
    if (client.json()) return client.PrintJson(reply.balances(0));
    client.out().Print({absl::StrCat(reply.balances(0).amount())});
    return absl::OkStatus();
  }

 private:
  v1::ListBalancesRequest request_;
  MomentOption when_;
};

}  // namespace

std::unique_ptr<Command> MakeBalance() { return std::make_unique<BalanceCommand>(); }

}  // namespace muster::cli
