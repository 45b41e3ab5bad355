// Listing a side's fallen: from its roster, or without one by troop type, count and cost.

#include "base/names.h"
#include "base/words.h"
#include "muster/limits.h"
#include "rules/kit/checks.h"
#include "rules/modules/casualties/casualties.h"

namespace muster::rules::casualties {
namespace {

using battles::Fallen;
using FallenRow = battles::pb::Fallen;

// Empty if the row has yet to say which of several it is.
std::string ArmyOf(const FallenRow& row, const battles::Side& side) {
  return !row.has_army() && side.armies.size() == 1 ? side.armies.front() : row.army();
}

absl::StatusOr<std::string> MatchUnit(const Roster& roster, const std::string& typed) {
  std::vector<Named> units;
  units.reserve(roster.units.size());
  for (const Unit& unit : roster.units) units.push_back({unit.profile.id, unit.profile.name});
  return MatchName(typed, units, "unit in the roster");
}

// A side's list, as its rows are added.
class FallenList {
 public:
  FallenList(const Scene& scene, const battles::Side& side)
      : scene_(scene), side_(side), casualties_(Casualties::In(scene)) {}

  const std::vector<Fallen>& fallen() const { return fallen_; }

  absl::Status Add(const FallenRow& row, int index) {
    const auto key = [&](const char* field) { return RowKey("fallen", index, field); };
    Fallen some{ArmyOf(row, side_), row.unit(), row.models(), row.cost()};
    if (std::ranges::count(side_.armies, some.army) == 0) {
      return Refuse("NOT_IN_BATTLE", key("army"), " must be one of your armies in the battle")
          .Field(key("army"))
          .Try(Listed(side_.armies, "or"));
    }
    if (const Roster* roster = casualties_.RosterOf(some.army)) {
      const absl::StatusOr<std::string> unit = MatchUnit(*roster, row.unit());
      if (!unit.ok()) return Refusal(unit.status()).Field(key("unit"));
      if (row.has_cost()) {
        return Invalid("BAD_KEY", "the roster gives the cost of ", *unit).Field(key("cost"));
      }
      some.unit = *unit;
      RETURN_IF_ERROR(CheckModels(key("models"), some, Standing(some.army, *roster->Find(*unit))));
    } else {
      RETURN_IF_ERROR(CheckLabel(key("unit"), row.unit()));
      if (!row.has_cost()) {
        return Invalid("MISSING_FIELD", "without a roster, ", key("cost"), "= is needed")
            .Rule(kCasualtiesRule)
            .Field(key("cost"));
      }
      RETURN_IF_ERROR(CheckRange(key("cost"), row.cost(), 1, limits::kPoints));
      RETURN_IF_ERROR(CheckModels(key("models"), some, Affordable(some.army, row.cost())));
    }
    Merge(some);
    return absl::OkStatus();
  }

  // How many more of a unit's models can have fallen.
  int64_t Standing(const std::string& army, const Unit& unit) const {
    int standing = unit.models - unit.unavailable;
    for (const Fallen& some : fallen_) {
      if (some.army == army && some.unit == unit.profile.id) standing -= some.models;
    }
    return std::min(standing, kMostModels - models_);
  }

  // For an army with no roster: the points not yet listed, and the models that those can be.
  int64_t Unlisted(const std::string& army) const {
    int64_t points = scene_.Balance(PointsOf(army));
    for (const Fallen& some : fallen_) points -= some.army == army ? some.models * some.cost : 0;
    return points;
  }
  int64_t Affordable(const std::string& army, int64_t cost) const {
    return std::min<int64_t>(Unlisted(army) / std::max<int64_t>(cost, 1), kMostModels - models_);
  }

  bool HasMore(const std::string& army) const {
    const Roster* roster = casualties_.RosterOf(army);
    if (roster == nullptr) return Affordable(army, 1) > 0;
    return std::ranges::any_of(roster->units,
                               [&](const Unit& unit) { return Standing(army, unit) > 0; });
  }

 private:
  absl::Status CheckModels(const std::string& key, const Fallen& some, int64_t most) const {
    RETURN_IF_ERROR(CheckRange(key, some.models, 1, kMostModels));
    if (some.models <= most) return absl::OkStatus();
    return Refuse("TOO_MANY_FALLEN", scene_.host().ArmyName(some.army), " cannot have lost ",
                  casualties_.InWords(some))
        .Rule(kCasualtiesRule)
        .Field(key)
        .Try("at most ", most);
  }

