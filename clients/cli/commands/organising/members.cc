#include "cli/args/common_options.h"
#include "cli/commands/registry.h"
#include "cli/output/json.h"
#include "cli/output/table.h"
#include "muster/v1/member_service.pb.h"

namespace muster::cli {
namespace {

Item TokenState(const v1::Member& member) {
  if (member.revoked()) return {"revoked", Ink::kRed};
  return member.unconfirmed() ? Item("waiting", Ink::kYellow) : Item("valid");
}

class MembersCommand : public Command {
 public:
  void Declare(Syntax& syntax) override { format_.Declare(syntax); }

  absl::Status Run(Client& client) override {
    RETURN_IF_ERROR(client.Open());
    ASSIGN_OR_RETURN(const auto reply,
                     client.Call<v1::ListMembersResponse>(v1::ListMembersRequest()));
    Grid grid({"member", "role", "seat", "name", "token"});
    for (const v1::Member& member : reply.members()) {
      grid.Add(
          {member.id(), IdOfEnum(member.role()), member.seat(), member.name(), TokenState(member)});
    }
    return format_.Print(grid, reply, client);
  }

 private:
  FormatOption format_;
};

}  // namespace

std::unique_ptr<Command> MakeMembers() { return std::make_unique<MembersCommand>(); }

}  // namespace muster::cli
