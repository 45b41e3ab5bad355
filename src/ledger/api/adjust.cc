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

absl::StatusOr<SubmitResult> PlanAdjustment(const v1::AdjustRequest& request,
                                            Transaction& transaction) {
  ASSIGN_OR_RETURN(v1::Entry entry,
                   transaction.NewEntryWithReason(request.reason(), request.files()));
  DiceSource dice_source(transaction, DiceSource::Use::kCorrection);
  if (request.has_override()) {
    return SubmitCommand(request.override(), EntryPoint::kOverride, std::move(entry), dice_source,
                         transaction);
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
  RETURN_IF_ERROR(ParseBuiltin(position.game(), context, command));
  entry.mutable_play()->mutable_command()->PackFrom(command);
  *entry.mutable_play()->mutable_command_audience() = Everyone();
  return SubmitParsedCommand(std::move(entry), dice_source, transaction);
}

}  // namespace
}  // namespace ledger

absl::StatusOr<v1::AdjustResponse> Session::Adjust(const v1::AdjustRequest& request) const {
  ledger::SubmitResult submitted;
  const auto plan = [&](ledger::Transaction& transaction) -> absl::Status {
    ASSIGN_OR_RETURN(submitted, ledger::PlanAdjustment(request, transaction));
    return absl::OkStatus();
  };
  const auto write_options = ledger::WriteOptionsOf(request, {.referee_to = "adjust"});
  ASSIGN_OR_RETURN(const ledger::WriteResult result,
                   campaign_->Write(member_, write_options, plan));
  v1::AdjustResponse response;
  *response.mutable_entries() = result.Shown();
  *response.mutable_change() = result.Change();
  response.set_head(result.head);
  response.set_stopped(submitted.stopped);
  return response;
}

}  // namespace muster
