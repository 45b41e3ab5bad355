// Rebuilding is compulsory when it is affordable, in full. A side that can afford either army but
// not both chooses.

#include "rules/kit/verbs/checks.h"
#include "rules/storm/rules.h"

namespace muster::rules::storm {
namespace {

int RebuildCost(const Board& board, const Army& army) {
  return army.status == pb::STATUS_BROKEN ? board.rules().rebuild_broken_cp()
                                          : board.rules().rebuild_defeated_cp();
}

std::vector<const Army*> AffordableRebuilds(const Board& board, const std::string& seat) {
  std::vector<const Army*> armies = board.ArmiesOf(seat);
  std::erase_if(armies, [&](const Army* army) {
    return army->fit() || board.IsLocked(army->at) || RebuildCost(board, *army) > board.Cp(seat);
  });
  return armies;
}

void PayToRebuild(GameUpdate& update, const Army& army) {
  const int cost = RebuildCost(Board(update), army);
  Restore(update, army);
  PayOutOfTurn(update, {.seat = army.seat, .action = pb::ACTION_REBUILD, .army = army.id}, cost);
}

absl::Status CheckRebuilding(const GameView& game) {
  RETURN_IF_ERROR(CheckPhase(game, pb::PHASE_REBUILDING));
  if (MustChooseRebuild(Board(game), game.seat())) return absl::OkStatus();
  return Refuse("NOTHING_TO_CHOOSE", "you have no army to choose").TryTyping("muster status");
}

absl::Status CheckRebuild(const GameView& game, const pb::Rebuild& rebuild) {
  const Board board(game);
  RETURN_IF_ERROR(OwnArmy(game, rebuild.army()).status());
  const Army& army = board.army(rebuild.army());
  RETURN_IF_ERROR(battles::CheckNotFighting(game, army.id));
  if (std::ranges::count(AffordableRebuilds(board, army.seat), &army) > 0) return absl::OkStatus();
  return Refuse("CANNOT_REBUILD", board.Name(army),
                army.fit() ? " need no rebuilding" : " cost more CP than you have")
      .Rule(kTurnRule)
      .Field("army");
}

void OfferRebuild(const GameView& game, const pb::Rebuild&, FormBuilder& form) {
  const Board board(game);
  for (const Army* army : board.ArmiesOf(game.seat())) {
    form.Option(Make<pb::Rebuild>({.army = army->id}),
                ChoiceDetails{absl::StrCat(RebuildCost(board, *army), " CP")});
  }
}

std::optional<Question> RebuildOwed(const GameView& game, const pb::Rebuild&) {
  if (!CheckRebuilding(game).ok()) return std::nullopt;
  return Question{absl::StrCat(game.turn()), absl::StrCat("the rebuilding of turn ", game.turn())};
}

void Rebuild(GameUpdate& update, const pb::Rebuild& rebuild) {
  PayToRebuild(update, Board(update).army(rebuild.army()));
}

}  // namespace

std::vector<Verb> RebuildingVerbs() {
  return {VerbOf<pb::Rebuild>{.available = CheckRebuilding,
                              .check = CheckRebuild,
                              .offer = OfferRebuild,
                              .answers = RebuildOwed,
                              .perform = Rebuild}};
}

void Restore(GameUpdate& update, const Army& army) {
  update.EmitPublic(Make<pb::Rebuilt>({.army = army.id}));
}

void TryFreeRebuilds(GameUpdate& update) {
  const Board board(update);
  std::set<std::string> tried;  // A territory gets one try a turn.
  for (const Army& army : board.state().armies) {
    if (army.fit() || army.destroyed() || !army.retreated || board.IsLocked(army.at)) continue;
    const int needed = board.specials(army.at).free_rebuild_on();
    if (needed == 0 || !board.ServesOrIsUnclaimed(army.at, army.seat)) continue;
    if (!tried.insert(army.at).second) continue;
    const auto rolled = Make<pb::FreeRebuildRolled>(
        {.army = army.id,
         .roll = update.Roll(kD6, "free rebuild / " + army.at, army.seat),
         .needed = needed});
    update.EmitPublic(rolled);
    if (rolled.roll() >= needed) Restore(update, army);
  }
}

bool MustChooseRebuild(const Board& board, const std::string& seat) {
  int64_t all = 0;
  for (const Army* army : AffordableRebuilds(board, seat)) all += RebuildCost(board, *army);
  return all > board.Cp(seat);
}

Progress RebuildWhatIsCompulsory(GameUpdate& update) {
  const Board board(update);
  bool waiting = false;
  for (const std::string& seat : update.Seats()) {
    if (MustChooseRebuild(board, seat)) {
      waiting = true;
    } else {
      for (const Army* army : AffordableRebuilds(board, seat)) PayToRebuild(update, *army);
    }
  }
  return waiting ? Progress::kWaiting : Progress::kDone;
}

}  // namespace muster::rules::storm
