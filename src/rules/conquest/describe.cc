// Each event, in words.

#include "absl/strings/str_replace.h"
#include "rules/conquest/rules.h"
#include "rules/kit/view/builders.h"
#include "rules/kit/view/describer.h"
#include "text/english.h"

namespace muster::rules::conquest {
namespace {

using absl::StrCat;

std::string Spaced(const std::string& id) { return absl::StrReplaceAll(id, {{"-", " "}}); }
std::string Points(int64_t points) { return Count(points, "point"); }

class Describer : public DescriberBase {
 public:
  explicit Describer(const GameView& game) : DescriberBase(game), board_(game) {}

  Description Describe(const pb::CountryFounded& founded) const {
    return {StrCat(WithVerb(Who(founded.seat()), "has its home at "), founded.home(), ".")};
  }

  Description Describe(const pb::Declared& declared) const {
    return {StrCat(WithVerb(Who(declared.seat()), "declares itself "), EnumId(declared.alignment()),
                   declared.undead() ? " and undead." : ".")};
  }

  Description Describe(const pb::CountryOut& out) const {
    return {WithVerb(Who(out.seat()), out.left() ? "leaves the campaign, and its hexes fall free."
                                                 : "has neither a hex nor an army, and is out.")};
  }

  Description Describe(const pb::TeamSet& set) const {
    if (set.team().empty()) return {WithVerb(Who(set.seat()), "stands alone.")};
    return {StrCat(WithVerb(Who(set.seat()), "joins the team "), set.team(), ".")};
  }

  Description Describe(const pb::PointsGiven& given) const {
    return {StrCat(WithVerb(Who(given.seat()), "gives "), game_.NameOf(given.to()), " ",
                   Points(given.points()), "."),
            StrCat("Given by ", game_.NameOf(given.seat()), " to ", game_.NameOf(given.to()))};
  }

  Description Describe(const pb::ArmyAdded& added) const {
    const Army& army = board_.army(added.army());
    return {StrCat("The referee adds ", army.name, " for ", game_.NameOf(army.seat), " at ",
                   Place(army.at), ", with ", Points(board_.Points(army)), ".")};
  }

  Description Describe(const pb::HexAdded& added) const {
    const std::string owner = board_.Owner(added.hex());
    return {StrCat("The referee adds ", Place(added.hex()), " to the map",
                   owner.empty() ? "" : ", for " + game_.NameOf(owner), ".")};
  }

  static Description Describe(const pb::DeadlineMoved& moved) {
    return {DeadlineMovedSentence("the retreats and advances", moved)};
  }

  static Description Describe(const pb::ArmyNamed&) { return {}; }
  static Description Describe(const pb::HexNamed&) { return {}; }
  static Description Describe(const pb::HexGiven&) { return {}; }
  static Description Describe(const pb::PhaseBegan&) { return {}; }
  static Description Describe(const pb::MoveOrdered&) { return {}; }
  static Description Describe(const pb::BattleOver&) { return {}; }
  static Description Describe(const pb::AdvanceOffered&) { return {}; }
  Description Describe(const pb::TurnEnded&) const {
    return {StrCat("Turn ", game_.turn(), " ends.")};
  }

  Description Describe(const pb::ArmyFormed& formed) const {
    const std::string what =
        StrCat(formed.name(), " at ", formed.at(), ", with ", Points(formed.points()), ".");
    switch (formed.origin()) {
      case pb::ORIGIN_OPENING:
        return {"", "Opening strength"};
      case pb::ORIGIN_CALLED:
        return {StrCat(WithVerb(Who(formed.seat()), "calls "), Points(formed.points()),
                       " to arms at ", Place(formed.at()), "."),
                "Call to arms at " + formed.at()};
      case pb::ORIGIN_SPLIT:
        return {StrCat(ArmyName(formed.parent()), " split off ", what),
                StrCat("Split ", formed.name(), " from ", ArmyName(formed.parent()))};
      case pb::ORIGIN_REPLACEMENTS:
        return {StrCat(WithVerb(Who(formed.seat()), "founds "), formed.name(), " at ", formed.at(),
                       ".")};
      default:
        return {StrCat(WithVerb(Who(formed.seat()), "raises "), what), "Raise " + formed.name()};
    }
  }

