#include "absl/strings/str_join.h"
#include "cli/args/common_options.h"
#include "cli/commands/registry.h"
#include "cli/output/entries.h"
#include "cli/output/table.h"
#include "cli/output/text.h"
#include "muster/v1/ledger_service.pb.h"

namespace muster::cli {
namespace {

class StatementCommand : public Command {
 public:
  void Declare(ArgParser& parser) override {
    parser.Text("ACCOUNT", *request_.mutable_account(), "As `muster reserves --all` lists it")
        .Required();
    when_.Declare(parser);
    format_.Declare(parser);
    parser.Example("muster statement reserve:chaos");
  }

  absl::Status Run(Client& client) override {
    RETURN_IF_ERROR(client.Open());
    *request_.mutable_at() = when_.moment();
    ASSIGN_OR_RETURN(const auto reply, client.Call<v1::GetStatementResponse>(request_));
    TablePrinter printer({"entry", "turn", "by", "what", "amount", "balance"});
    for (const v1::StatementLine& line : reply.lines()) {
      std::string text = line.what();
      if (!line.sources().empty()) {
        absl::StrAppend(&text, " [from ", Numbered({line.sources().begin(), line.sources().end()}),
                        "]");
      }
      if (!line.disputes().empty())
        absl::StrAppend(&text, " [", absl::StrJoin(line.disputes(), ", "), "]");
      const TableCell what(text, line.disputes().empty() ? Style::kPlain : Style::kYellow);
      printer.Add({TableCell::Entry(line.entry()), TableCell::Number(line.turn()),
                   ActorName(line.actor()), what, TableCell::Change(line.amount()),
                   TableCell::Number(line.balance())});
    }
    return format_.Print(printer, reply, client);
  }

 private:
  v1::GetStatementRequest request_;
  MomentOption when_;
  FormatOption format_;
};

}  // namespace

std::unique_ptr<Command> MakeStatement() { return std::make_unique<StatementCommand>(); }

}  // namespace muster::cli
