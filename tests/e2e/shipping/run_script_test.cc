// tools/run, with the programs that are built already.
#include "e2e/fixture.h"

namespace muster::e2e {
namespace {

class RunScript : public ::testing::Test {
 protected:
  std::unique_ptr<Process> StartScript(const std::string& options) const {
    // Stand-ins for what would install and build.
    host_.Run(
        "mkdir -p idle && for tool in cmake ninja dpkg-query; do "
        "printf '#!/bin/sh\\necho installed\\n' > idle/$tool; done && chmod +x idle/*");
    auto run = host_.Start("PATH=$PWD/idle:$PATH MUSTER_BUILD_DIR='" MUSTER_BIN_DIR
                           "/..' exec '" MUSTER_SOURCE_DIR "/tools/run' --data data --no-demo " +
                           options);
    EXPECT_TRUE(run->Await("muster --help")) << run->so_far();
    return run;
  }

  const ScratchFolder folder_;
  const Person host_{folder_ / "", "host"};
};

TEST_F(RunScript, PrintsALinkWithNoTokenAndWhereTheOwnersTokenIs) {
  const Outcome outcome = StartScript("--listen 127.0.0.1:0 --web 127.0.0.1:0")->Stop(SIGTERM);
  const std::string token = Trimmed(ContentOf(folder_ / "data/owner.token"));
  EXPECT_THAT(outcome.out + outcome.err,
              AllOf(::testing::ContainsRegex("    http://127.0.0.1:[0-9]+/\n"),
                    HasSubstr("/data/owner.token\n"), Not(HasSubstr(token))));
}

TEST_F(RunScript, ForAClubServesTlsAndItsInvitationsArePinned) {
  const ReservedPort web;
  // On this machine the club's network is 127.0.0.2.
  host_.Run("mkdir idle && printf '#!/bin/sh\\necho 127.0.0.2\\n' > idle/hostname");
  const auto run = StartScript("--club --listen 127.0.0.1:0 --web " + web.address());
  const std::string site = "https://127.0.0.2:" + std::to_string(web.number());
  EXPECT_THAT(run->so_far().out, HasSubstr("    " + site + "/\n"));
  const std::string link = Trimmed(
      host_.Run("muster new War --preset storm-of-chaos >/dev/null && muster invite chaos"));
  ASSERT_THAT(link, StartsWith(site + "/war?pin="));
  EXPECT_THAT(Person(folder_ / "", "ada").Run("muster login '" + link + "'"),
              HasSubstr("You play Chaos"));
  EXPECT_EQ(run->Stop(SIGHUP).exit, 0);
}

}  // namespace
}  // namespace muster::e2e
