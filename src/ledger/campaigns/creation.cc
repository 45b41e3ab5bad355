#include "ledger/campaigns/creation.h"

#include <utility>

#include "base/name_lookup.h"
#include "base/status.h"
#include "crypto/crypto.h"
#include "ledger/campaigns/campaign.h"
#include "muster/refusal.h"

namespace muster::ledger {
namespace {

absl::StatusOr<std::string> IdAfterDeletions(Store& store, const std::string& plain) {
  absl::Status failure;
  std::string id = FreeId(plain, [&](const std::string& tried) {
    const absl::StatusOr<store::v1::CampaignRow> row = store.ReadCampaign(tried);
    if (!absl::IsNotFound(row.status())) failure.Update(row.status());
    return row.ok() && (IsDeleted(*row) || (tried != plain && IdFrom(row->name()) != plain));
  });
  if (!failure.ok()) return StoreFailure(failure);
  return id;
}

}  // namespace

absl::StatusOr<store::v1::CampaignRow> NewCampaignRow(Store& store, const LedgerOptions& options,
                                                      const std::string& name,
                                                      const v1::Request& request) {
  RETURN_IF_ERROR(CheckRequestId(request.id()));
  RETURN_IF_ERROR(CheckName(name, "the campaign's name"));
  store::v1::CampaignRow row;
  row.set_id(IdFrom(name));
  if (row.id().empty()) {
    return Invalid("BAD_NAME", "a campaign's name needs a letter or a digit").Field("name");
  }
  ASSIGN_OR_RETURN(*row.mutable_id(), IdAfterDeletions(store, row.id()));
  row.set_name(name);
  row.set_invitation_key(options.random(kHashBytes));
  row.set_request_id(request.id());
  row.set_request_digest(request.digest());
  return row;
}

absl::StatusOr<bool> WasCreatedBySameRequest(Store& store, const store::v1::CampaignRow& row) {
  const absl::StatusOr<store::v1::CampaignRow> stored = store.ReadCampaign(row.id());
  if (absl::IsNotFound(stored.status())) return false;
  if (!stored.ok()) return StoreFailure(stored.status());
  if (row.request_id().empty() || stored->request_id() != row.request_id()) {
    return Refusal(absl::StatusCode::kAlreadyExists, "NAME_TAKEN",
                   absl::StrCat("there is already a campaign called ", row.id()))
        .Field("name")
        .Try("another name");
  }
  if (stored->request_digest() != row.request_digest()) return RequestIdReused(row.request_id());
  return true;
}

absl::Status StoreNewCampaign(Store& store, const store::v1::CampaignRow& row, Write write) {
  write.campaign = row.id();
  write.create = row;
  absl::Status read;  // A file that cannot be read names its own cause.
  for (LazyFile& file : write.files) {
    file.read = [&read, from = std::move(file.read)] {
      absl::StatusOr<std::string> content = from();
      read.Update(content.status());
      return content;
    };
  }
  const absl::Status appended = store.Append(write);
  RETURN_IF_ERROR(read);
  if (absl::IsAlreadyExists(appended)) {
    ASSIGN_OR_RETURN(const bool retried, WasCreatedBySameRequest(store, row));
    if (retried) return absl::OkStatus();
  }
  return appended.ok() ? appended : StoreFailure(appended);
}

}  // namespace muster::ledger
