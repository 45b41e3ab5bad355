// Teams: team-mates never fight each other, take one side in a battle, win the campaign together,
// and can give each other points.

#include <algorithm>

#include "rules/conquest/rules.h"
#include "rules/kit/verbs/checks.h"
#include "rules/kit/verbs/overrides.h"
#include "rules/modules/reserves/reserves.h"
#include "text/english.h"
#include "text/names.h"

namespace muster::rules::conquest {
namespace {

// As those who are in it spell it, if any are.
std::string TeamCalled(const Board& board, const std::string& name) {
  for (const auto& [seat, country] : board.state().countries) {
    if (!country.team.empty() && SameName(country.team, name)) return country.team;
  }
  return name;
}

absl::Status CheckMaySetTeam(const GameView& game) {
  if (Board(game).system().IsBetweenTurns()) return absl::OkStatus();
  return Refuse("WRONG_PHASE", "teams change between turns")
      .Rule(kTeamsRule)
      .TryTyping("muster status");
}

absl::Status CheckSetTeam(const GameView& game, const pb::SetTeam& set) {
  const Board board(game);
  RETURN_IF_ERROR(CheckNotOut(game, set.country(), "country"));
  for (const Army* army : board.ArmiesOf(set.country())) {
    if (const absl::Status free = battles::CheckNotFighting(game, army->id); !free.ok()) {
      return Refusal(free).Field("country");
    }
  }
  if (set.has_team()) RETURN_IF_ERROR(CheckLabel("team", set.team()));
  const std::string team = TeamCalled(board, set.team());
  if (team == board.country(set.country()).team) return NoChange().Field("team");
  const auto is_in_it = [&](const std::string& seat) {
    return seat == set.country() || board.country(seat).team == team;
  };
  if (team.empty() || !std::ranges::all_of(board.Countries(), is_in_it)) return absl::OkStatus();
  return Refuse("NO_ENEMY", "that team would have no one left to fight")
      .Rule(kTeamsRule)
      .Field("team")
      .TryTyping("muster override end-campaign");
}

void OfferSetTeam(const GameView& game, const pb::SetTeam& so_far, FormBuilder& form) {
  const Board board(game);
  if (so_far.country().empty() || board.country(so_far.country()).team.empty())
    form.Require("team");
  form.EveryChoice();
}

void SetTeam(GameUpdate& update, const pb::SetTeam& set) {
  PutInTeam(update, set.country(), set.team());
}

absl::Status CheckMayGive(const GameView& game) {
  RETURN_IF_ERROR(CheckBeforeMoves(game));
  if (Board(game).TeamOf(game.seat()).size() > 1) return absl::OkStatus();
  return Refuse("NO_TEAM", "points are given to a team-mate, and you have none").Rule(kTeamsRule);
}

absl::Status CheckGive(const GameView& game, const pb::Give& give) {
  const Board board(game);
  if (give.to() == game.seat() || !board.system().AreTeamMates(game.seat(), give.to())) {
    return Refuse("NOT_A_TEAM_MATE", WithVerb(game.NameOf(give.to()), "is not your team-mate"))
        .Rule(kTeamsRule)
        .Field("to");
  }
  RETURN_IF_ERROR(CheckNotOut(game, give.to(), "to"));
  RETURN_IF_ERROR(CheckRange("points", give.points(), 1, limits::kPoints));
  return reserves::CheckReserve(game, give.points());
}

void OfferGive(const GameView& game, const pb::Give&, FormBuilder& form) {
  form.Range("points", 1, Board(game).Reserve(game.seat()));
  form.EveryChoice();
}

void Give(GameUpdate& update, const pb::Give& give) {
  update.EmitPublic(
      Make<pb::PointsGiven>({.seat = update.seat(), .to = give.to(), .points = give.points()}),
      Transfer(give.points(), ReserveAccount(update.seat()), ReserveAccount(give.to()), "gift"));
}

using Party = std::vector<std::string>;

// Joins the parties in which every country is `friendly` with every other.
void JoinParties(const auto& friendly, std::vector<Party>& parties) {
  for (auto party = parties.begin(); party != parties.end(); ++party) {
    const auto fits = [&](const std::string& seat) {
      return std::ranges::all_of(*party, std::bind_front(friendly, seat));
    };
    for (auto other = party + 1; other != parties.end();) {
      if (!std::ranges::all_of(*other, fits)) {
        ++other;
        continue;
      }
      party->insert(party->end(), other->begin(), other->end());
      other = parties.erase(other);
    }
  }
}

}  // namespace

std::vector<Verb> TeamVerbs() {
  Verb set_team = Override(CheckSetTeam, SetTeam, OfferSetTeam);
  set_team.available = CheckMaySetTeam;
  return {VerbOf<pb::Give>{
              .available = CheckMayGive, .check = CheckGive, .offer = OfferGive, .perform = Give},
          set_team};
}

void PutInTeam(GameUpdate& update, const std::string& seat, const std::string& team) {
  update.EmitPublic(Make<pb::TeamSet>({.seat = seat, .team = TeamCalled(Board(update), team)}));
}

std::vector<battles::Side> SidesIn(const Board& board, const std::string& hex) {
  const Conquest& system = board.system();
  std::vector<Party> parties;
  for (const std::string& seat : board.Combatants(hex)) parties.push_back({seat});
  JoinParties([&](const std::string& a, const std::string& b) { return system.AreTeamMates(a, b); },
              parties);
  if (board.rules().partners_fight_together()) {
    JoinParties(
        [&](const std::string& a, const std::string& b) { return !system.AreEnemies(a, b); },
        parties);
  }
  std::vector<battles::Side> sides;
  for (const Party& party : parties) {
    for (const std::string& seat : party) {
      sides.push_back({seat, board.ArmyIds(hex, seat), party.size() > 1 ? party.front() : ""});
    }
  }
  return sides;
}

}  // namespace muster::rules::conquest
