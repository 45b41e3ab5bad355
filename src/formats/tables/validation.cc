#include "formats/tables/validation.h"

#include <algorithm>
#include <map>
#include <numeric>
#include <set>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "base/arguments.h"
#include "base/file_report.h"
#include "base/name_lookup.h"
#include "formats/tables/cells.h"
#include "formats/tables/lists.h"
#include "muster/refusal.h"

namespace muster {
namespace {

// A spreadsheet takes a hex for a number, and drops its first zero.
std::string AsHex(absl::string_view text) {
  text = absl::StripSuffix(text, ".0");
  if (text.size() < 3 || text.size() > 4 || !std::ranges::all_of(text, absl::ascii_isdigit))
    return "";
  return absl::StrCat(text.size() == 3 ? "0" : "", text);
}

class SettingsValidator {
 public:
  SettingsValidator(const v1::Settings& settings, const v1::Settings& defaults)
      : unpacked_(settings), defaults_(defaults) {
    for (const RowList& list : unpacked_.lists()) {
      std::vector<int>& original_rows = original_rows_[list.path()];
      original_rows.resize(list.size());
      std::iota(original_rows.begin(), original_rows.end(), 0);
    }
  }

  SettingsValidation Run(const SettingsCheck& check) && {
    // Each check reads every row, so a large map gets fewer of them.
    constexpr int kRowsChecked = 200'000;
    int rows = 1;
    for (const RowList& list : unpacked_.lists()) rows += list.size();
    const int rounds = std::clamp(kRowsChecked / rows, 30, 3 * FileReport::kMostFaults);
    absl::Status refusal;
    int round = 0;
    for (; round < rounds; ++round) {
      refusal = check(unpacked_.Packed());
      if (refusal.ok() || !PatchFault(refusal)) break;
    }
    if (!refusal.ok() && faults_.empty()) faults_.push_back({.refusal = refusal});
    return {unpacked_.Packed(), std::move(faults_), round == rounds};
  }

 private:
  struct CellRef {
    const RowList* list = nullptr;
    int row = -1;
    std::string column;
  };

  CellRef Locate(const std::string& path) const {
    for (const RowList& list : unpacked_.lists()) {
      if (path == list.path()) return {&list};
      absl::string_view rest = path;
      if (!absl::ConsumePrefix(&rest, list.path() + ".")) continue;
      const std::pair<std::string, std::string> steps =
          absl::StrSplit(rest, absl::MaxSplits('.', 1));
      int row = 0;
      const bool numbered = absl::SimpleAtoi(steps.first, &row) && absl::StrCat(row) == steps.first;
      if (numbered && row >= 0 && row < list.size()) return {&list, row, steps.second};
      for (row = 0; row < list.size(); ++row) {
        if (FieldText(list[row], "id") != steps.first) continue;
        return {&list, row, steps.second.empty() ? "id" : steps.second};
      }
      return {&list};
    }
    return {};
  }

  // Changes the settings so that the check can go further. False if it cannot.
  bool PatchFault(const absl::Status& refusal) {
    const std::string field = DetailOf(refusal).field();
    const CellRef cell = Locate(field);
    if (absl::StrContains(cell.list == nullptr ? field : cell.column, ':'))
      return PatchScript(cell, refusal);
    if (cell.list == nullptr) return PatchSetting(refusal);
    if (cell.row >= 0) {
      if (cell.list->role() == v1::SETTING_ROLE_RULES) return PatchRule(cell, refusal);
      if (!ReadAsIds(cell, refusal)) PatchRow(cell, refusal);
      return true;
    }
    if (!rows_changed_) faults_.push_back({cell.list->path(), -1, "", refusal});
    return false;
  }

  // The field of a script's fault ends with a colon and its line. What takes its place will do both
  // as a question and as an effect.
  bool PatchScript(const CellRef& cell, const absl::Status& refusal) {
    const std::string field = DetailOf(refusal).field();
    const std::string path = field.substr(0, field.find(':'));
    const std::string in_file =
        cell.row < 0 ? field
                     : absl::StrCat(cell.list->path(), ".",
                                    original_rows_[cell.list->path()][cell.row], ".", cell.column);
    if (!patched_.insert(in_file).second) return false;
    faults_.push_back({.refusal = Refusal(refusal).Field(in_file)});
    const std::pair<std::string, std::string> steps = absl::StrSplit(path, absl::MaxSplits('.', 1));
    google::protobuf::Message* section = unpacked_.Section(steps.first);
    Arguments patch;
    patch.Add(MakeArgument(steps.second, "return nil"));
    return section != nullptr && SetArguments(patch, *section).ok();
  }

  // It keeps its id, by which scripts and other rows may name it.
  bool PatchRule(const CellRef& cell, const absl::Status& refusal) {
    if (!patched_.insert(absl::StrCat(cell.list->path(), ".", cell.row)).second) return false;
    faults_.push_back({.refusal = refusal});
    google::protobuf::Message& row = (*cell.list)[cell.row];
    const std::string id = FieldText(row, "id");
    row.Clear();
    SetFieldText(row, "id", id);
    return true;
  }

