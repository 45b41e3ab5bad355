// A referee's overrides.

#include "rules/kit/verbs/overrides.h"

#include "muster/conquest/v1/settings.helpers.h"
#include "muster/limits.h"
#include "rules/conquest/rules.h"
#include "rules/kit/verbs/checks.h"
#include "text/english.h"
#include "text/labels.h"

namespace muster::rules::conquest {
namespace {

absl::Status CheckKnownGround(const Board& board, const std::string& hex, const char* field) {
  if (board.IsExplored(hex) && !board.terrain(hex).impassable()) return absl::OkStatus();
  return Refuse("NOT_KNOWN_GROUND", WithVerb(board.Name(hex), "is unexplored or impassable"))
      .Field(field);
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

absl::Status CheckAddArmy(const GameView& game, const pb::AddArmy& add) {
  const Board board(game);
  RETURN_IF_ERROR(CheckKnownGround(board, add.at(), "at"));
  RETURN_IF_ERROR(CheckAddedArmy(game, add.name(), add.side(), add.at(),
                                 board.HasEnemyArmy(add.at(), add.side())));
  return add.has_points() ? CheckRange("points", add.points(), 1, limits::kPoints)
                          : absl::OkStatus();
}

void OfferAddArmy(const GameView& game, const pb::AddArmy&, FormBuilder& form) {
  form.Range("points", 1, limits::kPoints);
  form.EveryChoice({{"at", KnownGround(Board(game))}});
}

void AddArmy(GameUpdate& update, const pb::AddArmy& add) {
  const int64_t points = add.has_points() ? add.points() : Board(update).rules().army_points();
  const std::string army =
      FormArmy(update, NewArmy(add.name(), add.side(), add.at(), points, pb::ORIGIN_OPENING));
  update.EmitPublic(Make<pb::ArmyAdded>({.army = army}));
}

absl::Status CheckAddTerritory(const GameView& game, const pb::AddTerritory& add) {
  const Board board(game);
  if (board.IsExplored(add.hex())) {
    return Refuse("ALREADY_EXPLORED", add.hex(), " is explored already")
        .Field("hex")
        .TryTyping("muster override set-owner");
  }
  if (add.has_owner() && board.system().Terrain(add.terrain()).impassable()) {
    return Refuse("IMPASSABLE", KeyInWords(add.terrain()), " cannot be owned").Field("owner");
  }
  return CheckNotOut(game, add.owner(), "owner");
}

void OfferAddTerritory(const GameView& game, const pb::AddTerritory&, FormBuilder& form) {
  const Board board(game);
  std::vector<std::string> unexplored = board.map().All();
  std::erase_if(unexplored, std::bind_front(&Board::IsExplored, &board));
  form.EveryChoice({{"hex", unexplored}});
}

void AddTerritory(GameUpdate& update, const pb::AddTerritory& add) {
  GiveHex(update,
          Make<pb::GivenHex>({.id = add.hex(), .terrain = add.terrain(), .owner = add.owner()}));
  update.EmitPublic(Make<pb::HexAdded>({.hex = add.hex()}));
}

}  // namespace

std::vector<Verb> OverrideVerbs() {
  return {Override(CheckSetOwner, SetOwner, OfferSetOwner),
          Override(CheckSetPosition, SetPosition, OfferSetPosition),
          Override(CheckAddArmy, AddArmy, OfferAddArmy),
          Override(CheckAddTerritory, AddTerritory, OfferAddTerritory)};
}

}  // namespace muster::rules::conquest
