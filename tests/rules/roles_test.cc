// What views, forms and the settings' schema tell a client that knows no rule system.
#include <map>
#include <set>

#include "ledger/access/filter.h"
#include "muster/ledger.h"
#include "rules/kit/view/builders.h"
#include "rules/modules/fixture.h"
#include "rules/rulebook.h"

namespace muster::test {
namespace {

using ::testing::IsSupersetOf;
using ::testing::UnorderedElementsAreArray;

// As the comments of view.proto promise.
Lines ColumnsPromisedBy(v1::TableRole role) {
  const std::map<v1::TableRole, Lines> promised = {
      {v1::TABLE_ROLE_UNSPECIFIED, {}},
      {v1::TABLE_ROLE_ARMIES, {"name", "seat", "place", "status", "points"}},
      {v1::TABLE_ROLE_BATTLES, {"name", "turn", "place", "sides", "status", "winner", "due"}},
      {v1::TABLE_ROLE_BATTLE_SHEETS, {"battle", "seat", "name", "points", "detail"}},
      {v1::TABLE_ROLE_ROSTERS, {"army", "unit", "models", "points"}},
      {v1::TABLE_ROLE_UNIT_PROFILES, {"army", "unit"}},
      {v1::TABLE_ROLE_UNIT_ITEMS, {"army", "unit", "name", "points", "uses"}},
      {v1::TABLE_ROLE_UNIT_HONOURS, {"army", "unit"}},
      {v1::TABLE_ROLE_REPLACEMENTS, {"seat", "unit", "models", "place", "turn"}},
      {v1::TABLE_ROLE_SEALED_ORDERS, {"seat"}},
      {v1::TABLE_ROLE_STANDINGS, {"seat"}},
      {v1::TABLE_ROLE_PLAYERS, {"name", "seat"}},
      {v1::TABLE_ROLE_SCORE, {"name", "score", "losses", "break-point", "generals-lost"}},
      {v1::TABLE_ROLE_BRIEFING, {"topic", "detail"}},
      {v1::TABLE_ROLE_PIECES, {"name"}},
      {v1::TABLE_ROLE_TEAM_STANDINGS, {"name", "rank", "score"}},
      {v1::TABLE_ROLE_SEATS, {"seat", "team", "status"}},
      {v1::TABLE_ROLE_THINGS, {"name", "seat", "thing"}},
      {v1::TABLE_ROLE_SECRET_VALUES, {"seat", "thing", "name", "detail"}},
      {v1::TABLE_ROLE_CHALLENGES, {"sides", "thing"}}};
  return promised.at(role);
}

void ExpectTableKeepsItsPromises(const v1::Table& table) {
  SCOPED_TRACE(table.key());
  std::set<std::string> roles;
  for (int i = 0; i < table.columns_size(); ++i) {
    const v1::Column& column = table.columns(i);
    SCOPED_TRACE(column.key());
    EXPECT_NE(column.title(), "");
    EXPECT_NE(column.type(), v1::COLUMN_TYPE_UNSPECIFIED);
    if (column.role() != v1::COLUMN_ROLE_UNSPECIFIED) {
      EXPECT_TRUE(roles.insert(rules::EnumId(column.role())).second);
    }
    const bool numeric = column.type() == v1::COLUMN_TYPE_NUMBER;
    for (const v1::Row& row : table.rows()) {
      EXPECT_FALSE(numeric ? row.cells(i).has_text() : row.cells(i).has_number());
    }
  }
  EXPECT_THAT(roles, IsSupersetOf(ColumnsPromisedBy(table.role())));
}

TEST(Roles, EveryTableHasTheColumnsThatItsRolePromises) {
  std::set<v1::TableRole> seen;
  for (const Preset& preset : rules::BuiltIn().presets()) {
    SCOPED_TRACE(preset.id);
    const Campaign campaign({.preset = preset.id,
                             .modules = absl::StrJoin(preset.modules, " "),
                             .settings = preset.system == "club"
                                             ? "seats.0.id=ash seats.0.name=Ash seats.0.team=North"
                                             : ""});
    const v1::View view = campaign.View();
    std::set<v1::TableRole> own;
    for (const v1::Table& table : view.tables()) {
      ExpectTableKeepsItsPromises(table);
      if (table.role() != v1::TABLE_ROLE_UNSPECIFIED && table.role() != v1::TABLE_ROLE_PIECES &&
          table.role() != v1::TABLE_ROLE_THINGS) {
        EXPECT_TRUE(own.insert(table.role()).second) << table.key();
      }
      seen.insert(table.role());
    }
  }
  EXPECT_EQ(std::ssize(seen), v1::TableRole_descriptor()->value_count());
}

TEST(Roles, TheViewListsThePagesThatSuitItsGame) {
  EXPECT_THAT(StormCampaign().View("spectator").pages(),
              ElementsAre(v1::PAGE_MAP, v1::PAGE_BATTLES, v1::PAGE_BOOKS, v1::PAGE_ARMIES,
                          v1::PAGE_POSTER));
  EXPECT_THAT(Campaign({.preset = "baggage-train"}).View("spectator").pages(),
              ElementsAre(v1::PAGE_TABLETOP, v1::PAGE_BRIEFING));
  v1::View mapless;
  rules::AddPages(mapless, /*has_accounts=*/true);
  EXPECT_THAT(mapless.pages(), ElementsAre(v1::PAGE_TABLETOP, v1::PAGE_BOOKS));
}

template <typename Arguments>
Lines AsTyped(const Arguments& arguments) {
  Lines lines;
  for (const v1::Argument& field : arguments) lines.push_back(field.key() + "=" + field.value());
  return lines;
}

v1::Table TableWith(v1::TableRole role, const v1::View& view) {
  return *std::ranges::find(view.tables(), role, &v1::Table::role);
}

TEST(Roles, ABattleIsFollowedWithNoWordOfItsText) {
  StormCampaign war;
  war.AttackAltdorf();
  v1::View view = war.View("spectator");
  EXPECT_EQ(view.waiting(0).order().verb(), "report");
  EXPECT_THAT(AsTyped(view.waiting(0).order().arguments()), ElementsAre("battle=altdorf-turn-1"));
  v1::Row battle = TableWith(v1::TABLE_ROLE_BATTLES, view).rows(0);
  EXPECT_THAT(battle.cells(3).values(), UnorderedElementsAre("chaos", "empire"));
  EXPECT_EQ(battle.state(), v1::ROW_STATE_UNSPECIFIED);

  war.Wait(int64_t{15} * 24);
  war.Do("chaos", "report battle=altdorf winner=empire");
  view = war.View("spectator");
  EXPECT_EQ(TableWith(v1::TABLE_ROLE_BATTLES, view).rows(0).state(), v1::ROW_STATE_OVERDUE);
  const v1::Table sheets = TableWith(v1::TABLE_ROLE_BATTLE_SHEETS, view);
  EXPECT_EQ(std::ranges::count(sheets.rows(), v1::ROW_STATE_REPORTED, &v1::Row::state), 1);

  war.Do("empire", "confirm battle=altdorf");
  view = war.View("spectator");
  EXPECT_EQ(TableWith(v1::TABLE_ROLE_BATTLES, view).rows(0).state(), v1::ROW_STATE_SETTLED);
  EXPECT_THAT(AsTyped(view.waiting(0).order().arguments()), ElementsAre("army=swords-of-chaos"));
  war.Do("chaos", "retreat army=swords-of-chaos to=nuln", {6});
  view = war.View("spectator");
  for (const v1::Mark& mark : view.map().marks()) {
    EXPECT_EQ(mark.state() == v1::MARK_STATE_BEATEN, mark.id() == "swords-of-chaos") << mark.id();
  }
}

Lines RosterFields(const Lines& units) {
  return absl::StrSplit("army=reikland" + InRows("units", units), ' ');
}

TEST(Roles, ARosterIsFiledAgainFromWhatIsLeftOfIt) {
  const std::string lord = "name=Lord models=1 points=200 role=character cavalry=true";
  BattleSeries war({lord, "name=Blues models=20 points=200 type=pikes limit=2"});
  // One of the two is eliminated, and rolls for its replacement.
  war.Suffer({"unit=blues models=2"}, {1, 6, 1, 1, 1});
  const v1::Form form = war.Form("empire", "roster army=reikland");
  EXPECT_EQ(form.role(), v1::FORM_ROLE_FILE_ROSTER);
  EXPECT_THAT(AsTyped(form.defaults().arguments()),
              UnorderedElementsAreArray(RosterFields(
                  {lord, "name=Blues models=19 points=190 role=troops type=pikes limit=2"})));
}

TEST(Roles, ARosterIsFiledAgainWithItsWoundsTraitsAndItems) {
  const Lines units = {
      "name=Liche models=1 points=90 role=character wounds=3 rank=hero wizard_level=2 leadership=8 "
      "cavalry=true light_cavalry=true undead=true necromancer=true regenerates=true "
      "items.0.name=Orb items.0.points=0 items.0.uses=3",
      "name=Gun models=3 points=90 role=troops war_machine=true inedible=30"};
  const BattleSeries war(units);
  EXPECT_THAT(AsTyped(war.Form("empire", "roster army=reikland").defaults().arguments()),
              UnorderedElementsAreArray(RosterFields(units)));
}

TEST(Roles, AFormStartsFromNoRosterThatItsReaderMayNotSee) {
  BattleSeries war({"name=Guard models=5 points=50"});
  const std::string line = "roster army=reikland";
  EXPECT_TRUE(war.Form("referee for empire", line).has_defaults());
  EXPECT_FALSE(war.Form("chaos", line).has_defaults());
  EXPECT_FALSE(war.Form("spectator", line).has_defaults());

  // The filter would drop it even if the rules offered it to the wrong viewer.
  EXPECT_FALSE(ledger::ShowForm(war.Form("empire", line), Viewer()).has_defaults());
}

template <typename Settings>
void ListByPath(const Settings& settings, const std::string& prefix,
                std::map<std::string, v1::Setting>& by_path) {
  for (const v1::Setting& setting : settings) {
    by_path[prefix + setting.key()] = setting;
    ListByPath(setting.settings(), prefix + setting.key() + ".", by_path);
  }
}

Lines RolesIn(const v1::Setting& list) {
  Lines roles;
  for (const v1::Setting& column : list.settings()) roles.push_back(rules::EnumId(column.role()));
  return roles;
}

TEST(Roles, EveryListOfSettingsHasTheColumnsThatItsRolePromises) {
  const std::map<v1::SettingRole, Lines> promised = {
      {v1::SETTING_ROLE_TERRITORIES, {"id", "name", "kind", "x", "y"}},
      {v1::SETTING_ROLE_ROUTES, {"from", "to", "difficulty"}},
      {v1::SETTING_ROLE_HEXES, {"hex", "kind", "seat"}},
      {v1::SETTING_ROLE_HEX_SIDES, {"from", "to", "road", "water", "bridge"}},
      {v1::SETTING_ROLE_HOMES, {"seat", "hex"}},
      {v1::SETTING_ROLE_ARMIES, {"name", "seat", "points"}}};
  std::set<v1::SettingRole> seen;
  for (const Preset& preset : rules::BuiltIn().presets()) {
    std::map<std::string, v1::Setting> by_path;
    ListByPath(preset.schema, "", by_path);
    for (const auto& [path, setting] : by_path) {
      SCOPED_TRACE(preset.id + ": " + path);
      for (const absl::string_view list :
           absl::StrSplit(setting.refers_to(), ',', absl::SkipEmpty())) {
        const bool is_of_another_system = list == "storm.kinds" && !by_path.contains("storm");
        if (is_of_another_system) continue;
        EXPECT_THAT(RolesIn(by_path.at(std::string(list))), Contains("id"));
      }
      if (!promised.contains(setting.role())) continue;
      seen.insert(setting.role());
      EXPECT_THAT(RolesIn(setting), IsSupersetOf(promised.at(setting.role())));
    }
  }
  EXPECT_EQ(seen.size(), promised.size());
}

}  // namespace
}  // namespace muster::test
