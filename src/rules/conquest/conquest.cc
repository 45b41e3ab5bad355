// Conquest as the kit and the modules see it.

#include "rules/conquest/conquest.h"

#include "absl/strings/str_replace.h"
#include "muster/limits.h"
#include "rules/conquest/rules.h"
#include "rules/kit/battles/battles.h"
#include "rules/kit/sealed_orders/orders.h"
#include "rules/kit/verbs/checks.h"
#include "text/english.h"
#include "text/names.h"

namespace muster::rules::conquest {

SystemInfo Registration() {
  return {.part = {"conquest",
#include "embedded/hex-conquest.inc"
                   , MakePart<Conquest>},
          .kit = {orders::Registration(), battles::Registration()},
          .preset = "hex-conquest",
          .summary = "Countries explore a hex map by sealed orders, and keep reserves of points"};
}

std::vector<Verb> Conquest::Verbs(const Parts&) const {
  return VerbsOfSections({TurnVerbs, MovingVerbs, ArmyVerbs, GiftVerbs, CharacterVerbs,
                          EncounterVerbs, RetreatingVerbs, AdvancingVerbs, TreatyVerbs, TeamVerbs,
                          CountryVerbs, WinningVerbs, OverrideVerbs});
}

std::vector<Name> Conquest::Names(const GameView& game, const std::string& kind) const {
  if (kind == "army") return ArmyNames();
  std::vector<Name> names;
  if (kind == "treaty") {
    for (const Treaty& treaty : state().treaties) names.push_back({treaty.id, treaty.name});
  } else if (kind == "place") {
    for (const auto& [hex, land] : state().lands) names.push_back({hex, PlaceName(hex), hex});
  } else if (kind == "terrain") {
    for (const pb::Terrain& terrain : settings().terrains())
      names.push_back({terrain.id(), Titled(terrain.id())});
  } else if (kind == "character") {
    for (const Character& character : state().characters) {
      if (character.seat != game.seat()) continue;
      names.push_back({character.id, character.name, "", Only(character.seat)});
    }
  }
  return names;
}

std::optional<absl::StatusOr<Name>> Conquest::ResolveName(const GameView& game,
                                                          const std::string& kind,
                                                          const std::string& typed) const {
  if (kind == "army") return MatchArmy(typed);
  if (kind != "hex" && kind != "place") return std::nullopt;
  const absl::StatusOr<std::string> hex = Board(game).map().Match(typed);
  if (hex.ok()) return Name{*hex, PlaceName(*hex), *hex};
  for (const auto& [named, name] : state().names) {
    if (SameName(name, typed)) return Name{named, PlaceName(named), named};
  }
  return hex.status();
}

std::vector<PlaceInfo> Conquest::Places() const {
  std::vector<PlaceInfo> places;
  for (const auto& [hex, land] : state().lands) {
    if (land.owner.empty()) continue;
    places.push_back({hex, land.terrain, land.owner, IsContested(hex) ? 0 : IncomeOf(land)});
  }
  return places;
}

std::string Conquest::PlaceName(const std::string& place) const {
  if (const auto name = state().names.find(place); name != state().names.end()) {
    return absl::StrCat(name->second, " (", place, ")");
  }
  const auto land = state().lands.find(place);
  if (land == state().lands.end()) return place;
  return absl::StrCat(place, " (", absl::StrReplaceAll(land->second.terrain, {{"-", " "}}), ")");
}

std::string Conquest::OwnerOf(const std::string& place) const {
  const auto land = state().lands.find(place);
  return land == state().lands.end() ? "" : land->second.owner;
}

void Conquest::RenameArmy(GameUpdate& update, const std::string& army,
                          const std::string& name) const {
  update.EmitPublic(Make<pb::ArmyNamed>({.army = army, .name = name}));
}

void Conquest::RenamePlace(GameUpdate& update, const std::string& place,
                           const std::string& name) const {
  update.EmitPublic(Make<pb::HexNamed>({.hex = place, .name = name}));
}

int64_t Conquest::ArmyLimit() const { return limits::kPoints; }

const pb::Terrain& Conquest::Terrain(const std::string& id) const {
  const pb::Terrain* terrain = FindRow(settings().terrains(), id);
  return terrain == nullptr ? pb::Terrain::default_instance() : *terrain;
}

int64_t Conquest::IncomeOf(const Land& land) const {
  return Terrain(land.terrain).income() + Terrain(land.ground).income() + land.mine;
}

bool Conquest::AreTeamMates(const std::string& a, const std::string& b) const {
  if (a == b) return true;
  const auto first = state().countries.find(a);
  if (first == state().countries.end() || first->second.team.empty()) return false;
  const auto second = state().countries.find(b);
  return second != state().countries.end() && second->second.team == first->second.team;
}

bool Conquest::AreEnemies(const std::string& a, const std::string& b) const {
  return !AreTeamMates(a, b) && std::ranges::none_of(state().treaties, [&](const Treaty& treaty) {
    return treaty.pact && treaty.in_force() && treaty.Binds(a) && treaty.Binds(b);
  });
}

}  // namespace muster::rules::conquest
