// A referee's overrides.

#include "rules/kit/verbs/overrides.h"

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
  RETURN_IF_ERROR(CheckKnownGround(Board(game), set.hex(), "hex"));
  return CheckNewOwner(game, set.hex(), set.owner());
}

void OfferSetOwner(const GameView& game, const pb::SetOwner&, FormBuilder& form) {
  form.EveryChoice({{"hex", KnownGround(Board(game))}});
}

void SetOwner(GameUpdate& update, const pb::SetOwner& set) {
  const std::string before = Board(update).Owner(set.hex());
  update.EmitPublic(Make<pb::OwnerSet>({.hex = set.hex(), .owner = set.owner()}));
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
  RETURN_IF_ERROR(CheckAtRest(board, board.army(set.army())));
  RETURN_IF_ERROR(CheckKnownGround(board, set.at(), "at"));
  return CheckNewPosition(game, set.army(), set.at());
}

void OfferSetPosition(const GameView& game, const pb::SetPosition&, FormBuilder& form) {
  form.EveryChoice({{"at", KnownGround(Board(game))}});
}

void SetPosition(GameUpdate& update, const pb::SetPosition& set) {
  Enter(update, {set.army()}, set.at(), pb::GAIT_PLACED);
}

}  // namespace

std::vector<Verb> OverrideVerbs() {
  return {Override(CheckSetOwner, SetOwner, OfferSetOwner),
          Override(CheckSetPosition, SetPosition, OfferSetPosition)};
}

}  // namespace muster::rules::conquest
