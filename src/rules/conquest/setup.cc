// Set-up: each country has a home hex, and its army there.

#include "rules/conquest/rules.h"
#include "rules/kit/verbs/checks.h"

namespace muster::rules::conquest {

void GiveHex(GameUpdate& update, const pb::GivenHex& hex) {
  const Board board(update);
  auto given = Make<pb::HexGiven>({.hex = hex.id(), .owner = hex.owner()});
  pb::Land& land = *given.mutable_land();
  land.set_terrain(hex.terrain());
  land.set_mine(hex.mine());
  if (board.system().Terrain(hex.terrain()).has_ground()) {
    land.set_ground(hex.ground().empty() ? board.rules().usual_ground() : hex.ground());
  }
  update.EmitPublic(given);
}

std::map<std::string, std::string> SpreadHomes(const pb::Settings& rules,
                                               const std::vector<std::string>& seats) {
  std::map<std::string, std::string> homes;
  std::set<std::string> taken;
  for (const pb::GivenHex& hex : rules.hexes()) {
    if (!hex.owner().empty() || FindRow(rules.terrains(), hex.terrain())->impassable()) {
      taken.insert(hex.id());
    }
  }
  for (const pb::GivenArmy& army : rules.armies()) taken.insert(army.at());
  for (const pb::Country& country : rules.countries()) {
    if (!country.home().empty()) taken.insert(homes[country.id()] = country.home());
  }
  for (const pb::GivenHex& hex : rules.hexes()) {
    if (!rules.owned_city_is_home() || hex.terrain() != rules.home_terrain()) continue;
    const bool anothers = std::ranges::count(rules.countries(), hex.id(), &pb::Country::home) > 0;
    if (!hex.owner().empty() && !anothers) homes.emplace(hex.owner(), hex.id());
  }

  const HexMap map(rules.columns(), rules.rows());
  const std::vector<std::string> ring = map.Ring();
  for (size_t i = 0; i < seats.size(); ++i) {
    if (homes.contains(seats[i])) continue;
    const std::string& ideal = ring[i * ring.size() / seats.size()];
    std::vector<std::string> free = map.All();
    std::erase_if(free, [&](const std::string& hex) { return taken.contains(hex); });
    if (free.empty()) break;
    taken.insert(homes[seats[i]] = std::ranges::min(
                     free, {}, [&](const std::string& hex) { return Distance(hex, ideal); }));
  }
  return homes;
}

void FoundCountry(GameUpdate& update, const std::string& seat, const std::string& home) {
  const Board board(update);
  const pb::Country* given = FindRow(board.rules().countries(), seat);
  update.EmitPublic(Make<pb::CountryFounded>(
      {.seat = seat,
       .home = home,
       .alignment = given && given->alignment() != pb::ALIGNMENT_UNSPECIFIED
                        ? given->alignment()
                        : pb::ALIGNMENT_NEUTRAL,
       .undead = given && given->undead()}));

  if (given != nullptr && !given->team().empty()) PutInTeam(update, seat, given->team());
  // On paper, a home may already have been lost.
  if (board.Owner(home).empty()) {
    pb::GivenHex city;
    city.set_id(home);
    city.set_terrain(board.rules().home_terrain());
    city.set_owner(seat);
    GiveHex(update, city);
  }

  if (std::ranges::count(board.rules().armies(), seat, &pb::GivenArmy::seat) > 0) return;
  pb::ArmyFormed army = NewArmy("The Army of " + update.NameOf(seat), seat, home,
                                board.rules().army_points(), pb::ORIGIN_OPENING);
  army.set_army("army");
  FormArmy(update, army);
}

void Conquest::Start(GameUpdate& update) const {
  for (const pb::GivenHex& hex : settings().hexes()) GiveHex(update, hex);
  const std::map<std::string, std::string> homes = SpreadHomes(settings(), update.Seats());
  for (const std::string& seat : update.Seats()) FoundCountry(update, seat, homes.at(seat));
  for (const pb::GivenArmy& given : settings().armies()) {
    pb::ArmyFormed army = NewArmy(given.name(), given.seat(),
                                  given.at().empty() ? homes.at(given.seat()) : given.at(),
                                  given.points(), pb::ORIGIN_OPENING);
    army.set_cavalry(given.cavalry());
    FormArmy(update, army);
  }
}

}  // namespace muster::rules::conquest
