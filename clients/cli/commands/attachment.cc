#include <filesystem>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "cli/commands/all.h"
#include "cli/crypto.h"
#include "cli/files.h"
#include "cli/ui/entries.h"
#include "cli/ui/text.h"
#include "muster/v1/ledger_service.pb.h"

namespace muster::cli {
namespace {

class AttachmentCommand : public Command {
 public:
  void Declare(Syntax& syntax) override {
    syntax.Number("ENTRY", number_, "The entry that it came with").Required();
    syntax.Text("NAME", name_, "Which file, if the entry has several");
    syntax.Text("-o,--output FILE", output_, "Where to save it; otherwise here, by its own name");
  }

  absl::Status Run(Client& client) override {
    RETURN_IF_ERROR(client.Open());
    v1::GetEntryRequest request;
    request.set_number(number_.value_or(0));
    ASSIGN_OR_RETURN(const auto reply, client.Call<v1::GetEntryResponse>(request));
    ASSIGN_OR_RETURN(const v1::Attachment attachment, Choose(reply.entry()));
    ASSIGN_OR_RETURN(const std::string path, PathFor(attachment));
    ASSIGN_OR_RETURN(const std::string content, Fetch(attachment, client));
    RETURN_IF_ERROR(WriteFile(path, content, kOrdinaryFile));
    if (client.json()) return client.PrintJson(attachment);
    client.err().Say("Saved " + AttachmentText(attachment) +
                     (output_.empty() ? "." : " as " + path + "."));
    return absl::OkStatus();
  }

 private:
  absl::StatusOr<v1::Attachment> Choose(const v1::ShownEntry& entry) const {
    std::vector<std::string> names;
    for (const v1::Attachment& attachment : entry.attachments()) {
      if (attachment.name() == name_ || (name_.empty() && entry.attachments_size() == 1))
        return attachment;
      names.push_back(attachment.name());
    }
    if (names.empty()) {
      return Trouble(Numbered(entry.number()) + " has no file that you may see",
                     absl::StrCat("muster show ", entry.number()));
    }
    return BadUsage(
        "the files of " + Numbered(entry.number()) + " are " + absl::StrJoin(names, ", "),
        absl::StrCat("muster attachment ", entry.number(), " NAME"));
  }

  // Another member chose the file's own name, so it may neither hide, leave this folder nor replace
  // anything.
  absl::StatusOr<std::string> PathFor(const v1::Attachment& attachment) const {
    if (!output_.empty()) return output_;
    std::string name = Harmless(std::filesystem::path(attachment.name()).filename().string());
    if (name.empty() || name[0] == '.' || name[0] == '-') name.insert(0, "attachment");
    std::error_code unknown;
    if (std::filesystem::exists(std::filesystem::symlink_status(name, unknown))) {
      return Trouble("there is a file called " + name + " here already", "-o FILE");
    }
    return name;
  }

  absl::StatusOr<std::string> Fetch(const v1::Attachment& attachment, Client& client) const {
    v1::GetAttachmentRequest request;
    request.set_entry(number_.value_or(0));
    request.set_sha256(attachment.sha256());
    std::string content;
    RETURN_IF_ERROR(
        client.connection().Download<v1::GetAttachmentResponse>(request, [&](const auto& part) {
          content += part.chunk();
          return absl::OkStatus();
        }));
    if (Sha256(content) != attachment.sha256()) {
      return CheckFailed("the file is not the one whose hash is in the log", "muster audit");
    }
    return content;
  }

  std::optional<int64_t> number_;
  std::string name_;
  std::string output_;
};

}  // namespace

std::unique_ptr<Command> MakeAttachment() { return std::make_unique<AttachmentCommand>(); }

}  // namespace muster::cli
