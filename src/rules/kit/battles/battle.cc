#include "rules/kit/battles/battle.h"

#include <algorithm>
#include <functional>

#include "base/name_lookup.h"

namespace muster::rules::battles {
namespace {

// `lists` are one unit's, from some of `games`.
Fallen AverageOf(const std::vector<const Fallen*>& lists, int games) {
  const auto mean = [&](const auto& number) {
    int sum = 0;
    for (const Fallen* list : lists) sum += std::invoke(number, *list);
    return sum / games;
  };
  const auto mostly = [&](const auto& holds) {
    return 2 * std::ranges::count_if(lists, holds) > games;
  };
  Fallen average = {.army = lists.front()->army,
                    .unit = lists.front()->unit,
                    .models = mean(&Fallen::models),
                    .cost = lists.front()->cost,
                    .burned = mean(&Fallen::burned),
                    .wounds = mean(&Fallen::wounds),
                    .champion = mostly(&Fallen::champion),
                    .routed = mostly(&Fallen::routed)};
  for (const Fallen* list : lists) {
    for (const std::string& item : list->destroyed) {
      if (mostly(
              [&](const Fallen* game_number) { return game_number->destroyed.contains(item); })) {
        average.destroyed.insert(item);
      }
    }
    for (const auto& [item, times] : list->used) average.used[item] += times;
  }
  for (auto& [item, times] : average.used) times /= games;
  std::erase_if(average.used, [](const auto& use) { return use.second == 0; });
  return average;
}

}  // namespace

Fallen Fallen::From(const pb::Toll& stored) {
  Fallen fallen = {.army = stored.army(),
                   .unit = stored.unit(),
                   .models = stored.models(),
                   .cost = stored.cost(),
                   .burned = stored.burned(),
                   .wounds = stored.wounds(),
                   .champion = stored.champion(),
                   .routed = stored.routed(),
                   .destroyed = {stored.destroyed().begin(), stored.destroyed().end()}};
  for (const std::string& item : stored.used()) ++fallen.used[item];
  return fallen;
}

pb::Toll Fallen::Stored() const {
  auto stored = Make<pb::Toll>({.army = army,
                                .unit = unit,
                                .models = models,
                                .cost = cost,
                                .burned = burned,
                                .wounds = wounds,
                                .champion = champion,
                                .routed = routed});
  stored.mutable_destroyed()->Assign(destroyed.begin(), destroyed.end());
  for (const auto& [item, times] : used) {
    for (int use = 0; use < times; ++use) stored.add_used(item);
  }
  return stored;
}

std::vector<std::string> TeamOf(const std::vector<Side>& sides, const std::string& seat) {
  const auto own = std::ranges::find(sides, seat, &Side::seat);
  if (own == sides.end() || own->team.empty()) return {seat};
  std::vector<std::string> team;
  for (const Side& side : sides) {
    if (side.team == own->team) team.push_back(side.seat);
  }
  return team;
}

const Report* Battle::ReportOf(int game_number) const {
  const auto report = std::ranges::find_if(reports, [&](const Report& some) {
    return game_number == 0 || some.result.game_number == game_number;
  });
  return report == reports.end() ? nullptr : &*report;
}

bool Battle::HasCounted(int game_number) const {
  return std::ranges::count(counted, game_number, &Result::game_number) > 0;
}

int Battle::FirstUncounted() const {
  int game_number = 1;
  while (HasCounted(game_number)) ++game_number;
  return game_number;
}

int Battle::FirstUnreported() const {
  int game_number = 1;
  while (HasCounted(game_number) || ReportOf(game_number) != nullptr) ++game_number;
  return game_number;
}

const Side* Battle::SideOf(const std::string& seat) const {
  const auto side = std::ranges::find(sides, seat, &Side::seat);
  return side == sides.end() ? nullptr : &*side;
}

bool Battle::Involves(const std::string& army) const {
  return std::ranges::any_of(
      sides, [&](const Side& side) { return std::ranges::count(side.armies, army) > 0; });
}

bool Battle::Together(const std::string& seat, const std::string& other) const {
  const Side* a = SideOf(seat);
  const Side* b = SideOf(other);
  return a != nullptr && b != nullptr && (a == b || (!a->team.empty() && a->team == b->team));
}

std::string Battle::Winner() const {
  std::string winner;
  int64_t most = 0;
  for (const Side& side : sides) {
    if (Together(side.seat, winner)) continue;
    const int64_t wins = std::ranges::count_if(
        counted, [&](const Result& result) { return Together(side.seat, result.winner); });
    if (wins >= most) winner = wins > most ? side.seat : "";
    most = std::max(most, wins);
  }
  return winner;
}

bool Battle::LostHeavily(const std::string& seat) const {
  const auto major = [&](const Result& result) { return result.major.contains(seat); };
  return 2 * std::ranges::count_if(counted, major) > std::ssize(counted);
}

bool Battle::HasListed(const std::string& seat) const {
  const auto listed = [&](const Result& result) { return result.fallen.contains(seat); };
  return std::ranges::any_of(reports, listed, &Report::result) ||
         std::ranges::any_of(counted, listed);
}

std::vector<Fallen> Battle::FallenOf(const std::string& army) const {
  std::map<std::pair<std::string, int64_t>, std::vector<const Fallen*>> units;
  for (const Result& result : counted) {
    for (const auto& [seat, list] : result.fallen) {
      for (const Fallen& some : list) {
        if (some.army == army) units[{IdFrom(some.unit), some.cost}].push_back(&some);
      }
    }
  }
  std::vector<Fallen> fallen;
  fallen.reserve(units.size());
  for (const auto& [unit, lists] : units) {
    fallen.push_back(AverageOf(lists, static_cast<int>(counted.size())));
  }
  return fallen;
}

}  // namespace muster::rules::battles
