// Making a thing, and removing one.

#include <algorithm>
#include <set>

#include "rules/club/things.h"

namespace muster::rules::club {
namespace {

absl::Status CheckAnyKind(const GameView& game) {
  if (!CatalogueOf(game).kinds.empty()) return absl::OkStatus();
  return Refuse("NO_KIND", "this campaign has no kinds of thing")
      .TryTyping("muster set kinds.0.id=item --reason TEXT");
}

absl::Status CheckKind(const GameView& game, const std::string& owner, const std::string& kind) {
  // Scripts take every territory of a campaign that has a map for one of its places.
  if (kind == kTerritory && !CatalogueOf(game).places.empty() && !Club::In(game).program().empty())
    return Refuse("ON_THE_MAP", "a territory is added to the map, in the settings").Field("kind");
  return CheckMayMake(game, *CatalogueOf(game).FindKind(kind), owner, 1);
}

// Whether row `row` of the command's values may be for `field`.
absl::Status CheckGivenField(const GameView& game, const pb::Make& make, int row,
                             const std::string& field) {
  const Kind& kind = *CatalogueOf(game).FindKind(make.kind());
  const std::string key = RowKey("values", row, "field");
  const Property* property = kind.Find(field);
  if (property == nullptr)
    return Refuse("NO_SUCH_FIELD", kind.plural, " have no ", NameOrId("", field)).Field(key);
  for (int other = 0; other < make.values_size(); ++other) {
    if (other != row && make.values(other).field() == field)
      return Invalid("REPEATED_ROW", property->name, " is given twice").Field(key);
  }
  return CheckSees(game, property->sight, SideIn(game, make), property->name, key);
}

Thing ThingIn(const GameView& game, const pb::Make& make) {
  return {make.kind(), make.name(), SideIn(game, make), make.inside()};
}

void AssignThing(const GameView& game, const Parts& present, const pb::Make&, pb::Make& make) {
  const Thing thing = ThingIn(game, make);
  if (!SuitsThing(game, make.id(), thing))
    make.set_id(NewThingId(game, present, IdStemOf(game, thing)));
}

absl::Status CheckMake(const GameView& game, const pb::Make& make) {
  const std::string& owner = SideIn(game, make);
  if (!owner.empty()) RETURN_IF_ERROR(CheckActsFor(game, owner));
  RETURN_IF_ERROR(CheckKind(game, owner, make.kind()));
  RETURN_IF_ERROR(CheckLabel("name", make.name()));
  if (SuitsThing(game, make.id(), ThingIn(game, make))) {
    RETURN_IF_ERROR(CheckNewId(game, series::kThings, make.id()));
  } else if (make.has_id() && !game.reads_stored_command() && game.context().amending == nullptr) {
    return Invalid("BAD_ID", "that id does not suit it")
        .Field("id")
        .TryTyping("one like ", IdStemOf(game, ThingIn(game, make)));
  }
  const Kind& kind = *CatalogueOf(game).FindKind(make.kind());
  if (make.has_inside()) RETURN_IF_ERROR(CheckHolder(game, make.inside(), kind.sight, owner));
  for (int row = 0; const pb::GivenValue& given : make.values()) {
    RETURN_IF_ERROR(CheckGivenField(game, make, row, given.field()));
    RETURN_IF_ERROR(ReadValue({.property = kind.Find(given.field())}, given.value(),
                              RowKey("values", row++, "value"))
                        .status());
  }
  return absl::OkStatus();
}

void OfferGivenValues(const GameView& game, const pb::Make& so_far, const Kind& kind,
                      FormBuilder& form) {
  std::vector<Name> fields;
  for (const Property& property : kind.properties) {
    if (game.viewer().Sees(AudienceOf(property.sight, SideIn(game, so_far))))
      fields.push_back({property.id, property.name});
  }
  if (fields.empty()) return form.Omit("values");
  form.Range("values", 0, std::ssize(fields));
  for (int row = 0; row <= std::min(so_far.values_size(), kMostFields + kMostCounters); ++row) {
    form.Choices(RowKey("values", row, "field"), fields,
                 std::bind_front(CheckGivenField, std::cref(game), std::cref(so_far), row));
    const Property* property = kind.Find(RowAt(so_far.values(), row).field());
    if (property != nullptr && property->is_number)
      form.Range(RowKey("values", row, "value"), property->least, property->most);
  }
}

void OfferMake(const GameView& game, const pb::Make& so_far, FormBuilder& form) {
  const std::string& owner = SideIn(game, so_far);
  game.by_referee() ? form.Choices("side", Players(game)) : form.Omit("side");
  form.Choices("kind", game.Names("kind"), std::bind_front(CheckKind, std::cref(game), owner));
  const Kind* kind = CatalogueOf(game).FindKind(so_far.kind());
  const std::vector<Name> holders =
      ThingChoices(game, {owner}, so_far.inside(), [&](const std::string& holder) {
        return CheckHolder(game, holder, kind == nullptr ? Sight::kReferee : kind->sight, owner);
      });
  holders.empty() ? form.Omit("inside") : form.Choices("inside", holders);
  kind == nullptr ? form.Range("values", 0, 0) : OfferGivenValues(game, so_far, *kind, form);
}

void MakeAsGiven(GameUpdate& update, const pb::Make& make) {
  const Kind& kind = *CatalogueOf(update).FindKind(make.kind());
  const std::string owner = SideIn(update, make);
  if (kind.sight != Sight::kEveryone) update.KeepCommandSecret();
  const std::string id = MakeThing(update, ThingIn(update, make), pb::CAUSE_UNSPECIFIED, make.id());
  for (const pb::GivenValue& given : make.values()) {
    const Slot slot = SlotOf(kind, *kind.Find(given.field()), owner, id);
    if (slot.sight != Sight::kEveryone) update.KeepCommandSecret();
    pb::ValueSet set = ReadValue(slot, given.value(), "").value();
    set.set_cause(pb::CAUSE_MAKING);
    SetValue(update, slot, std::move(set));
  }
}

absl::Status CheckRemovable(const GameView& game, const std::string& id) {
  RETURN_IF_ERROR(CheckOwnThing(game, id));
  if (IsPlace(game, id))
    return Refuse("ON_THE_MAP", "a place stays on the map")
        .Field("thing")
        .TryTyping("muster do hand-over thing=", id);
  return CheckNotAtStake(game, id, "thing");
}

absl::Status CheckRemove(const GameView& game, const pb::Remove& remove) {
  RETURN_IF_ERROR(CheckRemovable(game, remove.thing()));
  return remove.has_why() ? CheckLabel("why", remove.why()) : absl::OkStatus();
}

void OfferRemove(const GameView& game, const pb::Remove& so_far, FormBuilder& form) {
  form.Choices("thing", ThingChoices(game, OwnersFor(game), so_far.thing(),
                                     std::bind_front(CheckRemovable, std::cref(game))));
}

void Remove(GameUpdate& update, const pb::Remove& remove) {
  if (IsSecret(remove.thing())) update.KeepCommandSecret();
  RemoveThing(update, remove.thing(), pb::CAUSE_UNSPECIFIED, remove.why());
}

}  // namespace

std::vector<Verb> MakingVerbs() {
  constexpr v1::Giver kEither = v1::GIVER_SEAT_OR_REFEREE;
  return {
      VerbOf<pb::Make>{.giver = kEither,
                       .available = CheckAnyKind,
                       .assign = AssignThing,
                       .check = CheckMake,
                       .offer = OfferMake,
                       .perform = MakeAsGiven},
      VerbOf<pb::Remove>{
          .giver = kEither, .check = CheckRemove, .offer = OfferRemove, .perform = Remove},
  };
}

}  // namespace muster::rules::club
