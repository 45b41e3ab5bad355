#include "muster/store_scan.h"

#include <functional>
#include <map>
#include <set>
#include <utility>

#include "absl/strings/str_cat.h"
#include "base/status.h"
#include "crypto/crypto.h"
#include "ledger/attachments/attachment_index.h"
#include "ledger/log/chain.h"
#include "ledger/log/record_state.h"
#include "muster/refusal.h"

namespace muster {
namespace ledger {
namespace {

// Every token of a store, which finds them only by their hashes.
class TokenIndex {
 public:
  explicit TokenIndex(Store& store) : store_(store) {}

  // Only those of `members`. The token of someone invited later would, in the copy, act as whoever
  // was next given that id.
  absl::StatusOr<std::vector<store::v1::TokenRow>> Of(const std::string& campaign,
                                                      const std::vector<v1::Member>& members) {
    const auto known = [&](const v1::Member& one) { return rows_.contains({campaign, one.id()}); };
    if (!std::ranges::all_of(members, known)) RETURN_IF_ERROR(ReadAgain());
    std::vector<store::v1::TokenRow> rows;
    for (const v1::Member& member : members) {
      // A member who came in an archive has none.
      if (known(member)) rows.push_back(rows_.at({campaign, member.id()}));
    }
    return rows;
  }

 private:
  absl::Status ReadAgain() {
    return store_.ReadTokens([&](const store::v1::TokenRow& row) {
      rows_[{row.campaign(), row.member()}] = row;
      return absl::OkStatus();
    });
  }

  Store& store_;
  std::map<std::pair<std::string, std::string>, store::v1::TokenRow> rows_;
};

absl::StatusOr<std::string> ReadSoundBlob(Store& store, const std::string& campaign, BlobKind kind,
                                          const std::string& sha256) {
  ASSIGN_OR_RETURN(std::string content, store.ReadBlob(campaign, kind, sha256));
  if (Sha256(content) == sha256) return content;
  return absl::DataLossError(absl::StrCat("a file of ", campaign, " has changed on the disk"));
}

absl::StatusOr<std::string> ReadFileAgain(Store& store, const std::string& campaign,
                                          const std::string& sha256) {
  auto content = ReadSoundBlob(store, campaign, BlobKind::kAttachment, sha256);
  if (!absl::IsNotFound(content.status())) return content;
  return Refuse("FILE_WITHDRAWN", "a file was withdrawn from ", campaign, " during the backup")
      .Try("the same again");
}

// Damage is listed in the result. Any other failure of the store is returned.
class StoreScanner {
 public:
  StoreScanner(Store& store, const store::v1::CampaignRow& row)
      : store_(store), scanned_{.write = {.campaign = row.id(), .create = row}} {}

  absl::StatusOr<ScannedCampaign> Scan(TokenIndex& tokens) && {
    if (scanned_.write.deletes()) return std::move(scanned_);
    RETURN_IF_ERROR(ScanNotifications());
    RETURN_IF_ERROR(ScanEntries());
    RecordState records;
    AttachmentIndex index;
    for (const StoredEntry& stored : entries()) {
      const v1::Entry entry = Parse(stored);
      records.Add(entry);
      index.Add(entry);
    }
    for (const auto& [ref, file] : index.files()) {
      if (file.withdrawn_in != 0) continue;
      RETURN_IF_ERROR(ScanBlob(BlobKind::kAttachment, file.sha256, ref.entry));
    }
    for (const int64_t number : records.seedings()) {
      const v1::Seeded seeded = Parse(entries()[number - 1]).record().seeded();
      RETURN_IF_ERROR(ScanBlob(BlobKind::kSeed, seeded.public_seed_hash(), number));
      RETURN_IF_ERROR(ScanBlob(BlobKind::kSeed, seeded.private_seed_hash(), number));
    }
    auto rows = tokens.Of(id(), records.members());
    RETURN_IF_ERROR(NoteDamage("its tokens cannot be read", rows.status()));
    if (rows.ok()) scanned_.write.tokens = *std::move(rows);
    return std::move(scanned_);
  }

 private:
  const std::string& id() const { return scanned_.write.campaign; }
  const std::vector<StoredEntry>& entries() const { return scanned_.write.entries; }
  static v1::Entry Parse(const StoredEntry& stored) {
    return ChainedEntry(stored.bytes, stored.hash).Parse();
  }

  absl::Status NoteDamage(const std::string& what, const absl::Status& status) {
    if (!absl::IsDataLoss(status) && !absl::IsNotFound(status)) return status;
    scanned_.damage.push_back(what);
    return absl::OkStatus();
  }

  absl::Status ScanNotifications() {
    absl::StatusOr<StoredDocument> stored = store_.ReadNotifications(id());
    if (stored.ok() && stored->revision > 0)
      scanned_.write.notifications = std::move(stored->bytes);
    return NoteDamage("its webhooks and reminders cannot be read", stored.status());
  }

  // Reads the drafts, and gives the head as it was at that instant.
  absl::StatusOr<int64_t> ScanDrafts() {
    constexpr int kMostTries = 1'000;
    ASSIGN_OR_RETURN(int64_t head, store_.ReadHead(id()));
    for (int tries = 0; tries < kMostTries; ++tries) {
      absl::StatusOr<StoredDocument> drafts = store_.ReadDrafts(id());
      ASSIGN_OR_RETURN(const int64_t now, store_.ReadHead(id()));
      if (std::exchange(head, now) != now) continue;
      RETURN_IF_ERROR(NoteDamage("its sealed orders cannot be read", drafts.status()));
      if (drafts.ok() && drafts->revision > 0) scanned_.write.drafts = std::move(drafts->bytes);
      return head;
    }
    return absl::UnavailableError(id() + " is written to too often to be copied");
  }

