// Conquest as the kit and the modules see it.

#include "rules/conquest/conquest.h"

#include "absl/strings/str_replace.h"
#include "muster/limits.h"
#include "rules/conquest/rules.h"
#include "rules/kit/battles/battles.h"
#include "rules/kit/sealed_orders/orders.h"
#include "rules/kit/verbs/checks.h"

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
                          EncounterVerbs, RetreatingVerbs, AdvancingVerbs, TreatyVerbs,
                          CountryVerbs, WinningVerbs, OverrideVerbs});
}

std::vector<Name> Conquest::Names(const GameView& game, const std::string& kind) const {
  if (kind == "army") return ArmyNames();
  std::vector<Name> names;
  if (kind == "treaty") {
    for (const Treaty& treaty : state().treaties) names.push_back({treaty.id, treaty.name});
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
  if (kind != "hex") return std::nullopt;
  const absl::StatusOr<std::string> hex = Board(game).map().Match(typed);
  if (!hex.ok()) return hex.status();
  return Name{*hex, PlaceName(*hex), *hex};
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
  const auto land = state().lands.find(place);
  if (land == state().lands.end()) return place;
  return absl::StrCat(place, " (", absl::StrReplaceAll(land->second.terrain, {{"-", " "}}), ")");
}

std::string Conquest::OwnerOf(const std::string& place) const {
  const auto land = state().lands.find(place);
  return land == state().lands.end() ? "" : land->second.owner;
}

int64_t Conquest::ArmyLimit() const { return limits::kPoints; }

const pb::Terrain& Conquest::Terrain(const std::string& id) const {
  const pb::Terrain* terrain = FindRow(settings().terrains(), id);
  return terrain == nullptr ? pb::Terrain::default_instance() : *terrain;
}

int64_t Conquest::IncomeOf(const Land& land) const {
  return Terrain(land.terrain).income() + Terrain(land.ground).income() + land.mine;
}

bool Conquest::AreEnemies(const std::string& a, const std::string& b) const {
  return a != b && std::ranges::none_of(state().treaties, [&](const Treaty& treaty) {
           return treaty.pact && treaty.in_force() && treaty.Binds(a) && treaty.Binds(b);
         });
}

}  // namespace muster::rules::conquest
