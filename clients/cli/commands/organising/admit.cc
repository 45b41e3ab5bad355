#include "absl/strings/str_cat.h"
#include "cli/args/common_options.h"
#include "cli/commands/registry.h"
#include "muster/v1/member_service.pb.h"

namespace muster::cli {
namespace {

class AdmitCommand : public Command {
 public:
  void Declare(ArgParser& parser) override {
    parser.List("MEMBER", members_, "Who to let in, as `muster members` lists them");
    parser.Flag("--all", all_, "Or everyone who has asked for a seat");
    parser.Text("--seat SEAT", *request_.mutable_seat(),
                "A seat that is there already, in place of a new one");
    parser.Example("muster admit ada bea");
    parser.Example("muster admit cy --seat chaos");
  }

  absl::Status Run(Client& client) override {
    if (all_ == !members_.empty())
      return BadUsage("name those to let in, or else give --all", "muster members");
    RETURN_IF_ERROR(client.Open());
    request_.mutable_members()->Assign(members_.begin(), members_.end());
    if (all_) RETURN_IF_ERROR(NameAllWhoWait(client));
    ASSIGN_OR_RETURN(const auto reply, client.Call<v1::AdmitResponse>(request_));
    if (client.json()) return client.PrintJson(reply);
    for (const v1::Member& member : reply.members()) {
      client.out().PrintWrapped(
          absl::StrCat(member.name(), " now plays the seat ", member.seat(), "."));
    }
    return absl::OkStatus();
  }

 private:
  absl::Status NameAllWhoWait(Client& client) {
    ASSIGN_OR_RETURN(const auto listed,
                     client.Call<v1::ListMembersResponse>(v1::ListMembersRequest()));
    for (const v1::Member& member : listed.members()) {
      if (member.waiting() && !member.revoked()) request_.add_members(member.id());
    }
    if (!request_.members().empty()) return absl::OkStatus();
    return Refuse("NOT_WAITING", "nobody is waiting for a seat").Try("muster invite --open");
  }

  v1::AdmitRequest request_;
  std::vector<std::string> members_;
  bool all_ = false;
};

}  // namespace

std::unique_ptr<Command> MakeAdmit() { return std::make_unique<AdmitCommand>(); }

}  // namespace muster::cli
