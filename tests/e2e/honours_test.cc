// A roster, typed or from a file, which would lose an army's honours.
#include "absl/strings/str_cat.h"
#include "e2e/fixture.h"

namespace muster::e2e {
namespace {

class Honours : public Club {
 protected:
  void SetUp() override {
    Club::SetUp();
    StartCampaign("--with casualties,veterans");
    ben_.Run(
        "muster do roster army=reikland units.0.name=Guard units.0.models=3 units.0.points=60");
    ben_.Run("muster do elite army=reikland unit=guard rerolls=2");
    ben_.Run("printf 'name,models,points\\nLevy,5,20\\n' > levy.csv");
  }

  bool HasHonours() const {
    return ben_.Run("muster table veterans").find("Guard") != std::string::npos;
  }
};

TEST_F(Honours, AreNotLostToYesAlone) {
  ExpectFailure(ben_, "muster roster import reikland levy.csv --yes", 1,
                AllOf(HasSubstr("Guard (2 elite re-rolls)"), HasSubstr("--drop-honours")));
  EXPECT_TRUE(HasHonours());
  ben_.Run("muster roster import reikland levy.csv --yes --drop-honours");
  EXPECT_FALSE(HasHonours());
}

TEST_F(Honours, AreAskedAboutAtATerminal) {
  const std::string import = "muster roster import reikland levy.csv";
  EXPECT_THAT(ben_.Converse(import, {"n"}).out, HasSubstr("Guard (2 elite re-rolls)"));
  EXPECT_TRUE(HasHonours());
  ben_.Converse(import, {"y", "y"});
  EXPECT_FALSE(HasHonours());
}

class TypedRoster : public Honours {
 protected:
  static constexpr char kLevy[] =
      "muster do roster army=reikland units.0.name=Levy units.0.models=5 units.0.points=20";
  static constexpr char kLoss[] = "Guard (2 elite re-rolls)";
};

TEST_F(TypedRoster, ThatLosesHonoursNeedsYesInAPipe) {
  ExpectFailure(ben_, kLevy, 1, AllOf(HasSubstr(kLoss), HasSubstr("--yes")));
  EXPECT_THAT(ben_.Try(absl::StrCat(kLevy, " --dry-run")).err, HasSubstr(kLoss));
  EXPECT_THAT(ben_.Run("muster table veterans"), HasSubstr("Guard"));
  EXPECT_THAT(ben_.Try(absl::StrCat(kLevy, " --yes")).err, HasSubstr(kLoss));
  EXPECT_THAT(ben_.Run("muster table veterans"), Not(HasSubstr("Guard")));
}

TEST_F(TypedRoster, ThatLosesHonoursIsAskedAboutAtATerminal) {
  EXPECT_THAT(ben_.Converse(kLevy, {""}).out, AllOf(HasSubstr(kLoss), HasSubstr("Go ahead?")));
  EXPECT_THAT(ben_.Run("muster table veterans"), HasSubstr("Guard"));
  EXPECT_EQ(ben_.Converse(kLevy, {"y"}).exit, 0);
  EXPECT_THAT(ben_.Run("muster table veterans"), Not(HasSubstr("Guard")));
}

}  // namespace
}  // namespace muster::e2e
