#include "absl/strings/str_cat.h"
#include "cli/args/common_options.h"
#include "cli/commands/registry.h"
#include "cli/input/confirm_correction.h"
#include "cli/input/order_builder.h"
#include "cli/output/text.h"
#include "text/shell_words.h"

namespace muster::cli {
namespace {

// One edit, as it is written after `muster amend` or inside `--and`.
class EditArgs {
 public:
  void Declare(ArgParser& parser) {
    parser.Text("ENTRY", first_,
                "The entry with the slip; with --insert-after, the new command's verb");
    parser.List("KEY=VALUE", pairs_, "The fields to change or to give; KEY= clears one");
    parser.Text("--dice FACES", dice_,
                "The faces that the entry's rolls really had, or the new command's");
    const auto order = parser.Number("--order N", order_,
                                     "One of the sealed orders that it sent, as `show` lists them");
    const auto drop = parser.Flag("--drop", drop_, "Drop the command instead");
    const auto insert =
        parser.Number("--insert-after ENTRY", after_, "Add a forgotten command after this entry");
    insert.Excludes(order).Excludes(drop);
    parser.Text("--as SEAT", seat_, "The seat that the new command is for").Needs(insert);
  }

  absl::StatusOr<v1::Edit> ToEdit() const {
    v1::Edit edit;
    ASSIGN_OR_RETURN(const std::vector<int32_t> faces, ParseDice(dice_));
    edit.mutable_dice()->Add(faces.begin(), faces.end());
    if (after_) {
      if (first_.empty()) return BadUsage("--insert-after needs the verb of the command to add");
      edit.set_entry(*after_);
      ASSIGN_OR_RETURN(*edit.mutable_insert(), (OrderArgs{first_, pairs_, seat_}).ToOrder());
      return edit;
    }
    const std::optional<int64_t> entry = ParseNumber(first_);
    if (!entry)
      return BadUsage("an amendment needs an entry's number, or --insert-after", "muster log");
    if (drop_ ? !pairs_.empty() : pairs_.empty() && faces.empty()) {
      return BadUsage("an amendment takes KEY=VALUE, --dice or --drop",
                      absl::StrCat("muster show ", *entry, ", for the command's keys"));
    }
    if (order_.value_or(1) < 1) return BadUsage("an entry's orders are numbered from 1");
    edit.set_entry(*entry);
    ASSIGN_OR_RETURN(*edit.mutable_changes(), ParsePairs(pairs_));
    edit.set_drop(drop_);
    edit.set_order(order_.value_or(0));
    return edit;
  }

 private:
  std::string first_;
  std::vector<std::string> pairs_;
  std::string dice_;
  std::optional<int32_t> order_;
  bool drop_ = false;
  std::optional<int64_t> after_;
  std::string seat_;
};

absl::StatusOr<v1::Edit> ParseEdit(const std::string& line) {
  EditArgs args;
  ArgParser parser("--and", "");
  args.Declare(parser);
  ASSIGN_OR_RETURN(std::vector<std::string> words, SplitShellWords(line));
  RETURN_IF_ERROR(parser.Parse(std::move(words)));
  return args.ToEdit();
}

class AmendCommand : public Command {
 public:
  void Declare(ArgParser& parser) override {
    first_.Declare(parser);
    parser.List("--and EDIT", more_, "Another edit, in quotes, written in the same way");
    parser.List("--drop-later ENTRIES", drop_later_, "Later entries to drop: 31,32");
    parser.Text(
        "--new-dice FACES", new_dice_,
        "Real dice, for rolls that were never made; beside KEY=VALUE or --drop, --dice means this");
    correction_.Declare(parser);
    parser.Example("muster amend 14 to=kislev --reason \"Ada said Kislev\"");
    parser.Example("muster amend 14 --dice 5 --reason \"It was a 5\"");
    parser.Example(
        "muster amend --insert-after 20 fortify territory=praag --as chaos --reason Forgotten");
    parser.Example("muster amend 15 winner=empire --and '17 --drop' --reason \"Ben won\"");
  }

  absl::Status Run(Client& client) override {
    v1::AmendRequest request;
    ASSIGN_OR_RETURN(*request.add_edits(), first_.ToEdit());
    ASSIGN_OR_RETURN(const std::vector<int32_t> faces, ParseDice(new_dice_));
    request.mutable_dice()->Add(faces.begin(), faces.end());
    v1::Edit& first = *request.mutable_edits(0);
    const bool shares_dice = faces.empty() && (first.drop() || !first.changes().empty());
    if (shares_dice) request.mutable_dice()->Swap(first.mutable_dice());
    for (const std::string& line : more_) {
      ASSIGN_OR_RETURN(*request.add_edits(), ParseEdit(line));
    }
    for (const std::string& word : SplitAtCommas(drop_later_)) {
      const std::optional<int64_t> later = ParseNumber(word);
      if (!later) return BadUsage("--drop-later takes entry numbers, not \"" + word + "\"");
      request.add_drop_later(*later);
    }
    absl::Status made = correction_.Make(request, client);
    if (!shares_dice || request.dice().empty() || DetailOf(made).reason() != "TOO_MANY_DICE")
      return made;
    return Refusal(made).Try("fewer faces, or --and '", first.entry(),
                             " --dice FACES' to replace the dice that it had");
  }

 private:
  EditArgs first_;
  std::vector<std::string> more_;
  std::vector<std::string> drop_later_;
  std::string new_dice_;
  Correction correction_;
};

}  // namespace

std::unique_ptr<Command> MakeAmend() { return std::make_unique<AmendCommand>(); }

}  // namespace muster::cli
