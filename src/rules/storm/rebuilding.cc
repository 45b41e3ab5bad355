// Rebuilding is compulsory when it is affordable, in full. A side that can afford either army but
// not both chooses.

#include "rules/kit/checks.h"
#include "rules/storm/sections.h"

namespace muster::rules::storm {
namespace {

int RebuildCost(const Board& board, const Army& army) {
  return army.status == pb::STATUS_BROKEN ? board.rules().rebuild_broken_cp()
                                          : board.rules().rebuild_defeated_cp();
}

std::vector<const Army*> AffordableRebuilds(const Board& board, const std::string& seat) {
  std::vector<const Army*> armies = board.ArmiesOf(seat);
  std::erase_if(armies, [&](const Army* army) {
    return army->fit() || RebuildCost(board, *army) > board.Cp(seat);
  });
  return armies;
}

void PayToRebuild(Play& play, const Army& army) {
  const int cost = RebuildCost(Board(play), army);
  Restore(play, army);
  PayOutOfTurn(play, {.seat = army.seat, .action = pb::ACTION_REBUILD, .army = army.id}, cost);
}

absl::Status CheckRebuilding(const Scene& scene) {
  RETURN_IF_ERROR(CheckPhase(scene, pb::PHASE_REBUILDING));
  if (MustChooseRebuild(Board(scene), scene.seat())) return absl::OkStatus();
  return Refuse("NOTHING_TO_CHOOSE", "you have no army to choose").Try("muster status");
}

absl::Status CheckRebuild(const Scene& scene, const pb::Rebuild& rebuild) {
  const Board board(scene);
  RETURN_IF_ERROR(OwnForce(scene, rebuild.army()).status());
  const Army& army = board.army(rebuild.army());
  if (std::ranges::count(AffordableRebuilds(board, army.seat), &army) > 0) return absl::OkStatus();
  return Refuse("CANNOT_REBUILD", board.Name(army),
                army.fit() ? " need no rebuilding" : " cost more CP than you have")
      .Rule(kTurnRule)
      .Field("army");
}

void OfferRebuild(const Scene& scene, const pb::Rebuild&, Offer& form) {
  const Board board(scene);
  for (const Army* army : board.ArmiesOf(scene.seat())) {
    pb::Rebuild rebuild;
    rebuild.set_army(army->id);
    form.Option(rebuild, Terms{absl::StrCat(RebuildCost(board, *army), " CP")});
  }
}

std::optional<Question> RebuildOwed(const Scene& scene, const pb::Rebuild&) {
  if (!CheckRebuilding(scene).ok()) return std::nullopt;
  return Question{absl::StrCat(scene.turn()),
                  absl::StrCat("the rebuilding of turn ", scene.turn())};
}

void Rebuild(Play& play, const pb::Rebuild& rebuild) {
  PayToRebuild(play, Board(play).army(rebuild.army()));
}

}  // namespace

std::vector<Verb> RebuildingVerbs() {
  return {VerbOf<pb::Rebuild>{.open = CheckRebuilding,
                              .check = CheckRebuild,
                              .offer = OfferRebuild,
                              .answers = RebuildOwed,
                              .perform = Rebuild}};
}

void Restore(Play& play, const Army& army) {
  pb::Rebuilt rebuilt;
  rebuilt.set_army(army.id);
  play.Announce(rebuilt);
}

void TryFreeRebuilds(Play& play) {
  const Board board(play);
  std::set<std::string> tried;  // A territory gets one try a turn.
  for (const Army& army : board.state().armies) {
    if (army.fit() || army.destroyed() || !army.retreated) continue;
    const int needed = board.specials(army.at).free_rebuild_on();
    if (needed == 0 || !board.ServesOrIsUnclaimed(army.at, army.seat)) continue;
    if (!tried.insert(army.at).second) continue;
    pb::FreeRebuildRolled rolled;
    rolled.set_army(army.id);
    rolled.set_roll(play.Roll(kD6, "free rebuild / " + army.at, army.seat));
    rolled.set_needed(needed);
    play.Announce(rolled);
    if (rolled.roll() >= needed) Restore(play, army);
  }
}

bool MustChooseRebuild(const Board& board, const std::string& seat) {
  int64_t all = 0;
  for (const Army* army : AffordableRebuilds(board, seat)) all += RebuildCost(board, *army);
  return all > board.Cp(seat);
}

void RebuildWhatIsCompulsory(Play& play) {
  const Board board(play);
  bool waiting = false;
  for (const std::string& seat : play.Seats()) {
    if (MustChooseRebuild(board, seat)) {
      waiting = true;
    } else {
      for (const Army* army : AffordableRebuilds(board, seat)) PayToRebuild(play, *army);
    }
  }
  if (!waiting) BeginPhase(play, pb::PHASE_SPENDING);
}

}  // namespace muster::rules::storm
