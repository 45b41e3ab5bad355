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
  LogWatcher(LedgerCore& core, std::shared_ptr<Campaign> campaign, std::string member,
             TipPoller::ReplacedFlag replaced, int64_t after, int64_t drafted,
             std::function<void()> wake)
      : core_(core),
        id_(campaign->row().id()),
        notifier_(campaign->notifier()),
        campaign_(std::move(campaign)),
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
          .Try("muster login, with the new one");
    }
    {
      ASSIGN_OR_RETURN(const ReadHandle handle, Read());
      const Log& log = handle.log();
      if (last_ < log.head()) return ShowEntry(log, ++last_, handle.caller.viewer);
    }
    Release();
    return std::nullopt;
  }

  bool DraftChanged() override {
    const int64_t before = drafted_;
    // A failure is for `Next` to report.
    if (const absl::StatusOr<ReadHandle> handle = Read(); handle.ok()) {
      drafted_ = handle->seat_drafts.CountSeenBy(handle->caller.viewer);
    }
    Release();
    return drafted_ != before;
  }

 private:
  absl::StatusOr<ReadHandle> Read() {
    if (campaign_ == nullptr) {
      ASSIGN_OR_RETURN(campaign_, core_.campaigns().Get(id_));
    }
    return campaign_->Read(member_);
  }

  // A write on this server loads the campaign and notifies. Another server's write is noticed only
  // while the campaign is loaded, so with a shared store it is kept.
  void Release() {
    if (!core_.store().IsShared()) campaign_ = nullptr;
  }

  LedgerCore& core_;
  const std::string id_;
  const std::shared_ptr<HeadNotifier> notifier_;
  std::shared_ptr<Campaign> campaign_;  // Released at the head, so that it can be evicted.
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
  return std::make_unique<ledger::LogWatcher>(*core_, campaign_, member_, std::move(replaced),
                                              after, drafted, std::move(wake));
}

}  // namespace muster
