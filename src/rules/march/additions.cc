// A referee's additions to a campaign that has begun: a formation, a castle or city, or a realm.

#include <algorithm>

#include "muster/march/v1/settings.helpers.h"
#include "rules/kit/sealed_orders/orders.h"
#include "rules/kit/turns/joining.h"
#include "rules/kit/verbs/checks.h"
#include "rules/kit/verbs/overrides.h"
#include "rules/march/rules.h"
#include "text/english.h"

namespace muster::rules::march {
namespace {

int64_t LargestFormation(const Board& board) {
  const pb::Settings& rules = board.rules();
  return std::min({rules.sizes().rbegin()->up_to(), rules.hex_limit(), rules.points_limit()});
}

int64_t RoomForFormation(const Board& board, const std::string& seat, const std::string& hex) {
  return std::min(LargestFormation(board), board.rules().hex_limit() - board.PointsIn(hex, {seat}));
}

void PutOnMap(GameUpdate& update, pb::GivenFormation given) {
  given.set_leadership(Board(update).rules().usual_leadership());
  update.EmitPublic(Make<pb::FormationAdded>({.army = GiveFormation(update, given)}));
}

absl::Status CheckAddArmy(const GameView& game, const pb::AddArmy& add) {
  const Board board(game);
  RETURN_IF_ERROR(
      CheckAddedArmy(game, add.name(), add.side(), add.at(), board.HasEnemy(add.at(), add.side())));
  if (const int64_t most = MostFormations(board.rules());
      std::ssize(board.FormationsOf(add.side())) >= most) {
    return Refuse("TOO_MANY_FORMATIONS", "a player may have ", Count(most, "formation"))
        .Rule(kLimitsRule)
        .Field("side");
  }
  const int64_t room = RoomForFormation(board, add.side(), add.at());
  if (room >= 1) return CheckRange("points", add.points(), 1, room);
  return Refuse("HEX_FULL", "a player may have ", Count(board.rules().hex_limit(), "point"), " at ",
                board.Name(add.at()))
      .Rule(kFormationsRule)
      .Field("at");
}

void OfferAddArmy(const GameView& game, const pb::AddArmy& so_far, FormBuilder& form) {
  const Board board(game);
  form.Range("points", 1,
             std::max<int64_t>(1, RoomForFormation(board, so_far.side(), so_far.at())));
  form.EveryChoice({{"at", board.atlas().map().All()}});
}

void AddArmy(GameUpdate& update, const pb::AddArmy& add) {
  const auto& sizes = Board(update).rules().sizes();
  const pb::Rank leader =
      std::ranges::lower_bound(sizes, add.points(), {}, &pb::Size::up_to)->leader();
  PutOnMap(update, Make<pb::GivenFormation>({.seat = add.side(),
                                             .name = add.name(),
                                             .at = add.at(),
                                             .points = add.points(),
                                             .leader = leader}));
}

absl::Status CheckNoSite(const Board& board, const std::string& hex, const char* field) {
  if (!board.IsSite(hex) && !board.IsLocked(hex)) return absl::OkStatus();
  return Refuse("HEX_TAKEN", "there is a castle, a city or a battle at ", board.Name(hex))
      .Field(field);
}

absl::Status CheckAddTerritory(const GameView& game, const pb::AddTerritory& add) {
  RETURN_IF_ERROR(CheckNoSite(Board(game), add.hex(), "hex"));
  return CheckNotOut(game, add.owner(), "owner");
}

void OfferAddTerritory(const GameView& game, const pb::AddTerritory&, FormBuilder& form) {
  form.EveryChoice({{"hex", Board(game).atlas().map().All()}});
}

void AddTerritory(GameUpdate& update, const pb::AddTerritory& add) {
  GiveSite(update, add.hex(), add.site(), add.owner());
  update.EmitPublic(Make<pb::SiteAdded>({.hex = add.hex()}));
}

absl::Status CheckMayJoin(const GameView& game) {
  RETURN_IF_ERROR(CheckMayPlace(game));
  return CheckRoomForSeat(game);
}

absl::Status CheckJoin(const GameView& game, const pb::Join& join) {
  const Board board(game);
  RETURN_IF_ERROR(CheckNoSite(board, join.home(), "home"));
  if (!board.state().formations.In(join.home()).empty()) {
    return Refuse("HEX_TAKEN", "there is a formation at ", board.Name(join.home())).Field("home");
  }
  RETURN_IF_ERROR(CheckRange("points", join.points(), 1, LargestFormation(board)));
  return CheckNameIsFree(game, "seat", join.name());
}

void OfferJoin(const GameView& game, const pb::Join&, FormBuilder& form) {
  const Board board(game);
  form.Range("points", 1, LargestFormation(board));
  form.EveryChoice({{"home", board.atlas().map().All()}});
}

void Join(GameUpdate& update, const pb::Join& join) {
  const std::string seat = NewSeatId(update, join.name());
  pb::Settings changed = Board(update).rules();
  *changed.add_realms() = Make<pb::Realm>({.id = seat, .race = join.race(), .home = join.home()});
  update.AddSeat(seat, join.name(), &changed);
  FoundRealm(update, seat);
  PutOnMap(update, Make<pb::GivenFormation>({.seat = seat,
                                             .name = "The Host of " + join.name(),
                                             .points = join.points(),
                                             .leader = pb::RANK_GENERAL}));
  update.SeatJoined(seat);
  if (Board(update).state().phase == pb::PHASE_PLANS) {
    orders::Orders::In(update).Ask(update, orders::pb::STEP_TURN, {seat});
  }
}

}  // namespace

std::vector<Verb> AdditionVerbs() {
  std::vector<Verb> verbs = {Override(CheckAddArmy, AddArmy, OfferAddArmy),
                             Override(CheckAddTerritory, AddTerritory, OfferAddTerritory)};
  for (Verb& verb : verbs) verb.available = CheckMayPlace;
  verbs.push_back(VerbOf<pb::Join>{.giver = v1::GIVER_REFEREE,
                                   .available = CheckMayJoin,
                                   .check = CheckJoin,
                                   .offer = OfferJoin,
                                   .perform = Join});
  return verbs;
}

}  // namespace muster::rules::march
