// Deleting a campaign.
#include <algorithm>

#include "base/status.h"
#include "ledger/access/membership.h"
#include "ledger/api/campaigns.h"
#include "ledger/core.h"
#include "muster/ledger.h"
#include "muster/refusal.h"
#include "text/names.h"

namespace muster {
namespace ledger {
namespace {

// A file that is withdrawn from a campaign reaches the copies of its copies only through them.
absl::Status CheckLeavesNoOrphan(Store& store, const RecordState& records) {
  if (!records.is_fork()) return absl::OkStatus();
  for (const std::string& id : records.forks()) {
    const absl::StatusOr<store::v1::CampaignRow> fork = store.ReadCampaign(id);
    if (absl::IsNotFound(fork.status()) || (fork.ok() && IsDeleted(*fork))) continue;
    if (!fork.ok()) return StoreFailure(fork.status());
    return Refuse("HAS_FORKS", "this what-if copy has a copy of its own, ", id)
        .TryTyping("muster delete ", id, " first");
  }
  return absl::OkStatus();
}

absl::Status DeleteLoaded(Store& store, Campaign& campaign,
                          const v1::DeleteCampaignRequest& request, store::v1::CampaignRow remains,
                          v1::DeleteCampaignResponse& response) {
  const auto check = [&](const History& history) -> absl::Status {
    response.set_entries(history.log().head());
    if (request.has_expected_head()) {
      RETURN_IF_ERROR(CheckHead(request.expected_head(), history.log().head()));
    }
    return CheckLeavesNoOrphan(store, history.records());
  };
  if (!request.validate_only()) return campaign.Delete(remains, check);
  return campaign.WithHistory([&](const History& history) -> absl::Status {
    ASSIGN_OR_RETURN(const Caller owner, Identify(history, kOwner));
    if (owner.viewer.sees_everything) {
      response.set_file_bytes(history.log().attachments().stored_bytes());
    }
    return check(history);
  });
}

// Nothing can be written to a campaign that does not load, so there is no race to lose.
absl::Status DeleteDamaged(Store& store, const absl::Status& damage,
                           const v1::DeleteCampaignRequest& request, store::v1::CampaignRow remains,
                           v1::DeleteCampaignResponse& response) {
  response.set_entries(std::max<int64_t>(store.ReadHead(remains.id()).value_or(1), 1));
  if (request.validate_only()) {
    response.set_damage(std::string(damage.message()));
    return absl::OkStatus();
  }
  remains.set_deleted_entries(response.entries());
  const absl::Status deleted = store.Append({.campaign = remains.id(), .create = remains});
  return deleted.ok() ? deleted : StoreFailure(deleted);
}

}  // namespace
}  // namespace ledger

absl::StatusOr<v1::DeleteCampaignResponse> Ledger::DeleteCampaign(
    const std::string& token, const v1::DeleteCampaignRequest& request) const {
  RETURN_IF_ERROR(CheckOwner(token, "delete a campaign"));
  RETURN_IF_ERROR(ledger::CheckRequestId(request.request_id()));
  Store& store = core_->store();
  v1::DeleteCampaignResponse response;
  if (const auto named = store.ReadCampaign(IdFrom(request.campaign()));
      named.ok() && IsDeleted(*named) && !request.request_id().empty() &&
      named->request_id() == request.request_id()) {
    *response.mutable_campaign() = ledger::ShowCampaign(*named);
    response.set_entries(named->deleted_entries());
    return response;
  }

  ASSIGN_OR_RETURN(const store::v1::CampaignRow row,
                   ledger::FindCampaignRow(store, request.campaign()));
  *response.mutable_campaign() = ledger::ShowCampaign(row);
  store::v1::CampaignRow remains;
  remains.set_id(row.id());
  remains.set_name(row.name());
  remains.set_request_id(request.request_id());
  const auto campaign = core_->campaigns().Get(row.id());
  if (absl::IsDataLoss(campaign.status())) {
    RETURN_IF_ERROR(ledger::DeleteDamaged(store, campaign.status(), request, remains, response));
  } else {
    RETURN_IF_ERROR(campaign.status());
    RETURN_IF_ERROR(ledger::DeleteLoaded(store, **campaign, request, remains, response));
  }
  if (request.validate_only()) return response;
  core_->campaigns().Remove(row.id());
  if (SnapshotStore* snapshots = core_->options().snapshots) snapshots->Remove(row.id());
  return response;
}

}  // namespace muster
