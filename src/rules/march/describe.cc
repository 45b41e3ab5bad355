// Each event, in words.

#include "absl/strings/str_replace.h"
#include "rules/kit/view/builders.h"
#include "rules/kit/view/describer.h"
#include "rules/march/rules.h"
#include "rules/march/terrain.h"
#include "text/english.h"

namespace muster::rules::march {
namespace {

using absl::StrCat;
using StoredIds = google::protobuf::RepeatedPtrField<std::string>;

std::string PointsInWords(int64_t points) { return Count(points, "point"); }

std::string PickInWords(const pb::Pick& pick) {
  if (pick.unit().empty()) return PointsInWords(pick.points());
  return StrCat(pick.models(), " ", Titled(pick.unit()), ", worth ", PointsInWords(pick.points()));
}

std::string ScenarioInWords(pb::Scenario scenario) {
  const std::string id = EnumId(scenario);
  return scenario == pb::SCENARIO_BREAK_THROUGH ? id : absl::StrReplaceAll(id, {{"-", " "}});
}

class Describer : public DescriberBase {
 public:
  explicit Describer(const GameView& game) : DescriberBase(game), board_(game) {}

  // Realms.

  Description Describe(const pb::RealmFounded& founded) const {
    return {StrCat(WithVerb(Who(founded.seat()), "has its home castle at "), Place(founded.home()),
                   ".")};
  }

  static Description Describe(const pb::SiteGiven&) { return {}; }
  static Description Describe(const pb::FormationNamed&) { return {}; }

  Description Describe(const pb::SiteAdded& added) const {
    const Site& site = board_.state().sites.at(added.hex());
    return {StrCat("The referee adds a ", EnumId(site.kind), " at ", added.hex(),
                   site.owner.empty() ? "" : ", for " + game_.NameOf(site.owner), ".")};
  }

  Description Describe(const pb::FormationAdded& added) const {
    const Formation& formation = board_.formation(added.army());
    return {StrCat("The referee adds ", formation.name, " for ", game_.NameOf(formation.seat),
                   " at ", Place(formation.at), ", with ", Count(board_.Points(formation), "point"),
                   ".")};
  }

  static Description Describe(const pb::DeadlineMoved& moved) {
    return {DeadlineMovedSentence("the overruns' tolls", moved)};
  }

  Description Describe(const pb::SiteTaken& taken) const {
    const std::string place = Place(taken.hex());
    if (taken.owner().empty()) return {place + " now belongs to no one."};
    if (taken.ruled()) return {StrCat(place, " now belongs to ", game_.NameOf(taken.owner()), ".")};
    return {StrCat(WithVerb(Who(taken.owner()), "takes "), place,
                   taken.former().empty() ? "" : " from " + game_.NameOf(taken.former()), ".")};
  }

  Description Describe(const pb::RealmOut& out) const {
    return {WithVerb(Who(out.seat()), out.conceded() ? "concedes, and is out."
                                                     : "has lost its home castle, and is out.")};
  }

  Description Describe(const pb::AllianceOffered& offered) const {
    return {StrCat(WithVerb(Who(offered.seat()), "consents to an alliance with "),
                   game_.NameOf(offered.with()), ".")};
  }

  Description Describe(const pb::AllianceMade& made) const {
    return {Capitalised(Seats(made.seats())) + " are allies."};
  }

  Description Describe(const pb::AllianceLeft& left) const {
    if (left.former().empty())
      return {WithVerb(Who(left.seat()), "takes back its offers of alliance.")};
    return {
        StrCat(WithVerb(Who(left.seat()), "leaves its alliance with "), Seats(left.former()), ".")};
  }

  Description Describe(const pb::PhaseBegan& began) {
    if (began.phase() != pb::PHASE_OVERRUNS || began.day() == 1) return {};
    return {StrCat("A ", Ordinal(began.day()), " day of battle dawns.")};
  }

  Description Describe(const pb::TurnEnded&) const {
    return {StrCat("Turn ", game_.turn(), " ends.")};
  }

  // Formations.

  Description Describe(const pb::FormationFormed& formed) const {
    if (formed.points() > 0) return {"", "Opening strength"};
    return {StrCat(WithVerb(Who(formed.seat()), "forms "), formed.name(), " at ",
                   Place(formed.at()), ".")};
  }

  Description Describe(const pb::Regrouped& regrouped) const {
    const std::string from = ArmyName(regrouped.army());
    const std::string into = ArmyName(regrouped.into());
    if (regrouped.whole()) return {StrCat(from, " join ", into, "."), StrCat(from, " join ", into)};
    return {
        StrCat(from, " give ", PointsInWords(regrouped.points()),
               regrouped.leader() == pb::RANK_UNSPECIFIED ? ""
                                                          : " and a " + EnumId(regrouped.leader()),
               " to ", into, "."),
        StrCat("Regroup from ", from, " to ", into)};
  }

