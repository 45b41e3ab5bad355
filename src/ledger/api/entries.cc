// Reading the log, and following it as it grows.
#include <algorithm>

#include "base/names.h"
#include "base/settings.h"
#include "base/status.h"
#include "ledger/campaign.h"
#include "ledger/filter.h"
#include "ledger/page.h"
#include "ledger/shelf.h"
#include "muster/ledger.h"
#include "muster/refusal.h"

namespace muster {
namespace ledger {
namespace {

// Catching up and following live are the same step, the next number, so nothing can fall between.
class LogWatcher final : public Watcher {
 public:
  LogWatcher(Shelf& shelf, std::shared_ptr<Campaign> campaign, std::string member,
             Shelf::Replaced replaced, int64_t after, std::function<void()> wake)
      : shelf_(shelf),
        id_(campaign->row().id()),
        bell_(campaign->bell()),
        campaign_(std::move(campaign)),
        member_(std::move(member)),
        replaced_(std::move(replaced)),
        last_(after),
        wake_(std::move(wake)) {
    if (wake_) bell_->Subscribe(&wake_);
  }
  ~LogWatcher() override { bell_->Unsubscribe(&wake_); }

  absl::StatusOr<std::optional<v1::ShownEntry>> Next() override {
    if (replaced_ != nullptr && *replaced_) {
      return Refusal(absl::StatusCode::kUnauthenticated, "TOKEN_REVOKED",
                     "the owner's token has been replaced")
          .Try("muster login, with the new one");
    }
    if (campaign_ == nullptr) {
      ASSIGN_OR_RETURN(campaign_, shelf_.Get(id_));
    }
    {
      ASSIGN_OR_RETURN(const Reading reading, campaign_->Read(member_));
      const Log& log = reading.log();
      if (last_ < log.head()) return ShowEntry(log, ++last_, reading.caller.viewer);
    }
    // A write here loads the campaign and rings. Another server's is noticed only if it is loaded.
    if (!shelf_.store().IsShared()) campaign_ = nullptr;
    return std::nullopt;
  }

