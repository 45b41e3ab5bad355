#include <filesystem>

#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "cli/args/common_options.h"
#include "cli/commands/organising/export_file.h"
#include "cli/commands/registry.h"
#include "crypto/crypto.h"
#include "muster/v1/ledger_service.pb.h"
#include "text/names.h"

namespace muster::cli {
namespace {

// A name that no file in the working folder has.
std::string NewArchiveName(const std::string& id) {
  std::string name = id + ".muster";
  for (int copy = 2; std::filesystem::exists(name); ++copy)
    name = absl::StrCat(id, "-", copy, ".muster");
  return name;
}

class DeleteCommand : public Command {
 public:
  void Declare(ArgParser& parser) override {
    parser.Text("NAME", *request_.mutable_campaign(), "The campaign's id or name").Required();
    parser.Text("--archive FILE", archive_, "Save an archive first, which can be imported later");
    consent_.Declare(parser);
    parser.Example("muster delete winter-war --archive winter-war.muster");
  }

  absl::Status Run(Client& client) override {
    RETURN_IF_ERROR(client.Connect());
    request_.set_validate_only(true);
    ASSIGN_OR_RETURN(const auto preview, client.Call<v1::DeleteCampaignResponse>(request_));
    request_.set_validate_only(false);
    request_.set_campaign(preview.campaign().id());
    request_.set_expected_head(preview.entries());

    RETURN_IF_ERROR(consent_.Ask(WarningOf(preview), "Delete it for good?", client));
    if (archive_.empty() && !consent_.given() && preview.damage().empty()) {
      const std::string name = NewArchiveName(request_.campaign());
      ASSIGN_OR_RETURN(const std::string answer,
                       client.console().Ask("Save an archive first, as " + name + "? [Y/n]"));
      if (!SameName(answer, "n") && !SameName(answer, "no")) archive_ = name;
    }
    if (!archive_.empty()) RETURN_IF_ERROR(SaveArchive(client));

    ASSIGN_OR_RETURN(const auto reply, client.Call<v1::DeleteCampaignResponse>(request_));
    if (client.json()) return client.PrintJson(reply);
    client.out().PrintWrapped("Deleted " + reply.campaign().name() + ".");
    return absl::OkStatus();
  }

 private:
  static std::string WarningOf(const v1::DeleteCampaignResponse& preview) {
    std::string erases = absl::StrCat("Deleting erases ", preview.campaign().name(), ", with its ",
                                      Count(preview.entries(), "entry", "entries"),
                                      " and any files, and ends every member's link");
    if (preview.damage().empty()) return erases;
    return erases + ". No archive can be taken, since " + preview.damage();
  }

  // The deletion is then refused if anything is written that the archive lacks.
  absl::Status SaveArchive(Client& client) {
    ASSIGN_OR_RETURN(const auto file, AtomicFile::CreateFollowingLinks(archive_));
    v1::ExportRequest take;
    take.set_campaign(request_.campaign());
    take.set_format(v1::EXPORT_FORMAT_ARCHIVE);
    take.set_request_id(absl::BytesToHexString(RandomBytes(16)));
    RETURN_IF_ERROR(DownloadExport(take, *file, client).status());
    client.err().PrintWrapped(WroteArchive(archive_));

    v1::FindRequestRequest find;
    find.set_campaign(take.campaign());
    find.set_id(take.request_id());
    ASSIGN_OR_RETURN(const auto taken, client.Call<v1::FindRequestResponse>(find));
    if (!taken.entries().empty()) request_.set_expected_head(taken.entries().rbegin()->number());
    return absl::OkStatus();
  }

  v1::DeleteCampaignRequest request_;
  std::string archive_;
  ConsentOption consent_;
};

}  // namespace

std::unique_ptr<Command> MakeDelete() { return std::make_unique<DeleteCommand>(); }

}  // namespace muster::cli