  Description Describe(const pb::Garrisoned& garrisoned) const {
    return {ArmyName(garrisoned.army()) + " become a garrison."};
  }

  Description Describe(const pb::LeaderLost& lost) const {
    return {StrCat(ArmyName(lost.army()), " lose a ", EnumId(lost.rank()), ".")};
  }

  Description Describe(const pb::LeaderAppointed& appointed) const {
    return {StrCat(ArmyName(appointed.army()), " are given a ", EnumId(appointed.leader().rank()),
                   ".")};
  }

  Description Describe(const pb::FormationDestroyed& destroyed) const {
    const pb::Fate fate = destroyed.fate();
    const char* how = fate == pb::FATE_EXHAUSTED   ? "die of exhaustion"
                      : fate == pb::FATE_OVERRUN   ? "are overrun"
                      : fate == pb::FATE_TRAPPED   ? "cannot withdraw, and are eliminated"
                      : fate == pb::FATE_DISBANDED ? "disband"
                                                   : "are destroyed";
    const std::string what = StrCat(ArmyName(destroyed.army()), " ", how);
    return {what + ".", what};
  }

  // Marching.

  static Description Describe(const pb::PlanMade&) { return {}; }

  Description Describe(const pb::MealOrdered& ordered) const {
    return {
        StrCat(ArmyName(ordered.pick().army()), " set aside ", PickInWords(ordered.pick()), ".")};
  }

  Description Describe(const pb::Eaten& eaten) const {
    return {StrCat(ArmyName(eaten.army()), " eat ", PointsInWords(eaten.points()),
                   " of their own, and gain ", eaten.mp(), " MP."),
            "Eaten on the march"};
  }

  Description Describe(const pb::InitiativeRolled& rolled) const {
    return {StrCat("The order of movement is ", Seats(rolled.seats()), ".")};
  }

  Description Describe(const pb::Moved& moved) const {
    const std::string army = ArmyName(moved.army());
    const std::string to = Place(moved.to());
    switch (moved.gait()) {
      case pb::GAIT_MARCHED:
        return {.sentence = StrCat("Phase ", moved.phase(), ": ", army, " enter ", to, "."),
                .tally = {army, "marched to " + to, moved.army()}};
      case pb::GAIT_WITHDREW:
        return {StrCat(army, " withdraw to ", to, ".")};
      case pb::GAIT_BROKE_THROUGH:
        return {StrCat(army, " break through to ", to, ".")};
      case pb::GAIT_REINFORCED:
        return {StrCat(army, " arrive at ", to, " as a flank attack.")};
      default:
        return {StrCat(army, " are placed at ", to, ".")};
    }
  }

  Description Describe(const pb::Halted& halted) const {
    return {StrCat(ArmyName(halted.army()), " halted short of ", halted.before(), " in phase ",
                   halted.phase(), ", because ", HindranceInWords(halted.hindrance()), ".")};
  }

  Description Describe(const pb::MarchEnded& ended) const {
    std::vector<std::string> news;
    if (ended.rested() > 0) news.push_back(StrCat("rest off ", ended.rested(), " EP"));
    if (ended.forced() > 0) news.push_back(StrCat("force ", ended.forced(), " MP"));
    if (!news.empty()) news.push_back(StrCat("have ", ended.ep(), " EP"));
    if (ended.prepared() > 0) news.emplace_back("lie in ambush");
    if (ended.fortified()) news.emplace_back("are fortified");
    if (ended.paid() > 0)
      news.push_back(StrCat("carry ", InMp(ended.paid()), " MP into the next turn"));
    return {news.empty() ? "" : StrCat(ArmyName(ended.army()), " ", Listed(news), ".")};
  }

  Description Describe(const pb::ExhaustionSet& set) const {
    return {StrCat(ArmyName(set.army()), " now have ", set.ep(), " EP.")};
  }

  Description Describe(const pb::SupplyTraced& traced) const {
    std::vector<std::string> cut;
    for (const pb::SupplyLine& line : traced.lines()) {
      if (line.hexes().empty()) cut.push_back(ArmyName(line.army()));
    }
    return {cut.empty() ? "" : Listed(cut) + " are out of supply."};
  }

  // Battles.

  Description Describe(const pb::Overran& overran) const {
    std::string text = StrCat("At ", Place(overran.hex()), " there are too few of ",
                              Seats(overran.victims()), " to fight.");
    for (const pb::Toll& toll : overran.tolls()) {
      absl::StrAppend(&text, " ", WithVerb(Who(toll.seat()), "owes losses of "),
                      PointsInWords(toll.points()), ".");
    }
    return {text};
  }

