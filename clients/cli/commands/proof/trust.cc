#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "cli/commands/registry.h"

namespace muster::cli {
namespace {

class TrustCommand : public Command {
 public:
  absl::Status Run(Client& client) override {
    client.SuppressHistoryWarning();
    RETURN_IF_ERROR(client.Open());
    const v1::Head& head = client.campaign().head();
    ASSIGN_OR_RETURN(const v1::Head seen, client.known_fingerprints().Latest());
    if (client.history_changed()) RETURN_IF_ERROR(client.known_fingerprints().Accept(head));
    if (client.json()) return client.PrintJson(head);

    Output& out = client.out();
    if (!client.history_changed()) {
      out.PrintWrapped("The history extends all that you have seen; there is nothing to accept.");
      return absl::OkStatus();
    }
    // The old fingerprint is the only evidence of what was lost, so it is shown a last time.
    out.Print({absl::StrCat("Forgot   ", seen.number(), " ", absl::BytesToHexString(seen.hash()))});
    out.Print({absl::StrCat("Accepted ", head.number(), " ", absl::BytesToHexString(head.hash()))});
    return absl::OkStatus();
  }
};

}  // namespace

std::unique_ptr<Command> MakeTrust() { return std::make_unique<TrustCommand>(); }

}  // namespace muster::cli
