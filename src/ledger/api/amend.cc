// An amendment's reply: what became of each command.
#include <algorithm>
#include <map>

#include "base/status.h"
#include "google/protobuf/util/message_differencer.h"
#include "ledger/access/filter.h"
#include "ledger/campaigns/campaign.h"
#include "ledger/log/corrections.h"
#include "ledger/read/paging.h"
#include "ledger/read/rewordings.h"
#include "ledger/write/amending/amendment.h"
#include "muster/ledger.h"
#include "muster/limits.h"

namespace muster {
namespace ledger {
namespace {

// Compares only what the viewer may see, or else the list of changes would give a secret away.
bool ShowsAlike(const v1::ShownEntry& a, const v1::ShownEntry& b) {
  return std::ranges::equal(a.events(), b.events(), [](const auto& x, const auto& y) {
    return google::protobuf::util::MessageDifferencer::Equals(x, y);
  });
}

// The battle now takes effect in the settlement, so those events are set beside the old entry's.
v1::ShownEntry WithEffectsOf(const v1::ShownEntry& settlement, v1::ShownEntry entry) {
  entry.mutable_events()->Add(settlement.events().begin() + 1, settlement.events().end());
  return entry;
}

// `shown` is the amendment's record and then its play entries. They are in the order of play.
std::vector<v1::Consequence> ConsequencesOf(
    const History& history, const google::protobuf::RepeatedPtrField<v1::ShownEntry>& shown,
    const Conflicts& conflicts, const Viewer& viewer) {
  std::vector<v1::Consequence> consequences;
  const auto add = [&](int64_t number, v1::Fate fate, bool inserted = false) -> v1::Consequence& {
    v1::Consequence& consequence = consequences.emplace_back();
    consequence.set_entry(number);
    consequence.set_fate(fate);
    if (!inserted) consequence.set_before(ShowEntry(*history.Described(number), viewer).summary());
    return consequence;
  };

  const v1::Amended& amended = shown[0].record().amended();
  std::vector<int64_t> edited = ChangedBy(amended);
  std::ranges::copy(amended.dice_replaced(), std::back_inserter(edited));
  for (const int64_t number : amended.dropped()) add(number, v1::FATE_DROPPED);
  for (const auto& [number, refusal] : conflicts.refused) {
    *add(number, v1::FATE_REFUSED).mutable_refusal() = refusal;
  }
  const auto is_settlement = [&](int i) {
    return i < shown.size() && shown[i].replaces() == 0 && !shown[i].events().empty() &&
           conflicts.settled.contains(shown[i - 1].replaces());
  };
  for (int i = 0, insertions = 0; i < shown.size(); ++i) {
    const v1::ShownEntry& entry = shown[i];
    if (entry.replaces() == 0) {
      if (!entry.inserted()) continue;
      add(amended.inserted_after(insertions++), v1::FATE_INSERTED, /*inserted=*/true)
          .set_after(is_settlement(i) ? entry.events(0).sentence() : entry.summary());
      continue;
    }
    const v1::ShownEntry old = ShowEntry(*history.Described(entry.replaces()), viewer);
    const bool accepted = entry.verb() != old.verb();
    if (!accepted && std::ranges::count(edited, old.number()) == 0 && ShowsAlike(old, entry))
      continue;
    v1::Consequence& consequence =
        add(old.number(), accepted ? v1::FATE_ACCEPTED : v1::FATE_CHANGED);
    consequence.set_after(entry.summary());

    *consequence.mutable_rewordings() =
        RewordingsBetween(old, is_settlement(i + 1) ? WithEffectsOf(shown[i + 1], entry) : entry);
  }
  if (conflicts.undecided != 0) {
    const std::string& verb = conflicts.undecided_insertion;
    v1::Consequence& consequence = add(conflicts.undecided, v1::FATE_UNDECIDED, !verb.empty());
    if (!verb.empty())
      consequence.set_after(absl::StrCat("The ", verb, " that is inserted after it."));
    if (conflicts.next_roll.has_value()) *consequence.mutable_next_roll() = *conflicts.next_roll;
  }
  for (const int64_t number : conflicts.at_risk) add(number, v1::FATE_UNDECIDED);
  std::ranges::stable_sort(consequences, {}, &v1::Consequence::entry);
  return consequences;
}

// Keeps the reply within a gRPC message. Every command still has its number and its fate.
void TruncateSentences(google::protobuf::RepeatedPtrField<v1::Consequence>& consequences) {
  size_t bytes = 0;
  for (v1::Consequence& consequence : consequences) {
    if (bytes < limits::kPageBytes) {
      bytes += consequence.ByteSizeLong();
      continue;
    }
    consequence.clear_before();
    consequence.clear_after();
    consequence.clear_rewordings();
    consequence.clear_refusal();
  }
}

}  // namespace
}  // namespace ledger

absl::StatusOr<v1::AmendResponse> Session::Amend(const v1::AmendRequest& request) const {
  ledger::Conflicts conflicts;
  const auto plan = [&](ledger::Transaction& transaction) -> absl::Status {
    ASSIGN_OR_RETURN(conflicts, ledger::PlanAmendment(request, transaction));
    return absl::OkStatus();
  };
  auto write_options = ledger::WriteOptionsOf(request, {.referee_to = "amend"});
  write_options.stop = stop_;
  ASSIGN_OR_RETURN(const ledger::WriteResult result,
                   campaign_->Write(member_, write_options, plan));
  RETURN_IF_ERROR(ledger::CheckNotBlocked(result));
  v1::AmendResponse response;
  response.set_head(result.head);
  if (conflicts.form.has_value()) {
    *response.mutable_form() = *conflicts.form;
    return response;
  }
  *response.mutable_entries() = result.Shown();
  response.mutable_missing()->Add(conflicts.missing.begin(), conflicts.missing.end());
  response.set_blocked(!conflicts.refused.empty());
  response.set_stopped(conflicts.undecided != 0);
  if (!response.stopped()) *response.mutable_change() = result.Change();
  const auto consequences = campaign_->WithHistory([&](const ledger::History& history) {
    return ledger::ConsequencesOf(history, response.entries(), conflicts, result.viewer);
  });
  response.mutable_consequences()->Add(consequences.begin(), consequences.end());
  ledger::TruncateEntries(*response.mutable_entries());
  ledger::TruncateSentences(*response.mutable_consequences());
  return response;
}

}  // namespace muster
