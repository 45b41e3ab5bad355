// A castle or city falls when enemies alone hold it at a turn's end. A player is out when the home
// castle falls, and the last player or alliance left wins once someone is out.

#include "rules/kit/battles/battles.h"
#include "rules/kit/verbs/checks.h"
#include "rules/kit/verbs/overrides.h"
#include "rules/march/rules.h"
#include "text/english.h"

namespace muster::rules::march {
namespace {

void PutOut(GameUpdate& update, const std::string& seat, bool conceded) {
  const Board board(update);
  if (board.system().OwnerOf(board.realm(seat).home) == seat)
    update.PlaceLost(seat, board.realm(seat).home);
  update.EmitPublic(Make<pb::RealmOut>({.seat = seat, .conceded = conceded}));
  battles::Battles::In(update).Excuse(update, seat);
  while (!board.FormationsOf(seat).empty()) {
    Destroy(update, std::string(board.FormationsOf(seat).front()->id), pb::FATE_DISBANDED);
  }
  update.SeatOut(seat);
}

void Concede(GameUpdate& update, const pb::Concede&) {
  PutOut(update, update.seat(), /*conceded=*/true);
  CheckVictory(update);
}

int64_t SitesOf(const Board& board, const Team& team) {
  return std::ranges::count_if(board.state().sites,
                               [&](const auto& site) { return Has(team, site.second.owner); });
}

// No one, if it is a tie.
Team WithMostSites(const Board& board) {
  std::map<int64_t, std::set<Team>> by_sites;
  for (const std::string& seat : board.Seats()) {
    const Team team = board.AllianceOf(seat);
    by_sites[SitesOf(board, team)].insert(team);
  }
  const std::set<Team>& top = by_sites.rbegin()->second;
  return top.size() == 1 ? *top.begin() : Team();
}

void EndCampaign(GameUpdate& update, const pb::EndCampaign& end) {
  if (end.winner().empty()) return update.End(WithMostSites(Board(update)), "sites");
  update.End(end.winner() == battles::kDraw ? Team() : Board(update).AllianceOf(end.winner()),
             "ruling");
}

}  // namespace

std::vector<Verb> WinningVerbs() {
  return {VerbOf<pb::Concede>{.available = CheckBetweenTurns, .perform = Concede},
          Override(CheckWinner<pb::EndCampaign>, EndCampaign, OfferWinners<pb::EndCampaign>)};
}

void HandOver(GameUpdate& update, const std::string& hex, const std::string& owner, bool ruled) {
  const auto taken = Make<pb::SiteTaken>(
      {.hex = hex, .owner = owner, .former = update.map().OwnerOf(hex), .ruled = ruled});
  update.EmitPublic(taken);
  update.PlaceLost(taken.former(), hex);
}

// Of several allies, the first to arrive takes it.
void TakeSites(GameUpdate& update) {
  const Board board(update);
  for (const auto& [hex, site] : board.state().sites) {
    const std::vector<Team> teams = board.TeamsIn(hex);
    if (teams.size() == 1 && !board.IsLocked(hex) && !board.IsFriendlySite(hex, teams[0].front())) {
      HandOver(update, hex, teams[0].front(), /*ruled=*/false);
    }
  }
  Ids fallen = board.Seats();
  std::erase_if(fallen, [&](const auto& seat) {
    return board.system().OwnerOf(board.realm(seat).home) == seat;
  });
  for (const std::string& seat : fallen) PutOut(update, seat, /*conceded=*/false);
}

void CheckVictory(GameUpdate& update) {
  const Board board(update);
  const Ids left = board.Seats();
  if (left.size() == board.state().realms.size()) return;
  if (left.empty() || board.AllianceOf(left.front()) == left) update.End(left, "last-standing");
}

std::string March::Ending(const GameView& game, const v1::Ended& ended) const {
  const bool ruled = ended.way() == "ruling";
  const bool by_sites = ended.way() == "sites";
  if (ended.winners().empty()) {
    return ruled      ? "The campaign is drawn by the referee's ruling."
           : by_sites ? "The campaign is drawn, with a tie for the most castles and cities."
                      : "The campaign is drawn, as every home castle has fallen.";
  }
  const bool alone = ended.winners_size() == 1;
  const std::string who =
      Capitalised(Board(game).NameOf({ended.winners().begin(), ended.winners().end()}));
  return absl::StrCat(alone ? WithVerb(who, "wins") : who + " win", " the campaign",
                      ruled      ? " by the referee's ruling."
                      : by_sites ? ", with the most castles and cities."
                      : alone    ? ", as the last realm standing."
                                 : ", as the last alliance standing.");
}

}  // namespace muster::rules::march