  Description Describe(const pb::TollListed& listed) const {
    return {StrCat(ArmyName(listed.pick().army()), " put up ", PickInWords(listed.pick()), ".")};
  }

  Description Describe(const pb::TollPaid& paid) const {
    return {StrCat(ArmyName(paid.army()), " risk ", PointsInWords(paid.chosen()),
                   " for the overrun, and lose ", Grouped(paid.lost()), "."),
            "Losses in an overrun"};
  }

  Description Describe(const pb::Fought& fought) const {
    std::vector<std::string> tired;
    for (const std::string& army : fought.tired()) tired.push_back(ArmyName(army));
    return {tired.empty() ? "" : Listed(tired) + " take 1 EP for fighting again."};
  }

  Description Describe(const pb::StanceTaken& taken) const {
    const std::string who = Who(taken.seat());
    const std::string what =
        taken.stance() == pb::STANCE_SIDE_WITH
            ? WithVerb(who, "offers to side with ") + game_.NameOf(taken.with())
        : taken.stance() == pb::STANCE_LAST_STAND ? WithVerb(who, "demands a last stand")
                                                  : WithVerb(who, "tries to break through");
    return {StrCat(what, " at ", Place(taken.hex()), ".")};
  }

  Description Describe(const pb::ScenarioSet& set) const {
    std::string text =
        StrCat("The scenario at ", Place(set.hex()), ": ", ScenarioInWords(set.scenario()));
    if (set.has_ambush()) {
      absl::StrAppend(&text, " by ", ArmyName(set.ambush().army()), ", who roll ",
                      set.ambush().roll(),
                      set.ambush().passed() ? " and spring it" : " and are seen");
    }
    return {text + "."};
  }

  Description Describe(const pb::ReinforcementTested& tested) const {
    return {StrCat(ArmyName(tested.army()), " test to reinforce", TestInWords(tested),
                   tested.arrived() ? ", and pass." : ", and fail.")};
  }

  Description Describe(const pb::Dispatched& sent) const {
    return {StrCat(WithVerb(Who(sent.seat()), "sends "), PointsInWords(sent.points()),
                   " into the sewers.")};
  }

  Description Describe(const pb::DispatchListed& listed) const {
    return {StrCat("They are ", PickInWords(listed.pick()), ", of ", ArmyName(listed.pick().army()),
                   ".")};
  }

  Description Describe(const pb::SewersTested& tested) const {
    return {StrCat(Possessive(Who(tested.seat())), " force in the sewers tests",
                   TestInWords(tested), ": ", EmergenceInWords(tested.emergence()), ".")};
  }

  Description Describe(const pb::Drowned& drowned) const {
    return {StrCat(ArmyName(drowned.army()), " lose ", PointsInWords(drowned.lost()),
                   " in the sewers."),
            "Lost in the sewers"};
  }

  Description Describe(const pb::DayFought& fought) const {
    if (!fought.repulsed().empty())
      return {Capitalised(Seats(fought.repulsed())) + " must withdraw."};
    if (fought.through().empty()) return {};
    return {Capitalised(Seats(fought.through())) + " may leave by any hex side."};
  }

  static Description Describe(const pb::SlipsAsked&) { return {}; }

 private:
  std::string Seats(const StoredIds& seats) const {
    return board_.NameOf({seats.begin(), seats.end()});
  }

  template <typename Test>
  static std::string TestInWords(const Test& test) {
    return StrCat(" on game turn ", test.game_turn(), ", rolling ", test.roll(), " against Ld ",
                  test.leadership());
  }

  Board board_;
};

}  // namespace

std::string HindranceInWords(pb::Hindrance hindrance) {
  switch (hindrance) {
    case pb::HINDRANCE_ENEMY:
      return "of the enemy in their hex";
    case pb::HINDRANCE_NO_LEADER:
      return "they have no leader";
    case pb::HINDRANCE_WATER:
      return "of a river";
    case pb::HINDRANCE_BATTLE:
      return "of an unsettled battle";
    default:
      return "the next hex would hold too many points";
  }
}

std::string EmergenceInWords(pb::Emergence emergence) {
  switch (emergence) {
    case pb::EMERGENCE_ANYWHERE:
      return "they deploy anywhere more than 4\" from unbroken enemies";
    case pb::EMERGENCE_REINFORCEMENTS:
      return "they arrive as reinforcements";
    case pb::EMERGENCE_CASUALTIES:
      return "all are casualties, and are left out of the battle's report";
    default:
      return "they wait, and may try again";
  }
}

Description March::DescribeEvent(const pb::Event& event, const GameView& game) {
  return Visit(event, [&](const auto& what) { return Describer(game).Describe(what); });
}

}  // namespace muster::rules::march
