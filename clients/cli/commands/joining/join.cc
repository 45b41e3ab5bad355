#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "cli/commands/registry.h"
#include "cli/config/logins.h"
#include "cli/net/port_discovery.h"
#include "crypto/crypto.h"
#include "muster/v1/member_service.pb.h"

namespace muster::cli {
namespace {

class JoinCommand : public Command {
 public:
  void Declare(ArgParser& parser) override {
    parser.Text("LINK", link_, "An open invitation, from `muster invite --open`").Required();
    parser.Text("--name NAME", *request_.mutable_name(), "Your name").Required();
    parser.Example("muster join 'http://club.example:7461/spring-league#TOKEN' --name Ada");
  }

  absl::Status Run(Client& client) override {
    constexpr size_t kNonceBytes = 16;
    ASSIGN_OR_RETURN(LoginLink link, IsWebLink(link_) ? ParseWebLink(link_) : ParseLink(link_));
    link.server = client.WithTlsFlags(link.server);
    if (IsWebLink(link_)) {
      ASSIGN_OR_RETURN(link.server, FindGrpcPort(link.server));
    }
    RETURN_IF_ERROR(CheckNoLoginIsLost(link));
    request_.set_nonce(absl::BytesToHexString(RandomBytes(kNonceBytes)));
    ASSIGN_OR_RETURN(auto reply, ServerConnection(link).Call<v1::AskForSeatResponse>(request_));
    link.campaign = reply.campaign();
    link.token = reply.token();
    RETURN_IF_ERROR(UpdateConfig([&](Config& config) {
      config.Remember(link);
      config.Use(link);
    }));
    if (client.json()) return client.PrintJson(reply);
    client.out().PrintWrapped(
        absl::StrCat("You have asked for a seat in ", reply.campaign_name(), "."));
    client.out().Print({{"Next: ", Style::kBold}, "muster status, once a referee has let you in"});
    return absl::OkStatus();
  }

 private:
  // The new token would take the place of one that is shown nowhere else.
  static absl::Status CheckNoLoginIsLost(const LoginLink& link) {
    ASSIGN_OR_RETURN(const Config config, LoadConfig());
    if (link.campaign.empty()) return BadUsage("the link names no campaign", "the whole link");
    if (config.Find(link.server.address, link.campaign) == nullptr) return absl::OkStatus();
    return Refuse("ALREADY_MEMBER", "you already have a login for ", link.campaign)
        .Try("muster status, or muster logout to give it up");
  }

  std::string link_;
  v1::AskForSeatRequest request_;
};

}  // namespace

std::unique_ptr<Command> MakeJoin() { return std::make_unique<JoinCommand>(); }

}  // namespace muster::cli
