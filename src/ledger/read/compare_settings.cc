#include "ledger/read/compare_settings.h"

#include <map>
#include <string>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "base/settings.h"
#include "text/english.h"
#include "text/labels.h"
#include "text/names.h"

namespace muster::ledger {
namespace {

using SettingValues = std::map<std::string, std::string>;
using RowNames = std::map<std::string, std::string>;  // By id.

// A row that has an id goes by it, so that taking one out does not seem to change those after it.
void AddSettingValues(const google::protobuf::Message& message, const std::string& prefix,
                      SettingValues& values) {
  SettingValues numbered;
  for (const v1::Argument& each : ArgumentsOf(message)) numbered[each.key()] = each.value();
  for (const auto& [key, value] : numbered) {
    std::vector<std::string> path = absl::StrSplit(key, '.');
    if (path.size() > 2) {
      const auto id = numbered.find(absl::StrCat(path[0], ".", path[1], ".id"));
      if (id != numbered.end() && !id->second.empty()) path[1] = id->second;
    }
    values[prefix + absl::StrJoin(path, ".")] = value;
  }
}

SettingValues SettingValuesOf(v1::Settings settings) {
  SettingValues values;
  for (const google::protobuf::Any& packed : settings.sections()) {
    if (const auto section = Unpack(packed)) {
      AddSettingValues(*section, SectionName(packed) + ".", values);
    }
  }
  settings.clear_sections();
  settings.clear_script_lines();
  AddSettingValues(settings, "", values);
  return values;
}

// A value that is the id of a row gives that row's name, and any other id loses its hyphens.
std::string ValueInWords(const std::string& value, const RowNames& names) {
  if (const auto name = names.find(value); name != names.end()) return name->second;
  const bool is_id = !value.empty() && !absl::ascii_isdigit(value[0]) && IdFrom(value) == value;
  return is_id ? KeyInWords(value) : value;
}

// An id such as 0604 stays text.
v1::Cell SettingCell(const std::string& value) {
  v1::Cell cell;
  if (int64_t number = 0; absl::SimpleAtoi(value, &number) && absl::StrCat(number) == value) {
    cell.set_number(number);
  } else {
    cell.set_text(value);
  }
  return cell;
}

v1::Cell LabelledCell(const std::string& value, const RowNames& names) {
  v1::Cell cell = SettingCell(value);
  if (std::string words = ValueInWords(value, names); words != value)
    cell.set_label(std::move(words));
  return cell;
}

// By section or by row of a list, and then by field.
std::map<std::string, SettingValues> SettingRowsOf(const v1::Settings& settings) {
  std::map<std::string, SettingValues> rows;
  for (const auto& [path, value] : SettingValuesOf(settings)) {
    const size_t dot = path.rfind('.');
    rows[dot == std::string::npos ? "campaign" : path.substr(0, dot)][path.substr(dot + 1)] = value;
  }
  return rows;
}

// A whole row as one cell, without the id that is in its key and the fields that are zero.
v1::Cell WholeRow(const SettingValues& fields, const RowNames& names) {
  std::vector<std::string> words;
  for (const auto& [field, value] : fields) {
    if (field != "id" && !value.empty() && value != "0" && value != "false")
      words.push_back(absl::StrCat(KeyInWords(field), " ",
                                   field == "name" ? value : ValueInWords(value, names)));
  }
  return SettingCell(words.empty() ? "listed" : absl::StrJoin(words, ", "));
}

// "Weather", or for a row of a list, "Storm, territories: Praag".
std::string SettingRowTitle(const std::string& row, const SettingValues& fields) {
  const size_t dot = row.rfind('.');
  if (dot == std::string::npos) return Capitalised(KeyInWords(row));
  const auto name = fields.find("name");
  const bool is_named = name != fields.end() && !name->second.empty();
  return absl::StrCat(Capitalised(PathInWords(row.substr(0, dot))), ": ",
                      is_named ? name->second : PathInWords(row.substr(dot + 1)));
}

v1::Difference& AddDifference(const std::string& row, const SettingValues& fields,
                              v1::Comparison& comparison) {
  v1::Difference& difference = *comparison.add_differences();
  difference.set_table("settings");
  difference.set_row(row);
  difference.set_table_title("Settings");
  difference.set_row_name(SettingRowTitle(row, fields));
  return difference;
}

// Of two texts of many lines, leaves those from the first that differs to the last.
void KeepChangedLines(std::string& before, std::string& after) {
  std::vector<std::string> was = absl::StrSplit(before, '\n');
  std::vector<std::string> is = absl::StrSplit(after, '\n');
  const auto first = std::ranges::mismatch(was, is);
  was.erase(was.begin(), first.in1);
  is.erase(is.begin(), first.in2);
  while (!was.empty() && !is.empty() && was.back() == is.back()) {
    was.pop_back();
    is.pop_back();
  }
  before = absl::StrJoin(was, "\n");
  after = absl::StrJoin(is, "\n");
}

void CompareFields(const std::string& row, const SettingValues& before, const SettingValues& after,
                   const RowNames& names, v1::Comparison& comparison) {
  std::map<std::string, std::pair<std::string, std::string>> both;
  for (const auto& [field, value] : before) both[field].first = value;
  for (const auto& [field, value] : after) both[field].second = value;
  for (auto& [field, values] : both) {
    if (values.first == values.second) continue;
    KeepChangedLines(values.first, values.second);
    v1::Difference& difference = AddDifference(row, after, comparison);
    difference.set_column(field);
    difference.set_column_title(Capitalised(KeyInWords(field)));
    if (!values.first.empty()) *difference.mutable_before() = LabelledCell(values.first, names);
    if (!values.second.empty()) *difference.mutable_after() = LabelledCell(values.second, names);
  }
}

}  // namespace

void CompareSettings(const v1::Settings& before, const v1::Settings& after,
                     v1::Comparison& comparison) {
  if (&before == &after) return;
  std::map<std::string, std::pair<SettingValues, SettingValues>> both;
  for (auto& [row, fields] : SettingRowsOf(before)) both[row].first = std::move(fields);
  for (auto& [row, fields] : SettingRowsOf(after)) both[row].second = std::move(fields);
  RowNames names;
  for (const auto& [row, fields] : both) {
    const SettingValues& latest = fields.second.empty() ? fields.first : fields.second;
    const auto id = latest.find("id");
    const auto name = latest.find("name");
    if (id != latest.end() && name != latest.end() && !name->second.empty() &&
        !SettingCell(id->second).has_number())
      names[id->second] = name->second;
  }
  for (const auto& [row, fields] : both) {
    const auto& [was, is] = fields;
    if (was.empty()) {
      *AddDifference(row, is, comparison).mutable_after() = WholeRow(is, names);
    } else if (is.empty()) {
      *AddDifference(row, was, comparison).mutable_before() = WholeRow(was, names);
    } else {
      CompareFields(row, was, is, names, comparison);
    }
  }
}

}  // namespace muster::ledger
