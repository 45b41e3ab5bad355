// The programs that a benchmark starts, and the folder that they work in.
#pragma once

#include <sys/types.h>

#include <csignal>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/time/time.h"

namespace muster::bench {

// No program, call or wait is given longer.
inline constexpr absl::Duration kTimeLimit = absl::Minutes(10);

// From here on SIGINT and SIGTERM make CheckInterrupt fail, so that all is stopped and removed.
void CatchInterrupts();
absl::Status CheckInterrupt();

// A new folder, which goes with all that is in it.
class Scratch {
 public:
  static absl::StatusOr<std::unique_ptr<Scratch>> In(const std::filesystem::path& parent);
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch();

  const std::filesystem::path& path() const { return path_; }

 private:
  explicit Scratch(std::filesystem::path path) : path_(std::move(path)) {}

  std::filesystem::path path_;
};

// Empty if it cannot be read.
std::string TextOf(const std::filesystem::path& file);

struct User {
  uid_t id = 0;
  gid_t group = 0;
};

struct Launch {
  std::vector<std::string> words;        // The first is the program's path.
  std::vector<std::string> environment;  // The whole of it, as NAME=VALUE.
  std::filesystem::path folder;          // Where it runs, and where its output is kept.
  std::optional<User> user;
  int stop_signal = SIGTERM;  // It is also sent this if the benchmark dies.
};

class Child {
 public:
  static absl::StatusOr<std::unique_ptr<Child>> Start(const Launch& launch);
  // Runs it to its end, and gives what it printed.
  static absl::StatusOr<std::string> Run(const Launch& launch);
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;
  // Stops it, by force if need be.
  ~Child();

  // Waits for it to print a line with `text` in it, and gives the rest of that line.
  absl::StatusOr<std::string> Await(const std::string& text);
  // A line of /proc/PID/status, such as VmHWM, in megabytes.
  absl::StatusOr<double> Megabytes(const std::string& field) const;

 private:
  Child() = default;
  bool HasEnded();
  absl::Status Failure(const std::string& problem) const;

  std::string name_;
  std::filesystem::path output_;
  pid_t id_ = -1;
  int stop_signal_ = SIGTERM;
  std::optional<int> exit_status_;
};

}  // namespace muster::bench
