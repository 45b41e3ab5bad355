// What the log says of each event.

#include "rules/ambush/rules.h"
#include "text/english.h"

namespace muster::rules::ambush {
namespace {

std::string PairFrom(int token) { return absl::StrCat("Tokens ", token, " and ", token + 1); }

class Describer {
 public:
  explicit Describer(const GameView& game) : game_(game), board_(game) {}

  std::string operator()(const pb::ForceFiled& filed) const {
    const auto characters = std::ranges::count(filed.units(), pb::TYPE_CHARACTER, &pb::Unit::type);
    return absl::StrCat("The force of ", game_.NameOf(filed.seat()), " has ",
                        Count(filed.units_size() - characters, "unit"), " and ",
                        Count(board_.PointsOf(filed.seat()), "point"), ".");
  }
  std::string operator()(const pb::WagonsLoaded& loaded) const {
    return absl::StrCat(Capitalised(board_.ZoneName(loaded.zone())), " escorts ",
                        Count(loaded.wagons(), "wagon"), ".");
  }
  std::string operator()(const pb::Placed& placed) const {
    return Of(placed.unit(), "placed in " + board_.ZoneName(placed.zone()));
  }
  std::string operator()(const pb::TokensPlaced& placed) const {
    return absl::StrCat(PairFrom(placed.token()), " screen ", board_.ZoneName(placed.zone()),
                        " for ", game_.NameOf(placed.seat()), ".");
  }
  std::string operator()(const pb::OutriderSent& sent) const {
    const int bluff = sent.real() == sent.token() ? sent.token() + 1 : sent.token();
    return absl::StrCat("Token ", sent.real(), " is ", board_.unit(sent.unit()).name, ", and ",
                        bluff, " is a bluff.");
  }
  std::string operator()(const pb::TokensRemoved& removed) const {
    return absl::StrCat(PairFrom(removed.token()), " are taken up.");
  }
  std::string operator()(const pb::Deployed& deployed) const {
    std::vector<std::string> sections;
    for (const int section : deployed.sections()) sections.push_back(absl::StrCat(section));
    return absl::StrCat("The force of ", game_.NameOf(deployed.seat()), " has deployed",
                        sections.empty()      ? ""
                        : sections.size() > 1 ? " in sections "
                                              : " in section ",
                        Listed(sections), ".");
  }
  std::string operator()(const pb::OutridersRevealed& revealed) const {
    std::string words = "The tokens are turned over.";
    for (const pb::OutriderSent& sent : revealed.outriders()) words += " " + (*this)(sent);
    return words;
  }
  std::string operator()(const pb::Reopened&) const {
    return "Every force is to deploy again, the defenders first.";
  }
  std::string operator()(const pb::PhaseBegan&) const {
    return "The column is formed, and the attackers deploy.";
  }
  std::string operator()(const pb::BattleBegan& began) const {
    const std::string why = began.spotter().empty()
                                ? "No outrider sees an attacker near enough"
                                : absl::StrCat(board_.unit(began.spotter()).name,
                                               " spotted an attacker at ", began.cm(), " cm");
    return absl::StrCat(why, ", so the first turn goes to ", board_.NameOf(began.first()), ".");
  }

  std::string operator()(const pb::Entered& entered) const {
    return Of(entered.unit(), absl::StrCat("entered by section ", entered.section()));
  }
  std::string operator()(const pb::StandsLost& lost) const {
    const Unit& unit = board_.unit(lost.unit());
    const std::string fate = unit.is_character()  ? "killed"
                             : lost.stands() == 0 ? "destroyed"
                                                  : "down to " + Count(lost.stands(), "stand");
    return Of(unit.id, fate + Worth(lost.half_vp(), EnemyOf(unit.army)));
  }
  std::string operator()(const pb::Escaped& escaped) const {
    return Of(escaped.unit(), "escaped" + Worth(escaped.half_vp(), kDefender));
  }
  std::string operator()(const pb::Restored& restored) const {
    return Of(restored.unit(), "restored, on the table with " + Count(restored.stands(), "stand"));
  }
  std::string operator()(const pb::WagonMoved& moved) const {
    return Titled(moved.wagon()) + (moved.status() == pb::STATUS_LOST ? " is taken."
                                    : moved.status() == pb::STATUS_ESCAPED
                                        ? " leaves by the exit."
                                        : " is back on the table.");
  }

