#include "e2e/fixture.h"

#include <cstdlib>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"

namespace muster::e2e {

std::unique_ptr<Process> Person::Start(const std::string& line, Process::Wiring wiring) const {
  const char* path = std::getenv("PATH");
  return std::make_unique<Process>(
      line, folder_,
      std::vector<std::string>{
          absl::StrCat("PATH=", MUSTER_BIN_DIR, ":", path == nullptr ? "/usr/bin:/bin" : path),
          "HOME=" + folder_.string(), "XDG_CONFIG_HOME=" + (folder_ / name_).string(),
          "LC_ALL=C.UTF-8", "TERM=xterm", "NO_COLOR=1", "TZ=UTC"},
      wiring);
}

std::string Person::Run(const std::string& line) const {
  const Outcome outcome = Try(line);
  EXPECT_TRUE(outcome.exit == 0 && outcome.err.find("!!!") == std::string::npos)
      << name_ << "$ " << line << "\n"
      << outcome;
  return outcome.out;
}

Outcome Person::Converse(const std::string& line, const std::vector<std::string>& answers) const {
  return Start(line, Process::Wiring::kTerminal)->Finish(answers);
}

int64_t Person::Balance(const std::string& account) const {
  return std::stoll(Run("muster balance " + account));
}

int64_t Person::Head() const { return std::stoll(Run("muster head")); }

void Club::SetUp() { StartServerAndLogIn(); }

void Club::StartServerAndLogIn() {
  ASSERT_NO_FATAL_FAILURE(StartServer());
  organiser_.Run(absl::StrCat("muster login 'muster://", address_, "/#", OwnerToken(), "'"));
  // Without this login, a command that is given a token would go to the default address.
  ASSERT_TRUE(std::filesystem::exists(organiser_.config_file()));
}

void Club::StartServer(const std::string& flags) {
  server_ = organiser_.Start(
      absl::StrCat("exec musterd --data data --web ", web_, " --listen ", address_, " ", flags));
  ASSERT_TRUE(server_->Await("listening grpc=")) << server_->Finish();
}

Outcome Club::StopServer(int signal) { return server_->Stop(signal); }

std::string Club::OwnerToken() const { return Trimmed(ContentOf(folder_ / "data/owner.token")); }

void Club::StartCampaign(const std::string& options) {
  organiser_.Run("muster new 'Winter War' --preset storm-of-chaos --set physical_dice=anyone " +
                 options);
  Invite(ada_, "chaos --name Ada");
  Invite(ben_, "empire --name Ben");
}

void Club::Invite(const Person& person, const std::string& whom) {
  person.Run("muster login '" + Trimmed(organiser_.Run("muster invite " + whom)) + "'");
}

void Club::PlayQuietTurn() {
  BeginTurn();
  ada_.Run("muster do pass");
  ben_.Run("muster do pass");
}

void Club::MarchOnMiddenheim() {
  BeginTurn();
  for (const char* to : {"middle-mountains", "middenheim"}) {
    ada_.Run(absl::StrCat("muster do move army=swords-of-chaos to=", to, " --dice 4"));
    ben_.Run("muster do pass");
  }
  ada_.Run("muster do pass");
}

void Club::ExpectFailure(const Person& person, const std::string& line, int exit,
                         const ::testing::Matcher<std::string>& message) {
  SCOPED_TRACE(line);
  const std::string before = organiser_.Run("muster head");
  const Outcome outcome = person.Try(line);
  EXPECT_EQ(outcome.exit, exit) << outcome;
  EXPECT_THAT(outcome.err, AllOf(message, HasSubstr("\nTry: ")));
  EXPECT_EQ(organiser_.Run("muster head"), before);
}

std::string Trimmed(const std::string& output) {
  return std::string(absl::StripTrailingAsciiWhitespace(output));
}

std::vector<std::string> LinesOf(const std::string& output) {
  return absl::StrSplit(output, '\n', absl::SkipEmpty());
}

int64_t EntryIn(const std::string& output) {
  return std::stoll(output.substr(output.find('#') + 1));
}

}  // namespace muster::e2e
