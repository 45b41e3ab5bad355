// Filing a roster, and a referee's marks on it.

#include "base/names.h"
#include "base/words.h"
#include "muster/limits.h"
#include "rules/kit/battles/battles.h"
#include "rules/kit/checks.h"
#include "rules/modules/casualties/casualties.h"

namespace muster::rules::casualties {
namespace {

absl::Status CheckMayFile(const Scene& scene, const std::string& army) {
  RETURN_IF_ERROR(OwnForce(scene, army).status());
  const battles::Battle* battle = battles::Battles::In(scene).Fighting(army);
  if (battle == nullptr || !battle->HasListed(scene.seat())) return absl::OkStatus();
  return Refuse("FALLEN_LISTED", "fallen are listed for ", TitleOf(scene, *battle),
                ", so the roster is fixed until they have rolled")
      .Rule(kCasualtiesRule)
      .Field("army");
}

absl::Status CheckListing(const pb::Listing& unit, int row) {
  const auto key = [&](const char* field) { return RowKey("units", row, field); };
  RETURN_IF_ERROR(CheckLabel(key("name"), unit.name()));
  if (unit.has_type()) RETURN_IF_ERROR(CheckLabel(key("type"), unit.type()));
  if (unit.has_limit()) RETURN_IF_ERROR(CheckRange(key("limit"), unit.limit(), 1, limits::kRows));
  RETURN_IF_ERROR(CheckRange(key("models"), unit.models(), 1, kMostModels));
  return CheckRange(key("points"), unit.points(), unit.models(), limits::kPoints);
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
    const int64_t most = left + unit.points();
    form.Range(RowKey("units", row, "models"), 1, std::min<int64_t>(most, kMostModels));
    form.Range(RowKey("units", row, "points"), std::max(1, unit.models()), most);
    form.Range(RowKey("units", row, "limit"), 1, limits::kRows);
    form.Choice(RowKey("units", row, "role"), {"troops", "Troops"});
    form.Choice(RowKey("units", row, "role"), {"character", "Character"});
  }
}

void FileRoster(Play& play, const pb::Roster& roster) {
  const Roster* before = Casualties::In(play).RosterOf(roster.army());
  pb::RosterFiled filed;
  filed.set_army(roster.army());
  std::set<std::string> ids;
  for (const pb::Listing& listing : roster.units()) {
    const Profile profile{.id = FreeId(IdFrom(listing.name()),
                                       [&](const std::string& id) { return ids.contains(id); }),
                          .name = listing.name(),
                          .type = IdFrom(listing.has_type() ? listing.type() : listing.name()),
                          .character = listing.role() == pb::ROLE_CHARACTER,
                          .limit = listing.limit(),
                          .cavalry = listing.cavalry()};
    ids.insert(profile.id);
    Unit unit{profile, listing.models(), listing.points()};
    if (const Unit* same = before ? before->Find(profile.id) : nullptr) {
      unit.unavailable = std::min(same->unavailable, unit.models);
    }
    *filed.add_units() = unit.Stored();
  }
  play.Confide(play.seat(), filed);
}

// The army's roster, if whoever is asking may see it.
const Roster* VisibleRoster(const Scene& scene, const std::string& army) {
  const std::optional<Force> force = scene.host().FindForce(army);
  if (!force || !scene.viewer().Sees(Only(force->seat))) return nullptr;
  return Casualties::In(scene).RosterOf(army);
}

absl::Status CheckMark(const Scene& scene, const pb::MarkUnavailable& mark) {
  const Roster* roster = VisibleRoster(scene, mark.army());
  const Unit* unit = roster ? roster->Find(mark.unit()) : nullptr;
  if (unit == nullptr) {
    return Unknown("UNKNOWN_NAME", "no roster of ", scene.host().ArmyName(mark.army()),
                   " that you may see has ", mark.unit())
        .Field("unit")
        .Try("muster table rosters");
  }
  return CheckRange("models", mark.models(), 0, unit->models);
}

void OfferMark(const Scene& scene, const pb::MarkUnavailable& so_far, Offer& form) {
  for (const Force& army : scene.host().Forces()) {
    const Roster* roster = VisibleRoster(scene, army.id);
    if (roster == nullptr) continue;
    for (const Unit& unit : roster->units) {
      pb::MarkUnavailable mark;
      mark.set_army(army.id);
      mark.set_unit(unit.profile.id);
      form.Option(mark);
      if (army.id == so_far.army() && mark.unit() == so_far.unit()) {
        form.Range("models", 0, unit.models);
      }
    }
  }
}

void Mark(Play& play, const pb::MarkUnavailable& mark) {
  pb::MarkedUnavailable marked;
  marked.set_army(mark.army());
  marked.set_unit(mark.unit());
  marked.set_models(mark.models());
  play.Confide(play.host().FindForce(mark.army()).value().seat, marked);
}

}  // namespace

std::vector<Verb> RosterVerbs() {
  return {
      VerbOf<pb::Roster>{.secrecy = Secrecy::kAll,
                         .check = CheckRoster,
                         .offer = OfferRoster,
                         .perform = FileRoster},
      VerbOf<pb::MarkUnavailable>{.giver = v1::GIVER_REFEREE,
                                  .secrecy = Secrecy::kAll,
                                  .check = CheckMark,
                                  .offer = OfferMark,
                                  .perform = Mark},
  };
}

void Casualties::ArmiesMerged(Play& play, const Force& gone, const std::string& into) const {
  if (RosterOf(gone.id) == nullptr) return;
  pb::RosterMerged merged;
  merged.set_army(gone.id);
  merged.set_into(into);
  const Roster* joined = RosterOf(into);
  for (const Unit& unit : RosterOf(gone.id)->units) {
    merged.add_units(FreeId(unit.profile.id, [&](const std::string& id) {
      return (joined && joined->Find(id)) || std::ranges::count(merged.units(), id) > 0;
    }));
  }
  play.Confide(gone.seat, merged);
}

void Casualties::ArmyLost(Play& play, const Force& army) const {
  if (RosterOf(army.id) == nullptr) return;
  pb::RosterStruck struck;
  struck.set_army(army.id);
  play.Confide(army.seat, struck);
}

}  // namespace muster::rules::casualties