  absl::Status ScanEntries() {
    // The head comes first, so that entries written meanwhile are not taken for a wrong head.
    const absl::StatusOr<int64_t> head = ScanDrafts();
    RETURN_IF_ERROR(NoteDamage("the number of its last entry is lost", head.status()));
    absl::Status read = store_.ReadEntries(
        id(), 0, [&](StoredEntry stored) { return ScanEntry(std::move(stored)); });
    if (read.ok() && std::ssize(entries()) < std::max(head.value_or(1), request_end_)) {
      read = absl::DataLossError("missing");
    }
    const int64_t next = std::ssize(entries()) + 1;
    RETURN_IF_ERROR(NoteDamage(
        absl::StrCat("entry ", Ref(next), " is missing or has changed",
                     head.value_or(0) > next ? ", and the log went on to " + Ref(*head) : ""),
        read));
    if (const auto now = store_.ReadHead(id()); now.ok() && *now < std::ssize(entries())) {
      scanned_.damage.push_back("the number of its last entry has fallen back to " + Ref(*now));
    } else if (head.ok()) {
      whole_requests_ = std::min(whole_requests_, static_cast<size_t>(*head));
    }
    // Sealed orders were checked against the game at the head, and may fit no other.
    if (!head.ok() || std::cmp_not_equal(whole_requests_, *head)) scanned_.write.drafts.reset();

    scanned_.write.entries.resize(whole_requests_);
    return absl::OkStatus();
  }

  absl::Status ScanEntry(StoredEntry stored) {
    std::vector<StoredEntry>& taken = scanned_.write.entries;
    absl::StatusOr<LogEntry> log_entry =
        Decode(stored.bytes, taken.empty() ? ChainStart() : taken.back().hash);
    if (stored.number != std::ssize(taken) + 1 || !log_entry.ok() ||
        log_entry->hash != stored.hash) {
      return absl::DataLossError("not the next link");
    }
    const v1::Entry& entry = log_entry->entry;
    if (entry.has_request()) request_end_ = stored.number + entry.request().entries() - 1;
    if (stored.number >= request_end_) whole_requests_ = taken.size() + 1;
    taken.push_back(std::move(stored));
    return absl::OkStatus();
  }

  absl::Status ScanBlob(BlobKind kind, const std::string& sha256, int64_t entry) {
    if (!blobs_.insert({kind, sha256}).second) return absl::OkStatus();
    absl::StatusOr<std::string> content = ReadSoundBlob(store_, id(), kind, sha256);
    if (!content.ok()) {
      return NoteDamage(absl::StrCat(kind == BlobKind::kSeed ? "a dice seed" : "a file", " of ",
                                     Ref(entry), " is missing or has changed"),
                        content.status());
    }
    if (kind == BlobKind::kSeed) {
      scanned_.write.blobs.push_back({kind, sha256, *std::move(content)});
    } else {
      scanned_.write.files.push_back(
          {sha256, std::ssize(*content),
           std::bind_front(ReadFileAgain, std::ref(store_), id(), sha256)});
    }
    return absl::OkStatus();
  }

  Store& store_;
  ScannedCampaign scanned_;

  int64_t request_end_ = 0;    // The last entry of the request that is being read.
  size_t whole_requests_ = 0;  // How many entries belong to requests that were read to their end.
  std::set<std::pair<BlobKind, std::string>> blobs_;
};

// A file that is withdrawn after the log was read looks lost, so damage is reported only if the log
// did not grow meanwhile, or if every try finds it.
absl::StatusOr<ScannedCampaign> ScanCampaign(Store& store, const store::v1::CampaignRow& row,
                                             TokenIndex& tokens) {
  constexpr int kMostTries = 5;
  for (int tries = 1;; ++tries) {
    const int64_t head = store.ReadHead(row.id()).value_or(0);
    ASSIGN_OR_RETURN(ScannedCampaign scanned, StoreScanner(store, row).Scan(tokens));
    if (const auto now = scanned.damage.empty() ? row : store.ReadCampaign(row.id()).value_or(row);
        IsDeleted(now)) {
      return ScannedCampaign{.write = {.campaign = row.id(), .create = now}};  // Maybe just now.
    }
    if (scanned.damage.empty() || tries == kMostTries ||
        store.ReadHead(row.id()).value_or(0) == head) {
      return scanned;
    }
  }
}

}  // namespace
}  // namespace ledger

absl::Status ScanStore(Store& store, absl::FunctionRef<absl::Status(ScannedCampaign)> visit) {
  constexpr int kRowsAtOnce = 500;
  ledger::TokenIndex tokens(store);
  for (std::string after;;) {
    ASSIGN_OR_RETURN(const auto rows, store.ListCampaigns(after, kRowsAtOnce));
    if (rows.empty()) return absl::OkStatus();
    for (const store::v1::CampaignRow& row : rows) {
      ASSIGN_OR_RETURN(ScannedCampaign scanned, ledger::ScanCampaign(store, row, tokens));
      RETURN_IF_ERROR(visit(std::move(scanned)));
    }
    after = rows.back().id();
  }
}

}  // namespace muster
