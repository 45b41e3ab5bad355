// The power fails at a random moment under concurrent writers, again and again.
#include <map>
#include <mutex>
#include <optional>
#include <random>
#include <set>
#include <thread>

#include "ledger/faults/fixture.h"
#include "ledger/submit_ahead.h"
#include "muster/store_scan.h"
#include "support/rounds.h"
#include "support/scratch_folder.h"

namespace muster {
namespace {

using store::SimulatedDisk;

constexpr char kEntryLost[] = "an acknowledged entry is lost";

// One data folder, and all that its clients were promised.
class PowerCuts {
 public:
  explicit PowerCuts(bool syncing) : syncing_(syncing) {}

  // The cut may fall in recovery from the last one, in play, or in a clean stop.
  void RunRound(unsigned seed) {
    constexpr int kWriters = 6;
    constexpr int kOperationsInARun = 240;
    std::mt19937 random(seed);
    DiskFixture fixture(folder_ / "store");
    if (!syncing_) fixture.disk().IgnoreSyncs();
    fixture.disk().Plan(SimulatedDisk::Trouble::kPowerCut,
                        SimulatedDisk::kWrite | SimulatedDisk::kSync,
                        1 + static_cast<int>(random() % kOperationsInARun));
    if (fixture.Restart().ok()) {
      std::vector<std::jthread> writers(kWriters);
      for (int i = 0; i < kWriters; ++i) {
        writers[i] = std::jthread([&, i, own = random()] {
          const absl::Status end = Play(fixture, absl::StrCat("war-", i % 4), std::mt19937(own));
          EXPECT_TRUE(end.ok() || absl::IsUnavailable(end)) << end;
        });
      }
    }
    fixture.Stop();
    cuts_ += fixture.disk().fault_injected() ? 1 : 0;
    fixture.disk().LoseUnsynced(random);
    // This file is synced only while it holds 0. If it is left at 0, the store cannot detect a
    // loss, and only this test can.
    const std::filesystem::path mark = folder_ / "store/SYNCED";
    if ((!syncing_ || random() % 2 == 0) && exists(mark)) Overwrite(mark, std::string(8, '\0'));
  }

  // It looks at a copy, so that the next start has the recovery still to do.
  absl::Status CheckAcknowledged() {
    const ScratchFolder scratch;
    std::filesystem::copy(folder_ / "store", scratch / "store");
    DiskFixture fixture(scratch / "store");
    RETURN_IF_ERROR(fixture.Restart());
    std::set<AcknowledgedEntry> kept;
    RETURN_IF_ERROR(ScanStore(fixture.store(), [&](const ScannedCampaign& scanned) -> absl::Status {
      const std::string& id = scanned.write.campaign;
      if (!scanned.damage.empty()) return absl::DataLossError(scanned.damage.front());
      for (const StoredEntry& entry : scanned.write.entries) {
        kept.insert({id, entry.number, entry.hash});
      }
      ASSIGN_OR_RETURN(const v1::AuditResponse audit, fixture.Ask(id, &Session::Audit, {}));
      if (audit.report().faults().empty()) return absl::OkStatus();
      return absl::DataLossError(audit.report().faults(0).sentence());
    }));
    if (!std::ranges::includes(kept, entries_)) return absl::DataLossError(kEntryLost);
    for (const std::string& token : tokens_) RETURN_IF_ERROR(fixture.ledger().CheckToken(token));
    return absl::OkStatus();
  }

  int cuts() const { return cuts_; }
  size_t acknowledged() const { return entries_.size(); }

 private:
  using AcknowledgedEntry =
      std::tuple<std::string, int64_t, std::string>;  // Campaign, number and hash.

  absl::Status Play(DiskFixture& fixture, const std::string& id, std::mt19937 random) {
    constexpr int kRequests = 12;
    RETURN_IF_ERROR(fixture.Create(id));
    RETURN_IF_ERROR(Note(id, fixture.Ask(id, &Session::Submit, ToyCampaign::Batch("begin-turn"))));
    for (int i = 0; i < kRequests; ++i) {
      const std::string file(random() % 4 == 0 ? 70'000 : 10, static_cast<char>('a' + i));
      const std::string batch = "spend amount=1 --as=red; raid --as=red --attach=" + file;
      switch (random() % 6) {
        case 0:
          RETURN_IF_ERROR(Note(id, fixture.Ask(id, &Session::RotateSeeds, {})));
          break;
        case 1:
          RETURN_IF_ERROR(
              Note(id, fixture.Ask(id, &Session::Invite, Text("role: ROLE_SPECTATOR"))));
          break;
        case 2:
        case 3:
          RETURN_IF_ERROR(PlayAhead(fixture, id, batch));
          break;
        default:
          RETURN_IF_ERROR(Note(id, fixture.Ask(id, &Session::Submit, ToyCampaign::Batch(batch))));
      }
    }
    return absl::OkStatus();
  }

  absl::Status PlayAhead(DiskFixture& fixture, const std::string& id, const std::string& last) {
    SubmitsAhead ahead(fixture.ledger(), ToyCampaign::kOwnerToken, id);
    for (int i = 0; i < 3; ++i) RETURN_IF_ERROR(ahead.Begin("raid --as=blue"));
    RETURN_IF_ERROR(ahead.Begin(last));
    absl::Status outcome;
    while (!ahead.empty()) outcome.Update(Note(id, ahead.FinishOldest()));
    return outcome;
  }

  template <typename Reply>
  absl::Status Note(const std::string& id, const absl::StatusOr<Reply>& reply) {
    RETURN_IF_ERROR(reply.status());
    const std::lock_guard lock(mutex_);
    for (const auto& entry : reply->entries()) entries_.insert({id, entry.number(), entry.hash()});
    if constexpr (requires { reply->token(); }) tokens_.push_back(reply->token());
    return absl::OkStatus();
  }

  const bool syncing_;
  const ScratchFolder folder_;
  int cuts_ = 0;
  std::mutex mutex_;
  std::set<AcknowledgedEntry> entries_;
  std::vector<std::string> tokens_;
};

TEST(PowerLoss, LosesNothingThatWasAcknowledged) {
  constexpr size_t kRoundsForAFolder = 4;
  const std::vector<unsigned> seeds = RoundSeeds(24);
  int cuts = 0;
  size_t acknowledged = 0;
  for (size_t first = 0; first < seeds.size(); first += kRoundsForAFolder) {
    PowerCuts power_cuts(/*syncing=*/true);
    for (size_t i = first; i < std::min(first + kRoundsForAFolder, seeds.size()); ++i) {
      power_cuts.RunRound(seeds[i]);
      ASSERT_EQ(power_cuts.CheckAcknowledged(), absl::OkStatus())
          << "seed " << seeds[i] << ", in a folder begun at MUSTER_SEED=" << seeds[first];
    }
    cuts += power_cuts.cuts();
    acknowledged += power_cuts.acknowledged();
  }
  std::cout << cuts << " cuts, " << acknowledged << " entries acknowledged\n";
  EXPECT_GT(cuts, 0);
  EXPECT_GT(acknowledged, 0);
}

TEST(PowerLoss, IsNoticedWithSyncingOff) {
  int losses = 0;
  for (unsigned seed = 1; seed <= 6; ++seed) {
    PowerCuts power_cuts(/*syncing=*/false);
    power_cuts.RunRound(seed);
    if (power_cuts.CheckAcknowledged().message() == kEntryLost) ++losses;
  }
  std::cout << losses << " of 6 rounds lost an acknowledged entry\n";
  EXPECT_GT(losses, 0);
}

}  // namespace
}  // namespace muster
