#include "rules/modules/reserves/reserves.h"

#include "base/words.h"
#include "muster/limits.h"
#include "rules/kit/battles/battles.h"
#include "rules/kit/checks.h"

namespace muster::rules::reserves {
namespace {

constexpr char kReservesRule[] = "Reserves";

int64_t Room(const Scene& scene, const std::string& army) {
  return scene.host().ArmyLimit() - scene.Balance(PointsOf(army));
}

absl::Status CheckPlace(const Scene& scene, const Force& army) {
  const Host& host = scene.host();
  if (host.OwnerOf(army.at) != army.seat) {
    return Refuse("NOT_YOUR_TERRITORY", host.ArmyName(army.id), " stand in ",
                  host.PlaceName(army.at), ", which ", scene.NameOf(army.seat), " does not own")
        .Rule(kReservesRule);
  }
  if (host.IsContested(army.at)) {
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

void Resupply(Play& play, const pb::Resupply& resupply) {
  pb::Resupplied resupplied;
  resupplied.set_seat(play.seat());
  resupplied.set_army(resupply.army());
  resupplied.set_points(resupply.points());
  play.Announce(resupplied, Transfer(resupply.points(), ReserveOf(play.seat()),
                                     PointsOf(resupply.army()), "resupply"));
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
  if (const int64_t reserve = scene.Balance(ReserveOf(force.seat)); points > reserve) {
    return Refuse("RESERVE_TOO_SMALL", Possessive(scene.NameOf(force.seat)), " reserve holds ",
                  Count(reserve, "point"))
        .Rule(kReservesRule)
        .Try("muster statement ", ReserveOf(force.seat).name);
  }
  return absl::OkStatus();
}

std::vector<Verb> Reserves::Verbs(const Parts&) const {
  return {VerbOf<pb::Resupply>{.check = CheckCommand, .offer = OfferResupply, .perform = Resupply}};
}

void Reserves::Start(Play& play) const {
  for (const std::string& seat : play.Seats()) {
    pb::ReserveOpened opened;
    opened.set_seat(seat);
    opened.set_points(settings().opening_reserve());
    play.Announce(opened,
                  Transfer(opened.points(), Counter("opening"), ReserveOf(seat), "opening"));
  }
}

void Reserves::StartTurn(Play& play) const {
  const std::vector<Estate> estates = play.host().Estates();
  for (const std::string& seat : play.Seats()) {
    pb::IncomePaid paid;
    paid.set_seat(seat);
    int64_t total = 0;
    for (const Estate& estate : estates) {
      const pb::Rate* rate = FindRow(settings().income(), estate.kind);
      if (estate.owner != seat || rate == nullptr || rate->points() == 0) continue;
      pb::IncomeItem& item = *paid.add_items();
      item.set_place(estate.id);
      item.set_points(rate->points());
      total += rate->points();
    }
    play.Announce(paid, Transfer(total, Counter("income"), ReserveOf(seat), "income"));
  }
}

absl::Status Reserves::CheckSettings(const v1::Settings&) const {
  RETURN_IF_ERROR(CheckIds("reserves.income", settings().income()));
  for (const pb::Rate& rate : settings().income()) {
    RETURN_IF_ERROR(CheckRange(absl::StrCat("reserves.income.", rate.id(), ".points"),
                               rate.points(), 0, 1'000'000));
  }
  return CheckRange("reserves.opening_reserve", settings().opening_reserve(), 0, limits::kPoints);
}

void Reserves::Record(const pb::Event& event, int turn, State& state) {
  if (event.has_reserve_opened()) state.last_paid[event.reserve_opened().seat()] = turn;
  if (event.has_income_paid()) state.last_paid.at(event.income_paid().seat()) = turn;
}

}  // namespace muster::rules::reserves
