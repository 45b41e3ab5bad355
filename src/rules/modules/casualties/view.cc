// Rosters and replacements, each row for its own seat.

#include "absl/strings/str_join.h"
#include "rules/kit/view/builders.h"
#include "rules/modules/casualties/casualties.h"
#include "text/english.h"
#include "text/labels.h"

namespace muster::rules::casualties {
namespace {

void RenderRosters(const GameView& game, const Casualties& casualties, v1::View& view) {
  Table table(view, "rosters", "Rosters",
              {column::kArmy, column::kUnit, "type", "role", column::kModels, column::kPoints,
               NumberColumn("unavailable")},
              v1::TABLE_ROLE_ROSTERS);
  for (const ArmyInfo& army : game.map().Armies()) {
    const Roster* roster = casualties.RosterOf(army.id);
    if (roster == nullptr) continue;
    for (const Unit& unit : roster->units) {
      const Profile& profile = unit.profile;
      table.Add(army.id + "/" + profile.id,
                {ArmyCell(game, army.id),
                 IdCell(profile.id, NumberedName(profile.id, profile.name)), WordCell(profile.type),
                 WordCell(profile.character ? "character"
                          : profile.cavalry ? "cavalry"
                                            : "troops"),
                 NumberCell(unit.models), NumberCell(unit.points), NumberCell(unit.unavailable)},
                Only(army.seat));
    }
  }
}

v1::Cell TraitsCell(const Profile& profile) {
  const std::initializer_list<std::pair<const char*, bool>> traits = {
      {"light-cavalry", profile.light_cavalry},
      {"war-machine", profile.war_machine},
      {"undead", profile.undead},
      {"necromancer", profile.necromancer},
      {"regenerates", profile.regenerates}};
  std::vector<std::string> ids;
  for (const auto& [id, has] : traits) {
    if (has) ids.emplace_back(id);
  }
  return ListCell(ids, Titled(absl::StrJoin(ids, ", ")));
}

v1::Cell UnlessNone(int64_t number) { return number == 0 ? v1::Cell() : NumberCell(number); }

// Only for the units of which there is more to say than the roster does.
void RenderProfile(const GameView& game, const ArmyInfo& army, const Unit& unit, Table& table) {
  const Profile& profile = unit.profile;
  const Profile plain{profile.id,        profile.name,  profile.type,
                      profile.character, profile.limit, profile.cavalry};
  if (profile == plain && unit.gear.inedible == 0) return;
  table.Add(army.id + "/" + profile.id,
            {ArmyCell(game, army.id), IdCell(profile.id, NumberedName(profile.id, profile.name)),
             NumberCell(profile.wounds), UnlessNone(unit.shortage), UnlessNone(profile.leadership),
             WordCell(profile.rank == pb::RANK_UNSPECIFIED ? "" : EnumId(profile.rank)),
             UnlessNone(profile.wizard_level), UnlessNone(unit.gear.inedible), TraitsCell(profile)},
            Only(army.seat));
}

void RenderProfilesAndItems(const GameView& game, const Casualties& casualties, v1::View& view) {
  Table profiles(view, "profiles", "Profiles",
                 {column::kArmy, column::kUnit, NumberColumn("wounds"), NumberColumn("shortage"),
                  NumberColumn("leadership"), "rank", NumberColumn("wizard"),
                  NumberColumn("inedible"), "traits"},
                 v1::TABLE_ROLE_UNIT_PROFILES);
  Table items(view, "items", "Magic items",
              {column::kArmy,
               column::kUnit,
               {"item", v1::COLUMN_ROLE_NAME},
               column::kPoints,
               {"uses", v1::COLUMN_ROLE_USES},
               NumberColumn("left"),
               NumberColumn("back")},
              v1::TABLE_ROLE_UNIT_ITEMS);
  for (const ArmyInfo& army : game.map().Armies()) {
    const Roster* roster = casualties.RosterOf(army.id);
    if (roster == nullptr) continue;
    for (const Unit& unit : roster->units) {
      RenderProfile(game, army, unit, profiles);
      for (const Item& item : unit.gear.items) {
        const int left = item.at_hand() ? item.uses - item.used : 0;
        items.Add(absl::StrCat(army.id, "/", unit.profile.id, "/", item.id),
                  {ArmyCell(game, army.id),
                   IdCell(unit.profile.id, NumberedName(unit.profile.id, unit.profile.name)),
                   IdCell(item.id, NumberedName(item.id, item.name)), NumberCell(item.points),
                   UnlessNone(item.uses), item.uses > 0 ? NumberCell(left) : v1::Cell(),
                   UnlessNone(item.back_turn)},
                  Only(army.seat));
      }
    }
  }
}

// What a unit lacks, that its army list would give it.
void AddUnitLines(const std::string& seat, const Unit& unit, BattleSheet& sheet) {
  const auto note = [&](const char* item, const std::string& detail) {
    sheet.push_back({seat, item, Capitalised(unit.profile.name) + ": " + detail, {}, Only(seat)});
  };
  if (unit.shortage > 0) {
    note("wounds", absl::StrCat(unit.models > 1 ? "the first to fall has " : "", unit.WoundsOf(1),
                                " of ", Count(unit.profile.wounds, "wound")));
  }
  for (const Item& item : unit.gear.items) {
    if (!item.at_hand()) {
      note("magic-item", absl::StrCat("no ", item.name, " until turn ", item.back_turn));
    } else if (item.used > 0) {
      note("magic-item",
           absl::StrCat(item.name, " has ", Count(item.uses - item.used, "use"), " left"));
    }
  }
}

// Models of one unit that were lost together and come back together share a row, soonest first.
void RenderReplacements(const GameView& game, const Casualties& casualties, v1::View& view) {
  Table table(view, "replacements", "Replacements",
              {column::kSeat,
               column::kUnit,
               column::kModels,
               column::kPoints,
               column::kArmy,
               {"home", v1::COLUMN_ROLE_PLACE},
               NumberColumn("lost"),
               {"ready", v1::COLUMN_ROLE_TURN},
               column::kStatus},
              v1::TABLE_ROLE_REPLACEMENTS);
  for (const std::string& seat : game.Seats()) {
    std::map<std::tuple<int, std::string, std::string, int>, std::vector<const Replacement*>> rows;
    for (const Replacement& model : casualties.ReplacementsOf(seat)) {
      rows[{model.ready_turn, model.army, model.profile.id, model.lost_turn}].push_back(&model);
    }
    for (const auto& [key, models] : rows) {
      const Replacement& first = *models.front();
      int64_t points = 0;
      for (const Replacement* model : models) points += model->points;
      table.Add(
          absl::StrCat(first.army, "/", first.profile.id, "/", first.lost_turn, "/",
                       first.ready_turn),
          {SeatCell(game, seat),
           IdCell(first.profile.id, NumberedName(first.profile.id, first.profile.name)),
           NumberCell(std::ssize(models)), NumberCell(points), ArmyCell(game, first.army),
           PlaceCell(game, first.home), NumberCell(first.lost_turn), NumberCell(first.ready_turn),
           WordCell(first.ready_turn <= game.turn() ? "ready" : "pending")},
          Only(seat));
    }
  }
}

}  // namespace

void Casualties::Render(const GameView& game, v1::View& view) const {
  RenderRosters(game, *this, view);
  RenderProfilesAndItems(game, *this, view);
  RenderReplacements(game, *this, view);
}

void Casualties::AddToBattleSheet(const GameView& game, const battles::Battle& battle,
                                  BattleSheet& sheet) const {
  for (const battles::Side& side : battle.sides) {
    for (const std::string& army : side.armies) {
      const Roster* roster = RosterOf(army);
      if (roster == nullptr) continue;
      for (const Unit& unit : roster->units) AddUnitLines(side.seat, unit, sheet);
    }
    const absl::Status fit = CheckFitToFight(game, side);
    if (fit.ok()) continue;
    sheet.push_back({side.seat, "roster", Capitalised(fit.message()), {}, Only(side.seat)});
  }
}

}  // namespace muster::rules::casualties
