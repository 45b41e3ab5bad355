#include <algorithm>

#include "cli/args/common_options.h"
#include "cli/commands/registry.h"
#include "cli/output/table.h"
#include "muster/v1/member_service.pb.h"
#include "text/proto_names.h"

namespace muster::cli {
namespace {

class ConfirmMembersCommand : public Command {
 public:
  void Declare(ArgParser& parser) override {
    parser.List("--revoke MEMBER", revoke_, "One whose token must not work again; may be repeated");
    consent_.Declare(parser);
    parser.Example("muster confirm-members --revoke chaos");
  }

  absl::Status Run(Client& client) override {
    RETURN_IF_ERROR(client.Open());
    v1::ConfirmMembersRequest request;
    for (const std::string& member : revoke_) request.add_revoke(member);
    if (!consent_.given()) {
      request.set_validate_only(true);
      ASSIGN_OR_RETURN(const auto preview, client.Call<v1::ConfirmMembersResponse>(request));
      if (!client.json()) RETURN_IF_ERROR(PrintWaitingMembers(preview, client));
      RETURN_IF_ERROR(consent_.Ask(
          "A token that was revoked after the backup will work again, unless --revoke names it",
          "Confirm them?", client));
      request.set_validate_only(false);
      request.set_expected_head(client.campaign().head().number());
    }
    ASSIGN_OR_RETURN(const auto reply, client.Call<v1::ConfirmMembersResponse>(request));
    return PrintWritten(reply, client);
  }

 private:
  static absl::Status PrintWaitingMembers(const v1::ConfirmMembersResponse& preview,
                                          Client& client) {
    ASSIGN_OR_RETURN(const auto all,
                     client.Call<v1::ListMembersResponse>(v1::ListMembersRequest()));
    TablePrinter printer({"member", "role", "seat", "name", "token"});
    for (const v1::Member& member : all.members()) {
      if (!member.unconfirmed()) continue;
      const bool revoked = std::ranges::any_of(preview.entries(), [&](const v1::ShownEntry& entry) {
        return entry.record().revoked().member() == member.id();
      });
      printer.Add(
          {member.id(), IdOfEnum(member.role()), member.seat(), member.name(),
           revoked ? TableCell("will be revoked", Style::kRed) : TableCell("will work again")});
    }
    printer.Print(client.out());
    return absl::OkStatus();
  }

  std::vector<std::string> revoke_;
  ConsentOption consent_;
};

}  // namespace

std::unique_ptr<Command> MakeConfirmMembers() { return std::make_unique<ConfirmMembersCommand>(); }

}  // namespace muster::cli
