#include "cli/verify/known_fingerprints.h"

#include <filesystem>

#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "cli/config/logins.h"
#include "cli/input/files.h"
#include "cli/output/text.h"
#include "cli/verify/fingerprint_file.h"
#include "crypto/crypto.h"
#include "io/atomic_file.h"
#include "muster/v1/ledger_service.pb.h"

namespace muster::cli {
namespace {

constexpr char kSeenFolder[] = "seen";

bool SameHead(const v1::Head& a, const v1::Head& b) {
  return a.number() == b.number() && a.hash() == b.hash();
}

}  // namespace

v1::Head ChainOrigin() {
  v1::Head origin;
  origin.set_hash(std::string(kHashBytes, '\0'));
  return origin;
}

v1::Head HeadAt(const v1::ShownEntry& entry) {
  v1::Head head;
  head.set_number(entry.number());
  head.set_hash(entry.hash());
  return head;
}

v1::Head Extended(const v1::Head& head, const std::string& inner_hash) {
  v1::Head next;
  next.set_number(head.number() + 1);
  next.set_hash(Sha256(head.hash() + inner_hash));
  return next;
}

std::string KnownFingerprints::Key() const {
  return connection_->link().server.address + "/" + campaign_;
}

// A file for each campaign, named by a hash because the server chooses the id.
absl::StatusOr<std::string> KnownFingerprints::Path() const {
  ASSIGN_OR_RETURN(const std::filesystem::path folder, ConfigFolder());
  return folder / kSeenFolder / absl::BytesToHexString(Sha256(Key()));
}

absl::StatusOr<v1::Head> KnownFingerprints::Latest() const {
  const absl::StatusOr<std::string> path = Path();
  std::error_code unknown;
  if (!path.ok() || !std::filesystem::exists(*path, unknown)) return ChainOrigin();
  ASSIGN_OR_RETURN(const std::string text, ReadInput(*path));
  return ParseFingerprint(text, *path);
}

absl::Status KnownFingerprints::Accept(const v1::Head& head) {
  ASSIGN_OR_RETURN(const std::filesystem::path path, Path());
  RETURN_IF_ERROR(MakeConfigSubfolder(kSeenFolder).status());
  return WriteFollowingLinks(path, FingerprintText(head, Key()));
}

absl::StatusOr<std::optional<std::string>> KnownFingerprints::CheckExtends(const v1::Head& head) {
  ASSIGN_OR_RETURN(const v1::Head seen, Latest());
  if (SameHead(seen, head)) return std::nullopt;

  // Another command of this person's may have seen a later head than `head`, so the verdict rests
  // on the head that comes with the hashes.
  v1::ListHashesRequest request;
  request.set_campaign(campaign_);
  request.set_after(seen.number());
  ASSIGN_OR_RETURN(const auto reply, connection_->Call<v1::ListHashesResponse>(request));
  if (reply.head().number() < seen.number()) {
    return absl::StrCat("You have seen it reach ", Numbered(seen.number()), ", but it now ends at ",
                        Numbered(reply.head().number()),
                        ". An older backup was restored, or entries were removed.");
  }
  v1::Head reached = seen;
  for (const std::string& inner_hash : reply.inner_hashes()) {
    reached = Extended(reached, inner_hash);
  }
  if (!SameHead(reached, reply.head())) {
    return absl::StrCat("Its entries up to ", Numbered(seen.number()),
                        " are not those that you saw. History was rewritten, or an older backup "
                        "was restored and played on.");
  }
  // Someone with a read-only home can still play; they only have nothing to check against later.
  Accept(reached).IgnoreError();
  return std::nullopt;
}

void WarnOfChangedHistory(const std::string& campaign, const std::string& problem, Output& err) {
  const Span bar("!!! ", Style::kRed);
  const auto warn = [&](const std::string& text, Style style) {
    for (const std::string& line : Wrapped(text, err.width() - Width(bar.text))) {
      err.Print({bar, {line, style}});
    }
  };
  warn("WARNING: THE HISTORY OF " + campaign + " HAS CHANGED.", Style::kRed);
  warn(problem, Style::kBold);
  warn("No rewind or amendment does this. Ask the organiser what happened.", Style::kPlain);
  warn("To accept the history as it now stands: muster trust", Style::kPlain);
}

}  // namespace muster::cli
