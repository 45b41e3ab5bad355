#include "cli/args/common_options.h"
#include "cli/commands/registry.h"
#include "cli/output/table.h"
#include "muster/v1/member_service.pb.h"
#include "text/proto_names.h"

namespace muster::cli {
namespace {

TableCell TokenState(const v1::Member& member) {
  if (member.revoked()) return {"revoked", Style::kRed};
  if (member.waiting()) return {"asks for a seat", Style::kYellow};
  return member.unconfirmed() ? TableCell("waiting", Style::kYellow) : TableCell("valid");
}

class MembersCommand : public Command {
 public:
  void Declare(ArgParser& parser) override { format_.Declare(parser); }

  absl::Status Run(Client& client) override {
    RETURN_IF_ERROR(client.Open());
    ASSIGN_OR_RETURN(const auto reply,
                     client.Call<v1::ListMembersResponse>(v1::ListMembersRequest()));
    TablePrinter printer({"member", "role", "seat", "name", "token"});
    for (const v1::Member& member : reply.members()) {
      printer.Add({member.id(),
                   member.open_invitation() || member.waiting() ? "" : IdOfEnum(member.role()),
                   member.seat(), member.name(), TokenState(member)});
    }
    return format_.Print(printer, reply, client);
  }

 private:
  FormatOption format_;
};

}  // namespace

std::unique_ptr<Command> MakeMembers() { return std::make_unique<MembersCommand>(); }

}  // namespace muster::cli
