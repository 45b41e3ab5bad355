#include "server/services/bulletin_reader.h"

#include <algorithm>
#include <span>

#include "base/status.h"
#include "formats/bulletin.h"
#include "muster/refusal.h"

namespace muster::server {
namespace {

constexpr char kSpectator[] = "spectator";

class BulletinReader {
 public:
  explicit BulletinReader(const Session& session) : session_(session) {}

  // The news takes several reads, so it is gathered again if an entry is written among them.
  absl::StatusOr<BulletinData> Read(const v1::GetBulletinRequest& request) const {
    constexpr int kTries = 8;
    for (int tried = 0; tried < kTries; ++tried) {
      ASSIGN_OR_RETURN(BulletinData data, ReadOnce(request));
      ASSIGN_OR_RETURN(const v1::GetHeadResponse now, session_.GetHead({}));
      if (now.head().number() == data.campaign.head().number()) return data;
    }
    return Refusal(absl::StatusCode::kAborted, "STILL_CHANGING",
                   "the campaign kept changing while its bulletin was being written")
        .Try("again in a moment");
  }

 private:
  absl::StatusOr<BulletinData> ReadOnce(const v1::GetBulletinRequest& request) const {
    BulletinData data;
    ASSIGN_OR_RETURN(data.campaign, session_.GetCampaign({}));
    ASSIGN_OR_RETURN(data.view, ViewAt({}));
    const int turn = request.has_turn() ? request.turn() : data.view.turn();
    data.is_present = turn == data.view.turn();
    if (!data.is_present) {
      ASSIGN_OR_RETURN(data.view, ViewAt(EndOf(turn)));
    }
    ASSIGN_OR_RETURN(data.entries, EntriesOf(turn));
    RETURN_IF_ERROR(AddCorrections(data));
    RETURN_IF_ERROR(VoidAmendmentsThatFell(data.entries));
    ASSIGN_OR_RETURN(data.closing, BalancesAt(EndOf(turn)));
    // A game that begins with its first turn has no moment before that.
    v1::GetEntryRequest start;
    start.set_number(1);
    ASSIGN_OR_RETURN(const v1::GetEntryResponse first, session_.GetEntry(start));
    if (turn > first.entry().turn()) {
      ASSIGN_OR_RETURN(data.opening, BalancesAt(EndOf(turn - 1)));
    }
    return data;
  }

  static v1::Moment EndOf(int turn) {
    v1::Moment moment;
    moment.set_turn(turn);
    return moment;
  }

  absl::StatusOr<v1::View> ViewAt(const v1::Moment& moment) const {
    v1::GetViewRequest request;
    *request.mutable_at() = moment;
    request.set_seen_by(kSpectator);
    ASSIGN_OR_RETURN(v1::GetViewResponse response, session_.GetView(request));
    return std::move(*response.mutable_view());
  }

  absl::StatusOr<std::vector<v1::ShownEntry>> EntriesOf(int turn) const {
    v1::ListEntriesRequest request;
    request.set_turn(turn);
    request.set_with_void(true);
    return PublicEntries(session_, request);
  }

  absl::StatusOr<v1::ShownEntry> EntryAt(int64_t number) const {
    v1::GetEntryRequest request;
    request.set_number(number);
    request.set_seen_by(kSpectator);
    ASSIGN_OR_RETURN(v1::GetEntryResponse response, session_.GetEntry(request));
    return std::move(*response.mutable_entry());
  }

  // A correction is marked with the turn that it leads to. One that was made during this turn comes
  // straight after an entry of this turn, and an amendment's new entry straight after that.
  absl::Status AddCorrections(BulletinData& data) const {
    std::vector<v1::ShownEntry>& entries = data.entries;
    const int64_t head = data.campaign.head().number();
    const size_t own = entries.size();
    const auto is_own = [&](int64_t number) {
      return std::ranges::binary_search(std::span(entries).first(own), number, {},
                                        &v1::ShownEntry::number);
    };
    for (size_t i = 0; i < own; ++i) {
      const int64_t next = entries[i].number() + 1;
      if (next > head || is_own(next)) continue;
      ASSIGN_OR_RETURN(const v1::ShownEntry entry, EntryAt(next));
      if (!entry.record().has_rewound() && !entry.record().has_amended()) continue;
      entries.push_back(entry);
      if (!entry.record().has_amended() || next == head || is_own(next + 1)) continue;
      ASSIGN_OR_RETURN(const v1::ShownEntry amended, EntryAt(next + 1));
      if (amended.replaces() == entry.record().amended().entry()) entries.push_back(amended);
    }
    std::ranges::sort(entries, {}, &v1::ShownEntry::number);
    return absl::OkStatus();
  }

  // The undo of an amendment may be in another turn's bulletin.
  absl::Status VoidAmendmentsThatFell(std::vector<v1::ShownEntry>& entries) const {
    const auto is_amendment = [](const v1::ShownEntry& entry) {
      return entry.record().has_amended();
    };
    if (std::ranges::none_of(entries, is_amendment)) return absl::OkStatus();
    v1::ListEntriesRequest request;
    request.set_only_corrections(true);
    ASSIGN_OR_RETURN(const std::vector<v1::ShownEntry> standing, PublicEntries(session_, request));
    for (v1::ShownEntry& entry : entries) {
      if (is_amendment(entry) &&
          !std::ranges::binary_search(standing, entry.number(), {}, &v1::ShownEntry::number)) {
        entry.mutable_voided();
      }
    }
    return absl::OkStatus();
  }

  absl::StatusOr<std::vector<v1::Balance>> BalancesAt(const v1::Moment& moment) const {
    v1::ListBalancesRequest request;
    *request.mutable_at() = moment;
    std::vector<v1::Balance> balances;
    do {
      ASSIGN_OR_RETURN(const v1::ListBalancesResponse page, session_.ListBalances(request));
      balances.insert(balances.end(), page.balances().begin(), page.balances().end());
      request.set_page_token(page.next_page_token());
    } while (!request.page_token().empty());
    return balances;
  }

  const Session& session_;
};

}  // namespace

absl::StatusOr<v1::GetBulletinResponse> ReadBulletin(const Session& session,
                                                     const v1::GetBulletinRequest& request) {
  ASSIGN_OR_RETURN(const BulletinData data, BulletinReader(session).Read(request));
  v1::GetBulletinResponse response;
  response.set_turn(data.view.turn());
  for (std::string& message : WriteBulletin(data)) response.add_messages(std::move(message));
  return response;
}

absl::StatusOr<std::vector<v1::ShownEntry>> PublicEntries(const Session& session,
                                                          v1::ListEntriesRequest request) {
  request.set_seen_by(kSpectator);
  std::vector<v1::ShownEntry> entries;
  do {
    ASSIGN_OR_RETURN(const v1::ListEntriesResponse page, session.ListEntries(request));
    entries.insert(entries.end(), page.entries().begin(), page.entries().end());
    request.set_page_token(page.next_page_token());
  } while (!request.page_token().empty());
  return entries;
}

}  // namespace muster::server
