#include "absl/strings/str_cat.h"
#include "cli/args/common_options.h"
#include "cli/commands/registry.h"
#include "cli/output/diff.h"
#include "cli/output/entries.h"
#include "muster/v1/ledger_service.pb.h"
#include "muster/v1/play_service.pb.h"

namespace muster::cli {
namespace {

class ReplayCommand : public Command {
 public:
  void Declare(ArgParser& parser) override {
    parser.Number("--turn N", turn_, "The turn; otherwise the present one");
    parser.Flag("--void", with_void_, "Include void entries");
    parser.Flag("--step", step_, "Wait for Enter after each entry, and show what it changed");
    DeclareSeenBy(parser, seen_by_);
    parser.Example("muster replay --turn 3 --as chaos");
  }

  absl::Status Run(Client& client) override {
    RETURN_IF_ERROR(client.Open());
    ASSIGN_OR_RETURN(const int32_t turn, Turn(client));
    v1::ListEntriesRequest request;
    request.set_turn(turn);
    request.set_with_void(with_void_);
    request.set_seen_by(seen_by_);
    ASSIGN_OR_RETURN(const auto reply, client.Call<v1::ListEntriesResponse>(request));
    if (reply.entries().empty()) {
      return Unknown("UNKNOWN_TURN", "no entry stands in turn ", turn).Try("muster log --void");
    }
    const int64_t before = reply.entries(0).number() - 1;
    if (client.json()) {
      client.last_seen().Looked(before, reply.entries().rbegin()->number());
      return client.PrintJson(reply);
    }
    int64_t shown = before;
    for (const v1::ShownEntry& entry : reply.entries()) {
      if (&entry != &reply.entries(0)) {
        if (!step_ || !client.console().interactive()) {
          client.out().PrintBlankLine();
        } else if (const auto answer = client.console().Ask("Enter for the next, q to stop>");
                   !answer.ok() || *answer == "q") {
          break;
        }
      }
      PrintInFull(entry, client.out());
      shown = entry.number();
      if (step_ && entry.parent() != 0) RETURN_IF_ERROR(PrintWhatItChanged(entry, client));
    }
    client.last_seen().Looked(before, shown);
    return absl::OkStatus();
  }

 private:
  absl::StatusOr<int32_t> Turn(Client& client) const {
    if (turn_) return *turn_;
    ASSIGN_OR_RETURN(const auto reply, client.Call<v1::GetViewResponse>(v1::GetViewRequest()));
    return reply.view().turn();
  }

  absl::Status PrintWhatItChanged(const v1::ShownEntry& entry, Client& client) const {
    v1::CompareRequest request;
    request.mutable_before()->set_entry(entry.parent());
    request.mutable_after()->set_entry(entry.number());
    request.set_seen_by(seen_by_);
    ASSIGN_OR_RETURN(const auto reply, client.Call<v1::CompareResponse>(request));
    PrintChanges(reply.comparison(), client.out());
    return absl::OkStatus();
  }

  std::optional<int32_t> turn_;
  bool with_void_ = false;
  bool step_ = false;
  std::string seen_by_;
};

}  // namespace

std::unique_ptr<Command> MakeReplay() { return std::make_unique<ReplayCommand>(); }

}  // namespace muster::cli
