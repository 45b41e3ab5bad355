// A referee's overrides.

#include "rules/kit/verbs/overrides.h"

#include "rules/kit/verbs/checks.h"
#include "rules/storm/rules.h"

namespace muster::rules::storm {
namespace {

constexpr int kHighestDefence = 99;

// From a battle's opening to the end of its retreat, its armies stay as they are.
absl::Status CheckNotEngaged(const Board& board, const std::string& territory) {
  const bool fought_over =
      board.state().phase == pb::PHASE_BATTLES && board.game().map().IsContested(territory);
  if (!fought_over && !board.IsLocked(territory)) return absl::OkStatus();
  return Refuse("IN_BATTLE", "the battle at ", board.Name(territory), " must be settled first")
      .TryTyping("muster status");
}

absl::Status CheckOverridable(const Board& board, const Army& army) {
  if (!army.destroyed()) return CheckNotEngaged(board, army.at);
  return Refuse("ARMY_DESTROYED", board.Name(army), " are destroyed")
      .Field("army")
      .TryTyping("muster rewind, or muster amend");
}

absl::Status CheckSetOwner(const GameView& game, const pb::SetOwner& set) {
  return CheckNewOwner(game, set.territory(), set.owner());
}

void SetOwner(GameUpdate& update, const pb::SetOwner& set) {
  const std::string before = Board(update).territory(set.territory()).owner;
  update.EmitPublic(Make<pb::OwnerSet>({.territory = set.territory(), .owner = set.owner()}));
  update.PlaceLost(before, set.territory());
}

absl::Status CheckSetDefence(const GameView&, const pb::SetDefence& set) {
  return CheckRange("defence", set.defence(), 0, kHighestDefence);
}

void OfferSetDefence(const GameView&, const pb::SetDefence&, FormBuilder& form) {
  form.Range("defence", 0, kHighestDefence);
  form.EveryChoice();
}

void SetDefence(GameUpdate& update, const pb::SetDefence& set) {
  update.EmitPublic(Make<pb::DefenceSet>({.territory = set.territory(), .defence = set.defence()}));
}

absl::Status CheckSetPosition(const GameView& game, const pb::SetPosition& set) {
  const Board board(game);
  const Army& army = board.army(set.army());
  RETURN_IF_ERROR(CheckOverridable(board, army));
  if (army.at == set.at()) return NoChange();
  RETURN_IF_ERROR(CheckNotEngaged(board, set.at()));
  return CheckRoom(board, army, set.at());
}

void SetPosition(GameUpdate& update, const pb::SetPosition& set) {
  update.EmitPublic(Make<pb::PositionSet>({.army = set.army(), .at = set.at()}));
}

absl::Status CheckSetStatus(const GameView& game, const pb::SetStatus& set) {
  const Board board(game);
  const Army& army = board.army(set.army());
  RETURN_IF_ERROR(CheckOverridable(board, army));
  if (army.status == set.status()) return NoChange();
  return absl::OkStatus();
}

void SetStatus(GameUpdate& update, const pb::SetStatus& set) {
  if (set.status() == pb::STATUS_DESTROYED) {
    return Destroy(update, Board(update).army(set.army()), pb::DOOM_RULING);
  }
  update.EmitPublic(Make<pb::StatusSet>({.army = set.army(), .status = set.status()}));
}

}  // namespace

std::vector<Verb> OverrideVerbs() {
  return {Override(CheckSetOwner, SetOwner), Override(CheckSetDefence, SetDefence, OfferSetDefence),
          Override(CheckSetPosition, SetPosition), Override(CheckSetStatus, SetStatus)};
}

}  // namespace muster::rules::storm
