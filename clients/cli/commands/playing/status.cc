#include <algorithm>

#include "absl/strings/str_cat.h"
#include "cli/args/common_options.h"
#include "cli/commands/registry.h"
#include "cli/output/entries.h"
#include "cli/output/json.h"
#include "cli/output/table.h"
#include "cli/output/text.h"
#include "muster/v1/play_service.pb.h"

namespace muster::cli {
namespace {

// In a large club, a summary has this many rows or lines, and then only those of the reader's seat.
constexpr int kMostInSummary = 10;

void PrintWaiting(const v1::View& view, const std::string& own_seat, Output& out) {
  const bool is_long = view.open_play() && view.waiting_size() > kMostInSummary;
  int left_out = 0;
  for (const v1::Waiting& waiting : view.waiting()) {
    if (is_long && !waiting.seat().empty() && waiting.seat() != own_seat) {
      ++left_out;
      continue;
    }
    std::string text = SeatTitle(view.seats(), waiting.seat()) + ", to " + waiting.what();
    if (waiting.has_due()) {
      absl::StrAppend(&text, waiting.overdue() ? " (overdue since " : " (due ",
                      TimeText(waiting.due()), ")");
    }
    out.PrintHanging({"Waiting on: ", Style::kBold},
                     {text, waiting.overdue() ? Style::kRed : Style::kPlain});
  }
  if (left_out > 0)
    out.PrintHanging(
        {"Waiting on: ", Style::kBold},
        absl::StrCat(left_out, " more, in muster table battles and muster table challenges"));
}

void PrintTables(const v1::View& view, const std::string& own_seat, Output& out) {
  for (const v1::Table& table : view.tables()) {
    const bool ranks_club = view.open_play() && table.role() == v1::TABLE_ROLE_STANDINGS;
    if (table.rows().empty() || (!table.headline() && !ranks_club)) continue;
    v1::Table shown = table;
    for (int row = shown.rows_size() - 1; !table.headline() && row >= kMostInSummary; --row) {
      if (shown.rows(row).key() != own_seat) shown.mutable_rows()->DeleteSubrange(row, 1);
    }
    out.PrintBlankLine();
    out.Print({{table.title(), Style::kBold},
               {table.headline() ? "" : ", in full in muster table " + table.key(), Style::kDim}});
    TablePrinter::Of(shown).Print(out);
  }
}

void PrintFacts(const v1::View& view, Output& out) {
  int widest = 0;
  for (const v1::Fact& fact : view.facts()) widest = std::max(widest, Width(fact.title()));
  for (const v1::Fact& fact : view.facts()) {
    const std::string padding(out.is_terminal() ? widest - Width(fact.title()) : 0, ' ');
    out.PrintHanging({fact.title() + ": " + padding, Style::kDim},
                     TableCell::Of(fact.value()).shown);
  }
}

class StatusCommand : public Command {
 public:
  void Declare(ArgParser& parser) override {
    when_.Declare(parser);
    DeclareSeenBy(parser, *request_.mutable_seen_by());
  }

  absl::Status Run(Client& client) override {
    RETURN_IF_ERROR(client.Open());
    *request_.mutable_at() = when_.moment();
    ASSIGN_OR_RETURN(const auto reply, client.Call<v1::GetViewResponse>(request_));
    if (when_.is_now()) client.ShowedAll(reply.view().entry());
    if (client.json()) {
      JsonObject json = ToJson(reply.view()).as_object();
      const JsonValue campaign = ToJson(client.campaign());
      // Both have `seats`, and the view's are kept.
      json.insert(campaign.as_object().begin(), campaign.as_object().end());
      return client.PrintJson(json);
    }
    Print(reply.view(), client.campaign(), client.out());
    return absl::OkStatus();
  }

 private:
  void Print(const v1::View& view, const v1::GetCampaignResponse& campaign, Output& out) const {
    out.Print(
        {{campaign.campaign().name(), Style::kBold},
         absl::StrCat(
             ": ",
             view.turn_title().empty() ? absl::StrCat("turn ", view.turn()) : view.turn_title(),
             view.phase().empty() ? "" : ", ", view.phase(),
             when_.is_now() ? "" : ", as it stood at " + Numbered(view.entry()), ". "),
         {request_.seen_by().empty() ? RoleText(campaign)
                                     : "As seen by " + request_.seen_by() + ".",
          Style::kDim}});
    PrintFacts(view, out);
    const std::string& own_seat =
        request_.seen_by().empty() ? campaign.caller().seat() : request_.seen_by();
    PrintTables(view, own_seat, out);
    out.PrintBlankLine();
    if (view.has_ended()) out.PrintWrapped({view.ending(), Style::kGreen});
    if (!when_.is_now()) return PrintWaiting(view, own_seat, out);

    if (campaign.members_unconfirmed()) {
      out.PrintWrapped(
          {"It has been restored, and no member's token works until the server's owner runs "
           "muster confirm-members.",
           Style::kYellow});
    }
    if (campaign.moved()) {
      out.PrintWrapped("The campaign is closed here, and goes on elsewhere. Its secrets are kept.");
    } else if (campaign.closed()) {
      out.PrintWrapped("The campaign is closed, and its secrets are open to its members.");
    } else {
      PrintWaiting(view, own_seat, out);
    }
    for (const v1::Dispute& dispute : campaign.open_disputes()) {
      out.PrintHanging(
          {"Open: ", Style::kRed},
          absl::StrCat(dispute.id(), ", by ", ActorName(dispute.complaint().actor()), " against ",
                       SubjectText(dispute), ": ", dispute.complaint().text()));
    }
    if (const int64_t more = campaign.open_dispute_count() - campaign.open_disputes_size();
        more > 0) {
      out.PrintHanging({"Open: ", Style::kRed},
                       absl::StrCat(more, " more, in muster dispute list --open"));
    }
  }

  MomentOption when_;
  v1::GetViewRequest request_;
};

}  // namespace

std::unique_ptr<Command> MakeStatus() { return std::make_unique<StatusCommand>(); }

}  // namespace muster::cli
