// Battles: the sheet that the players take to the table, and what its result does to the map. They
// may be reported in any order, but take effect in the order that they arose, each with its
// retreat.

#include "rules/kit/battles/battles.h"
#include "rules/kit/battles/questions.h"
#include "rules/kit/verbs/checks.h"
#include "rules/storm/rules.h"

namespace muster::rules::storm {
namespace {

using battles::Battle;
using battles::Battles;

// Allies.

absl::Status CheckAlly(const GameView& game, const pb::FieldAlly& field) {
  const Board board(game);
  const Battle& battle = Battles::In(game).Get(field.battle());
  RETURN_IF_ERROR(OwnSide(game, battle).status());
  const pb::Ally& ally = *FindRow(board.rules().allies(), field.ally());
  if (ally.seat() != game.seat()) {
    return Refuse("NOT_YOUR_ALLY", ally.name(), " fight for ", game.NameOf(ally.seat()))
        .Rule(kBattlesRule)
        .Field("ally");
  }
  if (!board.side(game.seat()).ally.empty()) {
    return Refuse("ALLY_USED", "a side fields one ally a turn").Rule(kBattlesRule);
  }
  if (!battle.begun()) return absl::OkStatus();
  return Refuse("BATTLE_BEGUN", "an ally is fielded before the first report").Rule(kBattlesRule);
}

void OfferAlly(const GameView& game, const pb::FieldAlly&, FormBuilder& form) {
  for (const Battle& battle : Battles::In(game).open()) {
    for (const pb::Ally& ally : Board(game).rules().allies()) {
      if (ally.seat() == game.seat())
        form.Option(Make<pb::FieldAlly>({.battle = battle.id, .ally = ally.id()}));
    }
  }
}

void FieldAlly(GameUpdate& update, const pb::FieldAlly& field) {
  update.EmitPublic(Make<pb::AllyFielded>(
      {.seat = update.seat(), .battle = field.battle(), .ally = field.ally()}));
}

// The battle sheet.

SheetLine LineFor(const Board& board, const Battle& battle, const Army& army) {
  const battles::Side& attacker = battle.sides.front();
  if (army.seat == attacker.seat) return {army.seat, army.id, "Attacking", board.Points(army)};
  if (army.fit()) return {army.seat, army.id, "Defending", board.Points(army)};

  int64_t attacking = 0;
  for (const std::string& id : attacker.armies) attacking += board.Points(board.army(id));
  int64_t fielded = attacking * board.rules().unfit_percent() / 100;
  if (board.game().KeepsArmyAccounts()) fielded = std::min(fielded, board.Points(army));
  return {army.seat, army.id,
          absl::StrCat(army.status == pb::STATUS_BROKEN ? "Broken" : "Defeated",
                       ": breaks only if its general dies, ignores command penalties for "
                       "casualties, and is destroyed unless it wins"),
          fielded};
}

void AddBoonLines(const Board& board, const Battle& battle, const std::string& seat,
                  BattleSheet& sheet) {
  for (const pb::Territory& territory : board.rules().territories()) {
    if (!board.Serves(territory.id(), seat)) continue;
    const bool attacked_here = battle.place == territory.id() && battle.sides.front().seat != seat;
    for (const pb::Boon& boon : territory.boons()) {
      if (boon.when_attacked_here() && !attacked_here) continue;
      if (!boon.seat().empty() && boon.seat() != seat) continue;
      sheet.push_back({seat, "special", absl::StrCat(territory.name(), ": ", boon.text())});
    }
  }
}

// The result.

void OrderRetreat(GameUpdate& update, const battles::PastBattle& battle, const std::string& seat,
                  bool defeated) {
  for (const Army* army : Board(update).ArmiesIn(battle.place, seat)) {
    update.EmitPublic(
        Make<pb::RetreatOrdered>({.army = army->id, .battle = battle.id, .defeated = defeated}));
  }
}

// Each attacker goes back the way that it came, or else retreats in good order.
void CallOff(GameUpdate& update, const battles::PastBattle& battle) {
  const Board board(update);
  const std::string& attacker = battle.sides.front().seat;
  for (const Army* army : board.ArmiesIn(battle.place, attacker)) {
    const std::string& back = army->came_from;
    if (back.empty() || board.HasEnemyArmy(back, attacker) || !board.HasRoom(back, attacker))
      continue;
    update.EmitPublic(Make<pb::PositionSet>({.army = army->id, .at = back}));
  }
  OrderRetreat(update, battle, attacker, /*defeated=*/false);
}

void Settle(GameUpdate& update, const std::string& id) {
  const Board board(update);
  const battles::PastBattle battle = Battles::In(update).Count(update, id);
  if (battle.is_void()) return CallOff(update, battle);
  const std::string& attacker = battle.sides.front().seat;
  const std::string& defender = battle.sides.back().seat;
  const std::vector<const Army*> defenders = board.ArmiesIn(battle.place, defender);
  const bool all_unfit = std::ranges::none_of(defenders, &Army::fit);

  DestroySpentArmies(update);
  for (const Army* army : defenders) {
    if (army->fit() || army->destroyed()) continue;
    battle.winner == defender ? Restore(update, *army) : Destroy(update, *army, pb::DOOM_OVERRUN);
  }

  if (!battle.winner.empty() || all_unfit) {
    TakeTerritory(update, battle.place, battle.winner.empty() ? attacker : battle.winner);
  }
  CheckAnnihilation(update);
  if (update.ended()) return;

  if (!battle.winner.empty()) {
    OrderRetreat(update, battle, board.EnemyOf(battle.winner), /*defeated=*/true);
  } else if (board.HasEnemyArmy(battle.place, attacker)) {
    OrderRetreat(update, battle, attacker, /*defeated=*/false);
  }
}

void OpenBattles(GameUpdate& update) {
  const Board board(update);
  const Battles& battles = Battles::In(update);
  for (const Contest& contest : board.state().contests) {
    if (std::ranges::count(battles.open(), contest.territory, &Battle::place) > 0) continue;
    std::vector<battles::Side> sides = {{contest.attacker}, {board.EnemyOf(contest.attacker)}};
    for (battles::Side& side : sides) {
      for (const Army* army : board.ArmiesIn(contest.territory, side.seat)) {
        side.armies.push_back(army->id);
      }
    }
    battles.Open(update, contest.territory, sides);
  }
}

}  // namespace

std::vector<Verb> FightingVerbs() {
  return {VerbOf<pb::FieldAlly>{.available = battles::CheckAnyBattle,
                                .check = CheckAlly,
                                .offer = OfferAlly,
                                .answers = battles::NamedBattle,
                                .perform = FieldAlly}};
}

void Storm::AddToBattleSheet(const GameView& game, const Battle& battle, BattleSheet& sheet) const {
  const Board board(game);
  for (const auto& [seat, armies, team] : battle.sides) {
    for (const std::string& army : armies)
      sheet.push_back(LineFor(board, battle, board.army(army)));
    const Faction& side = board.side(seat);
    if (side.ally_battle == battle.id) {
      sheet.push_back({seat, "ally", AllyName(board, side.ally) + ", in place of its army"});
    }
    for (const std::string& hero : side.absent_heroes) {
      sheet.push_back({seat, "assassination", hero + " misses this battle"});
    }
    AddBoonLines(board, battle, seat, sheet);
  }
}

Progress FightOn(GameUpdate& update) {
  const Board board(update);
  MakeForcedRetreats(update);
  if (update.ended() || !board.state().retreats.empty()) return Progress::kWaiting;
  if (board.state().contests.empty()) return Progress::kDone;
  // The sheets must be whole before anyone plays.
  for (const auto& [seat, side] : board.state().sides) {
    if (side.heroes_to_name > 0) return Progress::kWaiting;
  }
  OpenBattles(update);
  // A battle that is carried over holds up neither the turn nor the battles that arose after it.
  const std::vector<Battle>& open = Battles::In(update).open();
  const auto first = std::ranges::find_if(open, [&](const Battle& battle) {
    return battle.decided() || battle.carried_in < update.turn();
  });
  if (first == open.end()) return Progress::kDone;
  if (!first->decided()) return Progress::kWaiting;
  Settle(update, std::string(first->id));
  return Progress::kMoreToDo;
}

}  // namespace muster::rules::storm
