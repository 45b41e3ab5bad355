#include "rules/kit/scenario.h"

#include "base/names.h"
#include "base/status.h"
#include "base/words.h"
#include "muster/limits.h"
#include "rules/kit/aggression.h"
#include "rules/kit/battles/battles.h"

namespace muster::rules {
namespace {

absl::Status CheckHasBattles(const Scene& scene) {
  if (scene.parts().Find<battles::Battles>() != nullptr) return absl::OkStatus();
  return Refuse("NO_BATTLE", "this game has no battles to play as scenarios");
}

absl::StatusOr<const battles::Battle*> BattleToPlay(const Scene& scene, const std::string& typed) {
  RETURN_IF_ERROR(CheckHasBattles(scene));
  RETURN_IF_ERROR(battles::CheckAnyBattle(scene));
  const absl::StatusOr<Name> name = scene.Match("battle", typed);
  if (!name.ok()) return Refusal(name.status()).Field("battle");
  const battles::Battle& battle = battles::Battles::In(scene).Get(name->id);
  if (!battle.decided()) return &battle;
  return Refuse("BATTLE_DECIDED", TitleOf(scene, battle), " is decided").Field("battle");
}

// As the public battle sheet counts the army, or else as the books do.
int64_t PointsBrought(const Scene& scene, const Sheet& sheet, const std::string& army) {
  for (const SheetLine& line : sheet) {
    if (line.item == army && line.points && line.audience.everyone()) return *line.points;
  }
  return scene.Balance(PointsOf(army));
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

std::vector<battles::Side> AttackersFirst(const Scene& scene, const battles::Battle& battle) {
  std::vector<battles::Side> sides = battle.sides;
  if (const auto* host = scene.parts().Find<Aggression>()) {
    const std::string attacker = host->AttackerIn(scene, battle);
    std::ranges::stable_partition(
        sides, [&](const battles::Side& side) { return battle.Together(side.seat, attacker); });
  }
  return sides;
}

}  // namespace

absl::StatusOr<std::string> BattleIdIn(const Scene& scene, const std::string& typed) {
  RETURN_IF_ERROR(CheckHasBattles(scene));
  const absl::StatusOr<Name> open = scene.Match("battle", typed);
  if (open.ok()) return open->id;
  if (!absl::IsNotFound(open.status())) return Refusal(open.status()).Field("battle");
  const auto past = battles::Battles::In(scene).state().past.items();
  for (auto battle = past.rbegin(); battle != past.rend(); ++battle) {
    if (SameName(typed, battle->id) || SameName(typed, battle->place) ||
        SameName(typed, scene.host().PlaceName(battle->place))) {
      return battle->id;
    }
  }
  return Refusal(open.status()).Field("battle").Try("muster table battles");
}

absl::StatusOr<Engagement> EngagementIn(const Scene& scene, const std::string& typed) {
  ASSIGN_OR_RETURN(const battles::Battle* battle, BattleToPlay(scene, typed));
  Engagement engagement{.fixture = {.battle = battle->id,
                                    .game = battle->FirstUncounted(),
                                    .parties = LineupsOf(*battle)},
                        .title = TitleOf(scene, *battle)};
  Sheet sheet;
  scene.host().Brief(scene, *battle, sheet);
  std::set<std::string> taken;
  for (const battles::Side& leader : AttackersFirst(scene, *battle)) {
    Engagement::Party party;
    std::vector<std::string> names;
    for (const battles::Side& side : battle->sides) {
      if (!battle->Together(leader.seat, side.seat) || !taken.insert(side.seat).second) continue;
      names.push_back(scene.NameOf(side.seat));
      for (const std::string& army : side.armies) {
        party.armies.push_back({army, side.seat, PointsBrought(scene, sheet, army)});
      }
    }
    party.name = Listed(names);
    if (party.name.size() > limits::kNameBytes) party.name = names.front();
    if (!party.armies.empty()) engagement.parties.push_back(std::move(party));
  }
  return engagement;
}

absl::StatusOr<v1::Order> ReportIn(const Scene& scene, const Outcome& outcome,
                                   const Arguments& more) {
  ASSIGN_OR_RETURN(const battles::Battle* battle, BattleToPlay(scene, outcome.fixture.battle));
  if (battle->FirstUncounted() != outcome.fixture.game) {
    return Refuse("OTHER_GAME", "that scenario was game ", outcome.fixture.game, " of ",
                  TitleOf(scene, *battle), ", which is at game ", battle->FirstUncounted())
        .Try("muster scenario new ", battle->id);
  }
  if (LineupsOf(*battle) != outcome.fixture.parties) {
    return Refuse("OTHER_ARMIES", "that scenario was started for other armies than are now in ",
                  TitleOf(scene, *battle))
        .Try("muster scenario new ", battle->id);
  }
  bool lists_fallen = false;
  for (const v1::Argument& argument : more) {
    lists_fallen |= InGroup(argument, "fallen");
    if (InGroup(argument, "battle") || InGroup(argument, "winner") || InGroup(argument, "losses") ||
        (InGroup(argument, "game") && battle->games > 1)) {
      return Invalid("SETTLED_BY_SCENARIO", "the scenario gives ", Quoted(argument.key()))
          .Field(argument.key())
          .Try("muster do report, for a result of your own");
    }
  }

  v1::Order order;
  order.set_verb("report");
  order.set_seat(scene.seat());
  if (order.seat().empty()) {
    order.set_seat(outcome.winner.empty() ? battle->sides.front().seat : outcome.winner);
  }
  const auto add = [&](const std::string& key, const std::string& value) {
    *order.add_arguments() = MakeArgument(key, value);
  };
  add("battle", battle->id);
  if (battle->games > 1) add("game", absl::StrCat(outcome.fixture.game));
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
