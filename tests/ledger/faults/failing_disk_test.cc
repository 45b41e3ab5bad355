// A short campaign is played once for each operation of the disk, which fails at that one.
#include <functional>

#include "ledger/faults/fixture.h"
#include "ledger/submit_ahead.h"
#include "support/scratch_folder.h"

namespace muster {
namespace {

using Trouble = store::SimulatedDisk::Trouble;

struct Failing {
  const char* name;
  Trouble trouble;
  int operations;
};
void PrintTo(const Failing& failing, std::ostream* out) { *out << failing.name; }

using Action = std::function<absl::Status(DiskFixture&)>;

template <typename Request, typename Reply>
Action Asking(absl::StatusOr<Reply> (Session::*method)(const Request&) const,
              const std::type_identity_t<Request>& request) {
  return [=](DiskFixture& fixture) { return fixture.Ask("war", method, request).status(); };
}

absl::Status SpendAhead(DiskFixture& fixture) {
  SubmitsAhead ahead(fixture.ledger(), ToyCampaign::kOwnerToken);
  for (const int amount : {4, 8, 16}) {
    RETURN_IF_ERROR(ahead.Begin(absl::StrCat("spend --as=red amount=", amount),
                                absl::StrCat("request_id: 'ahead ", amount, "'")));
  }
  while (!ahead.empty()) RETURN_IF_ERROR(ahead.FinishOldest().status());
  return absl::OkStatus();
}

// Red ends with 100 + 10 - 1 - 2 - 4 - 8 - 16 points, in 12 entries.
std::vector<Action> ShortCampaign() {
  const std::string photo(70'000, 'x');
  return {
      &DiskFixture::Restart,
      [](DiskFixture& fixture) { return fixture.Create("war"); },
      Asking(&Session::Invite, Text("role: ROLE_PLAYER seat: 'red' request_id: 'a'")),
      Asking(&Session::Submit, ToyCampaign::Batch("begin-turn", "request_id: 'b'")),
      Asking(
          &Session::Submit,
          ToyCampaign::Batch("spend amount=1 --as=red; spend amount=2 --as=red --attach=" + photo,
                             "request_id: 'c'")),
      &DiskFixture::Restart,
      Asking(&Session::Submit, ToyCampaign::Batch("raid --as=red", "request_id: 'd'")),
      Asking(&Session::Rewind, Text("to_entry: 6 reason: 'a slip' request_id: 'e'")),
      Asking(&Session::RotateSeeds, Text("request_id: 'f'")),
      SpendAhead,
      [](DiskFixture& fixture) -> absl::Status {
        ASSIGN_OR_RETURN(const auto audit, fixture.Ask("war", &Session::Audit, {}));
        EXPECT_THAT(ToyCampaign::Faults(audit.report()), testing::IsEmpty());
        return absl::OkStatus();
      },
  };
}

class FailingDisk : public testing::TestWithParam<Failing> {
 protected:
  static bool IsFull() { return GetParam().trouble == Trouble::kFull; }

  static void Recover(DiskFixture& fixture, const Action& action, const absl::Status& failure) {
    EXPECT_TRUE(absl::IsUnavailable(failure)) << failure;
    EXPECT_THAT(DetailOf(failure).sentence(),
                testing::HasSubstr(IsFull() ? "disk is full" : "disk failed"));
    if (fixture.running()) {
      const absl::Status read = fixture.Ask("war", &Session::GetView, {}).status();
      EXPECT_TRUE(read.ok() || absl::IsNotFound(read)) << read;
    }
    if (IsFull()) {
      EXPECT_TRUE(absl::IsUnavailable(action(fixture))) << "while there is still no room";
    }
    fixture.disk().Mend();
    absl::Status again = action(fixture);
    // After an error that is not for lack of room, what the disk holds is unknown until a restart.
    if (!again.ok() && !IsFull() && GetParam().operations != store::SimulatedDisk::kRead) {
      EXPECT_THAT(DetailOf(again).hint(), testing::HasSubstr("starting musterd again"));
      ASSERT_EQ(fixture.Restart(), absl::OkStatus());
      again = action(fixture);
    }
    ASSERT_EQ(again, absl::OkStatus());
  }

  static void ExpectWholeAndOnce(DiskFixture& fixture, const Action& audit) {
    fixture.disk().Mend();
    ASSERT_EQ(fixture.Restart(), absl::OkStatus());
    EXPECT_EQ(Must(fixture.Ask("war", &Session::GetHead, {})).head().number(), 12);
    const auto red =
        Must(fixture.Ask("war", &Session::ListBalances, Text("account: 'reserve:red'")));
    EXPECT_EQ(red.balances(0).amount(), 79);
    EXPECT_EQ(audit(fixture), absl::OkStatus());
  }
};

TEST_P(FailingDisk, IsReportedAndLosesAndDoublesNothing) {
  const std::vector<Action> actions = ShortCampaign();
  int nth = 0;
  int failures = 0;
  for (bool fault_injected = true; fault_injected && !HasFailure();) {
    SCOPED_TRACE(absl::StrCat("operation ", ++nth));
    const ScratchFolder folder;
    DiskFixture fixture(folder / "store");
    fixture.disk().Plan(GetParam().trouble, GetParam().operations, nth);
    for (const Action& action : actions) {
      SCOPED_TRACE(absl::StrCat("action ", &action - actions.data()));
      const absl::Status status = action(fixture);
      if (status.ok()) continue;
      ++failures;
      ASSERT_NO_FATAL_FAILURE(Recover(fixture, action, status));
    }
    fault_injected = fixture.disk().fault_injected();
    ExpectWholeAndOnce(fixture, actions.back());
  }
  std::cout << nth - 1 << " operations failed, and " << failures << " actions with them\n";
  EXPECT_GT(failures, 0);
}

INSTANTIATE_TEST_SUITE_P(
    Nth, FailingDisk,
    testing::Values(Failing{"Write", Trouble::kError, store::SimulatedDisk::kWrite},
                    Failing{"Sync", Trouble::kError, store::SimulatedDisk::kSync},
                    Failing{"Read", Trouble::kError, store::SimulatedDisk::kRead},
                    Failing{"Full", Trouble::kFull,
                            store::SimulatedDisk::kWrite | store::SimulatedDisk::kSync}),
    testing::PrintToStringParamName());

}  // namespace
}  // namespace muster
