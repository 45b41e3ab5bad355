#include "rules/kit/battles/players.h"

#include <algorithm>
#include <map>

#include "rules/kit/battles/games.h"
#include "rules/kit/common/commanders.h"
#include "rules/kit/common/member_names.h"
#include "rules/kit/view/builders.h"

namespace muster::rules::battles {
namespace {

std::vector<std::string> PlayersOf(const GameView& game, const std::string& seat) {
  std::vector<std::string> members;
  if (game.people() == nullptr) return members;
  for (const auto& [id, person] : *game.people()) {
    if (person.seat == seat && !person.left) members.push_back(id);
  }
  return members;
}

struct Tally {
  int64_t won = 0;
  int64_t drawn = 0;
  int64_t lost = 0;

  int64_t played() const { return won + drawn + lost; }
};

// With those who have a seat and have yet to play. The most wins come first.
std::vector<std::pair<std::string, Tally>> Tallies(const GameView& game) {
  std::map<std::string, Tally> tallies;
  for (const Name& player : game.Names("player")) tallies.try_emplace(player.id);
  for (const auto& [member, outcome] : Battles::In(game).state().appearances.items()) {
    Tally& tally = tallies[member];
    ++(outcome == Appearance::Outcome::kWon    ? tally.won
       : outcome == Appearance::Outcome::kLost ? tally.lost
                                               : tally.drawn);
  }
  std::vector<std::pair<std::string, Tally>> ranked(tallies.begin(), tallies.end());
  std::ranges::stable_sort(ranked, std::greater(), [](const auto& row) {
    return std::tuple(row.second.won, row.second.drawn, row.second.played());
  });
  return ranked;
}

}  // namespace

std::string UsualPlayer(const GameView& game, const Battle& battle, const std::string& seat) {
  const Side* side = battle.SideOf(seat);
  if (side == nullptr) return "";
  const std::vector<std::string> players = PlayersOf(game, seat);
  const std::string& giver = game.context().actor.member();
  if (game.seat() == seat && std::ranges::count(players, giver) > 0) return giver;
  for (const std::string& army : side->armies) {
    if (std::string commander = common::CommanderOf(game, army); !commander.empty())
      return commander;
  }
  return players.size() == 1 ? players.front() : "";
}

bool IsPlayerInDoubt(const GameView& game, const Battle& battle, const std::string& seat) {
  return PlayersOf(game, seat).size() > 1 ||
         std::ranges::count(battle.volunteers, seat, &Volunteer::seat) > 0;
}

void RecordPlayer(GameUpdate& update, const Battle& battle, const Report& report,
                  const std::string& seat, const std::string& member) {
  // Nobody plays one game for two sides.
  const auto is_taken = [&](const auto& played) {
    return played.first == seat || played.second == member;
  };
  if (member.empty() || std::ranges::any_of(report.result.players, is_taken)) return;
  update.EmitPublic(Make<pb::Played>(
      {.battle = battle.id, .game = GameInEvents(battle, report), .seat = seat, .member = member}));
}

std::vector<Appearance> AppearancesIn(const Battle& battle, const Result& result) {
  std::vector<Appearance> appearances;
  appearances.reserve(result.players.size());
  for (const auto& [seat, member] : result.players) {
    appearances.push_back({member, result.winner.empty() ? Appearance::Outcome::kDrawn
                                   : battle.Together(seat, result.winner)
                                       ? Appearance::Outcome::kWon
                                       : Appearance::Outcome::kLost});
  }
  return appearances;
}

void RenderPlayers(const GameView& game, v1::View& view) {
  Table table(view, "players", "Players",
              {Column("player", v1::COLUMN_ROLE_NAME), column::kSeat, NumberColumn("played"),
               NumberColumn("won"), NumberColumn("drawn"), NumberColumn("lost")},
              v1::TABLE_ROLE_PLAYERS);
  for (const auto& [member, tally] : Tallies(game)) {
    const Person* person = FindPerson(game.people(), member);
    table.Add(member, {IdCell(member, MemberName(game, member)),
                       SeatCell(game, person ? person->seat : ""), NumberCell(tally.played()),
                       NumberCell(tally.won), NumberCell(tally.drawn), NumberCell(tally.lost)});
  }
}

}  // namespace muster::rules::battles
