// Listing a side's fallen: from its roster, or without one by troop type, count and cost.

#include "base/name_lookup.h"
#include "muster/limits.h"
#include "rules/kit/verbs/checks.h"
#include "rules/modules/casualties/casualties.h"
#include "rules/modules/casualties/unit_losses.h"
#include "text/english.h"
#include "text/labels.h"

namespace muster::rules::casualties {
namespace {

using battles::Fallen;
using FallenRow = battles::pb::Fallen;

// Empty if the row has yet to say which of several it is.
std::string ArmyOf(const FallenRow& row, const battles::Side& side) {
  return !row.has_army() && side.armies.size() == 1 ? side.armies.front() : row.army();
}

// Units that share a name are told apart by what is in them.
std::string LabelOf(const Unit& unit, const Roster& roster) {
  const Profile& profile = unit.profile;
  const auto is_namesake = [&](const Unit& other) { return other.profile.name == profile.name; };
  if (std::ranges::count_if(roster.units, is_namesake) == 1) return profile.name;
  return absl::StrCat(NumberedName(profile.id, profile.name), " (",
                      Count(unit.available(), "model"), ", ",
                      Count(unit.CostOf(unit.available()), "point"), ")");
}

absl::StatusOr<std::string> MatchUnit(const Roster& roster, const std::string& typed) {
  std::vector<Named> units;
  units.reserve(roster.units.size());
  for (const Unit& unit : roster.units) units.push_back({unit.profile.id, unit.profile.name});
  absl::StatusOr<std::string> id = MatchName(typed, units, "unit in the roster");
  if (id.ok()) return id;
  return Refusal(WithIdInWords(id.status(), typed))
      .TryTyping(DetailOf(id.status()).hint(), "; or first file a roster that lists it");
}

// A side's list, as its rows are added.
class FallenList {
 public:
  FallenList(const GameView& game, const battles::Side& side, Telling telling)
      : game_(game), side_(side), casualties_(Casualties::In(game)), telling_(telling) {}

  const std::vector<Fallen>& fallen() const { return fallen_; }

  absl::Status Add(const FallenRow& row, int index) {
    const auto key = [&](const char* field) { return RowKey("fallen", index, field); };
    const std::string army = ArmyOf(row, side_);
    if (std::ranges::count(side_.armies, army) == 0) {
      return Refuse("NOT_IN_BATTLE", "the ", FieldInWords(key("army")),
                    " must be one of your armies in the battle")
          .Field(key("army"))
          .TryTyping(Listed(side_.armies, "or"));
    }
    const Roster* roster = casualties_.RosterOf(army);
    if (roster == nullptr) return AddByType(army, row, index);
    const absl::StatusOr<std::string> id = MatchUnit(*roster, row.unit());
    if (!id.ok()) return Refusal(id.status()).Field(key("unit"));
    if (row.has_cost()) {
      return Invalid("BAD_KEY", "the roster gives the cost of ", roster->Find(*id)->profile.name)
          .Field(key("cost"));
    }
    UnitLosses losses = LossesOf(army, *roster->Find(*id));
    const int room = losses.room();
    RETURN_IF_ERROR(losses.Add(row, index));
    rolls_ += room - losses.room();
    Slot(army, *id, 0) = losses.fallen();
    losses_.insert_or_assign({army, *id}, std::move(losses));
    return absl::OkStatus();
  }

  // Offers the next row.
  void OfferRow(const FallenRow& row, int index, FormBuilder& form) const {
    const auto key = [&](const char* field) { return RowKey("fallen", index, field); };
    for (const std::string& army : side_.armies) {
      if (HasMore(army)) form.Choice(key("army"), {army, game_.map().ArmyName(army)});
    }
    side_.armies.size() == 1 ? form.Omit(key("army")) : form.Require(key("army"));

    const std::string army = ArmyOf(row, side_);
    const bool known = std::ranges::count(side_.armies, army) > 0;
    const Roster* roster = known ? casualties_.RosterOf(army) : nullptr;
    const Unit* chosen =
        roster ? roster->Find(MatchUnit(*roster, row.unit()).value_or("")) : nullptr;
    if (chosen != nullptr) {
      LossesOf(army, *chosen).OfferRow(row, index, form);
    } else {
      OfferModelsAlone(row, index, form);
    }
    if (roster != nullptr) {
      form.Omit(key("cost"));
      for (const Unit& unit : roster->units) {
        if (!LossesOf(army, unit).HasMore()) continue;
        form.Choice(key("unit"), {unit.profile.id, LabelOf(unit, *roster), "", Only(side_.seat)});
      }
    } else if (known) {
      form.Range(key("models"), 1, Affordable(army, row.cost()));
      form.Range(key("cost"), 1, Unlisted(army) / std::max(1, row.models()));
      form.Require(key("cost"));
    }
  }

  bool HasMore(const std::string& army) const {
    const Roster* roster = casualties_.RosterOf(army);
    if (roster == nullptr) return Affordable(army, 1) > 0;
    return std::ranges::any_of(roster->units,
                               [&](const Unit& unit) { return LossesOf(army, unit).HasMore(); });
  }

 private:
  UnitLosses LossesOf(const std::string& army, const Unit& unit) const {
    const auto begun = losses_.find({army, unit.profile.id});
    UnitLosses losses =
        begun == losses_.end() ? UnitLosses(game_, army, unit, telling_) : begun->second;
    losses.set_room(kMostModels - rolls_);
    return losses;
  }

