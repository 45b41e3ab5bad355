#include "sim/players/loaded_dice.h"

#include "absl/strings/ascii.h"
#include "muster/refusal.h"

namespace muster::sim {
namespace {

constexpr int kMostTypedDice = 24;

int LoadedFace(const v1::Roll& roll, Random& random) {
  if (random.OneIn(6)) return static_cast<int>(random.Between(1, roll.sides()));
  if (!roll.seat().empty() && random.IsUnderdog(roll.seat())) return 1;
  std::string purpose = roll.label();
  std::erase_if(purpose, absl::ascii_isdigit);
  return 1 + random.Bias(absl::StrCat("D", roll.sides(), " for ", purpose), roll.sides() - 1);
}

}  // namespace

absl::StatusOr<bool> SubmitWithLoadedDice(const SimCampaign& campaign, const Member& giver,
                                          v1::Order command, Random& random) {
  v1::SubmitRequest request;
  v1::Submission& submission = *request.add_submissions();
  command.set_seat(giver.seat);
  *submission.mutable_order() = std::move(command);
  submission.set_typed_dice(true);
  while (submission.dice_size() <= kMostTypedDice) {
    request.set_validate_only(submission.dice().empty());
    absl::Status answer = campaign.referee().session.Submit(request).status();
    if (answer.ok()) return !request.validate_only();
    const v1::Refusal refusal = DetailOf(answer);
    // A referee must name the report that they replace, which its author need not.
    if (refusal.reason() == "NO_TYPED_DICE" || refusal.reason() == "GAME_NEEDED") break;
    if (!refusal.has_next_roll()) return answer;
    for (int die = 0; die < refusal.next_roll().count(); ++die) {
      submission.add_dice(LoadedFace(refusal.next_roll(), random));
    }
  }
  return false;
}

}  // namespace muster::sim
