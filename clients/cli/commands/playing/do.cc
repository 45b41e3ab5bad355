#include <algorithm>

#include "absl/strings/str_join.h"
#include "cli/commands/registry.h"
#include "cli/input/files.h"
#include "cli/input/order_builder.h"
#include "cli/input/script.h"
#include "cli/input/submit.h"
#include "cli/output/entries.h"
#include "muster/v1/play_service.pb.h"

namespace muster::cli {
namespace {

class DoCommand : public Command {
 public:
  void Declare(ArgParser& parser) override {
    args_.Declare(parser);
    const auto from_file = parser.Text("--file FILE", file_,
                                       "Give a command for each line or CSV row, all or nothing");
    encoding_.Declare(parser);
    answers_.DeclareColumns(parser);
    parser.Flag("--dry-run", dry_run_, "Say what would happen, as far as the first roll");
    parser.Flag("-y,--yes", yes_, "Go ahead without asking if something would be lost")
        .Excludes(from_file);
    parser.Number("--last-seen ENTRY", last_seen_,
                  "The last entry that you have read, if not the last that muster showed you");
    parser.Text("--for MEMBER", *request_.mutable_for_member(),
                "As a bot: the member whose command it is");
    parser.Example("muster do move army=swords-of-chaos to=praag");
    parser.Example("muster do move army=reikland --help     where it can go, and the odds");
  }

  absl::Status PrintHelp(const std::string& usual, Client& client) override {
    return args_.order.PrintHelp(usual, /*overrides=*/false, client);
  }

  absl::Status Run(Client& client) override {
    request_.set_validate_only(dry_run_);
    ASSIGN_OR_RETURN(const auto reply, file_.empty() ? SubmitOne(client) : SubmitFile(client));
    if (client.json()) return client.PrintJson(reply);
    if (dry_run_) {
      PrintDryRun(reply, client.out());
      return absl::OkStatus();
    }
    PrintPlay(reply.entries(), client.out());
    auto seats = client.campaign().seats();
    for (const v1::ShownEntry& entry : reply.entries()) {
      for (const v1::ShownEvent& shown : entry.events()) {
        if (v1::Event event; shown.payload().UnpackTo(&event) && event.has_seat_set())
          *seats.Add() = event.seat_set();
      }
    }
    std::vector<std::string> awaited;
    for (const v1::Waiting& waiting : reply.waiting()) {
      const std::string title = SeatTitle(seats, waiting.seat());
      if (std::ranges::count(awaited, title) == 0) awaited.push_back(title);
    }
    if (constexpr int kMostNamed = 16; std::ssize(awaited) > kMostNamed)
      awaited = {absl::StrCat(awaited.size(), " players; muster status says if you are one")};
    if (!awaited.empty())
      client.out().PrintHanging({"Waiting on: ", Style::kBold}, absl::StrJoin(awaited, ", "));
    return absl::OkStatus();
  }

 private:
  absl::StatusOr<v1::SubmitResponse> SubmitOne(Client& client) {
    if (args_.order.verb.empty() && !client.console().interactive()) {
      return BadUsage("muster do needs a verb", "muster actions");
    }
    v1::Submission& submission = *request_.add_submissions();
    ASSIGN_OR_RETURN(submission, args_.ToSubmission());
    RETURN_IF_ERROR(client.Open());
    RETURN_IF_ERROR(AskForWhatIsMissing(/*overrides=*/false, *submission.mutable_order(), client));
    while (true) {
      auto reply = Submit(request_, last_seen_, client);
      if (reply.ok()) return reply;
      const v1::Refusal refusal = DetailOf(reply.status());
      if (refusal.has_next_roll() && client.console().interactive()) {
        client.ShowedPart();
        ASSIGN_OR_RETURN(const auto faces, AskForDice(refusal.next_roll(), client.console()));
        submission.mutable_dice()->Add(faces.begin(), faces.end());
      } else if (AsksForConsent(refusal, submission.order(), client)) {
        RETURN_IF_ERROR(ConsentToLoss(reply.status(), *submission.mutable_order(), client));
      } else {
        return OrTry(reply.status(), "muster do " + submission.order().verb() + " --help");
      }
    }
  }

  // Adds the flag that `refused` asks for, if the person agrees.
  absl::Status ConsentToLoss(const absl::Status& refused, v1::Order& order, Client& client) {
    v1::Refusal refusal = DetailOf(refused);
    client.ShowedPart();
    const bool ask = !yes_ && !dry_run_;
    if (ask && !client.console().interactive()) {
      refusal.set_hint(refusal.hint() + (refusal.hint().empty() ? "" : ", or ") +
                       "the same with --yes");
      return Refusal(refused.code(), refusal);
    }
    client.err().PrintHanging({"Warning: ", Style::kYellow}, CauseText(refusal) + ".");
    if (ask) RETURN_IF_ERROR(client.console().Confirm("Go ahead?"));
    v1::Argument& consent = *order.add_arguments();
    consent.set_key(refusal.field());
    consent.set_value("true");
    last_seen_ = client.campaign().head().number();  // The warning was of how things stood then.
    return absl::OkStatus();
  }

  absl::StatusOr<v1::SubmitResponse> SubmitFile(Client& client) {
    ASSIGN_OR_RETURN(const v1::Submission stray, args_.ToSubmission());
    if (!stray.order().verb().empty() || stray.typed_dice() || !stray.note().empty() ||
        !stray.files().empty()) {
      return BadUsage("with --file, each verb and its dice, note and files go in that file");
    }
    ASSIGN_OR_RETURN(const v1::File file, encoding_.Read(file_));
    ASSIGN_OR_RETURN(const Script script, Script::Read(file, args_.order.seat, answers_, client));
    request_.mutable_submissions()->Add(script.submissions().begin(), script.submissions().end());
    auto reply = Submit(request_, last_seen_, client);
    if (!reply.ok()) return script.WithLineNumber(reply.status());
    return reply;
  }

  static void PrintDryRun(const v1::SubmitResponse& reply, Output& out) {
    PrintPlay(reply.entries(), out);
    if (reply.has_next_roll()) {
      out.PrintWrapped("It is allowed, and would roll " + RollTitle(reply.next_roll()) + ".");
    } else if (reply.stopped()) {
      out.PrintWrapped("It is allowed, and would make a roll or reveal a secret.");
    }
    if (reply.stopped())
      out.PrintWrapped({"The preview stops there, and more may follow.", Style::kYellow});
    out.PrintWrapped({"This was a dry run. Nothing has changed.", Style::kYellow});
  }

  SubmissionArgs args_;
  std::string file_;
  EncodingOption encoding_;
  FileAnswerOptions answers_;
  bool dry_run_ = false;
  bool yes_ = false;
  std::optional<int64_t> last_seen_;
  v1::SubmitRequest request_;
};

}  // namespace

std::unique_ptr<Command> MakeDo() { return std::make_unique<DoCommand>(); }

}  // namespace muster::cli
