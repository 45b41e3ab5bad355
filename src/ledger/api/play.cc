// Giving commands, and the forms that say which may be given.
#include "base/status.h"
#include "ledger/access/filter.h"
#include "ledger/campaigns/campaign.h"
#include "ledger/read/paging.h"
#include "ledger/write/submit.h"
#include "muster/ledger.h"
#include "muster/limits.h"
#include "muster/refusal.h"
#include "text/english.h"

namespace muster {
namespace ledger {
namespace {

absl::StatusOr<Progress> PlanSubmission(const v1::Submission& submission, Cup::Use use,
                                        Transaction& transaction) {
  ASSIGN_OR_RETURN(v1::Entry entry,
                   transaction.NewEntry(submission.note(), "the note", submission.files()));
  Cup cup(transaction, use);
  if (submission.typed_dice() || !submission.dice().empty()) {
    ASSIGN_OR_RETURN(cup, Cup::Typed(transaction, use, submission.dice()));
  }
  return GiveOrder(submission.order(), Door::kPlay, std::move(entry), cup, transaction,
                   submission.last_seen());
}

absl::Status PlanBatch(const v1::SubmitRequest& request, Transaction& transaction,
                       Progress& progress) {
  const int count = request.submissions_size();
  if (count == 0) return Invalid("NO_COMMAND", "no command was given").Try("muster actions");
  if (count > limits::kBatchCommands) {
    return Invalid("TOO_LONG", "a batch holds at most ", Count(limits::kBatchCommands, "command"));
  }
  for (int i = 0; i < count && !progress.stopped; ++i) {
    const Cup::Use use = i + 1 == count ? Cup::Use::kLastCommand : Cup::Use::kEarlierCommand;
    absl::StatusOr<Progress> given = PlanSubmission(request.submissions(i), use, transaction);
    if (!given.ok()) {
      return Refusal(given.status()).Prefix(count > 1 ? absl::StrCat("command ", i + 1, ": ") : "");
    }
    progress = *std::move(given);
  }
  return absl::OkStatus();
}

// The rules fill in the form even for one who may not give it, so that help can list its fields.
v1::Form FormOf(const v1::Order& order, const VerbInfo& verb, const NamedSeat& seat,
                const Reading& reading, const Past& past) {
  const Position& position = *past.position;
  const Viewer& viewer = reading.caller.viewer;
  const v1::Actor actor = ActorOf(reading.caller, verb, seat);
  v1::Form form = position.game().FormFor(order, position.ContextFor(past.time, actor, viewer));
  form.set_verb(verb.name);
  form.set_giver(verb.giver);
  form.set_override(verb.override);
  absl::Status allowed = RequireOpen(reading.history.registry());
  allowed.Update(CheckGiver(actor, verb, position.ledger_state()));
  if (!allowed.ok()) *form.mutable_problem() = *form.mutable_unavailable() = DetailOf(allowed);
  return ShowForm(std::move(form), viewer);
}

}  // namespace
}  // namespace ledger

absl::StatusOr<v1::SubmitResponse> Session::Submit(const v1::SubmitRequest& request) const {
  ledger::Progress progress;
  const auto plan = [&](ledger::Transaction& transaction) {
    progress = {};
    return ledger::PlanBatch(request, transaction, progress);
  };
  ASSIGN_OR_RETURN(const ledger::Receipt receipt,
                   campaign_->Write(member_, ledger::TermsOf(request), plan));
  v1::SubmitResponse response;
  *response.mutable_entries() = receipt.Shown();
  response.mutable_entries()->MergeFrom(receipt.drafted);
  response.set_stopped(progress.stopped);
  if (progress.next_roll.has_value()) *response.mutable_next_roll() = *progress.next_roll;
  if (!progress.stopped) {
    const absl::Time time = ledger::TimeOf(response.entries().rbegin()->time());
    *response.mutable_waiting() = ShowWaiting(*receipt.after, time, receipt.viewer);
  }
  return response;
}

absl::StatusOr<v1::ListFormsResponse> Session::ListForms(
    const v1::ListFormsRequest& request) const {
  ASSIGN_OR_RETURN(const ledger::Reading reading, campaign_->Read(member_));
  ASSIGN_OR_RETURN(ledger::Page page, ledger::Page::Of(request));
  ASSIGN_OR_RETURN(const ledger::Past past,
                   reading.FindWithDrafts(request.at(), reading.caller.viewer));
  ASSIGN_OR_RETURN(const ledger::NamedSeat seat,
                   ActFor(reading.caller, past.position->settings(), request.seat()));
  const std::vector<const VerbInfo*> verbs = past.position->game().Verbs();
  v1::ListFormsResponse response;
  for (int64_t i = page.start(); i < std::ssize(verbs) && page.next_token().empty(); ++i) {
    v1::Order order;
    order.set_verb(verbs[i]->name);
    page.FormFor(i, ledger::FormOf(order, *verbs[i], seat, reading, past),
                 *response.mutable_forms());
  }
  response.set_next_page_token(page.next_token());
  return response;
}

absl::StatusOr<v1::FillFormResponse> Session::FillForm(const v1::FillFormRequest& request) const {
  ASSIGN_OR_RETURN(const ledger::Reading reading, campaign_->Read(member_));
  ASSIGN_OR_RETURN(const ledger::Past now, reading.FindWithDrafts({}, reading.caller.viewer));
  const v1::Order& order = request.order();
  ASSIGN_OR_RETURN(const ledger::NamedSeat seat,
                   ActFor(reading.caller, now.position->settings(), order.seat()));
  ASSIGN_OR_RETURN(const VerbInfo* verb, now.position->game().VerbOf(order));
  v1::FillFormResponse response;
  *response.mutable_form() = ledger::FormOf(order, *verb, seat, reading, now);
  return response;
}

}  // namespace muster
