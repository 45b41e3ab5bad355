#include "absl/strings/str_join.h"
#include "cli/commands/files/commands.h"
#include "cli/output/table.h"
#include "cli/output/text.h"
#include "muster/v1/file_service.pb.h"

namespace muster::cli {
namespace {

class TemplateCommand : public Command {
 public:
  void Declare(Syntax& syntax) override {
    syntax.Text("TABLE", table_, "The table; without it, list them");
    syntax.Text("--preset PRESET", *request_.mutable_preset(),
                "Fill it from a preset, and not from the campaign in use");
    syntax.Example("muster template territories --preset storm-of-chaos > territories.csv");
    syntax.Example("muster template turn-sheet > turn-3.csv");
  }

  absl::Status Run(Client& client) override {
    RETURN_IF_ERROR(request_.preset().empty()
                        ? OrTry(client.Open(), "muster template --preset NAME")
                        : client.Connect());
    ASSIGN_OR_RETURN(const auto reply, client.Call<v1::GetTemplatesResponse>(request_));
    Grid grid({"table", "columns"});
    std::vector<std::string> names;
    for (const v1::Template& offered : reply.templates()) {
      if (!table_.empty() && SameName(offered.table(), table_)) return Print(offered, client);
      grid.Add({offered.table(), absl::StrJoin(offered.columns(), ", ")});
      names.push_back(offered.table());
    }
    if (!table_.empty()) {
      return Failure(absl::StatusCode::kNotFound, "UNKNOWN_NAME",
                     "there is no template called \"" + table_ + "\"",
                     NearMiss(table_, names).value_or("one of " + absl::StrJoin(names, ", ")));
    }
    if (client.json()) return client.PrintJson(reply);
    grid.Print(client.out());
    return absl::OkStatus();
  }

 private:
  static absl::Status Print(const v1::Template& chosen, Client& client) {
    if (client.json()) return client.PrintJson(chosen);
    client.out().Document(chosen.csv());
    return absl::OkStatus();
  }

  std::string table_;
  v1::GetTemplatesRequest request_;
};

}  // namespace

std::unique_ptr<Command> MakeTemplate() { return std::make_unique<TemplateCommand>(); }

}  // namespace muster::cli
