#include "cli/commands/hosting/backup.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <csignal>
#include <filesystem>
#include <set>
#include <vector>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/time/clock.h"
#include "cli/commands/hosting/backup_contents.h"
#include "cli/crypto.h"
#include "cli/files.h"
#include "cli/output/json.h"
#include "cli/output/text.h"
#include "muster/v1/server_service.pb.h"

namespace muster::cli {
namespace {

class BackupCommand : public Command {
 public:
  void Declare(Syntax& syntax) override {
    syntax.Text("DIR", folder_, "A folder on this machine; each backup is a new file in it")
        .Required();
    syntax.Example("muster backup /media/usb/muster");
    syntax.Example("musterd restore /media/usb/muster --data new-data");
  }

  absl::Status Run(Client& client) override {
    RETURN_IF_ERROR(client.Connect());
    RETURN_IF_ERROR(PrepareFolder());
    std::signal(SIGXFSZ, SIG_IGN);  // So that passing `ulimit -f` is an error, and is tidied up.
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
    absl::Status whole = CheckSound();
    if (whole.ok()) whole = CheckHoldsAllOf(earlier, unchecked);
    const std::string path = stem + (whole.ok() ? ".backup" : ".partial");
    RETURN_IF_ERROR(Rename(unchecked, path));
    RETURN_IF_ERROR(Report(client, path));
    return whole;
  }

 private:
  struct Piece {
    size_t size;
    std::string sha256;
  };

  absl::Status PrepareFolder() const {
    std::error_code unknown;  // If a call fails then so does mkdir, with the cause.
    const std::filesystem::path real =
        std::filesystem::weakly_canonical(std::filesystem::absolute(folder_, unknown), unknown);
    for (std::filesystem::path above = real; above.has_relative_path();
         above = above.parent_path()) {
      if (!std::filesystem::exists(above / "store" / "CURRENT", unknown)) continue;
      return Trouble(absl::StrCat(folder_, above == real ? " is" : " is inside",
                                  " a server's data folder, and a backup would be lost with it"),
                     "a folder on another disk");
    }
    if (std::filesystem::is_directory(folder_, unknown)) return absl::OkStatus();
    const std::filesystem::path folder = (std::filesystem::path(folder_) / "").parent_path();
    std::filesystem::create_directories(folder.parent_path(), unknown);
    if (mkdir(folder.c_str(), S_IRWXU) != 0) return FileTrouble("make the folder", folder);
    return absl::OkStatus();
  }

  // The server gives up if a file is withdrawn after its campaign's log has been sent.
  absl::Status FetchDespiteWithdrawals(Client& client, const std::string& path) {
    constexpr int kMostTries = 5;
    for (int tries = 1;; ++tries) {
      absl::Status fetched = Fetch(client, path);
      if (tries == kMostTries || RefusalOf(fetched).reason() != "FILE_WITHDRAWN") return fetched;
    }
  }

  absl::Status Fetch(Client& client, const std::string& path) {
    pieces_.clear();
    size_ = 0;
    ASSIGN_OR_RETURN(const auto file, NewFile::Create(path, kPrivateFile));
    const absl::Status fetched = client.connection().Download<v1::BackupResponse>(
        v1::BackupRequest(), [&](const v1::BackupResponse& part) {
          if (part.has_summary()) {
            summary_ = part.summary();
            return absl::OkStatus();
          }
          pieces_.push_back({part.chunk().size(), part.sha256()});
          size_ += std::ssize(part.chunk());
          client.err().Progress("Received " + Counted(size_, "byte", "bytes"));
          return file->Write(part.chunk());
        });
    client.err().Progress("");
    RETURN_IF_ERROR(fetched);
    return file->Keep();
  }

  absl::Status ReadBack(const std::string& path) const {
    const int file = open(path.c_str(), O_RDONLY | O_CLOEXEC);
    if (file < 0) return FileTrouble("read", path);
    const absl::Cleanup closer = [file] { close(file); };
    posix_fadvise(file, 0, 0, POSIX_FADV_DONTNEED);  // So that it comes from the disk.
    for (const Piece& piece : pieces_) {
      std::string bytes(piece.size, '\0');
      if (read(file, bytes.data(), bytes.size()) < 0) return FileTrouble("read", path);
      if (Sha256(bytes) != piece.sha256) {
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

  absl::Status CheckSound() const {
    if (summary_.damage().empty()) return absl::OkStatus();
    return CheckFailed(
        "the server's store is damaged, and the copy holds only what is sound (" +
            absl::StrJoin(summary_.damage(), "; ") + ")",
        "keeping your earlier backups, and musterd repair. To go on without a lost file, "
        "muster withdraw-file");
  }

  // Every one, since a name does not say which came last if the clock has been set back.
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

  // A new name is not durable until its folder is synced.
  absl::Status Rename(const std::string& from, const std::string& to) const {
    const int folder = open(folder_.c_str(), O_RDONLY | O_CLOEXEC);
    if (folder < 0) return FileTrouble("write", to);
    const absl::Cleanup closer = [folder] { close(folder); };
    if (rename(from.c_str(), to.c_str()) != 0 || fsync(folder) != 0) {
      return FileTrouble("write", to);
    }
    return absl::OkStatus();
  }

  absl::Status Report(Client& client, const std::string& path) const {
    if (client.json()) {
      JsonMembers members = MembersOf(summary_);
      members.emplace_back("file", JsonString(path));
      members.emplace_back("size", absl::StrCat(size_));
      RETURN_IF_ERROR(client.PrintJson(JsonObject(members)));
    } else {
      client.out().Say(absl::StrCat("Wrote and checked ", path, ": ",
                                    Counted(summary_.campaigns(), "campaign", "campaigns"), ", ",
                                    Counted(summary_.entries(), "entry", "entries"), ", ",
                                    Counted(size_, "byte", "bytes"), "."));
      client.out().Say("It holds every secret and the dice seeds: keep it safe.");
    }
    return absl::OkStatus();
  }

  std::string folder_;
  std::vector<Piece> pieces_;
  int64_t size_ = 0;
  v1::BackupSummary summary_;
};

}  // namespace

std::unique_ptr<Command> MakeBackup() { return std::make_unique<BackupCommand>(); }

}  // namespace muster::cli
