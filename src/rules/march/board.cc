#include "rules/march/board.h"

#include "rules/kit/verbs/checks.h"
#include "text/english.h"

namespace muster::rules::march {

Board::Board(const GameView& game) : game_(game), system_(*game.parts().Find<March>()) {}

Team Board::AllianceOf(const std::string& seat) const {
  Team team = Seats();
  std::erase_if(team, [&](const std::string& other) { return system_.AreEnemies(seat, other); });
  return team;
}

std::string Board::NameOf(const Team& team) const {
  std::vector<std::string> names;
  names.reserve(team.size());
  for (const std::string& seat : team) names.push_back(game_.NameOf(seat));
  return Listed(names);
}

bool Board::IsFriendlySite(const std::string& hex, const std::string& seat) const {
  const std::string owner = system_.OwnerOf(hex);
  return !owner.empty() && !system_.AreEnemies(owner, seat);
}

bool Board::HasEnemy(const std::string& hex, const std::string& seat) const {
  return std::ranges::any_of(state().formations, [&](const Formation& other) {
    return other.at == hex && system_.AreEnemies(seat, other.seat);
  });
}

std::set<std::string> Board::HexesToFightFor() const {
  std::set<std::string> hexes;
  for (const Formation& one : state().formations) {
    if (HasEnemy(one.at, one.seat) && !IsLocked(one.at)) hexes.insert(one.at);
  }
  std::erase_if(hexes, [&](const std::string& hex) {
    return battles::Battles::In(game_).WasVoidedAt(game_.turn(), hex);
  });
  return hexes;
}

std::vector<Team> Board::TeamsIn(const std::string& hex) const {
  std::vector<const Formation*> present = FormationsIn(hex, game_.Seats());
  std::ranges::stable_sort(present, {}, &Formation::arrived);
  std::vector<Team> teams;
  for (const Formation* one : present) {
    const auto own = std::ranges::find_if(
        teams, [&](const Team& team) { return !system_.AreEnemies(team.front(), one->seat); });
    if (own == teams.end()) {
      teams.push_back({one->seat});
    } else if (!Has(*own, one->seat)) {
      own->push_back(one->seat);
    }
  }
  return teams;
}

std::vector<const Formation*> Board::FormationsIn(const std::string& hex, const Team& team) const {
  return state().formations.Where(
      [&](const Formation& one) { return one.at == hex && Has(team, one.seat); });
}

Ids Board::ArmiesIn(const std::string& hex, const Team& team) const {
  Ids ids;
  for (const Formation* one : FormationsIn(hex, team)) ids.push_back(one->id);
  return ids;
}

int64_t Board::Points(const Formation& formation) const {
  return game_.Balance(ArmyAccount(formation.id));
}

int64_t Board::PointsAfterEating(const Formation& formation) const {
  int64_t points = Points(formation);
  for (const Pick& pick : formation.meal) points -= pick.points;
  return points;
}

int64_t Board::PointsIn(const std::string& hex, const Team& team) const {
  int64_t points = 0;
  for (const Formation* one : FormationsIn(hex, team)) points += Points(*one);
  return points;
}

bool Board::Fits(const Formation& formation, const std::string& hex) const {
  int64_t points = PointsAfterEating(formation);
  for (const Formation* other : FormationsIn(hex, {formation.seat})) {
    if (other->id != formation.id) points += PointsAfterEating(*other);
  }
  return points <= rules().hex_limit();
}

const pb::Size& Board::SizeOf(const Formation& formation) const {
  for (const pb::Size& size : rules().sizes()) {
    if (PointsAfterEating(formation) <= size.up_to()) return size;
  }
  return *rules().sizes().rbegin();
}

const pb::Race& Board::RaceOf(const Formation& formation) const {
  const pb::Race* race = FindRow(rules().races(), formation.race);
  return race == nullptr ? pb::Race::default_instance() : *race;
}

std::optional<std::vector<RosterUnit>> Board::RosterOf(const Formation& formation) const {
  const Rosters* rosters = game_.hooks().rosters;
  auto units = rosters == nullptr ? std::nullopt : rosters->UnitsIn(formation.id);
  if (units) std::erase_if(*units, [](const RosterUnit& unit) { return unit.models == 0; });
  return units;
}

}  // namespace muster::rules::march
