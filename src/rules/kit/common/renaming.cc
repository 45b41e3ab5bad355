// Renaming a side, an army or a place. Its id stays as it is, so commands that use that still work.

#include "rules/kit/hooks/renaming.h"

#include "base/name_lookup.h"
#include "base/status.h"
#include "rules/kit/common/common.h"
#include "rules/kit/verbs/checks.h"
#include "rules/kit/verbs/overrides.h"

namespace muster::rules::common {
namespace {

// `field` names the thing, which `owner` has.
absl::Status CheckMayRename(const GameView& game, const std::string& owner, const char* field) {
  if (game.by_referee() || owner == game.seat()) return absl::OkStatus();
  return Forbid("NOT_YOURS", "a player renames only their own ", field)
      .Field(field)
      .Try("asking a referee");
}

// A hex is shown with its number after its name.
absl::Status CheckNewName(const GameView& game, const std::string& kind, const std::string& id,
                          const std::string& shown, const std::string& name) {
  if (shown == name || shown == absl::StrCat(name, " (", id, ")")) return NoChange().Field("name");
  return CheckNameIsFree(game, kind, name, id);
}

// Any name that is free will do, so a choice is judged by whose it is.
template <typename Command>
void OfferOwn(const GameView& game, const std::string& owner, const Command& command,
              FormBuilder& form) {
  if (game.by_referee() || owner == game.seat()) form.Option(command, absl::OkStatus());
}

void Announce(GameUpdate& update, const std::string& former_name, const std::string& name) {
  update.EmitPublic(Make<pb::Renamed>({.former_name = former_name, .name = name}));
}

absl::Status CheckSide(const GameView& game, const pb::RenameSide& rename) {
  RETURN_IF_ERROR(CheckMayRename(game, rename.side(), "side"));
  if (IsReservedSeat(rename.name())) {
    return Refuse("NAME_TAKEN", Quoted(rename.name()), " means another thing").Field("name");
  }
  return CheckNewName(game, "seat", rename.side(), game.NameOf(rename.side()), rename.name());
}

void OfferSides(const GameView& game, const pb::RenameSide&, FormBuilder& form) {
  for (const std::string& seat : game.Seats())
    OfferOwn(game, seat, Make<pb::RenameSide>({.side = seat}), form);
}

void RenameSide(GameUpdate& update, const pb::RenameSide& rename) {
  Announce(update, update.NameOf(rename.side()), rename.name());
  v1::Seat seat = *std::ranges::find(update.settings().seats(), rename.side(), &v1::Seat::id);
  seat.set_name(rename.name());
  update.SetSeat(seat);
}

absl::Status CheckArmy(const GameView& game, const pb::RenameArmy& rename) {
  RETURN_IF_ERROR(
      CheckMayRename(game, game.map().FindArmy(rename.army()).value_or(ArmyInfo()).seat, "army"));
  return CheckNewName(game, "army", rename.army(), game.map().ArmyName(rename.army()),
                      rename.name());
}

void OfferArmies(const GameView& game, const pb::RenameArmy&, FormBuilder& form) {
  for (const ArmyInfo& army : game.map().Armies())
    OfferOwn(game, army.seat, Make<pb::RenameArmy>({.army = army.id}), form);
}

void RenameArmy(GameUpdate& update, const pb::RenameArmy& rename) {
  Announce(update, update.map().ArmyName(rename.army()), rename.name());
  update.hooks().renaming->RenameArmy(update, rename.army(), rename.name());
}

absl::Status CheckPlace(const GameView& game, const pb::RenamePlace& rename) {
  RETURN_IF_ERROR(CheckMayRename(game, game.map().OwnerOf(rename.place()), "place"));
  return CheckNewName(game, "place", rename.place(), game.map().PlaceName(rename.place()),
                      rename.name());
}

void OfferPlaces(const GameView& game, const pb::RenamePlace&, FormBuilder& form) {
  for (const Name& place : game.Names("place")) {
    OfferOwn(game, game.map().OwnerOf(place.id), Make<pb::RenamePlace>({.place = place.id}), form);
  }
}

void RenamePlace(GameUpdate& update, const pb::RenamePlace& rename) {
  Announce(update, update.map().PlaceName(rename.place()), rename.name());
  update.hooks().renaming->RenamePlace(update, rename.place(), rename.name());
}

}  // namespace

std::vector<Verb> RenamingVerbs() {
  constexpr v1::Giver kGiver = v1::GIVER_SEAT_OR_REFEREE;
  return {
      VerbOf<pb::RenameSide>{
          .giver = kGiver, .check = CheckSide, .offer = OfferSides, .perform = RenameSide},
      VerbOf<pb::RenameArmy>{
          .giver = kGiver, .check = CheckArmy, .offer = OfferArmies, .perform = RenameArmy},
      VerbOf<pb::RenamePlace>{
          .giver = kGiver, .check = CheckPlace, .offer = OfferPlaces, .perform = RenamePlace},
  };
}

}  // namespace muster::rules::common
