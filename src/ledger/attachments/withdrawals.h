// Withdrawing a file from a campaign, and from the what-if copies that were made of it.
#pragma once

#include <string>
#include <vector>

#include "absl/status/status.h"
#include "ledger/attachments/attachment_index.h"
#include "ledger/campaigns/campaign_cache.h"
#include "ledger/write/transaction.h"

namespace muster::ledger {

// Whether it was the caller who sent a file. A what-if copy's members are not its original's.
bool IsSender(const Caller& caller, const IndexedFile& file, const RecordState& records);

// Gives `entry` the record that withdraws `file`, which must not be withdrawn yet, and adds it.
// `index` is the history's with the transaction's earlier withdrawals, and takes in this one.
void AddWithdrawal(v1::Entry entry, FileRef file, AttachmentIndex& index, Transaction& transaction);

// A file that a campaign has withdrawn.
struct Withdrawal {
  FileRef file;
  std::string entry_hash;  // A copy has the same file if its entry of that number has this hash.
  v1::Actor actor;
};

std::vector<Withdrawal> WithdrawalsOf(const Campaign& campaign);

// Withdraws those that the transaction's campaign still has. Returns its index as that leaves it.
AttachmentIndex RepeatWithdrawals(const std::vector<Withdrawal>& withdrawals,
                                  Transaction& transaction);

// Repeats a campaign's withdrawals in its what-if copies, and in theirs. It is safe to call again.
absl::Status WithdrawFromForks(CampaignCache& campaigns, const Campaign& campaign);

}  // namespace muster::ledger
