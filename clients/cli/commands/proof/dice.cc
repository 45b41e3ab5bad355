#include "cli/verify/dice.h"

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "cli/args/common_options.h"
#include "cli/commands/registry.h"
#include "cli/output/json.h"
#include "cli/output/table.h"
#include "cli/output/text.h"
#include "muster/v1/ledger_service.pb.h"

namespace muster::cli {
namespace {

// How often each face came up. A D100's hundred counts would bury the verdict.
std::string FaceCounts(const v1::DiceTally& tally) {
  constexpr int kMostSidesShown = 20;
  return tally.sides() > kMostSidesShown ? "" : absl::StrJoin(tally.faces(), " ");
}

class DiceReportCommand : public Command {
 public:
  void Declare(Syntax& syntax) override { format_.Declare(syntax); }

  absl::Status Run(Client& client) override {
    RETURN_IF_ERROR(client.Open());
    ASSIGN_OR_RETURN(const auto reply,
                     client.Call<v1::ReportDiceResponse>(v1::ReportDiceRequest()));
    Grid grid({"seat", "source", "die", "dice", "faces", "verdict"});
    for (const v1::DiceTally& tally : reply.tallies()) {
      grid.Add({Item(tally.seat(), SeatInk(client.campaign().seats(), tally.seat())),
                IdOfEnum(tally.source()) + (tally.voided() ? ", void" : ""),
                absl::StrCat("D", tally.sides()), Item::Number(tally.dice()), FaceCounts(tally),
                tally.verdict()});
    }
    return format_.Print(grid, reply, client);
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
      RETURN_IF_ERROR(client.PrintJson(ToJson(verdict)));
    } else {
      Print(verdict, client.out());
    }
    if (!verdict.faults.empty()) {
      return CheckFailed("the dice have " + Counted(std::ssize(verdict.faults), "fault", "faults"),
                         "muster audit");
    }
    if (client.history_changed()) {
      return CheckFailed("these are not the seeds and rolls of the log that you saw before",
                         "muster trust, once the organiser has explained why");
    }
    return absl::OkStatus();
  }

 private:
  static std::string ToJson(const DiceVerdict& verdict) {
    std::vector<std::string> faults;
    faults.reserve(verdict.faults.size());
    for (const std::string& fault : verdict.faults) faults.push_back(JsonString(fault));
    return JsonObject({{"seeds", absl::StrCat(verdict.seeds)},
                       {"verified", absl::StrCat(verdict.verified)},
                       {"sealed", absl::StrCat(verdict.sealed)},
                       {"typed", absl::StrCat(verdict.typed)},
                       {"faults", JsonArray(faults)}});
  }

  static void Print(const DiceVerdict& verdict, Output& out) {
    for (const std::string& fault : verdict.faults) out.Say({fault + ".", Ink::kRed});
    if (verdict.verified > 0) {
      out.Say({absl::StrCat("Verified ", Counted(verdict.verified, "server roll", "server rolls"),
                            " against ", Counted(verdict.seeds, "seed", "seeds"),
                            " promised before they were made."),
               Ink::kGreen});
    } else {
      out.Say("No server roll has been verified.");
    }
    if (verdict.sealed > 0) {
      out.Say(Counted(verdict.sealed, "roll uses", "rolls use") +
              " a seed that is still secret. It is revealed as the next turn begins or by `muster "
              "dice rotate`. The seeds of secret rolls, and one that was in use at a restore, wait "
              "until the campaign is closed as finished.");
    }
    if (verdict.typed > 0) {
      out.Say(Counted(verdict.typed, "roll was", "rolls were") +
              " typed in, and no seed can vouch for real dice: see `muster dice report`.");
    }
  }
};

}  // namespace

std::unique_ptr<Command> MakeDiceReport() { return std::make_unique<DiceReportCommand>(); }
std::unique_ptr<Command> MakeDiceRotate() { return std::make_unique<DiceRotateCommand>(); }
std::unique_ptr<Command> MakeDiceVerify() { return std::make_unique<DiceVerifyCommand>(); }

}  // namespace muster::cli
