// Amendments of several edits, in the words of support/campaign.h.
#pragma once

#include <vector>

#include "muster/ledger.h"
#include "support/campaign.h"
#include "support/requests.h"

namespace muster::test {

inline v1::Edit NewDice(int64_t entry, const Faces& dice) {
  v1::Edit edit;
  edit.set_entry(entry);
  edit.mutable_dice()->Add(dice.begin(), dice.end());
  return edit;
}

inline v1::Edit Change(int64_t entry, const std::string& changes, const Faces& dice = {}) {
  v1::Edit edit = NewDice(entry, dice);
  *edit.mutable_changes() = ArgumentsFrom(changes);
  return edit;
}

inline v1::Edit Drop(int64_t entry) {
  v1::Edit edit = NewDice(entry, {});
  edit.set_drop(true);
  return edit;
}

inline v1::Edit Insert(int64_t after, const std::string& seat, const std::string& line,
                       const Faces& dice = {}) {
  v1::Edit edit = NewDice(after, dice);
  *edit.mutable_insert() = OrderFrom(seat.empty() ? "referee" : "referee for " + seat, line);
  return edit;
}

inline absl::StatusOr<v1::AmendResponse> SendEdits(const Campaign& campaign,
                                                   const std::vector<v1::Edit>& edits,
                                                   bool preview) {
  v1::AmendRequest request;
  request.mutable_edits()->Add(edits.begin(), edits.end());
  request.set_reason("A slip");
  request.set_validate_only(preview);
  return campaign.As("referee").Amend(request);
}

inline v1::AmendResponse Amend(const Campaign& campaign, const std::vector<v1::Edit>& edits) {
  return Required(SendEdits(campaign, edits, /*preview=*/false));
}

inline v1::AmendResponse Preview(const Campaign& campaign, const std::vector<v1::Edit>& edits) {
  return Required(SendEdits(campaign, edits, /*preview=*/true));
}

inline Answer TryToAmend(const Campaign& campaign, const std::vector<v1::Edit>& edits) {
  return AnswerOf(SendEdits(campaign, edits, /*preview=*/false).status());
}

inline absl::StatusOr<v1::RewindResponse> Undo(const Campaign& campaign,
                                               const std::string& who = "referee") {
  v1::RewindRequest request;
  request.set_undo(true);
  return campaign.As(who).Rewind(request);
}

inline v1::ShownEntry EntryAt(const Campaign& campaign, int64_t number,
                              const std::string& who = "referee") {
  v1::GetEntryRequest request;
  request.set_number(number);
  return Required(campaign.As(who).GetEntry(request)).entry();
}

// The latest entry that is in play.
inline int64_t TipOf(const Campaign& campaign) { return campaign.View().entry(); }

inline v1::GetStatementResponse StatementOf(const Campaign& campaign, const std::string& account,
                                            const std::string& who = "referee") {
  v1::GetStatementRequest request;
  request.set_account(account);
  return Required(campaign.As(who).GetStatement(request));
}

}  // namespace muster::test
