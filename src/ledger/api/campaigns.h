// Drafting the first write of a campaign or a scenario.
#pragma once

#include <string>

#include "absl/functional/function_ref.h"
#include "ledger/campaigns/campaign_cache.h"
#include "ledger/write/transaction.h"

namespace muster::ledger {

// Chooses the modules, makes the request's changes and checks the result.
absl::Status PrepareSettings(const Rulebook& rulebook, const v1::CreateCampaignRequest& request,
                             v1::Settings& settings);

struct Founding {
  v1::Settings settings;  // They have passed the rulebook's check.
  v1::Request request;
  bool preview = false;
  std::string note;  // These two go with entry 1.
  Files files;
};

// The start and the seeds, and then whatever `more` adds.
absl::StatusOr<Transaction::Sealed> PrepareFounding(const Shelf& shelf, const Founding& founding,
                                                    absl::FunctionRef<void(Transaction&)> more);

}  // namespace muster::ledger
