// Each event, in words.

#include "base/words.h"

#include "rules/kit/battles/infirmary.h"
#include "rules/kit/battles/verbs.h"

namespace muster::rules::battles {
namespace {

using absl::StrCat;

class Teller {
 public:
  explicit Teller(const Scene& scene) : scene_(scene), battles_(Battles::In(scene)) {}

  Words Tell(const pb::BattleOpened& opened) const {
    std::vector<std::string> sides;
    std::map<std::string, std::vector<std::string>> armies;  // By team, or lone seat.
    for (const pb::Side& side : opened.sides()) {
      const std::string team = side.team().empty() ? "seat " + side.seat() : "team " + side.team();
      if (!armies.contains(team)) sides.push_back(team);
      std::vector<std::string>& names = armies[team];
      for (const std::string& army : side.armies()) names.push_back(scene_.host().ArmyName(army));
    }
    for (std::string& side : sides) side = Listed(armies.at(side));
    return {StrCat("Battle at ", scene_.host().PlaceName(opened.place()), " (", opened.battle(),
                   "): ", Listed(sides, "against"), ".")};
  }

  Words Tell(const pb::Volunteered& offer) const {
    return {StrCat(Capitalised(offer.player()), " volunteers to play ", scene_.NameOf(offer.seat()),
                   " in ", Title(offer.battle()), ".")};
  }

  Words Tell(const pb::GamesProposed& proposed) const {
    return {StrCat(Who(proposed.seat()), " asks to play ", Title(proposed.battle()), " as ",
                   Count(proposed.games(), "game"), ".")};
  }

  Words Tell(const pb::GamesAgreed& agreed) const {
    return {StrCat(Capitalised(Title(agreed.battle())), " will be ", Count(agreed.games(), "game"),
                   ".")};
  }

  Words Tell(const pb::Reported& reported) const {
    const Battle& battle = Find(reported.battle());
    const Report* report = battle.ReportOf(reported.game());
    const bool replaces = reported.game() > 0 && report != nullptr && report->result.version > 1;
    return {StrCat(Who(reported.seat()), " reports ", GameTitle(reported),
                   replaces ? ", in place of the earlier report: " : ": ",
                   ResultInWords(scene_, battle, reported.result()), ".")};
  }

  Words Tell(const pb::FallenListed& listed) const {
    const auto* infirmary = scene_.parts().Find<Infirmary>();
    if (infirmary == nullptr) return {};
    std::vector<std::string> items;
    for (const pb::Toll& toll : listed.fallen()) {
      items.push_back(infirmary->InWords(Fallen::From(toll)));
    }
    return {StrCat(Who(listed.seat()), " lists its fallen: ", Listed(items), ".")};
  }

  Words Tell(const pb::LossesRestated& restated) const {
    return {
        StrCat("By its list, ", LossesInWords(scene_, restated.losses()), ".",
               restated.reopens() ? " That is less than reported, so it must be confirmed." : "")};
  }

  Words Tell(const pb::Confirmed& confirmed) const {
    return {StrCat(Who(confirmed.seat()), " confirms the report of ", GameTitle(confirmed), ".")};
  }

  Words Tell(const pb::Contested& contested) const {
    return {StrCat(Who(contested.seat()), " contests the report of ", GameTitle(contested), ".")};
  }

  Words Tell(const pb::Accepted& accepted) const {
    return {StrCat("The referee accepts the report of ", GameTitle(accepted),
                   accepted.seat().empty() ? "" : " for " + scene_.NameOf(accepted.seat()), ".")};
  }

  static Words Tell(const pb::GameCounted& counted) {
    if (counted.games() == 1) return {};
    return {StrCat("Game ", counted.game(), " of ", counted.games(), " counts.")};
  }

  Words Tell(const pb::Ruled& ruled) const {
    return {StrCat("The referee rules ",
                   ruled.basis() == pb::BASIS_FORFEIT ? "a forfeit in " : "on ",
                   Title(ruled.battle()), ": ",
                   ResultInWords(scene_, Find(ruled.battle()), ruled.result()), ".")};
  }

  Words Tell(const pb::ClosedEarly& closed) const {
    return {StrCat("The referee closes ", Title(closed.battle()), " after ",
                   Count(closed.games(), "game"), ".")};
  }

