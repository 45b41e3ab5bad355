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
#include "base/names.h"
#include "formats/report.h"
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

class Inspector {
 public:
  Inspector(const v1::Settings& settings, const v1::Settings& defaults)
      : open_(settings), defaults_(defaults) {
    for (const RowList& list : open_.lists()) {
      std::vector<int>& places = places_[list.path()];
      places.resize(list.size());
      std::iota(places.begin(), places.end(), 0);
    }
  }

  Inspection Run(const SettingsCheck& check) && {
    // Each check reads every row, so a large map gets fewer of them.
    constexpr int kRowsChecked = 200'000;
    int rows = 1;
    for (const RowList& list : open_.lists()) rows += list.size();
    const int rounds = std::clamp(kRowsChecked / rows, 30, 3 * FileReport::kMostFaults);
    absl::Status refusal;
    int round = 0;
    for (; round < rounds; ++round) {
      refusal = check(open_.Packed());
      if (refusal.ok() || !GetPast(refusal)) break;
    }
    if (!refusal.ok() && faults_.empty()) faults_.push_back({.refusal = refusal});
    return {open_.Packed(), std::move(faults_), round == rounds};
  }

 private:
  struct Spot {
    const RowList* list = nullptr;
    int row = -1;
    std::string column;
  };

  Spot Locate(const std::string& path) const {
    for (const RowList& list : open_.lists()) {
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

  // False if there is no way to.
  bool GetPast(const absl::Status& refusal) {
    const Spot spot = Locate(DetailOf(refusal).field());
    if (spot.list == nullptr) return GetPastSetting(refusal);
    if (spot.row >= 0) {
      if (!ReadAsIds(spot, refusal)) GetPastRow(spot, refusal);
      return true;
    }
    if (!rows_changed_) faults_.push_back({spot.list->path(), -1, "", refusal});
    return false;
  }

  bool GetPastSetting(const absl::Status& refusal) {
    const std::string path = DetailOf(refusal).field();
    if (!patched_.insert(path).second) return false;
    faults_.push_back({.refusal = refusal});
    const std::pair<std::string, std::string> steps = absl::StrSplit(path, absl::MaxSplits('.', 1));
    google::protobuf::Message* section = open_.Section(steps.first);
    const google::protobuf::Message* usual = defaults_.Section(steps.first);
    if (section == nullptr || usual == nullptr) return false;
    SetFieldText(*section, steps.second, FieldText(*usual, steps.second));
    return true;
  }

  // True if that changed the column.
  bool ReadAsIds(const Spot& spot, const absl::Status& refusal) {
    const RowList& list = *spot.list;
    const std::string reason = DetailOf(refusal).reason();
    if (reason == "BAD_TEXT" || reason == "TOO_LONG" || reason == "OUT_OF_RANGE") return false;
    if (!id_columns_.insert(list.path() + "." + spot.column).second) return false;
    const std::map<std::string, std::string> ids = IdsByName(spot);
    bool changed = false;
    for (int row = 0; row < list.size(); ++row) {
      const std::string typed = FieldText(list[row], spot.column);
      const auto known = ids.find(Bare(typed));
      std::string id = known != ids.end() ? known->second : AsHex(typed);
      if (id.empty() && spot.column == "id") id = IdFrom(typed);
      if (id.empty() || id == typed) continue;
      SetFieldText(list[row], spot.column, id);
      changed = true;
    }
    return changed;
  }

  // The id of each row that a column might name, by its id and by its name. One that could mean
  // two things gives nothing.
  std::map<std::string, std::string> IdsByName(const Spot& spot) const {
    std::map<std::string, std::string> ids;
    for (const char* key : {"id", "name"}) {
      std::map<std::string, std::string> found;
      for (const RowList& list : open_.lists()) {
        if (&list == spot.list && spot.column == "id") continue;
        for (const google::protobuf::Message* row : list.rows()) {
          const std::string id = FieldText(*row, "id");
          if (id.empty() || id != IdFrom(id) || !AsHex(id).empty()) continue;
          const auto [known, added] = found.emplace(Bare(FieldText(*row, key)), id);
          if (known->second != id) known->second.clear();
        }
      }
      ids.merge(found);
    }
    ids.erase("");
    return ids;
  }

  void GetPastRow(const Spot& spot, const absl::Status& refusal) {
    const RowList& list = *spot.list;
    std::vector<int>& places = places_[list.path()];
    const std::string row_key = absl::StrCat(list.path(), ".", places[spot.row]);
    const std::string value = FieldText(list[spot.row], spot.column);
    const bool first_in_row = patched_.insert(row_key).second;
    const bool first_in_cell = patched_.insert(row_key + "." + spot.column).second;
    // In a patched row, only what is wrong with a cell by itself is sure to be the file's fault.
    const bool by_itself = DetailOf(refusal).reason() == "OUT_OF_RANGE" ||
                           absl::StrContains(refusal.message(), Quoted(value));
    if ((first_in_row || (first_in_cell && by_itself)) && !dropped_.contains(Bare(value))) {
      faults_.push_back({list.path(), places[spot.row], spot.column, refusal});
    }

    rows_changed_ = true;
    if (first_in_cell && spot.column != "id" && list.Has(spot.column)) {
      SetFieldText(list[spot.row], spot.column, StandIn(spot, refusal));
      return;
    }
    if (const std::string id = Bare(FieldText(list[spot.row], "id")); !id.empty())
      dropped_.insert(id);
    list.Remove(spot.row);
    places.erase(places.begin() + spot.row);
  }

  // The one value that the rules suggest, or else that of a neighbour.
  static std::string StandIn(const Spot& spot, const absl::Status& refusal) {
    std::string hint = DetailOf(refusal).hint();
    if (!hint.empty() && IdFrom(hint) == hint) return hint;
    const RowList& list = *spot.list;
    return FieldText(list[spot.row > 0 ? spot.row - 1 : list.size() - 1], spot.column);
  }

  OpenSettings open_;
  const OpenSettings defaults_;
  std::map<std::string, std::vector<int>> places_;  // Where each row of each list first stood.
  std::set<std::string> id_columns_;
  std::set<std::string> patched_;  // The paths of settings, rows and cells.
  std::set<std::string> dropped_;  // The ids of the rows that were taken out.
  bool rows_changed_ = false;
  std::vector<SettingFault> faults_;
};

}  // namespace

Inspection Inspect(const v1::Settings& settings, const v1::Settings& defaults,
                   const SettingsCheck& check) {
  return Inspector(settings, defaults).Run(check);
}

}  // namespace muster
