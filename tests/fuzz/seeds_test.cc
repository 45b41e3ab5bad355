// The fuzzers' functions over their seeds, so that they keep working between long runs.
#include <gtest/gtest.h>

#include <random>

#include "fuzz/readers/readers.h"

namespace muster::fuzz {

void PrintTo(const Reader& reader, std::ostream* out) { *out << reader.name; }

namespace {

using Fuzz = testing::TestWithParam<Reader>;

TEST_P(Fuzz, EverySeedIsAccepted) {
  const std::vector<std::string> seeds = GetParam().seeds();
  ASSERT_FALSE(seeds.empty());
  for (const std::string& seed : seeds) EXPECT_TRUE(GetParam().read(seed)) << seed.substr(0, 200);
}

TEST_P(Fuzz, SpoiltSeedsAreReadOrRefused) {
  constexpr size_t kTries = 40;
  const std::vector<std::string> seeds = GetParam().seeds();
  std::mt19937 random(1);
  int refused = 0;
  for (size_t i = 0; i < kTries; ++i) {
    std::string input = seeds[i / 2 % seeds.size()];
    const size_t place = random() % input.size();
    if (i % 2 == 0) {
      input.resize(place);
    } else {
      input[place] = static_cast<char>(random());
    }
    refused += GetParam().read(input) ? 0 : 1;
  }
  EXPECT_GT(refused, 0);
}

INSTANTIATE_TEST_SUITE_P(Readers, Fuzz, testing::ValuesIn(AllReaders()),
                         testing::PrintToStringParamName());

}  // namespace
}  // namespace muster::fuzz
