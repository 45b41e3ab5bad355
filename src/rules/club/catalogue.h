// What a club's settings declare, in the form that the rules look it up.
#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "muster/audience.h"
#include "muster/club/v1/settings.pb.h"
#include "rules/club/state.h"

namespace muster::rules::club {

// What a counter is `of` if each player has it.
inline constexpr char kOfSeat[] = "seat";
// What a counter or a computed value is `of` if there is only the one.
inline constexpr char kOfCampaign[] = "campaign";
// The kind of the map's places.
inline constexpr char kTerritory[] = "territory";

// In order, from the widest.
enum class Sight { kEveryone, kOwner, kReferee };

v1::Audience AudienceOf(Sight sight, const std::string& owner);

// A counter or a field.
struct Property {
  std::string id;
  std::string name;
  bool is_number = false;
  std::optional<int64_t> opening;  // A counter always has a value.
  int64_t least = 0;
  int64_t most = 0;
  Sight sight = Sight::kEveryone;
  bool is_quiet = false;
};

struct Kind {
  std::string id;
  std::string name;
  std::string plural;
  Sight sight = Sight::kEveryone;
  std::vector<Property> properties;
  bool is_piece = false;

  const Property* Find(const std::string& property) const;
};

struct Place {
  std::string name;
  std::string terrain;
  std::string first_owner;
  int x = 0;  // For a hex, its column and row.
  int y = 0;
  std::set<std::string> routes;  // The territories at their other ends.
};

// A row's name, or else its id in words: "war chest".
std::string NameOrId(const std::string& name, const std::string& id);
template <typename Row>
std::string NameOfRow(const Row& row) {
  return NameOrId(row.name(), row.id());
}

inline std::string OwnerKindOf(const pb::Computed& computed) {
  return computed.of().empty() ? kOfSeat : computed.of();
}

// A measure of the ranking without the `-` that makes less better.
inline std::string MeasureOf(const std::string& criterion) {
  return criterion.substr(criterion.starts_with('-') ? 1 : 0);
}

// It takes any settings, even those that are not valid.
struct Catalogue {
  explicit Catalogue(const pb::Settings& settings);

  // Null if there is none.
  const Kind* FindKind(const std::string& id) const;

  Kind seat;  // A player's own counters.
  Kind campaign;
  std::vector<Kind> kinds;
  std::string roster_kind;  // Empty if there is none.
  bool has_owners_secrets = false;
  std::map<std::string, Place> places;
};

}  // namespace muster::rules::club
