#include "rules/modules/reserves/reserves.h"

#include "muster/limits.h"
#include "rules/kit/battles/battles.h"
#include "rules/kit/turns/elimination.h"
#include "rules/kit/verbs/checks.h"
#include "text/english.h"

namespace muster::rules::reserves {
namespace {

constexpr char kReservesRule[] = "Reserves";

int64_t Room(const GameView& game, const std::string& army) {
  return game.hooks().army_limits->LimitOf(game, army) - game.Balance(ArmyAccount(army));
}

absl::Status CheckPlace(const GameView& game, const ArmyInfo& army) {
  const CampaignMap& map = game.map();
  if (map.OwnerOf(army.at) != army.seat) {
    return Refuse("NOT_YOUR_TERRITORY", map.ArmyName(army.id), " stand in ", map.PlaceName(army.at),
                  ", which ", WithVerb(game.NameOf(army.seat), "does not own"))
        .Rule(kReservesRule);
  }
  if (map.IsContested(army.at) || battles::Battles::In(game).Fighting(army.id) != nullptr) {
    return Refuse("IN_BATTLE", "a battle is pending at ", map.PlaceName(army.at))
        .Rule(kReservesRule);
  }
  if (battles::Battles::In(game).LostPointsIn(game.turn(), army.id)) {
    return Refuse("TOO_SOON", "losses are made good from the turn after").Rule(kReservesRule);
  }
  return absl::OkStatus();
}

absl::Status CheckCommand(const GameView& game, const pb::Resupply& resupply) {
  RETURN_IF_ERROR(CheckRange("points", resupply.points(), 1, limits::kPoints));
  return CheckResupply(game, resupply.army(), resupply.points());
}

void OfferResupply(const GameView& game, const pb::Resupply& so_far, FormBuilder& form) {
  const int64_t reserve = game.Balance(ReserveAccount(game.seat()));
  form.Range("points", 1,
             so_far.army().empty() ? reserve : std::min(reserve, Room(game, so_far.army())));
  form.EveryChoice();
}

void PerformResupply(GameUpdate& update, const pb::Resupply& resupply) {
  Resupply(update, resupply.army(), resupply.points());
}

}  // namespace

PartInfo Registration() {
  return {"reserves",
#include "embedded/reserves.inc"
          , MakePart<Reserves>};
}

absl::Status CheckResupply(const GameView& game, const std::string& army, int64_t points) {
  ASSIGN_OR_RETURN(const ArmyInfo info, OwnArmy(game, army));
  RETURN_IF_ERROR(game.hooks().army_limits->CheckResupply(game, info));
  RETURN_IF_ERROR(CheckPlace(game, info));
  RETURN_IF_ERROR(CheckRoomFor(game, army, points));
  return CheckReserve(game, points);
}

absl::Status CheckReserve(const GameView& game, int64_t points) {
  const Account account = ReserveAccount(game.seat());
  if (points <= game.Balance(account)) return absl::OkStatus();
  return Refuse("RESERVE_TOO_SMALL", Possessive(game.NameOf(game.seat())), " reserve has ",
                Count(game.Balance(account), "point"), " to spend")
      .Rule(kReservesRule)
      .TryTyping("muster statement ", account.name);
}

void Resupply(GameUpdate& update, const std::string& army, int64_t points) {
  update.EmitPublic(Make<pb::Resupplied>({.seat = update.seat(), .army = army, .points = points}),
                    Transfer(points, ReserveAccount(update.seat()), ArmyAccount(army), "resupply"));
}

std::vector<Verb> Reserves::Verbs(const Parts&) const {
  return {VerbOf<pb::Resupply>{.sealing = Sealing::kWithTheTurn,
                               .check = CheckCommand,
                               .offer = OfferResupply,
                               .perform = PerformResupply}};
}

void Reserves::Start(GameUpdate& update) const {
  for (const std::string& seat : SeatsInPlay(update)) SeatJoined(update, seat);
}

void Reserves::SeatJoined(GameUpdate& update, const std::string& seat) const {
  const pb::Opening* own = FindRow(settings().openings(), seat);
  const auto opened = Make<pb::ReserveOpened>(
      {.seat = seat, .points = own ? own->points() : settings().opening_reserve()});
  update.EmitPublic(opened, Transfer(opened.points(), CounterAccount("opening"),
                                     ReserveAccount(seat), "opening"));
}

void Reserves::SeatOut(GameUpdate& update, const std::string& seat) const {
  const auto closed =
      Make<pb::ReserveClosed>({.seat = seat, .points = update.Balance(ReserveAccount(seat))});
  update.EmitPublic(closed, Transfer(closed.points(), ReserveAccount(seat),
                                     CounterAccount("expiry"), "write-off"));
}

void Reserves::StartTurn(GameUpdate& update) const {
  const std::vector<PlaceInfo> places = update.map().Places();
  for (const std::string& seat : update.Seats()) {
    if (!state().last_paid.contains(seat)) continue;
    pb::IncomePaid paid;
    paid.set_seat(seat);
    int64_t total = 0;
    for (const PlaceInfo& place : places) {
      const pb::Rate* rate = FindRow(settings().income(), place.kind);
      const int64_t points = place.income.value_or(rate ? rate->points() : 0);
      if (place.owner != seat || points == 0) continue;
      pb::IncomeItem& item = *paid.add_items();
      item.set_place(place.id);
      item.set_points(points);
      total += points;
    }
    update.EmitPublic(paid,
                      Transfer(total, CounterAccount("income"), ReserveAccount(seat), "income"));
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

void Reserves::ApplyEvent(const pb::Event& event, int turn, State& state) {
  if (event.has_reserve_opened()) state.last_paid[event.reserve_opened().seat()] = turn;
  if (event.has_reserve_closed()) state.last_paid.erase(event.reserve_closed().seat());
  if (event.has_income_paid()) state.last_paid.at(event.income_paid().seat()) = turn;
}

}  // namespace muster::rules::reserves
