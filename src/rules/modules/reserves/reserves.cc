#include "rules/modules/reserves/reserves.h"

#include "base/words.h"
#include "muster/limits.h"
#include "rules/kit/battles/battles.h"
#include "rules/kit/checks.h"

namespace muster::rules::reserves {
namespace {

constexpr char kReservesRule[] = "Reserves";

int64_t Room(const Scene& scene, const std::string& army) {
  return scene.host().LimitOf(scene, army) - scene.Balance(PointsOf(army));
}

absl::Status CheckPlace(const Scene& scene, const Force& army) {
  const Host& host = scene.host();
  if (host.OwnerOf(army.at) != army.seat) {
    return Refuse("NOT_YOUR_TERRITORY", host.ArmyName(army.id), " stand in ",
                  host.PlaceName(army.at), ", which ", scene.NameOf(army.seat), " does not own")
        .Rule(kReservesRule);
  }
  if (host.IsContested(army.at) || battles::Battles::In(scene).Fighting(army.id) != nullptr) {
    return Refuse("IN_BATTLE", "a battle is pending at ", host.PlaceName(army.at))
        .Rule(kReservesRule);
  }
  if (battles::Battles::In(scene).LostPointsIn(scene.turn(), army.id)) {
    return Refuse("TOO_SOON", "losses are made good from the turn after").Rule(kReservesRule);
  }
  return absl::OkStatus();
}

absl::Status CheckCommand(const Scene& scene, const pb::Resupply& resupply) {
  RETURN_IF_ERROR(CheckRange("points", resupply.points(), 1, limits::kPoints));
  return CheckResupply(scene, resupply.army(), resupply.points());
}

void OfferResupply(const Scene& scene, const pb::Resupply& so_far, Offer& form) {
  const int64_t reserve = scene.Balance(ReserveOf(scene.seat()));
  form.Range("points", 1,
             so_far.army().empty() ? reserve : std::min(reserve, Room(scene, so_far.army())));
  for (const Force& army : scene.host().Forces()) {
    pb::Resupply resupply;
    resupply.set_army(army.id);
    resupply.set_points(1);
    if (army.seat == scene.seat()) form.Option(resupply);
  }
}

void PerformResupply(Play& play, const pb::Resupply& resupply) {
  Resupply(play, resupply.army(), resupply.points());
}

}  // namespace

PartListing Listing() {
  return {"reserves",
#include "embedded/reserves.inc"
          , MakePart<Reserves>};
}

absl::Status CheckResupply(const Scene& scene, const std::string& army, int64_t points) {
  ASSIGN_OR_RETURN(const Force force, OwnForce(scene, army));
  RETURN_IF_ERROR(scene.host().CheckResupply(scene, force));
  RETURN_IF_ERROR(CheckPlace(scene, force));
  RETURN_IF_ERROR(CheckRoomFor(scene, army, points));
  return CheckReserve(scene, points);
}

absl::Status CheckReserve(const Scene& scene, int64_t points) {
  const Account account = ReserveOf(scene.seat());
  if (points <= scene.Balance(account)) return absl::OkStatus();
  return Refuse("RESERVE_TOO_SMALL", Possessive(scene.NameOf(scene.seat())), " reserve has ",
                Count(scene.Balance(account), "point"), " to spend")
      .Rule(kReservesRule)
      .Try("muster statement ", account.name);
}

void Resupply(Play& play, const std::string& army, int64_t points) {
  pb::Resupplied resupplied;
  resupplied.set_seat(play.seat());
  resupplied.set_army(army);
  resupplied.set_points(points);
  play.Announce(resupplied, Transfer(points, ReserveOf(play.seat()), PointsOf(army), "resupply"));
}

std::vector<Verb> Reserves::Verbs(const Parts&) const {
  return {VerbOf<pb::Resupply>{.sealing = Sealing::kWithTheTurn,
                               .check = CheckCommand,
                               .offer = OfferResupply,
                               .perform = PerformResupply}};
}

void Reserves::Start(Play& play) const {
  for (const std::string& seat : play.Seats()) SeatJoined(play, seat);
}

void Reserves::SeatJoined(Play& play, const std::string& seat) const {
  const pb::Opening* own = FindRow(settings().openings(), seat);
  pb::ReserveOpened opened;
  opened.set_seat(seat);
  opened.set_points(own ? own->points() : settings().opening_reserve());
  play.Announce(opened, Transfer(opened.points(), Counter("opening"), ReserveOf(seat), "opening"));
}

void Reserves::SeatOut(Play& play, const std::string& seat) const {
  pb::ReserveClosed closed;
  closed.set_seat(seat);
  closed.set_points(play.Balance(ReserveOf(seat)));
  play.Announce(closed, Transfer(closed.points(), ReserveOf(seat), Counter("expiry"), "write-off"));
}

void Reserves::StartTurn(Play& play) const {
  const std::vector<Estate> estates = play.host().Estates();
  for (const std::string& seat : play.Seats()) {
    if (!state().last_paid.contains(seat)) continue;
    pb::IncomePaid paid;
    paid.set_seat(seat);
    int64_t total = 0;
    for (const Estate& estate : estates) {
      const pb::Rate* rate = FindRow(settings().income(), estate.kind);
      const int64_t points = estate.income.value_or(rate ? rate->points() : 0);
      if (estate.owner != seat || points == 0) continue;
      pb::IncomeItem& item = *paid.add_items();
      item.set_place(estate.id);
      item.set_points(points);
      total += points;
    }
    play.Announce(paid, Transfer(total, Counter("income"), ReserveOf(seat), "income"));
  }
}

absl::Status Reserves::CheckSettings(const v1::Settings& campaign) const {
  RETURN_IF_ERROR(CheckIds("reserves.openings", settings().openings()));
  for (const pb::Opening& opening : settings().openings()) {
    const std::string key = "reserves.openings." + opening.id();
    RETURN_IF_ERROR(CheckAmong(key, opening.id(), IdsOf(campaign.seats()), "seat"));
    RETURN_IF_ERROR(CheckRange(key + ".points", opening.points(), 0, limits::kPoints));
  }
  RETURN_IF_ERROR(CheckIds("reserves.income", settings().income()));
  for (const pb::Rate& rate : settings().income()) {
    RETURN_IF_ERROR(CheckRange(absl::StrCat("reserves.income.", rate.id(), ".points"),
                               rate.points(), 0, 1'000'000));
  }
  return CheckRange("reserves.opening_reserve", settings().opening_reserve(), 0, limits::kPoints);
}

void Reserves::Record(const pb::Event& event, int turn, State& state) {
  if (event.has_reserve_opened()) state.last_paid[event.reserve_opened().seat()] = turn;
  if (event.has_reserve_closed()) state.last_paid.erase(event.reserve_closed().seat());
  if (event.has_income_paid()) state.last_paid.at(event.income_paid().seat()) = turn;
}

}  // namespace muster::rules::reserves
