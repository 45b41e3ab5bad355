// Short ways to fill in a view.
#pragma once

#include <initializer_list>
#include <span>
#include <string>
#include <vector>

#include "absl/strings/str_join.h"
#include "base/arguments.h"
#include "rules/kit/core/context.h"

namespace muster::rules {

// A cell with no value if `id` is empty.
v1::Cell IdCell(const std::string& id, const std::string& label);
v1::Cell TextCell(const std::string& text);
v1::Cell NumberCell(int64_t number);
// `heavy-snow`, shown as "Heavy snow".
v1::Cell WordCell(const std::string& id);
v1::Cell SeatCell(const GameView& game, const std::string& seat);
v1::Cell ArmyCell(const GameView& game, const std::string& army);
v1::Cell PlaceCell(const GameView& game, const std::string& place);

// A list of ids, with how to show it.
template <typename Ids>
v1::Cell ListCell(const Ids& ids, const std::string& label = "", const char* separator = " ") {
  v1::Cell cell = IdCell(absl::StrJoin(ids, separator), label);
  cell.mutable_values()->Add(ids.begin(), ids.end());
  return cell;
}

// `cp_die` gives "CP die".
std::string TitleOfKey(absl::string_view key);

// STATUS_BROKEN gives `broken`.
template <typename Enum>
std::string EnumId(Enum value) {
  const auto* known = google::protobuf::GetEnumDescriptor<Enum>()->FindValueByNumber(value);
  return known == nullptr ? absl::StrCat(value) : IdOf(*known);
}

// A column is declared whole, since a type that followed from the cells could give away a secret.
struct Column {
  // A column of text.
  Column(const char* key) : key(key) {}  // NOLINT(google-explicit-constructor): given in lists.
  Column(const char* key, v1::ColumnType type) : key(key), type(type) {}
  // Its type follows from its role.
  Column(const char* key, v1::ColumnRole role);

  std::string key;
  std::string title;  // If it does not follow from the key.
  std::string currency;
  v1::ColumnType type = v1::COLUMN_TYPE_TEXT;
  v1::ColumnRole role = v1::COLUMN_ROLE_UNSPECIFIED;
};

inline Column NumberColumn(const char* key) { return {key, v1::COLUMN_TYPE_NUMBER}; }

// The columns that many tables have.
namespace column {
inline const Column kId("id", v1::COLUMN_ROLE_NAME);
inline const Column kSeat("seat", v1::COLUMN_ROLE_SEAT);
inline const Column kArmy("army", v1::COLUMN_ROLE_ARMY);
inline const Column kUnit("unit", v1::COLUMN_ROLE_UNIT);
inline const Column kBattle("battle", v1::COLUMN_ROLE_BATTLE);
inline const Column kAt("at", v1::COLUMN_ROLE_PLACE);
inline const Column kTurn("turn", v1::COLUMN_ROLE_TURN);
inline const Column kStatus("status", v1::COLUMN_ROLE_STATUS);
inline const Column kPoints("points", v1::COLUMN_ROLE_POINTS);
inline const Column kModels("models", v1::COLUMN_ROLE_MODELS);
inline const Column kDetail("detail", v1::COLUMN_ROLE_DETAIL);
inline const Column kOwner("owner", v1::COLUMN_TYPE_SEAT);
}  // namespace column

// Adds a table to a view, and then rows to it.
class Table {
 public:
  // view.proto lists the columns that each role needs.
  Table(v1::View& view, const std::string& key, const std::string& title,
        const std::vector<Column>& columns, v1::TableRole role = v1::TABLE_ROLE_UNSPECIFIED);

  // It belongs in a summary of where things stand.
  void Headline() { table_.set_headline(true); }
  // The column depends on the clock.
  void Timed(const std::string& column);

  // The cells are given in braces. An initializer list would have each of them copied.
  template <size_t kCount>
  v1::Row& Add(const std::string& key, v1::Cell (&&cells)[kCount],
               const v1::Audience& audience = Everyone()) {
    return AddRow(key, cells, audience);
  }

  // The same for columns that follow from the settings. It empties the cells.
  v1::Row& AddRow(const std::string& key, std::span<v1::Cell> cells,
                  const v1::Audience& audience = Everyone());

 private:
  v1::Table& table_;
};

v1::Fact& AddFact(v1::View& view, const std::string& key, const std::string& title,
                  const v1::Cell& value);
// A fact about one seat. `what` is "CP" for "Chaos's CP".
void AddSeatFact(const GameView& game, v1::View& view, const std::string& key,
                 const std::string& seat, const std::string& what, const v1::Cell& value);

// `seat` is empty for a referee.
v1::Waiting& Await(v1::View& view, const std::string& seat, const std::string& what,
                   std::initializer_list<const char*> verbs);
// The same for something that the seat may also leave unanswered.
v1::Waiting& AddOffer(v1::View& view, const std::string& seat, const std::string& what,
                      std::initializer_list<const char*> verbs,
                      const v1::Audience& audience = Everyone());
// Fills in a field that all of its verbs have. Who is awaited is public, so `value` must be too.
v1::Waiting& Prefill(v1::Waiting& waiting, const std::string& key, const std::string& value);

// Lists the pages that suit a finished view.
void AddPages(v1::View& view, bool has_accounts);

v1::Balance HoldingOf(const Account& account, const std::string& title, const std::string& seat);

}  // namespace muster::rules
