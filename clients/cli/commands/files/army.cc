#include "cli/commands/files/army.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "text/names.h"

namespace muster::cli {
namespace {

const v1::Table* TableIn(const v1::View& view, v1::TableRole role) {
  const auto found = std::ranges::find(view.tables(), role, &v1::Table::role);
  return found == view.tables().end() ? nullptr : &*found;
}

v1::Table RowsOfArmy(const std::string& army, const v1::Table* table) {
  if (table == nullptr) return {};
  v1::Table own = *table;
  own.clear_rows();
  for (const v1::Row& row : table->rows()) {
    if (CellUnder(v1::COLUMN_ROLE_ARMY, row, *table).text() == army) *own.add_rows() = row;
  }
  return own;
}

// In a game with no armies, a list is a player's.
absl::StatusOr<RosteredArmy> SeatAsArmy(const std::string& typed, const v1::View& view) {
  std::vector<std::string> ids;
  for (const v1::Seat& seat : view.seats()) {
    if (SameName(seat.id(), typed) || SameName(seat.name(), typed))
      return RosteredArmy{seat.id(), seat.name(), seat.id()};
    ids.push_back(seat.id());
  }
  return Unknown("UNKNOWN_NAME", "no player is called \"", typed, "\"")
      .Try(NearMiss(typed, ids).value_or("muster table seats"));
}

}  // namespace

v1::Cell CellUnder(v1::ColumnRole role, const v1::Row& row, const v1::Table& table) {
  for (int i = 0; i < table.columns_size() && i < row.cells_size(); ++i) {
    if (table.columns(i).role() == role) return row.cells(i);
  }
  return {};
}

absl::StatusOr<RosteredArmy> FindArmy(const std::string& typed, const v1::GetViewRequest& request,
                                      Client& client) {
  RETURN_IF_ERROR(client.Open());
  ASSIGN_OR_RETURN(const auto reply, client.Call<v1::GetViewResponse>(request));
  const v1::Table* armies = TableIn(reply.view(), v1::TABLE_ROLE_ARMIES);
  const v1::Table* rosters = TableIn(reply.view(), v1::TABLE_ROLE_ROSTERS);
  if (armies == nullptr && TableIn(reply.view(), v1::TABLE_ROLE_SEATS) != nullptr)
    return SeatAsArmy(typed, reply.view());
  if (armies == nullptr || rosters == nullptr) {
    return Refuse("MODULE_OFF", "this campaign keeps no rosters")
        .Try("muster new ... --with casualties");
  }
  std::vector<std::string> ids;
  std::vector<const v1::Row*> named;
  for (const v1::Row& row : armies->rows()) {
    const v1::Cell cell = CellUnder(v1::COLUMN_ROLE_NAME, row, *armies);
    ids.push_back(cell.text());
    if (cell.text() == typed) {
      named = {&row};
      break;
    }
    if (SameName(cell.text(), typed) || SameName(cell.label(), typed)) named.push_back(&row);
  }
  if (named.size() != 1) {
    return Unknown("UNKNOWN_NAME", named.empty() ? "no" : "more than one", " army is called \"",
                   typed, "\"")
        .Try(NearMiss(typed, ids).value_or("muster table " + armies->key()));
  }
  const std::string id = CellUnder(v1::COLUMN_ROLE_NAME, *named[0], *armies).text();
  return RosteredArmy{id,
                      CellUnder(v1::COLUMN_ROLE_NAME, *named[0], *armies).label(),
                      CellUnder(v1::COLUMN_ROLE_SEAT, *named[0], *armies).text(),
                      RowsOfArmy(id, rosters),
                      RowsOfArmy(id, TableIn(reply.view(), v1::TABLE_ROLE_UNIT_PROFILES)),
                      RowsOfArmy(id, TableIn(reply.view(), v1::TABLE_ROLE_UNIT_ITEMS))};
}

}  // namespace muster::cli
