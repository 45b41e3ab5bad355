// What every command works with: the console, and the way to the server and the campaign.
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
#include "muster/v1/campaign_service.pb.h"

namespace muster::cli {

// The options that every command takes.
struct Globals {
  std::string server;
  std::string token;
  std::string campaign;
  std::string tls_ca;
  bool tls = false;
  bool json = false;

  void Declare(Syntax& syntax);
  // Fills what no flag gave from MUSTER_SERVER and its like.
  void ReadEnvironment();
};

class Client {
 public:
  Client(Globals globals, Console& console) : globals_(std::move(globals)), console_(console) {}

  Console& console() { return console_; }
  Output& out() { return console_.out(); }
  Output& err() { return console_.err(); }
  const Globals& globals() const { return globals_; }
  bool json() const { return globals_.json; }

  // Prints the whole result of a command that was given --json.
  absl::Status PrintJson(const google::protobuf::Message& message);
  absl::Status PrintJson(const std::string& json);

  // Each of these picks the server and the token, and one of them comes before any call.

  // For a command about the server as a whole, where the owner's login serves best.
  absl::Status Connect();
  // For a command about the campaign in use. It warns if the campaign's history has changed.
  absl::Status Open();
  absl::Status Open(const Link& link);

  // The server, token and campaign that flags, the environment and the config lead to.
  absl::StatusOr<Link> Resolve(const Config& config, const std::string& campaign) const;
  absl::StatusOr<Server> ServerInUse(const Config& config) const;
  // `server`, with what the flags say of TLS.
  Server WithTlsFlags(Server server) const;

  Connection& connection() { return *connection_; }
  template <typename Reply>
  absl::StatusOr<Reply> Call(const google::protobuf::Message& request) {
    return connection_->Call<Reply>(request);
  }

  // Whether the token is a stored one, and not a flag's or the environment's.
  bool logged_in() const { return globals_.token.empty(); }

  // After `Open`: the campaign as it then stood.
  const v1::GetCampaignResponse& campaign() const { return campaign_; }
  Witness witness() { return {*connection_, campaign_.campaign().id()}; }
  bool history_changed() const { return history_changed_; }
  // Warns, once, unless the log as it is now extends the one last seen.
  absl::Status CheckHistory();
  // Remembers an entry that came in a stream, if it is the next link of the chain last seen.
  void Saw(const v1::ShownEntry& entry);
  void SuppressHistoryWarning() { warn_ = false; }

  // After `Open`: how far this person has been shown the campaign.
  LastSeen& last_seen();
  // A command that shows the game as it is now says so, since the next one binds to what was shown.
  // `entry` is that of its view, if it has one.
  void ShowedPart(int64_t entry = 0);
  void ShowedAll(int64_t entry);
  void ShowedReply(const google::protobuf::RepeatedPtrField<v1::ShownEntry>& entries);

  // For completion, where no answer is better than a late one: calls are tried once, and the
  // history is not checked.
  void Hurry() { hurried_ = true; }

  // Remembers what this command wrote, so that its loss would be noticed.
  void Finish();

 private:
  void Dial(const Link& link);
  absl::Status Examine(const v1::Head& head);

  Globals globals_;
  Console& console_;
  std::unique_ptr<Connection> connection_;
  v1::GetCampaignResponse campaign_;
  std::optional<LastSeen> last_seen_;
  bool history_changed_ = false;
  bool warn_ = true;
  bool hurried_ = false;
};

}  // namespace muster::cli
