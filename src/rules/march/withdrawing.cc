// Withdrawing: after each day of battle the sides secretly pick withdraw or remain.
//
// A side controls the hex sides that it came through. The first in the hex may also leave by any
// that no enemy came through, and one that has broken through may leave by any at all.

#include "rules/kit/sealed_orders/orders.h"
#include "rules/kit/verbs/checks.h"
#include "rules/march/rules.h"
#include "rules/march/terrain.h"
#include "text/english.h"

namespace muster::rules::march {
namespace {

Ids ExitsFor(const Board& board, const std::string& hex, const std::string& seat, bool through) {
  const bool first = Has(board.TeamsIn(hex).front(), seat);
  Ids exits = board.atlas().map().Neighbours(hex);
  std::erase_if(exits, [&](const std::string& exit) {
    bool ours = false;
    bool theirs = false;
    for (const Formation* formation : board.FormationsIn(hex, board.Seats())) {
      (board.system().AreEnemies(seat, formation->seat) ? theirs : ours) |=
          formation->came_from == exit;
    }
    return !(through || ours || (first && !theirs));
  });
  return exits;
}

void AddSlip(const Board& board, const std::string& hex, const std::string& seat,
             const Aftermath& aftermath, pb::SlipsAsked& asked) {
  pb::Slip& slip = *asked.add_slips();
  slip.set_hex(hex);
  slip.set_seat(seat);
  slip.set_must(Has(aftermath.repulsed, seat));
  slip.set_through(Has(aftermath.through, seat));
  for (const std::string& exit : ExitsFor(board, hex, seat, slip.through())) slip.add_exits(exit);
}

void AskForSlips(GameUpdate& update, const pb::SlipsAsked& asked) {
  update.EmitPublic(asked);
  Ids seats = Board(update).Seats();
  std::erase_if(seats, [&](const std::string& seat) {
    return std::ranges::count(asked.slips(), seat, &pb::Slip::seat) == 0;
  });
  orders::Orders::In(update).Ask(update, orders::pb::STEP_CHOICE, seats);
}

// Null unless it was in its hex when the slips were asked for, so that no one withdraws twice.
const Slip* SlipOf(const Board& board, const Formation& formation) {
  const auto slip = std::ranges::find_if(board.state().slips, [&](const Slip& some) {
    return some.hex == formation.at && some.seat == formation.seat;
  });
  const bool was_there = formation.arrived <= board.state().arrivals_at_slips;
  return slip == board.state().slips.end() || !was_there ? nullptr : &*slip;
}

// What anyone can see of whether a way out is open.
absl::Status CheckWayOut(const Board& board, const Formation& formation, const Slip& slip,
                         const std::string& to) {
  const auto refuse = [&](const char* reason, const std::string& why) {
    return Refuse(reason, why).Rule(kWithdrawingRule).Field("to");
  };
  if (!Has(slip.exits, to)) {
    return refuse("NOT_AN_EXIT", slip.exits.empty()
                                     ? formation.name + " control no side of their hex"
                                     : absl::StrCat(formation.name, " may leave only for ",
                                                    Listed(slip.exits, "or")));
  }
  if (!Pace(board, formation).CostOf(formation.at, to))
    return refuse("RIVER", "a river is in the way");
  if (board.IsLocked(to)) return refuse("IN_BATTLE", "the battle there is still to be settled");
  const bool to_the_rescue =
      slip.through && !board.FormationsIn(to, board.AllianceOf(formation.seat)).empty();
  if (board.HasEnemy(to, formation.seat) && !to_the_rescue) {
    return refuse("ENEMY_PRESENT", "enemies hold " + board.Name(to));
  }
  return CheckFits(board, formation, to);
}

absl::Status CheckExit(const Board& board, const Formation& formation, const Slip& slip,
                       const std::string& to) {
  RETURN_IF_ERROR(CheckMayLeave(board, formation));
  return CheckWayOut(board, formation, slip, to);
}

absl::Status CheckWithdrawing(const GameView& game) {
  return CheckPhase(game, pb::PHASE_WITHDRAWALS, "after a day of battle", kWithdrawingRule);
}

absl::Status CheckWithdraw(const GameView& game, const pb::Withdraw& withdraw) {
  const Board board(game);
  RETURN_IF_ERROR(OwnArmy(game, withdraw.army()).status());
  const Formation& formation = board.formation(withdraw.army());
  if (const Slip* slip = SlipOf(board, formation))
    return CheckExit(board, formation, *slip, withdraw.to());
  return Refuse("NOT_IN_BATTLE", formation.name,
                " have no battle to withdraw from, or have withdrawn")
      .Rule(kWithdrawingRule)
      .Field("army")
      .TryTyping("muster table orders");
}

void OfferWithdraw(const GameView& game, const pb::Withdraw&, FormBuilder& form) {
  const Board board(game);
  for (const Formation* formation : board.FormationsOf(game.seat())) {
    if (SlipOf(board, *formation) == nullptr) continue;
    for (const std::string& hex : board.atlas().map().Neighbours(formation->at)) {
      form.Option(Make<pb::Withdraw>({.army = formation->id, .to = hex}));
    }
  }
}

void Withdraw(GameUpdate& update, const pb::Withdraw& withdraw) {
  const Board board(update);
  const bool through = SlipOf(board, board.formation(withdraw.army()))->through;
  Move(update, withdraw.army(), withdraw.to(),
       through ? pb::GAIT_BROKE_THROUGH : pb::GAIT_WITHDREW);
}

}  // namespace

std::vector<Verb> WithdrawingVerbs() {
  return {VerbOf<pb::Withdraw>{.sealing = Sealing::kAsAChoice,
                               .available = CheckWithdrawing,
                               .check = CheckWithdraw,
                               .offer = OfferWithdraw,
                               .perform = Withdraw}};
}

Sentences March::LossesAhead(const GameView& game) const {
  const Board board(game);
  Sentences losses;
  if (state().phase == pb::PHASE_PLANS) return losses;
  for (const Formation* formation : board.FormationsOf(game.seat())) {
    const Slip* slip = state().phase == pb::PHASE_WITHDRAWALS ? SlipOf(board, *formation) : nullptr;
    if (slip != nullptr && slip->must) {
      const auto is_open = [&](const std::string& hex) {
        return CheckExit(board, *formation, *slip, hex).ok();
      };
      if (std::ranges::none_of(slip->exits, is_open))
        losses.push_back(formation->name + " have no way out, and will be eliminated.");
    } else if (board.HasEnemy(formation->at, game.seat())) {
      std::ranges::move(FatalBattle(board, *formation), std::back_inserter(losses));
    }
  }
  return losses;
}

Ids OpenExits(const Board& board, const Slip& slip) {
  Ids exits = slip.exits;
  std::erase_if(exits, [&](const std::string& hex) {
    return std::ranges::none_of(board.FormationsIn(slip.hex, {slip.seat}), [&](const auto* one) {
      return CheckWayOut(board, *one, slip, hex).ok();
    });
  });
  return exits;
}

void AskWhoWithdraws(GameUpdate& update) {
  const Board board(update);
  pb::SlipsAsked asked;
  for (const auto& [hex, aftermath] : board.state().aftermaths) {
    for (const std::string& seat : board.Seats()) {
      if (!board.FormationsIn(hex, {seat}).empty()) AddSlip(board, hex, seat, aftermath, asked);
    }
  }
  AskForSlips(update, asked);
}

// One that did not choose takes the first way out, and one that has none is eliminated.
void DriveOffTheRepulsed(GameUpdate& update) {
  const Board board(update);
  for (const Slip& slip : board.state().slips) {
    if (!slip.must) continue;
    for (const std::string& army : board.ArmiesIn(slip.hex, {slip.seat})) {
      const Formation& formation = board.formation(army);
      if (SlipOf(board, formation) == nullptr) continue;
      const auto exit = std::ranges::find_if(slip.exits, [&](const std::string& hex) {
        return CheckExit(board, formation, slip, hex).ok();
      });
      exit == slip.exits.end() ? Destroy(update, army, pb::FATE_TRAPPED)
                               : Move(update, army, *exit, pb::GAIT_WITHDREW);
    }
  }
}

// Enemies in a hex that a break-through has reached may withdraw at once.
bool AskThoseBrokenInUpon(GameUpdate& update) {
  const Board board(update);
  std::set<std::pair<std::string, std::string>> alarmed;
  for (const std::string& army : board.state().broke_through) {
    const Formation& comer = board.formation(army);
    for (const Formation* other : board.FormationsIn(comer.at, board.Seats())) {
      if (board.system().AreEnemies(comer.seat, other->seat))
        alarmed.emplace(comer.at, other->seat);
    }
  }
  pb::SlipsAsked asked;
  for (const auto& [hex, seat] : alarmed) AddSlip(board, hex, seat, {}, asked);
  if (!alarmed.empty()) AskForSlips(update, asked);
  return !alarmed.empty();
}

}  // namespace muster::rules::march
