#include <algorithm>

#include "cli/commands/registry.h"
#include "cli/output/table.h"
#include "cli/output/text.h"
#include "muster/v1/play_service.pb.h"

namespace muster::cli {
namespace {

class BriefingCommand : public Command {
 public:
  void Declare(ArgParser& parser) override { parser.Example("muster briefing | lpr"); }

  absl::Status Run(Client& client) override {
    RETURN_IF_ERROR(client.Open());
    ASSIGN_OR_RETURN(const auto reply, client.Call<v1::GetViewResponse>(v1::GetViewRequest()));
    const auto& tables = reply.view().tables();
    const auto briefing = std::ranges::find(tables, v1::TABLE_ROLE_BRIEFING, &v1::Table::role);
    if (briefing == tables.end()) {
      return BadUsage("this game has no briefing, since it is not a scenario",
                      "muster table sheets");
    }
    if (client.json()) return client.PrintJson(*briefing);
    client.out().Print({{client.campaign().campaign().name(), Style::kBold}});
    Print(*briefing, client.out());
    return absl::OkStatus();
  }

 private:
  // Lines are broken in a pipe too, since it may lead to a printer.
  static void Print(const v1::Table& briefing, Output& out) {
    constexpr int kPaperColumns = 78;
    std::string topic;
    for (const v1::Row& row : briefing.rows()) {
      if (row.cells_size() < 2) continue;
      if (const std::string next = TableCell::Of(row.cells(0)).shown.text; next != topic) {
        topic = next;
        out.PrintBlankLine();
        out.Print({{topic, Style::kBold}});
      }
      const char* lead = "- ";
      for (const std::string& line :
           Wrapped(row.cells(1).text(), std::min(out.width(), kPaperColumns) - 2)) {
        out.Print({lead, line});
        lead = "  ";
      }
    }
  }
};

}  // namespace

std::unique_ptr<Command> MakeBriefing() { return std::make_unique<BriefingCommand>(); }

}  // namespace muster::cli
