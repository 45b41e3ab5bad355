// Conquest as the kit and the modules see it.

#include "rules/conquest/conquest.h"

#include "absl/strings/str_replace.h"
#include "base/names.h"
#include "base/status.h"
#include "muster/limits.h"
#include "rules/conquest/rules.h"
#include "rules/kit/battles/battles.h"
#include "rules/kit/sealed_orders/orders.h"
#include "rules/kit/verbs/checks.h"

namespace muster::rules::conquest {
namespace {

// Every sealed order names an army, and there may be hundreds, so this makes no list of Names.
absl::StatusOr<Name> ArmyCalled(const std::vector<Army>& armies, const std::string& typed) {
  auto army = std::ranges::find(armies, typed, &Army::id);
  if (army == armies.end()) {
    std::vector<Named> known;
    known.reserve(armies.size());
    for (const Army& each : armies) known.push_back({each.id, each.name});
    ASSIGN_OR_RETURN(const std::string id, MatchName(typed, known, "army"));
    army = std::ranges::find(armies, id, &Army::id);
  }
  return Name{army->id, army->name, army->at};
}

}  // namespace

SystemInfo Registration() {
  return {.system = {"conquest",
#include "embedded/hex-conquest.inc"
                     , MakePart<Conquest>},
          .kit = {orders::Registration(), battles::Registration()},
          .preset = "hex-conquest",
          .summary = "Countries explore a hex map by sealed orders, and keep reserves of points"};
}

std::vector<Verb> Conquest::Verbs(const Parts&) const {
  std::vector<Verb> verbs;
  for (const auto section :
       {TurnVerbs, MovingVerbs, ArmyVerbs, GiftVerbs, CharacterVerbs, EncounterVerbs,
        RetreatingVerbs, AdvancingVerbs, TreatyVerbs, CountryVerbs, WinningVerbs, OverrideVerbs}) {
    std::ranges::move(section(), std::back_inserter(verbs));
  }
  return verbs;
}

absl::Status Conquest::Permit(const GameView& game, const Verb& verb) const {
  const auto country = state().countries.find(game.seat());
  if (verb.info.giver == v1::GIVER_ANYONE || country == state().countries.end() ||
      !country->second.out) {
    return absl::OkStatus();
  }
  return Refuse("COUNTRY_OUT", game.NameOf(game.seat()), " is out of the campaign");
}

std::vector<Name> Conquest::Names(const GameView& game, const std::string& kind) const {
  std::vector<Name> names;
  if (kind == "army") {
    for (const Army& army : state().armies) names.push_back({army.id, army.name, army.at});
  } else if (kind == "treaty") {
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
  if (kind == "army") return ArmyCalled(state().armies, typed);
  if (kind != "hex") return std::nullopt;
  const absl::StatusOr<std::string> hex = Board(game).map().Match(typed);
  if (!hex.ok()) return hex.status();
  return Name{*hex, PlaceName(*hex), *hex};
}

std::vector<ArmyInfo> Conquest::Armies() const {
  std::vector<ArmyInfo> forces;
  forces.reserve(state().armies.size());
  for (const Army& army : state().armies) {
    forces.push_back({army.id, army.seat, army.at, state().countries.at(army.seat).home});
  }
  return forces;
}

std::optional<ArmyInfo> Conquest::FindArmy(const std::string& army) const {
  const auto found = std::ranges::find(state().armies, army, &Army::id);
  if (found == state().armies.end()) return std::nullopt;
  return ArmyInfo{army, found->seat, found->at, state().countries.at(found->seat).home};
}

std::vector<PlaceInfo> Conquest::Places() const {
  std::vector<PlaceInfo> estates;
  for (const auto& [hex, land] : state().lands) {
    if (land.owner.empty()) continue;
    estates.push_back({hex, land.terrain, land.owner, IsContested(hex) ? 0 : IncomeOf(land)});
  }
  return estates;
}

std::string Conquest::ArmyName(const std::string& army) const {
  for (const std::span<const Army> armies :
       {std::span(state().armies), state().former_armies.items()}) {
    const auto found = std::ranges::find(armies, army, &Army::id);
    if (found != armies.end()) return found->name;
  }
  return army;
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

bool Conquest::IsContested(const std::string& place) const {
  std::vector<const std::string*> seats;
  for (const Army& army : state().armies) {
    if (army.at != place) continue;
    const auto is_enemy = [&](const std::string* seat) { return AreEnemies(*seat, army.seat); };
    if (std::ranges::any_of(seats, is_enemy)) return true;
    seats.push_back(&army.seat);
  }
  return false;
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
