#include "bench/rig/child.h"

#include <fcntl.h>
#include <grp.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <atomic>
#include <cstdlib>
#include <fstream>
#include <sstream>

#include "absl/strings/str_cat.h"
#include "absl/time/clock.h"
#include "base/status.h"

namespace muster::bench {
namespace {

std::atomic<bool> interrupted = false;

std::vector<char*> PointersTo(const std::vector<std::string>& texts) {
  std::vector<char*> pointers;
  pointers.reserve(texts.size() + 1);
  for (const std::string& text : texts) pointers.push_back(const_cast<char*>(text.c_str()));
  pointers.push_back(nullptr);
  return pointers;
}

bool SwitchToUser(const User& user) {
  return setgroups(0, nullptr) == 0 && setgid(user.group) == 0 && setuid(user.id) == 0;
}

}  // namespace

void CatchInterrupts() {
  for (const int signal : {SIGINT, SIGTERM}) std::signal(signal, [](int) { interrupted = true; });
}

absl::Status CheckInterrupt() {
  return interrupted ? absl::CancelledError("interrupted") : absl::OkStatus();
}

absl::StatusOr<std::unique_ptr<Scratch>> Scratch::In(const std::filesystem::path& parent) {
  std::string name = std::filesystem::absolute(parent) / "muster-bench-XXXXXX";
  if (mkdtemp(name.data()) == nullptr) {
    return absl::UnavailableError("cannot make a folder in " + parent.string());
  }
  return std::unique_ptr<Scratch>(new Scratch(name));
}

Scratch::~Scratch() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

std::string TextOf(const std::filesystem::path& file) {
  std::ostringstream text;
  text << std::ifstream(file, std::ios::binary).rdbuf();
  return text.str();
}

absl::StatusOr<std::unique_ptr<Child>> Child::Start(const Launch& launch) {
  RETURN_IF_ERROR(CheckInterrupt());
  const std::string& program = launch.words.front();
  if (access(program.c_str(), X_OK) != 0) return absl::NotFoundError("cannot run " + program);
  std::unique_ptr<Child> child(new Child);
  child->name_ = std::filesystem::path(program).filename();
  child->output_ = launch.folder / (child->name_ + ".out");
  child->stop_signal_ = launch.stop_signal;
  const int output = open(child->output_.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600);
  if (output < 0) return absl::UnavailableError("cannot write " + child->output_.string());

  const std::vector<char*> words = PointersTo(launch.words);
  const std::vector<char*> environment = PointersTo(launch.environment);
  child->id_ = fork();
  if (child->id_ == 0) {
    setsid();
    dup2(open("/dev/null", O_RDONLY), STDIN_FILENO);
    dup2(output, STDOUT_FILENO);
    dup2(output, STDERR_FILENO);
    if (chdir(launch.folder.c_str()) == 0 && (!launch.user || SwitchToUser(*launch.user))) {
      prctl(PR_SET_PDEATHSIG, launch.stop_signal);  // A change of user would clear it.
      execve(words.front(), words.data(), environment.data());
    }
    _exit(127);
  }
  close(output);
  if (child->id_ < 0) return absl::UnavailableError("cannot start " + program);
  return child;
}

absl::StatusOr<std::string> Child::Run(const Launch& launch) {
  ASSIGN_OR_RETURN(const auto child, Start(launch));
  for (const absl::Time limit = absl::Now() + kTimeLimit; !child->HasEnded();) {
    RETURN_IF_ERROR(CheckInterrupt());
    if (absl::Now() > limit) return child->Failure("does not finish");
    absl::SleepFor(absl::Milliseconds(10));
  }
  if (child->exit_status_ != 0) return child->Failure("failed");
  return TextOf(child->output_);
}

Child::~Child() {
  if (id_ <= 0 || HasEnded()) return;
  kill(id_, stop_signal_);
  for (const absl::Time limit = absl::Now() + absl::Minutes(1); !HasEnded();) {
    if (absl::Now() > limit) kill(-id_, SIGKILL);
    absl::SleepFor(absl::Milliseconds(2));
  }
}

absl::StatusOr<std::string> Child::Await(const std::string& text) {
  for (const absl::Time limit = absl::Now() + kTimeLimit; absl::Now() < limit && !HasEnded();) {
    RETURN_IF_ERROR(CheckInterrupt());
    const std::string printed = TextOf(output_);
    const size_t start = printed.find(text);
    if (const size_t end = printed.find('\n', start); end != std::string::npos) {
      return printed.substr(start + text.size(), end - start - text.size());
    }
    absl::SleepFor(absl::Microseconds(500));  // Short, since start-up is timed by it.
  }
  return Failure("did not start");
}

absl::StatusOr<double> Child::Megabytes(const std::string& field) const {
  std::ifstream status(absl::StrCat("/proc/", id_, "/status"));
  for (std::string word; status >> word;) {
    if (double kibibytes = 0; word == field + ":" && status >> kibibytes) {
      return kibibytes * 1024 / 1e6;
    }
  }
  return Failure("has no " + field);
}

bool Child::HasEnded() {
  if (int status = 0; !exit_status_ && waitpid(id_, &status, WNOHANG) != 0) exit_status_ = status;
  return exit_status_.has_value();
}

absl::Status Child::Failure(const std::string& problem) const {
  constexpr size_t kQuotedBytes = 2'000;
  std::string printed = TextOf(output_);
  if (printed.size() > kQuotedBytes) printed.erase(0, printed.size() - kQuotedBytes);
  return absl::UnavailableError(absl::StrCat(name_, " ", problem, ":\n", printed));
}

}  // namespace muster::bench
