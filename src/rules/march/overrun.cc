// Overrun: a side under 300 points is eliminated with no casualty rolls, and its enemies roll
// casualties for at least 100 points between them.

#include "base/words.h"
#include "rules/kit/battles/infirmary.h"
#include "rules/kit/checks.h"
#include "rules/march/picks.h"
#include "rules/march/sections.h"

namespace muster::rules::march {
namespace {

void PayToll(Play& play, const std::string& army, int64_t chosen, int64_t lost) {
  pb::TollPaid paid;
  paid.set_army(army);
  paid.set_chosen(chosen);
  paid.set_lost(lost);
  play.Announce(paid, Transfer(lost, PointsOf(army), Counter("losses"), "losses"));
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
  SetDue(board.scene(), board.rules().days_to_choose(), overran);
}

void CountWin(Play& play, const Ids& armies) {
  const Board board(play);
  for (const std::string& army : armies) {
    const Force force = board.ForceOf(board.formation(army));
    const std::string occasion =
        absl::StrCat("overrun-", force.at, "-turn-", play.turn(), "-day-", board.state().day);
    for (const Module* module : play.parts().modules()) module->Overran(play, force, occasion);
  }
}

void OverrunHex(Play& play, const std::string& hex) {
  const Board board(play);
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
  play.Announce(overran);

  for (const Team& team : small) {
    for (const std::string& army : board.ArmiesIn(hex, team)) Destroy(play, army, pb::FATE_OVERRUN);
  }
  // One small side against several large ones is no battle, for experience or exhaustion.
  if (small.size() == 1 && large.size() > 1) return;
  for (const Team& team : large) CountWin(play, board.ArmiesIn(hex, team));
  if (small.size() == 1) CountBattle(play, board.ArmiesIn(hex, large.front()));
}

// Choosing the losses.

absl::Status CheckAnyToll(const Scene& scene) {
  if (std::ranges::count(Board(scene).state().tolls, scene.seat(), &Toll::seat) > 0) {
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
  RETURN_IF_ERROR(OwnForce(board.scene(), army).status());
  const Formation& formation = board.formation(army);
  if (const Toll* toll = TollOn(board, formation))
    return Choose(board, formation, wanted, toll->picks);
  return Refuse("NO_TOLL", "nothing is owed at ", board.Name(formation.at))
      .Rule(kOverrunRule)
      .Field("army");
}

absl::Status CheckTakeLosses(const Scene& scene, const pb::TakeLosses& take) {
  return LossesOf(Board(scene), take.army(), WantedIn(take)).status();
}

void OfferTakeLosses(const Scene& scene, const pb::TakeLosses& so_far, Offer& form) {
  const Board board(scene);
  for (const Toll& toll : board.state().tolls) {
    if (toll.seat != scene.seat()) continue;
    for (const Formation* formation : board.FormationsIn(toll.hex, {toll.seat})) {
      const Judge judge = [&](const Wanted& wanted) {
        return LossesOf(board, formation->id, wanted).status();
      };
      pb::TakeLosses take;
      take.set_army(formation->id);
      form.Option(take, CheckAnyPick(board, *formation, WantedIn(so_far), judge),
                  {.cost = Count(Shortfall(board, toll), "point") + " owed"});
      if (formation->id == so_far.army())
        OfferPick(board, *formation, WantedIn(so_far), judge, form);
    }
  }
}

std::optional<Question> TollOwed(const Scene& scene, const pb::TakeLosses& take) {
  const Board board(scene);
  if (!board.HasFormation(take.army())) return std::nullopt;
  const Toll* toll = TollOn(board, board.formation(take.army()));
  if (toll == nullptr) return std::nullopt;
  const int day = board.state().day;
  return Question{absl::StrCat(scene.turn(), " ", day, " ", toll->hex, " ", toll->points),
                  absl::StrCat(Count(toll->points, "point"), " owed for the overrun at ",
                               board.Name(toll->hex), " on day ", day, " of turn ", scene.turn())};
}

// Nothing is rolled until the toll is met, so that no model is put up twice.
void TakeLosses(Play& play, const pb::TakeLosses& take) {
  const Board board(play);
  pb::TollListed listed;
  *listed.mutable_pick() = LossesOf(board, take.army(), WantedIn(take)).value().Stored();
  play.Confide(play.seat(), listed);
  const Toll toll = *TollOn(board, board.formation(take.army()));
  if (Shortfall(board, toll) > 0) return;
  for (const Formation* payer : board.FormationsIn(toll.hex, {toll.seat})) {
    if (PutUpBy(toll, *payer) == 0) continue;
    const std::string occasion = absl::StrCat("toll-", payer->tolls_paid + 1);
    PayToll(play, payer->id, PutUpBy(toll, *payer),
            RollCasualties(play, occasion, *payer, toll.picks));
  }
}

}  // namespace

std::vector<Verb> OverrunVerbs() {
  return {VerbOf<pb::TakeLosses>{.secrecy = Secrecy::kCommand,
                                 .open = CheckAnyToll,
                                 .check = CheckTakeLosses,
                                 .offer = OfferTakeLosses,
                                 .answers = TollOwed,
                                 .perform = TakeLosses}};
}

void MakeOverruns(Play& play) {
  const Board board(play);
  if (!board.rules().overrun().on()) return;
  for (const std::string& hex : board.HexesToFightFor()) OverrunHex(play, hex);
  if (play.parts().Find<battles::Infirmary>() == nullptr) PayTollsOutright(play);
}

// With no models to roll for, the points come off the largest formations.
void PayTollsOutright(Play& play) {
  const Board board(play);
  for (Toll toll : std::vector(board.state().tolls)) {
    std::vector<const Formation*> payers = board.FormationsIn(toll.hex, {toll.seat});
    std::ranges::stable_sort(payers, std::greater(),
                             [&](const Formation* payer) { return board.Points(*payer); });
    for (const Formation* payer : payers) {
      const int64_t points = std::min(toll.points, board.Points(*payer));
      if (points > 0) PayToll(play, payer->id, points, points);
      toll.points -= points;
    }
  }
}

}  // namespace muster::rules::march
