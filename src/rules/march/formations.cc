// Making and losing formations, within the limits on their size and number.

#include "base/name_lookup.h"
#include "rules/kit/battles/battles.h"
#include "rules/kit/hooks/casualty_rules.h"
#include "rules/kit/map/armies.h"
#include "rules/kit/verbs/checks.h"
#include "rules/march/rules.h"
#include "text/english.h"

namespace muster::rules::march {

int64_t MostFormations(const pb::Settings& rules) {
  constexpr int64_t kWithNoLimits = 100;
  if (!rules.limits().on()) return kWithNoLimits;
  return std::min(kWithNoLimits, rules.points_limit() / rules.limits().points_for_formation());
}

absl::Status CheckNewFormation(const Board& board, const std::string& name) {
  RETURN_IF_ERROR(CheckLabel("name", name));
  const int64_t most = MostFormations(board.rules());
  if (std::ssize(board.FormationsOf(board.game().seat())) < most) return absl::OkStatus();
  return Refuse("TOO_MANY_FORMATIONS", "a player may have ", Count(most, "formation"),
                ", garrisons included")
      .Rule(kLimitsRule);
}

int64_t LargestOf(const Board& board, const Formation& formation) {
  const pb::Limits& limits = board.rules().limits();
  return formation.garrison && limits.on() ? std::min(limits.garrison(), board.system().ArmyLimit())
                                           : board.system().ArmyLimit();
}

absl::Status CheckSize(const std::string& name, int64_t points, int64_t largest) {
  if (points <= largest) return absl::OkStatus();
  return Refuse("FORMATION_FULL", name, " would have ", Count(points, "point"), ", and may have ",
                Grouped(largest))
      .Rule(kFormationsRule);
}

absl::Status CheckFits(const Board& board, const Formation& formation, const std::string& hex) {
  if (board.Fits(formation, hex)) return absl::OkStatus();
  return Refuse("HEX_FULL", "a player may have ", Count(board.rules().hex_limit(), "point"), " at ",
                board.Name(hex))
      .Rule(kFormationsRule);
}

int64_t March::ArmyLimit() const { return settings().sizes().rbegin()->up_to(); }

int64_t March::LimitOf(const GameView& game, const std::string& army) const {
  const Board board(game);
  const Formation& formation = board.formation(army);
  const int64_t others = board.PointsIn(formation.at, {formation.seat}) - board.Points(formation);
  return std::min(LargestOf(board, formation), settings().hex_limit() - others);
}

absl::StatusOr<const Formation*> FreeFormation(const Board& board, const std::string& id) {
  RETURN_IF_ERROR(OwnArmy(board.game(), id).status());
  RETURN_IF_ERROR(battles::CheckNotFighting(board.game(), id));
  return &board.formation(id);
}

std::string NewFormationId(const Board& board, const std::string& seat, const std::string& name) {
  std::string id = IdFrom(name);
  if (id.starts_with(seat + "-")) id.erase(0, seat.size() + 1);
  return SeatedId(board.game(), seat, id, [&](const std::string& wanted) {
    return board.state().formations.EverHad(wanted);
  });
}

void Destroy(GameUpdate& update, const std::string& id, pb::Fate fate) {
  // Its models get no casualty roll, but are replaced like any others.
  const auto* casualty_rules = update.hooks().casualty_rules;
  if (casualty_rules != nullptr && fate != pb::FATE_SPENT && fate != pb::FATE_DISBANDED) {
    casualty_rules->WipeOut(update, "wiped-out", update.map().FindArmy(id).value());
  }
  DestroyArmy(update, id, Make<pb::FormationDestroyed>({.army = id, .fate = fate}));
}

void DestroySpentFormations(GameUpdate& update) {
  for (const std::string& id : SpentArmies(update)) Destroy(update, id, pb::FATE_SPENT);
}

// One that the sewers have emptied stays in its battle until that is settled.
bool March::MayBeEmpty(const GameView& game, const std::string& army) const {
  return battles::Battles::In(game).Fighting(army) != nullptr;
}

// Founding a formation from replacements.

std::string March::Home(const GameView& game) const { return state().realms.at(game.seat()).home; }

std::optional<int64_t> March::RoomAtHome(const GameView& game) const {
  const int64_t there = Board(game).PointsIn(Home(game), {game.seat()});
  return std::min(ArmyLimit(), settings().hex_limit() - there);
}

absl::Status March::CheckNewArmy(const GameView& game, const std::string& name,
                                 int64_t points) const {
  const Board board(game);
  const std::string home = Home(game);
  if (points == 0) {
    return Refuse("NO_REPLACEMENTS", "no replacements are ready at ", PlaceName(home),
                  " that there is room for")
        .TryTyping("muster table replacements");
  }
  if (OwnerOf(home) != game.seat() || board.HasEnemy(home, game.seat()) || board.IsLocked(home)) {
    return Refuse("CONTESTED", PlaceName(home), " is not held in peace").Rule(kFormationsRule);
  }
  return CheckNewFormation(board, name);
}

std::string March::CreateArmy(GameUpdate& update, const std::string& name) const {
  const auto formed =
      Make<pb::FormationFormed>({.army = NewFormationId(Board(update), update.seat(), name),
                                 .name = name,
                                 .seat = update.seat(),
                                 .at = Home(update),
                                 .race = FindRow(settings().realms(), update.seat())->race()});
  update.EmitPublic(formed);
  return formed.army();
}

}  // namespace muster::rules::march
