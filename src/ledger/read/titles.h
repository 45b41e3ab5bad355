// What people call the accounts, and the rows of a view, that programs know by their keys.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "muster/people.h"
#include "muster/v1/books.pb.h"
#include "muster/v1/settings.pb.h"
#include "muster/v1/view.pb.h"

namespace muster::ledger {

// As it stands inside a sentence: "Chaos's reserve", "the Army of the North", "income". `holdings`
// are those in use, and may be empty: any other account's name is made from its key.
std::string AccountInWords(const std::string& account, const v1::Settings& settings,
                           const std::vector<v1::Balance>& holdings = {});

// "dispute-2" gives "dispute 2".
std::string DisputeInWords(const std::string& id);

// A member's name, or else one made from their id: "Chaos 2".
std::string MemberInWords(const SharedPeople& people, const std::string& member);

class RowTitles {
 public:
  explicit RowTitles(SharedPeople people) : people_(std::move(people)) {}

  // Learns the seats, armies and open battles of `view`, which a table may give only by their ids.
  void AddNamesOf(const v1::View& view);

  // "Swords of Chaos", "Swords of Chaos: Warriors", "Chaos against Kislev at Praag, turn 2".
  std::string TitleOf(const v1::Table& table, const v1::Row& row) const;
  // Empty for an empty cell.
  std::string WordsOf(const v1::Cell& cell) const;

 private:
  SharedPeople people_;
  std::map<std::string, std::string> names_;
};

}  // namespace muster::ledger
