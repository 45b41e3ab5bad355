// Answers the hooks about armies and seats, for a rule system of many seats that each have a home.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/name_lookup.h"
#include "base/status.h"
#include "rules/kit/hooks/campaign_map.h"
#include "rules/kit/hooks/elimination.h"
#include "rules/kit/map/army_list.h"

namespace muster::rules {

// `Self` supplies these, and the hooks about places:
//
//   const ArmyList<Army>& armies() const;
//   const std::map<std::string, Seat>& seats() const;  // A `Seat` has a `home`, and may be `out`.
//   bool AreEnemies(const std::string& seat, const std::string& other) const;
template <typename Self>
class MapSystem : public CampaignMap, public Elimination {
 public:
  std::vector<ArmyInfo> Armies() const final {
    std::vector<ArmyInfo> all;
    all.reserve(self().armies().size());
    for (const auto& army : self().armies()) all.push_back(InfoOf(army));
    return all;
  }

  std::optional<ArmyInfo> FindArmy(const std::string& id) const final {
    const auto* army = self().armies().Find(id);
    return army == nullptr ? std::nullopt : std::optional(InfoOf(*army));
  }

  std::string ArmyName(const std::string& id) const final { return self().armies().NameOf(id); }

  bool IsContested(const std::string& place) const final {
    const auto present = self().armies().In(place);
    for (size_t i = 0; i < present.size(); ++i) {
      for (size_t j = 0; j < i; ++j) {
        if (self().AreEnemies(present[j]->seat, present[i]->seat)) return true;
      }
    }
    return false;
  }

  bool IsInPlay(const std::string& seat) const final {
    return self().seats().contains(seat) && !self().seats().at(seat).out;
  }
  bool IsOut(const std::string& seat) const final {
    return self().seats().contains(seat) && self().seats().at(seat).out;
  }

  template <typename Army>
  ArmyInfo InfoOf(const Army& army) const {
    return {army.id, army.seat, army.at, self().seats().at(army.seat).home};
  }

 protected:
  // For Part::Names.
  std::vector<Name> ArmyNames() const {
    std::vector<Name> names;
    for (const auto& army : self().armies()) names.push_back({army.id, army.name, army.at});
    return names;
  }

  // For Part::ResolveName. Every sealed order names an army, so an id is found without a list.
  absl::StatusOr<Name> MatchArmy(const std::string& typed) const {
    const auto* army = self().armies().Find(typed);
    if (army == nullptr) {
      std::vector<Named> known;
      for (const auto& each : self().armies()) known.push_back({each.id, each.name});
      ASSIGN_OR_RETURN(const std::string id, MatchName(typed, known, "army"));
      army = &self().armies().at(id);
    }
    return Name{army->id, army->name, army->at};
  }

 private:
  friend Self;
  MapSystem() = default;

  const Self& self() const { return static_cast<const Self&>(*this); }
};

}  // namespace muster::rules
