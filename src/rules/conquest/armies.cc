// Raising, merging and splitting armies. None is made with less than the smallest army's points,
// though a smaller remnant survives.

#include "rules/kit/map/armies.h"

#include "base/name_lookup.h"
#include "muster/limits.h"
#include "rules/conquest/rules.h"
#include "rules/kit/verbs/checks.h"
#include "rules/modules/reserves/reserves.h"
#include "text/english.h"

namespace muster::rules::conquest {
namespace {

constexpr size_t kMostArmies = 100;

std::string IdFor(const Board& board, const std::string& seat, const std::string& name) {
  return SeatedId(board.game(), seat, name,
                  [&](const std::string& id) { return board.state().armies.EverHad(id); });
}

absl::Status CheckSizeAndNumber(const Board& board, const std::string& name, int64_t points) {
  RETURN_IF_ERROR(CheckLabel("name", name));
  if (points < board.rules().smallest_army()) {
    return Refuse("ARMY_TOO_SMALL", "a new army has at least ",
                  Count(board.rules().smallest_army(), "point"), ", and this would have ",
                  Grouped(points))
        .Rule(kArmiesRule)
        .Field("points");
  }
  if (board.ArmiesOf(board.game().seat()).size() < kMostArmies) return absl::OkStatus();
  return Refuse("TOO_MANY", "a country may have ", kMostArmies, " armies");
}

absl::Status CheckHeldInPeace(const Board& board, const std::string& hex) {
  if (board.Owner(hex) != board.game().seat()) {
    return Refuse("NOT_YOUR_HEX", WithVerb(board.Name(hex), "is not yours"))
        .Rule(kArmiesRule)
        .Field("at");
  }
  if (!board.system().IsContested(hex) && !board.IsLocked(hex)) return absl::OkStatus();
  return Refuse("CONTESTED", WithVerb(board.Name(hex), "is contested"))
      .Rule(kArmiesRule)
      .Field("at");
}

// Raising.

bool IsNearFortress(const Board& board, const std::string& hex) {
  return std::ranges::any_of(board.state().lands, [&](const auto& land) {
    return land.second.owner == board.game().seat() && board.terrain(land.first).fortress() &&
           Distance(land.first, hex) <= board.rules().raising_range();
  });
}

absl::Status CheckRaise(const GameView& game, const pb::Raise& raise) {
  const Board board(game);
  RETURN_IF_ERROR(CheckHeldInPeace(board, raise.at()));
  if (!IsNearFortress(board, raise.at())) {
    return Refuse("TOO_FAR", WithVerb(board.Name(raise.at()), "is not within "),
                  Count(board.rules().raising_range(), "hex", "hexes"),
                  " of a city or castle of yours")
        .Rule(kArmiesRule)
        .Field("at");
  }
  RETURN_IF_ERROR(CheckSizeAndNumber(board, raise.name(), raise.points()));
  return reserves::CheckReserve(game, raise.points());
}

void OfferRaise(const GameView& game, const pb::Raise&, FormBuilder& form) {
  const Board board(game);
  std::vector<std::string> hexes = board.HexesOf(game.seat());
  std::erase_if(hexes, [&](const std::string& hex) { return !IsNearFortress(board, hex); });
  form.Range("points", board.rules().smallest_army(), board.Reserve(game.seat()));
  form.EveryChoice({{"at", hexes}});
}

void Raise(GameUpdate& update, const pb::Raise& raise) {
  pb::ArmyFormed army =
      NewArmy(raise.name(), update.seat(), raise.at(), raise.points(), pb::ORIGIN_RAISED);
  army.set_cavalry(raise.cavalry());
  FormArmy(update, army);
}

// Merging.

absl::Status CheckMerge(const GameView& game, const pb::Merge& merge) {
  const Board board(game);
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
  return CheckRoomFor(game, into->id, board.Points(*army));
}

void OfferMerge(const GameView& game, const pb::Merge&, FormBuilder& form) {
  const std::vector<const Army*> armies = Board(game).ArmiesOf(game.seat());
  for (const Army* army : armies) {
    for (const Army* into : armies) {
      if (army != into && army->at == into->at)
        form.Option(Make<pb::Merge>({.army = army->id, .into = into->id}));
    }
  }
}

void Merge(GameUpdate& update, const pb::Merge& merge) {
  const ArmyInfo gone = update.map().FindArmy(merge.army()).value();
  const Account from = ArmyAccount(merge.army());
  update.EmitPublic(Make<pb::ArmiesMerged>({.army = merge.army(), .into = merge.into()}),
                    Transfer(update.Balance(from), from, ArmyAccount(merge.into()), "merge"));
  update.ArmiesMerged(gone, merge.into());
}

// Splitting.

absl::Status CheckSplit(const GameView& game, const pb::Split& split) {
  const Board board(game);
  ASSIGN_OR_RETURN(const Army* army, FreeArmy(board, split.army()));
  RETURN_IF_ERROR(CheckSizeAndNumber(board, split.name(), split.points()));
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

void OfferSplit(const GameView& game, const pb::Split& so_far, FormBuilder& form) {
  const Board board(game);
  const int64_t smallest = board.rules().smallest_army();
  const Army* army = board.state().armies.Find(so_far.army());
  form.Range("points", smallest,
             army == nullptr ? limits::kPoints : board.Points(*army) - smallest);
  form.EveryChoice();
}

void Split(GameUpdate& update, const pb::Split& split) {
  pb::ArmyFormed army = NewArmy(split.name(), update.seat(), Board(update).army(split.army()).at,
                                split.points(), pb::ORIGIN_SPLIT);
  army.set_parent(split.army());
  army.set_cavalry(split.cavalry());
  FormArmy(update, army);
}

// Cavalry.

absl::Status CheckCavalry(const GameView& game, const pb::DeclareCavalry& declare) {
  const Board board(game);
  ASSIGN_OR_RETURN(const Army* army, FreeArmy(board, declare.army()));
  if (!board.system().IsContested(army->at)) return absl::OkStatus();
  return Refuse("CONTESTED", army->name, " already face the enemy").Rule(kArmiesRule).Field("army");
}

void DeclareCavalry(GameUpdate& update, const pb::DeclareCavalry& declare) {
  update.EmitPublic(
      Make<pb::CavalryDeclared>({.army = declare.army(), .cavalry = declare.cavalry()}));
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
      VerbOf<pb::DeclareCavalry>{
          .available = CheckBeforeMoves, .check = CheckCavalry, .perform = DeclareCavalry},
  };
}

pb::ArmyFormed NewArmy(const std::string& name, const std::string& seat, const std::string& at,
                       int64_t points, pb::Origin origin) {
  return Make<pb::ArmyFormed>({.army = IdFrom(name),
                               .name = name,
                               .seat = seat,
                               .at = at,
                               .points = points,
                               .origin = origin});
}

std::string FormArmy(GameUpdate& update, pb::ArmyFormed formed) {
  formed.set_army(IdFor(Board(update), formed.seat(), formed.army()));
  const auto from = [&](const Account& source, const char* category) {
    return Transfer(formed.points(), source, ArmyAccount(formed.army()), category);
  };
  update.EmitPublic(formed, formed.origin() == pb::ORIGIN_OPENING
                                ? from(CounterAccount("opening"), "opening")
                            : formed.origin() == pb::ORIGIN_SPLIT
                                ? from(ArmyAccount(formed.parent()), "split")
                                : from(ReserveAccount(formed.seat()), "raising"));
  return formed.army();
}

void Destroy(GameUpdate& update, const std::string& army, pb::Doom doom) {
  DestroyArmy(update, army, Make<pb::ArmyDestroyed>({.army = army, .doom = doom}));
}

void DestroySpentArmies(GameUpdate& update) {
  for (const std::string& army : SpentArmies(update)) Destroy(update, army, pb::DOOM_NO_POINTS);
}

absl::StatusOr<const Army*> FreeArmy(const Board& board, const std::string& army) {
  ASSIGN_OR_RETURN(const ArmyInfo info, OwnArmy(board.game(), army));
  if (!board.IsLocked(info.at)) return &board.army(army);
  return Refuse("IN_BATTLE", board.army(army).name, " are locked in the battle at ",
                board.Name(info.at))
      .Rule(kBattlesRule)
      .Field("army");
}

std::string Conquest::Home(const GameView& game) const {
  return state().countries.at(game.seat()).home;
}

absl::Status Conquest::CheckNewArmy(const GameView& game, const std::string& name,
                                    int64_t points) const {
  const Board board(game);
  RETURN_IF_ERROR(CheckHeldInPeace(board, Home(game)));
  return CheckSizeAndNumber(board, name, points);
}

std::string Conquest::CreateArmy(GameUpdate& update, const std::string& name) const {
  return FormArmy(update, NewArmy(name, update.seat(), Home(update), 0, pb::ORIGIN_REPLACEMENTS));
}

}  // namespace muster::rules::conquest
