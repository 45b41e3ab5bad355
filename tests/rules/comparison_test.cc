// A comparison names what differs in words, for a client that knows no rule system.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "muster/ledger.h"
#include "support/campaign.h"
#include "support/requests.h"

namespace muster::test {
namespace {

using testing::Contains;
using testing::IsSupersetOf;

v1::Comparison ChangesSince(int64_t entry, const Campaign& campaign) {
  v1::CompareRequest request;
  request.mutable_before()->set_entry(entry);
  return Required(campaign.As("referee").Compare(request)).comparison();
}

// Each as "table | row | column".
Lines TitlesIn(const v1::Comparison& comparison) {
  Lines titles;
  for (const v1::Difference& difference : comparison.differences()) {
    titles.push_back(absl::StrCat(difference.table_title(), " | ", difference.row_name(), " | ",
                                  difference.column_title()));
  }
  return titles;
}

TEST(Comparison, NamesTablesRowsColumnsAndAccounts) {
  Campaign war({.preset = "storm-of-chaos", .modules = "reserves"});
  war.Override("set-position army=swords-of-chaos at=praag");
  war.Adjust("reserve:chaos", 175);
  const v1::Comparison comparison = ChangesSince(1, war);
  EXPECT_THAT(TitlesIn(comparison), Contains("Armies | The Swords of Chaos | At"));
  Lines accounts;
  for (const v1::AccountChange& change : comparison.accounts()) accounts.push_back(change.title());
  EXPECT_THAT(accounts, testing::UnorderedElementsAre("Chaos's reserve", "Referee (points)"));
}

TEST(Comparison, NamesSettingsAndWhatTheyReferTo) {
  Campaign war({.preset = "storm-of-chaos"});
  war.Set("road_cp=4 territories.praag.room_for_two=true");
  war.Override(
      "add-territory name=Drakwald kind=settlement defence=1 from=middenheim difficulty=3");
  const v1::Comparison comparison = ChangesSince(1, war);
  EXPECT_THAT(TitlesIn(comparison),
              IsSupersetOf({"Settings | Storm | Road CP",
                            "Settings | Storm, territories: Praag | Room for two",
                            "Settings | Storm, territories: Drakwald | "}));
  Lines rows;
  for (const v1::Difference& difference : comparison.differences())
    rows.push_back(difference.after().text());
  EXPECT_THAT(rows, Contains("difficulty 3, from Middenheim, to Drakwald"));
}

}  // namespace
}  // namespace muster::test
