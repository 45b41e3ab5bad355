// One army, as the tables of the view show it.
#pragma once

#include <string>

#include "cli/client.h"
#include "muster/v1/play_service.pb.h"

namespace muster::cli {

struct RosteredArmy {
  std::string id;
  std::string name;
  std::string seat;
  // Its rows of the tables with these roles.
  v1::Table rosters;
  v1::Table profiles;
  v1::Table items;
};

// Opens the campaign, which must keep rosters.
absl::StatusOr<RosteredArmy> FindArmy(const std::string& typed, const v1::GetViewRequest& request,
                                      Client& client);

// Empty if the table has no such column.
v1::Cell CellUnder(v1::ColumnRole role, const v1::Row& row, const v1::Table& table);

}  // namespace muster::cli
