#include "ledger/attachments/withdrawals.h"

#include <algorithm>

#include "base/status.h"
#include "muster/refusal.h"

namespace muster::ledger {
namespace {

absl::Status WithdrawFromFork(CampaignCache& campaigns, const std::string& id,
                              const std::vector<Withdrawal>& withdrawals) {
  const absl::StatusOr<std::shared_ptr<Campaign>> fork = campaigns.Get(id);
  if (absl::IsNotFound(fork.status())) return absl::OkStatus();  // It was recorded but never made.
  RETURN_IF_ERROR(fork.status());
  // If it was never made, another campaign may have taken its name.
  if (!(*fork)->WithHistory([](const History& history) { return history.records().is_fork(); })) {
    return absl::OkStatus();
  }
  const auto plan = [&](Transaction& transaction) {
    RepeatWithdrawals(withdrawals, transaction);
    return absl::OkStatus();
  };
  RETURN_IF_ERROR(
      (*fork)->Write(kOwner, {.preconditions = {.open = false, .quota = false}}, plan).status());
  return WithdrawFromForks(campaigns, **fork);
}

}  // namespace

bool IsSender(const Caller& caller, const IndexedFile& file, const RecordState& records) {
  return file.sender == caller.member.id() && file.sent_in > records.forked_at();
}

void AddWithdrawal(v1::Entry entry, FileRef file, AttachmentIndex& index,
                   Transaction& transaction) {
  // If everyone sees a file go, a secret record would tell them that a secret entry had it too.
  const auto is_public = [&](FileRef ref) { return index.files().at(ref).is_public; };
  const std::vector<FileRef> going = index.WithdrawnWith(file, entry.actor());
  const auto public_one = std::ranges::find_if(going, is_public);
  const FileRef named = is_public(file) || public_one == going.end() ? file : *public_one;

  *entry.mutable_note_audience() = transaction.history().log()[named.entry].Parse().note_audience();
  v1::AttachmentWithdrawn& withdrawn = *entry.mutable_record()->mutable_attachment_withdrawn();
  withdrawn.set_entry(named.entry);
  withdrawn.set_position(named.position);
  entry.set_number(transaction.next_number());
  index.Add(entry);
  transaction.AddRecord(std::move(entry));
  const std::string& sha256 = index.files().at(named).sha256;
  if (!index.IsStored(sha256)) transaction.EraseFile(sha256);
}

std::vector<Withdrawal> WithdrawalsOf(const Campaign& campaign) {
  return campaign.WithHistory([](const History& history) {
    const Log& log = history.log();
    std::vector<Withdrawal> withdrawals;
    for (const auto& [ref, file] : log.attachments().files()) {
      if (file.withdrawn_in == 0) continue;
      withdrawals.push_back({ref, log[ref.entry].hash(), log[file.withdrawn_in].Parse().actor()});
    }
    return withdrawals;
  });
}

AttachmentIndex RepeatWithdrawals(const std::vector<Withdrawal>& withdrawals,
                                  Transaction& transaction) {
  const Log& log = transaction.history().log();
  AttachmentIndex index = log.attachments();
  for (const auto& [file, entry_hash, actor] : withdrawals) {
    const bool shared = log.Has(file.entry) && log[file.entry].hash() == entry_hash;
    if (!shared || index.files().at(file).withdrawn_in != 0) continue;
    v1::Entry entry = transaction.NewEntry();
    *entry.mutable_actor() = actor;
    entry.set_note("It was withdrawn from the campaign that this is a copy of.");
    AddWithdrawal(std::move(entry), file, index, transaction);
  }
  return index;
}

absl::Status WithdrawFromForks(CampaignCache& campaigns, const Campaign& campaign) {
  const std::vector<Withdrawal> withdrawals = WithdrawalsOf(campaign);
  if (withdrawals.empty()) return absl::OkStatus();
  const std::vector<std::string> forks =
      campaign.WithHistory([](const History& history) { return history.records().forks(); });
  absl::Status first_failure;
  for (const std::string& id : forks) {
    const absl::Status withdrawn = WithdrawFromFork(campaigns, id, withdrawals);
    if (withdrawn.ok()) continue;
    first_failure.Update(Refusal(withdrawn).Prefix(
        absl::StrCat("the what-if copy ", id, " may still hold a withdrawn file: ")));
  }
  return first_failure;
}

}  // namespace muster::ledger