 private:
  Shelf& shelf_;
  const std::string id_;
  const std::shared_ptr<Bell> bell_;
  std::shared_ptr<Campaign> campaign_;  // Let go at the head, so that it can be dropped when idle.
  const std::string member_;
  const Shelf::Replaced replaced_;  // Null but for the owner.
  int64_t last_;
  const std::function<void()> wake_;
};

// The seat whose entries are wanted: unset for all, and empty for the referees' own.
absl::StatusOr<NamedSeat> WantedSeat(const v1::Settings& settings, const std::string& typed) {
  if (typed.empty()) return NamedSeat();
  if (SameName(typed, "referee")) return NamedSeat("");
  ASSIGN_OR_RETURN(const std::string seat, MatchSeat(settings, typed));
  return NamedSeat(seat);
}

bool IsFor(const v1::Actor& actor, const NamedSeat& seat) {
  return !seat.has_value() || (actor.seat() == *seat && actor.role() != v1::ROLE_SPECTATOR);
}

absl::Status CheckAfter(const Log& log, int64_t after) {
  return after == 0 ? absl::OkStatus() : log.Require(after);
}

}  // namespace
}  // namespace ledger

absl::StatusOr<v1::GetHeadResponse> Session::GetHead(const v1::GetHeadRequest&) const {
  ASSIGN_OR_RETURN(const ledger::Reading reading, campaign_->Read(member_));
  v1::GetHeadResponse response;
  *response.mutable_head() = reading.log().Head();
  return response;
}

absl::StatusOr<v1::GetEntryResponse> Session::GetEntry(const v1::GetEntryRequest& request) const {
  ASSIGN_OR_RETURN(const ledger::Reading reading, campaign_->Read(member_));
  ASSIGN_OR_RETURN(const Viewer viewer, reading.LookAs(request.seen_by()));
  RETURN_IF_ERROR(reading.log().Require(request.number()));
  v1::GetEntryResponse response;
  *response.mutable_entry() =
      ShowEntry(reading.log(), request.number(), viewer, request.with_stored_bytes());
  return response;
}

absl::StatusOr<v1::ListEntriesResponse> Session::ListEntries(
    const v1::ListEntriesRequest& request) const {
  ASSIGN_OR_RETURN(const ledger::Reading reading, campaign_->Read(member_));
  ASSIGN_OR_RETURN(const Viewer viewer, reading.LookAs(request.seen_by()));
  ASSIGN_OR_RETURN(ledger::Page page, ledger::Page::Of(request));
  ASSIGN_OR_RETURN(const ledger::NamedSeat seat,
                   ledger::WantedSeat(reading.history.position()->settings(), request.seat()));
  if (request.after() < 0 || request.through() < 0) {
    return Invalid("OUT_OF_RANGE", "entries are numbered from 1");
  }
  const ledger::Log& log = reading.log();
  const int64_t first = std::max(std::min(request.after(), log.head()) + 1, page.start());
  const int64_t last =
      request.through() == 0 ? log.head() : std::min(request.through(), log.head());
  v1::ListEntriesResponse response;
  for (int64_t number = first; number <= last && page.next_token().empty(); ++number) {
    const v1::Entry& entry = log[number].entry;
    if (!request.with_void() && !log.Stands(number)) continue;
    if (request.has_turn() && entry.turn() != request.turn()) continue;
    if (!ledger::IsFor(entry.actor(), seat)) continue;
    page.Offer(number, ShowEntry(log, number, viewer, request.with_stored_bytes()),
               *response.mutable_entries());
  }
  response.set_next_page_token(page.next_token());
  return response;
}

absl::StatusOr<v1::ListHashesResponse> Session::ListHashes(
    const v1::ListHashesRequest& request) const {
  ASSIGN_OR_RETURN(const ledger::Reading reading, campaign_->Read(member_));
  ASSIGN_OR_RETURN(ledger::Page page, ledger::Page::Of(request));
  if (request.after() < 0) return Invalid("OUT_OF_RANGE", "entries are numbered from 1");
  // Asking past the head is no error: it is how a client finds that a backup was restored.
  const ledger::Log& log = reading.log();
  v1::ListHashesResponse response;
  for (int64_t number = std::max(std::min(request.after(), log.head()) + 1, page.start());
       number <= log.head() && page.Takes(number, kHashBytes); ++number) {
    response.add_inner_hashes(log[number].inner_hash);
  }
  *response.mutable_head() = log.Head();
  response.set_next_page_token(page.next_token());
  return response;
}

absl::StatusOr<AttachedFile> Session::GetAttachment(const v1::GetAttachmentRequest& request) const {
  v1::GetEntryRequest lookup;
  lookup.set_number(request.entry());
  ASSIGN_OR_RETURN(const v1::GetEntryResponse shown, GetEntry(lookup));
  const auto& files = shown.entry().attachments();
  const auto file = std::ranges::find(files, request.sha256(), &v1::Attachment::sha256);
  if (file == files.end()) {
    return Unknown("UNKNOWN_FILE", ledger::Ref(request.entry()), " shows you no such file")
        .Try("muster show ", request.entry());
  }
  ASSIGN_OR_RETURN(std::string content, campaign_->ReadBlob(BlobKind::kAttachment, file->sha256()));
  return AttachedFile{*file, std::move(content)};
}

absl::StatusOr<std::unique_ptr<Watcher>> Session::Watch(const v1::WatchRequest& request,
                                                        std::function<void()> wake) const {
  int64_t after = request.after();
  {
    ASSIGN_OR_RETURN(const ledger::Reading reading, campaign_->Read(member_));
    if (!request.has_after()) after = reading.log().head();
    RETURN_IF_ERROR(ledger::CheckAfter(reading.log(), after));
  }
  auto replaced = member_ == ledger::kOwner ? shelf_->FollowOwnerToken(token_) : nullptr;
  return std::make_unique<ledger::LogWatcher>(*shelf_, campaign_, member_, std::move(replaced),
                                              after, std::move(wake));
}

}  // namespace muster
