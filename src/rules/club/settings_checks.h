// What the checks of a club's settings share.
#pragma once

#include <string>

#include "absl/strings/str_cat.h"
#include "base/status.h"
#include "rules/kit/verbs/checks.h"
#include "text/english.h"

namespace muster::rules::club {

// Checks the size of a list and then each of its rows, whose path it gives with a dot after it.
template <typename Rows, typename Check>
absl::Status CheckRows(const std::string& key, const Rows& rows, int most, const Check& check) {
  if (rows.size() > most)
    return BadSetting(key, absl::StrCat("there may be at most ", Grouped(most)));
  for (int number = 0; const auto& row : rows)
    RETURN_IF_ERROR(check(absl::StrCat(key, ".", number++, "."), row));
  return absl::OkStatus();
}

// The same for rows with an id and a name.
template <typename Rows, typename Check>
absl::Status CheckNamedRows(const std::string& key, const Rows& rows, int most,
                            const Check& check) {
  if (rows.size() <= most) RETURN_IF_ERROR(CheckIds(key, rows));
  return CheckRows(key, rows, most, [&](const std::string& path, const auto& row) -> absl::Status {
    if (!row.name().empty()) RETURN_IF_ERROR(CheckLabel(path + "name", row.name()));
    return check(path, row);
  });
}

}  // namespace muster::rules::club
