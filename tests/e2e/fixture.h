// A club for one test: a real musterd on a free port, and people who use the real muster.
#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <csignal>
#include <memory>
#include <string>
#include <vector>

#include "e2e/process.h"
#include "e2e/reserved_port.h"
#include "support/scratch_folder.h"

namespace muster::e2e {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::StartsWith;

// Someone with a config folder of their own. Everyone works in the club's one folder.
class Person {
 public:
  Person(std::filesystem::path folder, std::string name)
      : folder_(std::move(folder)), name_(std::move(name)) {}

  // In pipes, as a script would.
  Outcome Try(const std::string& line) const { return Start(line)->Finish(); }
  // What it prints. It must succeed, and warn of nothing.
  std::string Run(const std::string& line) const;
  // At a terminal, without colour.
  Outcome Converse(const std::string& line, const std::vector<std::string>& answers = {}) const;
  std::unique_ptr<Process> Start(const std::string& line,
                                 Process::Wiring wiring = Process::Wiring::kPipes) const;

  int64_t Balance(const std::string& account) const;
  // The last entry's number.
  int64_t Head() const;

  std::filesystem::path config_file() const { return folder_ / name_ / "muster" / "config.toml"; }

 private:
  std::filesystem::path folder_;
  std::string name_;
};

class Club : public ::testing::Test {
 protected:
  void SetUp() override;
  // The organiser logs in as its owner.
  void StartServerAndLogIn();

  // Always on the same port.
  void StartServer(const std::string& flags = "");
  Outcome StopServer(int signal = SIGTERM);

  // Creates `winter-war`, in which anyone may type dice, with Ada as Chaos and Ben as the Empire.
  void StartCampaign(const std::string& options = "");
  void Invite(const Person& person, const std::string& whom);

  // While each side holds one territory with a CP bonus, and there is no weather: Chaos gets 5 CP
  // and goes first, and the Empire gets 2.
  void BeginTurn() { organiser_.Run("muster do begin-turn --dice 3,4,1,1,6,1"); }
  void PlayQuietTurn();
  // Begins a turn, in which the Swords of Chaos march on Middenheim and the spending ends.
  void MarchOnMiddenheim();

  // The command fails with this exit status and message, and the log is as it was.
  void ExpectFailure(const Person& person, const std::string& line, int exit,
                     const ::testing::Matcher<std::string>& message);

  Person Someone(const std::string& name) const { return {folder_ / "", name}; }
  std::string OwnerToken() const;

  ScratchFolder folder_;
  ReservedPort port_;
  std::string address_ = port_.address();
  std::string web_ = "off";
  const Person organiser_ = Someone("organiser");
  const Person ada_ = Someone("ada");
  const Person ben_ = Someone("ben");

 private:
  std::unique_ptr<Process> server_;
};

// Without its final line break.
std::string Trimmed(const std::string& output);
std::vector<std::string> LinesOf(const std::string& output);
// The number of the first entry that a command printed.
int64_t EntryIn(const std::string& output);

}  // namespace muster::e2e
