// The game at any moment, as any seat saw it.
#include <algorithm>

#include "base/name_lookup.h"
#include "base/settings.h"
#include "base/status.h"
#include "ledger/access/filter.h"
#include "ledger/campaigns/campaign.h"
#include "ledger/read/compare.h"
#include "muster/ledger.h"
#include "muster/limits.h"

namespace muster {
namespace ledger {
namespace {

// Every page of a client reads the view, so it must stay small however many things there are.
void KeepThingsOf(const std::string& seat, v1::View& view) {
  const auto grows_with_things = [](const v1::Table& table) {
    return table.role() == v1::TABLE_ROLE_THINGS || table.role() == v1::TABLE_ROLE_SECRET_VALUES;
  };
  int rows = 0;
  for (const v1::Table& table : view.tables())
    rows += grows_with_things(table) ? table.rows_size() : 0;
  if (rows <= limits::kThingsShown) return;
  for (v1::Table& table : *view.mutable_tables()) {
    if (!grows_with_things(table)) continue;
    const auto owner = static_cast<int>(
        std::ranges::find(table.columns(), v1::COLUMN_ROLE_SEAT, &v1::Column::role) -
        table.columns().begin());
    auto& all = *table.mutable_rows();
    const auto rest = std::remove_if(all.begin(), all.end(), [&](const v1::Row& row) {
      return row.cells(owner).text() != seat;
    });
    table.set_rows_left_out(all.end() - rest);
    all.erase(rest, all.end());
  }
}

absl::Status KeepOneTable(const std::string& typed, v1::View& view) {
  std::vector<Named> known;
  for (const v1::Table& table : view.tables()) known.push_back({table.key(), table.title()});
  ASSIGN_OR_RETURN(const std::string key, MatchName(typed, known, "table"));
  v1::Table table = *std::ranges::find(view.tables(), key, &v1::Table::key);
  view.clear_map();
  view.clear_tables();
  *view.add_tables() = std::move(table);
  return absl::OkStatus();
}

}  // namespace
}  // namespace ledger

absl::StatusOr<v1::GetViewResponse> Session::GetView(const v1::GetViewRequest& request) const {
  ASSIGN_OR_RETURN(const ledger::ReadHandle handle,
                   campaign_->Read(member_, ledger::Access::kPublic));
  ASSIGN_OR_RETURN(const Viewer viewer, handle.LookAs(request.seen_by()));
  ASSIGN_OR_RETURN(const ledger::ResolvedMoment resolved,
                   handle.FindWithDrafts(request.at(), viewer));
  v1::GetViewResponse response;
  *response.mutable_view() = ShowView(*resolved.position, resolved.time, viewer);
  if (handle.history.records().closed() &&
      resolved.position->entry() == handle.history.position()->entry()) {
    response.mutable_view()->clear_waiting();
    response.mutable_view()->clear_offers();
  }
  if (!request.table().empty()) {
    RETURN_IF_ERROR(ledger::KeepOneTable(request.table(), *response.mutable_view()));
  } else if (request.things_of().empty()) {
    ledger::KeepThingsOf(viewer.seat, *response.mutable_view());
  } else {
    ASSIGN_OR_RETURN(const std::string seat,
                     MatchSeat(resolved.position->settings(), request.things_of()));
    ledger::KeepThingsOf(seat, *response.mutable_view());
  }
  return response;
}

absl::StatusOr<v1::GetDigestResponse> Session::GetDigest(
    const v1::GetDigestRequest& request) const {
  ASSIGN_OR_RETURN(const ledger::ReadHandle handle, campaign_->Read(member_));
  ASSIGN_OR_RETURN(const Viewer viewer, handle.LookAs(request.seen_by()));
  ASSIGN_OR_RETURN(const ledger::ResolvedMoment resolved, handle.Find(request.at()));
  v1::GetDigestResponse response;
  response.set_digest(DigestOf(*resolved.position, resolved.time, viewer));
  return response;
}

absl::StatusOr<v1::CompareResponse> Session::Compare(const v1::CompareRequest& request) const {
  ASSIGN_OR_RETURN(const ledger::ReadHandle handle, campaign_->Read(member_));
  ASSIGN_OR_RETURN(const Viewer viewer, handle.LookAs(request.seen_by()));
  ASSIGN_OR_RETURN(const ledger::ResolvedMoment before, handle.Find(request.before()));
  ASSIGN_OR_RETURN(const ledger::ResolvedMoment after, handle.Find(request.after()));
  v1::CompareResponse response;
  *response.mutable_comparison() =
      ComparePositions(*before.position, *after.position, after.time, viewer);
  return response;
}

}  // namespace muster
