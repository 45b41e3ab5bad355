#include "rules/club/catalogue.h"

#include <algorithm>

#include "absl/strings/str_replace.h"
#include "muster/limits.h"
#include "rules/club/limits.h"
#include "rules/kit/map/hexes.h"
#include "text/english.h"

namespace muster::rules::club {
namespace {

Sight SightOf(pb::SeenBy audience) {
  if (audience == pb::SEEN_BY_OWNER) return Sight::kOwner;
  return audience == pb::SEEN_BY_REFEREE ? Sight::kReferee : Sight::kEveryone;
}

Kind KindFrom(const pb::Kind& declared, const pb::Settings& settings) {
  Kind kind{declared.id(), NameOfRow(declared), declared.plural(), SightOf(declared.audience())};
  kind.is_piece = declared.piece();
  if (kind.plural.empty()) {
    const bool takes_ies =
        kind.name.ends_with("ry") || kind.name.ends_with("my") || kind.name.ends_with("ty");
    kind.plural = takes_ies                  ? kind.name.substr(0, kind.name.size() - 1) + "ies"
                  : kind.name.ends_with('s') ? kind.name
                                             : kind.name + "s";
  }
  for (const pb::Field& field : declared.fields()) {
    kind.properties.push_back({field.id(), NameOfRow(field), field.holds() == pb::HOLDS_NUMBER,
                               std::nullopt, -limits::kPoints, limits::kPoints,
                               SightOf(field.audience())});
  }
  for (const pb::Counter& counter : settings.counters()) {
    if ((counter.of().empty() ? kOfSeat : counter.of()) != kind.id) continue;
    kind.properties.push_back({counter.id(), NameOfRow(counter), true, counter.opening(),
                               counter.least(),
                               counter.has_most() ? counter.most() : limits::kPoints,
                               SightOf(counter.audience()), counter.quiet()});
  }
  return kind;
}

Kind ImpliedKind(const std::string& id, const pb::Settings& settings) {
  pb::Kind declared;
  declared.set_id(id);
  return KindFrom(declared, settings);
}

std::map<std::string, Place> PlacesIn(const pb::Settings& settings) {
  const auto terrain_of = [&](const auto& row) {
    return row.terrain().empty() ? settings.usual_terrain() : row.terrain();
  };
  std::map<std::string, Place> places;
  for (const pb::Territory& row : settings.territories()) {
    places[row.id()] = {Capitalised(NameOfRow(row)), terrain_of(row), row.owner(), row.x(),
                        row.y()};
  }
  for (const pb::Route& route : settings.routes()) {
    if (!places.contains(route.from()) || !places.contains(route.to())) continue;
    places.at(route.from()).routes.insert(route.to());
    places.at(route.to()).routes.insert(route.from());
  }
  for (int column = 1; column <= std::min(settings.columns(), kLongestMapSide); ++column) {
    for (int row = 1; row <= std::min(settings.rows(), kLongestMapSide); ++row) {
      const std::string id = Hex{column, row}.Id();
      places[id] = {id, settings.usual_terrain(), "", column, row};
    }
  }
  for (const pb::GivenHex& given : settings.hexes()) {
    const auto place = places.find(Hex::Parse(given.id()).value_or(Hex()).Id());
    if (place == places.end()) continue;
    if (!given.name().empty()) place->second.name = given.name();
    place->second.terrain = terrain_of(given);
    place->second.first_owner = given.owner();
  }
  return places;
}

}  // namespace

v1::Audience AudienceOf(Sight sight, const std::string& owner) {
  return sight == Sight::kEveryone ? Everyone() : Only(sight == Sight::kOwner ? owner : "");
}

const Property* Kind::Find(const std::string& property) const {
  const auto found = std::ranges::find(properties, property, &Property::id);
  return found == properties.end() ? nullptr : &*found;
}

std::string NameOrId(const std::string& name, const std::string& id) {
  return name.empty() ? absl::StrReplaceAll(id, {{"-", " "}}) : name;
}

Catalogue::Catalogue(const pb::Settings& settings)
    : seat(ImpliedKind(kOfSeat, settings)),
      campaign(ImpliedKind(kOfCampaign, settings)),
      places(PlacesIn(settings)) {
  for (const pb::Kind& declared : settings.kinds()) {
    if (std::ssize(kinds) > kMostKinds || settings.counters_size() > kMostCounters) break;
    kinds.push_back(KindFrom(declared, settings));
    if (declared.roster()) roster_kind = declared.id();
  }
  if (!places.empty() && FindKind(kTerritory) == nullptr)
    kinds.push_back(ImpliedKind(kTerritory, settings));
  has_owners_secrets = std::ranges::any_of(kinds, [](const Kind& kind) {
    return kind.sight == Sight::kOwner ||
           std::ranges::count(kind.properties, Sight::kOwner, &Property::sight) > 0;
  });
}

const Kind* Catalogue::FindKind(const std::string& id) const {
  const auto found = std::ranges::find(kinds, id, &Kind::id);
  return found == kinds.end() ? nullptr : &*found;
}

}  // namespace muster::rules::club
