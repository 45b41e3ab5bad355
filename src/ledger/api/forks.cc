// What-if copies.
#include <algorithm>

#include "base/status.h"
#include "ledger/access/invitation_token.h"
#include "ledger/access/quotas.h"
#include "ledger/api/campaigns.h"
#include "ledger/attachments/withdrawals.h"
#include "ledger/campaigns/copies.h"
#include "ledger/campaigns/creation.h"
#include "ledger/core.h"
#include "ledger/log/replayer.h"
#include "muster/ledger.h"
#include "text/names.h"

namespace muster {
namespace ledger {
namespace {

// The copied entries, and then what makes them a campaign of their own. No seed goes with them, so
// the fork tells nothing of the original's dice. It notes in `row` how much was copied.
absl::StatusOr<Write> PrepareFork(const LedgerCore& core, const std::shared_ptr<Campaign>& original,
                                  const std::vector<ChainedEntry>& copied,
                                  store::v1::CampaignRow& row, const Caller& caller,
                                  const std::string& caller_token) {
  History history(core.rulebook());
  RETURN_IF_ERROR(Replayer(history).ReplayAll(copied));
  if (!row.origin().empty()) {
    row.set_copied_log_bytes(static_cast<int64_t>(history.usage().in_all()));
    row.set_copied_file_bytes(history.log().attachments().stored_bytes());
  }
  Transaction transaction(history, core.options(), caller, WriteBase::EndOf(history));
  v1::Entry forked = transaction.NewEntry();
  forked.mutable_record()->mutable_forked()->set_fingerprint(history.log().fingerprint());
  transaction.AddRecord(std::move(forked));
  transaction.MakeSeeds(transaction.next_number());
  transaction.AddSeeded();
  const AttachmentIndex index = RepeatWithdrawals(WithdrawalsOf(*original), transaction);
  if (caller.member.id() != kOwner) {
    v1::Member referee = caller.member;
    // The copied entries keep their makers, so only the same person may have an id that they use.
    referee.set_id(FreeId("referee", [&](const std::string& id) {
      return id != caller.member.id() && history.records().people()->contains(id);
    }));
    transaction.AddInvited(referee, row, caller_token);
  }
  ASSIGN_OR_RETURN(PreparedWrite prepared, transaction.Finish({}));
  Write& write = prepared.write;
  PrependLog(history.log(), write);
  write.erased.clear();  // They are never stored.
  ASSIGN_OR_RETURN(write.files, FilesOf(original, index));
  return std::move(write);
}

// The last entry that a fork copies. `head` is the last before the request was first made.
absl::StatusOr<int64_t> ForkPoint(const History& history, const v1::Moment& at, int64_t head) {
  ASSIGN_OR_RETURN(const ResolvedMoment resolved, history.Find(at, absl::InfinitePast()));
  return std::min(resolved.entry, head);
}

// The token from the invitation that ended the fork's first write.
std::string ForkToken(const Campaign& fork, const std::string& caller_token) {
  return fork.WithHistory([&](const History& history) {
    const WriteResult first_write = WriteResultFrom(history, history.records().forked_at(), {});
    const v1::Entry& last = first_write.entries.back()->entry;
    return last.record().has_invited() ? InvitationToken(last, fork.row(), caller_token) : "";
  });
}

}  // namespace
}  // namespace ledger

// Two writes: the original's record first, so that no copy can exist without it. If the second is
// lost, a retry finds the first and makes the copy.
absl::StatusOr<v1::ForkResponse> Session::Fork(const v1::ForkRequest& request) const {
  const auto write_options = ledger::WriteOptionsOf(
      request,
      {.referee_to = "fork a campaign", .open = false, .quota = member_ != ledger::kOwner});
  v1::Request identity = write_options.request;
  identity.set_digest(Sha256(absl::StrCat(identity.digest(), campaign_->row().id(), "/", member_)));
  absl::StatusOr<store::v1::CampaignRow> row =
      ledger::NewCampaignRow(core_->store(), core_->options(), request.name(), identity);
  const std::string origin = ledger::OriginFor(campaign_->row(), member_);
  const auto check_quota = [&] {
    return ledger::CheckForkQuota(core_->store(), origin, core_->options());
  };
  const auto plan = [&](ledger::Transaction& transaction) -> absl::Status {
    RETURN_IF_ERROR(RequireSeesEverything(transaction.caller(), "fork a campaign"));
    RETURN_IF_ERROR(row.status());
    RETURN_IF_ERROR(transaction.history().Find(request.at(), transaction.now()).status());
    RETURN_IF_ERROR(ledger::WasCreatedBySameRequest(core_->store(), *row).status());
    RETURN_IF_ERROR(check_quota());
    ledger::AddCopied(row->id(), transaction);
    return absl::OkStatus();
  };
  ASSIGN_OR_RETURN(const ledger::WriteResult result,
                   campaign_->Write(member_, write_options, plan));
  RETURN_IF_ERROR(row.status());
  v1::ForkResponse response;
  *response.mutable_campaign() = ledger::ShowCampaign(*row);
  if (request.validate_only()) return response;

  ASSIGN_OR_RETURN(const bool created, ledger::WasCreatedBySameRequest(core_->store(), *row));
  if (!created) {
    RETURN_IF_ERROR(check_quota());  // A retry has not run the plan.
    row->set_origin(origin);
    ledger::Caller caller;
    int64_t last = 0;
    {
      ASSIGN_OR_RETURN(const ledger::ReadHandle handle, campaign_->Read(member_));
      ASSIGN_OR_RETURN(last, ledger::ForkPoint(handle.history, request.at(), result.head));
      caller = handle.caller;
    }
    const std::vector<ledger::ChainedEntry> copied = ledger::EntriesThrough(*campaign_, last);
    ASSIGN_OR_RETURN(Write write,
                     ledger::PrepareFork(*core_, campaign_, copied, *row, caller, token_));
    if (last == result.head) {
      ASSIGN_OR_RETURN(write.drafts, ledger::DraftsFor(*campaign_, member_));
    }
    RETURN_IF_ERROR(ledger::StoreNewCampaign(core_->store(), *row, std::move(write)));
  }
  // A file may have been withdrawn while the copy was being made.
  RETURN_IF_ERROR(ledger::WithdrawFromForks(core_->campaigns(), *campaign_));
  ASSIGN_OR_RETURN(const auto fork, core_->campaigns().Get(row->id()));
  response.set_token(ledger::ForkToken(*fork, token_));
  return response;
}

}  // namespace muster
