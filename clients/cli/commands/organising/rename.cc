#include "cli/args/common_options.h"
#include "cli/commands/registry.h"
#include "muster/v1/member_service.pb.h"

namespace muster::cli {
namespace {

class RenameMemberCommand : public Command {
 public:
  void Declare(ArgParser& parser) override {
    parser.Text("MEMBER", *request_.mutable_member(), "As `muster members` lists them, or `me`")
        .Required();
    parser.Text("NAME", *request_.mutable_name(), "The new name").Required();
    parser.Example("muster rename member me \"Ada L\"");
  }

  absl::Status Run(Client& client) override {
    if (request_.member() == "me") request_.clear_member();
    RETURN_IF_ERROR(client.Open());
    ASSIGN_OR_RETURN(const auto reply, client.Call<v1::RenameMemberResponse>(request_));
    return PrintWritten(reply, client);
  }

 private:
  v1::RenameMemberRequest request_;
};

class RenameCampaignCommand : public Command {
 public:
  void Declare(ArgParser& parser) override {
    parser.Text("NAME", *request_.mutable_name(), "The new name; the id and the links stay")
        .Required();
    parser.Example("muster rename campaign \"The Long Winter\"");
  }

  absl::Status Run(Client& client) override {
    RETURN_IF_ERROR(client.Open());
    ASSIGN_OR_RETURN(const auto reply, client.Call<v1::RenameCampaignResponse>(request_));
    return PrintWritten(reply, client);
  }

 private:
  v1::RenameCampaignRequest request_;
};

}  // namespace

std::unique_ptr<Command> MakeRenameMember() { return std::make_unique<RenameMemberCommand>(); }
std::unique_ptr<Command> MakeRenameCampaign() { return std::make_unique<RenameCampaignCommand>(); }

}  // namespace muster::cli
