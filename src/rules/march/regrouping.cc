// Regrouping within a hex: splitting, moving part of a formation, merging, and garrisons.

#include "rules/kit/verbs/checks.h"
#include "rules/kit/view/builders.h"
#include "rules/march/picks.h"
#include "rules/march/rules.h"
#include "text/english.h"

namespace muster::rules::march {
namespace {

absl::StatusOr<const Formation*> Regroupable(const Board& board, const std::string& id) {
  ASSIGN_OR_RETURN(const Formation* formation, FreeFormation(board, id));
  if (formation->meal.empty()) return formation;
  return Refuse("ALREADY_EATING", formation->name, " have a meal ordered, so they cannot regroup")
      .Rule(kEatingRule)
      .TryTyping("muster do cancel");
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
      .TryTyping("muster do roster");
}

void Shift(GameUpdate& update, pb::Regrouped regrouped) {
  const Board board(update);
  const Formation& from = board.formation(regrouped.army());
  regrouped.set_race(from.race == board.formation(regrouped.into()).race
                         ? from.race
                         : FindRow(board.rules().realms(), from.seat)->race());
  regrouped.set_inedible(from.inedible * regrouped.points() / board.Points(from));
  update.EmitPublic(regrouped, Transfer(regrouped.points(), ArmyAccount(regrouped.army()),
                                        ArmyAccount(regrouped.into()), "regrouping"));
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
        .TryTyping("muster do merge");
  }
  if constexpr (std::is_same_v<Command, pb::Split>) {
    RETURN_IF_ERROR(CheckSize(command.name(), pick.points, board.system().ArmyLimit()));
  } else {
    const Formation& into = board.formation(command.into());
    RETURN_IF_ERROR(CheckSize(into.name, board.Points(into) + pick.points, LargestOf(board, into)));
  }
  return pick;
}

template <typename Command>
absl::Status CheckDetaching(const GameView& game, const Command& command) {
  return Detach(Board(game), command, WantedIn(command)).status();
}

template <typename Command>
void OfferDetaching(const Board& board, Command command, const Command& so_far, bool chosen,
                    FormBuilder& form) {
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
void HandAcross(GameUpdate& update, const Command& command, const Pick& pick,
                const std::string& into) {
  const Board board(update);
  const Portion portion = PortionOf(board, board.formation(command.army()), {pick});
  if (!portion.models.empty()) {
    update.hooks().rosters->Reassign(update, portion.models, board.InfoOf(board.formation(into)));
  }
  auto regrouped = Make<pb::Regrouped>(
      {.army = command.army(), .into = into, .points = pick.points, .leader = command.leader()});
  Shift(update, regrouped);
}

template <typename Command>
std::string PartInWords(const Command& command) {
  return InWords(WantedIn(command)) +
         (command.has_leader() ? " and a " + EnumId(command.leader()) : "");
}

void OfferSplit(const GameView& game, const pb::Split& so_far, FormBuilder& form) {
  const Board board(game);
  for (const Formation* from : board.FormationsOf(game.seat())) {
    const auto split = Make<pb::Split>({.army = from->id, .name = "an example"});
    OfferDetaching(board, split, so_far, from->id == so_far.army(), form);
  }
}

std::string SplitInWords(const GameView& game, const pb::Split& split) {
  return absl::StrCat(game.map().ArmyName(split.army()), " to split off ", PartInWords(split),
                      " as ", split.name());
}

void Split(GameUpdate& update, const pb::Split& split) {
  const Board board(update);
  const Pick pick = Detach(board, split, WantedIn(split)).value();
  const Formation& parent = board.formation(split.army());
  const auto formed =
      Make<pb::FormationFormed>({.army = NewFormationId(board, parent.seat, split.name()),
                                 .name = split.name(),
                                 .seat = parent.seat,
                                 .at = parent.at,
                                 .race = parent.race,
                                 .light_cavalry = parent.light_cavalry,
                                 .parent = parent.id});
  update.EmitPublic(formed);
  HandAcross(update, split, pick, formed.army());
}

void OfferRegroup(const GameView& game, const pb::Regroup& so_far, FormBuilder& form) {
  const Board board(game);
  for (const Formation* from : board.FormationsOf(game.seat())) {
    for (const Formation* into : board.FormationsIn(from->at, {game.seat()})) {
      if (from == into) continue;
      const auto regroup = Make<pb::Regroup>({.army = from->id, .into = into->id});
      OfferDetaching(board, regroup, so_far, from->id == so_far.army() && into->id == so_far.into(),
                     form);
    }
  }
}

std::string RegroupInWords(const GameView& game, const pb::Regroup& regroup) {
  return absl::StrCat(game.map().ArmyName(regroup.army()), " to give ", PartInWords(regroup),
                      " to ", game.map().ArmyName(regroup.into()));
}

void Regroup(GameUpdate& update, const pb::Regroup& regroup) {
  HandAcross(update, regroup, Detach(Board(update), regroup, WantedIn(regroup)).value(),
             regroup.into());
}

// Merging.

absl::Status CheckMerge(const GameView& game, const pb::Merge& merge) {
  const Board board(game);
  RETURN_IF_ERROR(CheckTogether(board, merge.army(), merge.into()));
  const Formation& into = board.formation(merge.into());
  return CheckSize(into.name, board.Points(into) + board.Points(board.formation(merge.army())),
                   LargestOf(board, into));
}

void OfferMerge(const GameView& game, const pb::Merge&, FormBuilder& form) {
  const Board board(game);
  for (const Formation* from : board.FormationsOf(game.seat())) {
    for (const Formation* into : board.FormationsIn(from->at, {game.seat()})) {
      if (from != into) form.Option(Make<pb::Merge>({.army = from->id, .into = into->id}));
    }
  }
}

void Merge(GameUpdate& update, const pb::Merge& merge) {
  const Board board(update);
  const ArmyInfo gone = board.InfoOf(board.formation(merge.army()));
  auto regrouped = Make<pb::Regrouped>({.army = merge.army(),
                                        .into = merge.into(),
                                        .points = update.Balance(ArmyAccount(merge.army())),
                                        .whole = true});
  Shift(update, regrouped);
  update.ArmiesMerged(gone, merge.into());
}

// Garrisons.

absl::Status CheckGarrison(const GameView& game, const pb::Garrison& garrison) {
  const Board board(game);
  ASSIGN_OR_RETURN(const Formation* formation, FreeFormation(board, garrison.army()));
  if (board.system().OwnerOf(formation->at) != game.seat()) {
    return Refuse("NOT_YOUR_SITE", formation->name, " are not in a castle or city of yours")
        .Rule(kLimitsRule)
        .Field("army");
  }
  if (std::ranges::any_of(board.FormationsIn(formation->at, {game.seat()}), &Formation::garrison)) {
    return Refuse("ALREADY_GARRISONED", WithVerb(board.Name(formation->at), "has a garrison"))
        .Rule(kLimitsRule)
        .Field("army");
  }
  if (!board.rules().limits().on()) return absl::OkStatus();
  return CheckSize("the garrison", board.Points(*formation), board.rules().limits().garrison());
}

void Garrison(GameUpdate& update, const pb::Garrison& garrison) {
  update.EmitPublic(Make<pb::Garrisoned>({.army = garrison.army()}));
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
      VerbOf<pb::Garrison>{
          .sealing = Sealing::kWithTheTurn, .check = CheckGarrison, .perform = Garrison},
  };
}

}  // namespace muster::rules::march
