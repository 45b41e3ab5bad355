// Each event, in words.

#include "absl/strings/str_join.h"
#include "rules/kit/battles/battles.h"
#include "rules/kit/verbs/checks.h"
#include "rules/kit/view/builders.h"
#include "rules/kit/view/describer.h"
#include "rules/storm/rules.h"
#include "text/english.h"

namespace muster::rules::storm {
namespace {

using absl::StrCat;

// "rolled 4, needed 3".
template <typename Rolled>
std::string Against(const Rolled& rolled) {
  return StrCat("rolled ", rolled.roll(), ", needed ", rolled.needed());
}

class Describer : public DescriberBase {
 public:
  explicit Describer(const GameView& game) : DescriberBase(game), board_(game) {}

  // A campaign opens with several, so one alone is a referee's addition.
  Description Describe(const pb::Deployed& deployed) const {
    if (deployed.territories_size() != 1) return {};
    const pb::Holding& added = deployed.territories(0);
    return {StrCat("The referee adds ", Place(added.territory()), " to the map, at DV",
                   added.defence(),
                   added.owner().empty() ? "" : ", for " + game_.NameOf(added.owner()), ".")};
  }

  Description Describe(const pb::ArmyMustered& mustered) const {
    return {StrCat(ArmyName(mustered.army()), " muster at ", Place(mustered.at()), "."),
            "Opening strength"};
  }

  Description Describe(const pb::SizeProposed& size) const {
    return {StrCat(WithVerb(Who(size.seat()), "asks for armies of "), Count(size.points(), "point"),
                   ".")};
  }

  static Description Describe(const pb::SizeAgreed& size) {
    return {StrCat("The sides agree on armies of ", Count(size.points(), "point"), ".")};
  }

  Description Describe(const pb::CpGranted& granted) const {
    std::vector<std::string> items = {StrCat("rolled ", granted.roll(), " + ", granted.plus())};
    for (const pb::BonusRoll& bonus : granted.bonuses()) {
      items.push_back(StrCat(Place(bonus.territory()),
                             bonus.roll() >= bonus.needed() ? " +1" : " +0", " on a ",
                             bonus.roll()));
    }
    if (granted.espionage() != 0) items.push_back("spies " + Signed(granted.espionage()));
    const std::string how = absl::StrJoin(items, ", ");
    return {StrCat(WithVerb(Who(granted.seat()), "gets "), granted.cp(), " CP (", how, ")."),
            "CP for the turn: " + how};
  }

  Description Describe(const pb::FreeRebuildRolled& rolled) const {
    return {StrCat(ArmyName(rolled.army()), " try to rebuild free: ", Against(rolled), ".")};
  }

  Description Describe(const pb::InitiativeRolled& rolled) const {
    std::vector<int> rolls(rolled.rolls().begin(), rolled.rolls().end());
    std::ranges::sort(rolls, std::greater());
    return {StrCat(WithVerb(Who(rolled.first()), "has the initiative, "),
                   absl::StrJoin(rolls, " to "), ".")};
  }

  Description Describe(const pb::Rebuilt& rebuilt) const {
    return {ArmyName(rebuilt.army()) + " are fit again."};
  }

  static Description Describe(const pb::PhaseBegan&) { return {}; }

  Description Describe(const pb::CpSpent& spent) const {
    const Work work = WorkOf(spent);
    const std::string what = WorkInWords(board_, work);
    const std::string left = StrCat(IsPlural(Who(spent.seat())) ? " have " : " has ",
                                    board_.Cp(spent.seat()), " CP left.");
    if (work.action == pb::ACTION_MOVE) return {Who(spent.seat()) + left, Capitalised(what)};
    const std::string paid = spent.paid() == spent.cost() && spent.cp() == spent.cost()
                                 ? StrCat("pays ", spent.cp())
                                 : StrCat("has paid ", spent.paid(), " of ", spent.cost());
    return {StrCat(WithVerb(Who(spent.seat()), paid), " CP to ", what, ", and", left),
            Capitalised(what)};
  }

  Description Describe(const pb::Passed& passed) const {
    return {WithVerb(Who(passed.seat()), passed.automatic() ? "can only pass." : "passes.")};
  }

  Description Describe(const pb::FreeMoveRolled& rolled) const {
    return {StrCat(ArmyName(rolled.army()), rolled.roll() >= rolled.needed() ? " get a" : " get no",
                   " free move from ", Place(rolled.territory()), ": ", Against(rolled), ".")};
  }

  Description Describe(const pb::MoveRolled& rolled) const {
    return {StrCat(ArmyName(rolled.army()), rolled.arrived() ? " march" : " fail to march",
                   " from ", Place(rolled.from()), " to ", Place(rolled.to()),
                   rolled.halted() ? " and meet the enemy: " : ": ", Against(rolled), ".")};
  }

  Description Describe(const pb::TerritoryTaken& taken) const {
    // A DV above 0 has just fallen by one. One of 0 may have been so before.
    return {StrCat(WithVerb(Who(taken.seat()), "takes "), Place(taken.territory()),
                   taken.defence() > 0 ? ", now at DV" : ", at DV", taken.defence(), ".")};
  }

  Description Describe(const pb::Fortified& done) const {
    return {StrCat(WithVerb(Place(done.territory()), "is fortified to DV"), done.defence(), ".")};
  }

  Description Describe(const pb::RoadBuilt& road) const {
    return {StrCat("A road brings the route from ", Place(road.from()), " to ", Place(road.to()),
                   " down to ", road.difficulty(), "+.")};
  }

