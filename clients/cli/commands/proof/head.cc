#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "cli/commands/registry.h"
#include "cli/output/text.h"
#include "muster/v1/ledger_service.pb.h"

namespace muster::cli {
namespace {

class HeadCommand : public Command {
 public:
  void Declare(ArgParser& parser) override {
    parser.Number("--at ENTRY", entry_, "The fingerprint as it was at this entry");
    parser.Example("muster head --at 40     to compare with what another member saw");
  }

  absl::Status Run(Client& client) override {
    RETURN_IF_ERROR(client.Open());
    v1::Head head = client.campaign().head();
    if (entry_) {
      ASSIGN_OR_RETURN(head, ComputeHeadAt(*entry_, client));
    }
    if (client.json()) return client.PrintJson(head);
    client.out().Print({absl::StrCat(head.number(), " ", absl::BytesToHexString(head.hash()))});
    return absl::OkStatus();
  }

 private:
  // From the hashes that lead to today's head, so that the answer vouches for today's history.
  static absl::StatusOr<v1::Head> ComputeHeadAt(int64_t entry, Client& client) {
    ASSIGN_OR_RETURN(const auto reply,
                     client.Call<v1::ListHashesResponse>(v1::ListHashesRequest()));
    if (entry < 1 || entry > reply.head().number()) {
      return Unknown("UNKNOWN_ENTRY", "there is no entry " + Numbered(entry) + "; the last is " +
                                          Numbered(reply.head().number()))
          .Try("muster head");
    }
    v1::Head head = ChainOrigin();
    v1::Head wanted;
    for (const std::string& inner_hash : reply.inner_hashes()) {
      head = Extended(head, inner_hash);
      if (head.number() == entry) wanted = head;
    }
    if (head.hash() != reply.head().hash()) {
      return CheckFailed("the entries' hashes do not lead to the fingerprint", "muster audit");
    }
    return wanted;
  }

  std::optional<int64_t> entry_;
};

}  // namespace

std::unique_ptr<Command> MakeHead() { return std::make_unique<HeadCommand>(); }

}  // namespace muster::cli