  std::string operator()(const pb::EndOffered& offered) const {
    return absl::StrCat(Army(offered.army()), " offers to stop the battle as it stands.");
  }
  std::string operator()(const pb::BattleStopped& stopped) const {
    const Morale morale = board_.MoraleOf(stopped.army());
    switch (stopped.cause()) {
      case pb::CAUSE_BROKEN:
        return absl::StrCat(Army(stopped.army()), " breaks, with ", morale.destroyed, " of ",
                            Count(morale.units, "unit"), " destroyed.");
      case pb::CAUSE_WITHDRAWN:
        return absl::StrCat(Army(stopped.army()), " withdraws, with ",
                            Count(morale.generals_dead, "general"), " dead.");
      case pb::CAUSE_COLUMN_GONE:
        return "No defender is left on the table.";
      default:
        return "The battle stops as it stands.";
    }
  }
  std::string operator()(const pb::WagonPlundered& plundered) const {
    return absl::StrCat(Titled(plundered.wagon()), " holds ", Grouped(plundered.vp()),
                        " VP (rolled ", plundered.roll(), ").");
  }
  std::string operator()(const pb::Awarded& awarded) const {
    return absl::StrCat(Army(awarded.army()), " is awarded ", Grouped(awarded.vp()), " VP.");
  }

 private:
  std::string Army(pb::Army army) const { return Capitalised(board_.NameOf(army)); }

  // A unit's name may be singular or plural, so no verb agrees with it.
  std::string Of(const std::string& unit, const std::string& what) const {
    return absl::StrCat(board_.unit(unit).name, ": ", what, ".");
  }

  std::string Worth(HalfVp halves, pb::Army army) const {
    if (halves == 0) return "";
    return absl::StrCat(", worth ", VpText(halves), " VP to ", board_.NameOf(army));
  }

  const GameView& game_;
  Board board_;
};

// What follows "The fighting stopped".
std::string WhyItStopped(const Board& board) {
  const pb::Cause cause = board.state().stopped_by;
  if (cause == pb::CAUSE_COLUMN_GONE) return "when no defender was left on the table";
  for (const pb::Army army : {kDefender, kAttacker}) {
    const Morale morale = board.MoraleOf(army);
    if (cause == pb::CAUSE_BROKEN && morale.destroyed >= morale.breaks_at) {
      return absl::StrCat("when ", board.NameOf(army), " broke, with ", morale.destroyed, " of ",
                          Count(morale.units, "unit"), " destroyed");
    }
    if (cause == pb::CAUSE_WITHDRAWN && morale.generals_dead >= board.WithdrawsAt(army)) {
      return absl::StrCat("when ", board.NameOf(army), " withdrew, with ",
                          Count(morale.generals_dead, "general"), " dead");
    }
  }
  return "by agreement, or at the referee's word";
}

}  // namespace

Description Ambush::DescribeEvent(const pb::Event& event, const GameView& game) {
  return {Visit(event, Describer(game))};
}

std::string Ambush::Ending(const GameView& game, const v1::Ended&) const {
  const Board board(game);
  const pb::Army winner = board.Leader();
  const std::string why = absl::StrCat(" The fighting stopped ", WhyItStopped(board), ".");
  if (winner == pb::ARMY_UNSPECIFIED) {
    return absl::StrCat("The battle is drawn, at ", VpText(board.ScoreOf(kDefender)), " VP each.",
                        why);
  }
  return absl::StrCat(Capitalised(board.NameOf(winner)), " wins, by ",
                      VpText(board.ScoreOf(winner)), " VP to ",
                      VpText(board.ScoreOf(EnemyOf(winner))), ".", why);
}

}  // namespace muster::rules::ambush
