// A short campaign is played once for each operation of the disk, which fails at that one.
#include <functional>

#include "ledger/faults/fixture.h"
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

using Errand = std::function<absl::Status(DiskFixture&)>;

template <typename Request, typename Reply>
Errand Asking(absl::StatusOr<Reply> (Session::*method)(const Request&) const,
              const std::type_identity_t<Request>& request) {
  return [=](DiskFixture& host) { return host.Ask("war", method, request).status(); };
}

// Red ends with 100 + 10 - 1 - 2 points, in 9 entries.
std::vector<Errand> ShortCampaign() {
  const std::string photo(70'000, 'x');
  return {
      &DiskFixture::Restart,
      [](DiskFixture& host) { return host.Create("war"); },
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
      [](DiskFixture& host) -> absl::Status {
        ASSIGN_OR_RETURN(const auto audit, host.Ask("war", &Session::Audit, {}));
        EXPECT_THAT(ToyCampaign::Faults(audit.report()), testing::IsEmpty());
        return absl::OkStatus();
      },
  };
}

class FailingDisk : public testing::TestWithParam<Failing> {
 protected:
  static bool IsFull() { return GetParam().trouble == Trouble::kFull; }

  static void Recover(DiskFixture& host, const Errand& errand, const absl::Status& failure) {
    EXPECT_TRUE(absl::IsUnavailable(failure)) << failure;
    EXPECT_THAT(DetailOf(failure).sentence(),
                testing::HasSubstr(IsFull() ? "disk is full" : "disk failed"));
    if (host.running()) {
      const absl::Status read = host.Ask("war", &Session::GetView, {}).status();
      EXPECT_TRUE(read.ok() || absl::IsNotFound(read)) << read;
    }
    if (IsFull()) {
      EXPECT_TRUE(absl::IsUnavailable(errand(host))) << "while there is still no room";
    }
    host.disk().Mend();
    absl::Status again = errand(host);
    // After an error that is not for lack of room, what the disk holds is unknown until a restart.
    if (!again.ok() && !IsFull() && GetParam().operations != store::SimulatedDisk::kRead) {
      EXPECT_THAT(DetailOf(again).hint(), testing::HasSubstr("starting musterd again"));
      ASSERT_EQ(host.Restart(), absl::OkStatus());
      again = errand(host);
    }
    ASSERT_EQ(again, absl::OkStatus());
  }

  static void ExpectWholeAndOnce(DiskFixture& host, const Errand& audit) {
    host.disk().Mend();
    ASSERT_EQ(host.Restart(), absl::OkStatus());
    EXPECT_EQ(Must(host.Ask("war", &Session::GetHead, {})).head().number(), 9);
    const auto red = Must(host.Ask("war", &Session::ListBalances, Text("account: 'reserve:red'")));
    EXPECT_EQ(red.balances(0).amount(), 107);
    EXPECT_EQ(audit(host), absl::OkStatus());
  }
};

TEST_P(FailingDisk, IsReportedAndLosesAndDoublesNothing) {
  const std::vector<Errand> errands = ShortCampaign();
  int nth = 0;
  int failures = 0;
  for (bool struck = true; struck && !HasFailure();) {
    SCOPED_TRACE(absl::StrCat("operation ", ++nth));
    const ScratchFolder folder;
    DiskFixture host(folder / "store");
    host.disk().Plan(GetParam().trouble, GetParam().operations, nth);
    for (const Errand& errand : errands) {
      SCOPED_TRACE(absl::StrCat("errand ", &errand - errands.data()));
      const absl::Status status = errand(host);
      if (status.ok()) continue;
      ++failures;
      ASSERT_NO_FATAL_FAILURE(Recover(host, errand, status));
    }
    struck = host.disk().struck();
    ExpectWholeAndOnce(host, errands.back());
  }
  std::cout << nth - 1 << " operations failed, and " << failures << " errands with them\n";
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
