// tools/run, with the programs that are built already.
#include "e2e/fixture.h"

namespace muster::e2e {
namespace {

TEST(RunScript, PrintsALinkWithNoTokenAndWhereTheOwnersTokenIs) {
  const ScratchFolder folder;
  const Person host(folder / "", "host");
  // Stand-ins for what would install and build.
  host.Run(
      "mkdir idle && for tool in cmake ninja dpkg-query; do "
      "printf '#!/bin/sh\\necho installed\\n' > idle/$tool; done && chmod +x idle/*");
  const auto run = host.Start(
      "PATH=$PWD/idle:$PATH MUSTER_BUILD_DIR='" MUSTER_BIN_DIR "/..' exec '" MUSTER_SOURCE_DIR
      "/tools/run' --data data --listen 127.0.0.1:0 --web 127.0.0.1:0 --no-demo");
  ASSERT_TRUE(run->Await("muster --help")) << run->so_far();
  const Outcome outcome = run->Stop(SIGTERM);

  const std::string token = Trimmed(ContentOf(folder / "data/owner.token"));
  EXPECT_THAT(outcome.out + outcome.err,
              AllOf(::testing::ContainsRegex("    http://127.0.0.1:[0-9]+/\n"),
                    HasSubstr("/data/owner.token\n"), Not(HasSubstr(token))));
}

}  // namespace
}  // namespace muster::e2e
