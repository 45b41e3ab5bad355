// Countries: what each declares itself to be, and how one joins late, leaves or goes out.

#include "base/names.h"
#include "muster/limits.h"
#include "rules/conquest/sections.h"
#include "rules/kit/battles/battles.h"
#include "rules/kit/checks.h"
#include "rules/kit/orders/orders.h"

namespace muster::rules::conquest {
namespace {

// Declaring.

absl::Status CheckMayDeclare(const Scene& scene) {
  if (!Board(scene).country(scene.seat()).has_marched) return absl::OkStatus();
  return Refuse("TOO_LATE", "a country declares what it is before its first orders open")
      .Rule("Conquest rules: Set-up");
}

void OfferDeclaration(const Scene&, const pb::Declare&, Offer& form) {
  for (const pb::Alignment alignment :
       {pb::ALIGNMENT_GOOD, pb::ALIGNMENT_NEUTRAL, pb::ALIGNMENT_EVIL}) {
    pb::Declare declare;
    declare.set_alignment(alignment);
    form.EitherWay(declare, &pb::Declare::set_undead);
  }
}

void Declare(Play& play, const pb::Declare& declare) {
  pb::Declared declared;
  declared.set_seat(play.seat());
  declared.set_alignment(declare.alignment());
  declared.set_undead(declare.undead());
  play.Announce(declared);
}

// Joining.

absl::Status CheckMayJoin(const Scene& scene) {
  RETURN_IF_ERROR(CheckBeforeMoves(scene));
  if (scene.settings().seats_size() < limits::kSeats) return absl::OkStatus();
  return Refuse("TOO_MANY", "a campaign may have ", limits::kSeats, " seats");
}

absl::Status CheckHome(const Board& board, const std::string& hex) {
  if (board.Owner(hex).empty() && board.ArmiesIn(hex).empty() && board.IsOpen(hex)) {
    return absl::OkStatus();
  }
  return Refuse("HEX_TAKEN", board.Name(hex), " has an owner or an army, or cannot be entered")
      .Field("home");
}

absl::Status CheckJoin(const Scene& scene, const pb::Join& join) {
  RETURN_IF_ERROR(CheckLabel("name", join.name()));
  return CheckHome(Board(scene), join.home());
}

void OfferJoin(const Scene& scene, const pb::Join&, Offer& form) {
  const Board board(scene);
  for (const std::string& hex : board.map().All()) {
    pb::Join join;
    join.set_home(hex);
    if (CheckHome(board, hex).ok()) form.Option(join, absl::OkStatus());
  }
}

// "the Lost Isles" gives `lost-isles`.
std::string SeatFor(const Scene& scene, const std::string& name) {
  const std::string id = IdFrom(name);
  const std::vector<std::string> seats = scene.Seats();
  return FreeId(id.starts_with("the-") ? id.substr(4) : id, [&](const std::string& wanted) {
    return IsReservedSeat(wanted) || std::ranges::any_of(seats, [&](const std::string& seat) {
             return SameName(seat, wanted);
           });
  });
}

void Join(Play& play, const pb::Join& join) {
  const std::string seat = SeatFor(play, join.name());
  play.AddSeat(seat, join.name());
  FoundCountry(play, seat, join.home());
  play.SeatJoined(seat);
  if (Board(play).state().phase == pb::PHASE_ORDERS) {
    orders::Orders::In(play).Ask(play, orders::pb::STEP_TURN, {seat});
  }
}

// Leaving.

void GoOut(Play& play, const std::string& seat, bool left) {
  const Board board(play);
  pb::CountryOut out;
  out.set_seat(seat);
  out.set_left(left);
  play.Announce(out);

  orders::Orders::In(play).Excuse(play, seat);
  battles::Battles::In(play).Excuse(play, seat);
  while (!board.ArmiesOf(seat).empty()) {
    Destroy(play, board.ArmiesOf(seat).front()->id, pb::DOOM_DISBANDED);
  }
  play.PlaceLost(seat, board.country(seat).home);
  LeaveTreaties(play, seat);
  WriteOffDebts(play, seat);
  play.SeatOut(seat);
}

absl::Status CheckLeave(const Scene& scene, const pb::Leave& leave) {
  return CheckInPlay(Board(scene), leave.country(), "country");
}

void OfferLeave(const Scene& scene, const pb::Leave&, Offer& form) {
  for (const std::string& seat : Board(scene).Countries()) {
    pb::Leave leave;
    leave.set_country(seat);
    form.Option(leave);
  }
}

void Leave(Play& play, const pb::Leave& leave) { GoOut(play, leave.country(), /*left=*/true); }

}  // namespace

std::vector<Verb> CountryVerbs() {
  return {
      VerbOf<pb::Declare>{.open = CheckMayDeclare, .offer = OfferDeclaration, .perform = Declare},
      VerbOf<pb::Join>{.giver = v1::GIVER_REFEREE,
                       .open = CheckMayJoin,
                       .check = CheckJoin,
                       .offer = OfferJoin,
                       .perform = Join},
      VerbOf<pb::Leave>{
          .giver = v1::GIVER_REFEREE, .check = CheckLeave, .offer = OfferLeave, .perform = Leave},
  };
}

absl::Status CheckInPlay(const Board& board, const std::string& seat, const std::string& field) {
  if (!board.country(seat).out) return absl::OkStatus();
  return Refuse("COUNTRY_OUT", board.scene().NameOf(seat), " is out of the campaign").Field(field);
}

void RemoveBeatenCountries(Play& play) {
  const Board board(play);
  for (const std::string& seat : board.Countries()) {
    if (board.ArmiesOf(seat).empty() && board.HexesOf(seat).empty())
      GoOut(play, seat, /*left=*/false);
  }
}

}  // namespace muster::rules::conquest
