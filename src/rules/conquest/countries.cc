// Countries: what each declares itself to be, and how one joins late, leaves or goes out.

#include "base/name_lookup.h"
#include "muster/limits.h"
#include "rules/conquest/rules.h"
#include "rules/kit/battles/battles.h"
#include "rules/kit/sealed_orders/orders.h"
#include "rules/kit/turns/joining.h"
#include "rules/kit/verbs/checks.h"
#include "text/english.h"

namespace muster::rules::conquest {
namespace {

// Declaring.

absl::Status CheckMayDeclare(const GameView& game) {
  if (!Board(game).country(game.seat()).has_marched) return absl::OkStatus();
  return Refuse("TOO_LATE", "a country declares what it is before its first orders open")
      .Rule("Conquest rules: Set-up");
}

void Declare(GameUpdate& update, const pb::Declare& declare) {
  update.EmitPublic(Make<pb::Declared>(
      {.seat = update.seat(), .alignment = declare.alignment(), .undead = declare.undead()}));
}

// Joining.

absl::Status CheckMayJoin(const GameView& game) {
  RETURN_IF_ERROR(CheckBeforeMoves(game));
  return CheckRoomForSeat(game);
}

absl::Status CheckHome(const Board& board, const std::string& hex) {
  if (board.Owner(hex).empty() && board.ArmiesIn(hex).empty() && board.IsOpen(hex)) {
    return absl::OkStatus();
  }
  return Refuse("HEX_TAKEN",
                WithVerb(board.Name(hex), "has an owner or an army, or cannot be entered"))
      .Field("home");
}

absl::Status CheckJoin(const GameView& game, const pb::Join& join) {
  RETURN_IF_ERROR(CheckLabel("name", join.name()));
  if (join.has_team()) RETURN_IF_ERROR(CheckLabel("team", join.team()));
  return CheckHome(Board(game), join.home());
}

void OfferJoin(const GameView& game, const pb::Join&, FormBuilder& form) {
  const Board board(game);
  for (const std::string& hex : board.map().All()) {
    if (CheckHome(board, hex).ok()) form.Option(Make<pb::Join>({.home = hex}), absl::OkStatus());
  }
}

void Join(GameUpdate& update, const pb::Join& join) {
  const std::string seat = NewSeatId(update, join.name());
  update.AddSeat(seat, join.name());
  FoundCountry(update, seat, join.home());
  if (join.has_team()) PutInTeam(update, seat, join.team());
  update.SeatJoined(seat);
  if (Board(update).state().phase == pb::PHASE_ORDERS) {
    orders::Orders::In(update).Ask(update, orders::pb::STEP_TURN, {seat});
  }
}

// Leaving.

void GoOut(GameUpdate& update, const std::string& seat, bool left) {
  const Board board(update);
  update.EmitPublic(Make<pb::CountryOut>({.seat = seat, .left = left}));

  orders::Orders::In(update).Excuse(update, seat);
  battles::Battles::In(update).Excuse(update, seat);
  while (!board.ArmiesOf(seat).empty()) {
    Destroy(update, board.ArmiesOf(seat).front()->id, pb::DOOM_DISBANDED);
  }
  update.PlaceLost(seat, board.country(seat).home);
  LeaveTreaties(update, seat);
  WriteOffDebts(update, seat);
  update.SeatOut(seat);
}

absl::Status CheckLeave(const GameView& game, const pb::Leave& leave) {
  return CheckNotOut(game, leave.country(), "country");
}

void Leave(GameUpdate& update, const pb::Leave& leave) {
  GoOut(update, leave.country(), /*left=*/true);
}

}  // namespace

std::vector<Verb> CountryVerbs() {
  return {
      VerbOf<pb::Declare>{.available = CheckMayDeclare, .perform = Declare},
      VerbOf<pb::Join>{.giver = v1::GIVER_REFEREE,
                       .available = CheckMayJoin,
                       .check = CheckJoin,
                       .offer = OfferJoin,
                       .perform = Join},
      VerbOf<pb::Leave>{.giver = v1::GIVER_REFEREE, .check = CheckLeave, .perform = Leave},
  };
}

void RemoveBeatenCountries(GameUpdate& update) {
  const Board board(update);
  for (const std::string& seat : board.Countries()) {
    if (board.ArmiesOf(seat).empty() && board.HexesOf(seat).empty())
      GoOut(update, seat, /*left=*/false);
  }
}

}  // namespace muster::rules::conquest