  Description Describe(const pb::SpyRolled& rolled) const {
    const std::string own = game_.NameOf(rolled.seat());
    const std::string enemy = game_.NameOf(board_.EnemyOf(rolled.seat()));
    const std::map<pb::Espionage, std::string> outcomes = {
        {pb::ESPIONAGE_CAUGHT, WithVerb(enemy, "gets 1 more CP next turn")},
        {pb::ESPIONAGE_SABOTAGE, WithVerb(enemy, "gets 1 CP less next turn")},
        {pb::ESPIONAGE_FORCED_MOVE, own + " may force a move next turn"},
        {pb::ESPIONAGE_ASSASSINATION, StrCat("a hero of ", enemy, " misses this turn's battles")}};
    const auto outcome = outcomes.find(rolled.outcome());
    return {StrCat("The spy rolls ", rolled.roll(),
                   outcome == outcomes.end() ? "" : ": " + outcome->second, ".")};
  }

  Description Describe(const pb::HeroNamed& named) const {
    return {StrCat(Possessive(Who(named.seat())), " spy keeps ", named.hero(),
                   " out of this turn's battles.")};
  }

  Description Describe(const pb::MoveForced& forced) const {
    return {WithVerb(Who(forced.seat()), "forces a move.")};
  }

  Description Describe(const pb::ForcedMoveLapsed& lapsed) const {
    return {lapsed.declined() ? WithVerb(Who(lapsed.seat()), "passes up its forced move.")
                              : Possessive(Who(lapsed.seat())) + " forced move lapses."};
  }

  Description Describe(const pb::AllyFielded& fielded) const {
    const std::vector<battles::Battle>& open = battles::Battles::In(game_).open();
    const auto battle = std::ranges::find(open, fielded.battle(), &battles::Battle::id);
    return {StrCat(WithVerb(Who(fielded.seat()), "fields "), AllyName(board_, fielded.ally()),
                   " in ", battle == open.end() ? fielded.battle() : TitleOf(game_, *battle), ".")};
  }

  Description Describe(const pb::RetreatOrdered& ordered) const {
    return {ordered.defeated() ? ArmyName(ordered.army()) + " are Defeated." : ""};
  }

  Description Describe(const pb::Retreated& retreated) const {
    std::vector<std::string> legs;
    for (const pb::Leg& leg : retreated.legs()) {
      legs.push_back(Place(leg.to()) + (leg.roll() > 0 ? StrCat(" (", Against(leg), ")") : ""));
    }
    return {StrCat(ArmyName(retreated.army()), " retreat",
                   retreated.hostile_ground() ? " over hostile ground" : "",
                   retreated.status() == pb::STATUS_FIT ? " in good order" : "", " to ",
                   absl::StrJoin(legs, ", then "),
                   retreated.status() == pb::STATUS_BROKEN ? ", and are Broken." : ".")};
  }

  Description Describe(const pb::ArmyDestroyed& destroyed) const {
    const char* why = destroyed.doom() == pb::DOOM_NO_POINTS    ? " have no points left and"
                      : destroyed.doom() == pb::DOOM_OVERRUN    ? " had to win, and"
                      : destroyed.doom() == pb::DOOM_NO_RETREAT ? " have nowhere to go and"
                                                                : "";
    return {StrCat(ArmyName(destroyed.army()), why, " are destroyed."), "Destroyed"};
  }

  Description Describe(const pb::CpExpired& expired) const {
    return {StrCat(WithVerb(Who(expired.seat()), "loses "), expired.cp(), " unspent CP."),
            "Unspent CP expire"};
  }

  Description Describe(const pb::TurnEnded&) const {
    return {StrCat("Turn ", game_.turn(), " ends.")};
  }

  Description Describe(const pb::OwnerSet& set) const {
    return {StrCat("The referee gives ", Place(set.territory()), " to ",
                   set.owner().empty() ? "neither side" : game_.NameOf(set.owner()), ".")};
  }

  Description Describe(const pb::DefenceSet& set) const {
    return {StrCat("The referee sets ", Place(set.territory()), " to DV", set.defence(), ".")};
  }

  Description Describe(const pb::PositionSet& set) const {
    return {StrCat("The referee puts ", ArmyName(set.army()), " in ", Place(set.at()), ".")};
  }

  Description Describe(const pb::StatusSet& set) const {
    return {
        StrCat("The referee makes ", ArmyName(set.army()), " ", Titled(EnumId(set.status())), ".")};
  }

 private:
  Board board_;
};

}  // namespace

Description Storm::DescribeEvent(const pb::Event& event, const GameView& game) {
  return Visit(event, [&](const auto& what) { return Describer(game).Describe(what); });
}

std::string AllyName(const Board& board, const std::string& ally) {
  const pb::Ally* listed = FindRow(board.rules().allies(), ally);
  return listed == nullptr ? ally : listed->name();
}

std::string WorkInWords(const Board& board, const Work& work) {
  switch (work.action) {
    case pb::ACTION_REBUILD:
      return "rebuild " + board.game().map().ArmyName(work.army);
    case pb::ACTION_MOVE:
      return "move " + board.game().map().ArmyName(work.army);
    case pb::ACTION_CAPTURE:
      return "capture " + board.Name(work.territory);
    case pb::ACTION_FORTIFY:
      return "fortify " + board.Name(work.territory);
    case pb::ACTION_ROAD:
      return StrCat("build a road from ", board.Name(work.territory), " to ", board.Name(work.to));
    default:
      return "send a spy";
  }
}

}  // namespace muster::rules::storm
