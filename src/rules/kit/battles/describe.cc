// Each event, in words.

#include "absl/strings/str_join.h"
#include "rules/kit/battles/verbs.h"
#include "rules/kit/common/member_names.h"
#include "rules/kit/hooks/battle_rules.h"
#include "rules/kit/hooks/casualty_rules.h"
#include "text/english.h"

namespace muster::rules::battles {
namespace {

using absl::StrCat;

class Describer {
 public:
  explicit Describer(const GameView& game) : game_(game), battles_(Battles::In(game)) {}

  Description Describe(const pb::BattleOpened& opened) const {
    if (AreGames(game_)) return {};  // The event that arranged it tells of it.
    std::vector<std::string> sides;
    std::map<std::string, std::vector<std::string>> armies;  // By team, or lone seat.
    for (const pb::Side& side : opened.sides()) {
      const std::string team = side.team().empty() ? "seat " + side.seat() : "team " + side.team();
      if (!armies.contains(team)) sides.push_back(team);
      std::vector<std::string>& names = armies[team];
      for (const std::string& army : side.armies()) names.push_back(game_.map().ArmyName(army));
    }
    for (std::string& side : sides) side = Listed(armies.at(side));
    return Outcome(StrCat("Battle at ", game_.map().PlaceName(opened.place()), ": ",
                          Listed(sides, "against"), "."));
  }

  Description Describe(const pb::Volunteered& offer) const {
    return {StrCat(Capitalised(MemberName(game_, offer.player())), " volunteers to play ",
                   game_.NameOf(offer.seat()), " in ", Title(offer.battle()), ".")};
  }

  Description Describe(const pb::GamesProposed& proposed) const {
    return {StrCat(WithVerb(Who(proposed.seat()), "asks to play "), Title(proposed.battle()),
                   " as ", Count(proposed.games(), "game"), ".")};
  }

  Description Describe(const pb::GamesAgreed& agreed) const {
    return {StrCat(Capitalised(Title(agreed.battle())), " will be ", Count(agreed.games(), "game"),
                   ".")};
  }

  Description Describe(const pb::Reported& reported) const {
    const Battle& battle = Find(reported.battle());
    const Report* report = battle.ReportOf(reported.game());
    const bool replaces = reported.game() > 0 && report != nullptr && report->result.version > 1;
    return {StrCat(WithVerb(Who(reported.seat()), "reports "),
                   AreGames(game_)
                       ? "a game against " + OpponentsInWords(game_, battle, reported.seat())
                       : GameTitle(reported),
                   replaces ? ", in place of the earlier report: " : ": ",
                   ResultInWords(game_, battle, reported.result()), ".")};
  }

  Description Describe(const pb::FallenListed& listed) const {
    const auto* casualty_rules = game_.hooks().casualty_rules;
    if (casualty_rules == nullptr) return {};
    std::vector<std::string> items;
    for (const pb::Toll& toll : listed.fallen()) {
      items.push_back(casualty_rules->InWords(Fallen::From(toll)));
    }
    return {StrCat(WithVerb(Who(listed.seat()), "lists its fallen: "), Listed(items), ".")};
  }

  Description Describe(const pb::LossesRestated& restated) const {
    return {
        StrCat("By its list, ", LossesInWords(game_, restated.losses()), ".",
               restated.reopens() ? " That is less than reported, so it must be confirmed." : "")};
  }

  Description Describe(const pb::Confirmed& confirmed) const {
    if (AreGames(game_)) return {WithVerb(Who(confirmed.seat()), "confirms the report.")};
    return {StrCat(WithVerb(Who(confirmed.seat()), "confirms the report of "), GameTitle(confirmed),
                   ".")};
  }

  Description Describe(const pb::Contested& contested) const {
    return {StrCat(WithVerb(Who(contested.seat()), "contests the report of "), GameTitle(contested),
                   ".")};
  }

  Description Describe(const pb::Accepted& accepted) const {
    return {StrCat("The referee accepts the report of ", GameTitle(accepted),
                   accepted.seat().empty() ? "" : " for " + game_.NameOf(accepted.seat()), ".")};
  }

