#include "cli/client.h"

#include <algorithm>
#include <filesystem>
#include <utility>

#include "absl/strings/ascii.h"
#include "cli/output/json.h"
#include "muster/v1/ledger_service.pb.h"
#include "text/names.h"
#include "text/unicode.h"

namespace muster::cli {
namespace {

// So that a later link with another pin cannot draw the tokens of earlier ones to another key.
ServerAddress WithOwnPin(ServerAddress server, const LoginLink& login) {
  if (login.server.tls) server.pin = login.server.pin;
  return server;
}

}  // namespace

void GlobalOptions::Declare(ArgParser& parser) {
  parser.Heading("Options of every command");
  parser.Flag("--json", json, "Print the result as JSON");
  parser.Text("--campaign NAME", campaign, "The campaign [MUSTER_CAMPAIGN]");
  parser.Text("--server HOST:PORT", server, "The server [MUSTER_SERVER]");
  parser.Text("--token TOKEN", token, "Who you are [MUSTER_TOKEN]");
  parser.Flag("--tls", tls, "Use TLS, as a musters:// address does");
  parser.Text("--tls-ca FILE", tls_ca, "Use TLS, and trust this authority [MUSTER_TLS_CA]");
}

void GlobalOptions::ReadEnvironment() {
  for (const auto& [value, name] : {std::pair{&server, "MUSTER_SERVER"},
                                    {&token, "MUSTER_TOKEN"},
                                    {&campaign, "MUSTER_CAMPAIGN"},
                                    {&tls_ca, "MUSTER_TLS_CA"}}) {
    if (value->empty()) *value = ValidUtf8(GetEnv(name));
  }
  absl::StripAsciiWhitespace(&token);
}

absl::Status Client::PrintJson(const google::protobuf::Message& message) {
  return PrintJson(ToJson(message));
}

absl::Status Client::PrintJson(const JsonValue& json) {
  out().Write(JsonText(json) + "\n");
  return out().Flush();
}

ServerAddress Client::WithTlsFlags(ServerAddress server) const {
  server.tls |= options_.tls || !options_.tls_ca.empty();
  if (!options_.tls_ca.empty()) {
    std::error_code unknown;
    server.ca_file = std::filesystem::absolute(options_.tls_ca, unknown);
  }
  return server;
}

absl::StatusOr<ServerAddress> Client::ServerInUse(const Config& config) const {
  const std::string& named = options_.server.empty() ? config.address : options_.server;
  ASSIGN_OR_RETURN(ServerAddress server, named.empty() ? ServerAddress() : ParseServer(named));
  if (!server.pin.empty()) return server;
  // If any login to this server uses TLS, so does every call to it.
  for (const LoginLink& login : config.logins) {
    if (login.server.address == server.address && login.server.tls) server = login.server;
  }
  return WithTlsFlags(server);
}

absl::StatusOr<LoginLink> Client::Resolve(const Config& config, const std::string& campaign) const {
  ASSIGN_OR_RETURN(const ServerAddress server, ServerInUse(config));
  if (!logged_in()) {
    if (!IsToken(options_.token)) return BadUsage("the token holds characters that no token has");
    return LoginLink{server, campaign, options_.token};
  }
  // Only logins to this very server are considered, so that no token is sent to another.
  if (const LoginLink* login = config.Find(server.address, campaign)) {
    return LoginLink{WithOwnPin(server, *login), login->campaign, login->token};
  }
  if (const LoginLink* owner = config.Find(server.address, "")) {
    return LoginLink{WithOwnPin(server, *owner), campaign, owner->token};
  }
  std::vector<std::string> others;
  for (const LoginLink& login : config.logins) {
    if (login.server.address == server.address) others.push_back(login.campaign);
  }
  std::string hint = "muster login LINK, with the link from your organiser";
  if (const auto meant = NearMiss(campaign, others)) hint = "muster use " + *meant;
  if (campaign.empty() && !others.empty()) hint = "muster use " + others.back();
  return Refusal(absl::StatusCode::kUnauthenticated, "NO_LOGIN",
                 "you are not logged in to " + (campaign.empty() ? "" : campaign + " at ") +
                     server.address)
      .Try(hint);
}

absl::Status Client::Connect() {
  ASSIGN_OR_RETURN(const Config config, LoadConfig());
  absl::StatusOr<LoginLink> link = Resolve(config, "");
  if (absl::IsUnauthenticated(link.status())) {
    const std::string& campaign = options_.campaign.empty() ? config.campaign : options_.campaign;
    if (auto member = Resolve(config, campaign); member.ok()) link = member;
  }
  RETURN_IF_ERROR(link.status());
  UseLink(*link);
  return absl::OkStatus();
}

absl::Status Client::Open() {
  ASSIGN_OR_RETURN(const Config config, LoadConfig());
  ASSIGN_OR_RETURN(const ServerAddress server, ServerInUse(config));
  const bool from_config = options_.campaign.empty() && server.address == config.address;
  ASSIGN_OR_RETURN(LoginLink link,
                   Resolve(config, from_config ? config.campaign : options_.campaign));
  absl::Status status = Open(link);
  // A member's token names its own campaign, and outranks the config as any flag or variable does.
  if (from_config && !logged_in() &&
      (absl::IsPermissionDenied(status) || absl::IsNotFound(status))) {
    link.campaign.clear();
    if (Open(link).ok()) return absl::OkStatus();
  }
  return status;
}

absl::Status Client::Open(const LoginLink& link) {
  UseLink(link);
  ASSIGN_OR_RETURN(campaign_, Call<v1::GetCampaignResponse>(v1::GetCampaignRequest()));
  return fail_fast_ ? absl::OkStatus() : CheckHead(campaign_.head());
}

void Client::UseLink(const LoginLink& link) {
  connection_ = std::make_unique<ServerConnection>(link);
  last_seen_.reset();
  if (fail_fast_) connection_->StopRetrying();
}

absl::Status Client::CheckHistory() {
  ASSIGN_OR_RETURN(const auto reply, Call<v1::GetHeadResponse>(v1::GetHeadRequest()));
  return CheckHead(reply.head());
}

absl::Status Client::CheckHead(const v1::Head& head) {
  if (history_changed_) return absl::OkStatus();
  ASSIGN_OR_RETURN(const std::optional<std::string> problem,
                   known_fingerprints().CheckExtends(head));
  history_changed_ = problem.has_value();
  if (problem && warn_) WarnOfChangedHistory(campaign_.campaign().id(), *problem, err());
  return absl::OkStatus();
}

void Client::RememberEntry(const v1::ShownEntry& entry) {
  const absl::StatusOr<v1::Head> seen = known_fingerprints().Latest();
  if (seen.ok() && Extended(*seen, entry.inner_hash()).hash() == entry.hash()) {
    known_fingerprints().Accept(HeadAt(entry)).IgnoreError();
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
