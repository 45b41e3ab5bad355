#include "cli/output/json.h"

#include <algorithm>

#include "muster/v1/view.pb.h"

namespace muster::cli {
namespace {

JsonValue CellJson(const v1::Cell& cell) {
  if (cell.has_number()) return cell.number();
  return cell.has_text() ? JsonValue(cell.text()) : nullptr;
}

JsonValue TableJson(const v1::Table& table) {
  JsonArray columns;
  for (const v1::Column& column : table.columns()) columns.emplace_back(column.key());
  JsonArray rows;
  for (const v1::Row& row : table.rows()) {
    JsonObject cells;
    for (int i = 0; i < std::min(row.cells_size(), table.columns_size()); ++i) {
      cells[table.columns(i).key()] = CellJson(row.cells(i));
    }
    rows.push_back(std::move(cells));
  }
  return JsonObject{
      {"key", table.key()}, {"title", table.title()}, {"columns", columns}, {"rows", rows}};
}

std::optional<JsonValue> CellOrTableJson(const google::protobuf::Message& message) {
  using google::protobuf::DynamicCastToGenerated;
  if (const auto* cell = DynamicCastToGenerated<v1::Cell>(&message)) return CellJson(*cell);
  if (const auto* table = DynamicCastToGenerated<v1::Table>(&message)) return TableJson(*table);
  return std::nullopt;
}

}  // namespace

JsonValue ToJson(const google::protobuf::Message& message) {
  return MessageToJson(message, {.custom = CellOrTableJson});
}

}  // namespace muster::cli
