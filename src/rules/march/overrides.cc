// A referee's overrides. Each sets one thing, and play carries on from there.

#include "rules/kit/battles/battles.h"
#include "rules/kit/verbs/checks.h"
#include "rules/march/rules.h"

namespace muster::rules::march {
namespace {

absl::Status CheckMayPlace(const Board& board, const Formation& formation) {
  if (board.state().day == 0) return battles::CheckNotFighting(board.game(), formation.id);
  return Refuse("WRONG_PHASE",
                "a formation is placed between turns, or while plans are being given")
      .Rule(kTurnRule);
}

absl::Status CheckSetPosition(const GameView& game, const pb::SetPosition& set) {
  const Board board(game);
  const Formation& formation = board.formation(set.army());
  RETURN_IF_ERROR(CheckMayPlace(board, formation));
  if (formation.at == set.at()) return NoChange();
  if (!board.IsLocked(set.at())) return CheckFits(board, formation, set.at());
  return Refuse("IN_BATTLE", "the battle at ", board.Name(set.at()), " must be settled first")
      .Field("at");
}

void OfferSetPosition(const GameView& game, const pb::SetPosition& so_far, FormBuilder& form) {
  const Board board(game);
  for (const Formation& formation : board.state().formations) {
    pb::SetPosition set;
    set.set_army(formation.id);
    for (const Ground& ground : board.atlas().hexes()) {
      set.set_at(formation.id == so_far.army() || so_far.at().empty() ? ground.id : so_far.at());
      const absl::Status verdict = CheckSetPosition(game, set);
      form.Option(set, verdict);
      // Until a formation is chosen, one hex is enough to show whether it can be placed.
      const bool known =
          verdict.ok() || !so_far.at().empty() || !CheckMayPlace(board, formation).ok();
      if (formation.id != so_far.army() && known) break;
    }
  }
}

void SetPosition(GameUpdate& update, const pb::SetPosition& set) {
  Move(update, set.army(), set.at(), pb::GAIT_PLACED);
}

absl::Status CheckSetOwner(const GameView& game, const pb::SetOwner& set) {
  const Board board(game);
  if (!board.IsSite(set.hex())) {
    return Refuse("NOT_A_SITE", board.Name(set.hex()), " has no castle or city").Field("hex");
  }
  if (board.system().OwnerOf(set.hex()) == set.owner()) return NoChange();
  if (!set.has_owner() || !board.realm(set.owner()).out) return absl::OkStatus();
  return Refuse("REALM_OUT", game.NameOf(set.owner()), " is out of the campaign").Field("owner");
}

void OfferSetOwner(const GameView& game, const pb::SetOwner&, FormBuilder& form) {
  const Board board(game);
  for (const auto& [hex, site] : board.state().sites) {
    pb::SetOwner set;
    set.set_hex(hex);
    form.Option(set);
    for (const std::string& seat : board.Seats()) {
      set.set_owner(seat);
      form.Option(set);
    }
  }
}

void SetOwner(GameUpdate& update, const pb::SetOwner& set) {
  HandOver(update, set.hex(), set.owner(), /*ruled=*/true);
}

// Its present EP are a secret, so to set the same again is not refused.
absl::Status CheckSetExhaustion(const GameView& game, const pb::SetExhaustion& set) {
  const pb::Settings& rules = Board(game).rules();
  RETURN_IF_ERROR(CheckPlayed(rules.exhaustion().on(), "exhaustion"));
  return CheckRange("ep", set.ep(), 0, FatalEp(rules) - 1);
}

void OfferSetExhaustion(const GameView& game, const pb::SetExhaustion&, FormBuilder& form) {
  const Board board(game);
  form.Range("ep", 0, FatalEp(board.rules()) - 1);
  for (const Formation& formation : board.state().formations) {
    pb::SetExhaustion set;
    set.set_army(formation.id);
    form.Option(set);
  }
}

void SetExhaustion(GameUpdate& update, const pb::SetExhaustion& set) {
  pb::ExhaustionSet done;
  done.set_army(set.army());
  done.set_ep(set.ep());
  update.EmitPublic(done);
}

}  // namespace

std::vector<Verb> OverrideVerbs() {
  return {Override(CheckSetPosition, OfferSetPosition, SetPosition),
          Override(CheckSetOwner, OfferSetOwner, SetOwner),
          Override(CheckSetExhaustion, OfferSetExhaustion, SetExhaustion)};
}

}  // namespace muster::rules::march