  bool PatchSetting(const absl::Status& refusal) {
    const std::string path = DetailOf(refusal).field();
    if (!patched_.insert(path).second) return false;
    faults_.push_back({.refusal = refusal});
    const std::pair<std::string, std::string> steps = absl::StrSplit(path, absl::MaxSplits('.', 1));
    google::protobuf::Message* section = unpacked_.Section(steps.first);
    const google::protobuf::Message* usual = defaults_.Section(steps.first);
    if (section == nullptr || usual == nullptr) return false;
    SetFieldText(*section, steps.second, FieldText(*usual, steps.second));
    return true;
  }

  // Replaces the names in the cell's column with ids. True if that changed anything.
  bool ReadAsIds(const CellRef& cell, const absl::Status& refusal) {
    const RowList& list = *cell.list;
    const std::string reason = DetailOf(refusal).reason();
    if (reason == "BAD_TEXT" || reason == "TOO_LONG" || reason == "OUT_OF_RANGE") return false;
    if (!id_columns_.insert(list.path() + "." + cell.column).second) return false;
    const std::map<std::string, std::string> ids = IdsByName(cell);
    bool changed = false;
    for (int row = 0; row < list.size(); ++row) {
      const std::string typed = FieldText(list[row], cell.column);
      const auto known = ids.find(NameKey(typed));
      std::string id = known != ids.end() ? known->second : AsHex(typed);
      if (id.empty() && cell.column == "id") id = IdFrom(typed);
      if (id.empty() || id == typed) continue;
      SetFieldText(list[row], cell.column, id);
      changed = true;
    }
    return changed;
  }

  // The id of each row that a column might name, by its id and by its name. One that could mean
  // two things gives nothing.
  std::map<std::string, std::string> IdsByName(const CellRef& cell) const {
    std::map<std::string, std::string> ids;
    for (const char* key : {"id", "name"}) {
      std::map<std::string, std::string> found;
      for (const RowList& list : unpacked_.lists()) {
        if (&list == cell.list && cell.column == "id") continue;
        for (const google::protobuf::Message* row : list.rows()) {
          const std::string id = FieldText(*row, "id");
          if (id.empty() || id != IdFrom(id) || !AsHex(id).empty()) continue;
          const auto [known, added] = found.emplace(NameKey(FieldText(*row, key)), id);
          if (known->second != id) known->second.clear();
        }
      }
      ids.merge(found);
    }
    ids.erase("");
    return ids;
  }

  void PatchRow(const CellRef& cell, const absl::Status& refusal) {
    const RowList& list = *cell.list;
    std::vector<int>& original_rows = original_rows_[list.path()];
    const std::string row_key = absl::StrCat(list.path(), ".", original_rows[cell.row]);
    const std::string value = FieldText(list[cell.row], cell.column);
    const bool first_in_row = patched_.insert(row_key).second;
    const bool first_in_cell = patched_.insert(row_key + "." + cell.column).second;
    // In a patched row, only what is wrong with a cell by itself is sure to be the file's fault.
    const bool by_itself = DetailOf(refusal).reason() == "OUT_OF_RANGE" ||
                           absl::StrContains(refusal.message(), Quoted(value));
    if ((first_in_row || (first_in_cell && by_itself)) && !dropped_.contains(NameKey(value))) {
      faults_.push_back({list.path(), original_rows[cell.row], cell.column, refusal});
    }

    rows_changed_ = true;
    if (first_in_cell && cell.column != "id" && list.Has(cell.column)) {
      SetFieldText(list[cell.row], cell.column, ReplacementValue(cell, refusal));
      return;
    }
    if (const std::string id = NameKey(FieldText(list[cell.row], "id")); !id.empty())
      dropped_.insert(id);
    list.Remove(cell.row);
    original_rows.erase(original_rows.begin() + cell.row);
  }

  // The one value that the rules suggest, or else that of a neighbour.
  static std::string ReplacementValue(const CellRef& cell, const absl::Status& refusal) {
    std::string hint = DetailOf(refusal).hint();
    if (!hint.empty() && IdFrom(hint) == hint) return hint;
    const RowList& list = *cell.list;
    return FieldText(list[cell.row > 0 ? cell.row - 1 : list.size() - 1], cell.column);
  }

  UnpackedSettings unpacked_;
  const UnpackedSettings defaults_;
  std::map<std::string, std::vector<int>>
      original_rows_;  // Each row's index before any was removed.
  std::set<std::string> id_columns_;
  std::set<std::string> patched_;  // The paths of settings, rows and cells.
  std::set<std::string> dropped_;  // The ids of the rows that were taken out.
  bool rows_changed_ = false;
  std::vector<SettingFault> faults_;
};

}  // namespace

SettingsValidation ValidateSettings(const v1::Settings& settings, const v1::Settings& defaults,
                                    const SettingsCheck& check) {
  return SettingsValidator(settings, defaults).Run(check);
}

}  // namespace muster
