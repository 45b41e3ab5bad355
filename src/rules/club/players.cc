// Players join, leave and change teams at any time.

#include <algorithm>

#include "base/settings.h"
#include "rules/club/games.h"
#include "rules/club/rules.h"
#include "rules/club/scripted/choices.h"
#include "rules/club/scripted/hooks.h"
#include "rules/kit/sealed_orders/orders.h"
#include "rules/kit/turns/joining.h"

namespace muster::rules::club {
namespace {

// A team that is there already keeps its spelling.
std::string TeamMeant(const GameView& game, const std::string& typed) {
  for (const v1::Seat& seat : game.settings().seats()) {
    if (!typed.empty() && SameName(seat.team(), typed)) return seat.team();
  }
  return typed;
}

void ChangeTeam(GameUpdate& update, const std::string& seat, const std::string& typed) {
  const std::string team = TeamMeant(update, typed);
  v1::Seat row = *FindRow(update.settings().seats(), seat);
  team.empty() ? row.clear_team() : row.set_team(team);
  update.SetSeat(row);
  update.EmitPublic(Make<pb::TeamSet>({.seat = seat, .team = team}));
}

void AssignSeat(const GameView& game, const Parts& present, const pb::AddPlayer&,
                pb::AddPlayer& add) {
  if (add.has_id()) return;
  add.set_id(FreeId(NewSeatId(game, add.name()), [&](const std::string& id) {
    return IsUsed(game, present, series::kSeats, id) || IsSeatIdTaken(game, id);
  }));
}

absl::Status CheckNewPlayer(const GameView& game, const pb::AddPlayer& add) {
  RETURN_IF_ERROR(CheckNameIsFree(game, "seat", add.name()));
  if (IsReservedSeat(add.name()))
    return Refuse("NAME_TAKEN", Quoted(add.name()), " means another thing").Field("name");
  if (add.has_id()) RETURN_IF_ERROR(CheckId("id", add.id()));
  if (add.has_id() && IsSeatIdTaken(game, add.id()))
    return Refuse("ID_TAKEN", "a new seat cannot have the id ", Quoted(add.id())).Field("id");
  return add.has_team() ? CheckLabel("team", add.team()) : absl::OkStatus();
}

void AddPlayer(GameUpdate& update, const pb::AddPlayer& add) {
  const std::string& seat = add.id();
  v1::Seat row;
  row.set_id(seat);
  row.set_name(add.name());
  update.SetSeat(row);
  update.EmitPublic(Make<pb::PlayerJoined>({.seat = seat}));
  if (add.has_team()) ChangeTeam(update, seat, add.team());
  for (const pb::Currency& currency : SettingsOf(update).currencies())
    PayNewcomers(update, currency, {seat});
  RunPlayerHook(update, SettingsOf(update).on().join(), "joining", seat);
  AskLateOrders(update, seat);
}

absl::Status CheckTeam(const GameView& game, const pb::SetTeam& set) {
  const std::string& seat = SideIn(game, set);
  RETURN_IF_ERROR(CheckActsFor(game, seat));
  if (set.has_team()) RETURN_IF_ERROR(CheckLabel("team", set.team()));
  if (TeamMeant(game, set.team()) == TeamOfSeat(game, seat)) return NoChange().Field("team");
  return absl::OkStatus();
}

void OfferTeam(const GameView& game, const pb::SetTeam& so_far, FormBuilder& form) {
  OfferSide(game, form);
  if (TeamOfSeat(game, SideIn(game, so_far)).empty()) form.Require("team");
}

void SetTeam(GameUpdate& update, const pb::SetTeam& set) {
  ChangeTeam(update, SideIn(update, set), set.team());
}

// Nobody escapes a result by leaving before it counts.
absl::Status CheckMayLeave(const GameView& game, const std::string& seat) {
  RETURN_IF_ERROR(CheckActsFor(game, seat));
  for (const battles::Battle* battle : GamesOf(game, seat)) {
    if (!battle->begun()) continue;
    return Refuse("RESULT_PENDING", "the report of ", TitleOf(game, *battle),
                  " must be settled first")
        .Field("side")
        .TryTyping("muster status");
  }
  return absl::OkStatus();
}

absl::Status CheckLeave(const GameView& game, const pb::Leave& leave) {
  return CheckMayLeave(game, SideIn(game, leave));
}

absl::Status CheckGiverMayLeave(const GameView& game) {
  return game.by_referee() ? absl::OkStatus() : CheckMayLeave(game, game.seat());
}

void OfferLeave(const GameView& game, const pb::Leave&, FormBuilder& form) {
  OfferSide(game, form, std::bind_front(CheckMayLeave, std::cref(game)));
}

void Leave(GameUpdate& update, const pb::Leave& leave) {
  const std::string& seat = SideIn(update, leave);
  update.EmitPublic(Make<pb::PlayerLeft>({.seat = seat}));
  WithdrawChallengesOf(update, seat);
  for (const battles::Battle* battle : GamesOf(update, seat))
    update.EmitPublic(Make<battles::pb::Voided>({.battle = battle->id}));
  DropChoicesOf(update, seat);
  orders::Orders::In(update).Excuse(update, seat);
  ScoreDecidedGames(update);  // That frees their stakes.
  RunPlayerHook(update, SettingsOf(update).on().leave(), "leaving", seat);
}

absl::Status CheckAnyoneLeft(const GameView& game) {
  if (!StateOf(game).left.empty()) return absl::OkStatus();
  return Refuse("NOTHING_TO_CHOOSE", "nobody has left the campaign");
}

absl::Status CheckRejoin(const GameView& game, const pb::Rejoin& rejoin) {
  if (Club::In(game).IsOut(rejoin.side())) return absl::OkStatus();
  return Refuse("NO_CHANGE", WithVerb(game.NameOf(rejoin.side()), "has not left")).Field("side");
}

void OfferRejoin(const GameView& game, const pb::Rejoin&, FormBuilder& form) {
  std::vector<Name> gone;
  for (const auto& [seat, left] : StateOf(game).left) gone.push_back({seat, game.NameOf(seat)});
  form.Choices("side", gone);
}

void Rejoin(GameUpdate& update, const pb::Rejoin& rejoin) {
  update.EmitPublic(Make<pb::PlayerJoined>({.seat = rejoin.side(), .again = true}));
  RunPlayerHook(update, SettingsOf(update).on().rejoin(), "coming back", rejoin.side());
  AskLateOrders(update, rejoin.side());
}

}  // namespace

std::vector<Name> Players(const GameView& game) {
  std::vector<Name> players;
  for (const v1::Seat& seat : game.settings().seats()) {
    if (!Club::In(game).IsOut(seat.id())) players.push_back({seat.id(), seat.name()});
  }
  return players;
}

const std::string& TeamOfSeat(const GameView& game, const std::string& seat) {
  const v1::Seat* row = FindRow(game.settings().seats(), seat);
  return (row == nullptr ? v1::Seat::default_instance() : *row).team();
}

absl::Status CheckActsFor(const GameView& game, const std::string& side) {
  if (side.empty()) return Invalid("MISSING_FIELD", "say which player it is for").Field("side");
  if (side != game.seat() && !game.by_referee()) {
    return Forbid("NOT_YOURS", "only a referee may do that for another player").Field("side");
  }
  return CheckNotOut(game, side, "side");
}

void OfferSide(const GameView& game, FormBuilder& form, const FormBuilder::Judge& judge) {
  if (!game.by_referee()) form.Omit("side");
  if (game.by_referee() && (game.seat().empty() || (judge && !judge(game.seat()).ok())))
    form.Require("side");
  form.Choices("side", game.by_referee() ? Players(game) : std::vector<Name>(), judge);
}

std::vector<Verb> PlayerVerbs() {
  constexpr v1::Giver kEither = v1::GIVER_SEAT_OR_REFEREE;
  return {
      VerbOf<pb::AddPlayer>{.giver = v1::GIVER_REFEREE,
                            .available = CheckRoomForSeat,
                            .assign = AssignSeat,
                            .check = CheckNewPlayer,
                            .perform = AddPlayer},
      VerbOf<pb::SetTeam>{
          .giver = kEither, .check = CheckTeam, .offer = OfferTeam, .perform = SetTeam},
      VerbOf<pb::Leave>{.giver = kEither,
                        .available = CheckGiverMayLeave,
                        .check = CheckLeave,
                        .offer = OfferLeave,
                        .perform = Leave},
      VerbOf<pb::Rejoin>{.giver = v1::GIVER_REFEREE,
                         .available = CheckAnyoneLeft,
                         .check = CheckRejoin,
                         .offer = OfferRejoin,
                         .perform = Rejoin},
  };
}

}  // namespace muster::rules::club