  static Description Describe(const pb::GameCounted& counted) {
    if (counted.games() == 1) return {};
    return {StrCat("Game ", counted.game(), " of ", counted.games(), " counts.")};
  }

  Description Describe(const pb::Ruled& ruled) const {
    return {StrCat("The referee rules ",
                   ruled.basis() == pb::BASIS_FORFEIT ? "a forfeit in " : "on ",
                   Title(ruled.battle()), ": ",
                   ResultInWords(game_, Find(ruled.battle()), ruled.result()), ".")};
  }

  Description Describe(const pb::Voided& voided) const {
    if (!game_.seat().empty() && AreGames(game_))
      return {Capitalised(Title(voided.battle())) + " is called off."};
    return {StrCat("The referee calls off ", Title(voided.battle()), ", which was never played.")};
  }

  Description Describe(const pb::Played& played) const {
    const std::string name = PersonName(game_.people(), played.member(), "");
    const bool adds_nothing = name.empty() || name == game_.NameOf(played.seat());
    return {adds_nothing ? "" : StrCat(name, " played for ", game_.NameOf(played.seat()), ".")};
  }

  Description Describe(const pb::DeadlineMoved& moved) const {
    return {DeadlineMovedSentence(Title(moved.battle()), moved)};
  }

  Description Describe(const pb::ClosedEarly& closed) const {
    return {StrCat("The referee closes ", Title(closed.battle()), " after ",
                   Count(closed.games(), "game"), ".")};
  }

  Description Describe(const pb::CarriedOver& carried) const {
    return {StrCat("The referee carries ", Title(carried.battle()), " into turn ", game_.turn() + 1,
                   ".")};
  }

  static Description Describe(const pb::ArmyJoined&) { return {}; }

  Description Describe(const pb::SideLeft& left) const {
    return {StrCat(WithVerb(Who(left.seat()), "is out of "), Title(left.battle()), ".")};
  }

  Description Describe(const pb::BattleDecided& decided) const {
    if (decided.basis() == pb::BASIS_VOID) return {};
    const std::string title = Title(decided.battle());
    const char* how = decided.basis() == pb::BASIS_FORFEIT  ? " by forfeit."
                      : decided.basis() == pb::BASIS_RULING ? " by a ruling."
                                                            : ".";
    if (decided.winner().empty()) return Outcome(StrCat(Capitalised(title), " is drawn", how));
    const std::vector<Side>& sides = Find(decided.battle()).sides;
    const std::string winners = Capitalised(TeamInWords(game_, sides, decided.winner()));
    const bool are_allies = TeamOf(sides, decided.winner()).size() > 1;
    if (AreGames(game_)) {
      return Outcome(StrCat(are_allies ? winners + " beat " : WithVerb(winners, "beats "),
                            OpponentsInWords(game_, Find(decided.battle()), decided.winner()),
                            how));
    }
    return Outcome(StrCat(are_allies ? winners + " win " : WithVerb(winners, "wins "), title, how));
  }

  Description Describe(const pb::LossesPosted& posted) const {
    return Outcome(
        StrCat(game_.map().ArmyName(posted.army()), " lose ", Count(posted.points(), "point"),
               " for good, leaving ", Grouped(game_.Balance(ArmyAccount(posted.army()))), "."),
        "Losses in " + Title(posted.battle()));
  }

 private:
  static Description Outcome(std::string sentence, std::string caption = "") {
    return {.sentence = std::move(sentence), .caption = std::move(caption), .leads = true};
  }

  std::string Who(const std::string& seat) const { return Capitalised(game_.NameOf(seat)); }

  std::string Title(const std::string& id) const { return TitleOf(game_, Find(id)); }

  template <typename Event>
  std::string GameTitle(const Event& event) const {
    const Battle& battle = Find(event.battle());
    const Report* report = battle.ReportOf(event.game());
    return report == nullptr ? TitleOf(game_, battle) : GameTitleOf(game_, battle, *report);
  }

  const Battle& Find(const std::string& id) const {
    const auto open = std::ranges::find(battles_.open(), id, &Battle::id);
    return open == battles_.open().end() ? battles_.state().last_decided : *open;
  }

