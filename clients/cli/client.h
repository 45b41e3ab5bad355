// What every command works with: the console, the connection and the campaign in use.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "cli/args/parser.h"
#include "cli/config/last_seen.h"
#include "cli/config/logins.h"
#include "cli/errors.h"
#include "cli/net/connection.h"
#include "cli/output/console.h"
#include "cli/verify/known_fingerprints.h"
#include "json/json.h"
#include "muster/v1/campaign_service.pb.h"

namespace muster::cli {

// The options that every command takes.
struct GlobalOptions {
  std::string server;
  std::string token;
  std::string campaign;
  std::string tls_ca;
  bool tls = false;
  bool json = false;

  void Declare(ArgParser& parser);
  // Fills what no flag gave from MUSTER_SERVER and its like.
  void ReadEnvironment();
};

class Client {
 public:
  Client(GlobalOptions options, Console& console)
      : options_(std::move(options)), console_(console) {}

  Console& console() { return console_; }
  Output& out() { return console_.out(); }
  Output& err() { return console_.err(); }
  const GlobalOptions& options() const { return options_; }
  bool json() const { return options_.json; }

  // Prints the whole result of a command that was given --json.
  absl::Status PrintJson(const google::protobuf::Message& message);
  absl::Status PrintJson(const JsonValue& json);

  // Each of these picks the server and the token. Call one before making any request.

  // For a command about the server as a whole, which prefers the owner's login.
  absl::Status Connect();
  // For a command about the campaign in use. It warns if the campaign's history has changed.
  absl::Status Open();
  absl::Status Open(const LoginLink& link);

  // The server, token and campaign that flags, the environment and the config lead to.
  absl::StatusOr<LoginLink> Resolve(const Config& config, const std::string& campaign) const;
  absl::StatusOr<ServerAddress> ServerInUse(const Config& config) const;
  // `server`, with what the flags say of TLS.
  ServerAddress WithTlsFlags(ServerAddress server) const;

  ServerConnection& connection() { return *connection_; }
  template <typename Reply>
  absl::StatusOr<Reply> Call(const google::protobuf::Message& request) {
    return connection_->Call<Reply>(request);
  }

  // Whether the token is a stored one, and not a flag's or the environment's.
  bool logged_in() const { return options_.token.empty(); }

  // After `Open`: the campaign as it was then.
  const v1::GetCampaignResponse& campaign() const { return campaign_; }
  KnownFingerprints known_fingerprints() { return {*connection_, campaign_.campaign().id()}; }
  bool history_changed() const { return history_changed_; }
  // Warns, once, unless the log as it is now extends the one last seen.
  absl::Status CheckHistory();
  // Remembers an entry that came in a stream, if it is the next link of the chain last seen.
  void RememberEntry(const v1::ShownEntry& entry);
  void SuppressHistoryWarning() { warn_ = false; }

  // After `Open`: how much of the campaign this user has been shown.
  LastSeen& last_seen();
  // A command that shows the present game calls one of these, so that the next can send
  // `last_seen`. `entry` is that of its view, if it has one.
  void ShowedPart(int64_t entry = 0);
  void ShowedAll(int64_t entry);
  void ShowedReply(const google::protobuf::RepeatedPtrField<v1::ShownEntry>& entries);

  // For completion, where no answer is better than a late one: calls are tried once, and the
  // history is not checked.
  void FailFast() { fail_fast_ = true; }

  // Remembers what this command wrote, so that the user is warned if it is later lost.
  void Finish();

 private:
  void UseLink(const LoginLink& link);
  absl::Status CheckHead(const v1::Head& head);

  GlobalOptions options_;
  Console& console_;
  std::unique_ptr<ServerConnection> connection_;
  v1::GetCampaignResponse campaign_;
  std::optional<LastSeen> last_seen_;
  bool history_changed_ = false;
  bool warn_ = true;
  bool fail_fast_ = false;
};

}  // namespace muster::cli
