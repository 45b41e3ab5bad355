// The forms that say which commands may be given.
#include "ledger/read/forms.h"

#include "base/status.h"
#include "ledger/access/filter.h"
#include "ledger/campaigns/campaign.h"
#include "ledger/read/paging.h"
#include "muster/ledger.h"
#include "muster/refusal.h"

namespace muster {
namespace ledger {
namespace {

v1::Form FormOf(const v1::Order& command, const VerbInfo& verb, const NamedSeat& seat,
                const ReadHandle& handle, const ResolvedMoment& resolved) {
  const Position& position = *resolved.position;
  const Context context =
      position.ContextFor(resolved.time, ActorOf(handle.caller, verb, seat), handle.caller.viewer);
  v1::Form form = FormAt(position, context, command, verb, RequireOpen(handle.history.records()));
  form.set_real_dice(TakesRealDice(verb, context.actor, handle.caller, handle.history));
  return form;
}

}  // namespace
}  // namespace ledger

absl::StatusOr<v1::ListFormsResponse> Session::ListForms(
    const v1::ListFormsRequest& request) const {
  ASSIGN_OR_RETURN(const ledger::ReadHandle handle, campaign_->Read(member_));
  ASSIGN_OR_RETURN(ledger::Pager pager, ledger::Pager::Of(request));
  ASSIGN_OR_RETURN(const ledger::ResolvedMoment resolved,
                   handle.FindWithDrafts(request.at(), handle.caller.viewer));
  ASSIGN_OR_RETURN(const ledger::NamedSeat seat,
                   ActFor(handle.caller, resolved.position->settings(), request.seat()));
  const std::vector<const VerbInfo*> verbs = resolved.position->game().Verbs();
  v1::ListFormsResponse response;
  for (int64_t i = pager.start(); i < std::ssize(verbs) && pager.next_token().empty(); ++i) {
    v1::Order command;
    command.set_verb(verbs[i]->name);
    pager.AddIfFits(i, ledger::FormOf(command, *verbs[i], seat, handle, resolved),
                    *response.mutable_forms());
  }
  response.set_next_page_token(pager.next_token());
  return response;
}

absl::StatusOr<v1::FillFormResponse> Session::FillForm(const v1::FillFormRequest& request) const {
  ASSIGN_OR_RETURN(const ledger::ReadHandle handle, campaign_->Read(member_));
  ASSIGN_OR_RETURN(const ledger::ResolvedMoment now,
                   handle.FindWithDrafts({}, handle.caller.viewer));
  const v1::Order& command = request.order();
  ASSIGN_OR_RETURN(const ledger::NamedSeat seat,
                   ActFor(handle.caller, now.position->settings(), command.seat()));
  ASSIGN_OR_RETURN(const VerbInfo* verb, now.position->game().VerbOf(command));
  v1::FillFormResponse response;
  *response.mutable_form() = ledger::FormOf(command, *verb, seat, handle, now);
  return response;
}

}  // namespace muster
