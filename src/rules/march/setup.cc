// Set-up: castles and cities, and each realm's formations at home or next to it.

#include "rules/kit/checks.h"
#include "rules/march/sections.h"

namespace muster::rules::march {
namespace {

// Settings may spell a hex as a spreadsheet saves it.
std::string HexId(const Board& board, const std::string& typed) { return board.atlas()[typed].id; }

void GiveSite(Play& play, const std::string& hex, pb::Site site, const std::string& owner) {
  pb::SiteGiven given;
  given.set_hex(hex);
  given.set_site(site);
  given.set_owner(owner);
  play.Announce(given);
}

void GiveFormation(Play& play, const pb::GivenFormation& given) {
  const Board board(play);
  pb::FormationFormed formed;
  formed.set_army(NewFormationId(board, given.seat(), given.name()));
  formed.set_name(given.name());
  formed.set_seat(given.seat());
  formed.set_at(given.at().empty() ? board.realm(given.seat()).home : HexId(board, given.at()));
  formed.set_points(given.points());
  formed.set_race(given.race().empty() ? FindRow(board.rules().realms(), given.seat())->race()
                                       : given.race());
  formed.set_light_cavalry(given.light_cavalry());
  formed.set_garrison(given.garrison());
  formed.set_inedible(given.inedible());
  if (given.leader() != pb::RANK_UNSPECIFIED) {
    pb::Leader& leader = *formed.add_leaders();
    leader.set_rank(given.leader());
    leader.set_leadership(given.leadership());
  }
  for (int i = 0; i < given.champions(); ++i) formed.add_leaders()->set_rank(pb::RANK_CHAMPION);
  play.Announce(formed,
                Transfer(given.points(), Counter("opening"), PointsOf(formed.army()), "opening"));
}

}  // namespace

void March::Start(Play& play) const {
  const Board board(play);
  for (const std::string& seat : play.Seats()) {
    pb::RealmFounded founded;
    founded.set_seat(seat);
    founded.set_home(HexId(board, FindRow(settings().realms(), seat)->home()));
    GiveSite(play, founded.home(), pb::SITE_CASTLE, seat);
    play.Announce(founded);
  }
  for (const pb::GivenHex& hex : settings().hexes()) {
    if (hex.site() == pb::SITE_UNSPECIFIED || board.IsSite(HexId(board, hex.id()))) continue;
    GiveSite(play, HexId(board, hex.id()), hex.site(), hex.owner());
  }
  for (const pb::GivenFormation& given : settings().formations()) GiveFormation(play, given);
  TraceSupply(play);
}

}  // namespace muster::rules::march
