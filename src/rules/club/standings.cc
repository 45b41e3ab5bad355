#include "rules/club/standings.h"

#include <algorithm>
#include <map>
#include <set>

#include "rules/club/scripted/runner.h"
#include "rules/club/things.h"

namespace muster::rules::club {
namespace {

using Rows = std::span<Standing>;

// A balance, a counter, a computed value or a number of things. The view tells of a failed script.
int64_t HeldBy(const GameView& game, const std::string& seat, const std::string& criterion) {
  if (const Property* counter = CatalogueOf(game).seat.Find(criterion))
    return ValueIn(game, {.seat = seat, .property = counter}).number.value_or(0);
  if (const pb::Computed* computed = FindRow(SettingsOf(game).computed(), criterion);
      computed != nullptr && OwnerKindOf(*computed) == kOfSeat) {
    const lua::Value value =
        ComputedValue(game, *computed, PlayerValue(seat)).value_or(lua::Value());
    return value.As<int64_t>() == nullptr ? 0 : *value.As<int64_t>();
  }
  if (CatalogueOf(game).FindKind(criterion) == nullptr)
    return game.Balance(CurrencyAccount(criterion, seat));
  return std::ranges::count_if(ThingsOf(game, seat), [&](const std::string& id) {
    return ThingCalled(game, id).kind == criterion;
  });
}

// `tied` are the keys of those who are level with it so far.
int64_t ValueUnder(const GameView& game, const std::string& criterion, const Standing& row,
                   const std::set<std::string>& tied) {
  if (criterion == "points") return row.record.points;
  if (criterion == "won") return row.record.won;
  if (criterion == "played") return row.record.played();
  if (criterion == "score") return row.record.score;
  if (criterion == "score-difference") return row.record.score - row.record.score_against;
  int64_t sum = 0;
  if (criterion != "head-to-head" && criterion != "opponents-points") {
    for (const std::string& seat : row.seats) sum += HeldBy(game, seat, criterion);
    return sum;
  }
  for (const auto& [key, meetings] : StateOf(game).meetings.WithPrefix(PairKey(row.key, ""))) {
    if (criterion == "opponents-points") {
      sum += meetings.games * StateOf(game).records.Get(SecondOf(key)).points;
    } else if (tied.contains(SecondOf(key))) {
      sum += meetings.points;
    }
  }
  return sum;
}

// Calls `visit` on each run of rows that are level so far.
void ForEachTie(Rows rows, absl::FunctionRef<void(Rows)> visit) {
  for (auto first = rows.begin(); first != rows.end();) {
    const auto last = std::find_if(first, rows.end(), [&](const Standing& row) {
      return row.left != first->left || row.values != first->values;
    });
    visit({first, last});
    first = last;
  }
}

Standings Ranked(const GameView& game, std::vector<Standing> rows) {
  std::ranges::stable_sort(rows, {}, &Standing::left);
  for (const std::string& criterion : SettingsOf(game).ranking()) {
    ForEachTie(rows, [&](Rows tie) {
      std::set<std::string> keys;
      for (const Standing& row : tie) keys.insert(row.key);
      for (Standing& row : tie)
        row.values.push_back(ValueUnder(game, MeasureOf(criterion), row, keys));
      std::ranges::stable_sort(tie, {}, [&](const Standing& row) {
        return criterion.starts_with('-') ? row.values.back() : -row.values.back();
      });
    });
  }
  ForEachTie(rows, [&](Rows tie) {
    for (Standing& row : tie) row.rank = static_cast<int>(tie.data() - rows.data()) + 1;
  });
  return rows;
}

}  // namespace

Standings PlayerStandings(const GameView& game) {
  std::vector<Standing> rows;
  for (const v1::Seat& seat : game.settings().seats()) {
    rows.push_back({seat.id(),
                    seat.name(),
                    {seat.id()},
                    StateOf(game).records.Get(seat.id()),
                    Club::In(game).IsOut(seat.id())});
  }
  return Ranked(game, std::move(rows));
}

Standings TeamStandings(const GameView& game) {
  std::map<std::string, Standing> teams;
  for (const auto& [key, record] : StateOf(game).records.WithPrefix(kTeamPrefix))
    teams[key] = {.key = key, .name = record.team, .record = record};
  for (const v1::Seat& seat : game.settings().seats()) {
    if (seat.team().empty() || Club::In(game).IsOut(seat.id())) continue;
    Standing& team = teams[TeamKey(seat.team())];
    team.key = TeamKey(seat.team());
    team.name = seat.team();
    team.seats.push_back(seat.id());
  }
  std::vector<Standing> rows;
  for (auto& [key, team] : teams) {
    team.left = team.seats.empty();
    rows.push_back(std::move(team));
  }
  return Ranked(game, std::move(rows));
}

Standings DecidingStandings(const GameView& game) {
  Standings teams = SettingsOf(game).teams_win() ? TeamStandings(game) : Standings();
  return teams.empty() || teams.front().left ? PlayerStandings(game) : teams;
}

}  // namespace muster::rules::club
