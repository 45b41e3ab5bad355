// Following the log as it grows.
#include "base/status.h"
#include "ledger/access/filter.h"
#include "ledger/campaigns/campaign.h"
#include "ledger/campaigns/campaign_cache.h"
#include "muster/ledger.h"
#include "muster/refusal.h"

namespace muster {
namespace ledger {
namespace {

// Catching up and following live are the same step, the next number, so nothing can fall between.
class LogWatcher final : public Watcher {
 public:
  LogWatcher(Shelf& shelf, std::shared_ptr<Campaign> campaign, std::string member,
             Shelf::Replaced replaced, int64_t after, int64_t drafted, std::function<void()> wake)
      : shelf_(shelf),
        id_(campaign->row().id()),
        bell_(campaign->bell()),
        campaign_(std::move(campaign)),
        member_(std::move(member)),
        replaced_(std::move(replaced)),
        last_(after),
        drafted_(drafted),
        wake_(std::move(wake)) {
    if (wake_) bell_->Subscribe(&wake_);
  }
  ~LogWatcher() override { bell_->Unsubscribe(&wake_); }

  absl::StatusOr<std::optional<v1::ShownEntry>> Next() override {
    if (replaced_ != nullptr && *replaced_) {
      return Refusal(absl::StatusCode::kUnauthenticated, "TOKEN_REVOKED",
                     "the owner's token has been replaced")
          .Try("muster login, with the new one");
    }
    {
      ASSIGN_OR_RETURN(const Reading reading, Read());
      const Log& log = reading.log();
      if (last_ < log.head()) return ShowEntry(log, ++last_, reading.caller.viewer);
    }
    Release();
    return std::nullopt;
  }

  bool DraftChanged() override {
    const int64_t before = drafted_;
    // A failure is for `Next` to report.
    if (const absl::StatusOr<Reading> reading = Read(); reading.ok()) {
      drafted_ = reading->seat_drafts.CountSeenBy(reading->caller.viewer);
    }
    Release();
    return drafted_ != before;
  }

 private:
  absl::StatusOr<Reading> Read() {
    if (campaign_ == nullptr) {
      ASSIGN_OR_RETURN(campaign_, shelf_.Get(id_));
    }
    return campaign_->Read(member_);
  }

  // A write here loads the campaign and rings. Another server's is noticed only if it is loaded.
  void Release() {
    if (!shelf_.store().IsShared()) campaign_ = nullptr;
  }

  Shelf& shelf_;
  const std::string id_;
  const std::shared_ptr<Bell> bell_;
  std::shared_ptr<Campaign> campaign_;  // Let go at the head, so that it can be dropped when idle.
  const std::string member_;
  const Shelf::Replaced replaced_;  // Null but for the owner.
  int64_t last_;
  int64_t drafted_;  // How many orders had ever gone into the drafts that the member may see.
  const std::function<void()> wake_;
};

}  // namespace
}  // namespace ledger

absl::StatusOr<std::unique_ptr<Watcher>> Session::Watch(const v1::WatchRequest& request,
                                                        std::function<void()> wake) const {
  int64_t after = request.after();
  int64_t drafted = 0;
  {
    ASSIGN_OR_RETURN(const ledger::Reading reading, campaign_->Read(member_));
    drafted = reading.seat_drafts.CountSeenBy(reading.caller.viewer);
    if (!request.has_after()) after = reading.log().head();
    if (after != 0) RETURN_IF_ERROR(reading.log().Require(after));
  }
  auto replaced = member_ == ledger::kOwner ? shelf_->FollowOwnerToken(token_) : nullptr;
  return std::make_unique<ledger::LogWatcher>(*shelf_, campaign_, member_, std::move(replaced),
                                              after, drafted, std::move(wake));
}

}  // namespace muster
