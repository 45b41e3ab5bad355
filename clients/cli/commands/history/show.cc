#include <algorithm>

#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "cli/args/common_options.h"
#include "cli/commands/registry.h"
#include "cli/output/entries.h"
#include "muster/v1/ledger_service.pb.h"

namespace muster::cli {
namespace {

class ShowCommand : public Command {
 public:
  void Declare(ArgParser& parser) override {
    parser.Number("ENTRY", number_, "The entry's number").Required();
    DeclareSeenBy(parser, *request_.mutable_seen_by());
  }

  absl::Status Run(Client& client) override {
    request_.set_number(number_.value_or(0));
    RETURN_IF_ERROR(client.Open());
    ASSIGN_OR_RETURN(const auto reply, client.Call<v1::GetEntryResponse>(request_));
    const v1::ShownEntry& entry = reply.entry();
    client.last_seen().Looked(entry.number() - 1, entry.number());
    if (client.json()) return client.PrintJson(entry);
    PrintInFull(entry, client.out());
    client.out().Print({{"  hash     " + absl::BytesToHexString(entry.hash()), Style::kDim}});
    if (!std::ranges::all_of(entry.attachments(), &v1::Attachment::withdrawn)) {
      client.out().PrintWrapped(absl::StrCat("To save a file: muster attachment ", entry.number()));
    }
    return absl::OkStatus();
  }

 private:
  std::optional<int64_t> number_;
  v1::GetEntryRequest request_;
};

}  // namespace

std::unique_ptr<Command> MakeShow() { return std::make_unique<ShowCommand>(); }

}  // namespace muster::cli