  const GameView& game_;
  const Battles& battles_;
};

}  // namespace

std::string LossesInWords(const GameView& game, const LossRows& losses) {
  std::vector<std::string> items;
  for (const pb::Loss& loss : losses) {
    items.push_back(
        StrCat(game.map().ArmyName(loss.army()), " lost ", Count(loss.points(), "point")));
  }
  return Listed(items);
}

std::string TeamInWords(const GameView& game, const std::vector<Side>& sides,
                        const std::string& seat) {
  std::vector<std::string> names = TeamOf(sides, seat);
  for (std::string& name : names) name = game.NameOf(name);
  return Listed(names);
}

std::string SidesInWords(const GameView& game, const std::vector<Side>& sides) {
  std::vector<std::string> names;
  for (const Side& side : sides) {
    if (TeamOf(sides, side.seat).front() == side.seat)
      names.push_back(TeamInWords(game, sides, side.seat));
  }
  return absl::StrJoin(names, " v ");
}

std::string OpponentsInWords(const GameView& game, const Battle& battle, const std::string& seat) {
  std::vector<std::string> names;
  for (const Side& side : battle.sides) {
    if (!battle.Together(seat, side.seat)) names.push_back(game.NameOf(side.seat));
  }
  return Listed(names);
}

std::string NotInWords(const GameView& game, const Battle& battle, const std::string& seat) {
  return WithVerb(game.NameOf(seat), AreGames(game) ? "has no part in " : "has no army in ") +
         TitleOf(game, battle);
}

std::string MarginInWords(const GameView& game, const std::string& grade,
                          const std::map<std::string, int64_t>& scores) {
  std::vector<std::string> parts;
  if (!grade.empty()) parts.push_back(game.hooks().battle_rules->GradeName(grade));
  std::vector<std::pair<std::string, int64_t>> ranked(scores.begin(), scores.end());
  std::ranges::stable_sort(ranked, std::greater(), &std::pair<std::string, int64_t>::second);
  for (const auto& [seat, score] : ranked)
    parts.push_back(StrCat(game.NameOf(seat), " ", Grouped(score)));
  return absl::StrJoin(parts, ", ");
}

std::string ResultInWords(const GameView& game, const Battle& battle, const pb::Result& result) {
  std::vector<std::string> major;
  for (const std::string& seat : result.major()) major.push_back(game.NameOf(seat));
  std::map<std::string, int64_t> scores;
  for (const pb::Score& score : result.scores()) scores[score.seat()] = score.score();
  const std::string margin = MarginInWords(game, result.grade(), scores);
  return StrCat(
      result.winner().empty() ? "a draw"
                              : "a win for " + TeamInWords(game, battle.sides, result.winner()),
      margin.empty() ? "" : " (" + margin + ")", major.empty() ? "" : " and a major loss for ",
      Listed(major), result.losses().empty() ? "" : "; ", LossesInWords(game, result.losses()));
}

bool IsNumbered(const Battle& battle, const Report& report) {
  return battle.games > 1 && (!report.result.author.empty() || battle.reports.size() > 1);
}

std::string GameTitleOf(const GameView& game, const Battle& battle, const Report& report) {
  return StrCat(
      IsNumbered(battle, report) ? StrCat("game ", report.result.game_number, " of ") : "",
      TitleOf(game, battle));
}

std::string ReportInWords(const GameView& game, const Battle& battle, const Report& report) {
  const Result& result = report.result;
  const std::string author = MemberName(game, result.author);
  const bool by_another = !author.empty() && author != Titled(report.seat);
  return StrCat(Possessive(game.NameOf(report.seat)), result.version > 1 ? " new" : "", " report",
                by_another ? StrCat(", by ", author, ",") : "", " of ",
                GameTitleOf(game, battle, report), " (",
                ResultInWords(game, battle, PublicPartOf(result)), ")");
}

Description Battles::DescribeEvent(const pb::Event& event, const GameView& game) {
  return Visit(event, [&](const auto& what) { return Describer(game).Describe(what); });
}

}  // namespace muster::rules::battles
