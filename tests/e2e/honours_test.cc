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

class Twins : public Club {
 protected:
  void SetUp() override {
    Club::SetUp();
    StartCampaign("--with casualties,veterans");
    std::filesystem::copy(MUSTER_SOURCE_DIR "/tests/fixtures/lists", folder_ / "");
  }

  // The first has 1 re-roll, and the second 2.
  void Honour(const std::string& first, const std::string& second) {
    ben_.Run("muster do elite army=reikland rerolls=1 unit=" + first);
    ben_.Run("muster do elite army=reikland rerolls=2 unit=" + second);
  }

  std::string Veterans() { return ben_.Run("muster table veterans --format csv"); }

  static constexpr char kImport[] = "muster roster import reikland ";
};

TEST_F(Twins, KeepTheirOwnNamesAndHonours) {
  ben_.Run(absl::StrCat(kImport, "twins-1.ros --yes"));
  Honour("green-levy", "old-guard");
  ExpectFailure(ben_, absl::StrCat(kImport, "twins-2.ros --yes"), 1,
                AllOf(HasSubstr("Green Levy (1 elite re-roll)"), Not(HasSubstr("Old Guard ("))));
  ben_.Run(absl::StrCat(kImport, "twins-2.ros --yes --drop-honours"));
  EXPECT_THAT(Veterans(), AllOf(HasSubstr("old-guard,0,0,2"), Not(HasSubstr("green-levy"))));
}

TEST_F(Twins, ThatCannotBeToldApartAreAskedAbout) {
  ben_.Run(absl::StrCat("printf '10 Spearmen [100]\\n30 Spearmen [300]' | ", kImport, "- --yes"));
  Honour("spearmen", "spearmen-2");
  Overwrite(folder_ / "one.txt", "25 Spearmen [250 pts]");
  ExpectFailure(ben_, absl::StrCat(kImport, "one.txt --yes --drop-honours"), 1,
                AllOf(HasSubstr("Spearmen 2 (30 models, 300 points, 2 elite re-rolls)"),
                      HasSubstr("--set 1.was=spearmen-2")));
  const Outcome talk = ben_.Converse(absl::StrCat(kImport, "one.txt"), {"7", "2", "y", "y"});
  EXPECT_THAT(talk.out, AllOf(HasSubstr("Which unit was it before?"), HasSubstr("3. A new unit")));
  EXPECT_THAT(Veterans(), AllOf(HasSubstr("spearmen-2,0,0,2"), Not(HasSubstr(",spearmen,"))));
}

// Spears of 10 and of 30, the first honoured in #4, and then one of 25, filed under edition 1.
TEST_F(Twins, ThatAnEarlierEditionMatchedInOrderAreMatchedSoInAnAmendment) {
  organiser_.Run("muster import " MUSTER_SOURCE_DIR "/tests/fixtures/twins-in-order.muster");
  EXPECT_THAT(organiser_.Run("muster amend --campaign w 4 rerolls=2 --reason Miscounted --yes"),
              HasSubstr("#4 turns out otherwise"));
  EXPECT_THAT(organiser_.Run("muster table veterans --campaign w --format csv"),
              HasSubstr(",spears,0,0,2"));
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
