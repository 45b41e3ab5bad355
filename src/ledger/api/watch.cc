// Following the log as it grows.
#include "base/status.h"
#include "ledger/access/filter.h"
#include "ledger/campaigns/campaign.h"
#include "ledger/core.h"
#include "muster/ledger.h"
#include "muster/refusal.h"

namespace muster {
namespace ledger {
namespace {

// Catching up and following live are the same step, reading the next entry, so none can be missed.
class LogWatcher final : public Watcher {
 public:
  LogWatcher(LedgerCore& core, const Campaign& campaign, std::string member,
             TipPoller::ReplacedFlag replaced, int64_t after, int64_t drafted,
             std::function<void()> wake)
      : core_(core),
        id_(campaign.row().id()),
        notifier_(campaign.notifier()),
        member_(std::move(member)),
        replaced_(std::move(replaced)),
        last_(after),
        drafted_(drafted),
        wake_(std::move(wake)) {
    if (wake_) notifier_->Subscribe(&wake_);
  }
  ~LogWatcher() override { notifier_->Unsubscribe(&wake_); }

  absl::StatusOr<std::optional<v1::ShownEntry>> Next() override {
    if (replaced_ != nullptr && *replaced_) {
      return Refusal(absl::StatusCode::kUnauthenticated, "TOKEN_REVOKED",
                     "the owner's token has been replaced")
          .TryTyping("muster login, with the new one");
    }
    ASSIGN_OR_RETURN(const std::shared_ptr<Campaign> campaign, Load());
    ASSIGN_OR_RETURN(const ReadHandle handle, campaign->Read(member_));
    if (last_ >= handle.log().head()) return std::nullopt;
    return ShowEntry(handle.history, ++last_, handle.caller.viewer);
  }

  // A failure is for `Next` to report.
  bool DraftChanged() override {
    const absl::StatusOr<std::shared_ptr<Campaign>> campaign = Load();
    if (!campaign.ok()) return false;
    const absl::StatusOr<ReadHandle> handle = (*campaign)->Read(member_);
    if (!handle.ok()) return false;
    const int64_t drafted = handle->seat_drafts.CountSeenBy(handle->caller.viewer);
    return std::exchange(drafted_, drafted) != drafted;
  }

 private:
  // It is not kept, so that it can be evicted. The tip poller sees to other servers' writes.
  absl::StatusOr<std::shared_ptr<Campaign>> Load() {
    return core_.campaigns().Get(id_, Freshness::kAsLoaded);
  }

  LedgerCore& core_;
  const std::string id_;
  const std::shared_ptr<HeadNotifier> notifier_;

  const std::string member_;
  const TipPoller::ReplacedFlag replaced_;  // Null unless the token can be replaced.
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
    ASSIGN_OR_RETURN(const ledger::ReadHandle handle, campaign_->Read(member_));
    drafted = handle.seat_drafts.CountSeenBy(handle.caller.viewer);
    if (!request.has_after()) after = handle.log().head();
    if (after != 0) RETURN_IF_ERROR(handle.log().Require(after));
  }
  // Only an owner's token that is kept in the store can be replaced while the server runs.
  const bool replaceable = member_ == ledger::kOwner && !core_->IsConfiguredOwnerToken(token_);
  auto replaced = replaceable ? core_->tip_poller().TrackOwnerToken(token_) : nullptr;
  return std::make_unique<ledger::LogWatcher>(*core_, *campaign_, member_, std::move(replaced),
                                              after, drafted, std::move(wake));
}

}  // namespace muster
