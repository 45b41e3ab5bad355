// Balances and statements.
#include <algorithm>

#include "base/status.h"
#include "ledger/access/filter.h"
#include "ledger/campaigns/campaign.h"
#include "ledger/read/accounts.h"
#include "ledger/read/paging.h"
#include "ledger/read/sources.h"
#include "muster/ledger.h"
#include "text/english.h"

namespace muster {
namespace ledger {
namespace {

// The entries that post to an account on the timeline that ends at `tip`, which may be void.
std::vector<int64_t> EntriesPostingTo(const History& history, const std::string& account,
                                      int64_t tip) {
  const auto index = history.accounts().find(account);
  if (index == history.accounts().end()) return {};
  const Log& log = history.log();
  const TipMove tip_move = log.TipMoveBetween(log.tip(), tip);
  std::vector<int64_t> entries;
  for (const int64_t number : index->second.entries) {
    if ((number <= tip_move.shared && log.IsActive(number)) ||
        std::ranges::binary_search(tip_move.restored, number)) {
      entries.push_back(number);
    }
  }
  return entries;
}

bool GivesAReason(const v1::Entry& entry, const Game& game) {
  if (entry.play().command().Is<v1::Command>()) return true;
  v1::Order order;
  *order.mutable_command() = entry.play().command();
  const absl::StatusOr<const VerbInfo*> verb = game.VerbOf(order);
  return verb.ok() && (*verb)->override;
}

// The caption, with the reason for any correction. Both are public.
std::string WhatFor(const History& history, const LogEntry& log_entry, int event,
                    const v1::Posting& posting) {
  const v1::Entry& entry = log_entry.entry;
  std::string what = log_entry.descriptions[event].caption;
  if (what.empty()) what = Titled(posting.category());
  if (!entry.note().empty() && entry.note_audience().everyone() &&
      GivesAReason(entry, history.position()->game())) {
    absl::StrAppend(&what, ": ", entry.note());
  }
  if (const int64_t amendment = history.AmendmentOf(entry.number()); amendment != 0) {
    absl::StrAppend(&what, " (amended in ", Ref(amendment), ": ",
                    history.log()[amendment].Parse().note(), ")");
  }
  return what;
}

bool Concerns(const v1::Subject& subject, const Log& log, const v1::Entry& entry,
              const std::string& account) {
  if (subject.has_account()) return subject.account() == account;
  if (subject.has_turn()) return subject.turn() == entry.turn();
  // A dispute follows its entry through amendments.
  return std::ranges::count(log.VersionsOf(entry.number()), subject.entry()) > 0;
}

v1::StatementLine LineOf(const History& history, const Position& position,
                         const LogEntry& log_entry, int event, const v1::Posting& posting,
                         int64_t balance) {
  const v1::Entry& entry = log_entry.entry;
  v1::StatementLine line;
  line.set_entry(entry.number());
  line.set_turn(entry.turn());
  *line.mutable_actor() = ShowActor(entry.actor(), history.records().people());
  line.set_what(WhatFor(history, log_entry, event, posting));
  line.set_category(posting.category());
  line.set_amount(posting.amount());
  line.set_balance(balance);
  for (const int64_t source : SourcesOf(history, position, entry, event)) line.add_sources(source);
  for (const DisputeIndex& dispute : history.records().disputes()) {
    if (line.disputes_size() == limits::kRemarksShown) break;
    if (dispute.ruling == 0 && Concerns(dispute.subject, history.log(), entry, posting.account())) {
      line.add_disputes(dispute.id);
    }
  }
  return line;
}

}  // namespace
}  // namespace ledger

absl::StatusOr<v1::ListBalancesResponse> Session::ListBalances(
    const v1::ListBalancesRequest& request) const {
  ASSIGN_OR_RETURN(const ledger::ReadHandle handle,
                   campaign_->Read(member_, ledger::Access::kPublic));
  ASSIGN_OR_RETURN(ledger::Pager pager, ledger::Pager::Of(request));
  ASSIGN_OR_RETURN(const ledger::ResolvedMoment resolved, handle.Find(request.at()));
  v1::ListBalancesResponse response;
  if (!request.account().empty()) {
    ASSIGN_OR_RETURN(*response.add_balances(),
                     MatchAccount(handle.history, resolved, request.account()));
    return response;
  }
  int64_t index = 0;
  for (const auto& [account, balance] : ledger::BalancesOf(
           resolved.position->game(), resolved.position->ledger_state(), resolved.time)) {
    pager.AddIfFits(index++, balance, *response.mutable_balances());
  }
  response.set_next_page_token(pager.next_token());
  return response;
}

absl::StatusOr<v1::GetStatementResponse> Session::GetStatement(
    const v1::GetStatementRequest& request) const {
  ASSIGN_OR_RETURN(const ledger::ReadHandle handle, campaign_->Read(member_));
  ASSIGN_OR_RETURN(ledger::Pager pager, ledger::Pager::Of(request));
  ASSIGN_OR_RETURN(const ledger::ResolvedMoment resolved, handle.Find(request.at()));
  const ledger::History& history = handle.history;
  v1::GetStatementResponse response;
  ASSIGN_OR_RETURN(*response.mutable_balance(), MatchAccount(history, resolved, request.account()));

  const std::string& account = response.balance().account();
  int64_t index = 0;
  int64_t balance = 0;
  for (const int64_t number :
       ledger::EntriesPostingTo(history, account, resolved.position->entry())) {
    if (!pager.next_token().empty()) break;
    const v1::Entry entry = history.log()[number].Parse();
    std::shared_ptr<const ledger::LogEntry> described;  // Only if it has a line on this page.
    for (int event = 0; event < entry.play().events_size(); ++event) {
      for (const v1::Posting& posting : entry.play().events(event).postings()) {
        if (posting.account() != account) continue;
        balance += posting.amount();
        if (index >= pager.start()) {
          if (described == nullptr) described = history.Described(number);
          pager.AddIfFits(
              index,
              ledger::LineOf(history, *resolved.position, *described, event, posting, balance),
              *response.mutable_lines());
        }
        ++index;
      }
    }
  }
  response.set_next_page_token(pager.next_token());
  return response;
}

}  // namespace muster
