// What a release stored opens whole in every later one. See tests/frozen/README.md.

#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "e2e/fixture.h"

namespace muster::e2e {
namespace {

class Frozen : public Club {
 protected:
  static std::filesystem::path Path(const std::string& name) {
    return std::filesystem::path(MUSTER_SOURCE_DIR) / "tests/frozen/format-1" / name;
  }

  // Each line of `CAMPAIGN.expected` is `head NUMBER FINGERPRINT` or `ACCOUNT TOTAL`.
  void ExpectAsFrozen(const std::string& campaign) {
    SCOPED_TRACE(campaign);
    organiser_.Run("muster use " + campaign);
    int totals = 0;
    for (const std::string& line : LinesOf(ContentOf(Path(campaign + ".expected")))) {
      const std::vector<std::string> words =
          absl::StrSplit(line.substr(0, line.find('#')), ' ', absl::SkipEmpty());
      if (words.empty()) continue;
      if (words[0] == "head") {
        EXPECT_EQ(organiser_.Run("muster head --at " + words.at(1)),
                  absl::StrCat(words.at(1), " ", words.at(2), "\n"));
      } else {
        EXPECT_EQ(organiser_.Balance(words[0]), std::stoll(words.at(1))) << words[0];
        ++totals;
      }
    }
    EXPECT_GT(totals, 0);
    EXPECT_THAT(organiser_.Run("muster audit"), HasSubstr("Everything agrees"));
  }

  // Both campaigns were left with a battle to fight.
  void ExpectPlayGoesOn() {
    organiser_.Run("muster do rule battle=nuln winner=chaos --campaign demo");
    organiser_.Run("muster do rule battle=0605 winner=north --campaign demo-conquest");
  }
};

TEST_F(Frozen, ArchivesVerifyAndImport) {
  for (const std::string campaign : {"demo", "demo-conquest"}) {
    const std::string archive = "'" + Path(campaign + ".muster").string() + "'";
    organiser_.Run("musterd verify " + archive);
    organiser_.Run("muster import " + archive);
    ExpectAsFrozen(campaign);
  }
  ExpectPlayGoesOn();
}

TEST_F(Frozen, ArchivesOfTheOtherSystemsPassTheAudit) {
  for (const std::string campaign : {"simulated-march", "simulated-ambush"}) {
    const std::string archive = Path(campaign + ".muster");
    organiser_.Run(absl::StrCat("muster import '", archive, "' --name ", campaign));
    organiser_.Run("muster use " + campaign);
    EXPECT_THAT(organiser_.Run("muster audit"), HasSubstr("Everything agrees")) << campaign;
  }
}

TEST_F(Frozen, SettingsFilesStartCampaigns) {
  for (const auto& file : std::filesystem::directory_iterator(Path("settings"))) {
    const std::string name = file.path().stem();
    organiser_.Run("muster new " + name + " --file '" + file.path().string() + "'");
    EXPECT_THAT(organiser_.Run("muster campaigns"), HasSubstr(name));
  }
}

TEST_F(Frozen, TheBackupRestores) {
  StopServer();
  std::filesystem::remove_all(folder_ / "data");
  organiser_.Run("musterd restore '" + Path("both.backup").string() + "' --data data");
  ASSERT_NO_FATAL_FAILURE(StartServer());
  organiser_.Run("muster login 'muster://" + address_ + "/#" + OwnerToken() + "'");
  for (const std::string campaign : {"demo", "demo-conquest"}) ExpectAsFrozen(campaign);
  ExpectPlayGoesOn();
}

TEST_F(Frozen, TheDataFolderOpens) {
  StopServer();
  std::filesystem::remove_all(folder_ / "data/store");
  std::filesystem::copy(Path("store"), folder_ / "data/store");
  ASSERT_NO_FATAL_FAILURE(StartServer());
  for (const std::string campaign : {"demo", "demo-conquest"}) ExpectAsFrozen(campaign);
  ExpectPlayGoesOn();
}

}  // namespace
}  // namespace muster::e2e
