// Regrouping within a hex: splitting, moving part of a formation, merging, and garrisons.

#include "rules/kit/checks.h"
#include "rules/kit/drawing.h"
#include "rules/march/picks.h"
#include "rules/march/sections.h"

namespace muster::rules::march {
namespace {

absl::StatusOr<const Formation*> Regroupable(const Board& board, const std::string& id) {
  ASSIGN_OR_RETURN(const Formation* formation, FreeFormation(board, id));
  if (formation->meal.empty()) return formation;
  return Refuse("ALREADY_EATING", formation->name, " have a meal ordered, so they cannot regroup")
      .Rule(kEatingRule)
      .Try("muster do cancel");
}

absl::Status CheckTogether(const Board& board, const std::string& army, const std::string& into) {
  ASSIGN_OR_RETURN(const Formation* from, Regroupable(board, army));
  ASSIGN_OR_RETURN(const Formation* to, Regroupable(board, into));
  if (from == to || from->at != to->at) {
    return Refuse("NOT_TOGETHER", "formations regroup with others in the same hex")
        .Rule(kFormationsRule)
        .Field("into");
  }
  if (board.RosterOf(*from).has_value() == board.RosterOf(*to).has_value()) return absl::OkStatus();
  return Refuse("ROSTER_NEEDED", "only one of ", from->name, " and ", to->name, " has a roster")
      .Rule(kFormationsRule)
      .Field("into")
      .Try("muster do roster");
}

void Shift(Play& play, pb::Regrouped regrouped) {
  const Board board(play);
  const Formation& from = board.formation(regrouped.army());
  regrouped.set_race(from.race == board.formation(regrouped.into()).race
                         ? from.race
                         : FindRow(board.rules().realms(), from.seat)->race());
  regrouped.set_inedible(from.inedible * regrouped.points() / board.Points(from));
  play.Announce(regrouped, Transfer(regrouped.points(), PointsOf(regrouped.army()),
                                    PointsOf(regrouped.into()), "regrouping"));
}

// Splitting and regrouping, which both detach part of a formation.

template <typename Command>
absl::StatusOr<Pick> Detach(const Board& board, const Command& command, const Wanted& wanted) {
  ASSIGN_OR_RETURN(const Formation* from, Regroupable(board, command.army()));
  if constexpr (std::is_same_v<Command, pb::Split>) {
    RETURN_IF_ERROR(CheckNewFormation(board, command.name()));
  } else {
    RETURN_IF_ERROR(CheckTogether(board, command.army(), command.into()));
  }
  if (command.has_leader()) RETURN_IF_ERROR(CheckHasDeclared(board, *from, command.leader()));
  ASSIGN_OR_RETURN(Pick pick, Choose(board, *from, wanted));
  if (pick.points == board.Points(*from)) {
    return Refuse("NOTHING_LEFT", "that is the whole of ", from->name)
        .Rule(kFormationsRule)
        .Try("muster do merge");
  }
  if constexpr (std::is_same_v<Command, pb::Split>) {
    RETURN_IF_ERROR(CheckSize(command.name(), pick.points, board.host().ArmyLimit()));
  } else {
    const Formation& into = board.formation(command.into());
    RETURN_IF_ERROR(CheckSize(into.name, board.Points(into) + pick.points, LargestOf(board, into)));
  }
  return pick;
}

template <typename Command>
absl::Status CheckDetaching(const Scene& scene, const Command& command) {
  return Detach(Board(scene), command, WantedIn(command)).status();
}

template <typename Command>
void OfferDetaching(const Board& board, Command command, const Command& so_far, bool chosen,
                    Offer& form) {
  const Formation& from = board.formation(command.army());
  const Judge judge = [&](const Wanted& wanted) { return Detach(board, command, wanted).status(); };
  const absl::Status verdict = CheckAnyPick(board, from, {}, judge);
  form.Option(command, verdict);
  if (!verdict.ok()) return;
  if (chosen) OfferPick(board, from, WantedIn(so_far), judge, form);
  if (board.RosterOf(from)) return chosen ? form.Omit("leader") : void();
  for (const Leader& leader : from.leaders) {
    command.set_leader(leader.rank);
    form.Option(command, verdict);
  }
}

template <typename Command>
void HandAcross(Play& play, const Command& command, const Pick& pick, const std::string& into) {
  const Board board(play);
  const Portion portion = PortionOf(board, board.formation(command.army()), {pick});
  if (!portion.models.empty()) {
    play.parts().Find<Quartermaster>()->Reassign(play, portion.models,
                                                 board.ForceOf(board.formation(into)));
  }
  pb::Regrouped regrouped;
  regrouped.set_army(command.army());
  regrouped.set_into(into);
  regrouped.set_points(pick.points);
  regrouped.set_leader(command.leader());
  Shift(play, regrouped);
}

template <typename Command>
std::string PartInWords(const Command& command) {
  return InWords(WantedIn(command)) +
         (command.has_leader() ? " and a " + EnumId(command.leader()) : "");
}

void OfferSplit(const Scene& scene, const pb::Split& so_far, Offer& form) {
  const Board board(scene);
  for (const Formation* from : board.FormationsOf(scene.seat())) {
    pb::Split split;
    split.set_army(from->id);
    split.set_name("an example");
    OfferDetaching(board, split, so_far, from->id == so_far.army(), form);
  }
}

std::string SplitInWords(const Scene& scene, const pb::Split& split) {
  return absl::StrCat(scene.host().ArmyName(split.army()), " to split off ", PartInWords(split),
                      " as ", split.name());
}

void Split(Play& play, const pb::Split& split) {
  const Board board(play);
  const Pick pick = Detach(board, split, WantedIn(split)).value();
  const Formation& parent = board.formation(split.army());
  pb::FormationFormed formed;
  formed.set_army(NewFormationId(board, parent.seat, split.name()));
  formed.set_name(split.name());
  formed.set_seat(parent.seat);
  formed.set_at(parent.at);
  formed.set_race(parent.race);
  formed.set_light_cavalry(parent.light_cavalry);
  formed.set_parent(parent.id);
  play.Announce(formed);
  HandAcross(play, split, pick, formed.army());
}

void OfferRegroup(const Scene& scene, const pb::Regroup& so_far, Offer& form) {
  const Board board(scene);
  for (const Formation* from : board.FormationsOf(scene.seat())) {
    for (const Formation* into : board.FormationsIn(from->at, {scene.seat()})) {
      if (from == into) continue;
      pb::Regroup regroup;
      regroup.set_army(from->id);
      regroup.set_into(into->id);
      OfferDetaching(board, regroup, so_far, from->id == so_far.army() && into->id == so_far.into(),
                     form);
    }
  }
}

std::string RegroupInWords(const Scene& scene, const pb::Regroup& regroup) {
  return absl::StrCat(scene.host().ArmyName(regroup.army()), " to give ", PartInWords(regroup),
                      " to ", scene.host().ArmyName(regroup.into()));
}

void Regroup(Play& play, const pb::Regroup& regroup) {
  HandAcross(play, regroup, Detach(Board(play), regroup, WantedIn(regroup)).value(),
             regroup.into());
}

// Merging.

absl::Status CheckMerge(const Scene& scene, const pb::Merge& merge) {
  const Board board(scene);
  RETURN_IF_ERROR(CheckTogether(board, merge.army(), merge.into()));
  const Formation& into = board.formation(merge.into());
  return CheckSize(into.name, board.Points(into) + board.Points(board.formation(merge.army())),
                   LargestOf(board, into));
}

void OfferMerge(const Scene& scene, const pb::Merge&, Offer& form) {
  const Board board(scene);
  for (const Formation* from : board.FormationsOf(scene.seat())) {
    for (const Formation* into : board.FormationsIn(from->at, {scene.seat()})) {
      pb::Merge merge;
      merge.set_army(from->id);
      merge.set_into(into->id);
      if (from != into) form.Option(merge);
    }
  }
}

void Merge(Play& play, const pb::Merge& merge) {
  const Board board(play);
  const Force gone = board.ForceOf(board.formation(merge.army()));
  pb::Regrouped regrouped;
  regrouped.set_army(merge.army());
  regrouped.set_into(merge.into());
  regrouped.set_points(play.Balance(PointsOf(merge.army())));
  regrouped.set_whole(true);
  Shift(play, regrouped);
  play.ArmiesMerged(gone, merge.into());
}

// Garrisons.

absl::Status CheckGarrison(const Scene& scene, const pb::Garrison& garrison) {
  const Board board(scene);
  ASSIGN_OR_RETURN(const Formation* formation, FreeFormation(board, garrison.army()));
  if (board.host().OwnerOf(formation->at) != scene.seat()) {
    return Refuse("NOT_YOUR_SITE", formation->name, " are not in a castle or city of yours")
        .Rule(kLimitsRule)
        .Field("army");
  }
  if (std::ranges::any_of(board.FormationsIn(formation->at, {scene.seat()}),
                          &Formation::garrison)) {
    return Refuse("ALREADY_GARRISONED", board.Name(formation->at), " has a garrison")
        .Rule(kLimitsRule)
        .Field("army");
  }
  if (!board.rules().limits().on()) return absl::OkStatus();
  return CheckSize("the garrison", board.Points(*formation), board.rules().limits().garrison());
}

void OfferGarrison(const Scene& scene, const pb::Garrison&, Offer& form) {
  for (const Formation* formation : Board(scene).FormationsOf(scene.seat())) {
    pb::Garrison garrison;
    garrison.set_army(formation->id);
    form.Option(garrison);
  }
}

void Garrison(Play& play, const pb::Garrison& garrison) {
  pb::Garrisoned garrisoned;
  garrisoned.set_army(garrison.army());
  play.Announce(garrisoned);
}

}  // namespace

std::vector<Verb> RegroupingVerbs() {
  return {
      VerbOf<pb::Split>{.sealing = Sealing::kWithTheTurn,
                        .check = CheckDetaching<pb::Split>,
                        .offer = OfferSplit,
                        .words = SplitInWords,
                        .perform = Split},
      VerbOf<pb::Regroup>{.sealing = Sealing::kWithTheTurn,
                          .check = CheckDetaching<pb::Regroup>,
                          .offer = OfferRegroup,
                          .words = RegroupInWords,
                          .perform = Regroup},
      VerbOf<pb::Merge>{.sealing = Sealing::kWithTheTurn,
                        .check = CheckMerge,
                        .offer = OfferMerge,
                        .perform = Merge},
      VerbOf<pb::Garrison>{.sealing = Sealing::kWithTheTurn,
                           .check = CheckGarrison,
                           .offer = OfferGarrison,
                           .perform = Garrison},
  };
}

}  // namespace muster::rules::march
