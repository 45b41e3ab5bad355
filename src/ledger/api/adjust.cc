// A referee's change from now on: to a total, to the game or to the settings.
#include "base/status.h"
#include "ledger/campaigns/campaign.h"
#include "ledger/write/builtin_commands.h"
#include "ledger/write/submit.h"
#include "muster/ledger.h"
#include "muster/refusal.h"

namespace muster {
namespace ledger {
namespace {

absl::StatusOr<Progress> PlanAdjustment(const v1::AdjustRequest& request,
                                        Transaction& transaction) {
  ASSIGN_OR_RETURN(v1::Entry entry,
                   transaction.NewEntryWithReason(request.reason(), request.files()));
  Cup cup(transaction, Cup::Use::kCorrection);
  if (request.has_override()) {
    return GiveOrder(request.override(), Door::kOverride, std::move(entry), cup, transaction);
  }

  v1::Command command;
  if (request.has_posting()) {
    *command.mutable_adjust() = request.posting();
  } else if (request.has_settings()) {
    *command.mutable_change_settings() = request.settings();
  } else {
    return Invalid("NO_CHANGE", "an adjustment needs something to change")
        .Try("muster adjust, muster override or muster set");
  }
  const Position& position = transaction.position();
  const Context context =
      position.ContextFor(transaction.now(), entry.actor(), transaction.caller().viewer);
  RETURN_IF_ERROR(ParseOwn(position.game(), context, command));
  entry.mutable_play()->mutable_command()->PackFrom(command);
  *entry.mutable_play()->mutable_command_audience() = Everyone();
  return GiveCommand(std::move(entry), cup, transaction);
}

}  // namespace
}  // namespace ledger

absl::StatusOr<v1::AdjustResponse> Session::Adjust(const v1::AdjustRequest& request) const {
  ledger::Progress progress;
  const auto plan = [&](ledger::Transaction& transaction) -> absl::Status {
    ASSIGN_OR_RETURN(progress, ledger::PlanAdjustment(request, transaction));
    return absl::OkStatus();
  };
  const auto terms = ledger::TermsOf(request, {.referee_to = "adjust"});
  ASSIGN_OR_RETURN(const ledger::Receipt receipt, campaign_->Write(member_, terms, plan));
  v1::AdjustResponse response;
  *response.mutable_entries() = receipt.Shown();
  *response.mutable_change() = receipt.Change();
  response.set_head(receipt.head);
  response.set_stopped(progress.stopped);
  return response;
}

}  // namespace muster
