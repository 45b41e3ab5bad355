#include "rules/kit/view/builders.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/str_split.h"
#include "text/english.h"
#include "text/labels.h"

namespace muster::rules {
namespace {

v1::ColumnType ColumnTypeOf(v1::ColumnRole role) {
  switch (role) {
    case v1::COLUMN_ROLE_SEAT:
    case v1::COLUMN_ROLE_SIDES:
    case v1::COLUMN_ROLE_WINNER:
      return v1::COLUMN_TYPE_SEAT;
    case v1::COLUMN_ROLE_RANK:
    case v1::COLUMN_ROLE_TURN:
    case v1::COLUMN_ROLE_POINTS:
    case v1::COLUMN_ROLE_MODELS:
    case v1::COLUMN_ROLE_USES:
    case v1::COLUMN_ROLE_SCORE:
    case v1::COLUMN_ROLE_LOSSES:
    case v1::COLUMN_ROLE_BREAK_POINT:
    case v1::COLUMN_ROLE_GENERALS_LOST:
      return v1::COLUMN_TYPE_NUMBER;
    case v1::COLUMN_ROLE_DUE:
      return v1::COLUMN_TYPE_DATE;
    default:
      return v1::COLUMN_TYPE_TEXT;
  }
}

}  // namespace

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
  return IdCell(army, game.map().ArmyName(army));
}

v1::Cell PlaceCell(const GameView& game, const std::string& place) {
  return IdCell(place, game.map().PlaceName(place));
}

std::string TitleOfKey(absl::string_view key) { return Capitalised(KeyInWords(key)); }

Column::Column(const char* key, v1::ColumnRole role)
    : key(key), type(ColumnTypeOf(role)), role(role) {}

Table::Table(v1::View& view, const std::string& key, const std::string& title,
             const std::vector<Column>& columns, v1::TableRole role)
    : table_(*view.add_tables()) {
  table_.set_key(key);
  table_.set_title(title);
  table_.set_role(role);
  for (const Column& declared : columns) {
    v1::Column& added = *table_.add_columns();
    added.set_key(declared.key);
    added.set_title(!declared.title.empty() ? declared.title
                    : added.key() == "id"   ? "Name"
                                            : TitleOfKey(added.key()));
    added.set_type(declared.type);
    added.set_role(declared.role);
    added.set_currency(declared.currency);
  }
}

void Table::Timed(const std::string& column) {
  for (v1::Column& known : *table_.mutable_columns()) {
    if (known.key() == column) known.set_timed(true);
  }
}

v1::Row& Table::AddRow(const std::string& key, std::span<v1::Cell> cells,
                       const v1::Audience& audience) {
  v1::Row& row = *table_.add_rows();
  row.set_key(key);
  row.mutable_cells()->Reserve(static_cast<int>(cells.size()));
  for (v1::Cell& cell : cells) row.mutable_cells()->Add(std::move(cell));
  *row.mutable_audience() = audience;
  return row;
}

v1::Fact& AddFact(v1::View& view, const std::string& key, const std::string& title,
                  const v1::Cell& value) {
  v1::Fact& fact = *view.add_facts();
  fact.set_key(key);
  fact.set_title(title);
  *fact.mutable_value() = value;
  *fact.mutable_audience() = Everyone();
  return fact;
}

void AddSeatFact(const GameView& game, v1::View& view, const std::string& key,
                 const std::string& seat, const std::string& what, const v1::Cell& value) {
  const std::string whose = Capitalised(Possessive(game.NameOf(seat)));
  v1::Fact& fact = AddFact(view, key, absl::StrCat(whose, " ", what), value);
  fact.set_seat(seat);
  fact.set_short_title(what);
}

v1::Waiting& Await(v1::View& view, const std::string& seat, const std::string& what,
                   std::initializer_list<const char*> verbs) {
  v1::Waiting& waiting = *view.add_waiting();
  waiting.set_seat(seat);
  waiting.set_what(what);
  for (const char* verb : verbs) waiting.add_verbs(verb);
  return waiting;
}

v1::Waiting& AddOffer(v1::View& view, const std::string& seat, const std::string& what,
                      std::initializer_list<const char*> verbs, const v1::Audience& audience) {
  v1::Offer& offer = *view.add_offers();
  *offer.mutable_audience() = audience;
  v1::Waiting& waiting = *offer.mutable_waiting();
  waiting.set_seat(seat);
  waiting.set_what(what);
  for (const char* verb : verbs) waiting.add_verbs(verb);
  return waiting;
}

v1::Waiting& Prefill(v1::Waiting& waiting, const std::string& key, const std::string& value) {
  v1::Order& order = *waiting.mutable_order();
  order.set_verb(waiting.verbs(0));
  order.set_seat(waiting.seat());
  *order.add_arguments() = MakeArgument(key, value);
  return waiting;
}

void AddPages(v1::View& view, bool has_accounts) {
  const auto has_table = [&](v1::TableRole role) {
    return std::ranges::count(view.tables(), role, &v1::Table::role) > 0;
  };
  const bool has_map = !view.map().places().empty();
  const bool has_forces = has_table(v1::TABLE_ROLE_SEATS);
  if (has_map || !has_forces) view.add_pages(has_map ? v1::PAGE_MAP : v1::PAGE_TABLETOP);
  if (has_forces) view.add_pages(v1::PAGE_STANDINGS);
  if (has_forces) view.add_pages(v1::PAGE_FORCE);
  if (has_table(v1::TABLE_ROLE_BRIEFING)) view.add_pages(v1::PAGE_BRIEFING);
  if (has_table(v1::TABLE_ROLE_BATTLES)) view.add_pages(v1::PAGE_BATTLES);
  if (has_accounts) view.add_pages(v1::PAGE_BOOKS);
  if (has_table(v1::TABLE_ROLE_ARMIES)) view.add_pages(v1::PAGE_ARMIES);
  if (has_map || has_forces) view.add_pages(v1::PAGE_POSTER);
}

v1::Balance HoldingOf(const Account& account, const std::string& title, const std::string& seat) {
  v1::Balance holding;
  holding.set_account(account.name);
  holding.set_unit(account.unit);
  holding.set_currency(account.currency);
  holding.set_title(title);
  holding.set_seat(seat);
  return holding;
}

}  // namespace muster::rules