  absl::Status AddByType(const std::string& army, const FallenRow& row, int index) {
    const auto key = [&](const char* field) { return RowKey("fallen", index, field); };
    RETURN_IF_ERROR(CheckLabel(key("unit"), row.unit()));
    RETURN_IF_ERROR(CheckModelsAlone(row, index, "needs a roster"));
    if (!row.has_cost()) {
      return Invalid("MISSING_FIELD", "without a roster, the ", FieldInWords(key("cost")),
                     " is needed")
          .Rule(kCasualtiesRule)
          .Field(key("cost"));
    }
    RETURN_IF_ERROR(CheckRange(key("cost"), row.cost(), 1, limits::kPoints));
    if (const int64_t most = Affordable(army, row.cost()); row.models() > most) {
      if (row.models() <= Unlisted(army) / row.cost()) return ListIsFull(key("models"), most);
      return TooManyFallen(game_, {army, row.unit(), row.models()}, key("models"), most);
    }
    rolls_ += row.models();
    Slot(army, row.unit(), row.cost()).models += row.models();
    return absl::OkStatus();
  }

  // For an army with no roster: the points not yet listed, and the models that those can be.
  int64_t Unlisted(const std::string& army) const {
    int64_t points = game_.Balance(ArmyAccount(army));
    for (const Fallen& some : fallen_) points -= some.army == army ? some.models * some.cost : 0;
    return points;
  }
  int64_t Affordable(const std::string& army, int64_t cost) const {
    return std::min<int64_t>(Unlisted(army) / std::max<int64_t>(cost, 1), kMostModels - rolls_);
  }

  Fallen& Slot(const std::string& army, const std::string& unit, int64_t cost) {
    for (Fallen& known : fallen_) {
      if (known.army == army && known.unit == unit && known.cost == cost) return known;
    }
    return fallen_.emplace_back(Fallen{.army = army, .unit = unit, .cost = cost});
  }

  const GameView& game_;
  const battles::Side& side_;
  const Casualties& casualties_;
  Telling telling_;
  std::vector<Fallen> fallen_;
  std::map<std::pair<std::string, std::string>, UnitLosses> losses_;  // By army and unit.
  int rolls_ = 0;  // The most that the list can call for.
};

absl::StatusOr<std::vector<Fallen>> ReadList(FallenList list, const battles::FallenRows& rows) {
  for (int row = 0; row < rows.size(); ++row) RETURN_IF_ERROR(list.Add(rows[row], row));
  return list.fallen();
}

void OfferList(FallenList list, const battles::Side& side, const battles::FallenRows& rows,
               int fewest, FormBuilder& form) {
  for (int row = 0; row <= rows.size(); ++row) {
    list.OfferRow(RowAt(rows, row), row, form);
    // A row that is not finished yet limits no other.
    if (row < rows.size()) list.Add(rows[row], row).IgnoreError();
  }
  const bool more =
      std::ranges::any_of(side.armies, [&](const std::string& army) { return list.HasMore(army); });
  form.Range("fallen", fewest, more ? limits::kRows : rows.size());
}

}  // namespace

absl::Status Casualties::CheckFitToFight(const GameView& game, const battles::Side& side) const {
  for (const std::string& army : side.armies) {
    const Roster* roster = RosterOf(army);
    const int64_t has = game.Balance(ArmyAccount(army));
    if (roster == nullptr || roster->Points() <= has) continue;
    return Refuse("ROSTER_TOO_LARGE", "the roster of ", game.map().ArmyName(army), " comes to ",
                  Count(roster->Points(), "point"), ", and must be trimmed to ", Grouped(has),
                  " before they fight")
        .Rule(kCasualtiesRule)
        .TryTyping("muster do roster army=", army, " ...");
  }
  return absl::OkStatus();
}

bool Casualties::HasAnyToFall(const GameView& game, const battles::Side& side,
                              const std::string& army) const {
  return FallenList(game, side, Telling::kModels).HasMore(army);
}

absl::StatusOr<std::vector<Fallen>> Casualties::Identify(const GameView& game,
                                                         const battles::Side& side,
                                                         const battles::FallenRows& rows) const {
  return ReadList({game, side, Telling::kModels}, rows);
}

void Casualties::OfferFallen(const GameView& game, const battles::Side& side,
                             const battles::FallenRows& rows, int fewest, FormBuilder& form) const {
  OfferList({game, side, Telling::kModels}, side, rows, fewest, form);
}

absl::StatusOr<std::vector<Fallen>> Casualties::ReadAftermath(
    const GameView& game, const battles::Side& side, const battles::FallenRows& rows) const {
  return ReadList({game, side, Telling::kEverything}, rows);
}

void Casualties::OfferAftermath(const GameView& game, const battles::Side& side,
                                const battles::FallenRows& rows, int fewest,
                                FormBuilder& form) const {
  OfferList({game, side, Telling::kEverything}, side, rows, fewest, form);
}

int64_t Casualties::Worth(const Fallen& fallen) const {
  const Unit* unit = FindUnit(fallen.army, fallen.unit);
  return unit ? unit->CostOf(fallen.models) : fallen.models * fallen.cost;
}

}  // namespace muster::rules::casualties
