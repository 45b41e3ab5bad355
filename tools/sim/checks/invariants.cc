#include "sim/checks/invariants.h"

#include "base/status.h"
#include "muster/books.h"
#include "muster/refusal.h"
#include "sim/checks/failure.h"

namespace muster::sim {
namespace {

bool Reopens(const v1::RewindResponse& reply) { return reply.entries_size() > 1; }

}  // namespace

absl::Status CheckBooks(const SimCampaign& campaign, const Observation& before,
                        const Written& written) {
  std::map<std::string, int64_t> expected = before.totals;
  for (const v1::ShownEntry& entry : written) {
    for (const v1::ShownEvent& event : entry.events()) {
      for (const v1::Posting& posting : event.postings()) {
        expected[posting.account()] += posting.amount();
      }
    }
  }
  ASSIGN_OR_RETURN(const std::vector<v1::Balance> balances, campaign.Balances());
  std::map<std::string, int64_t> sums;
  for (const v1::Balance& balance : balances) {
    if (balance.amount() < 0 && balance.unit() != v1::UNIT_CURRENCY && IsHolding(balance)) {
      return CheckFailed(balance.account(), " is below zero");
    }
    sums[UnitNameOf(balance)] += balance.amount();
    expected[balance.account()] -= balance.amount();
  }
  for (const auto& [unit, sum] : sums) {
    if (sum != 0) return CheckFailed("the books are out by ", sum, " ", unit);
  }
  for (const auto& [account, excess] : expected) {
    if (excess != 0) return CheckFailed(account, " differs from its postings by ", excess);
  }
  return absl::OkStatus();
}

absl::Status CheckAudit(const SimCampaign& campaign) {
  ASSIGN_OR_RETURN(const auto audit, campaign.referee().session.Audit({}));
  if (audit.report().faults().empty()) return absl::OkStatus();
  const v1::Fault& fault = audit.report().faults(0);
  return CheckFailed("the audit's ", fault.check(), " check fails at #", fault.entry(), ": ",
                     fault.sentence());
}

absl::Status CheckObserved(const SimCampaign& campaign, const Observation& expected,
                           const std::string& action) {
  ASSIGN_OR_RETURN(const Observation observation, campaign.Observe());
  if (observation.totals != expected.totals) {
    return CheckFailed(action, " left other totals than it should");
  }
  if (observation.digest != expected.digest) {
    return CheckFailed(action, " left another digest than it should");
  }
  return absl::OkStatus();
}

absl::Status CheckRewound(const SimCampaign& campaign, const v1::RewindResponse& reply,
                          const Observation& expected, const std::string& action) {
  if (!Reopens(reply)) return CheckObserved(campaign, expected, action);
  v1::GetDigestRequest request;
  request.mutable_at()->set_entry(reply.entries(0).number());
  ASSIGN_OR_RETURN(const auto rewound, campaign.referee().session.GetDigest(request));
  if (rewound.digest() != expected.digest) return CheckFailed(action, " went to another position");
  ASSIGN_OR_RETURN(const Observation now, campaign.Observe());
  if (now.digest == expected.digest) return CheckFailed(action, " reopened nothing");
  return CheckObserved(campaign, {now.digest, expected.totals}, action);
}

absl::Status CheckUndo(const SimCampaign& campaign, const Observation& before,
                       const Observation& after) {
  v1::RewindRequest request;
  request.set_undo(true);
  ASSIGN_OR_RETURN(const auto undone, campaign.referee().session.Rewind(request));
  RETURN_IF_ERROR(CheckRewound(campaign, undone, before, "an undo"));
  request.set_redo(true);
  RETURN_IF_ERROR(campaign.referee().session.Rewind(request).status());
  return CheckObserved(campaign, after, "a redo");
}

absl::Status CheckDoingAgain(const SimCampaign& campaign, const Observation& before,
                             const Observation& after, absl::FunctionRef<absl::Status()> again) {
  v1::RewindRequest undo;
  undo.set_undo(true);
  undo.set_validate_only(true);
  ASSIGN_OR_RETURN(const auto preview, campaign.referee().session.Rewind(undo));
  if (Reopens(preview)) return absl::OkStatus();
  undo.set_validate_only(false);
  for (int round = 0; round < 2; ++round) {
    RETURN_IF_ERROR(campaign.referee().session.Rewind(undo).status());
    RETURN_IF_ERROR(CheckObserved(campaign, before, "a further undo"));
    if (const absl::Status given = again(); !given.ok()) {
      return CheckFailed("a command that was undone is refused when given again: ",
                         given.message());
    }
    RETURN_IF_ERROR(CheckObserved(campaign, after, "the same command after an undo"));
  }
  return absl::OkStatus();
}

absl::Status CheckUntouched(const SimCampaign& campaign, int64_t head,
                            const Observation& observation, const std::string& action) {
  ASSIGN_OR_RETURN(const int64_t head_now, campaign.Head());
  if (head_now != head) return CheckFailed(action, " wrote to the log");
  return CheckObserved(campaign, observation, action);
}

absl::Status CheckRefusal(const absl::Status& refusal, const std::string& action) {
  const bool meant = absl::IsFailedPrecondition(refusal) || absl::IsInvalidArgument(refusal) ||
                     absl::IsNotFound(refusal) || absl::IsPermissionDenied(refusal);
  const v1::Refusal detail = DetailOf(refusal);
  if (meant && !detail.reason().empty() && !detail.sentence().empty()) return absl::OkStatus();
  return CheckFailed(action, " met a fault: ", refusal.message());
}

}  // namespace muster::sim
