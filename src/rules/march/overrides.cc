// A referee's overrides.

#include "rules/kit/verbs/overrides.h"

#include <ranges>

#include "rules/kit/battles/battles.h"
#include "rules/kit/verbs/checks.h"
#include "rules/march/rules.h"
#include "text/english.h"

namespace muster::rules::march {
namespace {

absl::Status CheckSetPosition(const GameView& game, const pb::SetPosition& set) {
  if (const absl::Status free = battles::CheckNotFighting(game, set.army()); !free.ok()) {
    return Refusal(free).Field("army");
  }
  RETURN_IF_ERROR(CheckNewPosition(game, set.army(), set.at()));
  const Board board(game);
  return CheckFits(board, board.formation(set.army()), set.at());
}

void OfferSetPosition(const GameView& game, const pb::SetPosition&, FormBuilder& form) {
  form.EveryChoice({{"at", Board(game).atlas().map().All()}});
}

void SetPosition(GameUpdate& update, const pb::SetPosition& set) {
  Move(update, set.army(), set.at(), pb::GAIT_PLACED);
}

absl::Status CheckSetOwner(const GameView& game, const pb::SetOwner& set) {
  const Board board(game);
  if (!board.IsSite(set.hex())) {
    return Refuse("NOT_A_SITE", WithVerb(board.Name(set.hex()), "has no castle or city"))
        .Field("hex");
  }
  return CheckNewOwner(game, set.hex(), set.owner());
}

void OfferSetOwner(const GameView& game, const pb::SetOwner&, FormBuilder& form) {
  const auto sites = std::views::keys(Board(game).state().sites);
  form.EveryChoice({{"hex", {sites.begin(), sites.end()}}});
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
  form.Range("ep", 0, FatalEp(Board(game).rules()) - 1);
  form.EveryChoice();
}

void SetExhaustion(GameUpdate& update, const pb::SetExhaustion& set) {
  update.EmitPublic(Make<pb::ExhaustionSet>({.army = set.army(), .ep = set.ep()}));
}

}  // namespace

absl::Status CheckMayPlace(const GameView& game) {
  if (Board(game).state().day == 0) return absl::OkStatus();
  return Refuse("WRONG_PHASE", "that is done between turns, or while plans are being given")
      .Rule(kTurnRule);
}

std::vector<Verb> OverrideVerbs() {
  Verb set_position = Override(CheckSetPosition, SetPosition, OfferSetPosition);
  set_position.available = CheckMayPlace;
  return {set_position, Override(CheckSetOwner, SetOwner, OfferSetOwner),
          Override(CheckSetExhaustion, SetExhaustion, OfferSetExhaustion)};
}

}  // namespace muster::rules::march
