// Handing a thing over, putting one inside another, and standing a piece on the map.

#include <algorithm>

#include "rules/club/things.h"

namespace muster::rules::club {
namespace {

absl::Status CheckMayHandOver(const GameView& game, const std::string& id) {
  if (!ThingCalled(game, id).owner.empty()) RETURN_IF_ERROR(CheckOwnThing(game, id));
  if (ThingCalled(game, id).owner.empty() && Players(game).empty()) return NoChange();
  return CheckNotAtStake(game, id, "thing");
}

absl::Status CheckNewOwnerOf(const GameView& game, const std::string& id, const std::string& to) {
  const std::string& owner = ThingCalled(game, id).owner;
  if (owner.empty() && to.empty())
    return Invalid("MISSING_FIELD", "say who is to have it").Field("to");
  if (owner == to) return NoChange().Field("to");
  if (owner.empty() && to != game.seat() && !game.by_referee()) {
    return Forbid("NOT_YOURS", "a player may claim what is nobody's only for themselves")
        .Field("to");
  }
  if (!to.empty() && to == game.viewer().seat && !owner.empty() &&
      CatalogueOf(game).has_owners_secrets)
    RETURN_IF_ERROR(
        CheckSees(game, Sight::kOwner, owner, "what else a rival's thing may hold", "to"));
  const std::vector<std::string> all = WithContents(game, id);
  if (StateOf(game).counts.Get(to) + std::ranges::count(all, false, IsSecret) > kMostThingsOfOne &&
      !IsSecret(id) && !to.empty())
    return Refuse("TOO_MANY", "one owner may have ", Count(kMostThingsOfOne, "thing")).Field("to");
  return CheckNotOut(game, to, "to");
}

absl::Status CheckHandOver(const GameView& game, const pb::HandOver& hand) {
  RETURN_IF_ERROR(CheckMayHandOver(game, hand.thing()));
  RETURN_IF_ERROR(CheckNewOwnerOf(game, hand.thing(), hand.to()));
  return hand.has_why() ? CheckLabel("why", hand.why()) : absl::OkStatus();
}

void OfferHandOver(const GameView& game, const pb::HandOver& so_far, FormBuilder& form) {
  std::vector<std::string> owners = OwnersFor(game);
  if (!owners.empty()) owners.emplace_back();
  form.Choices("thing", ThingChoices(game, owners, so_far.thing(),
                                     std::bind_front(CheckMayHandOver, std::cref(game))));
  std::vector<Name> players = Players(game);
  if (!so_far.thing().empty()) {
    if (ThingCalled(game, so_far.thing()).owner.empty()) form.Require("to");
    std::erase_if(players, [&](const Name& player) {
      return !CheckNewOwnerOf(game, so_far.thing(), player.id).ok();
    });
  }
  form.Choices("to", players);
}

// A claim is refused if someone else has taken the thing meanwhile, and so is a referee's ruling.
std::optional<Question> OwnerSeen(const GameView& game, const pb::HandOver& hand) {
  if (!IsVisible(game, hand.thing())) return std::nullopt;
  const std::string& owner = ThingCalled(game, hand.thing()).owner;
  return Question{owner, absl::StrCat(owner.empty() ? "nobody's" : Possessive(game.NameOf(owner)),
                                      " hold on ", ThingName(game, hand.thing()))};
}

void HandOverAsGiven(GameUpdate& update, const pb::HandOver& hand) {
  if (IsSecret(hand.thing())) update.KeepCommandSecret();
  HandOver(update, hand.thing(), hand.to(), pb::CAUSE_UNSPECIFIED, hand.why());
}

absl::Status CheckPortable(const GameView& game, const std::string& id) {
  RETURN_IF_ERROR(CheckOwnThing(game, id));
  if (IsPlace(game, id)) return Refuse("ON_THE_MAP", "a place stays on the map").Field("thing");
  return CheckNotAtStake(game, id, "thing");
}

absl::Status CheckPut(const GameView& game, const pb::Put& put) {
  RETURN_IF_ERROR(CheckPortable(game, put.thing()));
  return CheckNewHolder(game, put.thing(), put.inside());
}

bool HasSomewhereToGo(const GameView& game, const std::string& id) {
  const Thing& thing = ThingCalled(game, id);
  if (!thing.inside.empty()) return true;
  for (const auto& item : StateOf(game).owned.WithPrefix(PairKey(thing.owner, ""))) {
    const std::string holder = SecondOf(item.first);
    if (IsVisible(game, holder) && CheckNewHolder(game, id, holder).ok()) return true;
  }
  return false;
}

void OfferPut(const GameView& game, const pb::Put& so_far, FormBuilder& form) {
  const std::string& id = so_far.thing();
  form.Choices(
      "thing",
      ThingChoices(game, OwnersFor(game), id, [&](const std::string& each) -> absl::Status {
        RETURN_IF_ERROR(CheckPortable(game, each));
        return HasSomewhereToGo(game, each) ? absl::OkStatus() : NoChange();
      }));
  if (id.empty()) return;
  if (ThingCalled(game, id).inside.empty()) form.Require("inside");
  form.Choices("inside", ThingChoices(game, {ThingCalled(game, id).owner}, so_far.inside(),
                                      std::bind_front(CheckNewHolder, std::cref(game), id)));
}

void PutAsGiven(GameUpdate& update, const pb::Put& put) {
  if (IsSecret(put.thing())) update.KeepCommandSecret();
  update.Emit(AudienceOfThing(update, put.thing()),
              Make<pb::ThingPut>({.thing = put.thing(), .inside = put.inside()}));
}

absl::Status CheckPiece(const GameView& game, const std::string& id) {
  RETURN_IF_ERROR(CheckOwnThing(game, id));
  if (KindOfThing(game, id).is_piece) return absl::OkStatus();
  return Refuse("NOT_A_PIECE", KindOfThing(game, id).plural, " do not stand on the map")
      .Field("thing");
}

absl::Status CheckPlace(const GameView& game, const pb::Place& place) {
  RETURN_IF_ERROR(CheckPiece(game, place.thing()));
  if (place.has_at() && !IsPlace(game, place.at()))
    return Refuse("NOT_A_PLACE", "the map has no ", ThingName(game, place.at())).Field("at");
  return ThingCalled(game, place.thing()).at == place.at() ? NoChange().Field("at")
                                                           : absl::OkStatus();
}

void OfferPlace(const GameView& game, const pb::Place& so_far, FormBuilder& form) {
  form.Choices("thing", ThingChoices(game, OwnersFor(game), so_far.thing(),
                                     std::bind_front(CheckPiece, std::cref(game))));
  if (so_far.thing().empty()) return;
  const std::string& at = ThingCalled(game, so_far.thing()).at;
  if (at.empty()) form.Require("at");
  std::vector<Name> places;
  for (const auto& [id, place] : CatalogueOf(game).places) {
    if (id != at) places.push_back(NameOfThing(game, id));
  }
  form.Choices("at", places);
}

void PlaceAsGiven(GameUpdate& update, const pb::Place& place) {
  if (IsSecret(place.thing())) update.KeepCommandSecret();
  MovePiece(update, place.thing(), place.at());
}

}  // namespace

std::vector<Verb> MovingVerbs() {
  constexpr v1::Giver kEither = v1::GIVER_SEAT_OR_REFEREE;
  return {
      VerbOf<pb::HandOver>{.giver = kEither,
                           .check = CheckHandOver,
                           .offer = OfferHandOver,
                           .answers = OwnerSeen,
                           .perform = HandOverAsGiven},
      VerbOf<pb::Put>{
          .giver = kEither, .check = CheckPut, .offer = OfferPut, .perform = PutAsGiven},
      VerbOf<pb::Place>{
          .giver = kEither, .check = CheckPlace, .offer = OfferPlace, .perform = PlaceAsGiven},
  };
}

}  // namespace muster::rules::club
