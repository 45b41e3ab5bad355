// Checks that many rules make, of commands and of settings.
#pragma once

#include <algorithm>
#include <functional>
#include <set>
#include <string>
#include <vector>

#include "base/status.h"
#include "rules/kit/core/context.h"

namespace muster::rules {

// `key` is a command's field, or a setting's path.
absl::Status CheckRange(const std::string& key, int64_t value, int64_t min, int64_t max);

// A name that is fit to show: one line, with a letter or digit in it.
absl::Status CheckLabel(const std::string& key, const std::string& name);

// An id as IdFrom makes them.
absl::Status CheckId(const std::string& key, const std::string& id);

// A setting that must be exactly one of `ids`, each a `kind`.
absl::Status CheckAmong(const std::string& key, const std::string& value,
                        const std::vector<std::string>& ids, const std::string& kind);

// `key` is the setting's path.
Refusal BadSetting(const std::string& key, const std::string& why);

// The army, if it is on the map and is the acting seat's.
absl::StatusOr<ArmyInfo> OwnArmy(const GameView& game, const std::string& army);

// An id for a new army of `seat`. It starts with the seat, so that no two seats' sealed orders can
// want the same one.
std::string SeatedId(const GameView& game, const std::string& seat, const std::string& name,
                     const std::function<bool(const std::string&)>& taken);

// Whether an army may be made up by `points` without passing the rule system's limit.
absl::Status CheckRoomFor(const GameView& game, const std::string& army, int64_t points);

// The rest are for lists in the settings whose rows have an `id`.

template <typename Rows>
std::vector<std::string> IdsOf(const Rows& rows) {
  std::vector<std::string> ids;
  for (const auto& row : rows) ids.push_back(row.id());
  return ids;
}

// Null if there is none.
template <typename Rows>
const typename Rows::value_type* FindRow(const Rows& rows, const std::string& id) {
  const auto found = std::ranges::find_if(rows, [&](const auto& row) { return row.id() == id; });
  return found == rows.end() ? nullptr : &*found;
}

// Every row has an id of its own.
template <typename Rows>
absl::Status CheckIds(const std::string& key, const Rows& rows) {
  std::set<std::string> seen;
  for (const auto& row : rows) {
    const std::string path = absl::StrCat(key, ".", seen.size(), ".id");
    RETURN_IF_ERROR(CheckId(path, row.id()));
    if (!seen.insert(row.id()).second) {
      return Invalid("BAD_SETTING", key, " has ", row.id(), " twice").Field(path);
    }
  }
  return absl::OkStatus();
}

}  // namespace muster::rules
