#include "ledger/read/titles.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "base/settings.h"
#include "muster/books.h"
#include "text/english.h"
#include "text/labels.h"
#include "text/names.h"

namespace muster::ledger {
namespace {

// An empty cell if the table has no such column.
const v1::Cell& CellInRole(const v1::Table& table, const v1::Row& row, v1::ColumnRole role) {
  const auto at =
      std::ranges::find(table.columns(), role, &v1::Column::role) - table.columns().begin();
  return at < std::min(table.columns_size(), row.cells_size()) ? row.cells(static_cast<int>(at))
                                                               : v1::Cell::default_instance();
}

std::string BattleTitle(const v1::Table& table, const v1::Row& row, const std::string& turn_title) {
  const auto label = [&](v1::ColumnRole role) {
    const v1::Cell& cell = CellInRole(table, row, role);
    return cell.label().empty() ? cell.text() : cell.label();
  };
  const std::string place = label(v1::COLUMN_ROLE_PLACE);
  return absl::StrCat(label(v1::COLUMN_ROLE_SIDES), place.empty() ? "" : " at ", place, ", ",
                      turn_title, " ", CellInRole(table, row, v1::COLUMN_ROLE_TURN).number());
}

std::string TurnTitleIn(const v1::Table& battles) {
  const auto turn = std::ranges::find(battles.columns(), v1::COLUMN_ROLE_TURN, &v1::Column::role);
  return turn == battles.columns().end() ? "turn" : absl::AsciiStrToLower(turn->title());
}

}  // namespace

std::string AccountInWords(const std::string& account, const v1::Settings& settings,
                           const std::vector<v1::Balance>& holdings) {
  const auto holding = std::ranges::find(holdings, account, &v1::Balance::account);
  if (holding != holdings.end() && !holding->title().empty()) return holding->title();
  const std::pair<std::string, std::string> parts =
      absl::StrSplit(account, absl::MaxSplits(':', 1));
  const auto& [kind, owner] = parts;
  if (account == ArmyAccount(owner).name) return Titled(owner);
  if (std::ranges::count(settings.seats(), owner, &v1::Seat::id) > 0)
    return absl::StrCat(Possessive(SeatName(settings, owner)), " ", KeyInWords(kind));
  return absl::StrCat(KeyInWords(kind), " (", owner == "pts" ? "points" : KeyInWords(owner), ")");
}

std::string DisputeInWords(const std::string& id) { return KeyInWords(id); }

std::string MemberInWords(const SharedPeople& people, const std::string& member) {
  return PersonName(people, member, Titled(member));
}

void RowTitles::AddNamesOf(const v1::View& view) {
  for (const v1::Seat& seat : view.seats()) names_[seat.id()] = Capitalised(seat.name());
  for (const v1::Table& table : view.tables()) {
    if (table.role() != v1::TABLE_ROLE_BATTLES && table.role() != v1::TABLE_ROLE_ARMIES) continue;
    for (const v1::Row& row : table.rows()) {
      if (row.state() != v1::ROW_STATE_SETTLED)
        names_.insert_or_assign(row.key(), TitleOf(table, row));
    }
  }
}

std::string RowTitles::TitleOf(const v1::Table& table, const v1::Row& row) const {
  if (table.role() == v1::TABLE_ROLE_BATTLES) return BattleTitle(table, row, TurnTitleIn(table));
  if (table.role() == v1::TABLE_ROLE_PLAYERS) return MemberInWords(people_, row.key());
  if (table.role() == v1::TABLE_ROLE_CHALLENGES)
    return WordsOf(CellInRole(table, row, v1::COLUMN_ROLE_SIDES));

  // A key is a path of ids, and a cell that holds one of them has its name.
  std::vector<std::string> steps = absl::StrSplit(row.key(), '/', absl::SkipEmpty());
  if (table.role() == v1::TABLE_ROLE_BATTLE_SHEETS) steps.pop_back();  // It counts like lines.
  const std::string name = WordsOf(CellInRole(table, row, v1::COLUMN_ROLE_NAME));
  for (std::string& step : steps) {
    const auto cell = std::ranges::find(row.cells(), step, &v1::Cell::text);
    if (cell != row.cells().end() && !cell->label().empty()) {
      step = cell->label();
    } else if (names_.contains(step) && table.role() != v1::TABLE_ROLE_ARMIES) {
      step = names_.at(step);
    } else {
      step = &step == &steps.back() && !name.empty() ? name : KeyInWords(step);
    }
  }
  return Capitalised(absl::StrJoin(steps, ": "));
}

std::string RowTitles::WordsOf(const v1::Cell& cell) const {
  if (!cell.label().empty()) return cell.label();
  if (cell.has_number()) return absl::StrCat(cell.number());
  const std::string& text = cell.text();
  if (const auto name = names_.find(text); name != names_.end()) return name->second;
  const bool is_id = !text.empty() && !absl::ascii_isdigit(text[0]) && IdFrom(text) == text;
  return is_id ? KeyInWords(text) : text;
}

}  // namespace muster::ledger
