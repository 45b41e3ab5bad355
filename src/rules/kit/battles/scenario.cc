#include "rules/kit/battles/scenario.h"

#include <ranges>

#include "base/name_lookup.h"
#include "base/status.h"
#include "muster/limits.h"
#include "rules/kit/battles/battles.h"
#include "text/english.h"

namespace muster::rules {
namespace {

absl::Status CheckHasBattles(const GameView& game) {
  if (game.parts().Find<battles::Battles>() != nullptr) return absl::OkStatus();
  return Refuse("NO_BATTLE", "this game has no battles to play as scenarios");
}

absl::StatusOr<const battles::Battle*> BattleToPlay(const GameView& game,
                                                    const std::string& typed) {
  RETURN_IF_ERROR(CheckHasBattles(game));
  RETURN_IF_ERROR(battles::CheckAnyBattle(game));
  const absl::StatusOr<Name> name = game.Match("battle", typed);
  if (!name.ok()) return Refusal(name.status()).Field("battle");
  const battles::Battle& battle = battles::Battles::In(game).Get(name->id);
  if (battles::AreGames(game)) {
    return Refuse("NO_ARMIES", "a scenario is set up from armies, and ", TitleOf(game, battle),
                  " has none")
        .Field("battle")
        .TryTyping("playing it, and then muster do report");
  }
  if (!battle.decided()) return &battle;
  return Refuse("BATTLE_DECIDED", TitleOf(game, battle), " is decided").Field("battle");
}

// As the public battle sheet counts the army, or else as the books do.
int64_t PointsBrought(const GameView& game, const BattleSheet& sheet, const std::string& army) {
  for (const SheetLine& line : sheet) {
    if (line.item == army && line.points && line.audience.everyone()) return *line.points;
  }
  return game.Balance(ArmyAccount(army));
}

bool InGroup(const v1::Argument& argument, const char* group) {
  return SameName(argument.key().substr(0, argument.key().find('.')), group);
}

std::set<Lineup> LineupsOf(const battles::Battle& battle) {
  std::set<Lineup> parties;
  for (const battles::Side& leader : battle.sides) {
    Lineup party;
    for (const battles::Side& side : battle.sides) {
      if (!battle.Together(leader.seat, side.seat)) continue;
      for (const std::string& army : side.armies) party[army] = side.seat;
    }
    if (!party.empty()) parties.insert(std::move(party));
  }
  return parties;
}

std::vector<battles::Side> AttackersFirst(const GameView& game, const battles::Battle& battle) {
  const std::string attacker = game.hooks().battle_rules->AttackerIn(game, battle);
  std::vector<battles::Side> sides = battle.sides;
  std::ranges::stable_partition(
      sides, [&](const battles::Side& side) { return battle.Together(side.seat, attacker); });
  return sides;
}

}  // namespace

absl::StatusOr<std::string> BattleIdIn(const GameView& game, const std::string& typed) {
  RETURN_IF_ERROR(CheckHasBattles(game));
  const absl::StatusOr<Name> open = game.Match("battle", typed);
  if (open.ok()) return open->id;
  if (!absl::IsNotFound(open.status())) return Refusal(open.status()).Field("battle");
  const auto past = battles::Battles::In(game).state().past.items();
  for (const battles::PastBattle& battle : std::views::reverse(past)) {
    if (SameName(typed, battle.id) || SameName(typed, battle.place) ||
        SameName(typed, game.map().PlaceName(battle.place))) {
      return battle.id;
    }
  }
  return Refusal(open.status()).Field("battle").TryTyping("muster table battles");
}

absl::StatusOr<BattleSetup> BattleSetupIn(const GameView& game, const std::string& typed) {
  ASSIGN_OR_RETURN(const battles::Battle* battle, BattleToPlay(game, typed));
  BattleSetup setup{.ref = {.battle = battle->id,
                            .game = battle->FirstUncounted(),
                            .parties = LineupsOf(*battle)},
                    .title = TitleOf(game, *battle)};
  BattleSheet sheet;
  game.hooks().battle_rules->AddToBattleSheet(game, *battle, sheet);
  std::set<std::string> taken;
  for (const battles::Side& leader : AttackersFirst(game, *battle)) {
    BattleSetup::Party party;
    std::vector<std::string> names;
    for (const battles::Side& side : battle->sides) {
      if (!battle->Together(leader.seat, side.seat) || !taken.insert(side.seat).second) continue;
      names.push_back(game.NameOf(side.seat));
      for (const std::string& army : side.armies) {
        party.armies.push_back({army, side.seat, PointsBrought(game, sheet, army)});
      }
    }
    party.name = Listed(names);
    if (party.name.size() > limits::kNameBytes) party.name = names.front();
    if (!party.armies.empty()) setup.parties.push_back(std::move(party));
  }
  return setup;
}

absl::StatusOr<v1::Order> ReportIn(const GameView& game, const Outcome& outcome,
                                   const Arguments& more) {
  ASSIGN_OR_RETURN(const battles::Battle* battle, BattleToPlay(game, outcome.ref.battle));
  if (battle->FirstUncounted() != outcome.ref.game) {
    return Refuse("OTHER_GAME", "that scenario was game ", outcome.ref.game, " of ",
                  TitleOf(game, *battle), ", which is at game ", battle->FirstUncounted())
        .TryTyping("muster scenario new ", battle->id);
  }
  if (LineupsOf(*battle) != outcome.ref.parties) {
    return Refuse("OTHER_ARMIES", "that scenario was started for other armies than are now in ",
                  TitleOf(game, *battle))
        .TryTyping("muster scenario new ", battle->id);
  }
  bool lists_fallen = false;
  for (const v1::Argument& argument : more) {
    lists_fallen |= InGroup(argument, "fallen");
    if (InGroup(argument, "battle") || InGroup(argument, "winner") || InGroup(argument, "losses") ||
        (InGroup(argument, "game") && battle->games > 1)) {
      return Invalid("SETTLED_BY_SCENARIO", "the scenario gives ", Quoted(argument.key()))
          .Field(argument.key())
          .TryTyping("muster do report, for a result of your own");
    }
  }

  v1::Order order;
  order.set_verb("report");
  order.set_seat(game.seat());
  if (order.seat().empty()) {
    order.set_seat(outcome.winner.empty() ? battle->sides.front().seat : outcome.winner);
  }
  const auto add = [&](const std::string& key, const std::string& value) {
    *order.add_arguments() = MakeArgument(key, value);
  };
  add("battle", battle->id);
  if (battle->games > 1) add("game", absl::StrCat(outcome.ref.game));
  add("winner", outcome.winner.empty() ? battles::kDraw : outcome.winner);
  const battles::Side* own = battle->SideOf(order.seat());
  int row = 0;
  for (const auto& [army, points] : outcome.losses) {
    // A side's list of fallen gives its own losses.
    const bool listed = lists_fallen && own != nullptr && std::ranges::count(own->armies, army) > 0;
    if (points == 0 || listed) continue;
    add(RowKey("losses", row, "army"), army);
    add(RowKey("losses", row++, "points"), absl::StrCat(points));
  }
  order.mutable_arguments()->MergeFrom(more);
  return order;
}

}  // namespace muster::rules
