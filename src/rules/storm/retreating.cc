// Retreats: to the nearest other own or unclaimed territory that has room and no enemy army. The
// owner breaks ties.

#include "rules/kit/verbs/checks.h"
#include "rules/storm/rules.h"
#include "text/english.h"

namespace muster::rules::storm {
namespace {

struct Way {
  std::vector<std::string> legs;
  int difficulty = 0;  // Of all its legs together.
};
using Ways = std::map<std::string, Way>;  // By where each ends.

bool IsHostile(const Board& board, const std::string& territory, const Army& army) {
  return board.IsEnemys(territory, army.seat) || board.HasEnemyArmy(territory, army.seat);
}

// The easiest of the shortest ways to each of the nearest refuges.
Ways SearchForRefuge(const Board& board, const Army& army, bool over_hostile_ground) {
  std::set<std::string> reached = {army.at};
  for (Ways front = {{army.at, {}}}; !front.empty();) {
    Ways next;
    for (const auto& [from, way] : front) {
      for (const std::string& to : board.Neighbours(from)) {
        if (reached.contains(to) || (!over_hostile_ground && IsHostile(board, to, army))) continue;
        Way longer = way;
        longer.legs.push_back(to);
        longer.difficulty += board.RollNeeded(from, to);
        if (!next.contains(to) || longer.difficulty < next[to].difficulty) next[to] = longer;
      }
    }
    Ways refuges;
    for (const auto& [to, way] : next) {
      reached.insert(to);
      if (!IsHostile(board, to, army) && board.HasRoom(to, army.seat)) refuges[to] = way;
    }
    if (!refuges.empty()) return refuges;
    front = std::move(next);
  }
  return {};
}

Ways Refuges(const Board& board, const Army& army) {
  const Ways clear = SearchForRefuge(board, army, /*over_hostile_ground=*/false);
  return clear.empty() ? SearchForRefuge(board, army, /*over_hostile_ground=*/true) : clear;
}

bool CrossesHostileGround(const Board& board, const Army& army, const Way& way) {
  return std::ranges::any_of(way.legs,
                             [&](const std::string& leg) { return IsHostile(board, leg, army); });
}

const Retreat* RetreatOf(const Board& board, const std::string& army) {
  const auto found = std::ranges::find(board.state().retreats, army, &Retreat::army);
  return found == board.state().retreats.end() ? nullptr : &*found;
}

// A failed route roll still moves the army, but it is Broken. So is one that crosses hostile
// ground.
void FallBack(GameUpdate& update, const Army& army, const Way& way) {
  const Board board(update);
  const Retreat& retreat = *RetreatOf(board, army.id);
  auto retreated = Make<pb::Retreated>(
      {.army = army.id, .hostile_ground = CrossesHostileGround(board, army, way)});
  retreated.set_status(retreated.hostile_ground() ? pb::STATUS_BROKEN : army.status);
  for (std::string from = army.at; const std::string& to : way.legs) {
    pb::Leg& leg = *retreated.add_legs();
    leg.set_to(to);
    leg.set_needed(board.RollNeeded(std::exchange(from, to), to));
    if (retreat.in_good_order && !retreated.hostile_ground()) continue;
    leg.set_roll(update.Roll(kD6,
                             absl::StrCat("retreat / ", retreat.battle, " / ", army.id, " / ",
                                          Ordinal(retreated.legs_size()), " leg"),
                             army.seat));
    if (leg.roll() < leg.needed()) retreated.set_status(pb::STATUS_BROKEN);
  }
  update.EmitPublic(retreated);
}

absl::Status CheckRetreating(const GameView& game) {
  const Board board(game);
  const std::vector<Retreat>& retreats = board.state().retreats;
  if (!retreats.empty() && board.army(retreats.front().army).seat == game.seat()) {
    return absl::OkStatus();
  }
  return Refuse("NO_RETREAT", "no army of yours must retreat").Rule(kBattlesRule);
}

absl::Status CheckRetreat(const GameView& game, const pb::Retreat& retreat) {
  const Board board(game);
  const Army& army = board.army(retreat.army());
  if (RetreatOf(board, army.id) == nullptr) {
    return Refuse("NO_RETREAT", board.Name(army), " are not retreating").Field("army");
  }
  std::vector<std::string> refuges;
  for (const auto& [refuge, way] : Refuges(board, army)) refuges.push_back(refuge);
  if (std::ranges::count(refuges, retreat.to()) > 0) return absl::OkStatus();
  return Refuse("NOT_A_REFUGE",
                WithVerb(
                    board.Name(retreat.to()),
                    "is not among the nearest own or unclaimed territories with room and no enemy"))
      .Rule(kBattlesRule)
      .Field("to")
      .TryTyping(Listed(refuges, "or"));
}

void OfferRetreat(const GameView& game, const pb::Retreat&, FormBuilder& form) {
  const Board board(game);
  for (const Retreat& owed : board.state().retreats) {
    const Army& army = board.army(owed.army);
    for (const auto& [refuge, way] : Refuges(board, army)) {
      const auto retreat = Make<pb::Retreat>({.army = army.id, .to = refuge});
      ChoiceDetails details;
      if (CrossesHostileGround(board, army, way)) details.cost = "Broken";
      if (!owed.in_good_order && way.legs.size() == 1) details.needs = way.difficulty;
      form.Option(retreat, details);
    }
  }
}

std::optional<Question> RetreatOwed(const GameView& game, const pb::Retreat& retreat) {
  const Board board(game);
  const Retreat* owed = RetreatOf(board, retreat.army());
  if (owed == nullptr) return std::nullopt;
  const Army& army = board.army(owed->army);
  return Question{
      absl::StrCat(owed->battle, owed->in_good_order ? " drawn" : " lost"),
      absl::StrCat("the retreat of ", board.Name(army), " from ", board.Name(army.at), " in turn ",
                   game.turn(), owed->in_good_order ? ", in good order" : ", Defeated")};
}

void ChooseRefuge(GameUpdate& update, const pb::Retreat& retreat) {
  const Board board(update);
  const Army& army = board.army(retreat.army());
  FallBack(update, army, Refuges(board, army).at(retreat.to()));
}

}  // namespace

std::vector<Verb> RetreatingVerbs() {
  return {VerbOf<pb::Retreat>{.available = CheckRetreating,
                              .check = CheckRetreat,
                              .offer = OfferRetreat,
                              .answers = RetreatOwed,
                              .perform = ChooseRefuge}};
}

// With two armies to go, the owner also chooses which goes first.
void MakeForcedRetreats(GameUpdate& update) {
  const Board board(update);
  while (!board.state().retreats.empty()) {
    const Army& army = board.army(board.state().retreats.front().army);
    const Ways refuges = Refuges(board, army);
    if (refuges.empty()) {
      Destroy(update, army, pb::DOOM_NO_RETREAT);
    } else if (refuges.size() == 1 && board.state().retreats.size() == 1) {
      FallBack(update, army, refuges.begin()->second);
    } else {
      return;
    }
  }
  CheckAnnihilation(update);
}

}  // namespace muster::rules::storm
