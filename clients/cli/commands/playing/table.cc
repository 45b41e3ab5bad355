#include "cli/output/table.h"

#include "absl/strings/str_join.h"
#include "cli/args/common_options.h"
#include "cli/commands/registry.h"
#include "muster/v1/play_service.pb.h"

namespace muster::cli {
namespace {

class TableCommand : public Command {
 public:
  void Declare(ArgParser& parser) override {
    parser.Text("NAME", *request_.mutable_table(), "The table; without it, list them");
    format_.Declare(parser);
    when_.Declare(parser);
    DeclareSeenBy(parser, *request_.mutable_seen_by());
    parser.Example("muster table armies --turn 3 --format csv");
  }

  absl::Status Run(Client& client) override {
    RETURN_IF_ERROR(client.Open());
    *request_.mutable_at() = when_.moment();
    ASSIGN_OR_RETURN(const auto reply, client.Call<v1::GetViewResponse>(request_));
    if (when_.is_now()) client.ShowedPart(reply.view().entry());
    const v1::View& view = reply.view();
    if (!request_.table().empty() && view.tables_size() == 1) {
      return format_.Print(TablePrinter::Of(view.tables(0)), view.tables(0), client);
    }
    TablePrinter printer({"table", "rows", "columns"});
    for (const v1::Table& table : view.tables()) {
      std::vector<std::string> columns;
      for (const v1::Column& column : table.columns()) columns.push_back(column.key());
      printer.Add({table.key(), TableCell::Number(table.rows_size() + table.rows_left_out()),
                   absl::StrJoin(columns, ", ")});
    }
    return format_.Print(printer, view, client);
  }

 private:
  v1::GetViewRequest request_;
  FormatOption format_;
  MomentOption when_;
};

}  // namespace

std::unique_ptr<Command> MakeTable() { return std::make_unique<TableCommand>(); }

}  // namespace muster::cli
