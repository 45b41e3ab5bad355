#include "absl/time/clock.h"
#include "cli/commands/registry.h"
#include "cli/output/entries.h"
#include "cli/output/text.h"
#include "muster/v1/ledger_service.pb.h"

namespace muster::cli {
namespace {

class WatchCommand : public Command {
 public:
  void Declare(ArgParser& parser) override {
    parser.Number("--after ENTRY", after_, "Start after this entry, and not from now");
    parser.Example("muster watch --after 0 --json     every entry, a line of JSON for each");
  }

  absl::Status Run(Client& client) override {
    RETURN_IF_ERROR(client.Open());
    // The client keeps its own place, so that a new stream starts exactly where the last one broke.
    request_.set_after(after_.value_or(client.campaign().head().number()));
    if (client.err().is_terminal()) {
      client.err().PrintWrapped(
          {"Watching " + client.campaign().campaign().name() + ". Ctrl-C stops.", Style::kDim});
    }
    while (true) {
      absl::Status ended = client.connection().Download<v1::WatchResponse>(
          request_, [&](const auto& reply) { return Show(reply.entry(), client); });
      if (!ended.ok() && !IsTemporary(ended)) return ended;
      RETURN_IF_ERROR(AwaitServer(client));
    }
  }

 private:
  absl::Status Show(const v1::ShownEntry& entry, Client& client) {
    request_.set_after(entry.number());
    client.RememberEntry(entry);
    client.last_seen().Looked(entry.number() - 1, entry.number());
    if (client.json()) return client.PrintJson(entry);
    PrintBrief(entry, client.out());
    return client.out().Flush();
  }

  // The server that comes back may have been restored from a backup.
  absl::Status AwaitServer(Client& client) {
    client.err().PrintWrapped({"Lost the server. Waiting for it to come back.", Style::kYellow});
    absl::Status status;
    do {
      absl::SleepFor(absl::Milliseconds(250));
      status = client.CheckHistory();
    } while (IsTemporary(status));
    RETURN_IF_ERROR(status);
    if (client.history_changed()) {
      return CheckFailed("the log cannot be followed on from " + Numbered(request_.after()),
                         "muster log");
    }
    client.err().PrintWrapped({"The server is back.", Style::kGreen});
    return absl::OkStatus();
  }

  std::optional<int64_t> after_;
  v1::WatchRequest request_;
};

}  // namespace

std::unique_ptr<Command> MakeWatch() { return std::make_unique<WatchCommand>(); }

}  // namespace muster::cli
