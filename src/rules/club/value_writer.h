// Counters, fields and computed values in the view.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "rules/club/rules.h"
#include "rules/kit/view/builders.h"
#include "rules/lua/value.h"

namespace muster::rules::club {

// A column of the club's own.
Column OwnColumn(const std::string& key, const std::string& name, bool is_number);
v1::Cell ThingCell(const GameView& game, const std::string& id);

// A row has one audience. So a value that is more secret than its player or thing gets a row of its
// own, in the table of secrets.
class ValueWriter {
 public:
  ValueWriter(const GameView& game, v1::View& view);

  void AddColumns(const Kind& kind, std::vector<Column>& columns) const;
  void AddCells(const Kind& kind, const std::string& seat, const std::string& thing,
                std::vector<v1::Cell>& cells);
  // Once the tables are full. It adds the campaign's own values, and the first failure.
  void Finish();

 private:
  v1::Cell ComputedCell(const pb::Computed& computed, const lua::Value& it);

  const GameView& game_;
  v1::View& view_;
  Table secrets_;
  std::set<std::string> failed_;  // Computed values, which may take many steps to fail again.
  absl::Status failure_;
};

}  // namespace muster::rules::club
