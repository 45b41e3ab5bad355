// Alliances are declared with the turn's sealed plans, and hold before anyone moves. One needs
// every member's consent, which stands until it is taken back.

#include "base/status.h"
#include "rules/march/rules.h"
#include "text/english.h"

namespace muster::rules::march {
namespace {

absl::Status CheckAlly(const GameView& game, const pb::Ally& ally) {
  const Board board(game);
  const std::string other = game.NameOf(ally.with());
  if (board.realm(ally.with()).out) {
    return Refuse("REALM_OUT", WithVerb(other, "is out of the campaign")).Field("with");
  }
  if (!board.system().AreEnemies(game.seat(), ally.with())) {
    return Refuse("ALREADY_ALLIED", WithVerb(other, "is on your side already"))
        .Rule(kAlliancesRule)
        .Field("with");
  }
  if (!board.realm(game.seat()).consents.contains(ally.with())) return absl::OkStatus();
  return Refuse("ALREADY_OFFERED", "you have consented to an alliance with ", other)
      .Rule(kAlliancesRule)
      .Field("with");
}

void OfferAlly(const GameView& game, const pb::Ally&, FormBuilder& form) {
  for (const std::string& seat : Board(game).Seats()) {
    if (seat != game.seat()) form.Option(Make<pb::Ally>({.with = seat}));
  }
}

std::string AllyInWords(const GameView& game, const pb::Ally& ally) {
  return "ally with " + game.NameOf(ally.with());
}

void Ally(GameUpdate& update, const pb::Ally& ally) {
  update.EmitPublic(Make<pb::AllianceOffered>({.seat = update.seat(), .with = ally.with()}));
}

absl::Status CheckAnyTie(const GameView& game) {
  const Realm& realm = Board(game).realm(game.seat());
  if (!realm.allies.empty() || !realm.consents.empty()) return absl::OkStatus();
  return Refuse("NO_ALLIANCE", "you have no ally, and have consented to none").Rule(kAlliancesRule);
}

void LeaveAlliance(GameUpdate& update, const pb::LeaveAlliance&) {
  pb::AllianceLeft left;
  left.set_seat(update.seat());
  for (const std::string& ally : Board(update).AllianceOf(update.seat())) {
    if (ally != update.seat()) left.add_former(ally);
  }
  update.EmitPublic(left);
}

}  // namespace

std::vector<Verb> AllianceVerbs() {
  return {
      VerbOf<pb::Ally>{.sealing = Sealing::kWithTheTurn,
                       .check = CheckAlly,
                       .offer = OfferAlly,
                       .words = AllyInWords,
                       .perform = Ally},
      VerbOf<pb::LeaveAlliance>{
          .sealing = Sealing::kWithTheTurn, .available = CheckAnyTie, .perform = LeaveAlliance},
  };
}

std::vector<Team> JoinTheWilling(
    std::vector<Team> teams, size_t fewest,
    const std::function<bool(const std::string&, const std::string&)>& consents) {
  const auto willing = [&](const Team& team, const Team& other) {
    return std::ranges::all_of(team, [&](const std::string& seat) {
      return std::ranges::any_of(other, [&](const auto& with) { return consents(seat, with); });
    });
  };
  for (size_t a = 0; a < teams.size() && teams.size() > fewest; ++a) {
    for (size_t b = a + 1; b < teams.size(); ++b) {
      if (!willing(teams[a], teams[b]) || !willing(teams[b], teams[a])) continue;
      teams[a].insert(teams[a].end(), teams[b].begin(), teams[b].end());
      teams.erase(teams.begin() + static_cast<ptrdiff_t>(b));
      return JoinTheWilling(std::move(teams), fewest, consents);
    }
  }
  return teams;
}

void MakeAlliances(GameUpdate& update) {
  const Board board(update);
  std::vector<Team> before;
  for (const std::string& seat : board.Seats()) {
    if (Team team = board.AllianceOf(seat); team.front() == seat) before.push_back(std::move(team));
  }
  const auto consents = [&](const std::string& seat, const std::string& with) {
    return board.realm(seat).consents.contains(with);
  };
  for (const Team& team : JoinTheWilling(before, 1, consents)) {
    if (std::ranges::count(before, team) > 0) continue;
    pb::AllianceMade made;
    made.mutable_seats()->Assign(team.begin(), team.end());
    update.EmitPublic(made);
  }
}

}  // namespace muster::rules::march
