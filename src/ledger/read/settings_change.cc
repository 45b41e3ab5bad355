#include "ledger/read/settings_change.h"

#include <algorithm>
#include <map>
#include <optional>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "base/name_lookup.h"
#include "base/settings.h"
#include "text/english.h"
#include "text/labels.h"
#include "text/names.h"

namespace muster::ledger {
namespace {

using absl::StrCat;

// The changes to one row of a list. A removal has one field, with no key.
struct RowChange {
  std::string list;
  std::string row;  // Its number or its id.
  std::vector<std::pair<std::string, std::string>> fields;

  std::optional<std::string> Field(absl::string_view key) const {
    for (const auto& [field, value] : fields) {
      if (field == key) return value;
    }
    return std::nullopt;
  }
};

std::string ValueInQuotes(const std::string& value) {
  if (value.empty()) return "nothing";
  int64_t number = 0;
  return absl::SimpleAtoi(value, &number) ? value : Quoted(value);
}

// `army points to 1500`, `season (weather) to "winter"`.
std::string SettingInWords(const v1::Argument& change, const v1::Settings& settings) {
  const absl::string_view path = absl::StripPrefix(change.key(), settings.system() + ".");
  const size_t dot = path.rfind('.');
  return StrCat(PathInWords(path.substr(dot + 1)),
                dot == absl::string_view::npos ? "" : " (" + PathInWords(path.substr(0, dot)) + ")",
                " to ", ValueInQuotes(change.value()));
}

// By list, and then by both number and id: the row's name, or failing that its id.
using RowNamesByList = std::map<std::string, std::map<std::string, std::string>>;

void AddRowNames(const google::protobuf::Message& section, RowNamesByList& lists) {
  std::map<std::pair<std::string, std::string>, Named> rows;
  for (const v1::Argument& each : ArgumentsOf(section)) {
    const std::vector<std::string> path = absl::StrSplit(each.key(), '.');
    if (path.size() != 3 || !absl::ascii_isdigit(path[1][0])) continue;
    Named& named = rows[{path[0], path[1]}];
    if (path[2] == "id") named.id = each.value();
    if (path[2] == "name") named.name = each.value();
  }
  for (const auto& [key, named] : rows) {
    const std::string name = named.name.empty() ? KeyInWords(named.id) : named.name;
    lists[key.first][key.second] = name;
    lists[key.first].try_emplace(named.id, name);
  }
}

RowNamesByList RowNamesIn(v1::Settings settings) {
  RowNamesByList lists;
  for (const google::protobuf::Any& packed : settings.sections()) {
    if (const auto section = Unpack(packed)) AddRowNames(*section, lists);
  }
  settings.clear_sections();
  AddRowNames(settings, lists);
  return lists;
}

class ChangeTeller {
 public:
  explicit ChangeTeller(const v1::SettingsChanged& changed)
      : lists_(RowNamesIn(changed.settings())) {
    for (const v1::Argument& change : changed.changes()) {
      if (!AddToItsRow(change)) settings_.push_back(SettingInWords(change, changed.settings()));
    }
    // A removal moves the rows after it, whose numbers then no longer lead to their names.
    for (const RowChange& row : rows_) {
      if (row.Field("")) std::erase_if(lists_[row.list], IsByNumber);
    }
    for (const RowChange& row : rows_) Tell(row);
  }

  std::string InWords() && {
    if (!settings_.empty()) deeds_.push_back("set " + Listed(settings_));
    return Listed(deeds_);
  }

 private:
  static bool IsNumber(const std::string& row) {
    int number = 0;
    return absl::SimpleAtoi(row, &number) && StrCat(number) == row;
  }
  static bool IsByNumber(const std::pair<const std::string, std::string>& name) {
    return IsNumber(name.first);
  }

  // The list comes first in the key, or after its section.
  bool AddToItsRow(const v1::Argument& change) {
    const std::vector<std::string> path = absl::StrSplit(change.key(), '.');
    for (size_t at = 0; at < 2 && at + 1 < path.size(); ++at) {
      if (!lists_.contains(path[at]) && !IsNumber(path[at + 1])) continue;
      const auto [index, is_new] = index_.try_emplace({path[at], path[at + 1]}, rows_.size());
      if (is_new) rows_.push_back({path[at], path[at + 1]});
      rows_[index->second].fields.emplace_back(
          absl::StrJoin(path.begin() + static_cast<int>(at) + 2, path.end(), "."), change.value());
      return true;
    }
    return false;
  }

  std::string NameOf(const RowChange& row) {
    const std::string& name = lists_[row.list][row.row];
    if (!name.empty()) return name;
    return IsNumber(row.row) ? StrCat(PathInWords(row.row), " of the ", KeyInWords(row.list))
                             : Titled(row.row);
  }

  // A hex has no name, so it is told of by what is in it.
  static std::string NewRowInWords(const RowChange& row, const std::string& id) {
    if (const std::optional<std::string> name = row.Field("name"); name && !name->empty())
      return *name;
    std::vector<std::string> fields;
    for (const auto& [field, value] : row.fields) {
      if (field != "id" && !value.empty())
        fields.push_back(StrCat(PathInWords(field), " ", KeyInWords(value)));
    }
    if (fields.empty() || id.empty() || !absl::ascii_isdigit(id[0])) return KeyInWords(id);
    return StrCat(id, " (", absl::StrJoin(fields, ", "), ")");
  }

  void Tell(const RowChange& row) {
    const std::string list = KeyInWords(row.list);
    if (const std::optional<std::string> id = row.Field("id")) {
      deeds_.push_back(StrCat("put ", NewRowInWords(row, *id), " among the ", list));
      return;
    }
    if (row.Field("")) {
      deeds_.push_back(StrCat("removed ", NameOf(row)));
      return;
    }
    if (const std::optional<std::string> name = row.Field("name"))
      deeds_.push_back(StrCat("renamed one of the ", list, " ", ValueInQuotes(*name)));
    if (row.Field("x") || row.Field("y")) deeds_.push_back(StrCat("moved ", NameOf(row)));
    for (const auto& [field, value] : row.fields) {
      if (field == "name" || field == "x" || field == "y") continue;
      settings_.push_back(
          StrCat(PathInWords(field), " for ", NameOf(row), " to ", ValueInQuotes(value)));
    }
  }

  RowNamesByList lists_;
  std::vector<RowChange> rows_;
  std::map<std::pair<std::string, std::string>, size_t> index_;
  std::vector<std::string> deeds_;
  std::vector<std::string> settings_;
};

}  // namespace

std::string SettingsChangeInWords(const v1::SettingsChanged& changed) {
  if (changed.changes().empty()) return "changed the rules to those of a file";
  return ChangeTeller(changed).InWords();
}

}  // namespace muster::ledger
