#include "rules/kit/view/builders.h"

#include "text/english.h"

namespace muster::rules {

v1::Cell IdCell(const std::string& id, const std::string& label) {
  v1::Cell cell;
  if (id.empty()) return cell;
  cell.set_text(id);
  cell.set_label(label);
  return cell;
}

v1::Cell TextCell(const std::string& text) { return IdCell(text, ""); }

v1::Cell NumberCell(int64_t number) {
  v1::Cell cell;
  cell.set_number(number);
  return cell;
}

v1::Cell WordCell(const std::string& id) { return IdCell(id, Titled(id)); }

v1::Cell SeatCell(const GameView& game, const std::string& seat) {
  return IdCell(seat, Capitalised(game.NameOf(seat)));
}

v1::Cell ArmyCell(const GameView& game, const std::string& army) {
  return IdCell(army, game.system().ArmyName(army));
}

v1::Cell PlaceCell(const GameView& game, const std::string& place) {
  return IdCell(place, game.system().PlaceName(place));
}

Table::Table(v1::View& view, const std::string& key, const std::string& title,
             std::initializer_list<const char*> columns)
    : table_(*view.add_tables()) {
  table_.set_key(key);
  table_.set_title(title);
  for (const char* column : columns) table_.add_columns()->set_key(column);
}

void Table::Timed(const std::string& column) {
  for (v1::Column& known : *table_.mutable_columns()) {
    if (known.key() == column) known.set_timed(true);
  }
}

void Table::Add(const std::string& key, std::initializer_list<v1::Cell> cells,
                const v1::Audience& audience) {
  v1::Row& row = *table_.add_rows();
  row.set_key(key);
  row.mutable_cells()->Add(cells.begin(), cells.end());
  *row.mutable_audience() = audience;
}

void AddFact(v1::View& view, const std::string& key, const std::string& title,
             const v1::Cell& value) {
  v1::Fact& fact = *view.add_facts();
  fact.set_key(key);
  fact.set_title(title);
  *fact.mutable_value() = value;
  *fact.mutable_audience() = Everyone();
}

v1::Waiting& Await(v1::View& view, const std::string& seat, const std::string& what,
                   std::initializer_list<const char*> verbs) {
  v1::Waiting& waiting = *view.add_waiting();
  waiting.set_seat(seat);
  waiting.set_what(what);
  for (const char* verb : verbs) waiting.add_verbs(verb);
  return waiting;
}

v1::Balance HoldingOf(const Account& account, const std::string& title, const std::string& seat) {
  v1::Balance holding;
  holding.set_account(account.name);
  holding.set_unit(account.unit);
  holding.set_title(title);
  holding.set_seat(seat);
  return holding;
}

}  // namespace muster::rules
