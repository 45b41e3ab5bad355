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

void PrintWaiting(const v1::View& view, Output& out) {
  for (const v1::Waiting& waiting : view.waiting()) {
    std::string text = SeatTitle(view.seats(), waiting.seat()) + ", to " + waiting.what();
    if (waiting.has_due()) {
      absl::StrAppend(&text, waiting.overdue() ? " (overdue since " : " (due ",
                      TimeText(waiting.due()), ")");
    }
    out.Hang({"Waiting on: ", Ink::kBold}, {text, waiting.overdue() ? Ink::kRed : Ink::kPlain});
  }
}

void PrintFacts(const v1::View& view, Output& out) {
  int widest = 0;
  for (const v1::Fact& fact : view.facts()) widest = std::max(widest, Width(fact.title()));
  for (const v1::Fact& fact : view.facts()) {
    const std::string padding(out.is_terminal() ? widest - Width(fact.title()) : 0, ' ');
    out.Hang({fact.title() + ": " + padding, Ink::kDim}, Item::Of(fact.value()).shown);
  }
}

class StatusCommand : public Command {
 public:
  void Declare(Syntax& syntax) override {
    when_.Declare(syntax);
    DeclareSeenBy(syntax, *request_.mutable_seen_by());
  }

  absl::Status Run(Client& client) override {
    RETURN_IF_ERROR(client.Open());
    *request_.mutable_at() = when_.moment();
    ASSIGN_OR_RETURN(const auto reply, client.Call<v1::GetViewResponse>(request_));
    if (when_.is_now()) client.ShowedAll(reply.view().entry());
    if (client.json()) {
      JsonMembers members = MembersOf(reply.view());
      for (const auto& member : MembersOf(client.campaign())) {
        if (member.first != "seats") members.push_back(member);
      }
      return client.PrintJson(JsonObject(members));
    }
    Print(reply.view(), client.campaign(), client.out());
    return absl::OkStatus();
  }

 private:
  void Print(const v1::View& view, const v1::GetCampaignResponse& campaign, Output& out) const {
    out.Print(
        {{campaign.campaign().name(), Ink::kBold},
         absl::StrCat(": turn ", view.turn(), view.phase().empty() ? "" : ", ", view.phase(),
                      when_.is_now() ? "" : ", as it stood at " + Numbered(view.entry()), ". "),
         {request_.seen_by().empty() ? Standing(campaign)
                                     : "As seen by " + request_.seen_by() + ".",
          Ink::kDim}});
    PrintFacts(view, out);
    for (const v1::Table& table : view.tables()) {
      if (!table.headline() || table.rows().empty()) continue;
      out.Gap();
      out.Print({{table.title(), Ink::kBold}});
      Grid::Of(table).Print(out);
    }
    out.Gap();
    if (view.has_ended()) out.Say({view.ending(), Ink::kGreen});
    if (!when_.is_now()) return PrintWaiting(view, out);

    if (campaign.members_unconfirmed()) {
      out.Say(
          {"It has been restored, and no member's token works until the server's owner runs "
           "muster confirm-members.",
           Ink::kYellow});
    }
    if (campaign.moved()) {
      out.Say("The campaign is closed here, and goes on elsewhere. Its secrets are kept.");
    } else if (campaign.closed()) {
      out.Say("The campaign is closed, and its secrets are open to its members.");
    } else {
      PrintWaiting(view, out);
    }
    for (const v1::Dispute& dispute : campaign.open_disputes()) {
      out.Hang(
          {"Open: ", Ink::kRed},
          absl::StrCat(dispute.id(), ", by ", ActorName(dispute.complaint().actor()), " against ",
                       SubjectText(dispute.subject()), ": ", dispute.complaint().text()));
    }
  }

  MomentOption when_;
  v1::GetViewRequest request_;
};

}  // namespace

std::unique_ptr<Command> MakeStatus() { return std::make_unique<StatusCommand>(); }

}  // namespace muster::cli
