// Complaints, comments and rulings.
#include "ledger/read/disputes.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "base/name_lookup.h"
#include "base/status.h"
#include "ledger/campaigns/campaign.h"
#include "ledger/log/corrections.h"
#include "ledger/read/accounts.h"
#include "ledger/read/paging.h"
#include "ledger/read/titles.h"
#include "muster/ledger.h"
#include "muster/refusal.h"

namespace muster {
namespace ledger {
namespace {

absl::StatusOr<v1::Subject> MatchSubject(v1::Subject subject, const Transaction& transaction) {
  const History& history = transaction.history();
  v1::Moment moment;
  if (subject.has_entry()) {
    RETURN_IF_ERROR(history.log().Require(subject.entry()));
  } else if (subject.has_turn()) {
    moment.set_turn(subject.turn());
    RETURN_IF_ERROR(history.Find(moment, transaction.now()).status());
  } else if (subject.has_account()) {
    ASSIGN_OR_RETURN(const ResolvedMoment now, history.Find(moment, transaction.now()));
    ASSIGN_OR_RETURN(const v1::Balance balance, MatchAccount(history, now, subject.account()));
    subject.set_account(balance.account());
  } else {
    return Invalid("NO_SUBJECT", "a dispute is against an entry, a turn or an account")
        .Field("subject");
  }
  return subject;
}

absl::StatusOr<const DisputeIndex*> MatchDispute(const RecordState& records,
                                                 const std::string& typed) {
  const DisputeIndex* dispute = records.FindDispute(IdFrom(typed));
  if (dispute == nullptr) dispute = records.FindDispute("dispute-" + IdFrom(typed));
  if (dispute != nullptr) return dispute;
  return Unknown("UNKNOWN_DISPUTE", "there is no dispute called ", Quoted(typed))
      .TryTyping("muster dispute list");
}

absl::StatusOr<std::string> MatchOpenDispute(const RecordState& records, const std::string& typed) {
  ASSIGN_OR_RETURN(const DisputeIndex* dispute, MatchDispute(records, typed));
  if (dispute->ruling == 0) return dispute->id;
  return Refuse("ALREADY_RULED", DisputeInWords(dispute->id), " was ruled on in ",
                Ref(dispute->ruling))
      .TryTyping("muster dispute open, against that entry");
}

// `what` is "the complaint".
template <typename Request>
absl::StatusOr<v1::Entry> NewRemark(const Request& request, absl::string_view what,
                                    Transaction& transaction) {
  if (absl::StripAsciiWhitespace(request.text()).empty() && request.files().empty()) {
    return Invalid("NO_TEXT", what, " is empty").Field("text");
  }
  return transaction.NewEntry(request.text(), what, request.files());
}

absl::Status PlanComplaint(const v1::OpenDisputeRequest& request, Transaction& transaction) {
  if (OnlyWatches(transaction.caller().member.role())) {
    return Forbid("SPECTATOR", "a spectator may comment on a dispute, but not open one");
  }
  ASSIGN_OR_RETURN(const v1::Subject subject, MatchSubject(request.subject(), transaction));
  ASSIGN_OR_RETURN(v1::Entry entry, NewRemark(request, "the complaint", transaction));
  transaction.AddDisputeOpened(std::move(entry), subject);
  return absl::OkStatus();
}

absl::Status PlanComment(const v1::CommentOnDisputeRequest& request, Transaction& transaction) {
  ASSIGN_OR_RETURN(const std::string id,
                   MatchOpenDispute(transaction.history().records(), request.dispute()));
  ASSIGN_OR_RETURN(v1::Entry entry, NewRemark(request, "the comment", transaction));
  entry.mutable_record()->mutable_dispute_commented()->set_dispute(id);
  transaction.AddRecord(std::move(entry));
  return absl::OkStatus();
}

absl::Status CheckCorrection(const History& history, int64_t correction) {
  const Log& log = history.log();
  constexpr char kHint[] = "muster log --corrections";
  RETURN_IF_ERROR(log.Require(correction));
  if (!StillStands(log, correction)) {
    return Refuse("VOID_ENTRY", Ref(correction),
                  log.HasPlay(correction) ? " is void" : " has been undone",
                  ", so it corrects nothing")
        .Field("correction")
        .TryTyping(kHint);
  }
  if (IsCorrection(history, correction)) return absl::OkStatus();
  return Refuse("NOT_A_CORRECTION", Ref(correction),
                " is not a rewind, an amendment, an adjustment or a referee's own command")
      .Field("correction")
      .TryTyping(kHint);
}

absl::Status PlanRuling(const v1::RuleOnDisputeRequest& request, Transaction& transaction) {
  ASSIGN_OR_RETURN(const std::string id,
                   MatchOpenDispute(transaction.history().records(), request.dispute()));
  if (request.correction() != 0) {
    RETURN_IF_ERROR(CheckCorrection(transaction.history(), request.correction()));
  }
  ASSIGN_OR_RETURN(v1::Entry entry, NewRemark(request, "the ruling", transaction));
  v1::DisputeRuled& ruled = *entry.mutable_record()->mutable_dispute_ruled();
  ruled.set_dispute(id);
  ruled.set_correction(request.correction());
  transaction.AddRecord(std::move(entry));
  return absl::OkStatus();
}

template <typename Response, typename Request>
absl::StatusOr<Response> WriteRemark(Campaign& campaign, const std::string& member,
                                     const Request& request, Preconditions preconditions,
                                     absl::Status (*plan)(const Request&, Transaction&)) {
  ASSIGN_OR_RETURN(
      const WriteResult result,
      campaign.Write(member, WriteOptionsOf(request, preconditions),
                     [&](Transaction& transaction) { return plan(request, transaction); }));
  Response response;
  *response.mutable_entries() = result.Shown();
  *response.mutable_dispute() = campaign.WithHistory([&](const History& history) {
    return ShowDisputeAfter(history, result.entries.front()->entry);
  });
  return response;
}

}  // namespace
}  // namespace ledger

absl::StatusOr<v1::OpenDisputeResponse> Session::OpenDispute(
    const v1::OpenDisputeRequest& request) const {
  return ledger::WriteRemark<v1::OpenDisputeResponse>(*campaign_, member_, request, {},
                                                      ledger::PlanComplaint);
}

absl::StatusOr<v1::CommentOnDisputeResponse> Session::CommentOnDispute(
    const v1::CommentOnDisputeRequest& request) const {
  return ledger::WriteRemark<v1::CommentOnDisputeResponse>(*campaign_, member_, request, {},
                                                           ledger::PlanComment);
}

absl::StatusOr<v1::RuleOnDisputeResponse> Session::RuleOnDispute(
    const v1::RuleOnDisputeRequest& request) const {
  return ledger::WriteRemark<v1::RuleOnDisputeResponse>(
      *campaign_, member_, request, {.referee_to = "rule on a dispute"}, ledger::PlanRuling);
}

absl::StatusOr<v1::ListDisputesResponse> Session::ListDisputes(
    const v1::ListDisputesRequest& request) const {
  ASSIGN_OR_RETURN(const ledger::ReadHandle handle, campaign_->Read(member_));
  ASSIGN_OR_RETURN(ledger::Pager pager, ledger::Pager::Of(request));
  const std::vector<ledger::DisputeIndex>& disputes = handle.history.records().disputes();
  v1::ListDisputesResponse response;
  for (int64_t i = pager.start(); i < std::ssize(disputes) && pager.next_token().empty(); ++i) {
    if (request.only_open() && disputes[i].ruling != 0) continue;
    pager.AddIfFits(i, ShowDispute(handle.history, disputes[i]), *response.mutable_disputes());
  }
  response.set_next_page_token(pager.next_token());
  return response;
}

absl::StatusOr<v1::ListCommentsResponse> Session::ListComments(
    const v1::ListCommentsRequest& request) const {
  ASSIGN_OR_RETURN(const ledger::ReadHandle handle, campaign_->Read(member_));
  ASSIGN_OR_RETURN(ledger::Pager pager, ledger::Pager::Of(request));
  ASSIGN_OR_RETURN(const ledger::DisputeIndex* dispute,
                   ledger::MatchDispute(handle.history.records(), request.dispute()));
  const ledger::Log& log = handle.log();
  const std::vector<int64_t>& comments = dispute->comments;
  v1::ListCommentsResponse response;
  for (int64_t i = pager.start(); i < std::ssize(comments) && pager.next_token().empty(); ++i) {
    pager.AddIfFits(i, ShowRemark(handle.history, log[comments[i]].Parse()),
                    *response.mutable_comments());
  }
  response.set_next_page_token(pager.next_token());
  return response;
}

}  // namespace muster
