// What the calls that create a campaign share.
#pragma once

#include <string>

#include "absl/functional/function_ref.h"
#include "ledger/core.h"
#include "ledger/write/transaction.h"
#include "muster/v1/campaign_service.pb.h"

namespace muster::ledger {

v1::Campaign ShowCampaign(const store::v1::CampaignRow& row);

// Chooses the modules, makes the request's changes and checks the result.
absl::Status PrepareSettings(const Rulebook& rulebook, const v1::CreateCampaignRequest& request,
                             v1::Settings& settings);

struct NewCampaign {
  v1::Settings settings;  // They have passed the rulebook's check.
  v1::Request request;
  bool preview = false;
  std::string note;  // These two go with entry 1.
  Files files;
};

// The start and the seeds, and then whatever `more` adds.
absl::StatusOr<PreparedWrite> PrepareFirstWrite(const LedgerCore& core,
                                                const NewCampaign& new_campaign,
                                                absl::FunctionRef<void(Transaction&)> more);

}  // namespace muster::ledger
