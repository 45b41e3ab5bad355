// Things: looking them up, and the changes that several verbs make to them.
//
// Each event takes its audience from the kind or field that it is about, so no verb chooses one.
#pragma once

#include <string>
#include <vector>

#include "rules/club/rules.h"

namespace muster::rules::club {

// What `change` calls a thing's name.
inline constexpr char kNameField[] = "name";

// These take the id of a thing that exists.
const Thing& ThingCalled(const GameView& game, const std::string& id);
const Kind& KindOfThing(const GameView& game, const std::string& id);
v1::Audience AudienceOfThing(const GameView& game, const std::string& id);
Name NameOfThing(const GameView& game, const std::string& id);
// The same with its holder and its owner, since two things may have one name.
Name NameToChooseBy(const GameView& game, const std::string& id);

// These take any id.
std::string ThingName(const GameView& game, const std::string& id);
bool IsVisible(const GameView& game, const std::string& id);
bool IsPlace(const GameView& game, const std::string& id);

// Both take in things that the viewer may not see. With no owner, the first gives nobody's things.
std::vector<std::string> ThingsOf(const GameView& game, const std::string& owner);
// The thing and all that is in it, each after its holder.
std::vector<std::string> WithContents(const GameView& game, const std::string& id);

// For a form: the visible things that pass `judge`, with `chosen` first. They are those of
// `owners`, or with none listed, everyone's.
std::vector<Name> ThingChoices(const GameView& game, const std::vector<std::string>& owners,
                               const std::string& chosen, const FormBuilder::Judge& judge);
// The owners whose things the giver may act on, for that.
std::vector<std::string> OwnersFor(const GameView& game);

absl::Status CheckOwnThing(const GameView& game, const std::string& id);
absl::Status CheckNotAtStake(const GameView& game, const std::string& id, const std::string& field);
// Refuses to let the giver deal with what they may not see. `what` is "Ash's secret orders".
absl::Status CheckSees(const GameView& game, Sight sight, const std::string& owner,
                       const std::string& what, const std::string& field);
// Whether the giver may make `count` things of a kind for `owner`.
absl::Status CheckMayMake(const GameView& game, const Kind& kind, const std::string& owner,
                          int count);
absl::Status CheckRoomForThings(const GameView& game, const Kind& kind, const std::string& owner,
                                int count);
// Whether `holder` may have a thing of `owner`'s in it.
absl::Status CheckHolder(const GameView& game, const std::string& holder, Sight sight,
                         const std::string& owner);

// The same for a thing that exists. With no `inside`, it is taken out.
absl::Status CheckNewHolder(const GameView& game, const std::string& id, const std::string& inside);

// A counter or field of a thing, or with no thing, of a seat.
struct Slot {
  std::string seat;  // The thing's owner.
  std::string thing;
  const Property* property = nullptr;
  Sight sight = Sight::kEveryone;  // The narrower of its own and its thing's.
};
Slot SlotOf(const Kind& kind, const Property& property, const std::string& seat,
            const std::string& thing);
Value ValueIn(const GameView& game, const Slot& slot);
// The event that gives a slot the value that was typed for it, or why it cannot have that.
absl::StatusOr<pb::ValueSet> ReadValue(const Slot& slot, const std::string& typed,
                                       const std::string& key);

// It starts with the owner, so that what one player makes never changes the id of another's thing.
std::string IdStemOf(const GameView& game, const Thing& thing);
// Whether `id` is well formed, and says who may see the thing.
bool SuitsThing(const GameView& game, const std::string& id, const Thing& thing);
std::string NewThingId(const GameView& game, const Parts& present, const std::string& stem);

// Gives its id, which is `wanted` if that suits it. Its `values` are left for SetValue.
std::string MakeThing(GameUpdate& update, const Thing& thing, pb::Cause cause,
                      const std::string& wanted = "");
// `set` needs only its value and cause.
void SetValue(GameUpdate& update, const Slot& slot, pb::ValueSet set);
// With no `place`, it leaves the map.
void MovePiece(GameUpdate& update, const std::string& id, const std::string& place);
// Both take all that is in it too.
void HandOver(GameUpdate& update, const std::string& id, const std::string& to, pb::Cause cause,
              const std::string& why);
void RemoveThing(GameUpdate& update, const std::string& id, pb::Cause cause,
                 const std::string& why);
// Makes a thing of each place on the map that is not one yet.
void MakeNewPlaces(GameUpdate& update);

}  // namespace muster::rules::club
