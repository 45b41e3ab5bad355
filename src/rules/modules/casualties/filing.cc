// Filing a roster.

#include "base/names.h"
#include "base/words.h"
#include "muster/limits.h"
#include "rules/kit/battles/battles.h"
#include "rules/kit/checks.h"
#include "rules/modules/casualties/casualties.h"

namespace muster::rules::casualties {
namespace {

constexpr int kMostWounds = 20;
constexpr int kMostLeadership = 10;
constexpr int kMostWizardLevel = 5;
constexpr int kMostItems = 20;
constexpr int kMostUses = 20;

absl::Status CheckMayFile(const Scene& scene, const std::string& army) {
  RETURN_IF_ERROR(OwnForce(scene, army).status());
  const battles::Battle* battle = battles::Battles::In(scene).Fighting(army);
  if (battle == nullptr || !battle->HasListed(scene.seat())) return absl::OkStatus();
  return Refuse("FALLEN_LISTED", "fallen are listed for ", TitleOf(scene, *battle),
                ", so the roster is fixed until they have rolled")
      .Rule(kCasualtiesRule)
      .Field("army");
}

int MostWoundsOf(const pb::Listing& unit) {
  return std::clamp(kMostModels / std::max(1, unit.models()), 1, kMostWounds);
}

// The points of a unit that are neither its gear nor the 1 that each model costs at the least.
int64_t SparePoints(const pb::Listing& unit) {
  int64_t spare = unit.points() - unit.models() - unit.inedible();
  for (const pb::ItemListing& item : unit.items()) spare -= item.points();
  return spare;
}

absl::Status CheckGear(const pb::Listing& unit, int row) {
  const std::string items = RowKey("units", row, "items");
  RETURN_IF_ERROR(CheckRange(RowKey("units", row, "inedible"), unit.inedible(), 0, unit.points()));
  RETURN_IF_ERROR(CheckRange(items, unit.items_size(), 0, kMostItems));
  for (int index = 0; index < unit.items_size(); ++index) {
    const pb::ItemListing& item = unit.items(index);
    RETURN_IF_ERROR(CheckLabel(RowKey(items, index, "name"), item.name()));
    RETURN_IF_ERROR(CheckRange(RowKey(items, index, "points"), item.points(), 0, unit.points()));
    if (item.has_uses()) {
      RETURN_IF_ERROR(CheckRange(RowKey(items, index, "uses"), item.uses(), 1, kMostUses));
    }
  }
  if (SparePoints(unit) >= 0) return absl::OkStatus();
  return Invalid("OUT_OF_RANGE", "the points of ", unit.name(),
                 " must cover its items, its standard and its models")
      .Field(RowKey("units", row, "points"))
      .Try("at least ", Grouped(unit.points() - SparePoints(unit)));
}

absl::Status CheckListing(const pb::Listing& unit, int row) {
  const auto key = [&](const char* field) { return RowKey("units", row, field); };
  RETURN_IF_ERROR(CheckLabel(key("name"), unit.name()));
  if (unit.has_type()) RETURN_IF_ERROR(CheckLabel(key("type"), unit.type()));
  if (unit.has_limit()) RETURN_IF_ERROR(CheckRange(key("limit"), unit.limit(), 1, limits::kRows));
  RETURN_IF_ERROR(CheckRange(key("models"), unit.models(), 1, kMostModels));
  RETURN_IF_ERROR(CheckRange(key("points"), unit.points(), unit.models(), limits::kPoints));
  if (unit.has_wounds()) {
    RETURN_IF_ERROR(CheckRange(key("wounds"), unit.wounds(), 1, MostWoundsOf(unit)));
  }
  if (unit.has_leadership()) {
    RETURN_IF_ERROR(CheckRange(key("leadership"), unit.leadership(), 1, kMostLeadership));
  }
  RETURN_IF_ERROR(CheckRange(key("wizard_level"), unit.wizard_level(), 0, kMostWizardLevel));
  return CheckGear(unit, row);
}

absl::Status CheckRoster(const Scene& scene, const pb::Roster& roster) {
  RETURN_IF_ERROR(CheckMayFile(scene, roster.army()));
  int64_t points = 0;
  for (int row = 0; row < roster.units_size(); ++row) {
    RETURN_IF_ERROR(CheckListing(roster.units(row), row));
    points += roster.units(row).points();
  }
  if (roster.units().empty()) {
    return Invalid("MISSING_FIELD", "a roster needs at least one unit")
        .Field("units")
        .Try("units.0.name=Halberdiers units.0.models=20 units.0.points=300");
  }
  if (const int64_t has = scene.Balance(PointsOf(roster.army())); points > has) {
    return Refuse("ROSTER_TOO_LARGE", "the units come to ", Count(points, "point"), ", but ",
                  scene.host().ArmyName(roster.army()), " have ", Grouped(has))
        .Rule(kCasualtiesRule)
        .Field("units");
  }
  return absl::OkStatus();
}

void OfferGear(const pb::Listing& unit, int row, Offer& form) {
  const std::string items = RowKey("units", row, "items");
  const int64_t spare = SparePoints(unit);
  form.Range(RowKey("units", row, "inedible"), 0, spare + unit.inedible());
  form.Range(items, 0, kMostItems);
  for (int index = 0; index <= unit.items_size(); ++index) {
    form.Range(RowKey(items, index, "points"), 0, spare + RowAt(unit.items(), index).points());
    form.Range(RowKey(items, index, "uses"), 1, kMostUses);
  }
}

void OfferListing(const pb::Listing& unit, int row, int64_t most_points, Offer& form) {
  const auto key = [&](const char* field) { return RowKey("units", row, field); };
  form.Range(key("models"), 1, std::min<int64_t>(most_points, kMostModels));
  form.Range(key("points"), std::max(1, unit.models()), most_points);
  form.Range(key("limit"), 1, limits::kRows);
  form.Choice(key("role"), {"troops", "Troops"});
  form.Choice(key("role"), {"character", "Character"});
  form.Range(key("wounds"), 1, MostWoundsOf(unit));
  form.Range(key("leadership"), 1, kMostLeadership);
  form.Choice(key("rank"), {"champion", "Champion"});
  if (unit.role() == pb::ROLE_CHARACTER || unit.name().empty() || unit.rank() > pb::RANK_CHAMPION) {
    form.Choice(key("rank"), {"hero", "Hero"});
    form.Choice(key("rank"), {"general", "General"});
  }
  form.Range(key("wizard_level"), 1, kMostWizardLevel);
  OfferGear(unit, row, form);
}

// A row asks for more only as it needs to. A field that has been given always stays.
void OmitIdleFields(const pb::Listing& unit, int row, Offer& form) {
  const bool begun = !unit.name().empty();
  const bool character = unit.role() == pb::ROLE_CHARACTER;
  const bool troops = begun && !character;
  const std::initializer_list<std::pair<const char*, bool>> shown = {
      {"wounds", begun || unit.has_wounds()},
      {"rank", begun || unit.has_rank()},
      {"leadership", character || unit.has_rank() || unit.has_leadership()},
      {"wizard_level", character || unit.has_wizard_level()},
      {"light_cavalry", unit.cavalry() || unit.light_cavalry()},
      {"war_machine", (troops && !unit.cavalry()) || unit.war_machine()},
      {"undead", begun || unit.undead()},
      {"necromancer", unit.wizard_level() > 0 || unit.necromancer()},
      {"regenerates", unit.wounds() > 1 || unit.regenerates()},
      {"inedible", (troops && !unit.war_machine()) || unit.has_inedible()},
      {"items", character || unit.has_rank() || unit.has_inedible() || !unit.items().empty()},
      {"limit", !character || unit.has_limit()},
  };
  for (const auto& [field, applies] : shown) {
    if (!applies) form.Omit(RowKey("units", row, field));
  }
}

void OfferRoster(const Scene& scene, const pb::Roster& so_far, Offer& form) {
  for (const Force& army : scene.host().Forces()) {
    pb::Roster roster;
    roster.set_army(army.id);
    if (army.seat == scene.seat()) form.Option(roster, CheckMayFile(scene, army.id));
  }
  int64_t left = so_far.army().empty() ? limits::kPoints : scene.Balance(PointsOf(so_far.army()));
  for (const pb::Listing& unit : so_far.units()) left -= unit.points();
  form.Range("units", 1, left > 0 ? limits::kRows : so_far.units_size());
  for (int row = 0; row <= so_far.units_size(); ++row) {
    const pb::Listing& unit = RowAt(so_far.units(), row);
    OfferListing(unit, row, left + unit.points(), form);
    // The blank form is the verb's help, which names every field.
    if (!so_far.army().empty()) OmitIdleFields(unit, row, form);
  }
}

Unit UnitFrom(const pb::Listing& listing, const std::string& id) {
  Unit unit{.profile = {.id = id,
                        .name = listing.name(),
                        .type = IdFrom(listing.has_type() ? listing.type() : listing.name()),
                        .character = listing.role() == pb::ROLE_CHARACTER,
                        .limit = listing.limit(),
                        .cavalry = listing.cavalry() || listing.light_cavalry(),
                        .wounds = std::max(1, listing.wounds()),
                        .leadership = listing.leadership(),
                        .rank = listing.rank(),
                        .wizard_level = listing.wizard_level(),
                        .light_cavalry = listing.light_cavalry(),
                        .war_machine = listing.war_machine(),
                        .undead = listing.undead(),
                        .necromancer = listing.necromancer(),
                        .regenerates = listing.regenerates()},
            .models = listing.models(),
            .points = listing.points(),
            .gear = {.inedible = listing.inedible()}};
  const auto taken = [&](const std::string& item) { return unit.gear.Find(item) != nullptr; };
  for (const pb::ItemListing& item : listing.items()) {
    unit.gear.items.push_back(
        {FreeId(IdFrom(item.name()), taken), item.name(), item.points(), item.uses()});
  }
  return unit;
}

// The unit that goes by `id` in the army's roster, or else one that the seat has stood down.
const Unit* Forerunner(const Scene& scene, const std::string& army, const std::string& id) {
  const Casualties& casualties = Casualties::In(scene);
  if (const Unit* unit = casualties.FindUnit(army, id)) return unit;
  const auto idle = casualties.state().stood_down.find(scene.seat());
  return idle == casualties.state().stood_down.end() ? nullptr : idle->second.Find(id);
}

// Filing a unit again heals no wound, refills no item and lifts no mark.
void Inherit(const Unit& before, Unit& unit) {
  unit.unavailable = std::min(before.unavailable, unit.models);
  unit.shortage = std::min(before.shortage, unit.profile.wounds - 1);
  for (Item& item : unit.gear.items) {
    const Item* same = before.gear.Find(item.id);
    if (same == nullptr) continue;
    item.used = std::clamp(item.uses - 1, 0, same->used);
    item.back_turn = same->back_turn;
  }
  if (before.profile.character != unit.profile.character) return;
  unit.identity = before.identity;
  if (unit.profile.character || unit.profile.HasChampion()) unit.leader = before.leader;
}

void FileRoster(Play& play, const pb::Roster& roster) {
  pb::RosterFiled filed;
  filed.set_army(roster.army());
  filed.set_seat(play.seat());
  std::set<std::string> ids;
  const auto taken = [&](const std::string& id) { return ids.contains(id); };
  for (const pb::Listing& listing : roster.units()) {
    Unit unit = UnitFrom(listing, FreeId(IdFrom(listing.name()), taken));
    ids.insert(unit.profile.id);
    if (const Unit* before = Forerunner(play, roster.army(), unit.profile.id)) {
      Inherit(*before, unit);
    }
    *filed.add_units() = unit.Stored();
  }
  play.Confide(play.seat(), filed);
}

}  // namespace

Verb FilingVerb() {
  return VerbOf<pb::Roster>{
      .secrecy = Secrecy::kAll, .check = CheckRoster, .offer = OfferRoster, .perform = FileRoster};
}

}  // namespace muster::rules::casualties
