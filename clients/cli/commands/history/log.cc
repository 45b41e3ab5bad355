#include "cli/args/common_options.h"
#include "cli/commands/registry.h"
#include "cli/output/entries.h"
#include "cli/output/table.h"
#include "muster/v1/ledger_service.pb.h"

namespace muster::cli {
namespace {

class LogCommand : public Command {
 public:
  void Declare(ArgParser& parser) override {
    parser.Number("--turn N", turn_, "Only this turn");
    parser.Text("--seat SEAT", *request_.mutable_seat(), "Only this seat's entries, or referee's");
    parser.Text("--member MEMBER", *request_.mutable_member(), "Only this member's entries");
    parser.Text("--search WORDS", *request_.mutable_search(), "Only entries with all these words");
    parser.Flag("--corrections", only_corrections_, "Only the corrections that stand");
    parser.Flag("--void", with_void_, "Include void entries");
    parser.Number("--after ENTRY", after_, "Only entries after this one");
    parser.Number("--at ENTRY", through_, "Only entries up to this one");
    DeclareSeenBy(parser, *request_.mutable_seen_by());
    format_.Declare(parser);
  }

  absl::Status Run(Client& client) override {
    if (through_.value_or(1) < 1) return BadUsage("entries are numbered from 1");
    if (turn_) request_.set_turn(*turn_);
    request_.set_with_void(with_void_);
    request_.set_only_corrections(only_corrections_);
    request_.set_after(after_.value_or(0));
    request_.set_through(through_.value_or(0));
    RETURN_IF_ERROR(client.Open());
    ASSIGN_OR_RETURN(const auto reply, client.Call<v1::ListEntriesResponse>(request_));
    if (!reply.entries().empty()) {
      const int64_t last = reply.entries().rbegin()->number();
      const int64_t after = turn_ ? reply.entries(0).number() - 1 : request_.after();
      const bool shows_all = request_.seat().empty() && request_.member().empty() &&
                             request_.search().empty() && !only_corrections_;
      client.last_seen().Looked(shows_all ? after : last - 1, last);
    }
    TablePrinter printer({"entry", "turn", "by", "what"});
    for (const v1::ShownEntry& entry : reply.entries()) {
      const bool faint = entry.hidden() || entry.has_voided();
      printer.Add({TableCell::Entry(entry.number()), TableCell::Number(entry.turn()),
                   TableCell(ActorName(entry.actor()),
                             SeatStyle(client.campaign().seats(), entry.actor().seat())),
                   TableCell(EntryText(entry), faint ? Style::kDim : Style::kPlain)});
    }
    return format_.Print(printer, reply, client);
  }

 private:
  v1::ListEntriesRequest request_;
  std::optional<int32_t> turn_;
  std::optional<int64_t> after_;
  std::optional<int64_t> through_;
  bool with_void_ = false;
  bool only_corrections_ = false;
  FormatOption format_;
};

}  // namespace

std::unique_ptr<Command> MakeLog() { return std::make_unique<LogCommand>(); }

}  // namespace muster::cli
