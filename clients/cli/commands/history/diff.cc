#include "cli/output/diff.h"

#include "absl/strings/strip.h"
#include "cli/args/common_options.h"
#include "cli/commands/registry.h"
#include "cli/output/text.h"
#include "muster/v1/play_service.pb.h"

namespace muster::cli {
namespace {

absl::StatusOr<v1::Moment> ParseMoment(const std::string& word) {
  v1::Moment moment;
  if (word == "now") return moment;
  absl::string_view digits = word;
  const bool turn = absl::ConsumePrefix(&digits, "turn:");
  const std::optional<int64_t> number = ParseNumber(digits);
  if (!number || !std::in_range<int32_t>(*number)) {
    return BadUsage("\"" + word + "\" is not an entry's number, turn:N or now");
  }
  if (turn) {
    moment.set_turn(static_cast<int32_t>(*number));
  } else {
    moment.set_entry(*number);
  }
  return moment;
}

class DiffCommand : public Command {
 public:
  void Declare(ArgParser& parser) override {
    parser.Text("BEFORE", before_, "An entry, or turn:N for the end of a turn").Required();
    parser.Text("AFTER", after_, "Likewise; otherwise now");
    parser.Flag("--full", full_, "Spell out the rows that are otherwise only counted");
    DeclareSeenBy(parser, *request_.mutable_seen_by());
    parser.Example("muster diff 14 31");
    parser.Example("muster diff turn:2 turn:3");
  }

  absl::Status Run(Client& client) override {
    ASSIGN_OR_RETURN(*request_.mutable_before(), ParseMoment(before_));
    ASSIGN_OR_RETURN(*request_.mutable_after(), ParseMoment(after_));
    RETURN_IF_ERROR(client.Open());
    ASSIGN_OR_RETURN(const auto reply, client.Call<v1::CompareResponse>(request_));
    if (after_ == "now") client.ShowedPart();
    if (client.json()) return client.PrintJson(reply.comparison());
    PrintChanges(reply.comparison(), client.out(), full_ ? MinorRows::kList : MinorRows::kCount);
    return absl::OkStatus();
  }

 private:
  std::string before_;
  std::string after_ = "now";
  bool full_ = false;
  v1::CompareRequest request_;
};

}  // namespace

std::unique_ptr<Command> MakeDiff() { return std::make_unique<DiffCommand>(); }

}  // namespace muster::cli
