// A battle sheet: what the players of a battle need to know at the table.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "muster/audience.h"

namespace muster::rules {

struct SheetLine {
  std::string seat;  // Empty if it concerns every side.
  std::string item;  // An army's id, or a word such as `weather`.
  std::string detail;
  std::optional<int64_t> points;
  v1::Audience audience = Everyone();
};
using BattleSheet = std::vector<SheetLine>;

}  // namespace muster::rules
