// Which unit on file each row of a new army list is, so that none gets another's honours or wounds.
//
// A row is the unit that its `was` names, or else the one with its name. Several of one name are
// told apart by their sizes and traits. If that leaves a doubt, and any of them has a history, the
// list must say.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "rules/kit/verbs/form_builder.h"

namespace muster::rules::common {

// The `was` of a row that is none of the units on file.
inline constexpr char kNewUnit[] = "new";

struct UnitSize {
  std::string name;
  int64_t models = 0;
  int64_t points = 0;
  std::string traits;  // Whatever else tells it from another of its size, in any form.
};

struct UnitOnFile : UnitSize {
  std::string id;
  std::string facts;  // What a player would know it by: "30 models, 2 battles won".
  bool has_history = false;
  bool stood_down = false;  // It is on no roster, so a unit that is on one is likelier.
};

struct UnitInList : UnitSize {
  std::string was;   // Empty if the list does not say.
  std::string type;  // What it is, if its player has given it a name of its own.
};

class UnitMatching {
 public:
  UnitMatching(std::vector<UnitOnFile> on_file, std::vector<UnitInList> rows);

  // Refuses a `was` that names no unit or repeats one, and a row that needs one.
  absl::Status Check() const;
  // For each row, the id of its unit. It is empty for a new one, and a best guess for a doubt.
  std::vector<std::string> Ids() const;
  // The ids of the units that no row is.
  std::vector<std::string> Others() const;

  // Lays out `was` in each row of `units` that needs it, has it, or may be an old unit renamed.
  void Offer(const v1::Audience& audience, FormBuilder& form) const;

 private:
  using Indices = std::vector<int>;

  void MatchAsSaid();
  void MatchNumberedNames();
  void MatchNamesakes(Indices rows, Indices units);
  void DropUnlikelyStoodDown(const Indices& rows, Indices& units) const;
  bool FitsAny(int unit, const Indices& rows) const;
  // Gives how many pairs it made.
  size_t PairInOrder(const Indices& rows, const Indices& units, bool same_size);
  void DoubtRenamed();
  void Pair(int row, int unit);
  std::string LabelOf(int unit) const;

  std::vector<UnitOnFile> on_file_;
  std::vector<UnitInList> rows_;
  Indices unit_of_row_;  // -1 for none.
  Indices row_of_unit_;
  std::vector<Indices> doubts_;  // For each row, the units that it may be, if that is unclear.
  absl::Status said_;            // What is wrong with any `was`.
};

}  // namespace muster::rules::common
