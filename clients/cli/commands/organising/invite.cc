#include "absl/strings/str_cat.h"
#include "cli/commands/registry.h"
#include "cli/output/entries.h"
#include "cli/output/json.h"
#include "muster/v1/member_service.pb.h"
#include "muster/v1/server_service.pb.h"
#include "text/names.h"

namespace muster::cli {
namespace {

class InviteCommand : public Command {
 public:
  void Declare(ArgParser& parser) override {
    parser.Text("SEAT|referee|spectator", who_, "Whom to invite");
    parser.Flag("--open", open_, "Or make one link with which anyone can ask for a seat");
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
  }

  absl::Status Run(Client& client) override {
    ASSIGN_OR_RETURN(const v1::InviteRequest request, Request());
    ASSIGN_OR_RETURN(const ServerAddress other,
                     address_.empty() ? ServerAddress() : ParseServer(address_));
    RETURN_IF_ERROR(client.Open());
    ASSIGN_OR_RETURN(const auto ports, client.Call<v1::GetServerResponse>(v1::GetServerRequest()));
    ASSIGN_OR_RETURN(const auto reply, client.Call<v1::InviteResponse>(request));

    LoginLink link{client.connection().link().server, client.campaign().campaign().id(),
                   reply.token()};
    if (!address_.empty()) link.server = {other.address, other.tls || link.server.tls};
    const bool web = ports.web_port() != 0 && (link.server.IsLoopback() || !ports.web_is_local());
    const std::string text = web ? link.ToWebString(ports.web_port()) : link.ToString();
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
          open_ ? "Give the club" : "Send them", " this link for ", web ? "a browser or " : "",
          open_ ? "`muster join`. `muster admit` lets in those who ask. It is shown only once."
                : "`muster login`. It is secret, and shown only once."));
    }
    client.out().Print({{token_only_ ? link.token : text, Style::kBold}});
    if (for_a_person && link.server.IsLoopback()) {
      client.out().PrintWrapped(
          {"It works on this machine only; elsewhere, put the server's address in it.",
           Style::kDim});
    }
    return absl::OkStatus();
  }

 private:
  absl::StatusOr<v1::InviteRequest> Request() const {
    v1::InviteRequest request;
    if (open_ == !who_.empty()) {
      return BadUsage("say whom to invite, or else --open", "muster invite SEAT|referee|spectator");
    }
    if (open_ && plays_.empty()) {
      request.set_open(true);
    } else if (SameName(who_, "referee")) {
      request.set_role(v1::ROLE_REFEREE);
      request.set_seat(plays_);
    } else if (!plays_.empty()) {
      return BadUsage("--plays is for a referee", "muster invite referee --plays " + plays_);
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
  bool hand_over_ = false;
  bool drop_orders_ = false;
  bool token_only_ = false;
};

}  // namespace

std::unique_ptr<Command> MakeInvite() { return std::make_unique<InviteCommand>(); }

}  // namespace muster::cli
