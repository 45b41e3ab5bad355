// The sentences of random play read well when sides have plural names.
#include <regex>

#include "conformance/setups.h"

namespace muster::sim {
namespace {

class PluralNames : public testing::TestWithParam<sim::Setup> {};

TEST_P(PluralNames, TakePluralVerbsAndAPlainApostrophe) {
  SimulationOptions options{
      .setup = GetParam(), .commands = 300, .corrections = false, .quick = true};
  options.setup.settings = {"seats.0.name=the Hill Dwarves", "seats.1.name=the Sea Elves"};
  const std::regex subject("Dwarves|Elves");
  const std::regex singular(R"(ves's|The \w+ (Dwarves|Elves) (\w*[^s\W]s|\w+ its|\w+ itself)\b)");
  int sentences = 0;
  for (uint64_t seed = 1; seed <= 3; ++seed) {
    Stats stats;
    const std::unique_ptr<SimCampaign> campaign = Played(options, seed, stats);
    ASSERT_TRUE(campaign);
    const std::vector<v1::ShownEntry> timeline = campaign->Timeline().value();
    for (const v1::ShownEntry& entry : timeline) {
      if (std::regex_search(entry.summary(), subject)) ++sentences;
      EXPECT_FALSE(std::regex_search(entry.summary(), singular)) << entry.summary();
    }
  }
  EXPECT_GT(sentences, 0);
}

INSTANTIATE_TEST_SUITE_P(Conformance, PluralNames, testing::ValuesIn(WholePresets()),
                         testing::PrintToStringParamName());

}  // namespace
}  // namespace muster::sim
