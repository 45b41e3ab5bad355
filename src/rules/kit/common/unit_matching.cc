#include "rules/kit/common/unit_matching.h"

#include <algorithm>
#include <map>
#include <set>

#include "base/name_lookup.h"
#include "muster/refusal.h"
#include "text/english.h"
#include "text/labels.h"

namespace muster::rules::common {
namespace {

constexpr int kUnmatched = -1;

std::string WasKey(int row) { return RowKey("units", row, "was"); }

bool IsSameSize(const UnitSize& a, const UnitSize& b) {
  return a.models == b.models && a.points == b.points && a.traits == b.traits;
}

}  // namespace

UnitMatching::UnitMatching(std::vector<UnitOnFile> on_file, std::vector<UnitInList> rows)
    : on_file_(std::move(on_file)),
      rows_(std::move(rows)),
      unit_of_row_(rows_.size(), kUnmatched),
      row_of_unit_(on_file_.size(), kUnmatched),
      doubts_(rows_.size()) {
  MatchAsSaid();
  MatchNumberedNames();
  std::map<std::string, std::pair<Indices, Indices>> by_name;
  for (int row = 0; row < std::ssize(rows_); ++row) {
    if (rows_[row].was.empty() && unit_of_row_[row] == kUnmatched)
      by_name[NameKey(rows_[row].name)].first.push_back(row);
  }
  for (int unit = 0; unit < std::ssize(on_file_); ++unit) {
    const auto namesakes = by_name.find(NameKey(on_file_[unit].name));
    if (row_of_unit_[unit] == kUnmatched && namesakes != by_name.end())
      namesakes->second.second.push_back(unit);
  }
  for (const auto& [name, namesakes] : by_name) MatchNamesakes(namesakes.first, namesakes.second);
  DoubtRenamed();
}

void UnitMatching::MatchAsSaid() {
  std::vector<Named> known;
  known.reserve(on_file_.size());
  for (const UnitOnFile& unit : on_file_) known.push_back({unit.id, unit.name});
  for (int row = 0; row < std::ssize(rows_) && said_.ok(); ++row) {
    const std::string& was = rows_[row].was;
    if (was.empty() || SameName(was, kNewUnit)) continue;
    const absl::StatusOr<std::string> id = MatchName(was, known, "unit");
    if (!id.ok()) {
      said_ = Refusal(WithIdInWords(id.status(), was)).Field(WasKey(row));
      return;
    }
    const auto unit = static_cast<int>(std::ranges::find(known, *id, &Named::id) - known.begin());
    if (row_of_unit_[unit] == kUnmatched) {
      Pair(row, unit);
    } else {
      said_ =
          Invalid("REPEATED_KEY", "two units cannot both be ", LabelOf(unit)).Field(WasKey(row));
    }
  }
}

// Muster's own tables call the second Spearmen "Spearmen 2".
void UnitMatching::MatchNumberedNames() {
  std::set<std::string> names;
  std::map<std::string, int> numbered;
  for (int unit = 0; unit < std::ssize(on_file_); ++unit) {
    const UnitOnFile& one = on_file_[unit];
    names.insert(IdFrom(one.name));
    if (one.id.starts_with(IdFrom(one.name) + "-")) numbered.emplace(one.id, unit);
  }
  for (int row = 0; row < std::ssize(rows_); ++row) {
    const auto unit = numbered.find(IdFrom(rows_[row].name));
    if (rows_[row].was.empty() && unit != numbered.end() && !names.contains(unit->first) &&
        row_of_unit_[unit->second] == kUnmatched) {
      Pair(row, unit->second);
      // Its player may have numbered them in another order.
      const UnitOnFile& one = on_file_[unit->second];
      if (one.has_history && !IsSameSize(rows_[row], one)) doubts_[row] = {unit->second};
    }
  }
}

void UnitMatching::MatchNamesakes(Indices rows, Indices units) {
  DropUnlikelyStoodDown(rows, units);
  // Where none has gone, a unit that keeps both its place and its size is beyond doubt.
  for (size_t i = 0; rows.size() >= units.size() && i < units.size(); ++i) {
    if (IsSameSize(rows_[rows[i]], on_file_[units[i]])) Pair(rows[i], units[i]);
  }
  std::erase_if(rows, [&](int row) { return unit_of_row_[row] != kUnmatched; });
  std::erase_if(units, [&](int unit) { return row_of_unit_[unit] != kUnmatched; });

  const size_t by_size = PairInOrder(rows, units, /*same_size=*/true);
  PairInOrder(rows, units, /*same_size=*/false);
  // Sizes alone settle it only if they account for every row, since a unit may have grown or shrunk
  // to the size that another was. Nor can they say which of two equal units has gone.
  const auto has_gone_unseen = [&](int unit) {
    return row_of_unit_[unit] == kUnmatched && FitsAny(unit, rows);
  };
  const bool clear = (rows.size() == 1 && units.size() == 1) ||
                     (by_size == rows.size() && std::ranges::none_of(units, has_gone_unseen));
  if (clear || std::ranges::none_of(units, [&](int unit) { return on_file_[unit].has_history; }))
    return;
  for (const int row : rows) doubts_[row] = units;
}

// If the roster has enough of that name, a unit that was stood down is meant only if it alone fits.
void UnitMatching::DropUnlikelyStoodDown(const Indices& rows, Indices& units) const {
  Indices standing = units;
  std::erase_if(standing, [&](int unit) { return on_file_[unit].stood_down; });
  if (standing.size() < rows.size()) return;
  const auto fits = [&](int unit) { return FitsAny(unit, rows); };
  const bool enough_fit = std::ranges::count_if(standing, fits) >= std::ssize(rows);
  std::erase_if(units,
                [&](int unit) { return on_file_[unit].stood_down && (enough_fit || !fits(unit)); });
}

bool UnitMatching::FitsAny(int unit, const Indices& rows) const {
  return std::ranges::any_of(rows, [&](int row) { return IsSameSize(rows_[row], on_file_[unit]); });
}

size_t UnitMatching::PairInOrder(const Indices& rows, const Indices& units, bool same_size) {
  size_t paired = 0;
  for (const int row : rows) {
    const auto unit = std::ranges::find_if(units, [&](int one) {
      return row_of_unit_[one] == kUnmatched &&
             (!same_size || IsSameSize(rows_[row], on_file_[one]));
    });
    if (unit_of_row_[row] != kUnmatched || unit == units.end()) continue;
    Pair(row, *unit);
    ++paired;
  }
  return paired;
}

// When a player names a unit, a new one of its type may take its old name.
void UnitMatching::DoubtRenamed() {
  for (int row = 0; row < std::ssize(rows_); ++row) {
    const int unit = unit_of_row_[row];
    if (unit == kUnmatched || !rows_[row].was.empty() || !doubts_[row].empty() ||
        !on_file_[unit].has_history || IsSameSize(rows_[row], on_file_[unit])) {
      continue;
    }
    const std::string name = NameKey(on_file_[unit].name);
    for (int other = 0; other < std::ssize(rows_); ++other) {
      const UnitInList& rival = rows_[other];
      if (unit_of_row_[other] == kUnmatched && rival.was.empty() &&
          (IsSameSize(rival, on_file_[unit]) || HasNameKey(rival.type, name))) {
        doubts_[row] = {unit};
        doubts_[other].push_back(unit);
      }
    }
  }
}

void UnitMatching::Pair(int row, int unit) {
  unit_of_row_[row] = unit;
  row_of_unit_[unit] = row;
}

std::string UnitMatching::LabelOf(int unit) const {
  const UnitOnFile& one = on_file_[unit];
  const std::string name = NumberedName(one.id, one.name);
  return one.facts.empty() ? name : absl::StrCat(name, " (", one.facts, ")");
}

absl::Status UnitMatching::Check() const {
  constexpr size_t kMostNamed = 4;
  if (!said_.ok()) return said_;
  for (int row = 0; row < std::ssize(rows_); ++row) {
    if (doubts_[row].empty()) continue;
    std::vector<std::string> labels;
    for (const int unit : doubts_[row]) {
      if (labels.size() < kMostNamed) labels.push_back(LabelOf(unit));
    }
    labels.emplace_back(doubts_[row].size() > kMostNamed ? "another" : "a new unit");
    return Invalid("UNIT_UNCLEAR", "the ", rows_[row].name, " of ",
                   Count(rows_[row].models, "model"), " may be ", Listed(labels, "or"))
        .Field(WasKey(row))
        .Try("saying which unit it was");
  }
  return absl::OkStatus();
}

std::vector<std::string> UnitMatching::Ids() const {
  std::vector<std::string> ids;
  ids.reserve(rows_.size());
  for (const int unit : unit_of_row_) ids.push_back(unit == kUnmatched ? "" : on_file_[unit].id);
  return ids;
}

std::vector<std::string> UnitMatching::Others() const {
  std::vector<std::string> ids;
  for (size_t unit = 0; unit < on_file_.size(); ++unit) {
    if (row_of_unit_[unit] == kUnmatched) ids.push_back(on_file_[unit].id);
  }
  return ids;
}

void UnitMatching::Offer(const v1::Audience& audience, FormBuilder& form) const {
  Indices dropped;
  std::map<std::string, Indices> by_name;
  for (int unit = 0; unit < std::ssize(on_file_); ++unit) {
    const UnitOnFile& one = on_file_[unit];
    if (row_of_unit_[unit] == kUnmatched && one.has_history && !one.stood_down)
      dropped.push_back(unit);
    by_name[NameKey(one.name)].push_back(unit);
  }
  form.Omit(WasKey(static_cast<int>(rows_.size())));
  for (int row = 0; row < std::ssize(rows_); ++row) {
    const bool open = !rows_[row].was.empty() || !doubts_[row].empty();
    std::set<int> units;
    if (open || unit_of_row_[row] == kUnmatched) units.insert(dropped.begin(), dropped.end());
    if (!open && units.empty()) {
      form.Omit(WasKey(row));
      continue;
    }
    const Indices& namesakes = by_name[NameKey(rows_[row].name)];
    units.insert(namesakes.begin(), namesakes.end());
    units.insert(doubts_[row].begin(), doubts_[row].end());
    if (unit_of_row_[row] != kUnmatched) units.insert(unit_of_row_[row]);
    for (const int unit : units) {
      const int other = row_of_unit_[unit];
      if (other != kUnmatched && other != row && !rows_[other].was.empty()) continue;
      form.Choice(WasKey(row), {on_file_[unit].id, LabelOf(unit), "", audience});
    }
    form.Choice(WasKey(row), {kNewUnit, "A new unit"});
    if (!doubts_[row].empty()) form.Require(WasKey(row));
  }
}

}  // namespace muster::rules::common
