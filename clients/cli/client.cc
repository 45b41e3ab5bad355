#include "cli/client.h"

#include <algorithm>
#include <filesystem>
#include <utility>

#include "absl/strings/ascii.h"
#include "cli/output/json.h"
#include "cli/output/text.h"
#include "muster/v1/ledger_service.pb.h"

namespace muster::cli {

void Globals::Declare(Syntax& syntax) {
  syntax.Heading("Options of every command");
  syntax.Flag("--json", json, "Print the result as JSON");
  syntax.Text("--campaign NAME", campaign, "The campaign [MUSTER_CAMPAIGN]");
  syntax.Text("--server HOST:PORT", server, "The server [MUSTER_SERVER]");
  syntax.Text("--token TOKEN", token, "Who you are [MUSTER_TOKEN]");
  syntax.Flag("--tls", tls, "Use TLS, as a musters:// address does");
  syntax.Text("--tls-ca FILE", tls_ca, "Use TLS, and trust this authority [MUSTER_TLS_CA]");
}

void Globals::ReadEnvironment() {
  for (const auto& [value, name] : {std::pair{&server, "MUSTER_SERVER"},
                                    {&token, "MUSTER_TOKEN"},
                                    {&campaign, "MUSTER_CAMPAIGN"},
                                    {&tls_ca, "MUSTER_TLS_CA"}}) {
    if (value->empty()) *value = MadeUtf8(Environment(name));
  }
  absl::StripAsciiWhitespace(&token);
}

absl::Status Client::PrintJson(const google::protobuf::Message& message) {
  return PrintJson(Json(message));
}

absl::Status Client::PrintJson(const std::string& json) {
  out().Write(json + "\n");
  return out().Flush();
}

Server Client::WithTlsFlags(Server server) const {
  server.tls |= globals_.tls || !globals_.tls_ca.empty();
  if (!globals_.tls_ca.empty()) {
    std::error_code unknown;
    server.ca_file = std::filesystem::absolute(globals_.tls_ca, unknown);
  }
  return server;
}

absl::StatusOr<Server> Client::ServerInUse(const Config& config) const {
  const std::string& named = globals_.server.empty() ? config.address : globals_.server;
  ASSIGN_OR_RETURN(Server server, named.empty() ? Server() : ParseServer(named));
  // A server that a login knows by TLS is never spoken to in the clear.
  for (const Link& login : config.logins) {
    if (login.server.address == server.address && login.server.tls) server = login.server;
  }
  return WithTlsFlags(server);
}

absl::StatusOr<Link> Client::Resolve(const Config& config, const std::string& campaign) const {
  ASSIGN_OR_RETURN(const Server server, ServerInUse(config));
  if (!logged_in()) {
    if (!IsToken(globals_.token)) return BadUsage("the token holds characters that no token has");
    return Link{server, campaign, globals_.token};
  }
  // Only logins to this very server are considered, so that no token goes astray.
  if (const Link* login = config.Find(server.address, campaign)) {
    return Link{server, login->campaign, login->token};
  }
  if (const Link* owner = config.Find(server.address, "")) {
    return Link{server, campaign, owner->token};
  }
  std::vector<std::string> others;
  for (const Link& login : config.logins) {
    if (login.server.address == server.address) others.push_back(login.campaign);
  }
  std::string hint = "muster login LINK, with the link from your organiser";
  if (const auto meant = NearMiss(campaign, others)) hint = "muster use " + *meant;
  if (campaign.empty() && !others.empty()) hint = "muster use " + others.back();
  return Failure(
      absl::StatusCode::kUnauthenticated, "NO_LOGIN",
      "you are not logged in to " + (campaign.empty() ? "" : campaign + " at ") + server.address,
      hint);
}

absl::Status Client::Connect() {
  ASSIGN_OR_RETURN(const Config config, LoadConfig());
  absl::StatusOr<Link> link = Resolve(config, "");
  if (absl::IsUnauthenticated(link.status())) {
    const std::string& campaign = globals_.campaign.empty() ? config.campaign : globals_.campaign;
    if (auto member = Resolve(config, campaign); member.ok()) link = member;
  }
  RETURN_IF_ERROR(link.status());
  Dial(*link);
  return absl::OkStatus();
}

absl::Status Client::Open() {
  ASSIGN_OR_RETURN(const Config config, LoadConfig());
  ASSIGN_OR_RETURN(const Server server, ServerInUse(config));
  const bool from_config = globals_.campaign.empty() && server.address == config.address;
  ASSIGN_OR_RETURN(Link link, Resolve(config, from_config ? config.campaign : globals_.campaign));
  absl::Status status = Open(link);
  // A member's token names its own campaign, and outranks the config as any flag or variable does.
  if (from_config && !logged_in() &&
      (absl::IsPermissionDenied(status) || absl::IsNotFound(status))) {
    link.campaign.clear();
    if (Open(link).ok()) return absl::OkStatus();
  }
  return status;
}

absl::Status Client::Open(const Link& link) {
  Dial(link);
  ASSIGN_OR_RETURN(campaign_, Call<v1::GetCampaignResponse>(v1::GetCampaignRequest()));
  return hurried_ ? absl::OkStatus() : Examine(campaign_.head());
}

void Client::Dial(const Link& link) {
  connection_ = std::make_unique<Connection>(link);
  last_seen_.reset();
  if (hurried_) connection_->StopRetrying();
}

absl::Status Client::CheckHistory() {
  ASSIGN_OR_RETURN(const auto reply, Call<v1::GetHeadResponse>(v1::GetHeadRequest()));
  return Examine(reply.head());
}

absl::Status Client::Examine(const v1::Head& head) {
  if (history_changed_) return absl::OkStatus();
  ASSIGN_OR_RETURN(const std::optional<std::string> complaint, witness().Examine(head));
  history_changed_ = complaint.has_value();
  if (complaint && warn_) WarnOfChangedHistory(campaign_.campaign().id(), *complaint, err());
  return absl::OkStatus();
}

void Client::Saw(const v1::ShownEntry& entry) {
  const absl::StatusOr<v1::Head> seen = witness().LastSeen();
  if (seen.ok() && Extended(*seen, entry.inner_hash()).hash() == entry.hash()) {
    witness().Accept(HeadAt(entry)).IgnoreError();
  }
}

LastSeen& Client::last_seen() {
  if (!last_seen_) {
    last_seen_.emplace(connection_->link(), campaign_.campaign().id(), campaign_.head().number());
  }
  return *last_seen_;
}

// What was fetched after `Open` is at least as new as the head that came with that.
void Client::ShowedPart(int64_t entry) {
  entry = std::max(entry, campaign_.head().number());
  last_seen().Looked(entry, entry);
}

void Client::ShowedAll(int64_t entry) {
  last_seen().Looked(0, std::max(entry, campaign_.head().number()));
}

// A drafted order has no number.
void Client::ShowedReply(const google::protobuf::RepeatedPtrField<v1::ShownEntry>& entries) {
  int64_t through = campaign_.head().number();
  for (const v1::ShownEntry& entry : entries) through = std::max(through, entry.number());
  const bool numbered = !entries.empty() && !entries[0].draft();
  last_seen().Replied(numbered ? entries[0].number() - 1 : through, through);
}

void Client::Finish() {
  if (!campaign_.has_campaign() || !connection_->wrote()) return;
  // The command has succeeded whatever comes of this; it may even have revoked its own token.
  connection_->StopRetrying();
  CheckHistory().IgnoreError();
}

}  // namespace muster::cli
