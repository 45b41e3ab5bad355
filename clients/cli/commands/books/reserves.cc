#include "cli/args/common_options.h"
#include "cli/commands/registry.h"
#include "cli/output/table.h"
#include "muster/v1/ledger_service.pb.h"

namespace muster::cli {
namespace {

class ReservesCommand : public Command {
 public:
  void Declare(ArgParser& parser) override {
    parser.Flag("--all", all_, "Every account: CP and the counter-accounts too");
    when_.Declare(parser);
    format_.Declare(parser);
  }

  absl::Status Run(Client& client) override {
    RETURN_IF_ERROR(client.Open());
    v1::ListBalancesRequest request;
    *request.mutable_at() = when_.moment();
    ASSIGN_OR_RETURN(const auto reply, client.Call<v1::ListBalancesResponse>(request));
    v1::ListBalancesResponse shown;
    TablePrinter printer({"account", "seat", "name", "balance"});
    for (const v1::Balance& balance : reply.balances()) {
      if (!all_ && (balance.seat().empty() || balance.unit() == v1::UNIT_CP)) continue;
      *shown.add_balances() = balance;
      printer.Add({balance.account(),
                   TableCell(balance.seat(), SeatStyle(client.campaign().seats(), balance.seat())),
                   balance.title(), TableCell::Number(balance.amount())});
    }
    return format_.Print(printer, shown, client);
  }

 private:
  bool all_ = false;
  MomentOption when_;
  FormatOption format_;
};

}  // namespace

std::unique_ptr<Command> MakeReserves() { return std::make_unique<ReservesCommand>(); }

}  // namespace muster::cli
