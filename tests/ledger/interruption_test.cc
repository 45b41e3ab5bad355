// A long batch does not run on after its caller has gone, or keep a referee from revoking it.
#include <future>

#include "absl/strings/str_join.h"
#include "ledger/fixture.h"
#include "muster/limits.h"

namespace muster {
namespace {

v1::SubmitRequest LongPreview() {
  const std::vector<std::string> lines(limits::kBatchCommands, "report amount=1");
  return ToyCampaign::Batch(absl::StrJoin(lines, ";"), "validate_only: true");
}

TEST(Interruptions, ABatchStopsOnceItsCallerHasGone) {
  ToyCampaign fixture;
  std::stop_source caller;
  int decided = 0;
  fixture.rules.quirks.before_deciding = [&] {
    if (++decided == 3) caller.request_stop();
  };
  const Session red = Must(fixture.ledger().Open(fixture.tokens.at("red"), "", caller.get_token()));
  EXPECT_EQ(red.Submit(LongPreview()).status().code(), absl::StatusCode::kCancelled);
  EXPECT_EQ(decided, 3);
}

TEST(Interruptions, ARevokeDoesNotWaitForABatchAndAnotherMembersThenStartsAgain) {
  for (const std::string revoked : {"red", "blue"}) {
    ToyCampaign fixture;
    const Session owner = fixture.As("owner");
    std::future<std::string> revoking;
    int decided_first = 0;
    fixture.rules.quirks.before_deciding = [&] {
      if (!revoking.valid()) {
        revoking = std::async(std::launch::async, [&] {
          return Reason(owner.Revoke(Text("member: '", revoked, "' reason: 'left'")));
        });
      }
      if (revoking.wait_for(std::chrono::milliseconds(20)) != std::future_status::ready)
        ++decided_first;
    };
    EXPECT_EQ(Reason(fixture.As("red").Submit(LongPreview())),
              revoked == "red" ? "TOKEN_REVOKED" : "OK");
    EXPECT_EQ(revoking.get(), "OK");
    EXPECT_LT(decided_first, limits::kBatchCommands / 2);
  }
}

}  // namespace
}  // namespace muster
