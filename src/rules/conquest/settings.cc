// Which settings make a playable campaign.

#include "muster/limits.h"
#include "rules/conquest/rules.h"
#include "rules/kit/verbs/checks.h"
#include "text/english.h"

namespace muster::rules::conquest {
namespace {

using absl::StrCat;

constexpr int64_t kMostIncome = 1'000'000;

absl::Status CheckNumbers(const pb::Settings& rules) {
  using Bounds = std::tuple<const char*, int64_t, int64_t, int64_t>;
  for (const auto& [field, value, least, most] : std::initializer_list<Bounds>{
           {"columns", rules.columns(), 2, HexMap::kLongestSide},
           {"rows", rules.rows(), 2, HexMap::kLongestSide},
           {"turn_limit", rules.turn_limit(), 0, 100'000},
           {"hexes_per_turn", rules.hexes_per_turn(), 1, 6},
           {"army_points", rules.army_points(), 1, limits::kPoints},
           {"smallest_army", rules.smallest_army(), 1, limits::kPoints},
           {"raising_range", rules.raising_range(), 0, 2 * HexMap::kLongestSide},
           {"largest_call", rules.largest_call(), rules.smallest_army(), limits::kPoints},
           {"largest_shelter", rules.largest_shelter(), 0, limits::kPoints},
           {"marginal_retreat", rules.marginal_retreat(), 1, 6},
           {"major_retreat", rules.major_retreat(), 1, 6},
           {"long_battle_above", rules.long_battle_above(), 0, limits::kPoints},
           {"long_battle_turns", rules.long_battle_turns(), 1, 99},
           {"short_battle_turns", rules.short_battle_turns(), 1, 99},
           {"character_dies_on", rules.character_dies_on(), 0, 6},
           {"days_to_choose", rules.days_to_choose(), 0, kMostDays},
           {"ground_up_to", rules.ground_up_to(), 10, 100}}) {
    RETURN_IF_ERROR(CheckRange(StrCat("conquest.", field), value, least, most));
  }
  return absl::OkStatus();
}

absl::Status CheckGround(const std::string& key, const std::string& id, const pb::Settings& rules) {
  RETURN_IF_ERROR(CheckAmong(key, id, IdsOf(rules.terrains()), "terrain"));
  const pb::Terrain& ground = *FindRow(rules.terrains(), id);
  if (!ground.impassable() && !ground.has_ground()) return absl::OkStatus();
  return BadSetting(key, "nothing is built on " + id);
}

absl::Status CheckTerrains(const pb::Settings& rules) {
  RETURN_IF_ERROR(CheckIds("conquest.terrains", rules.terrains()));
  const std::vector<std::string> ids = IdsOf(rules.terrains());
  int covered = 0;
  for (const pb::Terrain& terrain : rules.terrains()) {
    const std::string key = StrCat("conquest.terrains.", terrain.id(), ".");
    if (terrain.up_to() != 0) {
      RETURN_IF_ERROR(CheckRange(key + "up_to", terrain.up_to(), covered + 1, 100));
      covered = terrain.up_to();
    }
    RETURN_IF_ERROR(CheckRange(key + "income", terrain.income(), 0, kMostIncome));
    RETURN_IF_ERROR(CheckRange(key + "gift_points", terrain.gift_points(), 0, kMostIncome));
    RETURN_IF_ERROR(CheckRange(key + "first_turn_bonus", terrain.first_turn_bonus(), 0, 6));
    RETURN_IF_ERROR(CheckRange(key + "forsaken_percent", terrain.forsaken_percent(), 0, 99));
    RETURN_IF_ERROR(CheckRange(key + "favour_percent", terrain.favour_percent(), 0, 99));
    if (terrain.gift_points() > 0) RETURN_IF_ERROR(CheckLabel(key + "gift", terrain.gift()));
    if (!terrain.battlefield().empty()) {
      RETURN_IF_ERROR(CheckLabel(key + "battlefield", terrain.battlefield()));
    }
    if (!terrain.twin().empty())
      RETURN_IF_ERROR(CheckAmong(key + "twin", terrain.twin(), ids, "terrain"));
  }
  if (covered != 100) return BadSetting("conquest.terrains", "the table must reach 100");
  RETURN_IF_ERROR(CheckGround("conquest.usual_ground", rules.usual_ground(), rules));
  RETURN_IF_ERROR(CheckAmong("conquest.home_terrain", rules.home_terrain(), ids, "terrain"));
  if (!FindRow(rules.terrains(), rules.home_terrain())->impassable()) return absl::OkStatus();
  return BadSetting("conquest.home_terrain", "a home cannot be impassable");
}

absl::Status CheckHex(const std::string& key, const std::string& id, const pb::Settings& rules) {
  const absl::StatusOr<std::string> hex = HexMap(rules.columns(), rules.rows()).Match(id);
  if (!hex.ok()) return Refusal(hex.status()).Prefix(key + ": ").Field(key);
  if (*hex == id) return absl::OkStatus();
  return BadSetting(key, "a hex has four digits").Try(*hex);
}

absl::Status CheckGivenHexes(const pb::Settings& rules, const std::vector<std::string>& seats) {
  RETURN_IF_ERROR(CheckIds("conquest.hexes", rules.hexes()));
  const std::vector<std::string> terrains = IdsOf(rules.terrains());
  for (int row = 0; const pb::GivenHex& hex : rules.hexes()) {
    const std::string key = StrCat("conquest.hexes.", row++, ".");
    RETURN_IF_ERROR(CheckHex(key + "id", hex.id(), rules));
    RETURN_IF_ERROR(CheckAmong(key + "terrain", hex.terrain(), terrains, "terrain"));
    const pb::Terrain& terrain = *FindRow(rules.terrains(), hex.terrain());
    RETURN_IF_ERROR(CheckRange(key + "mine", hex.mine(), 0, terrain.mine() ? 100 : 0));
    if (!hex.ground().empty()) {
      RETURN_IF_ERROR(CheckGround(key + "ground", hex.ground(), rules));
      if (!terrain.has_ground())
        return BadSetting(key + "ground", hex.terrain() + " has no ground");
    }
    if (hex.owner().empty()) continue;
    RETURN_IF_ERROR(CheckAmong(key + "owner", hex.owner(), seats, "seat"));
    if (terrain.impassable()) return BadSetting(key + "owner", hex.terrain() + " cannot be owned");
  }
  return absl::OkStatus();
}

bool IsGivenAsImpassable(const pb::Settings& rules, const std::string& hex) {
  const pb::GivenHex* given = FindRow(rules.hexes(), hex);
  return given != nullptr && FindRow(rules.terrains(), given->terrain())->impassable();
}

absl::Status CheckCountries(const pb::Settings& rules, const std::vector<std::string>& seats) {
  RETURN_IF_ERROR(CheckIds("conquest.countries", rules.countries()));
  const auto in_first_team = [&](const pb::Country& country) {
    return !country.team().empty() && SameName(country.team(), rules.countries(0).team());
  };
  if (std::ranges::count_if(rules.countries(), in_first_team) == std::ssize(seats)) {
    return BadSetting("conquest.countries", "they cannot all be in one team");
  }
  std::set<std::string> homes;
  for (const pb::Country& country : rules.countries()) {
    const std::string key = "conquest.countries." + country.id();
    RETURN_IF_ERROR(CheckAmong(key, country.id(), seats, "seat"));
    if (!country.team().empty()) RETURN_IF_ERROR(CheckLabel(key + ".team", country.team()));
    if (country.home().empty()) continue;
    RETURN_IF_ERROR(CheckHex(key + ".home", country.home(), rules));
    if (!homes.insert(country.home()).second)
      return BadSetting(key + ".home", "it is another's home");
    if (IsGivenAsImpassable(rules, country.home()))
      return BadSetting(key + ".home", "it is impassable");
  }
  return absl::OkStatus();
}

absl::Status CheckGivenArmies(const pb::Settings& rules, const std::vector<std::string>& seats) {
  for (int row = 0; const pb::GivenArmy& army : rules.armies()) {
    const std::string key = StrCat("conquest.armies.", row++, ".");
    RETURN_IF_ERROR(CheckLabel(key + "name", army.name()));
    RETURN_IF_ERROR(CheckAmong(key + "seat", army.seat(), seats, "seat"));
    RETURN_IF_ERROR(CheckRange(key + "points", army.points(), 1, limits::kPoints));
    if (army.at().empty()) continue;
    RETURN_IF_ERROR(CheckHex(key + "at", army.at(), rules));
    if (FindRow(rules.hexes(), army.at()) == nullptr &&
        std::ranges::count(rules.countries(), army.at(), &pb::Country::home) == 0) {
      return BadSetting(key + "at", army.at() + " is neither a given hex nor a given home");
    }
    if (IsGivenAsImpassable(rules, army.at())) return BadSetting(key + "at", "it is impassable");
  }
  return absl::OkStatus();
}

template <typename Rows>
bool SameRows(const Rows& a, const Rows& b) {
  return std::ranges::equal(a, b, {}, &Rows::value_type::SerializeAsString,
                            &Rows::value_type::SerializeAsString);
}

}  // namespace

absl::Status CheckPoints(int64_t points, int64_t least, int64_t most, const char* rule) {
  if (points >= least && points <= most) return absl::OkStatus();
  return Refuse("OUT_OF_RANGE", "the ", points < least ? "least" : "most", " allowed is ",
                Count(points < least ? least : most, "point"), ", and this is ", Grouped(points))
      .Rule(rule)
      .Field("points")
      .Try("a number from ", Grouped(least), " to ", Grouped(most));
}

absl::Status Conquest::CheckSettings(const v1::Settings& campaign) const {
  if (std::ranges::count(campaign.modules(), "reserves") == 0) {
    return BadSetting("modules", "conquest is always played with reserves");
  }
  const std::vector<std::string> seats = IdsOf(campaign.seats());
  RETURN_IF_ERROR(CheckNumbers(settings()));
  RETURN_IF_ERROR(CheckTerrains(settings()));
  RETURN_IF_ERROR(CheckGivenHexes(settings(), seats));
  RETURN_IF_ERROR(CheckCountries(settings(), seats));
  RETURN_IF_ERROR(CheckGivenArmies(settings(), seats));
  if (state().countries.empty() && SpreadHomes(settings(), seats).size() < seats.size()) {
    return BadSetting("conquest.columns", "the map has no room for every country's home");
  }
  return absl::OkStatus();
}

absl::Status Conquest::CheckChange(const v1::Settings& changed) const {
  const pb::Settings next = SectionOf<pb::Settings>(changed).value();
  if (next.columns() < settings().columns() || next.rows() < settings().rows()) {
    return Refuse("FIXED_SETTING", "the map can grow, but not shrink").Field("conquest.columns");
  }
  if (!SameRows(settings().hexes(), next.hexes()) ||
      !SameRows(settings().armies(), next.armies()) ||
      !SameRows(settings().countries(), next.countries())) {
    return Refuse("FIXED_SETTING", "the given countries, hexes and armies count only at the start")
        .TryTyping("muster override, or muster adjust");
  }
  for (const pb::Terrain& terrain : settings().terrains()) {
    const pb::Terrain* same = FindRow(next.terrains(), terrain.id());
    if (same != nullptr && same->impassable() == terrain.impassable()) continue;
    return Refuse("FIXED_SETTING", terrain.id(), " must stay a terrain, and as passable as it is")
        .Field("conquest.terrains");
  }
  return absl::OkStatus();
}

}  // namespace muster::rules::conquest
