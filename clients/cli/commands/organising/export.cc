#include "absl/strings/ascii.h"
#include "cli/commands/organising/export_file.h"
#include "cli/commands/registry.h"
#include "json/json.h"
#include "muster/v1/archive_service.pb.h"

namespace muster::cli {
namespace {

class ExportCommand : public Command {
 public:
  void Declare(ArgParser& parser) override {
    parser
        .OneOf("--format FORMAT", format_, {"archive", "jsonl", "csv", "hledger"},
               "The kind of file")
        .Required();
    parser.Text("-o,--output FILE", path_, "Where to write it; otherwise standard output");
    parser.Example("muster export --format archive -o winter-war.muster");
    parser.Example("muster export --format hledger | hledger -f - balance");
  }

  absl::Status Run(Client& client) override {
    v1::ExportFormat format = v1::EXPORT_FORMAT_UNSPECIFIED;
    v1::ExportFormat_Parse("EXPORT_FORMAT_" + absl::AsciiStrToUpper(format_), &format);
    request_.set_format(format);
    return path_.empty() || path_ == "-" ? ToOutput(client) : ToFile(client);
  }

 private:
  bool is_archive() const { return request_.format() == v1::EXPORT_FORMAT_ARCHIVE; }

  absl::Status ToOutput(Client& client) const {
    Output& out = client.out();
    if (is_archive() && out.is_terminal()) {
      return BadUsage("an archive is not text", "muster export --format archive -o FILE");
    }
    RETURN_IF_ERROR(out.MakePrivate());
    RETURN_IF_ERROR(client.Open());
    // For a terminal control characters are removed at the end, since a part may end in the middle
    // of a character.
    std::string held;
    RETURN_IF_ERROR(
        client.connection().Download<v1::ExportResponse>(request_, [&](const auto& part) {
          if (out.is_terminal()) {
            held += part.chunk();
          } else {
            out.Write(part.chunk());
          }
          return out.Flush();
        }));
    out.PrintDocument(held);
    return absl::OkStatus();
  }

  absl::Status ToFile(Client& client) const {
    // The file comes first: taking an archive is a public record, not to be made for nothing.
    ASSIGN_OR_RETURN(const auto file, AtomicFile::CreateFollowingLinks(path_));
    RETURN_IF_ERROR(client.Open());
    // Without the byte order mark, Excel misreads accents.
    const std::string mark = request_.format() == v1::EXPORT_FORMAT_CSV ? "\uFEFF" : "";
    RETURN_IF_ERROR(file->Write(mark));
    ASSIGN_OR_RETURN(const int64_t size, DownloadExport(request_, *file, client));
    if (client.json()) {
      return client.PrintJson(JsonObject{{"file", path_}, {"size", size + std::ssize(mark)}});
    }
    client.err().PrintWrapped(is_archive() ? WroteArchive(path_) : "Wrote " + path_ + ".");
    return absl::OkStatus();
  }

  std::string format_;
  std::string path_;
  v1::ExportRequest request_;
};

}  // namespace

std::unique_ptr<Command> MakeExport() { return std::make_unique<ExportCommand>(); }

}  // namespace muster::cli
