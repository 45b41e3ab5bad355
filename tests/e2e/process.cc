#include "e2e/process.h"

#include <fcntl.h>
#include <gtest/gtest.h>
#include <poll.h>
#include <pty.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>
#include <utmp.h>

#include <array>
#include <csignal>
#include <utility>

namespace muster::e2e {
namespace {

constexpr int kLongestSilenceMs = 60'000;
constexpr size_t kMostOutput = size_t{64} << 20;

}  // namespace

std::ostream& operator<<(std::ostream& stream, const Outcome& outcome) {
  return stream << "exit " << outcome.exit << "\n--- out\n"
                << outcome.out << "--- err\n"
                << outcome.err;
}

Process::Process(const std::string& line, const std::filesystem::path& folder,
                 const std::vector<std::string>& environment, Wiring wiring)
    : terminal_(wiring == Wiring::kTerminal) {
  std::vector<const char*> variables;
  variables.reserve(environment.size() + 1);
  for (const std::string& variable : environment) variables.push_back(variable.c_str());
  variables.push_back(nullptr);

  std::array<int, 2> out = {-1, -1};
  std::array<int, 2> err = {-1, -1};
  if (terminal_) {
    const winsize size{.ws_row = 50, .ws_col = kTerminalColumns};
    EXPECT_EQ(openpty(&out[0], &out[1], nullptr, nullptr, &size), 0);
    fcntl(out[0], F_SETFD, FD_CLOEXEC);
  } else {
    EXPECT_EQ(pipe2(out.data(), O_CLOEXEC) + pipe2(err.data(), O_CLOEXEC), 0);
  }
  id_ = fork();
  if (id_ == 0) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);  // Even a test that crashes leaves no server behind.
    if (terminal_) {
      login_tty(out[1]);
    } else {
      setsid();
      dup2(open("/dev/null", O_RDONLY), STDIN_FILENO);
      dup2(out[1], STDOUT_FILENO);
      dup2(err[1], STDERR_FILENO);
    }
    if (chdir(folder.c_str()) == 0) {
      execle("/bin/bash", "bash", "--norc", "-o", "pipefail", "-c", line.c_str(), nullptr,
             variables.data());
    }
    _exit(127);
  }
  EXPECT_GT(id_, 0);
  close(out[1]);
  if (!terminal_) close(err[1]);
  out_ = out[0];
  err_ = err[0];
}

Process::~Process() {
  if (id_ > 0) Stop(SIGKILL);
}

bool Process::Read() {
  if (out_ < 0 && err_ < 0) return false;
  std::array<pollfd, 2> streams = {{{out_, POLLIN, 0}, {err_, POLLIN, 0}}};
  const bool stuck = poll(streams.data(), streams.size(), kLongestSilenceMs) == 0 ||
                     outcome_.out.size() + outcome_.err.size() > kMostOutput;
  if (stuck) {
    ADD_FAILURE() << "It does not finish: " << outcome_;
    kill(-id_, SIGKILL);
  }
  for (const pollfd& stream : streams) {
    if (stream.fd < 0 || (stream.revents == 0 && !stuck)) continue;
    const bool is_out = &stream == streams.data();
    std::array<char, 4096> buffer{};
    const ssize_t size = stuck ? 0 : read(stream.fd, buffer.data(), buffer.size());
    if (size > 0) {
      (is_out ? outcome_.out : outcome_.err).append(buffer.data(), size);
    } else {
      close(std::exchange(is_out ? out_ : err_, -1));
    }
  }
  if (terminal_) std::erase(outcome_.out, '\r');
  return true;
}

bool Process::Await(const std::string& text) {
  while ((outcome_.out + outcome_.err).find(text) == std::string::npos) {
    if (!Read()) return false;
  }
  return true;
}

bool Process::AwaitPrompt() {
  const std::string& out = outcome_.out;
  while (!terminal_ || out.size() == answered_at_ ||
         !(out.ends_with("> ") || out.ends_with("[y/N] ") || out.ends_with("[Y/n] "))) {
    if (!Read()) return false;
  }
  return true;
}

void Process::Type(const std::string& keys) {
  answered_at_ = outcome_.out.size();
  EXPECT_EQ(write(out_, keys.data(), keys.size()), std::ssize(keys));
}

Outcome Process::Finish(const std::vector<std::string>& answers) {
  constexpr char kEndOfInput[] = "\x04";
  for (size_t next = 0; AwaitPrompt(); ++next) {
    Type(next < answers.size() ? answers[next] + "\n" : kEndOfInput);
  }
  int status = 0;
  if (id_ > 0 && waitpid(std::exchange(id_, -1), &status, 0) > 0) {
    outcome_.exit = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
  }
  return outcome_;
}

void Process::Signal(int signal) const { kill(id_, signal); }

Outcome Process::Stop(int signal) {
  // Just after it starts, it may not lead a group of its own yet.
  if (id_ > 0 && kill(-id_, signal) != 0) kill(id_, signal);
  return Finish();
}

}  // namespace muster::e2e
