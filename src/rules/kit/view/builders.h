// Short ways to fill in a view.
#pragma once

#include <initializer_list>
#include <string>
#include <vector>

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

// STATUS_BROKEN gives `broken`.
template <typename Enum>
std::string EnumId(Enum value) {
  const auto* known = google::protobuf::GetEnumDescriptor<Enum>()->FindValueByNumber(value);
  return known == nullptr ? absl::StrCat(value) : IdOf(*known);
}

// Adds a table to a view, and then rows to it.
class Table {
 public:
  Table(v1::View& view, const std::string& key, const std::string& title,
        std::initializer_list<const char*> columns);

  // It belongs in a summary of where things stand.
  void Headline() { table_.set_headline(true); }
  // The column depends on the clock.
  void Timed(const std::string& column);

  void Add(const std::string& key, std::initializer_list<v1::Cell> cells,
           const v1::Audience& audience = Everyone());

 private:
  v1::Table& table_;
};

void AddFact(v1::View& view, const std::string& key, const std::string& title,
             const v1::Cell& value);

// `seat` is empty for a referee.
v1::Waiting& Await(v1::View& view, const std::string& seat, const std::string& what,
                   std::initializer_list<const char*> verbs);

v1::Balance HoldingOf(const Account& account, const std::string& title, const std::string& seat);

}  // namespace muster::rules
