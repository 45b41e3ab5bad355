// Submits that are all begun before any is finished, as a stream's are.
#pragma once

#include <deque>
#include <memory>
#include <string>

#include "ledger/fixture.h"

namespace muster {

class SubmitsAhead {
 public:
  SubmitsAhead(Ledger& ledger, std::string token, std::string campaign = "war")
      : ledger_(ledger), token_(std::move(token)), campaign_(std::move(campaign)) {}

  // `lines` and `more` are as for ToyCampaign::Batch.
  absl::Status Begin(const std::string& lines, const std::string& more = "") {
    v1::SubmitRequest request = ToyCampaign::Batch(lines, more);
    request.set_campaign(campaign_);
    auto begun = ledger_.StartSubmit(
        token_, request, {.wake = [] {}, .after = begun_.empty() ? nullptr : begun_.back().get()});
    if (!begun.ok()) return begun.status();
    begun_.push_back(*std::move(begun));
    return absl::OkStatus();
  }

  bool empty() const { return begun_.empty(); }

  std::vector<PendingSubmit::Stage> Stages() const {
    std::vector<PendingSubmit::Stage> stages(begun_.size());
    std::ranges::transform(begun_, stages.begin(), &PendingSubmit::stage);
    return stages;
  }

  absl::StatusOr<v1::SubmitResponse> FinishOldest() {
    const std::unique_ptr<PendingSubmit> oldest = std::move(begun_.at(0));
    begun_.pop_front();
    return oldest->Finish();
  }

 private:
  Ledger& ledger_;
  const std::string token_;
  const std::string campaign_;
  std::deque<std::unique_ptr<PendingSubmit>> begun_;
};

}  // namespace muster
