// Army lists as they are read, for matchers.
#pragma once

#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "formats/findings.h"
#include "formats/rosters/roster_file.h"
#include "support/scratch_folder.h"

namespace muster {

inline std::string Fixture(const std::string& name) {
  return ContentOf(MUSTER_SOURCE_DIR "/tests/fixtures/" + name);
}

inline v1::ReadRosterResponse RosterIn(const std::string& bytes, const std::string& army = "") {
  v1::ReadRosterRequest request;
  request.mutable_file()->set_name("list");
  request.mutable_file()->set_content(bytes);
  request.set_army(army);
  request.set_army_name("The Great " + army);
  return ReadRoster(request);
}

// "name models points", with a question mark on a doubtful count, and then any faults.
inline std::vector<std::string> UnitsIn(const std::string& bytes, const std::string& army = "") {
  const v1::ReadRosterResponse read = RosterIn(bytes, army);
  std::vector<std::string> lines = FaultsOf(read.findings());
  for (const v1::RosterUnit& unit : read.units()) {
    lines.push_back(absl::StrCat(unit.name(), " ", unit.models(), unit.doubt().empty() ? " " : "? ",
                                 unit.points()));
  }
  return lines;
}

inline std::vector<std::string> DetailsOf(const v1::RosterUnit& unit) {
  std::vector<std::string> details;
  for (const v1::Argument& detail : unit.details())
    details.push_back(detail.key() + "=" + detail.value());
  return details;
}

inline std::string Repeat(const std::string& text, int times) {
  std::string all;
  for (int i = 0; i < times; ++i) all += text;
  return all;
}

// A line for each unit: its details, and then `key?` for each field that is in doubt.
inline std::vector<std::string> TraitsIn(const std::string& bytes) {
  const v1::ReadRosterResponse read = RosterIn(bytes);
  std::vector<std::string> lines = FaultsOf(read.findings());
  for (const v1::RosterUnit& unit : read.units()) {
    std::vector<std::string> words = DetailsOf(unit);
    for (const v1::Argument& doubt : unit.other_doubts()) words.push_back(doubt.key() + "?");
    lines.push_back(absl::StrJoin(words, " "));
  }
  return lines;
}

inline std::string Sample(const std::string& name) { return Fixture("lists/" + name); }

}  // namespace muster
