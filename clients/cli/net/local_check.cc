#include "cli/net/local_check.h"

#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <filesystem>
#include <system_error>

#include "absl/cleanup/cleanup.h"
#include "io/files.h"

namespace muster::cli {
namespace {

std::string MusterdPath() {
  std::error_code unknown;
  const std::filesystem::path beside =
      std::filesystem::read_symlink("/proc/self/exe", unknown).replace_filename("musterd");
  return !unknown && access(beside.c_str(), X_OK) == 0 ? beside.string() : "musterd";
}

absl::Status CannotRun(int error) {
  return ClientError("the check is made by musterd, which cannot be run: " +
                         std::generic_category().message(error),
                     "putting musterd beside muster, or on the PATH");
}

// `channel` becomes its standard input and output.
absl::StatusOr<pid_t> StartCheck(std::string program, int channel) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, channel, STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, channel, STDOUT_FILENO);
  std::string mode = "check-rules";
  const std::array<char*, 3> words = {program.data(), mode.data(), nullptr};
  pid_t child = 0;
  const int error = posix_spawnp(&child, program.c_str(), &actions, nullptr, words.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) return CannotRun(error);
  return child;
}

// If the reader has gone, its exit code says why.
void SendRequest(absl::string_view bytes, int channel) {
  while (!bytes.empty()) {
    const ssize_t sent = send(channel, bytes.data(), bytes.size(), MSG_NOSIGNAL);
    if (sent < 0 && errno != EINTR) break;
    if (sent > 0) bytes.remove_prefix(sent);
  }
  shutdown(channel, SHUT_WR);
}

}  // namespace

absl::StatusOr<v1::CheckRulesResponse> CheckRulesLocally(const v1::CheckRulesRequest& request) {
  constexpr size_t kMostReplyBytes = size_t{64} << 20;
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) return CannotRun(errno);
  absl::Cleanup close_own = [&] { close(ends[0]); };
  const std::string program = MusterdPath();
  const absl::StatusOr<pid_t> child = StartCheck(program, ends[1]);
  close(ends[1]);
  RETURN_IF_ERROR(child.status());

  SendRequest(request.SerializeAsString(), ends[0]);
  const std::string reply = ReadToEnd(ends[0], program, kMostReplyBytes).value_or("");
  std::move(close_own).Invoke();
  int outcome = 0;
  const bool exited = waitpid(*child, &outcome, 0) == *child && WIFEXITED(outcome);

  v1::CheckRulesResponse response;
  if (exited && WEXITSTATUS(outcome) == 0 && response.ParseFromString(reply) &&
      response.has_findings()) {
    return response;
  }
  v1::Refusal refusal;
  if (exited && refusal.ParseFromString(reply) && !refusal.reason().empty()) {
    if (refusal.field() == "seasons") return BadUsage(refusal.sentence());
    return Refusal(absl::StatusCode::kInvalidArgument, refusal);
  }
  return ClientError(program + " did not finish the check",
                     "musterd --version, which should be " MUSTER_VERSION);
}

}  // namespace muster::cli
