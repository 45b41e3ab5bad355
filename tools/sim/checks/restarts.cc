#include "sim/checks/restarts.h"

#include "base/status.h"
#include "sim/checks/failure.h"

namespace muster::sim {
namespace {

// What depends on each part of a snapshot: the position, a checkpoint, the rows and the indexes.
absl::StatusOr<std::string> AllThatIsShown(const Session& session) {
  ASSIGN_OR_RETURN(const auto campaign, session.GetCampaign({}));
  ASSIGN_OR_RETURN(const auto members, session.ListMembers({}));
  ASSIGN_OR_RETURN(const auto now, session.GetDigest({}));
  ASSIGN_OR_RETURN(const auto head, session.GetHead({}));
  v1::GetDigestRequest halfway;
  halfway.mutable_at()->set_entry(head.head().number() / 2 + 1);
  ASSIGN_OR_RETURN(const auto then, session.GetDigest(halfway));
  ASSIGN_OR_RETURN(const auto balances, session.ListBalances({}));
  std::string shown = absl::StrCat(campaign.SerializeAsString(), members.SerializeAsString(),
                                   now.digest(), then.digest(), balances.SerializeAsString());
  if (balances.balances().empty()) return shown;
  v1::GetStatementRequest account;
  account.set_account(balances.balances(0).account());
  ASSIGN_OR_RETURN(const auto statement, session.GetStatement(account));
  return shown + statement.SerializeAsString();
}

}  // namespace

absl::Status RestartCheck::Run() {
  const Member& referee = campaign_.referee();
  ASSIGN_OR_RETURN(const std::string live, AllThatIsShown(referee.session));
  ASSIGN_OR_RETURN(const auto played, referee.session.GetCampaign({}));
  for (const bool from_snapshot_alone : {false, true}) {
    const std::unique_ptr<Ledger> ledger = campaign_.Restarted(snapshots_);
    ASSIGN_OR_RETURN(const Session session, ledger->Open(referee.token, ""));
    ASSIGN_OR_RETURN(const std::string shown, AllThatIsShown(session));
    if (shown != live) return CheckFailed("a restored snapshot shows another campaign");
    if (!from_snapshot_alone) {
      ledger->SaveSnapshots();
      continue;
    }
    // The ledger removes one that it cannot use.
    if (!snapshots_.Read(played.campaign().id())) return CheckFailed("a snapshot was not used");
    ASSIGN_OR_RETURN(const auto audit, session.Audit({}));
    if (!audit.report().faults().empty()) {
      return CheckFailed("a restored snapshot fails the audit: ",
                         audit.report().faults(0).sentence());
    }
  }
  return absl::OkStatus();
}

}  // namespace muster::sim
