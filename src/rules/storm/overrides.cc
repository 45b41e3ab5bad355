// A referee's overrides. Each sets one thing, and play carries on from there.

#include "rules/kit/verbs/checks.h"
#include "rules/storm/rules.h"

namespace muster::rules::storm {
namespace {

constexpr int kHighestDefence = 99;

// From a battle's opening to the end of its retreat, its armies stay as they are.
absl::Status CheckNotEngaged(const Board& board, const std::string& territory) {
  if (board.state().phase != pb::PHASE_BATTLES || !board.game().system().IsContested(territory)) {
    return absl::OkStatus();
  }
  return Refuse("IN_BATTLE", "the battle at ", board.Name(territory), " must be settled first")
      .Try("muster status");
}

absl::Status CheckOverridable(const Board& board, const Army& army) {
  if (!army.destroyed()) return CheckNotEngaged(board, army.at);
  return Refuse("ARMY_DESTROYED", board.Name(army), " are destroyed")
      .Field("army")
      .Try("muster rewind, or muster amend");
}

absl::Status CheckSetOwner(const GameView& game, const pb::SetOwner& set) {
  if (Board(game).territory(set.territory()).owner == set.owner()) return NoChange();
  return absl::OkStatus();
}

void OfferSetOwner(const GameView& game, const pb::SetOwner&, FormBuilder& form) {
  for (const Name& territory : game.Names("territory")) {
    pb::SetOwner set;
    set.set_territory(territory.id);
    form.Option(set);
    for (const std::string& seat : game.Seats()) {
      set.set_owner(seat);
      form.Option(set);
    }
  }
}

void SetOwner(GameUpdate& update, const pb::SetOwner& set) {
  const std::string before = Board(update).territory(set.territory()).owner;
  pb::OwnerSet done;
  done.set_territory(set.territory());
  done.set_owner(set.owner());
  update.EmitPublic(done);
  update.PlaceLost(before, set.territory());
}

absl::Status CheckSetDefence(const GameView&, const pb::SetDefence& set) {
  return CheckRange("defence", set.defence(), 0, kHighestDefence);
}

void OfferSetDefence(const GameView& game, const pb::SetDefence&, FormBuilder& form) {
  form.Range("defence", 0, kHighestDefence);
  for (const Name& territory : game.Names("territory")) {
    pb::SetDefence set;
    set.set_territory(territory.id);
    form.Option(set);
  }
}

void SetDefence(GameUpdate& update, const pb::SetDefence& set) {
  pb::DefenceSet done;
  done.set_territory(set.territory());
  done.set_defence(set.defence());
  update.EmitPublic(done);
}

absl::Status CheckSetPosition(const GameView& game, const pb::SetPosition& set) {
  const Board board(game);
  const Army& army = board.army(set.army());
  RETURN_IF_ERROR(CheckOverridable(board, army));
  if (army.at == set.at()) return NoChange();
  RETURN_IF_ERROR(CheckNotEngaged(board, set.at()));
  return CheckRoom(board, army, set.at());
}

void OfferSetPosition(const GameView& game, const pb::SetPosition&, FormBuilder& form) {
  const std::vector<Name> territories = game.Names("territory");
  for (const ArmyInfo& army : game.system().Armies()) {
    for (const Name& territory : territories) {
      pb::SetPosition set;
      set.set_army(army.id);
      set.set_at(territory.id);
      form.Option(set);
    }
  }
}

void SetPosition(GameUpdate& update, const pb::SetPosition& set) {
  pb::PositionSet done;
  done.set_army(set.army());
  done.set_at(set.at());
  update.EmitPublic(done);
}

absl::Status CheckSetStatus(const GameView& game, const pb::SetStatus& set) {
  const Board board(game);
  const Army& army = board.army(set.army());
  RETURN_IF_ERROR(CheckOverridable(board, army));
  if (army.status == set.status()) return NoChange();
  return absl::OkStatus();
}

void OfferSetStatus(const GameView& game, const pb::SetStatus&, FormBuilder& form) {
  for (const ArmyInfo& army : game.system().Armies()) {
    for (const pb::Status status :
         {pb::STATUS_FIT, pb::STATUS_DEFEATED, pb::STATUS_BROKEN, pb::STATUS_DESTROYED}) {
      pb::SetStatus set;
      set.set_army(army.id);
      set.set_status(status);
      form.Option(set);
    }
  }
}

void SetStatus(GameUpdate& update, const pb::SetStatus& set) {
  if (set.status() == pb::STATUS_DESTROYED) {
    return Destroy(update, Board(update).army(set.army()), pb::DOOM_RULING);
  }
  pb::StatusSet done;
  done.set_army(set.army());
  done.set_status(set.status());
  update.EmitPublic(done);
}

}  // namespace

std::vector<Verb> OverrideVerbs() {
  return {Override(CheckSetOwner, OfferSetOwner, SetOwner),
          Override(CheckSetDefence, OfferSetDefence, SetDefence),
          Override(CheckSetPosition, OfferSetPosition, SetPosition),
          Override(CheckSetStatus, OfferSetStatus, SetStatus)};
}

}  // namespace muster::rules::storm
