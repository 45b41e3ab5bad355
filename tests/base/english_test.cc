#include "text/english.h"

#include <gtest/gtest.h>

#include "muster/refusal.h"

namespace muster {
namespace {

TEST(Words, Numbers) {
  EXPECT_EQ(Grouped(999), "999");
  EXPECT_EQ(Grouped(-100), "-100");
  EXPECT_EQ(Grouped(-1'234'567), "-1,234,567");
  EXPECT_EQ(Grouped(INT64_MIN), "-9,223,372,036,854,775,808");
  EXPECT_EQ(Signed(1200), "+1,200");
  EXPECT_EQ(Signed(0), "0");
}

TEST(Words, Ordinals) {
  std::vector<std::string> ordinals;
  for (const int number : {1, 2, 3, 4, 11, 12, 13, 21, 102, 111})
    ordinals.push_back(Ordinal(number));
  EXPECT_EQ(Listed(ordinals), "1st, 2nd, 3rd, 4th, 11th, 12th, 13th, 21st, 102nd and 111th");
}

TEST(Words, CountsAndLists) {
  EXPECT_EQ(Count(1, "army", "armies"), "1 army");
  EXPECT_EQ(Count(0, "army", "armies"), "0 armies");
  EXPECT_EQ(Count(1000, "model"), "1,000 models");
  EXPECT_EQ(Listed({}), "");
  EXPECT_EQ(Listed({"a"}), "a");
  EXPECT_EQ(Listed({"a", "b"}, "or"), "a or b");
}

TEST(Words, Names) {
  EXPECT_EQ(Capitalised("the Empire"), "The Empire");
  EXPECT_EQ(Capitalised(""), "");
  EXPECT_EQ(Titled("heavy-snow"), "Heavy snow");
  EXPECT_EQ(Possessive("Chaos"), "Chaos's");
}

TEST(Refusals, CarryTheirDetailThroughAStatus) {
  const absl::Status first =
      Refuse("NOT_YOUR_GO", "it is go ", 2).Rule("Spending").Try("muster status");
  const absl::Status status = Refusal(first).Prefix("command 3: ");
  EXPECT_TRUE(absl::IsFailedPrecondition(status));
  EXPECT_EQ(status.message(), "command 3: it is go 2");
  EXPECT_EQ(DetailOf(status).reason(), "NOT_YOUR_GO");
  EXPECT_EQ(DetailOf(status).rule(), "Spending");
  EXPECT_EQ(DetailOf(status).hint(), "muster status");
  EXPECT_EQ(DetailOf(absl::DataLossError("rot")).reason(), "DATA_LOSS");
}

TEST(English, AVerbAgreesWithAnyName) {
  for (const char* name :
       {"Chaos", "the Empire", "Ada", "the Host of Shadows", "Grimgor's", "0304 (hills)"}) {
    EXPECT_EQ(WithVerb(name, "has its go"), std::string(name) + " has its go");
  }
  for (const char* name : {"the Dwarves", "Greenskins", "Lizardmen", "Knights of Bretonnia",
                           "Ada and Ben", "Grey Hills (0304)"}) {
    EXPECT_EQ(WithVerb(name, "has its go"), std::string(name) + " have their go");
  }
  EXPECT_EQ(WithVerb("Orcs", "passes."), "Orcs pass.");
  EXPECT_EQ(WithVerb("Orcs", "tries to flee"), "Orcs try to flee");
  EXPECT_EQ(WithVerb("Orcs", "marches and pushes and taxes and goes and dies."),
            "Orcs march and push and tax and go and die.");
  EXPECT_EQ(WithVerb("Orcs", "pass."), "Orcs pass.");
  EXPECT_EQ(WithVerb("Orcs", "concedes, and is out."), "Orcs concede, and are out.");
  EXPECT_EQ(WithVerb("Orcs", "declares itself "), "Orcs declare themselves ");
  EXPECT_EQ(WithVerb("Orcs", "can only pass."), "Orcs can only pass.");
  EXPECT_EQ(Possessive("Greenskins"), "Greenskins'");
  EXPECT_EQ(Possessive("Lizardmen"), "Lizardmen's");
}

}  // namespace
}  // namespace muster
