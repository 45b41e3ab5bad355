#include "absl/strings/escaping.h"
#include "cli/args/common_options.h"
#include "cli/commands/registry.h"
#include "muster/v1/play_service.pb.h"

namespace muster::cli {
namespace {

class DigestCommand : public Command {
 public:
  void Declare(ArgParser& parser) override {
    when_.Declare(parser);
    DeclareSeenBy(parser, *request_.mutable_seen_by());
  }

  absl::Status Run(Client& client) override {
    RETURN_IF_ERROR(client.Open());
    *request_.mutable_at() = when_.moment();
    ASSIGN_OR_RETURN(const auto reply, client.Call<v1::GetDigestResponse>(request_));
    if (client.json()) return client.PrintJson(reply);
    client.out().Print({absl::BytesToHexString(reply.digest())});
    return absl::OkStatus();
  }

 private:
  v1::GetDigestRequest request_;
  MomentOption when_;
};

}  // namespace

std::unique_ptr<Command> MakeDigest() { return std::make_unique<DigestCommand>(); }

}  // namespace muster::cli