  void Merge(const Fallen& some) {
    models_ += some.models;
    for (Fallen& known : fallen_) {
      if (known.army == some.army && known.unit == some.unit && known.cost == some.cost) {
        known.models += some.models;
        return;
      }
    }
    fallen_.push_back(some);
  }

  const Scene& scene_;
  const battles::Side& side_;
  const Casualties& casualties_;
  std::vector<Fallen> fallen_;
  int models_ = 0;
};

// Offers one row, given the list of those before it.
void OfferFallenRow(const Scene& scene, const battles::Side& side, const FallenList& before,
                    const FallenRow& row, int index, Offer& form) {
  const auto key = [&](const char* field) { return RowKey("fallen", index, field); };
  for (const std::string& army : side.armies) {
    if (before.HasMore(army)) form.Choice(key("army"), {army, scene.host().ArmyName(army)});
  }
  side.armies.size() == 1 ? form.Omit(key("army")) : form.Require(key("army"));

  const std::string army = ArmyOf(row, side);
  if (std::ranges::count(side.armies, army) == 0) return;
  const Roster* roster = Casualties::In(scene).RosterOf(army);
  if (roster == nullptr) {
    form.Range(key("models"), 1, before.Affordable(army, row.cost()));
    form.Range(key("cost"), 1, before.Unlisted(army) / std::max(1, row.models()));
    form.Require(key("cost"));
    return;
  }
  form.Omit(key("cost"));
  const std::string chosen = MatchUnit(*roster, row.unit()).value_or("");
  for (const Unit& unit : roster->units) {
    const int64_t standing = before.Standing(army, unit);
    if (standing <= 0) continue;
    form.Choice(key("unit"), {unit.profile.id, unit.profile.name, "", Only(side.seat)});
    if (unit.profile.id == chosen) form.Range(key("models"), 1, standing);
  }
}

}  // namespace

absl::Status Casualties::CheckFitToFight(const Scene& scene, const battles::Side& side) const {
  for (const std::string& army : side.armies) {
    const Roster* roster = RosterOf(army);
    const int64_t has = scene.Balance(PointsOf(army));
    if (roster == nullptr || roster->Points() <= has) continue;
    return Refuse("ROSTER_TOO_LARGE", "the roster of ", scene.host().ArmyName(army), " comes to ",
                  Count(roster->Points(), "point"), ", and must be trimmed to ", Grouped(has),
                  " before they fight")
        .Rule(kCasualtiesRule)
        .Try("muster do roster army=", army, " ...");
  }
  return absl::OkStatus();
}

bool Casualties::HasAnyToFall(const Scene& scene, const battles::Side& side,
                              const std::string& army) const {
  return FallenList(scene, side).HasMore(army);
}

absl::StatusOr<std::vector<Fallen>> Casualties::Identify(const Scene& scene,
                                                         const battles::Side& side,
                                                         const battles::FallenRows& rows) const {
  FallenList list(scene, side);
  for (int row = 0; row < rows.size(); ++row) RETURN_IF_ERROR(list.Add(rows[row], row));
  return list.fallen();
}

void Casualties::OfferFallen(const Scene& scene, const battles::Side& side,
                             const battles::FallenRows& rows, int fewest, Offer& form) const {
  FallenList list(scene, side);
  for (int row = 0; row <= rows.size(); ++row) {
    OfferFallenRow(scene, side, list, RowAt(rows, row), row, form);
    // A row that is not finished yet limits no other.
    if (row < rows.size()) list.Add(rows[row], row).IgnoreError();
  }
  const bool more =
      std::ranges::any_of(side.armies, [&](const std::string& army) { return list.HasMore(army); });
  form.Range("fallen", fewest, more ? limits::kRows : rows.size());
}

int64_t Casualties::Worth(const Fallen& fallen) const {
  const Roster* roster = RosterOf(fallen.army);
  return roster ? roster->Find(fallen.unit)->CostOf(fallen.models) : fallen.models * fallen.cost;
}

}  // namespace muster::rules::casualties
