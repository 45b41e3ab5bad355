#include <algorithm>

#include "absl/strings/str_cat.h"
#include "cli/args/common_options.h"
#include "cli/commands/files/army.h"
#include "cli/commands/registry.h"

namespace muster::cli {
namespace {

// The cell of `row` in the column `key`, which is added if the table lacks it.
v1::Cell& CellFor(const std::string& key, v1::Row& row, v1::Table& table) {
  int column = 0;
  while (column < table.columns_size() && table.columns(column).key() != key) ++column;
  if (column == table.columns_size()) {
    table.add_columns()->set_key(key);
    for (v1::Row& each : *table.mutable_rows()) each.add_cells();
  }
  return *row.mutable_cells(column);
}

// A row for each unit with its profile and its items, as `roster import` reads them.
v1::Table InOneTable(const RosteredArmy& army) {
  v1::Table table = army.rosters;
  for (v1::Row& row : *table.mutable_rows()) {
    const std::string unit = CellUnder(v1::COLUMN_ROLE_UNIT, row, table).text();
    for (const v1::Row& profile : army.profiles.rows()) {
      if (CellUnder(v1::COLUMN_ROLE_UNIT, profile, army.profiles).text() != unit) continue;
      for (int i = 0; i < std::min(profile.cells_size(), army.profiles.columns_size()); ++i) {
        CellFor(army.profiles.columns(i).key(), row, table) = profile.cells(i);
      }
    }
    for (int held = 0; const v1::Row& item : army.items.rows()) {
      if (CellUnder(v1::COLUMN_ROLE_UNIT, item, army.items).text() != unit) continue;
      const std::string prefix = absl::StrCat("items.", held++, ".");
      const v1::Cell name = CellUnder(v1::COLUMN_ROLE_NAME, item, army.items);
      CellFor(prefix + "name", row, table)
          .set_text(name.label().empty() ? name.text() : name.label());
      CellFor(prefix + "points", row, table) = CellUnder(v1::COLUMN_ROLE_POINTS, item, army.items);
      CellFor(prefix + "uses", row, table) = CellUnder(v1::COLUMN_ROLE_USES, item, army.items);
    }
  }
  return table;
}

class RosterShowCommand : public Command {
 public:
  void Declare(ArgParser& parser) override {
    parser.Text("ARMY", army_, "The army").Required();
    parser.OneOf("--format FORMAT", format_, {"text", "csv", "json"}, "How to print it");
    when_.Declare(parser);
    DeclareSeenBy(parser, *request_.mutable_seen_by());
    parser.Example("muster roster show reikland --format csv > reikland.csv");
  }

  absl::Status Run(Client& client) override {
    *request_.mutable_at() = when_.moment();
    ASSIGN_OR_RETURN(const RosteredArmy army, FindArmy(army_, request_, client));
    if (army.rosters.columns().empty()) {
      return Refuse("MODULE_OFF", "this campaign keeps a player's units among their things")
          .Try("muster table");
    }
    if (army.rosters.rows().empty()) {
      return Unknown("NO_ROSTER", army.id + " has no roster that you may see")
          .Try("muster roster import " + army.id + " FILE");
    }
    if (client.json() || format_ == "json") return client.PrintJson(InOneTable(army));
    if (format_ == "csv") {
      TablePrinter::Of(InOneTable(army)).PrintCsv(client.out());
      return absl::OkStatus();
    }
    for (const v1::Table* table : {&army.rosters, &army.profiles, &army.items}) {
      if (table->rows().empty()) continue;
      if (table != &army.rosters) client.out().PrintBlankLine();
      WithoutArmy(*table).Print(client.out());
    }
    return absl::OkStatus();
  }

 private:
  static TablePrinter WithoutArmy(v1::Table table) {
    if (table.columns(0).role() != v1::COLUMN_ROLE_ARMY) return TablePrinter::Of(table);
    table.mutable_columns()->DeleteSubrange(0, 1);
    for (v1::Row& row : *table.mutable_rows()) row.mutable_cells()->DeleteSubrange(0, 1);
    return TablePrinter::Of(table);
  }

  std::string army_;
  std::string format_;
  v1::GetViewRequest request_;
  MomentOption when_;
};

}  // namespace

std::unique_ptr<Command> MakeRosterShow() { return std::make_unique<RosterShowCommand>(); }

}  // namespace muster::cli
