// Backup, restore and repair, through the real programs.
#include <filesystem>

#include "absl/strings/str_cat.h"
#include "e2e/club.h"

namespace muster::e2e {
namespace {

namespace fs = std::filesystem;

class Backups : public Club {
 protected:
  void SetUp() override {
    Club::SetUp();
    StartCampaign("--with reserves");
    organiser_.Run("head -c 3000000 /dev/urandom > photo.jpg");
    photo_entry_ = EntryIn(
        organiser_.Run("muster adjust reserve:chaos 5 --reason owed --attach photo.jpg --yes"));
  }

  std::vector<fs::path> FilesIn(const std::string& folder) const {
    return {fs::directory_iterator(folder_ / folder), {}};
  }

  void LoseTheServer() {
    StopServer(SIGKILL);
    fs::remove_all(folder_ / "data");
  }

  // Changes a byte of the first file in the store that holds `text`.
  void Spoil(const std::string& text) const {
    for (const fs::path& file : FilesIn("data/store")) {
      std::string bytes = ContentOf(file);
      if (bytes.find(text) == std::string::npos) continue;
      bytes[bytes.find(text)] ^= 1;
      return Overwrite(file, bytes);
    }
    FAIL() << "no file holds " << text;
  }

  int64_t photo_entry_ = 0;
};

TEST_F(Backups, RestoreTheLogFilesTokensAndDice) {
  const Person cy = Someone("cy");
  Invite(cy, "spectator");
  organiser_.Run("muster revoke spectator --reason left");
  const std::string head = organiser_.Run("muster head");
  organiser_.Run("muster backup safe/muster");
  const fs::path file = FilesIn("safe/muster").at(0);
  EXPECT_EQ(fs::status(file).permissions(), fs::perms::owner_read | fs::perms::owner_write);
  EXPECT_THAT(organiser_.Run("musterd verify safe/muster"), HasSubstr("\"Winter War\" is sound"));
  // Someone else rolls, so that the organiser sees nothing that the backup lacks.
  const std::string roll = absl::StrCat("muster do begin-turn --server ", address_, " --token ",
                                        OwnerToken(), " --campaign winter-war");
  const std::string rolled = Someone("before").Run(roll);

  LoseTheServer();
  EXPECT_THAT(organiser_.Run("musterd restore safe/muster --data data"),
              HasSubstr("Restored 1 campaign"));
  ASSERT_NO_FATAL_FAILURE(StartServer());
  EXPECT_EQ(organiser_.Run("muster head"), head);
  EXPECT_EQ(ada_.Run("muster head"), head);
  EXPECT_THAT(cy.Try("muster head").err, HasSubstr("revoked"));
  ben_.Run(
      absl::StrCat("muster attachment ", photo_entry_, " -o copy.jpg && cmp photo.jpg copy.jpg"));
  EXPECT_EQ(Someone("after").Run(roll), rolled);
  EXPECT_THAT(ada_.Run("muster audit"), HasSubstr("Everything agrees"));
}

TEST_F(Backups, AServerStartedOnTheirFolderTakesTheNewest) {
  organiser_.Run("muster backup safe");
  PlayQuietTurn();
  organiser_.Run("muster backup safe");
  const std::string head = organiser_.Run("muster head");
  LoseTheServer();
  organiser_.Run("mv safe data");
  ASSERT_NO_FATAL_FAILURE(StartServer());
  EXPECT_EQ(ben_.Run("muster head"), head);
}

TEST_F(Backups, AreTheOwnersAloneAndOverwriteNothing) {
  Invite(ben_, "referee");
  ExpectFailure(ben_, "muster backup safe", 4, HasSubstr("only the server's owner"));
  EXPECT_THAT(FilesIn("safe"), testing::IsEmpty());
  ExpectFailure(organiser_, "muster backup data", 1, HasSubstr("a server's data folder"));
  ExpectFailure(organiser_, "muster backup data/backups/new", 1, HasSubstr("is inside a server's"));
  EXPECT_FALSE(std::filesystem::exists(folder_ / "data/backups"));
  organiser_.Run("muster backup safe");
  ExpectFailure(organiser_, "musterd restore safe --data data", 1,
                HasSubstr("already has a store"));
  ExpectFailure(organiser_, "musterd restore photo.jpg --data new", 1, HasSubstr("not a Muster"));
  ExpectFailure(organiser_, "truncate -s -1 safe/* && musterd restore safe --data new", 1,
                HasSubstr("cut short"));
  EXPECT_THAT(FilesIn("new"), testing::IsEmpty());
}

TEST_F(Backups, OfADamagedStoreSaySoAndAreNeverTakenForWhole) {
  StopServer();
  Spoil(ContentOf(folder_ / "photo.jpg").substr(1000, 32));
  ASSERT_NO_FATAL_FAILURE(StartServer());
  const Outcome backup = organiser_.Try("muster backup safe");
  EXPECT_EQ(backup.exit, 1);
  EXPECT_THAT(backup.err, HasSubstr(absl::StrCat("winter-war: a file of #", photo_entry_)));
  EXPECT_EQ(FilesIn("safe").at(0).extension(), ".partial");
  EXPECT_THAT(organiser_.Try("musterd restore safe --data new").err, HasSubstr("no whole backup"));
}

using Repairs = Backups;

TEST_F(Repairs, SayWhatIsDamagedAskAndKeepACopy) {
  ExpectFailure(organiser_, "musterd repair --data data --yes", 1, HasSubstr("in use"));
  const std::string head = ada_.Run("muster head");
  for (const char* reason : {"the-spoilt-one", "later", "last"}) {
    organiser_.Run(absl::StrCat("muster adjust reserve:chaos 1 --yes --reason ", reason));
  }
  StopServer(SIGKILL);
  EXPECT_THAT(organiser_.Run("musterd repair --data data"), HasSubstr("Nothing is damaged"));
  Spoil("the-spoilt-one");
  organiser_.Run("cp -r data/store spoilt");

  const Outcome refused = organiser_.Try("musterd --data data --listen 127.0.0.1:0 --web off");
  EXPECT_EQ(refused.exit, 1);
  EXPECT_THAT(refused.err, AllOf(HasSubstr("damaged"), HasSubstr("musterd repair")));
  const Outcome piped = organiser_.Try("musterd repair --data data");
  EXPECT_EQ(piped.exit, 1);
  EXPECT_THAT(piped.out, HasSubstr(absl::StrCat("winter-war: entries #1 to #", photo_entry_, ",")));
  EXPECT_EQ(organiser_.Converse("musterd repair --data data", {"n"}).exit, 1);
  organiser_.Run("diff -r spoilt data/store");
  EXPECT_EQ(FilesIn("data").size(), 2);

  EXPECT_EQ(organiser_.Converse("musterd repair --data data", {"y"}).exit, 0);
  organiser_.Run("diff -r spoilt data/before-repair-*/store");
  ASSERT_NO_FATAL_FAILURE(StartServer());
  EXPECT_EQ(ada_.Run("muster head"), head);
  EXPECT_THAT(organiser_.Try("muster head").err, HasSubstr("HAS CHANGED"));
  organiser_.Try("muster trust");
  PlayQuietTurn();
  EXPECT_THAT(ada_.Run("muster audit"), HasSubstr("Everything agrees"));
}

}  // namespace
}  // namespace muster::e2e
