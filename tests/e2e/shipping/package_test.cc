// The Debian package and `cmake --install`, from what is already built. Nothing is installed on
// this machine: both go into the test's own folder.
#include <regex>

#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "e2e/fixture.h"

namespace muster::e2e {
namespace {

class Package : public ::testing::Test {
 protected:
  // With the programs under `usr` in place of the build's.
  static std::string Installed(const std::string& line) {
    return "export PATH=$PWD/usr/bin:/usr/bin:/bin MANPATH=$PWD/usr/share/man; " + line;
  }
  std::string Run(const std::string& line) const { return admin_.Run(Installed(line)); }

  void ExpectACampaignRuns() const {
    const auto server =
        admin_.Start(Installed("exec musterd --data data --listen 127.0.0.1:0 --web 127.0.0.1:0"));
    ASSERT_TRUE(server->Await("web=")) << server->Finish();
    const std::string ready = Trimmed(server->so_far().out);
    const std::string web = ready.substr(ready.find("web=") + 4);
    Run("muster login \"" + web + "/#$(<data/owner.token)\"");
    Run("muster new 'Winter War' --preset storm-of-chaos --with reserves");
    Run("muster do begin-turn --dice 3,4,1,1,6,1");
    EXPECT_EQ(Run("muster balance reserve:chaos"), "1200\n");  // 1,000, and 75 + 125 of income.
    Run("muster audit && muster export --format archive -o war && musterd verify war");
    EXPECT_THAT(Run("curl -fsS --compressed " + web + "/assets/app.js"), HasSubstr("Chronicle"));
    EXPECT_EQ(server->Stop(SIGTERM).exit, 0);
  }

  ScratchFolder folder_;
  const Person admin_{folder_ / "", "admin"};
};

TEST_F(Package, UnpackedElsewhereItRunsACampaign) {
  admin_.Run("cpack --config '" MUSTER_BIN_DIR "/../CPackConfig.cmake' -B made");
  Run("dpkg-deb --raw-extract made/muster_*.deb unpacked && mv unpacked/usr .");
  ExpectACampaignRuns();

  // Nothing that runs so much as names a folder of the checkout or the build.
  const Outcome named = admin_.Try("grep -rlF -f <(realpath '" MUSTER_SOURCE_DIR
                                   "'/*/ '" MUSTER_BIN_DIR "'/../*/) usr/bin usr/lib unpacked");
  EXPECT_EQ(named, Outcome{.exit = 1});

  // Each library that a program needs is from a package that it depends on, by one of its names.
  const std::string depends = Run("dpkg-deb --field made/*.deb Depends");
  const std::vector<std::string> needed =
      LinesOf(Run("objdump -p usr/bin/muster{,d} | awk '/NEEDED/ { print \"*-linux-gnu/\" $2 }' | "
                  "xargs dpkg-query --search | cut -d : -f 1 | sort -u | "
                  "xargs dpkg-query --show --showformat '${Package} ${Provides}\\n'"));
  EXPECT_GT(needed.size(), 5);
  const auto words = [](const std::string& text) -> std::vector<std::string> {
    return absl::StrSplit(std::regex_replace(text, std::regex(R"(\(.*?\))"), ""),
                          absl::ByAnyChar(", \n"), absl::SkipEmpty());
  };
  for (const std::string& names : needed) {
    EXPECT_THAT(words(depends), ::testing::Contains(::testing::AnyOfArray(words(names))));
  }
  EXPECT_THAT(depends, Not(HasSubstr("-dev")));
  EXPECT_EQ(Run("dpkg-deb --contents made/*.deb | awk '$2 != \"root/root\" || $1 ~ /^.....w/'"),
            "");

  // Its script makes the user that its unit runs as.
  Run("mkdir etc && DPKG_ROOT=$PWD fakeroot unpacked/DEBIAN/postinst configure");
  EXPECT_THAT(ContentOf(folder_ / "etc/passwd"), StartsWith("muster:"));
}

class Installation : public Package {
 protected:
  void SetUp() override { admin_.Run("cmake --install '" MUSTER_BIN_DIR "/..' --prefix $PWD/usr"); }
};

TEST_F(Installation, RunsACampaignAndHasTheProtosAndCompletions) {
  ExpectACampaignRuns();
  Run("cd usr/share/muster/proto && protoc -o /dev/null muster/*/v1/*.proto muster/v1/*.proto");
  EXPECT_THAT(Run("source usr/share/bash-completion/completions/muster && complete -p muster"),
              HasSubstr("_muster"));
  EXPECT_EQ(Run("zsh -fc 'fpath+=($PWD/usr/share/zsh/vendor-completions); autoload compinit; "
                "compinit -uD; print $_comps[muster]'"),
            "_muster\n");
  EXPECT_THAT(Run("XDG_DATA_DIRS=$PWD/usr/share fish -c 'complete -C \"muster bul\"'"),
              StartsWith("bulletin\t"));
}

TEST_F(Installation, HasThePythonClientWhereItsPagesLinkToIt) {
  const std::string client = "usr/share/doc/*/clients/python/";
  Run("test -f " + client + "README.md && " + client + "generate modules");
  EXPECT_THAT(Run("PYTHONPATH=modules python3 " + client + "example.py --help"),
              HasSubstr("follow"));
}

TEST_F(Installation, HasAManualPageWithEveryOptionOfEachCommand) {
  std::vector<std::string> commands =
      LinesOf(Run(R"(muster --help | sed -nE 's/^  ([a-z-]+( [a-z-]+)?)  .*/muster \1/p')"));
  ASSERT_GT(commands.size(), 40);
  commands.insert(commands.end(), {"muster", "musterd", "musterd verify"});
  for (const std::string& command : commands) {
    const Outcome page = admin_.Try(
        Installed("MANWIDTH=500 man --warnings " + absl::StrReplaceAll(command, {{" ", "-"}})));
    EXPECT_EQ(page.err, "") << command;
    for (const std::string& option : LinesOf(Run(command + " --help | grep -oE -- '--[a-z-]+'"))) {
      EXPECT_THAT(page.out, HasSubstr(option)) << command;
    }
  }
}

TEST_F(Installation, HasAUnitThatSystemdAcceptsAndFindsHardened) {
  Run("sed \"s|^ExecStart=|&$PWD/usr/bin/|\" usr/lib/systemd/system/musterd.service "
      ">musterd.service");
  // A key that it does not know is only a warning.
  EXPECT_THAT(Run("systemd-analyze verify $PWD/musterd.service 2>&1"), Not(HasSubstr("musterd")));
  // Its exposure is at most 1.5 out of 10.
  Run("systemd-analyze security --offline=true --threshold=15 $PWD/musterd.service");
}

}  // namespace
}  // namespace muster::e2e
