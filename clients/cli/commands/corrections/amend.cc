#include "absl/strings/str_cat.h"
#include "cli/args/common_options.h"
#include "cli/commands/registry.h"
#include "cli/input/confirm_correction.h"
#include "cli/output/text.h"

namespace muster::cli {
namespace {

class AmendCommand : public Command {
 public:
  void Declare(ArgParser& parser) override {
    parser.Number("ENTRY", entry_, "The entry with the slip").Required();
    parser.List("KEY=VALUE", changes_, "The fields to change; KEY= clears one");
    parser.Number("--order N", order_,
                  "One of the sealed orders that it sent, as `show` lists them");
    parser.Flag("--drop", drop_, "Drop the command instead");
    parser.List("--drop-later ENTRIES", drop_later_, "Later entries to drop: 31,32");
    parser.Text("--dice FACES", dice_, "Real dice, for rolls that were never made");
    correction_.Declare(parser);
    parser.Example("muster amend 14 to=kislev --reason \"Ada said Kislev\"");
  }

  absl::Status Run(Client& client) override {
    v1::AmendRequest request;
    request.set_entry(entry_.value_or(0));
    if (changes_.empty() != drop_) {
      return BadUsage("an amendment takes either KEY=VALUE or --drop",
                      absl::StrCat("muster show ", request.entry(), ", for the command's keys"));
    }
    ASSIGN_OR_RETURN(*request.mutable_changes(), ParsePairs(changes_));
    request.set_drop(drop_);
    if (order_.value_or(1) < 1) return BadUsage("an entry's orders are numbered from 1");
    request.set_order(order_.value_or(0));
    for (const std::string& word : SplitAtCommas(drop_later_)) {
      const std::optional<int64_t> later = ParseNumber(word);
      if (!later) return BadUsage("--drop-later takes entry numbers, not \"" + word + "\"");
      request.add_drop_later(*later);
    }
    ASSIGN_OR_RETURN(const std::vector<int32_t> faces, ParseDice(dice_));
    request.mutable_dice()->Add(faces.begin(), faces.end());
    return correction_.Make(request, client);
  }

 private:
  std::optional<int64_t> entry_;
  std::optional<int32_t> order_;
  std::vector<std::string> changes_;
  bool drop_ = false;
  std::vector<std::string> drop_later_;
  std::string dice_;
  Correction correction_;
};

}  // namespace

std::unique_ptr<Command> MakeAmend() { return std::make_unique<AmendCommand>(); }

}  // namespace muster::cli
