// Overrun: a side under 300 points is eliminated with no casualty rolls, and its enemies roll
// casualties for at least 100 points between them.

#include "rules/kit/hooks/casualty_rules.h"
#include "rules/kit/verbs/checks.h"
#include "rules/march/picks.h"
#include "rules/march/rules.h"
#include "text/english.h"

namespace muster::rules::march {
namespace {

void PayToll(GameUpdate& update, const std::string& army, int64_t chosen, int64_t lost) {
  update.EmitPublic(Make<pb::TollPaid>({.army = army, .chosen = chosen, .lost = lost}),
                    Transfer(lost, ArmyAccount(army), CounterAccount("losses"), "losses"));
}

// Each side has an equal share, and so has each player on it.
void ShareToll(const Board& board, const std::vector<Team>& victors, pb::Overran& overran) {
  for (const Team& team : victors) {
    const int64_t share = board.rules().overrun().toll() / std::ssize(victors) / std::ssize(team);
    if (share == 0) continue;
    for (const std::string& seat : team) {
      pb::Toll& toll = *overran.add_tolls();
      toll.set_seat(seat);
      toll.set_points(std::min(share, board.PointsIn(overran.hex(), {seat})));
    }
  }
  SetDue(board.game(), board.rules().days_to_choose(), overran);
}

void CountWin(GameUpdate& update, const Ids& armies) {
  const Board board(update);
  for (const std::string& army : armies) {
    const ArmyInfo info = board.InfoOf(board.formation(army));
    const std::string occasion =
        absl::StrCat("overrun-", info.at, "-turn-", update.turn(), "-day-", board.state().day);
    for (const Module* module : update.hooks().modules) module->Overran(update, info, occasion);
  }
}

void OverrunHex(GameUpdate& update, const std::string& hex) {
  const Board board(update);
  const pb::Overrun& rules = board.rules().overrun();
  std::vector<Team> small;
  std::vector<Team> large;
  pb::Overran overran;
  overran.set_hex(hex);
  for (const Team& team : board.TeamsIn(hex)) {
    const bool is_small = board.PointsIn(hex, team) < rules.below();
    (is_small ? small : large).push_back(team);
    (is_small ? overran.mutable_victims() : overran.mutable_victors())
        ->Add(team.begin(), team.end());
  }
  if (small.empty()) return;
  if (small.size() == 1 && board.PointsIn(hex, small.front()) >= rules.harmless_below()) {
    ShareToll(board, large, overran);
  }
  update.EmitPublic(overran);

  for (const Team& team : small) {
    for (const std::string& army : board.ArmiesIn(hex, team))
      Destroy(update, army, pb::FATE_OVERRUN);
  }
  // One small side against several large ones is no battle, for experience or exhaustion.
  if (small.size() == 1 && large.size() > 1) return;
  for (const Team& team : large) CountWin(update, board.ArmiesIn(hex, team));
  if (small.size() == 1) CountBattle(update, board.ArmiesIn(hex, large.front()));
}

// Choosing the losses.

absl::Status CheckAnyToll(const GameView& game) {
  if (std::ranges::count(Board(game).state().tolls, game.seat(), &Toll::seat) > 0) {
    return absl::OkStatus();
  }
  return Refuse("NO_TOLL", "you owe no losses for an overrun").Rule(kOverrunRule);
}

// Null if nothing is owed where it stands.
const Toll* TollOn(const Board& board, const Formation& formation) {
  const auto toll = std::ranges::find_if(board.state().tolls, [&](const Toll& some) {
    return some.hex == formation.at && some.seat == formation.seat;
  });
  return toll == board.state().tolls.end() ? nullptr : &*toll;
}

int64_t PutUpBy(const Toll& toll, const Formation& formation) {
  int64_t points = 0;
  for (const Pick& pick : toll.picks) points += pick.army == formation.id ? pick.points : 0;
  return points;
}

int64_t Shortfall(const Board& board, const Toll& toll) {
  int64_t points = toll.points;
  for (const Formation* payer : board.FormationsIn(toll.hex, {toll.seat}))
    points -= PutUpBy(toll, *payer);
  return points;
}

absl::StatusOr<Pick> LossesOf(const Board& board, const std::string& army, const Wanted& wanted) {
  RETURN_IF_ERROR(OwnArmy(board.game(), army).status());
  const Formation& formation = board.formation(army);
  if (const Toll* toll = TollOn(board, formation))
    return Choose(board, formation, wanted, toll->picks);
  return Refuse("NO_TOLL", "nothing is owed at ", board.Name(formation.at))
      .Rule(kOverrunRule)
      .Field("army");
}

absl::Status CheckTakeLosses(const GameView& game, const pb::TakeLosses& take) {
  return LossesOf(Board(game), take.army(), WantedIn(take)).status();
}

void OfferTakeLosses(const GameView& game, const pb::TakeLosses& so_far, FormBuilder& form) {
  const Board board(game);
  for (const Toll& toll : board.state().tolls) {
    if (toll.seat != game.seat()) continue;
    for (const Formation* formation : board.FormationsIn(toll.hex, {toll.seat})) {
      const Judge judge = [&](const Wanted& wanted) {
        return LossesOf(board, formation->id, wanted).status();
      };
      form.Option(Make<pb::TakeLosses>({.army = formation->id}),
                  CheckAnyPick(board, *formation, WantedIn(so_far), judge),
                  {.cost = Count(Shortfall(board, toll), "point") + " owed"});
      if (formation->id == so_far.army())
        OfferPick(board, *formation, WantedIn(so_far), judge, form);
    }
  }
}

std::optional<Question> TollOwed(const GameView& game, const pb::TakeLosses& take) {
  const Board board(game);
  if (!board.HasFormation(take.army())) return std::nullopt;
  const Toll* toll = TollOn(board, board.formation(take.army()));
  if (toll == nullptr) return std::nullopt;
  const int day = board.state().day;
  return Question{absl::StrCat(game.turn(), " ", day, " ", toll->hex, " ", toll->points),
                  absl::StrCat(Count(toll->points, "point"), " owed for the overrun at ",
                               board.Name(toll->hex), " on day ", day, " of turn ", game.turn())};
}

// Nothing is rolled until the toll is met, so that no model is put up twice.
void TakeLosses(GameUpdate& update, const pb::TakeLosses& take) {
  const Board board(update);
  pb::TollListed listed;
  *listed.mutable_pick() = LossesOf(board, take.army(), WantedIn(take)).value().Stored();
  update.EmitPrivate(update.seat(), listed);
  const Toll toll = *TollOn(board, board.formation(take.army()));
  if (Shortfall(board, toll) > 0) return;
  for (const Formation* payer : board.FormationsIn(toll.hex, {toll.seat})) {
    if (PutUpBy(toll, *payer) == 0) continue;
    const std::string occasion = absl::StrCat("toll-", payer->tolls_paid + 1);
    PayToll(update, payer->id, PutUpBy(toll, *payer),
            RollCasualties(update, occasion, *payer, toll.picks));
  }
}

}  // namespace

std::vector<Verb> OverrunVerbs() {
  return {VerbOf<pb::TakeLosses>{.secrecy = Secrecy::kCommand,
                                 .available = CheckAnyToll,
                                 .check = CheckTakeLosses,
                                 .offer = OfferTakeLosses,
                                 .answers = TollOwed,
                                 .perform = TakeLosses}};
}

void MakeOverruns(GameUpdate& update) {
  const Board board(update);
  if (!board.rules().overrun().on()) return;
  for (const std::string& hex : board.HexesToFightFor()) OverrunHex(update, hex);
  if (update.hooks().casualty_rules == nullptr) PayTollsOutright(update);
}

// With no models to roll for, the points come off the largest formations.
void PayTollsOutright(GameUpdate& update) {
  const Board board(update);
  for (Toll toll : std::vector(board.state().tolls)) {
    std::vector<const Formation*> payers = board.FormationsIn(toll.hex, {toll.seat});
    std::ranges::stable_sort(payers, std::greater(),
                             [&](const Formation* payer) { return board.Points(*payer); });
    for (const Formation* payer : payers) {
      const int64_t points = std::min(toll.points, board.Points(*payer));
      if (points > 0) PayToll(update, payer->id, points, points);
      toll.points -= points;
    }
  }
}

}  // namespace muster::rules::march
