// What leaves a simulated campaign, rewound and amended, says what the ledger says.
#include "formats/exports.h"

#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "conformance/setups.h"
#include "formats/archive.h"
#include "muster/books.h"
#include "rules/rulebook.h"
#include "support/hledger.h"

namespace muster::sim {
namespace {

class Exported : public testing::TestWithParam<sim::Setup> {
 protected:
  void SetUp() override {
    const SimulationOptions options{.setup = GetParam(), .commands = 120, .quick = true};
    for (uint64_t i = 0; i < 100; ++i) {
      Stats stats;
      campaign_ = Played(options, FirstSeedOf(GetParam()) + 3 + i, stats);
      ASSERT_TRUE(campaign_);
      if (stats.corrections.contains("rewinds") &&
          stats.corrections.contains("amendments that change a command")) {
        return;
      }
    }
    FAIL() << "no campaign was both rewound and amended";
  }

  std::unique_ptr<SimCampaign> campaign_;
};

void ExpectHledgerAgrees(const SimCampaign& campaign) {
  std::vector<std::string> expected = {"account,balance"};
  const std::vector<v1::Balance> balances = campaign.Balances().value();
  for (const v1::Balance& balance : balances) {
    if (balance.amount() == 0) continue;
    expected.push_back(
        absl::StrCat(balance.account(), ",", balance.amount(), " ", UnitNameOf(balance)));
  }
  const Session& spectator = campaign.members().back().session;
  const std::optional<std::string> report =
      Hledger(Collect(std::bind_front(WriteJournal, spectator.ExportVisibleLog().value())).value(),
              "balance --no-total -O csv");
  ASSERT_TRUE(report.has_value()) << "hledger rejects the journal";
  const std::vector<std::string> lines =
      absl::StrSplit(absl::StrReplaceAll(*report, {{"\"", ""}}), '\n', absl::SkipEmpty());
  EXPECT_THAT(lines, testing::UnorderedElementsAreArray(expected));
}

void ExpectImportAgrees(const SimCampaign& campaign) {
  const Archive copy = ReadArchive(WriteArchive(campaign.ExportArchive().value()).value()).value();
  MemoryStore store;
  const Ledger elsewhere(store, rules::BuiltIn(), {.owner_token = "another-owner"});
  const auto imported = elsewhere.Import("another-owner", {}, copy);
  ASSERT_EQ(imported.status(), absl::OkStatus());

  const Session there = elsewhere.Open("another-owner", imported->campaign().id()).value();
  const Session& here = campaign.referee().session;
  v1::GetEntryRequest last;
  last.set_number(std::ssize(copy.entries));
  EXPECT_EQ(there.GetEntry(last).value().entry().hash(),
            here.GetEntry(last).value().entry().hash());
  EXPECT_EQ(there.GetDigest({}).value().digest(), here.GetDigest({}).value().digest());
}

// One test, since each would have to play the campaign again.
TEST_P(Exported, GivesHledgerTheSameBalancesAndAnImportTheSameChainAndDigest) {
  ExpectHledgerAgrees(*campaign_);
  ExpectImportAgrees(*campaign_);
}

INSTANTIATE_TEST_SUITE_P(Conformance, Exported, testing::ValuesIn(EverySetup()),
                         testing::PrintToStringParamName());

}  // namespace
}  // namespace muster::sim
