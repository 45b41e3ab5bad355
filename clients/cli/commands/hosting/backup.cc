#include <fcntl.h>
#include <unistd.h>

#include <filesystem>
#include <set>
#include <vector>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/time/clock.h"
#include "cli/commands/hosting/backup_contents.h"
#include "cli/commands/registry.h"
#include "cli/output/json.h"
#include "crypto/crypto.h"
#include "io/atomic_file.h"
#include "io/files.h"
#include "muster/v1/server_service.pb.h"
#include "text/english.h"

namespace muster::cli {
namespace {

class BackupCommand : public Command {
 public:
  void Declare(ArgParser& parser) override {
    parser.Text("DIR", folder_, "A folder on this machine; each backup is a new file in it")
        .Required();
    parser.Example("muster backup /media/usb/muster");
    parser.Example("musterd restore /media/usb/muster --data new-data");
  }

  absl::Status Run(Client& client) override {
    RETURN_IF_ERROR(client.Connect());
    RETURN_IF_ERROR(PrepareFolder());
    // Listed first, since one that is begun after this one may rightly hold more.
    const std::set<std::filesystem::path> earlier = BackupsSoFar();
    // It gets a backup's name only once it has been checked, and only if nothing has been lost.
    const std::string stem =
        std::filesystem::path(folder_) /
        absl::FormatTime("muster-%Y%m%dT%H%M%E3SZ", absl::Now(), absl::UTCTimeZone());
    const std::string unchecked = stem + ".unchecked";
    const absl::Cleanup tidy = [&] { unlink(unchecked.c_str()); };
    RETURN_IF_ERROR(FetchDespiteWithdrawals(client, unchecked));
    RETURN_IF_ERROR(ReadBack(unchecked));
    absl::Status whole = CheckUndamaged();
    if (whole.ok()) whole = CheckHoldsAllOf(earlier, unchecked);
    const std::string path = stem + (whole.ok() ? ".backup" : ".partial");
    if (rename(unchecked.c_str(), path.c_str()) != 0) return FileError("write", path);
    RETURN_IF_ERROR(SyncName(path));
    RETURN_IF_ERROR(PrintSummary(client, path));
    return whole;
  }

 private:
  struct Chunk {
    size_t size;
    std::string sha256;
  };

  absl::Status PrepareFolder() const {
    std::error_code unknown;  // If a call fails then so does making the folder, with the cause.
    const std::filesystem::path real =
        std::filesystem::weakly_canonical(std::filesystem::absolute(folder_, unknown), unknown);
    for (std::filesystem::path above = real; above.has_relative_path();
         above = above.parent_path()) {
      if (!std::filesystem::exists(above / "store" / "CURRENT", unknown)) continue;
      return ClientError(
          absl::StrCat(folder_, above == real ? " is" : " is inside",
                       " a server's data folder, and a backup would be lost with it"),
          "a folder on another disk");
    }
    return MakePrivateFolder(folder_);
  }

  // The server gives up if a file is withdrawn after its campaign's log has been sent.
  absl::Status FetchDespiteWithdrawals(Client& client, const std::string& path) {
    constexpr int kMostTries = 5;
    for (int tries = 1;; ++tries) {
      absl::Status fetched = Fetch(client, path);
      if (tries == kMostTries || DetailOf(fetched).reason() != "FILE_WITHDRAWN") return fetched;
    }
  }

  absl::Status Fetch(Client& client, const std::string& path) {
    chunks_.clear();
    size_ = 0;
    ASSIGN_OR_RETURN(const auto file, AtomicFile::CreateFollowingLinks(path));
    const absl::Status fetched = client.connection().Download<v1::BackupResponse>(
        v1::BackupRequest(), [&](const v1::BackupResponse& part) {
          if (part.has_summary()) {
            summary_ = part.summary();
            return absl::OkStatus();
          }
          chunks_.push_back({part.chunk().size(), part.sha256()});
          size_ += std::ssize(part.chunk());
          client.err().Progress("Received " + Count(size_, "byte"));
          return file->Write(part.chunk());
        });
    client.err().Progress("");
    RETURN_IF_ERROR(fetched);
    return file->Commit();
  }

  absl::Status ReadBack(const std::string& path) const {
    const int file = open(path.c_str(), O_RDONLY | O_CLOEXEC);
    if (file < 0) return FileError("read", path);
    const absl::Cleanup closer = [file] { close(file); };
    posix_fadvise(file, 0, 0, POSIX_FADV_DONTNEED);  // So that it comes from the disk.
    for (const Chunk& chunk : chunks_) {
      std::string bytes(chunk.size, '\0');
      if (read(file, bytes.data(), bytes.size()) < 0) return FileError("read", path);
      if (Sha256(bytes) != chunk.sha256) {
        return CheckFailed("the copy on this disk is not what the server sent, and was not kept",
                           "a folder on another disk");
      }
    }
    return absl::OkStatus();
  }

  std::set<std::filesystem::path> BackupsSoFar() const {
    std::set<std::filesystem::path> files;
    std::error_code unknown;  // Keeping the new file fails with the same cause.
    for (const auto& file : std::filesystem::directory_iterator(folder_, unknown)) {
      if (file.path().extension() == ".backup" && file.is_regular_file(unknown)) files.insert(file);
    }
    return files;
  }

  absl::Status CheckUndamaged() const {
    if (summary_.damage().empty()) return absl::OkStatus();
    return CheckFailed(
        "the server's store is damaged, and the copy holds only what is sound (" +
            absl::StrJoin(summary_.damage(), "; ") + ")",
        "keeping your earlier backups, and musterd repair. To go on without a lost file, "
        "muster withdraw-file");
  }

  // Every earlier backup is checked, since names are out of order if the clock has been set back.
  absl::Status CheckHoldsAllOf(const std::set<std::filesystem::path>& earlier,
                               const std::string& path) const {
    ASSIGN_OR_RETURN(const BackupContents now, ReadBackupContents(path));
    for (auto file = earlier.rbegin(); file != earlier.rend(); ++file) {
      ASSIGN_OR_RETURN(const BackupContents then, ReadBackupContents(*file));
      const std::optional<std::string> loss = FirstLoss(then, now);
      if (!loss.has_value()) continue;
      return CheckFailed(
          absl::StrCat("this backup holds less than ", file->string(), ": ", *loss),
          absl::StrCat("musterd restore ", folder_,
                       " --data DIR, to get it back; or a new folder for backups, if you accept "
                       "the loss or this is another server"));
    }
    return absl::OkStatus();
  }

  absl::Status PrintSummary(Client& client, const std::string& path) const {
    if (client.json()) {
      JsonObject json = ToJson(summary_).as_object();
      json["file"] = path;
      json["size"] = size_;
      RETURN_IF_ERROR(client.PrintJson(json));
    } else {
      client.out().PrintWrapped(absl::StrCat(
          "Wrote and checked ", path, ": ", Count(summary_.campaigns(), "campaign"), ", ",
          Count(summary_.entries(), "entry", "entries"), ", ", Count(size_, "byte"), "."));
      client.out().PrintWrapped("It holds every secret and the dice seeds: keep it safe.");
    }
    return absl::OkStatus();
  }

  std::string folder_;
  std::vector<Chunk> chunks_;
  int64_t size_ = 0;
  v1::BackupSummary summary_;
};

}  // namespace

std::unique_ptr<Command> MakeBackup() { return std::make_unique<BackupCommand>(); }

}  // namespace muster::cli
