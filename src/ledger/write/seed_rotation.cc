// The methods of Transaction that make, replace and reveal the dice seeds.
#include <algorithm>
#include <ranges>

#include "crypto/crypto.h"
#include "ledger/access/filter.h"
#include "ledger/write/transaction.h"

namespace muster::ledger {

void Transaction::MakeSeeds(int64_t seeded_at) {
  seeds_ = {seeded_at, ledger_options_.random(kHashBytes), ledger_options_.random(kHashBytes)};
}

void Transaction::AddSeeded(const std::vector<v1::RevealedSeed>& revealed) {
  v1::Entry entry = NewEntry();
  v1::Seeded& seeded = *entry.mutable_record()->mutable_seeded();
  seeded.mutable_revealed()->Add(revealed.begin(), revealed.end());
  if (!preview()) {
    seeded.set_public_seed_hash(Sha256(seeds_.for_public_rolls));
    seeded.set_private_seed_hash(Sha256(seeds_.for_private_rolls));
    write_.blobs.push_back({BlobKind::kSeed, seeded.public_seed_hash(), seeds_.for_public_rolls});
    write_.blobs.push_back({BlobKind::kSeed, seeded.private_seed_hash(), seeds_.for_private_rolls});
  }
  AddRecord(std::move(entry));
}

void Transaction::RotateSeeds() {
  v1::RevealedSeed old;
  old.set_seeded_at(seeds_.seeded_at);
  if (!preview()) old.set_seed(seeds_.for_public_rolls);  // After a preview it is still in use.
  MakeSeeds(next_number());
  const bool withheld = old.seeded_at() == history_.records().shared_seeding();
  AddSeeded(withheld ? std::vector<v1::RevealedSeed>() : std::vector{old});
}

void Transaction::RotateSeedsIfTurnEnded() {
  const LedgerState& before = base_.position->ledger_state();
  const LedgerState& after = position_->ledger_state();
  const bool played = position_->entry() > base_.head;  // A redo has no new turn.
  const bool rotated = seeds_.seeded_at > base_.head;
  if (!played || rotated) return;
  const bool turn_began = after.turn > before.turn && (after.turn > 1 || HasPublicRoll());
  if (turn_began || (after.ended && !before.ended)) RotateSeeds();
}

bool Transaction::HasPublicRoll() const {
  const auto rolls = [](const LogEntry& log_entry) {
    return !VisibleRolls(log_entry.entry, {}).empty();
  };
  const Log& log = history_.log();
  const auto rolled = [&](int64_t number) { return log.row(number).has_public_roll; };
  return std::ranges::any_of(pending_, rolls, &PendingEntry::log_entry) ||
         std::ranges::any_of(std::views::iota(int64_t{1}, log.head() + 1), rolled);
}

}  // namespace muster::ledger
