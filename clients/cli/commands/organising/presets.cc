#include "absl/strings/str_join.h"
#include "cli/commands/registry.h"
#include "cli/output/table.h"

namespace muster::cli {
namespace {

class PresetsCommand : public Command {
 public:
  absl::Status Run(Client& client) override {
    RETURN_IF_ERROR(client.Connect());
    ASSIGN_OR_RETURN(const auto reply,
                     client.Call<v1::ListPresetsResponse>(v1::ListPresetsRequest()));
    if (client.json()) return client.PrintJson(reply);
    TablePrinter printer({"preset", "modules", "summary"});
    for (const v1::Preset& preset : reply.presets()) {
      printer.Add({preset.id(), absl::StrJoin(preset.modules(), ","), preset.summary()});
    }
    printer.Print(client.out());
    return absl::OkStatus();
  }
};

}  // namespace

std::unique_ptr<Command> MakePresets() { return std::make_unique<PresetsCommand>(); }

}  // namespace muster::cli
