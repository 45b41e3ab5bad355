#include "absl/strings/str_cat.h"
#include "cli/commands/registry.h"
#include "cli/net/shared_address.h"
#include "cli/output/entries.h"
#include "cli/output/json.h"
#include "muster/v1/member_service.pb.h"
#include "text/names.h"

namespace muster::cli {
namespace {

class InviteCommand : public Command {
 public:
  void Declare(ArgParser& parser) override {
    parser.Text("SEAT|referee|spectator", who_, "Whom to invite");
    const auto open =
        parser.Flag("--open", open_, "Or make one link with which anyone can ask for a seat");
    parser.Flag("--bot", bot_, "Or invite a program, which acts for the members who allow it")
        .Excludes(open);
    parser.Text("--name NAME", name_, "The person's name, for the log");
    parser.Text("--plays SEAT", plays_,
                "For a referee: the seat that they play, and whose secrets alone they see");
    const auto hand_over =
        parser.Flag("--hand-over", hand_over_, "End the tokens of the seat's present players");
    parser.Flag("--drop-orders", drop_orders_, "And withdraw what the seat has sealed")
        .Needs(hand_over);
    parser.Text("--address HOST:PORT", address_, "The server, as the other person reaches it");
    parser.Flag("--token-only", token_only_, "Print the bare token");
    parser.Example("muster invite chaos --name Ada");
    parser.Example("muster invite referee --plays empire");
    parser.Example("muster invite chaos --name Cy --hand-over");
    parser.Example("muster invite --open");
    parser.Example("muster invite --bot --name Herald --token-only");
  }

  absl::Status Run(Client& client) override {
    ASSIGN_OR_RETURN(const v1::InviteRequest request, Request());
    RETURN_IF_ERROR(client.Open());
    ASSIGN_OR_RETURN(const SharedAddress shared, FindSharedAddress(client.connection(), address_));
    ASSIGN_OR_RETURN(const auto reply, client.Call<v1::InviteResponse>(request));

    const std::string text = shared.LinkTo(client.campaign().campaign().id(), reply.token());
    if (client.json()) {
      JsonObject json = ToJson(reply).as_object();
      json["link"] = text;
      return client.PrintJson(json);
    }
    // A script gets the link alone.
    const bool for_a_person = client.out().is_terminal() && !token_only_;
    if (for_a_person) {
      PrintBrief(reply.entries(), client.out());
      client.out().PrintWrapped(absl::StrCat(
          open_ ? "Give the club" : "Send them", " this link for ",
          shared.is_web ? "a browser or " : "",
          open_ ? "`muster join`. `muster admit` lets in those who ask. It is shown only once."
                : "`muster login`. It is secret, and shown only once."));
    }
    client.out().Print({{token_only_ ? reply.token() : text, Style::kBold}});
    if (for_a_person && shared.server.IsLoopback()) {
      client.out().PrintWrapped(
          {"It works on this machine only; elsewhere, put the server's address in it.",
           Style::kDim});
    }
    return absl::OkStatus();
  }

 private:
  absl::StatusOr<v1::InviteRequest> Request() const {
    v1::InviteRequest request;
    if ((open_ || bot_) == !who_.empty()) {
      return BadUsage("say whom to invite, or else --open or --bot",
                      "muster invite SEAT|referee|spectator");
    }
    if (open_ && plays_.empty()) {
      request.set_open(true);
    } else if (SameName(who_, "referee")) {
      request.set_role(v1::ROLE_REFEREE);
      request.set_seat(plays_);
    } else if (!plays_.empty()) {
      return BadUsage("--plays is for a referee", "muster invite referee --plays " + plays_);
    } else if (bot_) {
      request.set_role(v1::ROLE_BOT);
    } else if (SameName(who_, "spectator")) {
      request.set_role(v1::ROLE_SPECTATOR);
    } else {
      request.set_role(v1::ROLE_PLAYER);
      request.set_seat(who_);
    }
    request.set_name(name_);
    request.set_hand_over(hand_over_);
    request.set_drop_sealed_orders(drop_orders_);
    return request;
  }

  std::string who_;
  std::string name_;
  std::string plays_;
  std::string address_;
  bool open_ = false;
  bool bot_ = false;
  bool hand_over_ = false;
  bool drop_orders_ = false;
  bool token_only_ = false;
};

}  // namespace

std::unique_ptr<Command> MakeInvite() { return std::make_unique<InviteCommand>(); }

}  // namespace muster::cli
