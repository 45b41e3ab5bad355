// A force has a general and is worth up to `force_points`. Each seat starts with a ready-made one,
// and may file its own until it deploys. Lists are open, since everyone sees the score.

#include "absl/strings/strip.h"
#include "base/name_lookup.h"
#include "base/status.h"
#include "muster/limits.h"
#include "rules/ambush/rules.h"
#include "rules/kit/verbs/checks.h"
#include "rules/kit/view/builders.h"
#include "text/english.h"

namespace muster::rules::ambush {
namespace {

constexpr int kMostStands = 12;
constexpr int kMostInAForce = 80;

int CountOf(const pb::Listing& line) { return line.has_count() ? line.count() : 1; }

bool ListsTroops(const pb::Listing& line) {
  return line.type() != pb::TYPE_UNSPECIFIED && line.type() != pb::TYPE_CHARACTER;
}

int MostStandsOf(const pb::Listing& line) {
  return line.type() == pb::TYPE_CHARACTER ? 1 : kMostStands;
}

absl::Status CheckLine(const pb::Listing& line, const std::string& key) {
  RETURN_IF_ERROR(CheckLabel(key + "name", line.name()));
  if (line.type() == pb::TYPE_UNSPECIFIED || !pb::Type_IsValid(line.type())) {
    return Invalid("MISSING_FIELD", line.name(), " needs a type").Field(key + "type");
  }
  RETURN_IF_ERROR(CheckRange(key + "stands", line.stands(), 1, MostStandsOf(line)));
  RETURN_IF_ERROR(CheckRange(key + "points", line.points(), 1, limits::kPoints));
  return CheckRange(key + "count", CountOf(line), 1, kMostInAForce);
}

pb::Force ForceOf(const GameView& game, const pb::FileForce& list) {
  pb::Force force;
  force.set_id(game.seat());
  force.set_army(Board(game).force(game.seat()).army);
  force.set_general(list.general());
  force.set_general_points(list.general_points());
  *force.mutable_units() = list.units();
  return force;
}

absl::Status CheckMayFile(const GameView& game) {
  const Board board(game);
  if (board.force(game.seat()).deployed) {
    return Refuse("DEPLOYED", "a force cannot be changed once it has deployed").Rule(kForcesRule);
  }
  for (const auto& [token, pair] : board.state().tokens) {
    if (pair.seat != game.seat()) continue;
    return Refuse("OUTRIDERS_OUT", "this force has outriders on the table")
        .TryTyping("muster do recall-outrider unit=...");
  }
  return absl::OkStatus();
}

absl::Status CheckFiling(const GameView& game, const pb::FileForce& list) {
  RETURN_IF_ERROR(CheckList(ForceOf(game, list), ""));
  int64_t points = list.general_points();
  for (const pb::Listing& line : list.units()) points += line.points() * CountOf(line);
  return CheckPoints(Board(game), points);
}

// The force as it stands. Like units that were filed on one line, "Spears 1" and "Spears 2", are
// on one line again.
pb::FileForce StandingList(const GameView& game) {
  const Board board(game);
  pb::FileForce list;
  pb::Listing* last = nullptr;
  for (const Unit& unit : board.state().units) {
    if (unit.seat != game.seat()) continue;
    if (unit.general) {
      list.set_general(unit.filed_as);
      list.set_general_points(unit.points);
      continue;
    }
    if (last != nullptr && last->type() == unit.type && last->stands() == unit.full_stands &&
        last->points() == unit.points && last->flies() == unit.flies) {
      const std::string stem(last->has_count() ? last->name()
                                               : absl::StripSuffix(last->name(), " 1"));
      if ((last->has_count() || stem != last->name()) &&
          unit.filed_as == absl::StrCat(stem, " ", CountOf(*last) + 1)) {
        last->set_name(stem);
        last->set_count(CountOf(*last) + 1);
        continue;
      }
    }
    last = list.add_units();
    last->set_name(unit.filed_as);
    last->set_type(unit.type);
    last->set_stands(unit.full_stands);
    last->set_points(unit.points);
    if (unit.flies) last->set_flies(true);
  }
  return list;
}

void OfferFiling(const GameView& game, const pb::FileForce& so_far, FormBuilder& form) {
  form.StartFrom(StandingList(game), Everyone());
  // A half-filled form is unchecked, so its numbers are brought within bounds first.
  const int64_t limit = Board(game).rules().force_points();
  const auto each = [&](const pb::Listing& line) {
    return std::clamp<int64_t>(line.points(), 0, limit);
  };
  const auto many = [](const pb::Listing& line) {
    return std::clamp(CountOf(line), 1, kMostInAForce);
  };
  int64_t left = limit - std::clamp<int64_t>(so_far.general_points(), 0, limit);
  int room = kMostInAForce;
  for (const pb::Listing& line : so_far.units()) {
    left -= each(line) * many(line);
    room -= many(line);
  }
  form.Range("general_points", 1, limit - 1);
  form.Range("units", 1, left > 0 && room > 0 ? kMostInAForce : std::max(1, so_far.units_size()));
  const auto troops = std::ranges::count_if(so_far.units(), ListsTroops);
  for (int row = 0; row <= so_far.units_size(); ++row) {
    const pb::Listing& line = RowAt(so_far.units(), row);
    const int64_t purse = left + each(line) * many(line);
    form.Range(RowKey("units", row, "stands"), 1, MostStandsOf(line));
    form.Range(RowKey("units", row, "points"), 1, purse / many(line));
    form.Range(RowKey("units", row, "count"), 1,
               std::min<int64_t>(room + many(line), purse / std::max<int64_t>(1, each(line))));
    for (int type = pb::TYPE_INFANTRY; type <= pb::Type_MAX; ++type) {
      if (type == pb::TYPE_CHARACTER && troops == (ListsTroops(line) ? 1 : 0)) continue;
      const std::string id = EnumId(static_cast<pb::Type>(type));
      form.Choice(RowKey("units", row, "type"), {id, id});
    }
  }
}

void FileOwn(GameUpdate& update, const pb::FileForce& list) { File(update, ForceOf(update, list)); }

}  // namespace

std::vector<Verb> ForceVerbs() {
  return {VerbOf<pb::FileForce>{
      .available = CheckMayFile, .check = CheckFiling, .offer = OfferFiling, .perform = FileOwn}};
}

absl::Status CheckList(const pb::Force& force, const std::string& prefix) {
  RETURN_IF_ERROR(CheckLabel(prefix + "general", force.general()));
  RETURN_IF_ERROR(
      CheckRange(prefix + "general_points", force.general_points(), 1, limits::kPoints));
  int count = 0;
  for (int row = 0; row < force.units_size(); ++row) {
    RETURN_IF_ERROR(CheckLine(force.units(row), RowKey(prefix + "units", row, "")));
    count += CountOf(force.units(row));
  }
  if (std::ranges::none_of(force.units(), ListsTroops)) {
    return Invalid("MISSING_FIELD", "a force needs at least one unit that is not a character")
        .Field(prefix + "units")
        .TryTyping("units.0.name=Spears units.0.type=infantry units.0.stands=3 units.0.points=60");
  }
  if (count <= kMostInAForce) return absl::OkStatus();
  return Invalid("TOO_LONG", "a force has at most ", kMostInAForce, " units and characters")
      .Field(prefix + "units");
}

absl::Status CheckPoints(const Board& board, int64_t points) {
  if (points <= board.rules().force_points()) return absl::OkStatus();
  return Refuse("FORCE_TOO_LARGE", "the force comes to ", Count(points, "point"),
                ", and the limit is ", Grouped(board.rules().force_points()))
      .Rule(kForcesRule)
      .Field("units")
      .TryTyping("muster do file-force, with a smaller list");
}

// Defenders start dealt evenly among the zones, and attackers in reserve, which is always legal.
void File(GameUpdate& update, const pb::Force& force) {
  const Board board(update);
  std::set<std::string> of_others;
  for (const Unit& unit : board.state().units) {
    if (unit.seat != force.id()) of_others.insert(unit.id);
  }
  std::set<std::string> taken = of_others;
  auto filed = Make<pb::ForceFiled>({.seat = force.id(), .army = force.army()});
  const auto add = [&](const std::string& name, pb::Type type, int stands,
                       int64_t points) -> pb::Unit& {
    pb::Unit& unit = *filed.add_units();
    std::string stem = IdFrom(name);
    if (of_others.contains(stem)) absl::StrAppend(&stem, "-", force.id());
    unit.set_id(FreeId(stem, [&](const std::string& id) { return taken.contains(id); }));
    taken.insert(unit.id());
    unit.set_name(name);
    unit.set_type(type);
    unit.set_stands(stands);
    unit.set_points(points);
    return unit;
  };
  add(force.general(), pb::TYPE_CHARACTER, 1, force.general_points()).set_general(true);
  int dealt = 0;
  for (const pb::Listing& line : force.units()) {
    for (int copy = 1; copy <= CountOf(line); ++copy) {
      const std::string name =
          CountOf(line) > 1 ? absl::StrCat(line.name(), " ", copy) : line.name();
      pb::Unit& unit = add(name, line.type(), line.stands(), line.points());
      unit.set_flies(line.flies());
      if (force.army() == kAttacker) {
        unit.set_zone(kReserve);
      } else if (ListsTroops(line)) {
        unit.set_zone(board.rules().zones(dealt++ % board.rules().zones_size()).id());
      }
    }
  }
  update.EmitPublic(filed);
}

}  // namespace muster::rules::ambush
