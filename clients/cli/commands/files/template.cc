#include "absl/strings/str_join.h"
#include "cli/commands/registry.h"
#include "cli/output/table.h"
#include "muster/v1/file_service.pb.h"
#include "text/names.h"

namespace muster::cli {
namespace {

class TemplateCommand : public Command {
 public:
  void Declare(ArgParser& parser) override {
    parser.Text("TABLE", table_, "The table; without it, list them");
    parser.Text("--preset PRESET", *request_.mutable_preset(),
                "Fill it from a preset, and not from the campaign in use");
    parser.Example("muster template territories --preset storm-of-chaos > territories.csv");
    parser.Example("muster template turn-sheet > turn-3.csv");
  }

  absl::Status Run(Client& client) override {
    RETURN_IF_ERROR(request_.preset().empty()
                        ? OrTry(client.Open(), "muster template --preset NAME")
                        : client.Connect());
    ASSIGN_OR_RETURN(const auto reply, client.Call<v1::GetTemplatesResponse>(request_));
    TablePrinter printer({"table", "columns"});
    std::vector<std::string> names;
    for (const v1::Template& offered : reply.templates()) {
      if (!table_.empty() && SameName(offered.table(), table_)) return Print(offered, client);
      printer.Add({offered.table(), absl::StrJoin(offered.columns(), ", ")});
      names.push_back(offered.table());
    }
    if (!table_.empty()) {
      return Unknown("UNKNOWN_NAME", "there is no template called \"" + table_ + "\"")
          .Try(NearMiss(table_, names).value_or("one of " + absl::StrJoin(names, ", ")));
    }
    if (client.json()) return client.PrintJson(reply);
    printer.Print(client.out());
    return absl::OkStatus();
  }

 private:
  static absl::Status Print(const v1::Template& chosen, Client& client) {
    if (client.json()) return client.PrintJson(chosen);
    client.out().PrintDocument(chosen.csv());
    return absl::OkStatus();
  }

  std::string table_;
  v1::GetTemplatesRequest request_;
};

}  // namespace

std::unique_ptr<Command> MakeTemplate() { return std::make_unique<TemplateCommand>(); }

}  // namespace muster::cli