  Words Tell(const pb::CarriedOver& carried) const {
    return {StrCat("The referee carries ", Title(carried.battle()), " into turn ",
                   scene_.turn() + 1, ".")};
  }

  static Words Tell(const pb::ArmyJoined&) { return {}; }

  Words Tell(const pb::SideLeft& left) const {
    return {StrCat(Who(left.seat()), " is out of ", Title(left.battle()), ".")};
  }

  Words Tell(const pb::BattleDecided& decided) const {
    const std::string title = Title(decided.battle());
    const char* how = decided.basis() == pb::BASIS_FORFEIT  ? " by forfeit."
                      : decided.basis() == pb::BASIS_RULING ? " by a ruling."
                                                            : ".";
    if (decided.winner().empty()) return {StrCat(Capitalised(title), " is drawn", how)};
    const std::vector<Side>& sides = Find(decided.battle()).sides;
    return {StrCat(Capitalised(TeamInWords(scene_, sides, decided.winner())),
                   TeamOf(sides, decided.winner()).size() > 1 ? " win " : " wins ", title, how)};
  }

  Words Tell(const pb::LossesPosted& posted) const {
    return {StrCat(scene_.host().ArmyName(posted.army()), " lose ", Count(posted.points(), "point"),
                   " for good, leaving ", Grouped(scene_.Balance(PointsOf(posted.army()))), "."),
            "Losses in " + Title(posted.battle())};
  }

 private:
  std::string Who(const std::string& seat) const { return Capitalised(scene_.NameOf(seat)); }

  std::string Title(const std::string& id) const { return TitleOf(scene_, Find(id)); }

  template <typename Event>
  std::string GameTitle(const Event& event) const {
    const Battle& battle = Find(event.battle());
    const Report* report = battle.ReportOf(event.game());
    return report == nullptr ? TitleOf(scene_, battle) : GameTitleOf(scene_, battle, *report);
  }

  const Battle& Find(const std::string& id) const {
    const auto open = std::ranges::find(battles_.open(), id, &Battle::id);
    return open == battles_.open().end() ? battles_.state().last_decided : *open;
  }

  const Scene& scene_;
  const Battles& battles_;
};

}  // namespace

std::string LossesInWords(const Scene& scene, const LossRows& losses) {
  std::vector<std::string> items;
  for (const pb::Loss& loss : losses) {
    items.push_back(
        StrCat(scene.host().ArmyName(loss.army()), " lost ", Count(loss.points(), "point")));
  }
  return Listed(items);
}

std::string TeamInWords(const Scene& scene, const std::vector<Side>& sides,
                        const std::string& seat) {
  std::vector<std::string> names = TeamOf(sides, seat);
  for (std::string& name : names) name = scene.NameOf(name);
  return Listed(names);
}

std::string ResultInWords(const Scene& scene, const Battle& battle, const pb::Result& result) {
  std::vector<std::string> major;
  for (const std::string& seat : result.major()) major.push_back(scene.NameOf(seat));
  return StrCat(result.winner().empty()
                    ? "a draw"
                    : "a win for " + TeamInWords(scene, battle.sides, result.winner()),
                major.empty() ? "" : " and a major loss for ", Listed(major),
                result.losses().empty() ? "" : "; ", LossesInWords(scene, result.losses()));
}

bool IsNumbered(const Battle& battle, const Report& report) {
  return battle.games > 1 && (!report.result.author.empty() || battle.reports.size() > 1);
}

std::string GameTitleOf(const Scene& scene, const Battle& battle, const Report& report) {
  return StrCat(IsNumbered(battle, report) ? StrCat("game ", report.result.game, " of ") : "",
                TitleOf(scene, battle));
}

std::string ReportInWords(const Scene& scene, const Battle& battle, const Report& report) {
  const Result& result = report.result;
  const bool by_another = !result.author.empty() && result.author != report.seat;
  return StrCat(Possessive(scene.NameOf(report.seat)), result.version > 1 ? " new" : "", " report",
                by_another ? StrCat(", by ", result.author, ",") : "", " of ",
                GameTitleOf(scene, battle, report), " (",
                ResultInWords(scene, battle, PublicPartOf(result)), ")");
}

Words Battles::Tell(const pb::Event& event, const Scene& scene) {
  return Events::Visit(event, [&](const auto& what) { return Teller(scene).Tell(what); });
}

}  // namespace muster::rules::battles