  Description Describe(const pb::CavalryDeclared& declared) const {
    return {ArmyName(declared.army()) +
            (declared.cavalry() ? " have cavalry." : " have no cavalry.")};
  }

  Description Describe(const pb::ArmiesMerged& merged) const {
    const std::string what = StrCat(ArmyName(merged.army()), " join ", ArmyName(merged.into()));
    return {what + ".", what};
  }

  Description Describe(const pb::ArmyDestroyed& destroyed) const {
    if (destroyed.doom() == pb::DOOM_DISBANDED)
      return {ArmyName(destroyed.army()) + " disband.", "Disbanded"};
    return {StrCat(ArmyName(destroyed.army()),
                   destroyed.doom() == pb::DOOM_NO_POINTS ? " have no points left"
                                                          : " have nowhere to go",
                   " and are destroyed."),
            "Destroyed"};
  }

  Description Describe(const pb::MeetingRolled& rolled) const {
    return {StrCat("Armies that march on each other meet at ", Place(rolled.hex()), ": rolled ",
                   rolled.roll(), ".")};
  }

  Description Describe(const pb::HexExplored& explored) const {
    const pb::Land& land = explored.land();
    const int64_t income = board_.system().IncomeOf(board_.state().lands.at(explored.hex()));
    return {StrCat(explored.hex(), " is explored: ", Spaced(land.terrain()),
                   land.ground().empty() ? "" : " on ", Spaced(land.ground()), " (rolled ",
                   explored.roll(), ")",
                   income > 0 ? StrCat(", worth ", Grouped(income), " a turn.") : ".")};
  }

  Description Describe(const pb::ArmyMoved& moved) const {
    const std::string army = ArmyName(moved.army());
    if (moved.gait() == pb::GAIT_PLACED)
      return {StrCat("The referee puts ", army, " in ", Place(moved.to()), ".")};
    return {StrCat(army, " ", EnumId(moved.gait()), " from ", moved.from(), " to ",
                   Place(moved.to()), ".")};
  }

  Description Describe(const pb::ArmyHalted& halted) const {
    return {StrCat(ArmyName(halted.army()),
                   halted.obstacle() == pb::OBSTACLE_IMPASSABLE ? " cannot enter it, and stay at "
                   : halted.obstacle() == pb::OBSTACLE_ENEMY    ? " meet the enemy, and stop at "
                                                                : " can go no further than ",
                   board_.army(halted.army()).at, ".")};
  }

  Description Describe(const pb::LandTouched& touched) const {
    return {StrCat(ArmyName(touched.army()), touched.points() > 0 ? " gain " : " lose ",
                   Points(std::abs(touched.points())), " by finding it."),
            "Found " + Place(board_.army(touched.army()).at)};
  }

  Description Describe(const pb::RetreatOrdered& ordered) const {
    return {ArmyName(ordered.army()) +
            (ordered.beaten()
                 ? StrCat(" must fall back ", Count(ordered.hexes(), "hex", "hexes"), ".")
                 : " withdraw.")};
  }

  Description Describe(const pb::Sheltered& sheltered) const {
    const Army& army = board_.army(sheltered.army());
    return {StrCat(army.name, " shelter in ", Place(army.at), " with ", Points(board_.Points(army)),
                   sheltered.lost() > 0 ? StrCat(", and ", Grouped(sheltered.lost()), " are lost.")
                                        : "."),
            "Left outside the walls of " + army.at};
  }

  static Description Describe(const pb::SlipsAsked&) {
    return {"Each side chooses in secret to withdraw or remain."};
  }
  Description Describe(const pb::GroundHeld& held) const {
    return {WithVerb(Who(held.seat()), "holds its ground.")};
  }
  Description Describe(const pb::HexTaken& taken) const {
    return {StrCat(WithVerb(Who(taken.seat()), "takes "), Place(taken.hex()), ".")};
  }

  Description Describe(const pb::OwnerSet& set) const {
    return {StrCat("The referee gives ", Place(set.hex()), " to ",
                   set.owner().empty() ? "no one" : game_.NameOf(set.owner()), ".")};
  }

