// A castle or city falls when enemies alone hold it at a turn's end. A player is out when the home
// castle falls, and the last player or alliance left wins once someone is out.

#include "base/words.h"
#include "rules/kit/battles/battles.h"
#include "rules/kit/checks.h"
#include "rules/march/sections.h"

namespace muster::rules::march {
namespace {

void PutOut(Play& play, const std::string& seat, bool conceded) {
  const Board board(play);
  if (board.host().OwnerOf(board.realm(seat).home) == seat)
    play.PlaceLost(seat, board.realm(seat).home);
  pb::RealmOut out;
  out.set_seat(seat);
  out.set_conceded(conceded);
  play.Announce(out);
  battles::Battles::In(play).Excuse(play, seat);
  while (!board.FormationsOf(seat).empty()) {
    Destroy(play, std::string(board.FormationsOf(seat).front()->id), pb::FATE_DISBANDED);
  }
  play.SeatOut(seat);
}

void Concede(Play& play, const pb::Concede&) {
  PutOut(play, play.seat(), /*conceded=*/true);
  CheckVictory(play);
}

absl::Status CheckEnding(const Scene& scene, const pb::EndCampaign& end) {
  if (end.winner() == battles::kDraw || !Board(scene).realm(end.winner()).out)
    return absl::OkStatus();
  return Refuse("REALM_OUT", scene.NameOf(end.winner()), " is out of the campaign").Field("winner");
}

void OfferEnding(const Scene& scene, const pb::EndCampaign&, Offer& form) {
  for (const Name& winner : scene.Names("winner")) {
    pb::EndCampaign end;
    end.set_winner(winner.id);
    form.Option(end);
  }
}

void EndCampaign(Play& play, const pb::EndCampaign& end) {
  play.End(end.winner() == battles::kDraw ? Team() : Board(play).AllianceOf(end.winner()),
           "ruling");
}

}  // namespace

std::vector<Verb> WinningVerbs() {
  return {VerbOf<pb::Concede>{.open = CheckBetweenTurns, .perform = Concede},
          Override(CheckEnding, OfferEnding, EndCampaign)};
}

void HandOver(Play& play, const std::string& hex, const std::string& owner, bool ruled) {
  pb::SiteTaken taken;
  taken.set_hex(hex);
  taken.set_owner(owner);
  taken.set_former(play.host().OwnerOf(hex));
  taken.set_ruled(ruled);
  play.Announce(taken);
  play.PlaceLost(taken.former(), hex);
}

// Of several allies, the first to arrive takes it.
void TakeSites(Play& play) {
  const Board board(play);
  for (const auto& [hex, site] : board.state().sites) {
    const std::vector<Team> teams = board.TeamsIn(hex);
    if (teams.size() == 1 && !board.IsLocked(hex) && !board.IsFriendlySite(hex, teams[0].front())) {
      HandOver(play, hex, teams[0].front(), /*ruled=*/false);
    }
  }
  Ids fallen = board.Seats();
  std::erase_if(fallen, [&](const auto& seat) {
    return board.host().OwnerOf(board.realm(seat).home) == seat;
  });
  for (const std::string& seat : fallen) PutOut(play, seat, /*conceded=*/false);
}

void CheckVictory(Play& play) {
  const Board board(play);
  const Ids left = board.Seats();
  if (left.size() == board.state().realms.size()) return;
  if (left.empty() || board.AllianceOf(left.front()) == left) play.End(left, "last-standing");
}

std::string March::Ending(const Scene& scene, const v1::Ended& ended) const {
  const bool ruled = ended.way() == "ruling";
  if (ended.winners().empty()) {
    return ruled ? "The campaign is drawn by the referee's ruling."
                 : "The campaign is drawn, as every home castle has fallen.";
  }
  const bool alone = ended.winners_size() == 1;
  return absl::StrCat(
      Capitalised(Board(scene).NameOf({ended.winners().begin(), ended.winners().end()})),
      alone ? " wins" : " win", " the campaign",
      ruled   ? " by the referee's ruling."
      : alone ? ", as the last realm standing."
              : ", as the last alliance standing.");
}

}  // namespace muster::rules::march
