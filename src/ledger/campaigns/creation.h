// Putting a new campaign in the store, once however often its request is sent.
#pragma once

#include <string>

#include "absl/status/statusor.h"
#include "muster/ledger_options.h"
#include "muster/store.h"
#include "muster/v1/entry.pb.h"

namespace muster::ledger {

// The row for the campaign that `request` would create. If a campaign of that name was deleted, its
// id gets a number.
absl::StatusOr<store::v1::CampaignRow> NewCampaignRow(Store& store, const LedgerOptions& options,
                                                      const std::string& name,
                                                      const v1::Request& request);

// Whether an earlier try of the same request created it. ALREADY_EXISTS if another request did.
absl::StatusOr<bool> WasCreatedBySameRequest(Store& store, const store::v1::CampaignRow& row);

// Writes the whole of a new campaign. It succeeds if another try of the same request was first.
absl::Status StoreNewCampaign(Store& store, const store::v1::CampaignRow& row, Write write);

}  // namespace muster::ledger
