#include "absl/strings/str_cat.h"
#include "cli/commands/registry.h"
#include "cli/output/text.h"
#include "muster/v1/bulletin_service.pb.h"
#include "text/english.h"

namespace muster::cli {
namespace {

class BulletinCommand : public Command {
 public:
  void Declare(ArgParser& parser) override {
    parser.Number("--turn N", turn_, "The turn; otherwise the present one");
    parser.Number("--message N", message_, "Only this one of its messages");
    parser.Example("muster bulletin --turn 3");
    parser.Example("muster bulletin --message 2 | wl-copy");
  }

  absl::Status Run(Client& client) override {
    RETURN_IF_ERROR(client.Open());
    v1::GetBulletinRequest request;
    if (turn_) request.set_turn(*turn_);
    ASSIGN_OR_RETURN(auto reply, client.Call<v1::GetBulletinResponse>(request));
    if (message_) RETURN_IF_ERROR(KeepOneMessage(reply));
    if (!turn_) client.ShowedPart();
    if (client.json()) return client.PrintJson(reply);
    for (int i = 0; i < reply.messages_size(); ++i) {
      // A forum takes the whole in one post, and does not show a comment.
      if (i > 0) {
        client.out().Write(
            absl::StrCat("\n<!-- message ", i + 1, " of ", reply.messages_size(), " -->\n\n"));
      }
      client.out().Write(StripControlsKeepingLines(reply.messages(i)) + "\n");
    }
    return absl::OkStatus();
  }

 private:
  absl::Status KeepOneMessage(v1::GetBulletinResponse& reply) const {
    if (*message_ < 1 || *message_ > reply.messages_size()) {
      return Unknown("UNKNOWN_MESSAGE", "there is no message ", *message_, "; this bulletin has ",
                     Count(reply.messages_size(), "message"))
          .Try("muster bulletin");
    }
    std::string kept = reply.messages(*message_ - 1);
    reply.clear_messages();
    reply.add_messages(std::move(kept));
    return absl::OkStatus();
  }

  std::optional<int32_t> turn_;
  std::optional<int32_t> message_;
};

}  // namespace

std::unique_ptr<Command> MakeBulletin() { return std::make_unique<BulletinCommand>(); }

}  // namespace muster::cli
