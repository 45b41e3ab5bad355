#include "sim/players/random_edits.h"

#include <algorithm>
#include <set>

#include "base/arguments.h"
#include "base/status.h"
#include "muster/refusal.h"

namespace muster::sim {
namespace {

// What turns the fields `from` into the fields `to`: each new value, and a blank for each field or
// whole row that goes.
Arguments ChangesBetween(const Arguments& from, const Arguments& to) {
  const auto keeps = [&](const std::string& prefix) {
    return std::ranges::any_of(to, [&](const v1::Argument& argument) {
      return (argument.key() + ".").starts_with(prefix + ".");
    });
  };
  std::set<std::string> cleared;
  for (const v1::Argument& old : from) {
    if (keeps(old.key())) continue;
    const std::string row = old.key().substr(0, old.key().rfind('.'));
    cleared.insert(keeps(row) ? old.key() : row);
  }
  Arguments changes = to;
  for (const std::string& key : cleared) changes.Add(MakeArgument(key, ""));
  return changes;
}

}  // namespace

absl::StatusOr<std::optional<v1::Edit>> RandomChange(v1::ShownEntry& entry, const SimCampaign& twin,
                                                     FormFiller& filler) {
  // The ledger's own commands have no form, and a field after `ready` would be one of its orders'.
  if (entry.command().Is<v1::Command>() || !entry.orders().empty()) return std::nullopt;
  const Member& giver = entry.actor().seat().empty() ? twin.MemberCalled(entry.actor().member())
                                                     : twin.PlayerOf(entry.actor().seat());
  v1::Order blank;
  blank.set_verb(entry.verb());
  ASSIGN_OR_RETURN(const v1::Form form, FormOf(giver, blank));
  ASSIGN_OR_RETURN(const Filled filled, filler.Fill(giver, form));
  // An amendment adds no defaults, so it is given the fields as the twin would store them.
  const auto preview = Submit(giver, filled.command, form.override(), /*validate_only=*/true);
  const Arguments& fields =
      preview.ok() && !preview->empty() ? preview->Get(0).arguments() : filled.command.arguments();
  v1::Edit edit;
  edit.set_entry(entry.number());
  *edit.mutable_changes() = ChangesBetween(entry.arguments(), fields);
  *entry.mutable_arguments() = fields;
  return edit;
}

// One face may call for other rolls than it had, so the previews say what to type next.
absl::StatusOr<std::optional<v1::Edit>> RandomDice(const v1::ShownEntry& entry,
                                                   const SimCampaign& campaign, Random& random) {
  constexpr int kMostFaces = 30;
  if (entry.rolls().empty()) return std::nullopt;
  v1::AmendRequest request;
  request.set_reason("Other dice, at random");
  request.set_validate_only(true);
  v1::Edit& edit = *request.add_edits();
  edit.set_entry(entry.number());
  for (int sides = entry.rolls(0).sides(); edit.dice_size() < kMostFaces;) {
    edit.add_dice(static_cast<int32_t>(random.Between(1, sides)));
    const v1::Refusal refusal = DetailOf(campaign.referee().session.Amend(request).status());
    if (refusal.reason() != "TOO_FEW_DICE") return edit;
    sides = refusal.next_roll().sides();
  }
  return std::nullopt;
}

absl::StatusOr<std::optional<v1::Edit>> RandomInsertion(const v1::ShownEntry& entry,
                                                        const SimCampaign& twin, FormFiller& filler,
                                                        Random& random) {
  const Member& giver = random.Among(twin.members());
  if (giver.seat.empty() && &giver != &twin.referee()) return std::nullopt;
  ASSIGN_OR_RETURN(std::vector<v1::Form> forms, FormsOf(giver));
  std::erase_if(forms, [](const v1::Form& form) { return form.has_unavailable(); });
  if (forms.empty()) return std::nullopt;
  ASSIGN_OR_RETURN(const Filled filled, filler.Fill(giver, random.Among(forms)));
  v1::Edit edit;
  edit.set_entry(entry.number());
  *edit.mutable_insert() = filled.command;
  edit.mutable_insert()->set_seat(giver.seat);
  return edit;
}

}  // namespace muster::sim
