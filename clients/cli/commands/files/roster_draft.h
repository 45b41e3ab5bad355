// An army list that has been read, and can be looked over and corrected before it is filed.
#pragma once

#include <string>
#include <vector>

#include "cli/client.h"
#include "cli/output/entries.h"
#include "muster/v1/file_service.pb.h"

namespace muster::cli {

class RosterDraft {
 public:
  // `form` is the one that files a roster. Details that it has no field for are dropped.
  RosterDraft(v1::ReadRosterResponse read, v1::Form form);

  const v1::ReadRosterResponse& read() const { return read_; }
  const Repeated<v1::RosterUnit>& units() const { return read_.units(); }

  // A unit keeps its number in the preview when another is left out.
  int NumberOf(int row) const { return numbers_[row]; }
  // The row of the unit that has this number in the preview, or this name.
  absl::StatusOr<int> Find(const std::string& typed) const;

  // An empty value clears a field, or takes out an item. The server checks all but the numbers.
  absl::Status Set(int row, const std::string& key, const std::string& value);
  // "3.wounds=2", "Captain.items.0.name=Axe".
  absl::Status Correct(const std::string& typed);
  void Remove(const std::vector<int>& rows);

  void Print(Output& out) const;
  // With `units.0.name` and so on.
  void AddArguments(v1::Order& order) const;

 private:
  // Null if its units have no field or group for `key`, such as `wounds` or `items.0.name`.
  const v1::Field* FieldFor(const std::string& key) const;

  v1::ReadRosterResponse read_;
  v1::Form form_;
  std::vector<int> numbers_;
};

}  // namespace muster::cli
