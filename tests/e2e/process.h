// A line of shell, run as a person would run it.
#pragma once

#include <sys/types.h>

#include <filesystem>
#include <ostream>
#include <string>
#include <vector>

namespace muster::e2e {

struct Outcome {
  int exit = -1;  // 128 plus the signal, if one ended it.
  std::string out;
  std::string err;  // At a terminal, everything is in `out`.

  bool operator==(const Outcome&) const = default;
};

std::ostream& operator<<(std::ostream& stream, const Outcome& outcome);

// Every wait is bounded, and one that runs out fails the test.
class Process {
 public:
  enum class Wiring { kPipes, kTerminal };
  static constexpr int kTerminalColumns = 100;

  // `environment` is the whole of it, as NAME=VALUE.
  Process(const std::string& line, const std::filesystem::path& folder,
          const std::vector<std::string>& environment, Wiring wiring);
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  // Kills it, and all that it started, if it has not ended.
  ~Process();

  // Whether `text` has appeared, on either stream, before it ended.
  bool Await(const std::string& text);
  const Outcome& so_far() const { return outcome_; }

  // Types each answer at the next prompt, and ends the input at any prompt after the last.
  Outcome Finish(const std::vector<std::string>& answers = {});
  Outcome Stop(int signal);
  void Signal(int signal) const;

  bool AwaitPrompt();
  void Type(const std::string& keys);

 private:
  // Takes in what has been printed, waiting for some. False once there can be no more.
  bool Read();

  pid_t id_ = -1;
  int out_ = -1;
  int err_ = -1;
  size_t answered_at_ = 0;
  bool terminal_;
  Outcome outcome_;
};

}  // namespace muster::e2e