  Description Describe(const pb::GiftOffered& gift) const {
    return {StrCat("Its gift is ", board_.terrain(gift.hex()).gift(), ", of up to ",
                   Points(gift.points()), ".")};
  }

  Description Describe(const pb::GiftTaken& gift) const {
    return {StrCat(ArmyName(gift.army()), " take a gift of ", Points(gift.points()),
                   gift.lost() > 0 ? StrCat(", and ", Grouped(gift.lost()), " are lost.") : "."),
            "Gift of " + Place(gift.hex())};
  }

  Description Describe(const pb::GiftLapsed& gift) const {
    return {StrCat("The gift of ", Place(gift.hex()), " is left behind.")};
  }

  Description Describe(const pb::CharacterHired& hired) const {
    return {StrCat(hired.name(), " joins ", ArmyName(hired.army()), ".")};
  }

  static Description Describe(const pb::CharacterRolled& rolled) {
    return {StrCat(rolled.name(), " fell and rolls ", rolled.roll(),
                   rolled.dead() ? ": dead, and never to be bought again."
                                 : ": alive, and may be bought back.")};
  }

  Description Describe(const pb::TreatyProposed& proposed) const {
    std::vector<std::string> partners;
    for (int i = 1; i < proposed.members_size(); ++i)
      partners.push_back(game_.NameOf(proposed.members(i)));
    return {StrCat(
        WithVerb(Who(proposed.members(0)), "proposes "), proposed.name(), " to ", Listed(partners),
        ": ", proposed.pact() ? "a non-aggression pact of " : "terms for ",
        Count(proposed.turns(), "turn"), ", with a penalty of ", Points(proposed.penalty()), ".")};
  }

  Description Describe(const pb::TreatyAccepted& accepted) const {
    const Treaty& treaty = TreatyOf(board_, accepted.treaty());
    return {StrCat(WithVerb(Who(accepted.seat()), "accepts "), treaty.name,
                   treaty.in_force() ? StrCat(", which covers turns ", treaty.first_turn, " to ",
                                              treaty.last_turn(), ".")
                                     : ".")};
  }

  Description Describe(const pb::TreatyBroken& broken) const {
    const std::string name = TreatyName(broken.treaty());
    return {StrCat(WithVerb(Who(broken.breaker()), "breaks "), name,
                   IsPlural(Who(broken.breaker())) ? " and pay " : " and pays ",
                   game_.NameOf(broken.injured()), " ", Points(broken.paid()),
                   broken.owed() > 0 ? StrCat(", with ", Grouped(broken.owed()), " owed.") : "."),
            StrCat("Penalty for ", name, ", from ", game_.NameOf(broken.breaker()), " to ",
                   game_.NameOf(broken.injured()))};
  }

  Description Describe(const pb::TreatyLeft& left) const {
    return {StrCat(WithVerb(Who(left.seat()), "is no longer party to "), TreatyName(left.treaty()),
                   ".")};
  }

  Description Describe(const pb::TreatyEnded& ended) const {
    return {Capitalised(TreatyName(ended.treaty())) +
            (ended.lapse() == pb::LAPSE_DECLINED  ? " is declined."
             : ended.lapse() == pb::LAPSE_EXPIRED ? " has run its course."
                                                  : " is at an end.")};
  }

  Description Describe(const pb::DebtSettled& settled) const {
    const std::string debt =
        StrCat(Possessive(Who(settled.debtor())), " debt to ", game_.NameOf(settled.creditor()));
    return {StrCat(debt, settled.written_off() ? " is written off: " : " is paid from income: ",
                   Points(settled.points()), "."),
            debt};
  }

 private:
  // Of one that stands, or has just ended.
  std::string TreatyName(const std::string& id) const {
    const auto past = board_.state().past_treaties.items();
    return !past.empty() && past.back().treaty.id == id ? past.back().treaty.name
                                                        : TreatyOf(board_, id).name;
  }

  Board board_;
};

}  // namespace

Description Conquest::DescribeEvent(const pb::Event& event, const GameView& game) {
  return Visit(event, [&](const auto& what) { return Describer(game).Describe(what); });
}

}  // namespace muster::rules::conquest
