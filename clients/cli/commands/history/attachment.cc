#include <filesystem>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "cli/args/common_options.h"
#include "cli/commands/registry.h"
#include "cli/output/entries.h"
#include "cli/output/text.h"
#include "crypto/crypto.h"
#include "io/atomic_file.h"
#include "muster/v1/ledger_service.pb.h"

namespace muster::cli {
namespace {

// ENTRY [NAME]
struct AttachmentArgs {
  std::optional<int64_t> entry;
  std::string name;

  void Declare(ArgParser& parser) {
    parser.Number("ENTRY", entry, "The entry that it came with").Required();
    parser.Text("NAME", name, "Which file, if the entry has several");
  }

  // Of two files with one name, the first that has not been withdrawn.
  absl::StatusOr<v1::Attachment> Find(Client& client) const {
    RETURN_IF_ERROR(client.Open());
    v1::GetEntryRequest request;
    request.set_number(entry.value_or(0));
    ASSIGN_OR_RETURN(const auto reply, client.Call<v1::GetEntryResponse>(request));
    const v1::Attachment* found = nullptr;
    std::vector<std::string> names;
    for (const v1::Attachment& file : reply.entry().attachments()) {
      const bool meant = name.empty() ? reply.entry().attachments_size() == 1 : file.name() == name;
      if (meant && (found == nullptr || found->withdrawn())) found = &file;
      names.push_back(file.name());
    }
    if (found != nullptr) return *found;
    if (names.empty()) {
      return ClientError(Numbered(request.number()) + " has no file that you may see",
                         absl::StrCat("muster show ", request.number()));
    }
    return BadUsage(
        "the files of " + Numbered(request.number()) + " are " + absl::StrJoin(names, ", "),
        "the same with one of those names");
  }
};

class AttachmentCommand : public Command {
 public:
  void Declare(ArgParser& parser) override {
    file_.Declare(parser);
    parser.Text("-o,--output FILE", output_, "Where to save it; otherwise here, by its own name");
  }

  absl::Status Run(Client& client) override {
    ASSIGN_OR_RETURN(const v1::Attachment logged, file_.Find(client));
    v1::Attachment sent = logged;
    ASSIGN_OR_RETURN(const std::string content, Fetch(sent, client));
    ASSIGN_OR_RETURN(const std::string path, PathFor(logged));
    RETURN_IF_ERROR(WriteFollowingLinks(path, content));
    if (sent.sha256() != logged.sha256()) {
      client.err().PrintWrapped(
          {"The server says that it took this picture's metadata out, so it is not "
           "the file whose hash is in the log, and cannot be checked against that.",
           Style::kYellow});
    }
    if (client.json()) return client.PrintJson(sent);
    client.err().PrintWrapped("Saved " + AttachmentText(sent) +
                              (output_.empty() ? "." : " as " + path + "."));
    return absl::OkStatus();
  }

 private:
  // Another member chose the file's own name, so it may neither hide, leave this folder nor replace
  // anything.
  absl::StatusOr<std::string> PathFor(const v1::Attachment& attachment) const {
    if (!output_.empty()) return output_;
    std::string name = StripControls(std::filesystem::path(attachment.name()).filename().string());
    if (name.empty() || name[0] == '.' || name[0] == '-') name.insert(0, "attachment");
    std::error_code unknown;
    if (std::filesystem::exists(std::filesystem::symlink_status(name, unknown))) {
      return ClientError("there is a file called " + name + " here already", "-o FILE");
    }
    return name;
  }

  // Leaves in `attachment` the hash and size of what was sent.
  absl::StatusOr<std::string> Fetch(v1::Attachment& attachment, Client& client) const {
    v1::GetAttachmentRequest request;
    request.set_entry(file_.entry.value_or(0));
    request.set_sha256(attachment.sha256());
    std::string content;
    RETURN_IF_ERROR(
        client.connection().Download<v1::GetAttachmentResponse>(request, [&](const auto& part) {
          if (part.has_attachment()) {
            attachment.set_sha256(part.attachment().sha256());
            attachment.set_size(part.attachment().size());
          }
          content += part.chunk();
          return absl::OkStatus();
        }));
    if (Sha256(content) != attachment.sha256()) {
      return CheckFailed("the file is not the one whose hash is in the log", "muster audit");
    }
    return content;
  }

  AttachmentArgs file_;
  std::string output_;
};

class WithdrawFileCommand : public Command {
 public:
  void Declare(ArgParser& parser) override {
    file_.Declare(parser);
    parser.Text("--reason TEXT", *request_.mutable_reason(), "Why, for all who saw the file");
    consent_.Declare(parser);
    parser.Example("muster withdraw-file 14 table.jpg --reason \"It shows my address\"");
  }

  absl::Status Run(Client& client) override {
    ASSIGN_OR_RETURN(const v1::Attachment file, file_.Find(client));
    request_.set_entry(file_.entry.value_or(0));
    request_.set_sha256(file.sha256());
    // Asking again for a withdrawn file finishes an erasure that a failure cut short.
    if (!consent_.given() && !file.withdrawn()) {
      request_.set_validate_only(true);
      RETURN_IF_ERROR(client.Call<v1::WithdrawAttachmentResponse>(request_).status());
      RETURN_IF_ERROR(consent_.Ask("Withdrawing erases " + AttachmentText(file) +
                                       " from the server. Its name and hash stay in the log, and "
                                       "copies already taken remain",
                                   "Erase it for good?", client));
      request_.set_validate_only(false);
    }
    ASSIGN_OR_RETURN(const auto reply, client.Call<v1::WithdrawAttachmentResponse>(request_));
    return PrintWritten(reply, client);
  }

 private:
  AttachmentArgs file_;
  ConsentOption consent_;
  v1::WithdrawAttachmentRequest request_;
};

}  // namespace

std::unique_ptr<Command> MakeAttachment() { return std::make_unique<AttachmentCommand>(); }
std::unique_ptr<Command> MakeWithdrawFile() { return std::make_unique<WithdrawFileCommand>(); }

}  // namespace muster::cli
