// The real program, as a child of the test.
#pragma once

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>

#include <algorithm>
#include <csignal>
#include <functional>
#include <string>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "absl/time/clock.h"
#include "support/scratch_folder.h"

namespace muster::server {

class MusterdProcess {
 public:
  explicit MusterdProcess(std::vector<std::string> words) {
    words.insert(words.begin(), MUSTER_BIN_DIR "/musterd");
    std::vector<char*> argv(words.size() + 1);
    std::ranges::transform(words, argv.begin(), [](std::string& word) { return word.data(); });
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    for (const int fd : {STDOUT_FILENO, STDERR_FILENO}) {
      const std::filesystem::path file = folder_ / absl::StrCat(fd);
      posix_spawn_file_actions_addopen(&files, fd, file.c_str(), O_WRONLY | O_CREAT, S_IRWXU);
    }
    EXPECT_EQ(posix_spawn(&pid_, argv[0], &files, nullptr, argv.data(), environ), 0);
    posix_spawn_file_actions_destroy(&files);
  }

  ~MusterdProcess() {
    Signal(SIGKILL);
    ExitStatus();
  }

  // Waits for the ready line.
  std::string Address() {
    Await([&] { return Output().ends_with('\n') || HasEnded(); });
    return std::string(absl::StripPrefix(absl::StripAsciiWhitespace(Output()), "listening grpc="));
  }

  pid_t pid() const { return pid_; }

  void Signal(int signal) {
    if (!HasEnded()) kill(pid_, signal);
  }

  // Waits for it. It is -1 if the program was killed or is still running.
  int ExitStatus() {
    Await([&] { return HasEnded(); });
    return HasEnded() && WIFEXITED(status_) ? WEXITSTATUS(status_) : -1;
  }

  std::string Output() const { return ContentOf(folder_ / absl::StrCat(STDOUT_FILENO)); }
  std::string Log() const { return ContentOf(folder_ / absl::StrCat(STDERR_FILENO)); }

 private:
  static void Await(const std::function<bool()>& done) {
    for (int i = 0; i < 3000 && !done(); ++i) absl::SleepFor(absl::Milliseconds(10));
  }

  bool HasEnded() {
    if (pid_ > 0 && waitpid(pid_, &status_, WNOHANG) == pid_) pid_ = 0;
    return pid_ <= 0;
  }

  ScratchFolder folder_;
  pid_t pid_ = 0;
  int status_ = -1;
};

}  // namespace muster::server
