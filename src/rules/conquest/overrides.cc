// A referee's overrides. Each sets one thing, and play carries on from there.

#include "rules/conquest/rules.h"
#include "rules/kit/verbs/checks.h"

namespace muster::rules::conquest {
namespace {

absl::Status CheckKnownGround(const Board& board, const std::string& hex, const char* field) {
  if (board.IsExplored(hex) && !board.terrain(hex).impassable()) return absl::OkStatus();
  return Refuse("NOT_KNOWN_GROUND", board.Name(hex), " is unexplored or impassable").Field(field);
}

std::vector<std::string> KnownGround(const Board& board) {
  std::vector<std::string> hexes;
  for (const auto& [hex, land] : board.state().lands) {
    if (!board.terrain(hex).impassable()) hexes.push_back(hex);
  }
  return hexes;
}

absl::Status CheckSetOwner(const GameView& game, const pb::SetOwner& set) {
  const Board board(game);
  RETURN_IF_ERROR(CheckKnownGround(board, set.hex(), "hex"));
  if (board.Owner(set.hex()) == set.owner()) return NoChange();
  return set.has_owner() ? CheckInPlay(board, set.owner(), "owner") : absl::OkStatus();
}

// On a large map, every hex with every owner would be too many to judge for each form.
void OfferSetOwner(const GameView& game, const pb::SetOwner& so_far, FormBuilder& form) {
  const Board board(game);
  for (const std::string& hex : KnownGround(board)) {
    pb::SetOwner set;
    set.set_hex(hex);
    if (hex != so_far.hex()) {
      if (so_far.has_owner()) set.set_owner(so_far.owner());
      form.Option(set, so_far.has_owner() ? CheckSetOwner(game, set) : absl::OkStatus());
      continue;
    }
    form.Option(set);
    for (const std::string& seat : board.Countries()) {
      set.set_owner(seat);
      form.Option(set);
    }
  }
}

void SetOwner(GameUpdate& update, const pb::SetOwner& set) {
  const std::string before = Board(update).Owner(set.hex());
  pb::OwnerSet done;
  done.set_hex(set.hex());
  done.set_owner(set.owner());
  update.EmitPublic(done);
  update.PlaceLost(before, set.hex());
}

absl::Status CheckAtRest(const Board& board, const Army& army) {
  const bool busy = board.IsLocked(army.at) || army.at == board.state().drawn ||
                    std::ranges::count(board.state().retreats, army.id, &Retreat::army) > 0 ||
                    std::ranges::count(board.state().advances, army.id) > 0;
  if (!busy) return absl::OkStatus();
  return Refuse("IN_BATTLE", army.name, " are in a battle, or in what follows one").Field("army");
}

absl::Status CheckSetPosition(const GameView& game, const pb::SetPosition& set) {
  const Board board(game);
  const Army& army = board.army(set.army());
  RETURN_IF_ERROR(CheckAtRest(board, army));
  RETURN_IF_ERROR(CheckKnownGround(board, set.at(), "at"));
  if (army.at == set.at()) return NoChange();
  if (!board.IsLocked(set.at())) return absl::OkStatus();
  return Refuse("IN_BATTLE", "the battle at ", board.Name(set.at()), " must be settled first")
      .Field("at");
}

void OfferSetPosition(const GameView& game, const pb::SetPosition& so_far, FormBuilder& form) {
  const Board board(game);
  for (const Army& army : board.state().armies) {
    for (const std::string& hex : KnownGround(board)) {
      pb::SetPosition set;
      set.set_army(army.id);
      set.set_at(hex);
      const absl::Status verdict = CheckSetPosition(game, set);
      form.Option(set, verdict);
      // Until an army is chosen, one hex is enough to show whether it can be moved.
      if (army.id != so_far.army() && (verdict.ok() || !CheckAtRest(board, army).ok())) break;
    }
  }
}

void SetPosition(GameUpdate& update, const pb::SetPosition& set) {
  Enter(update, {set.army()}, set.at(), pb::GAIT_PLACED);
}

}  // namespace

std::vector<Verb> OverrideVerbs() {
  return {Override(CheckSetOwner, OfferSetOwner, SetOwner),
          Override(CheckSetPosition, OfferSetPosition, SetPosition)};
}

}  // namespace muster::rules::conquest
