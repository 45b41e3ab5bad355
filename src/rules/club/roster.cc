// Filling in a player's units from an army list.

#include <algorithm>
#include <map>

#include "absl/strings/str_join.h"
#include "rules/club/games.h"
#include "rules/club/things.h"
#include "rules/kit/common/unit_matching.h"
#include "text/english.h"

namespace muster::rules::club {
namespace {

absl::Status CheckKeepsRosters(const GameView& game) {
  if (!CatalogueOf(game).roster_kind.empty()) return absl::OkStatus();
  return Refuse("NO_KIND", "no kind of thing in this campaign takes an army list")
      .TryTyping("muster set kinds.KIND.roster=true --reason TEXT");
}

const Kind& RosterKind(const GameView& game) {
  return *CatalogueOf(game).FindKind(CatalogueOf(game).roster_kind);
}

// Which of a player's units each row of a list is.
struct Matching {
  std::vector<std::string> of_rows;  // Empty for a new unit.
  std::vector<std::string> others;
};

// 0 if the player may not know it.
int64_t KnownNumber(const GameView& game, const std::string& id, const char* field) {
  const Property* property = RosterKind(game).Find(field);
  if (property == nullptr || property->sight == Sight::kReferee) return 0;
  return ValueIn(game, {.thing = id, .property = property}).number.value_or(0);
}

// Anything may be recorded of a unit, some of it unknown to its player, so each has a history.
common::UnitMatching MatchingOf(const GameView& game, const pb::Roster& roster) {
  std::vector<common::UnitOnFile> on_file;
  for (const std::string& id : ThingsOf(game, roster.army())) {
    if (ThingCalled(game, id).kind != RosterKind(game).id || IsPlace(game, id)) continue;
    const common::UnitSize size{ThingName(game, id), KnownNumber(game, id, "models"),
                                KnownNumber(game, id, "points")};
    std::vector<std::string> facts;
    if (size.models > 0) facts.push_back(Count(size.models, "model"));
    if (size.points > 0) facts.push_back(Count(size.points, "point"));
    on_file.push_back({size, id, absl::StrJoin(facts, ", "), /*has_history=*/true});
  }
  const auto if_known = [&](const char* field, int64_t number) {
    const Property* property = RosterKind(game).Find(field);
    return property != nullptr && property->sight != Sight::kReferee ? number : 0;
  };
  std::vector<common::UnitInList> listed;
  for (const pb::RosterUnit& unit : roster.units()) {
    listed.push_back(
        {{unit.name(), if_known("models", unit.models()), if_known("points", unit.points())},
         unit.was()});
  }
  return {std::move(on_file), std::move(listed)};
}

// As earlier editions did: units of one name first by their points, and then in order.
Matching MatchInOrder(const GameView& game, const pb::Roster& roster) {
  std::multimap<std::string, std::string> unmatched;  // By the key of the name.
  for (const std::string& id : ThingsOf(game, roster.army())) {
    const Thing& thing = ThingCalled(game, id);
    if (thing.kind == RosterKind(game).id && !IsPlace(game, id))
      unmatched.emplace(NameKey(ThingName(game, id)), id);
  }
  const Property* points = RosterKind(game).Find("points");
  const bool points_are_known = points != nullptr && points->sight != Sight::kReferee;
  Matching matching{std::vector<std::string>(roster.units_size())};
  for (const bool by_points : {true, false}) {
    for (int row = 0; row < roster.units_size(); ++row) {
      if (!matching.of_rows[row].empty() || (by_points && !points_are_known)) continue;
      const auto [first, last] = unmatched.equal_range(NameKey(roster.units(row).name()));
      const auto match = std::find_if(first, last, [&](const auto& unit) {
        return !by_points || ValueIn(game, {.thing = unit.second, .property = points}).number ==
                                 roster.units(row).points();
      });
      if (match != last) matching.of_rows[row] = unmatched.extract(match).mapped();
    }
  }
  for (const auto& [name, id] : unmatched) matching.others.push_back(id);
  return matching;
}

Matching MatchUnits(const GameView& game, const pb::Roster& roster) {
  if (game.edition() < kUnitsToldApartEdition) return MatchInOrder(game, roster);
  const common::UnitMatching matching = MatchingOf(game, roster);
  return {matching.Ids(), matching.Others()};
}

// The slots of a unit that a list fills in, each with its value.
std::vector<std::pair<Slot, int64_t>> ListedValues(const GameView& game, const pb::RosterUnit& unit,
                                                   const std::string& owner,
                                                   const std::string& id) {
  std::vector<std::pair<Slot, int64_t>> values;
  for (const auto& [field, number] :
       {std::pair<const char*, int64_t>{"models", unit.models()}, {"points", unit.points()}}) {
    const Property* property = RosterKind(game).Find(field);
    if (property != nullptr && property->is_number)
      values.emplace_back(SlotOf(RosterKind(game), *property, owner, id), number);
  }
  return values;
}

absl::Status CheckFiler(const GameView& game, const std::string& seat) {
  if (const absl::Status own = CheckActsFor(game, seat); !own.ok())
    return Refusal(own).Field("army");
  for (const auto& [slot, number] : ListedValues(game, {}, seat, "")) {
    RETURN_IF_ERROR(CheckSees(game, slot.sight, seat, slot.property->name, "army"));
  }
  return CheckMayMake(game, RosterKind(game), seat, 0);
}

absl::Status CheckRoster(const GameView& game, const pb::Roster& roster) {
  RETURN_IF_ERROR(CheckFiler(game, roster.army()));
  if (roster.units().empty())
    return Invalid("MISSING_FIELD", "the list has no units").Field("units");
  for (int row = 0; const pb::RosterUnit& unit : roster.units()) {
    RETURN_IF_ERROR(CheckLabel(RowKey("units", row, "name"), unit.name()));
    RETURN_IF_ERROR(CheckRange(RowKey("units", row, "models"), unit.models(), 0, limits::kPoints));
    RETURN_IF_ERROR(CheckRange(RowKey("units", row, "points"), unit.points(), 0, limits::kPoints));
    for (const auto& [slot, number] : ListedValues(game, unit, "", "")) {
      RETURN_IF_ERROR(CheckRange(RowKey("units", row, slot.property->id), number,
                                 slot.property->least, slot.property->most));
    }
    ++row;
  }
  if (game.edition() >= kUnitsToldApartEdition) RETURN_IF_ERROR(MatchingOf(game, roster).Check());
  const Matching matching = MatchUnits(game, roster);
  for (const std::string& id : matching.others) {
    if (roster.remove_others()) RETURN_IF_ERROR(CheckNotAtStake(game, id, "remove_others"));
  }
  return CheckMayMake(game, RosterKind(game), roster.army(),
                      static_cast<int>(std::ranges::count(matching.of_rows, "")));
}

pb::Roster PresentList(const GameView& game, const std::string& seat) {
  auto list = Make<pb::Roster>({.army = seat});
  std::map<std::string, int> named;
  for (const std::string& id : ThingsOf(game, seat)) {
    if (ThingCalled(game, id).kind != RosterKind(game).id || IsPlace(game, id)) continue;
    pb::RosterUnit& unit = *list.add_units();
    unit.set_name(ThingName(game, id));
    for (const auto& [slot, number] : ListedValues(game, unit, seat, id)) {
      const int64_t value = ValueIn(game, slot).number.value_or(0);
      slot.property->id == "models" ? unit.set_models(static_cast<int>(value))
                                    : unit.set_points(value);
    }
    unit.set_was(id);
    ++named[NameKey(unit.name())];
  }
  for (pb::RosterUnit& unit : *list.mutable_units()) {
    if (named[NameKey(unit.name())] == 1) unit.clear_was();
  }
  return list;
}

Sentences LossesOfRoster(const GameView& game, const pb::Roster& roster) {
  if (!roster.remove_others()) return {};
  std::vector<std::string> names;
  for (const std::string& id : MatchUnits(game, roster).others) {
    if (game.viewer().Sees(AudienceOfThing(game, id))) names.push_back(ThingName(game, id));
  }
  if (names.empty()) return {};
  return {absl::StrCat("This removes ", Listed(names), ", and all that was recorded of them.")};
}

void OfferRoster(const GameView& game, const pb::Roster& so_far, FormBuilder& form) {
  form.Choices("army",
               game.by_referee() ? Players(game)
                                 : std::vector<Name>{{game.seat(), game.NameOf(game.seat())}},
               std::bind_front(CheckFiler, std::cref(game)));
  form.Range("units", 1, limits::kRows);
  if (!so_far.army().empty() && CheckFiler(game, so_far.army()).ok()) {
    const pb::Roster present = PresentList(game, so_far.army());
    if (present.units_size() <= limits::kRows) form.StartFrom(present, Only(so_far.army()));
    MatchingOf(game, so_far).Offer(Only(so_far.army()), form);
  }
  const auto is_staked = [&](const battles::Battle* battle) { return !battle->place.empty(); };
  if (std::ranges::any_of(GamesOf(game, so_far.army()), is_staked)) form.Omit("remove_others");
}

void FileRoster(GameUpdate& update, const pb::Roster& roster) {
  const Kind& kind = RosterKind(update);
  const std::string& owner = roster.army();
  if (kind.sight != Sight::kEveryone) update.KeepCommandSecret();
  const Matching matching = MatchUnits(update, roster);
  const auto made = static_cast<int>(std::ranges::count(matching.of_rows, ""));
  update.Emit(
      AudienceOf(kind.sight, owner),
      Make<pb::RosterFiled>(
          {.seat = owner,
           .made = made,
           .kept = roster.units_size() - made,
           .removed = roster.remove_others() ? static_cast<int>(matching.others.size()) : 0}));
  for (int row = 0; const pb::RosterUnit& unit : roster.units()) {
    std::string id = matching.of_rows[row++];
    if (id.empty()) id = MakeThing(update, {kind.id, unit.name(), owner}, pb::CAUSE_INCIDENTAL);
    if (unit.has_was() && !SameName(ThingName(update, id), unit.name())) {
      update.Emit(AudienceOfThing(update, id),
                  Make<pb::ThingRenamed>(
                      {.thing = id, .name = unit.name(), .former_name = ThingName(update, id)}));
    }
    if (roster.remove_others() &&
        std::ranges::count(matching.others, ThingCalled(update, id).inside) > 0) {
      update.Emit(AudienceOfThing(update, id), Make<pb::ThingPut>({.thing = id}));
    }
    for (const auto& [slot, number] : ListedValues(update, unit, owner, id)) {
      if (slot.sight != Sight::kEveryone) update.KeepCommandSecret();
      if (ValueIn(update, slot).number == number) continue;
      SetValue(update, slot, Make<pb::ValueSet>({.number = number, .cause = pb::CAUSE_INCIDENTAL}));
    }
  }
  for (const std::string& id : matching.others) {
    if (roster.remove_others() && StateOf(update).things.contains(id))
      RemoveThing(update, id, pb::CAUSE_UNSPECIFIED, "");
  }
}

}  // namespace

std::vector<Verb> RosterVerbs() {
  return {VerbOf<pb::Roster>{.giver = v1::GIVER_SEAT_OR_REFEREE,
                             .available = CheckKeepsRosters,
                             .check = CheckRoster,
                             .offer = OfferRoster,
                             .loses = LossesOfRoster,
                             .perform = FileRoster}};
}

}  // namespace muster::rules::club
