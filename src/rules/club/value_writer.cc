#include "rules/club/value_writer.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "rules/club/scripted/hooks.h"
#include "rules/club/scripted/runner.h"
#include "rules/club/things.h"
#include "text/english.h"

namespace muster::rules::club {
namespace {

v1::Cell ValueCell(const Value& value) {
  return value.number ? NumberCell(*value.number) : TextCell(value.text);
}

// A computed column is of numbers unless it has a text. Its cells are all public.
void SetTypeOfColumn(const std::string& key, v1::Table& table) {
  const auto& columns = table.columns();
  const auto column =
      static_cast<int>(std::ranges::find(columns, key, &v1::Column::key) - columns.begin());
  const auto has_text = [&](const v1::Row& row) { return row.cells(column).has_text(); };
  if (std::ranges::none_of(table.rows(), has_text)) return;
  table.mutable_columns(column)->set_type(v1::COLUMN_TYPE_TEXT);
  for (v1::Row& row : *table.mutable_rows()) {
    v1::Cell& cell = *row.mutable_cells(column);
    if (cell.has_number()) cell = TextCell(absl::StrCat(cell.number()));
  }
}

}  // namespace

Column OwnColumn(const std::string& key, const std::string& name, bool is_number) {
  Column column(key.c_str(), is_number ? v1::COLUMN_TYPE_NUMBER : v1::COLUMN_TYPE_TEXT);
  column.title = Capitalised(name);
  return column;
}

v1::Cell ThingCell(const GameView& game, const std::string& id) {
  return IdCell(id, ThingName(game, id));
}

ValueWriter::ValueWriter(const GameView& game, v1::View& view)
    : game_(game),
      view_(view),
      secrets_(view, "secrets", "Secret values",
               {column::kSeat,
                {"thing", v1::COLUMN_ROLE_THING},
                {"field", v1::COLUMN_ROLE_NAME},
                {"value", v1::COLUMN_ROLE_DETAIL}},
               v1::TABLE_ROLE_SECRET_VALUES) {}

void ValueWriter::AddColumns(const Kind& kind, std::vector<Column>& columns) const {
  for (const Property& property : kind.properties) {
    if (property.sight <= kind.sight)
      columns.push_back(OwnColumn(property.id, property.name, property.is_number));
  }
  for (const pb::Computed& computed : SettingsOf(game_).computed()) {
    if (OwnerKindOf(computed) == kind.id)
      columns.push_back(OwnColumn(computed.id(), NameOfRow(computed), /*is_number=*/true));
  }
}

void ValueWriter::AddCells(const Kind& kind, const std::string& seat, const std::string& thing,
                           std::vector<v1::Cell>& cells) {
  for (const Property& property : kind.properties) {
    const Value value = ValueIn(game_, SlotOf(kind, property, seat, thing));
    if (property.sight <= kind.sight) {
      cells.push_back(ValueCell(value));
    } else if (value != Value()) {
      secrets_.Add(absl::StrCat(seat, "/", thing, "/", property.id),
                   {SeatCell(game_, seat), ThingCell(game_, thing),
                    IdCell(property.id, Capitalised(property.name)),
                    TextCell(value.number ? absl::StrCat(*value.number) : value.text)},
                   AudienceOf(property.sight, seat));
    }
  }
  for (const pb::Computed& computed : SettingsOf(game_).computed()) {
    if (OwnerKindOf(computed) == kind.id)
      cells.push_back(
          ComputedCell(computed, thing.empty() ? PlayerValue(seat) : ThingValue(thing)));
  }
}

v1::Cell ValueWriter::ComputedCell(const pb::Computed& computed, const lua::Value& it) {
  if (failed_.contains(computed.id())) return {};
  const absl::StatusOr<lua::Value> value = ComputedValue(game_, computed, it);
  failure_.Update(value.status());
  if (!value.ok()) failed_.insert(computed.id());
  if (!value.ok() || value->is_nil()) return {};
  return value->As<int64_t>() != nullptr ? NumberCell(*value->As<int64_t>())
                                         : TextCell(*value->As<std::string>());
}

void ValueWriter::Finish() {
  for (const Property& counter : CatalogueOf(game_).campaign.properties) {
    *AddFact(view_, counter.id, Capitalised(counter.name),
             ValueCell(ValueIn(game_, {.property = &counter})))
         .mutable_audience() = AudienceOf(counter.sight, "");
  }
  for (const pb::Computed& computed : SettingsOf(game_).computed()) {
    const std::string kind = OwnerKindOf(computed);
    if (kind == kOfCampaign)
      AddFact(view_, computed.id(), Capitalised(NameOfRow(computed)), ComputedCell(computed, {}));
    for (v1::Table& table : *view_.mutable_tables()) {
      if (table.key() == (kind == kOfSeat ? "seats" : kind)) SetTypeOfColumn(computed.id(), table);
    }
  }
  v1::View unused;
  failure_.Update(AwaitByTheRules(game_, unused));
  if (!failure_.ok())
    AddFact(view_, "script-error", "Fault in the rules", TextCell(Capitalised(failure_.message())));
}

}  // namespace muster::rules::club
