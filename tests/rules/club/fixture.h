// A club's campaign for Ash, Birch, Cedar and Damson.
#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>

#include "absl/strings/str_cat.h"
#include "support/amending.h"
#include "support/campaign.h"

namespace muster::test {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;
using ::testing::UnorderedElementsAre;

// `club` is the body of the [club] section, which starts on line 4.
inline Options ClubOptions(const std::string& club, const std::string& settings = "") {
  return {.settings = settings,
          .toml =
              "system = 'club'\n"
              "seats = [{id='ash', name='Ash'}, {id='birch', name='Birch'}, {id='cedar', "
              "name='Cedar'}, {id='damson', name='Damson'}]\n"
              "[club]\n" +
              club};
}

class ClubCampaign : public Campaign {
 public:
  explicit ClubCampaign(const std::string& club = "", const std::string& settings = "")
      : Campaign(ClubOptions(club, settings)) {}

  // `seat` reports a game, and `opponent` confirms it.
  void Play(const std::string& seat, const std::string& opponent, const std::string& winner,
            const std::string& more = "") {
    Do(seat, absl::StrCat("report opponent=", opponent, " winner=", winner, " ", more));
    Do(opponent, "confirm");
  }

  // "played won drawn lost points".
  std::string Record(const std::string& key, const std::string& table = "standings") const {
    std::string record;
    for (const char* column : {"played", "won", "drawn", "lost", "points"})
      absl::StrAppend(&record, record.empty() ? "" : " ", Cell(table, key, column));
    return record;
  }

  // The keys of a table's rows, in order. With a `state`, only those that have it.
  Lines Keys(const std::string& key, const std::string& who = "referee",
             std::optional<v1::RowState> state = {}) const {
    Lines keys;
    const v1::View view = View(who);
    for (const v1::Table& table : view.tables()) {
      for (const v1::Row& row : table.rows()) {
        if (table.key() == key && row.state() == state.value_or(row.state()))
          keys.push_back(row.key());
      }
    }
    return keys;
  }

  Lines OpenGames() const { return Keys("battles", "referee", v1::ROW_STATE_UNSPECIFIED); }
};

}  // namespace muster::test
