// Reading the log.
#include <algorithm>

#include "base/name_lookup.h"
#include "base/settings.h"
#include "base/status.h"
#include "ledger/access/filter.h"
#include "ledger/campaigns/campaign.h"
#include "ledger/log/corrections.h"
#include "ledger/read/entry_search.h"
#include "ledger/read/paging.h"
#include "muster/ledger.h"
#include "muster/refusal.h"

namespace muster {
namespace ledger {
namespace {

// The seat whose entries are wanted: unset for all, and empty for the referees' own.
absl::StatusOr<NamedSeat> WantedSeat(const v1::Settings& settings, const std::string& typed) {
  if (typed.empty()) return NamedSeat();
  if (SameName(typed, "referee")) return NamedSeat("");
  ASSIGN_OR_RETURN(const std::string seat, MatchSeat(settings, typed));
  return NamedSeat(seat);
}

// A pager's indexes go up, so a list that goes back counts from a number that no log reaches. Its
// page tokens then hold good as the log grows.
int64_t Mirrored(int64_t number) { return (int64_t{1} << 62) - number; }

struct Range {
  int64_t first;
  int64_t last;
};

// The pager's indexes of the entries that are asked for.
Range RangeOf(const v1::ListEntriesRequest& request, int64_t head) {
  const int64_t first = std::min(request.after(), head) + 1;
  const int64_t last = request.through() == 0 ? head : std::min(request.through(), head);
  return request.newest_first() ? Range{Mirrored(last), Mirrored(first)} : Range{first, last};
}

}  // namespace
}  // namespace ledger

absl::StatusOr<v1::GetHeadResponse> Session::GetHead(const v1::GetHeadRequest&) const {
  ASSIGN_OR_RETURN(const ledger::ReadHandle handle,
                   campaign_->Read(member_, ledger::Access::kPublic));
  v1::GetHeadResponse response;
  *response.mutable_head() = handle.log().Head();
  return response;
}

absl::StatusOr<v1::GetEntryResponse> Session::GetEntry(const v1::GetEntryRequest& request) const {
  ASSIGN_OR_RETURN(const ledger::ReadHandle handle,
                   campaign_->Read(member_, ledger::Access::kPublic));
  ASSIGN_OR_RETURN(const Viewer viewer, handle.LookAs(request.seen_by()));
  RETURN_IF_ERROR(handle.log().Require(request.number()));
  v1::GetEntryResponse response;
  *response.mutable_entry() =
      ShowEntry(handle.history, request.number(), viewer, request.with_stored_bytes());
  return response;
}

absl::StatusOr<v1::ListEntriesResponse> Session::ListEntries(
    const v1::ListEntriesRequest& request) const {
  ASSIGN_OR_RETURN(const ledger::ReadHandle handle,
                   campaign_->Read(member_, ledger::Access::kPublic));
  ASSIGN_OR_RETURN(const Viewer viewer, handle.LookAs(request.seen_by()));
  ASSIGN_OR_RETURN(ledger::Pager pager, ledger::Pager::Of(request));
  ASSIGN_OR_RETURN(const ledger::NamedSeat seat,
                   ledger::WantedSeat(handle.history.position()->settings(), request.seat()));
  if (request.after() < 0 || request.through() < 0) {
    return Invalid("OUT_OF_RANGE", "entries are numbered from 1");
  }
  const ledger::Log& log = handle.log();
  ASSIGN_OR_RETURN(const ledger::EntrySearch search, ledger::EntrySearch::For(request.search()));
  const ledger::Range range = ledger::RangeOf(request, log.head());
  const std::optional<uint16_t> seat_number = log.SeatNumber(seat.value_or(""));
  std::optional<uint16_t> member_number;
  if (!request.member().empty()) {
    ASSIGN_OR_RETURN(const std::string member,
                     ledger::MatchMemberOrOwner(handle.history.records(), request.member()));
    member_number = log.MemberNumber(member);
  }
  v1::ListEntriesResponse response;
  for (int64_t index = std::max(range.first, pager.start());
       index <= range.last && pager.next_token().empty(); ++index) {
    const int64_t number = request.newest_first() ? ledger::Mirrored(index) : index;
    const ledger::EntryRow& row = log.row(number);
    if (!request.with_void() && !log.IsActive(number)) continue;
    if (request.has_turn() && row.turn != request.turn()) continue;
    if (seat.has_value() && (row.seat != seat_number || row.by_spectator)) continue;
    if (!request.member().empty() && row.member != member_number) continue;
    if (request.only_corrections() &&
        !(IsCorrection(handle.history, number) && StillStands(log, number)))
      continue;
    if (!pager.MayRead(index)) break;
    v1::ShownEntry entry = ShowEntry(handle.history, number, viewer, request.with_stored_bytes());
    if (search.Finds(entry) && (request.naming().empty() || ledger::Names(entry, request.naming())))
      pager.AddIfFits(index, std::move(entry), *response.mutable_entries());
  }
  response.set_next_page_token(pager.next_token());
  return response;
}

absl::StatusOr<v1::ListHashesResponse> Session::ListHashes(
    const v1::ListHashesRequest& request) const {
  ASSIGN_OR_RETURN(const ledger::ReadHandle handle, campaign_->Read(member_));
  ASSIGN_OR_RETURN(ledger::Pager pager, ledger::Pager::Of(request));
  if (request.after() < 0) return Invalid("OUT_OF_RANGE", "entries are numbered from 1");
  // Asking past the head is no error: it is how a client finds that a backup was restored.
  const ledger::Log& log = handle.log();
  v1::ListHashesResponse response;
  for (int64_t number = std::max(std::min(request.after(), log.head()) + 1, pager.start());
       number <= log.head() && pager.Reserve(number, kHashBytes); ++number) {
    response.add_inner_hashes(log[number].inner_hash());
  }
  *response.mutable_head() = log.Head();
  response.set_next_page_token(pager.next_token());
  return response;
}

}  // namespace muster
