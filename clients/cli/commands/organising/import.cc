#include "absl/strings/str_cat.h"
#include "cli/commands/registry.h"
#include "cli/input/files.h"
#include "cli/output/text.h"
#include "muster/v1/archive_service.pb.h"

namespace muster::cli {
namespace {

class ImportCommand : public Command {
 public:
  void Declare(ArgParser& parser) override {
    parser.Text("ARCHIVE", path_, "From `muster export --format archive`").Required();
    parser.Text("--name NEW", *request_.mutable_name(), "A name in place of the archive's own");
    parser.Flag("--dry-run", dry_run_, "Only check the archive");
  }

  absl::Status Run(Client& client) override {
    constexpr size_t kLargestMib = 2048;
    ASSIGN_OR_RETURN(const std::string archive, ReadInput(path_, kLargestMib));
    request_.set_validate_only(dry_run_);
    RETURN_IF_ERROR(client.Connect());
    const auto reply =
        client.connection().Upload<v1::ImportResponse>(request_, archive, [&](size_t sent) {
          client.err().Progress(absl::StrCat("Sent ", 100 * sent / archive.size(), "%"));
        });
    client.err().Progress("");
    RETURN_IF_ERROR(reply.status());
    if (client.json()) return client.PrintJson(*reply);

    const std::string what = reply->campaign().id() + ", up to " + Numbered(reply->head().number());
    if (dry_run_) {
      client.out().PrintWrapped("The archive is sound, and would restore " + what +
                                ". Nothing has changed.");
      return absl::OkStatus();
    }
    client.out().PrintWrapped("Restored " + what +
                              ". An archive holds no token, so invite its members again.");
    client.out().PrintWrapped(
        "If play has moved here, end the original with muster close --moved.");
    client.out().Print({{"Next: ", Style::kBold}, "muster use " + reply->campaign().id()});
    return absl::OkStatus();
  }

 private:
  std::string path_;
  v1::ImportRequest request_;
  bool dry_run_ = false;
};

}  // namespace

std::unique_ptr<Command> MakeImport() { return std::make_unique<ImportCommand>(); }

}  // namespace muster::cli
