// Set-up: castles and cities, and each realm's formations at home or next to it.

#include "rules/kit/verbs/checks.h"
#include "rules/march/rules.h"

namespace muster::rules::march {
namespace {

// Settings may spell a hex as a spreadsheet saves it.
std::string HexId(const Board& board, const std::string& typed) { return board.atlas()[typed].id; }

}  // namespace

void GiveSite(GameUpdate& update, const std::string& hex, pb::Site site, const std::string& owner) {
  update.EmitPublic(Make<pb::SiteGiven>({.hex = hex, .site = site, .owner = owner}));
}

std::string GiveFormation(GameUpdate& update, const pb::GivenFormation& given) {
  const Board board(update);
  auto formed = Make<pb::FormationFormed>(
      {.army = NewFormationId(board, given.seat(), given.name()),
       .name = given.name(),
       .seat = given.seat(),
       .at = given.at().empty() ? board.realm(given.seat()).home : HexId(board, given.at()),
       .points = given.points(),
       .race = given.race().empty() ? FindRow(board.rules().realms(), given.seat())->race()
                                    : given.race(),
       .light_cavalry = given.light_cavalry(),
       .garrison = given.garrison(),
       .inedible = given.inedible()});
  if (given.leader() != pb::RANK_UNSPECIFIED) {
    pb::Leader& leader = *formed.add_leaders();
    leader.set_rank(given.leader());
    leader.set_leadership(given.leadership());
  }
  for (int i = 0; i < given.champions(); ++i) formed.add_leaders()->set_rank(pb::RANK_CHAMPION);
  update.EmitPublic(formed, Transfer(given.points(), CounterAccount("opening"),
                                     ArmyAccount(formed.army()), "opening"));
  return formed.army();
}

void FoundRealm(GameUpdate& update, const std::string& seat) {
  const Board board(update);
  const auto founded = Make<pb::RealmFounded>(
      {.seat = seat, .home = HexId(board, FindRow(board.rules().realms(), seat)->home())});
  GiveSite(update, founded.home(), pb::SITE_CASTLE, seat);
  update.EmitPublic(founded);
}

void March::Start(GameUpdate& update) const {
  const Board board(update);
  for (const std::string& seat : update.Seats()) FoundRealm(update, seat);
  for (const pb::GivenHex& hex : settings().hexes()) {
    if (hex.site() == pb::SITE_UNSPECIFIED || board.IsSite(HexId(board, hex.id()))) continue;
    GiveSite(update, HexId(board, hex.id()), hex.site(), hex.owner());
  }
  for (const pb::GivenFormation& given : settings().formations()) GiveFormation(update, given);
  TraceSupply(update);
}

}  // namespace muster::rules::march
