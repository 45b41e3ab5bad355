#include "cli/commands/registry.h"
#include "cli/net/shared_address.h"
#include "cli/output/json.h"
#include "muster/v1/notification_service.pb.h"

namespace muster::cli {
namespace {

class RemindersCommand : public Command {
 public:
  void Declare(ArgParser& parser) override {
    parser.Text("--discord ID|off", discord_id_,
                "Your Discord user id, to be mentioned when you are awaited");
    parser.OneOf("--calendar CHANGE", calendar_, {"on", "new", "off"},
                 "Give your calendar an address, replace that, or end it");
    parser.Example("muster reminders --discord 80351110224678912 --calendar on");
  }

  absl::Status Run(Client& client) override {
    RETURN_IF_ERROR(client.Open());
    ASSIGN_OR_RETURN(const SharedAddress shared, FindSharedAddress(client.connection()));
    ASSIGN_OR_RETURN(const v1::Reminders reminders,
                     discord_id_.empty() && calendar_.empty() ? Get(client) : Set(client));
    const std::string& path = reminders.calendar_path();
    const std::string calendar = path.empty() ? "" : shared.UrlOf(path);
    if (client.json()) {
      JsonObject json = ToJson(reminders).as_object();
      json["calendar"] = calendar;
      return client.PrintJson(json);
    }
    const std::string& id = reminders.discord_id();
    client.out().Print({{"Discord id: ", Style::kBold}, id.empty() ? "none" : id});
    client.out().Print({{"Calendar: ", Style::kBold}, calendar.empty() ? "none" : calendar});
    return absl::OkStatus();
  }

 private:
  static absl::StatusOr<v1::Reminders> Get(Client& client) {
    ASSIGN_OR_RETURN(const auto reply,
                     client.Call<v1::GetRemindersResponse>(v1::GetRemindersRequest()));
    return reply.reminders();
  }

  absl::StatusOr<v1::Reminders> Set(Client& client) const {
    v1::SetRemindersRequest request;
    if (!discord_id_.empty()) request.set_discord_id(discord_id_ == "off" ? "" : discord_id_);
    if (calendar_ == "on") request.set_calendar(v1::CALENDAR_CHANGE_ON);
    if (calendar_ == "new") request.set_calendar(v1::CALENDAR_CHANGE_REPLACE);
    if (calendar_ == "off") request.set_calendar(v1::CALENDAR_CHANGE_OFF);
    ASSIGN_OR_RETURN(const auto reply, client.Call<v1::SetRemindersResponse>(request));
    return reply.reminders();
  }

  std::string discord_id_;
  std::string calendar_;
};

}  // namespace

std::unique_ptr<Command> MakeReminders() { return std::make_unique<RemindersCommand>(); }

}  // namespace muster::cli
