// Set-up: castles and cities, and each realm's formations at home or next to it.

#include "rules/kit/verbs/checks.h"
#include "rules/march/rules.h"

namespace muster::rules::march {
namespace {

// Settings may spell a hex as a spreadsheet saves it.
std::string HexId(const Board& board, const std::string& typed) { return board.atlas()[typed].id; }

void GiveSite(GameUpdate& update, const std::string& hex, pb::Site site, const std::string& owner) {
  pb::SiteGiven given;
  given.set_hex(hex);
  given.set_site(site);
  given.set_owner(owner);
  update.EmitPublic(given);
}

void GiveFormation(GameUpdate& update, const pb::GivenFormation& given) {
  const Board board(update);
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
  update.EmitPublic(formed, Transfer(given.points(), CounterAccount("opening"),
                                     ArmyAccount(formed.army()), "opening"));
}

}  // namespace

void March::Start(GameUpdate& update) const {
  const Board board(update);
  for (const std::string& seat : update.Seats()) {
    pb::RealmFounded founded;
    founded.set_seat(seat);
    founded.set_home(HexId(board, FindRow(settings().realms(), seat)->home()));
    GiveSite(update, founded.home(), pb::SITE_CASTLE, seat);
    update.EmitPublic(founded);
  }
  for (const pb::GivenHex& hex : settings().hexes()) {
    if (hex.site() == pb::SITE_UNSPECIFIED || board.IsSite(HexId(board, hex.id()))) continue;
    GiveSite(update, HexId(board, hex.id()), hex.site(), hex.owner());
  }
  for (const pb::GivenFormation& given : settings().formations()) GiveFormation(update, given);
  TraceSupply(update);
}

}  // namespace muster::rules::march
