#include "rules/march/board.h"

#include "rules/kit/battles/battles.h"
#include "rules/kit/verbs/checks.h"
#include "text/english.h"

namespace muster::rules::march {

Board::Board(const GameView& game) : game_(game), host_(static_cast<const March&>(game.system())) {}

Ids Board::Seats() const {
  Ids seats = game_.Seats();
  std::erase_if(seats, [&](const std::string& seat) {
    return !state().realms.contains(seat) || realm(seat).out;
  });
  return seats;
}

Team Board::AllianceOf(const std::string& seat) const {
  Team team = Seats();
  std::erase_if(team, [&](const std::string& other) { return host_.AreEnemies(seat, other); });
  return team;
}

std::string Board::NameOf(const Team& team) const {
  std::vector<std::string> names;
  names.reserve(team.size());
  for (const std::string& seat : team) names.push_back(game_.NameOf(seat));
  return Listed(names);
}

bool Board::IsFriendlySite(const std::string& hex, const std::string& seat) const {
  const std::string owner = host_.OwnerOf(hex);
  return !owner.empty() && !host_.AreEnemies(owner, seat);
}

bool Board::IsLocked(const std::string& hex) const {
  return std::ranges::count(battles::Battles::In(game_).open(), hex, &battles::Battle::place) > 0;
}

bool Board::HasEnemy(const std::string& hex, const std::string& seat) const {
  return std::ranges::any_of(state().formations, [&](const Formation& other) {
    return other.at == hex && host_.AreEnemies(seat, other.seat);
  });
}

std::set<std::string> Board::HexesToFightFor() const {
  std::set<std::string> hexes;
  for (const Formation& one : state().formations) {
    if (HasEnemy(one.at, one.seat) && !IsLocked(one.at)) hexes.insert(one.at);
  }
  return hexes;
}

std::vector<Team> Board::TeamsIn(const std::string& hex) const {
  std::vector<const Formation*> present = FormationsIn(hex, game_.Seats());
  std::ranges::stable_sort(present, {}, &Formation::arrived);
  std::vector<Team> teams;
  for (const Formation* one : present) {
    const auto own = std::ranges::find_if(
        teams, [&](const Team& team) { return !host_.AreEnemies(team.front(), one->seat); });
    if (own == teams.end()) {
      teams.push_back({one->seat});
    } else if (!Has(*own, one->seat)) {
      own->push_back(one->seat);
    }
  }
  return teams;
}

const Formation& Board::formation(const std::string& id) const {
  const std::vector<Formation>& all = state().formations;
  return all.at(std::ranges::find(all, id, &Formation::id) - all.begin());
}

bool Board::HasFormation(const std::string& id) const {
  return std::ranges::count(state().formations, id, &Formation::id) > 0;
}

ArmyInfo Board::ForceOf(const Formation& formation) const {
  return {formation.id, formation.seat, formation.at, realm(formation.seat).home};
}

std::vector<const Formation*> Board::FormationsOf(const std::string& seat) const {
  std::vector<const Formation*> found;
  for (const Formation& one : state().formations) {
    if (one.seat == seat) found.push_back(&one);
  }
  return found;
}

std::vector<const Formation*> Board::FormationsIn(const std::string& hex, const Team& team) const {
  std::vector<const Formation*> found;
  for (const Formation& one : state().formations) {
    if (one.at == hex && Has(team, one.seat)) found.push_back(&one);
  }
  return found;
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

std::optional<std::vector<Troops>> Board::RosterOf(const Formation& formation) const {
  const auto* quartermaster = game_.parts().Find<Quartermaster>();
  return quartermaster == nullptr ? std::nullopt : quartermaster->TroopsOf(formation.id);
}

}  // namespace muster::rules::march
