#include "store/validation.h"

#include "absl/strings/str_cat.h"
#include "base/name_lookup.h"
#include "base/status.h"
#include "crypto/crypto.h"
#include "muster/refusal.h"

namespace muster::store {

// A failure here is a fault in the caller. It is caught because it would be stored for good.
absl::Status CheckShape(const Write& write) {
  const std::string& id = write.campaign;
  if (id.empty() || id.find('/') != std::string::npos || id.find('\0') != std::string::npos) {
    return absl::InvalidArgumentError(Quoted(id) + " cannot be a campaign's id");
  }
  if (!write.files.empty() && !write.create.has_value()) {
    return absl::InvalidArgumentError("only a write that creates a campaign may have lazy files");
  }
  if (write.notifications.has_value() && (!write.create.has_value() || write.deletes())) {
    return absl::InvalidArgumentError(
        "only a write that creates a campaign may have notifications");
  }
  if (write.deletes()) {
    if (write.entries.empty() && write.files.empty() && !write.drafts) return absl::OkStatus();
    return absl::InvalidArgumentError("a write that deletes a campaign may add nothing to it");
  }
  if (write.entries.empty()) {
    if (write.drafts.has_value() && !write.create.has_value()) return absl::OkStatus();
    return absl::InvalidArgumentError("a write needs an entry, or drafts for an existing campaign");
  }
  int64_t number = write.entries.front().number;
  for (const StoredEntry& entry : write.entries) {
    if (entry.number != number++) {
      return absl::InvalidArgumentError("the entries of a write must be numbered in order");
    }
    if (entry.hash.size() != kHashBytes) {
      return absl::InvalidArgumentError(absl::StrCat("entry ", entry.number, " has no hash"));
    }
  }
  return absl::OkStatus();
}

absl::Status CheckWrite(const Write& write, const std::optional<Tip>& tip) {
  RETURN_IF_ERROR(CheckShape(write));
  if (write.create.has_value() && !write.deletes() && tip.has_value())
    return CampaignExists(write.campaign);
  if (!write.create.has_value() && !tip.has_value()) {
    return absl::AbortedError(NoSuchCampaign(write.campaign).message());
  }
  if (!write.create.has_value() && tip->number == 0) {
    return absl::AbortedError(absl::StrCat(Quoted(write.campaign), " has been deleted"));
  }
  const Tip now = tip.value_or(Tip());
  if (!write.entries.empty() && write.entries.front().number != now.number + 1) {
    return absl::AbortedError(absl::StrCat("entry ", write.entries.front().number,
                                           " does not follow the head of ", Quoted(write.campaign),
                                           ", which is ", now.number));
  }
  if (!write.follows.empty() && !now.hash.empty() && write.follows != now.hash) {
    return absl::AbortedError("the head is not the entry that the write follows");
  }
  if (write.drafts_revision.value_or(now.drafts_revision) != now.drafts_revision) {
    return absl::AbortedError(absl::StrCat("the drafts of ", Quoted(write.campaign),
                                           " are at revision ", now.drafts_revision, ", not ",
                                           *write.drafts_revision));
  }
  return absl::OkStatus();
}

absl::Status CampaignExists(const std::string& id) {
  return absl::AlreadyExistsError(absl::StrCat("there is already a campaign ", Quoted(id)));
}

absl::Status NoSuchCampaign(const std::string& id) {
  return absl::NotFoundError(absl::StrCat("there is no campaign ", Quoted(id)));
}

absl::Status NotificationsChanged() {
  return absl::AbortedError("the notifications have changed, or their campaign has gone");
}

absl::Status NoSuchToken() { return absl::NotFoundError("there is no such token"); }

absl::Status NoSuchBlob(const std::string& campaign, BlobKind kind) {
  return absl::NotFoundError(absl::StrCat("campaign ", Quoted(campaign), " has no such ",
                                          kind == BlobKind::kSeed ? "dice seed" : "file"));
}

absl::Status DiskFull(const std::string& sentence) {
  return Refusal(absl::StatusCode::kUnavailable, "DISK_FULL", sentence).Try("making room on it");
}

}  // namespace muster::store
