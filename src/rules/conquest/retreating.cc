// Retreats: a hex at a time, away from the enemy and homeward, with the owner breaking ties. A
// beaten army may shelter in its own town, city or castle instead.

#include "rules/conquest/rules.h"
#include "rules/kit/verbs/checks.h"
#include "text/english.h"

namespace muster::rules::conquest {
namespace {

absl::StatusOr<Retreat> OwedBy(const Board& board, const std::string& army) {
  RETURN_IF_ERROR(OwnArmy(board.game(), army).status());
  const auto owed = std::ranges::find(board.state().retreats, army, &Retreat::army);
  if (owed != board.state().retreats.end()) return *owed;
  return Refuse("NO_RETREAT", board.army(army).name, " are not retreating")
      .Rule(kBattlesRule)
      .Field("army");
}

absl::Status CheckRetreating(const GameView& game) {
  const Board board(game);
  for (const Retreat& retreat : board.state().retreats) {
    if (board.army(retreat.army).seat == game.seat()) return absl::OkStatus();
  }
  return Refuse("NO_RETREAT", "no army of yours must retreat").Rule(kBattlesRule);
}

absl::Status CheckStep(const GameView& game, const pb::Retreat& step) {
  const Board board(game);
  ASSIGN_OR_RETURN(const Retreat retreat, OwedBy(board, step.army()));
  const std::vector<std::string> steps = NextSteps(board, retreat);
  if (std::ranges::count(steps, step.to()) > 0) return absl::OkStatus();
  return Refuse("NOT_A_REFUGE",
                WithVerb(board.Name(step.to()), "is not among the open hexes nearest home"))
      .Rule(kBattlesRule)
      .Field("to")
      .Try(Listed(steps, "or"));
}

Sentences LossesOfStep(const GameView& game, const pb::Retreat& step) {
  return GiftLeftBehind(Board(game), {step.army()});
}

void OfferSteps(const GameView& game, const pb::Retreat&, FormBuilder& form) {
  const Board board(game);
  for (const Retreat& retreat : board.state().retreats) {
    if (board.army(retreat.army).seat != game.seat()) continue;
    for (const std::string& hex : NextSteps(board, retreat)) {
      const auto step = Make<pb::Retreat>({.army = retreat.army, .to = hex});
      form.Option(step, {.losses = LossesOfStep(game, step)});
    }
  }
}

// `Command` is Retreat or Shelter.
template <typename Command>
std::optional<Question> RetreatOwed(const GameView& game, const Command& command) {
  const Board board(game);
  if (!board.HasArmy(command.army())) return std::nullopt;
  const absl::StatusOr<Retreat> owed = OwedBy(board, command.army());
  if (!owed.ok()) return std::nullopt;
  return Question{absl::StrCat(game.turn(), " ", owed->battlefield, owed->beaten ? " beaten" : ""),
                  absl::StrCat(owed->beaten ? "the retreat of " : "the withdrawal of ",
                               board.army(owed->army).name, " from ", board.Name(owed->battlefield),
                               " in turn ", game.turn())};
}

void Step(GameUpdate& update, const pb::Retreat& step) {
  Enter(update, {step.army()}, step.to(), pb::GAIT_RETREAT);
}

// Sheltering.

// The most of a retreating army that can shelter; 0 if none of it can.
int64_t RoomToShelter(const Board& board, const Retreat& retreat) {
  const Army& army = board.army(retreat.army);
  if (!retreat.may_shelter || army.at != retreat.battlefield || board.Owner(army.at) != army.seat ||
      !board.terrain(army.at).shelter()) {
    return 0;
  }
  int64_t room = board.rules().largest_shelter();
  for (const Army* other : board.ArmiesIn(army.at))
    room -= other->sheltering ? board.Points(*other) : 0;
  return std::clamp<int64_t>(room, 0, board.Points(army));
}

absl::Status CheckShelter(const GameView& game, const pb::Shelter& shelter) {
  const Board board(game);
  ASSIGN_OR_RETURN(const Retreat retreat, OwedBy(board, shelter.army()));
  const int64_t room = RoomToShelter(board, retreat);
  if (room == 0) {
    return Refuse("NO_SHELTER",
                  "a beaten army shelters once, in its own town, city or castle, up to ",
                  Count(board.rules().largest_shelter(), "point"))
        .Rule(kBattlesRule)
        .Field("army");
  }
  return shelter.has_points() ? CheckPoints(shelter.points(), 1, room, kBattlesRule)
                              : absl::OkStatus();
}

void OfferShelter(const GameView& game, const pb::Shelter& so_far, FormBuilder& form) {
  const Board board(game);
  for (const Retreat& retreat : board.state().retreats) {
    if (board.army(retreat.army).seat == game.seat())
      form.Option(Make<pb::Shelter>({.army = retreat.army}));
    if (retreat.army == so_far.army()) form.Range("points", 1, RoomToShelter(board, retreat));
  }
}

// What does not fit is lost if it is too small to be an army, and otherwise retreats as one.
void TakeShelter(GameUpdate& update, Retreat retreat, int64_t points) {
  const Board board(update);
  // NOLINTNEXTLINE(performance-unnecessary-copy-initialization): forming an army moves the others.
  const Army army = board.army(retreat.army);
  const int64_t rest = board.Points(army) - points;
  const bool rest_retreats = rest >= board.rules().smallest_army();
  if (rest_retreats) {
    pb::ArmyFormed formed =
        NewArmy("The Remnant of " + army.at, army.seat, army.at, rest, pb::ORIGIN_SPLIT);
    formed.set_army("remnant");
    formed.set_parent(army.id);
    formed.set_cavalry(army.cavalry);
    retreat.army = FormArmy(update, formed);
    retreat.may_shelter = false;
    OrderRetreat(update, retreat);
  }
  const auto sheltered = Make<pb::Sheltered>({.army = army.id, .lost = rest_retreats ? 0 : rest});
  update.EmitPublic(sheltered, Transfer(sheltered.lost(), ArmyAccount(army.id),
                                        CounterAccount("losses"), "losses"));
}

int64_t PointsSheltered(const Board& board, const pb::Shelter& shelter) {
  return shelter.has_points() ? shelter.points()
                              : RoomToShelter(board, OwedBy(board, shelter.army()).value());
}

Sentences LossesOfShelter(const GameView& game, const pb::Shelter& shelter) {
  const Board board(game);
  const int64_t rest = board.Points(board.army(shelter.army())) - PointsSheltered(board, shelter);
  if (rest == 0 || rest >= board.rules().smallest_army()) return {};
  return {absl::StrCat("What does not shelter, ", Count(rest, "point"),
                       ", is too small to be an army, and is lost for good.")};
}

void Shelter(GameUpdate& update, const pb::Shelter& shelter) {
  const Board board(update);
  TakeShelter(update, OwedBy(board, shelter.army()).value(), PointsSheltered(board, shelter));
}

// Returns false if the owner has a choice to make.
bool GoOnWith(GameUpdate& update, const Retreat& retreat, bool silent) {
  const Board board(update);
  const std::vector<std::string> steps = NextSteps(board, retreat);
  const int64_t room = RoomToShelter(board, retreat);
  if (!steps.empty()) {
    if (!silent && (steps.size() > 1 || room > 0)) return false;
    Enter(update, {retreat.army}, steps.front(), pb::GAIT_RETREAT);
  } else if (room > 0) {
    TakeShelter(update, retreat, room);
  } else if (retreat.beaten && board.army(retreat.army).at == retreat.battlefield) {
    Destroy(update, retreat.army, pb::DOOM_NO_RETREAT);
  } else {
    Halt(update, retreat.army, pb::OBSTACLE_NO_WAY);
  }
  return true;
}

}  // namespace

std::vector<Verb> RetreatingVerbs() {
  return {
      VerbOf<pb::Retreat>{.available = CheckRetreating,
                          .check = CheckStep,
                          .offer = OfferSteps,
                          .answers = RetreatOwed,
                          .loses = LossesOfStep,
                          .perform = Step},
      VerbOf<pb::Shelter>{.available = CheckRetreating,
                          .check = CheckShelter,
                          .offer = OfferShelter,
                          .answers = RetreatOwed,
                          .loses = LossesOfShelter,
                          .perform = Shelter},
  };
}

Retreat RetreatFor(const Board& board, const Army& army, int hexes, bool beaten) {
  Retreat retreat{.army = army.id,
                  .battlefield = army.at,
                  .hexes = hexes,
                  .beaten = beaten,
                  .may_shelter = beaten && !army.sheltering};
  for (const Army* other : board.ArmiesIn(army.at)) {
    if (board.system().AreEnemies(other->seat, army.seat) && !other->came_from.empty()) {
      retreat.barred.push_back(other->came_from);
    }
  }
  return retreat;
}

std::vector<std::string> NextSteps(const Board& board, const Retreat& retreat) {
  const Army& army = board.army(retreat.army);
  std::vector<std::string> steps = board.map().Neighbours(army.at);
  std::erase_if(steps, [&](const std::string& hex) {
    return !board.IsOpen(hex) || board.HasEnemyArmy(hex, army.seat) ||
           std::ranges::count(retreat.barred, hex) > 0 ||
           Distance(hex, retreat.battlefield) <= Distance(army.at, retreat.battlefield);
  });
  const auto from_home = [&](const std::string& hex) {
    return Distance(hex, board.country(army.seat).home);
  };
  if (steps.empty()) return steps;
  const int nearest = from_home(std::ranges::min(steps, {}, from_home));
  std::erase_if(steps, [&](const std::string& hex) { return from_home(hex) > nearest; });
  return steps;
}

void OrderRetreat(GameUpdate& update, const Retreat& retreat) {
  auto ordered = Make<pb::RetreatOrdered>({.army = retreat.army,
                                           .hexes = retreat.hexes,
                                           .beaten = retreat.beaten,
                                           .may_shelter = retreat.may_shelter});
  ordered.mutable_barred()->Assign(retreat.barred.begin(), retreat.barred.end());
  SetDue(update, Board(update).rules().days_to_choose(), ordered);
  update.EmitPublic(ordered);
}

void MakeRetreats(GameUpdate& update, bool silent) {
  const std::vector<Retreat>& retreats = Board(update).state().retreats;
  // One army's step can take away another's choice, so each sends this back to the first.
  for (size_t next = 0; next < retreats.size();) {
    next = GoOnWith(update, Retreat(retreats[next]), silent) ? 0 : next + 1;
  }
}

}  // namespace muster::rules::conquest
