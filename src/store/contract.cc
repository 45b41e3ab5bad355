#include "store/contract.h"

#include "absl/strings/str_cat.h"
#include "base/crypto.h"
#include "base/names.h"
#include "base/status.h"

namespace muster::store {

// A failure here is a fault in the caller. It is caught because it would be stored for good.
absl::Status CheckShape(const Write& write) {
  const std::string& id = write.campaign;
  if (id.empty() || id.find('/') != std::string::npos || id.find('\0') != std::string::npos) {
    return absl::InvalidArgumentError(Quoted(id) + " cannot be a campaign's id");
  }
  if (write.entries.empty()) return absl::InvalidArgumentError("a write needs an entry");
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

absl::Status CheckWrite(const Write& write, std::optional<int64_t> head) {
  RETURN_IF_ERROR(CheckShape(write));
  if (write.create.has_value() && head.has_value()) {
    return absl::AlreadyExistsError(
        absl::StrCat("there is already a campaign ", Quoted(write.campaign)));
  }
  const int64_t first = write.entries.front().number;
  if ((!write.create.has_value() && !head.has_value()) || first != head.value_or(0) + 1) {
    return absl::AbortedError(absl::StrCat("entry ", first, " does not follow the head of ",
                                           Quoted(write.campaign), ", which is ",
                                           head.has_value() ? absl::StrCat(*head) : "not there"));
  }
  return absl::OkStatus();
}

absl::Status NoSuchCampaign(const std::string& id) {
  return absl::NotFoundError(absl::StrCat("there is no campaign ", Quoted(id)));
}

absl::Status NoSuchToken() { return absl::NotFoundError("there is no such token"); }

absl::Status NoSuchBlob(const std::string& campaign, BlobKind kind) {
  return absl::NotFoundError(absl::StrCat("campaign ", Quoted(campaign), " has no such ",
                                          kind == BlobKind::kSeed ? "dice seed" : "file"));
}

}  // namespace muster::store
