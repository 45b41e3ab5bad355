#include "ledger/access/quotas.h"

#include "base/status.h"
#include "ledger/attachments/withdrawals.h"
#include "ledger/campaigns/campaign.h"
#include "muster/limits.h"
#include "muster/refusal.h"
#include "text/english.h"

namespace muster::ledger {
namespace {

constexpr char kAskForInvitation[] = "asking a referee for a new invitation, which has a new quota";

// The share that `standard` is of the standard quota for a log.
size_t InProportion(size_t standard, const LedgerOptions& options) {
  return options.log_quota / (limits::kLogBytes / standard);
}

bool IsFork(const store::v1::CampaignRow& row) { return row.copied_log_bytes() > 0; }

// What members have made from one campaign, and is not deleted.
struct Derived {
  int forks = 0;
  int scenarios = 0;
  size_t log_bytes = 0;
  int64_t file_bytes = 0;
};

absl::StatusOr<Derived> DerivedFrom(Store& store, const std::string& origin) {
  constexpr int kRowsAtOnce = 1'000;
  Derived derived;
  for (std::string after;;) {
    const auto rows = store.ListCampaigns(after, kRowsAtOnce);
    if (!rows.ok()) return StoreFailure(rows.status());
    for (const store::v1::CampaignRow& row : *rows) {
      if (row.origin() != origin) continue;
      ++(IsFork(row) ? derived.forks : derived.scenarios);
      derived.log_bytes += row.copied_log_bytes();
      derived.file_bytes += row.copied_file_bytes();
    }
    if (rows->size() < kRowsAtOnce) return derived;
    after = rows->back().id();
  }
}

absl::Status OriginIsFull(const std::string& origin, const std::string& what) {
  return Refuse("QUOTA_FULL", origin, " already has ", what, ", which is its quota")
      .TryTyping("asking the server's owner to delete one, with muster delete NAME");
}

}  // namespace

absl::Status CheckLogQuota(const History& history, size_t pending_bytes,
                           const store::v1::CampaignRow& row, const Caller& caller,
                           const LedgerOptions& options) {
  const size_t in_all = row.origin().empty() ? options.log_quota
                                             : row.copied_log_bytes() +
                                                   InProportion(limits::kDerivedLogBytes, options);
  if (history.usage().in_all() + pending_bytes >= in_all) {
    return Refuse("LOG_FULL", "the campaign's log has reached its quota of ", InBinaryUnits(in_all))
        .TryTyping("asking the server's owner for a higher musterd --log-quota");
  }
  if (caller.is_referee()) return absl::OkStatus();
  const bool player = caller.member.role() == v1::ROLE_PLAYER;
  const size_t own =
      InProportion(player ? limits::kPlayerLogBytes : limits::kSpectatorLogBytes, options);
  if (history.usage().By(caller.member.id()) + pending_bytes < own) return absl::OkStatus();
  return Refuse("QUOTA_FULL", "you have written the ", InBinaryUnits(own), " of the log that a ",
                player ? "player" : "spectator", " may")
      .Try(kAskForInvitation);
}

absl::Status CheckFileQuota(const History& history, const store::v1::CampaignRow& row,
                            const Caller& caller, int64_t bytes) {
  const AttachmentIndex& index = history.log().attachments();
  const int64_t in_all = row.origin().empty()
                             ? limits::kCampaignFileBytes
                             : std::min(row.copied_file_bytes() + limits::kDerivedFileBytes,
                                        limits::kCampaignFileBytes);
  if (index.stored_bytes() + bytes > in_all) {
    return Refuse("FILES_FULL", "a campaign's files may come to ", InBinaryUnits(in_all),
                  ", and these would take it past that")
        .Try("smaller files, or a note that says where they are");
  }
  if (caller.is_referee()) return absl::OkStatus();
  for (const auto& [ref, file] : index.files()) {
    const bool counts = file.withdrawn_in == 0 && file.sent_in == ref.entry;
    if (counts && IsSender(caller, file, history.records())) bytes += file.size;
  }
  const bool player = caller.member.role() == v1::ROLE_PLAYER;
  const int64_t own = player ? limits::kPlayerFileBytes : limits::kSpectatorFileBytes;
  if (bytes <= own) return absl::OkStatus();
  return Refuse("QUOTA_FULL", "a ", player ? "player" : "spectator", "'s files may come to ",
                InBinaryUnits(own), ", and these would take yours past that")
      .Try("smaller files, or withdrawing one that is no longer needed");
}

std::string OriginFor(const store::v1::CampaignRow& row, const std::string& member) {
  if (member == kOwner) return "";
  return row.origin().empty() ? row.id() : row.origin();
}

absl::Status CheckScenarioQuota(Store& store, const std::string& origin) {
  if (origin.empty()) return absl::OkStatus();
  ASSIGN_OR_RETURN(const Derived derived, DerivedFrom(store, origin));
  if (derived.scenarios < limits::kScenarios) return absl::OkStatus();
  return OriginIsFull(origin, Count(derived.scenarios, "scenario"));
}

absl::Status CheckForkQuota(Store& store, const std::string& origin, const LedgerOptions& options) {
  if (origin.empty()) return absl::OkStatus();
  ASSIGN_OR_RETURN(const Derived derived, DerivedFrom(store, origin));
  if (derived.forks >= limits::kForks)
    return OriginIsFull(origin, Count(derived.forks, "what-if copy", "what-if copies"));
  if (derived.log_bytes >= options.log_quota) {
    return OriginIsFull(origin, InBinaryUnits(options.log_quota) + " of log in its what-if copies");
  }
  if (derived.file_bytes >= limits::kForkedFileBytes) {
    return OriginIsFull(
        origin, InBinaryUnits(limits::kForkedFileBytes) + " of files in its what-if copies");
  }
  return absl::OkStatus();
}

}  // namespace muster::ledger
