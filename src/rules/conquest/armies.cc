// Raising, merging and splitting armies. None is made with less than the smallest army's points,
// though a smaller remnant survives.

#include "base/names.h"
#include "base/words.h"
#include "rules/conquest/sections.h"
#include "rules/kit/checks.h"
#include "rules/modules/reserves/reserves.h"

namespace muster::rules::conquest {
namespace {

constexpr size_t kMostArmies = 100;

std::string IdFor(const Board& board, const std::string& seat, const std::string& name) {
  return SeatedId(board.scene(), seat, name, [&](const std::string& wanted) {
    return board.HasArmy(wanted) ||
           std::ranges::count(board.state().former_armies.items(), wanted, &Army::id) > 0;
  });
}

absl::Status CheckNewArmy(const Board& board, const std::string& name, int64_t points) {
  RETURN_IF_ERROR(CheckLabel("name", name));
  if (points < board.rules().smallest_army()) {
    return Refuse("ARMY_TOO_SMALL", "a new army has at least ",
                  Count(board.rules().smallest_army(), "point"), ", and this would have ",
                  Grouped(points))
        .Rule(kArmiesRule)
        .Field("points");
  }
  if (board.ArmiesOf(board.scene().seat()).size() < kMostArmies) return absl::OkStatus();
  return Refuse("TOO_MANY", "a country may have ", kMostArmies, " armies");
}

absl::Status CheckHeldInPeace(const Board& board, const std::string& hex) {
  if (board.Owner(hex) != board.scene().seat()) {
    return Refuse("NOT_YOUR_HEX", board.Name(hex), " is not yours").Rule(kArmiesRule).Field("at");
  }
  if (!board.host().IsContested(hex) && !board.IsLocked(hex)) return absl::OkStatus();
  return Refuse("CONTESTED", board.Name(hex), " is contested").Rule(kArmiesRule).Field("at");
}

// Raising.

bool IsNearFortress(const Board& board, const std::string& hex) {
  return std::ranges::any_of(board.state().lands, [&](const auto& land) {
    return land.second.owner == board.scene().seat() && board.terrain(land.first).fortress() &&
           Distance(land.first, hex) <= board.rules().raising_range();
  });
}

absl::Status CheckRaise(const Scene& scene, const pb::Raise& raise) {
  const Board board(scene);
  RETURN_IF_ERROR(CheckHeldInPeace(board, raise.at()));
  if (!IsNearFortress(board, raise.at())) {
    return Refuse("TOO_FAR", board.Name(raise.at()), " is not within ",
                  Count(board.rules().raising_range(), "hex", "hexes"),
                  " of a city or castle of yours")
        .Rule(kArmiesRule)
        .Field("at");
  }
  RETURN_IF_ERROR(CheckNewArmy(board, raise.name(), raise.points()));
  return reserves::CheckReserve(scene, raise.points());
}

void OfferRaise(const Scene& scene, const pb::Raise&, Offer& form) {
  const Board board(scene);
  form.Range("points", board.rules().smallest_army(), board.Reserve(scene.seat()));
  pb::Raise raise;
  raise.set_name("an example");
  raise.set_points(board.rules().smallest_army());
  for (const std::string& hex : board.HexesOf(scene.seat())) {
    raise.set_at(hex);
    if (IsNearFortress(board, hex)) form.EitherWay(raise, &pb::Raise::set_cavalry);
  }
}

void Raise(Play& play, const pb::Raise& raise) {
  pb::ArmyFormed army =
      NewArmy(raise.name(), play.seat(), raise.at(), raise.points(), pb::ORIGIN_RAISED);
  army.set_cavalry(raise.cavalry());
  FormArmy(play, army);
}

// Merging.

absl::Status CheckMerge(const Scene& scene, const pb::Merge& merge) {
  const Board board(scene);
  ASSIGN_OR_RETURN(const Army* army, FreeArmy(board, merge.army()));
  ASSIGN_OR_RETURN(const Army* into, FreeArmy(board, merge.into()));
  if (army == into || army->at != into->at) {
    return Refuse("NOT_TOGETHER", "an army merges with another in the same hex")
        .Rule(kArmiesRule)
        .Field("into");
  }
  if (army->sheltering != into->sheltering) {
    return Refuse("NOT_TOGETHER", "only one of them is sheltering")
        .Rule(kBattlesRule)
        .Field("into");
  }
  return CheckRoomFor(scene, into->id, board.Points(*army));
}

void OfferMerge(const Scene& scene, const pb::Merge&, Offer& form) {
  const std::vector<const Army*> armies = Board(scene).ArmiesOf(scene.seat());
  for (const Army* army : armies) {
    for (const Army* into : armies) {
      pb::Merge merge;
      merge.set_army(army->id);
      merge.set_into(into->id);
      if (army != into && army->at == into->at) form.Option(merge);
    }
  }
}

void Merge(Play& play, const pb::Merge& merge) {
  const Force gone = play.host().FindForce(merge.army()).value();
  const Account from = PointsOf(merge.army());
  pb::ArmiesMerged merged;
  merged.set_army(merge.army());
  merged.set_into(merge.into());
  play.Announce(merged, Transfer(play.Balance(from), from, PointsOf(merge.into()), "merge"));
  play.ArmiesMerged(gone, merge.into());
}

// Splitting.

absl::Status CheckSplit(const Scene& scene, const pb::Split& split) {
  const Board board(scene);
  ASSIGN_OR_RETURN(const Army* army, FreeArmy(board, split.army()));
  RETURN_IF_ERROR(CheckNewArmy(board, split.name(), split.points()));
  if (board.Points(*army) - split.points() < board.rules().smallest_army()) {
    return Refuse("ARMY_TOO_SMALL", army->name, " have ", Count(board.Points(*army), "point"),
                  ", and must keep ", Grouped(board.rules().smallest_army()))
        .Rule(kArmiesRule)
        .Field("points");
  }
  if (!split.cavalry() || army->cavalry) return absl::OkStatus();
  return Refuse("NO_CAVALRY", army->name, " have declared no cavalry")
      .Rule(kArmiesRule)
      .Field("cavalry");
}

void OfferSplit(const Scene& scene, const pb::Split& so_far, Offer& form) {
  const Board board(scene);
  const int64_t smallest = board.rules().smallest_army();
  pb::Split split;
  split.set_name("an example");
  split.set_points(smallest);
  for (const Army* army : board.ArmiesOf(scene.seat())) {
    split.set_army(army->id);
    form.EitherWay(split, &pb::Split::set_cavalry);
    if (army->id == so_far.army()) form.Range("points", smallest, board.Points(*army) - smallest);
  }
}

void Split(Play& play, const pb::Split& split) {
  pb::ArmyFormed army = NewArmy(split.name(), play.seat(), Board(play).army(split.army()).at,
                                split.points(), pb::ORIGIN_SPLIT);
  army.set_parent(split.army());
  army.set_cavalry(split.cavalry());
  FormArmy(play, army);
}

// Cavalry.

absl::Status CheckCavalry(const Scene& scene, const pb::DeclareCavalry& declare) {
  const Board board(scene);
  ASSIGN_OR_RETURN(const Army* army, FreeArmy(board, declare.army()));
  if (!board.host().IsContested(army->at)) return absl::OkStatus();
  return Refuse("CONTESTED", army->name, " already face the enemy").Rule(kArmiesRule).Field("army");
}

void OfferCavalry(const Scene& scene, const pb::DeclareCavalry&, Offer& form) {
  for (const Army* army : Board(scene).ArmiesOf(scene.seat())) {
    pb::DeclareCavalry declare;
    declare.set_army(army->id);
    form.EitherWay(declare, &pb::DeclareCavalry::set_cavalry);
  }
}

void DeclareCavalry(Play& play, const pb::DeclareCavalry& declare) {
  pb::CavalryDeclared declared;
  declared.set_army(declare.army());
  declared.set_cavalry(declare.cavalry());
  play.Announce(declared);
}

}  // namespace

std::vector<Verb> ArmyVerbs() {
  constexpr Sealing kSealed = Sealing::kWithTheTurn;
  return {
      VerbOf<pb::Raise>{
          .sealing = kSealed, .check = CheckRaise, .offer = OfferRaise, .perform = Raise},
      VerbOf<pb::Merge>{
          .sealing = kSealed, .check = CheckMerge, .offer = OfferMerge, .perform = Merge},
      VerbOf<pb::Split>{
          .sealing = kSealed, .check = CheckSplit, .offer = OfferSplit, .perform = Split},
      VerbOf<pb::DeclareCavalry>{.open = CheckBeforeMoves,
                                 .check = CheckCavalry,
                                 .offer = OfferCavalry,
                                 .perform = DeclareCavalry},
  };
}

pb::ArmyFormed NewArmy(const std::string& name, const std::string& seat, const std::string& at,
                       int64_t points, pb::Origin origin) {
  pb::ArmyFormed formed;
  formed.set_army(IdFrom(name));
  formed.set_name(name);
  formed.set_seat(seat);
  formed.set_at(at);
  formed.set_points(points);
  formed.set_origin(origin);
  return formed;
}

std::string FormArmy(Play& play, pb::ArmyFormed formed) {
  formed.set_army(IdFor(Board(play), formed.seat(), formed.army()));
  const auto from = [&](const Account& source, const char* category) {
    return Transfer(formed.points(), source, PointsOf(formed.army()), category);
  };
  play.Announce(formed, formed.origin() == pb::ORIGIN_OPENING ? from(Counter("opening"), "opening")
                        : formed.origin() == pb::ORIGIN_SPLIT
                            ? from(PointsOf(formed.parent()), "split")
                            : from(ReserveOf(formed.seat()), "raising"));
  return formed.army();
}

void Destroy(Play& play, const std::string& army, pb::Doom doom) {
  const Force force = play.host().FindForce(army).value();
  const Account account = PointsOf(force.id);
  pb::ArmyDestroyed destroyed;
  destroyed.set_army(force.id);
  destroyed.set_doom(doom);
  play.Announce(destroyed, Transfer(play.Balance(account), account, Counter("losses"), "losses"));
  play.ArmyLost(force);
}

void DestroySpentArmies(Play& play) {
  const Board board(play);
  std::vector<std::string> spent;
  for (const Army& army : board.state().armies) {
    if (board.Points(army) == 0) spent.push_back(army.id);
  }
  for (const std::string& army : spent) Destroy(play, army, pb::DOOM_NO_POINTS);
}

absl::StatusOr<const Army*> FreeArmy(const Board& board, const std::string& army) {
  ASSIGN_OR_RETURN(const Force force, OwnForce(board.scene(), army));
  if (!board.IsLocked(force.at)) return &board.army(army);
  return Refuse("IN_BATTLE", board.army(army).name, " are locked in the battle at ",
                board.Name(force.at))
      .Rule(kBattlesRule)
      .Field("army");
}

std::string Conquest::Home(const Scene& scene) const {
  return state().countries.at(scene.seat()).home;
}

absl::Status Conquest::CheckFounding(const Scene& scene, const std::string& name,
                                     int64_t points) const {
  const Board board(scene);
  RETURN_IF_ERROR(CheckHeldInPeace(board, Home(scene)));
  return CheckNewArmy(board, name, points);
}

std::string Conquest::Found(Play& play, const std::string& name) const {
  return FormArmy(play, NewArmy(name, play.seat(), Home(play), 0, pb::ORIGIN_REPLACEMENTS));
}

}  // namespace muster::rules::conquest
