#include "cli/verify/dice.h"

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "cli/args/common_options.h"
#include "cli/commands/registry.h"
#include "cli/output/table.h"
#include "json/json.h"
#include "muster/v1/ledger_service.pb.h"
#include "text/english.h"
#include "text/proto_names.h"

namespace muster::cli {
namespace {

// How often each face came up. A D100's hundred counts would bury the verdict.
std::string FaceCounts(const v1::DiceTally& tally) {
  constexpr int kMostSidesShown = 20;
  return tally.sides() > kMostSidesShown ? "" : absl::StrJoin(tally.faces(), " ");
}

class DiceReportCommand : public Command {
 public:
  void Declare(ArgParser& parser) override { format_.Declare(parser); }

  absl::Status Run(Client& client) override {
    RETURN_IF_ERROR(client.Open());
    ASSIGN_OR_RETURN(const auto reply,
                     client.Call<v1::ReportDiceResponse>(v1::ReportDiceRequest()));
    TablePrinter printer({"seat", "source", "die", "dice", "faces", "verdict"});
    for (const v1::DiceTally& tally : reply.tallies()) {
      printer.Add({TableCell(tally.seat(), SeatStyle(client.campaign().seats(), tally.seat())),
                   IdOfEnum(tally.source()) + (tally.voided() ? ", void" : ""),
                   absl::StrCat("D", tally.sides()), TableCell::Number(tally.dice()),
                   FaceCounts(tally), tally.verdict()});
    }
    return format_.Print(printer, reply, client);
  }

 private:
  FormatOption format_;
};

class DiceRotateCommand : public Command {
 public:
  absl::Status Run(Client& client) override {
    RETURN_IF_ERROR(client.Open());
    ASSIGN_OR_RETURN(const auto reply,
                     client.Call<v1::RotateSeedsResponse>(v1::RotateSeedsRequest()));
    return PrintWritten(reply, client);
  }
};

class DiceVerifyCommand : public Command {
 public:
  absl::Status Run(Client& client) override {
    RETURN_IF_ERROR(client.Open());
    v1::ListEntriesRequest request;
    request.set_with_void(true);
    request.set_with_stored_bytes(client.campaign().sees_everything());
    request.set_through(client.campaign().head().number());
    ASSIGN_OR_RETURN(const auto log, client.Call<v1::ListEntriesResponse>(request));
    const DiceVerdict verdict = CheckDice(log.entries(), client.campaign().head());
    if (client.json()) {
      RETURN_IF_ERROR(client.PrintJson(VerdictJson(verdict)));
    } else {
      Print(verdict, client.out());
    }
    if (!verdict.faults.empty()) {
      return CheckFailed("the dice have " + Count(std::ssize(verdict.faults), "fault"),
                         "muster audit");
    }
    if (client.history_changed()) {
      return CheckFailed("these are not the seeds and rolls of the log that you saw before",
                         "muster trust, once the organiser has explained why");
    }
    return absl::OkStatus();
  }

 private:
  static JsonObject VerdictJson(const DiceVerdict& verdict) {
    return {{"seeds", verdict.seeds},
            {"verified", verdict.verified},
            {"sealed", verdict.sealed},
            {"typed", verdict.typed},
            {"faults", JsonArray(verdict.faults.begin(), verdict.faults.end())}};
  }

  static void Print(const DiceVerdict& verdict, Output& out) {
    for (const std::string& fault : verdict.faults) out.PrintWrapped({fault + ".", Style::kRed});
    if (verdict.verified > 0) {
      out.PrintWrapped(
          {absl::StrCat("Verified ", Count(verdict.verified, "server roll"), " against ",
                        Count(verdict.seeds, "seed"), " promised before they were made."),
           Style::kGreen});
    } else {
      out.PrintWrapped("No server roll has been verified.");
    }
    if (verdict.sealed > 0) {
      out.PrintWrapped(
          Count(verdict.sealed, "roll uses", "rolls use") +
          " a seed that is still secret. It is revealed as the next turn begins or by `muster "
          "dice rotate`. The seeds of secret rolls, and one that was in use at a restore, wait "
          "until the campaign is closed as finished.");
    }
    if (verdict.typed > 0) {
      out.PrintWrapped(Count(verdict.typed, "roll was", "rolls were") +
                       " typed in, and no seed can vouch for real dice: see `muster dice report`.");
    }
  }
};

}  // namespace

std::unique_ptr<Command> MakeDiceReport() { return std::make_unique<DiceReportCommand>(); }
std::unique_ptr<Command> MakeDiceRotate() { return std::make_unique<DiceRotateCommand>(); }
std::unique_ptr<Command> MakeDiceVerify() { return std::make_unique<DiceVerifyCommand>(); }

}  // namespace muster::cli
