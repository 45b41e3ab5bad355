#include "cli/commands/files/army.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "cli/output/text.h"

namespace muster::cli {
namespace {

const v1::Table* TableIn(const v1::View& view, const std::string& key) {
  const auto found = std::find_if(view.tables().begin(), view.tables().end(),
                                  [&](const v1::Table& table) { return table.key() == key; });
  return found == view.tables().end() ? nullptr : &*found;
}

v1::Table RowsOfArmy(const std::string& army, const v1::Table* table) {
  if (table == nullptr) return {};
  v1::Table own = *table;
  own.clear_rows();
  for (const v1::Row& row : table->rows()) {
    if (CellUnder("army", row, *table).text() == army) *own.add_rows() = row;
  }
  return own;
}

}  // namespace

v1::Cell CellUnder(const std::string& key, const v1::Row& row, const v1::Table& table) {
  for (int i = 0; i < table.columns_size() && i < row.cells_size(); ++i) {
    if (table.columns(i).key() == key) return row.cells(i);
  }
  return {};
}

absl::StatusOr<RosteredArmy> FindArmy(const std::string& typed, const v1::GetViewRequest& request,
                                      Client& client) {
  RETURN_IF_ERROR(client.Open());
  ASSIGN_OR_RETURN(const auto reply, client.Call<v1::GetViewResponse>(request));
  const v1::Table* armies = TableIn(reply.view(), "armies");
  const v1::Table* rosters = TableIn(reply.view(), "rosters");
  if (armies == nullptr || rosters == nullptr) {
    return Failure(absl::StatusCode::kFailedPrecondition, "MODULE_OFF",
                   "this campaign keeps no rosters", "muster new ... --with casualties");
  }
  std::vector<std::string> ids;
  std::vector<const v1::Row*> named;
  for (const v1::Row& row : armies->rows()) {
    const v1::Cell cell = CellUnder("id", row, *armies);
    ids.push_back(cell.text());
    if (cell.text() == typed) {
      named = {&row};
      break;
    }
    if (SameName(cell.text(), typed) || SameName(cell.label(), typed)) named.push_back(&row);
  }
  if (named.size() != 1) {
    return Failure(
        absl::StatusCode::kNotFound, "UNKNOWN_NAME",
        absl::StrCat(named.empty() ? "no" : "more than one", " army is called \"", typed, "\""),
        NearMiss(typed, ids).value_or("muster table armies"));
  }
  const std::string id = CellUnder("id", *named[0], *armies).text();
  return RosteredArmy{id,
                      CellUnder("id", *named[0], *armies).label(),
                      CellUnder("seat", *named[0], *armies).text(),
                      RowsOfArmy(id, rosters),
                      RowsOfArmy(id, TableIn(reply.view(), "profiles")),
                      RowsOfArmy(id, TableIn(reply.view(), "items"))};
}

}  // namespace muster::cli
