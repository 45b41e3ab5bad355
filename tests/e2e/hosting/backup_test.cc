// Backup, restore and repair, through the real programs.
#include <unistd.h>

#include <algorithm>
#include <filesystem>

#include "absl/strings/str_cat.h"
#include "e2e/fixture.h"

namespace muster::e2e {
namespace {

namespace fs = std::filesystem;

constexpr char kServe[] = "musterd --data data --listen 127.0.0.1:0 --web off";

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

  // The owner has a new token.
  void ServeRestored() {
    ASSERT_NO_FATAL_FAILURE(StartServer());
    organiser_.Run(absl::StrCat("muster login 'muster://", address_, "/#", OwnerToken(),
                                "' && muster use winter-war"));
  }

  // `head` is what `muster head` once printed.
  static void ExpectLogToPassThrough(const Person& person, const std::string& head) {
    EXPECT_EQ(person.Run("muster head --at " + head.substr(0, head.find(' '))), head);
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

TEST_F(Backups, RestoreTheLogFilesAndTokens) {
  const Person cy = Someone("cy");
  Invite(cy, "spectator");
  organiser_.Run("muster revoke spectator --reason left");
  const std::string head = organiser_.Run("muster head");
  organiser_.Run("muster backup safe/muster");
  EXPECT_THAT(organiser_.Run("musterd verify safe/muster"), HasSubstr("\"Winter War\" is sound"));

  LoseTheServer();
  EXPECT_THAT(organiser_.Run("musterd restore safe/muster --data data"),
              AllOf(HasSubstr("Restored 1 campaign"), HasSubstr("muster confirm-members")));
  ASSERT_NO_FATAL_FAILURE(ServeRestored());
  organiser_.Run("muster confirm-members --yes");
  ExpectLogToPassThrough(ada_, head);
  EXPECT_THAT(cy.Try("muster head").err, HasSubstr("revoked"));
  ben_.Run(
      absl::StrCat("muster attachment ", photo_entry_, " -o copy.jpg && cmp photo.jpg copy.jpg"));
  EXPECT_THAT(ada_.Run("muster audit"), HasSubstr("Everything agrees"));
  organiser_.Run("muster backup safe/muster");  // It holds all that the first did.
}

TEST_F(Backups, AndTheStoreHoldNothingOfAWithdrawnFile) {
  const std::string piece = ContentOf(folder_ / "photo.jpg").substr(1000, 32);
  const auto holds_it = [&](const std::string& folder) {
    return std::ranges::any_of(FilesIn(folder), [&](const fs::path& file) {
      return ContentOf(file).find(piece) != std::string::npos;
    });
  };
  organiser_.Run("muster backup safe");
  ASSERT_TRUE(holds_it("data/store") && holds_it("safe"));
  organiser_.Run(absl::StrCat("muster withdraw-file ", photo_entry_, " photo.jpg --yes"));
  EXPECT_FALSE(holds_it("data/store"));
  organiser_.Run("muster backup later && muster backup safe");
  EXPECT_FALSE(holds_it("later"));

  LoseTheServer();
  organiser_.Run("musterd verify safe && musterd restore safe --data data");
  EXPECT_FALSE(holds_it("data/store"));
  ASSERT_NO_FATAL_FAILURE(ServeRestored());
  EXPECT_THAT(organiser_.Run("muster audit"), HasSubstr("Everything agrees"));
}

TEST_F(Backups, BringBackNoTokenHoweverTheyAreRestored) {
  const std::string old_owner = OwnerToken();
  organiser_.Run("muster backup safe");
  EXPECT_THAT(ContentOf(FilesIn("safe").at(0)), Not(HasSubstr(old_owner)));
  StopServer();
  organiser_.Run("cp -a data copy");
  ASSERT_NO_FATAL_FAILURE(StartServer());
  for (const char* restore : {"musterd restore safe --data data", "cp -a safe data",
                              "cp -a copy data && musterd record-restore --data data"}) {
    SCOPED_TRACE(restore);
    LoseTheServer();
    organiser_.Run(restore);
    ASSERT_NO_FATAL_FAILURE(ServeRestored());
    EXPECT_EQ(organiser_.Try("muster campaigns --token=" + old_owner).exit, 4);
    EXPECT_THAT(ada_.Try("muster head").err, HasSubstr("confirm"));
    organiser_.Run("rm -r organiser/muster/seen");  // Each restore begins another history.
  }
}

TEST_F(Backups, AndEveryFileOfTheServerAreForTheirUserAlone) {
  organiser_.Run("umask 0 && muster backup safe && musterd restore safe --data new");
  EXPECT_EQ(organiser_.Run("find safe new data -type f ! -perm 600"), "");
}

TEST_F(Backups, AreChosenByWhatTheyHoldAndNotByTheirNames) {
  organiser_.Run("muster backup safe && mv safe/* safe/muster-29990101T000000.000Z.backup");
  PlayQuietTurn();
  const std::string head = organiser_.Run("muster head");
  organiser_.Run("muster backup safe && touch safe/muster-2999*");
  EXPECT_THAT(organiser_.Run("musterd verify safe"), Not(HasSubstr("muster-2999")));
  for (const char* restore : {"musterd restore safe --data data", "cp -a safe data"}) {
    LoseTheServer();
    organiser_.Run(restore);
    ASSERT_NO_FATAL_FAILURE(ServeRestored());
    ExpectLogToPassThrough(organiser_, head);
    organiser_.Run("rm -r organiser/muster/seen");
  }
}

TEST_F(Backups, AreNotGuessedBetween) {
  organiser_.Run("muster backup cut");
  StopServer();
  organiser_.Run("cp -a data copy");
  ASSERT_NO_FATAL_FAILURE(StartServer());
  PlayQuietTurn();
  organiser_.Run("muster backup safe && cp safe/* cut/last.backup && truncate -s 9999 cut/last.*");
  ExpectFailure(organiser_, "musterd restore cut --data new", 1,
                AllOf(HasSubstr("last.backup is damaged"), HasSubstr("can be read, cut/muster-")));

  // The copy goes another way, and further.
  LoseTheServer();
  organiser_.Run("mv copy data && rm -r organiser/muster/seen");
  ASSERT_NO_FATAL_FAILURE(StartServer());
  ExpectFailure(organiser_, "muster backup safe", 1, HasSubstr("winter-war ends at #"));
  organiser_.Run("for i in 1 2 3 4 5 6; do muster adjust reserve:chaos 1 --reason x --yes; done");
  ExpectFailure(organiser_, "muster backup safe", 1, HasSubstr("has another history"));
  EXPECT_THAT(organiser_.Run("musterd verify safe"), HasSubstr(".partial has an entry #"));
  organiser_.Run("muster backup elsewhere && mv elsewhere/* safe");
  ExpectFailure(organiser_, "musterd restore safe --data new", 1, HasSubstr("no backup holds all"));
  EXPECT_FALSE(fs::exists(folder_ / "new"));
}

TEST_F(Backups, OfAServerThatHasLostACampaignFailAndAreNotRestored) {
  organiser_.Run("muster backup safe");
  LoseTheServer();
  ASSERT_NO_FATAL_FAILURE(StartServer());
  const Outcome backup = organiser_.Try("muster backup safe --token=" + OwnerToken());
  EXPECT_EQ(backup.exit, 1);
  EXPECT_THAT(backup.err, AllOf(HasSubstr("holds less than safe/muster-"),
                                HasSubstr("the campaign winter-war is missing")));
  EXPECT_EQ(LinesOf(organiser_.Run("ls safe/*.backup")).size(), 1);
  // Nor is it chosen under a backup's name.
  organiser_.Run("mv safe/*.partial safe/muster-29990101T000000.000Z.backup");
  EXPECT_THAT(organiser_.Run("musterd restore safe --data new"), HasSubstr("Restored 1 campaign"));
}

TEST_F(Backups, AreTheWayOutForAFolderThatHasLostItsStore) {
  const std::string head = organiser_.Run("muster head");
  organiser_.Run("muster backup safe");
  StopServer();
  for (const char* loss :
       {"cd data/store && rm *.sst *.blob *.log", "rm data/store/*", "rmdir data/store",
        "cp safe/* data", "mkdir data/store && : > data/store/LOCK"}) {
    SCOPED_TRACE(loss);
    organiser_.Run(loss);
    const Outcome refused = organiser_.Try(absl::StrCat("timeout 20 ", kServe));
    EXPECT_EQ(refused.exit, 1);
    EXPECT_THAT(refused.err, AllOf(HasSubstr("data/store is missing or empty"),
                                   HasSubstr("musterd restore"), HasSubstr("data/owner.token")));
  }
  organiser_.Run("musterd restore safe --data data");
  ASSERT_NO_FATAL_FAILURE(ServeRestored());
  ExpectLogToPassThrough(organiser_, head);
}

TEST_F(Backups, AndTheServerOutliveALimitOnTheSizeOfFiles) {
  organiser_.Run("muster backup safe");
  const Outcome backup = organiser_.Try("ulimit -f 1000 && exec muster backup small");
  EXPECT_EQ(backup.exit, 1);
  EXPECT_THAT(backup.err, HasSubstr("File too large"));
  EXPECT_THAT(FilesIn("small"), testing::IsEmpty());
  ExpectFailure(organiser_, "ulimit -f 1000 && exec musterd restore safe --data new", 1,
                HasSubstr("ulimit -f"));

  StopServer();
  const auto limited =
      organiser_.Start("ulimit -f 1000 && exec musterd --data data --web off --listen " + address_);
  ASSERT_TRUE(limited->Await("listening"));
  const int64_t reserve = ada_.Balance("reserve:chaos");
  const std::string adjust = "muster adjust reserve:chaos 1 --reason owed --attach photo.jpg --yes";
  EXPECT_THAT(organiser_.Try(adjust).err, HasSubstr("limit on the size of a file"));
  EXPECT_EQ(ada_.Balance("reserve:chaos"), reserve);
  EXPECT_EQ(limited->Stop(SIGTERM).exit, 0);
  ASSERT_NO_FATAL_FAILURE(StartServer());
  organiser_.Run(adjust);
  EXPECT_EQ(ada_.Balance("reserve:chaos"), reserve + 1);
}

TEST_F(Backups, RestoredByRootOpenForTheServiceOrSayWhyNot) {
  if (geteuid() != 0) GTEST_SKIP() << "it needs to be root";
  const std::string as_service = "setpriv --reuid=nobody --regid=nogroup --clear-groups ";
  const auto expect_it_serves = [&] {
    EXPECT_EQ(organiser_.Run("find data ! -user nobody"), "");
    const auto server = organiser_.Start(absl::StrCat("exec ", as_service, "./", kServe));
    EXPECT_TRUE(server->Await("listening")) << server->so_far();
    EXPECT_EQ(server->Stop(SIGTERM).exit, 0);
  };
  organiser_.Run("muster backup safe && chmod 711 . && cp \"$(command -v musterd)\" .");
  LoseTheServer();

  EXPECT_THAT(organiser_.Run("musterd restore safe --data data"), HasSubstr("chown -R USER: data"));
  for (const char* mended : {"true", "chown nobody data", "chown nobody data/*"}) {
    organiser_.Run(mended);
    const Outcome refused = organiser_.Try(absl::StrCat(as_service, "timeout 20 ./", kServe));
    EXPECT_EQ(refused.exit, 1) << mended;
    EXPECT_THAT(refused.err, AllOf(HasSubstr("is root, and musterd runs as nobody"),
                                   HasSubstr("chown -R nobody: data"), Not(HasSubstr("disk"))));
  }

  organiser_.Run("rm -r data/* && musterd restore safe --data data");
  expect_it_serves();
  organiser_.Run("rm data/store/CURRENT && musterd repair --data data --yes");
  expect_it_serves();
  ASSERT_NO_FATAL_FAILURE(StartServer());
  StopServer();
  expect_it_serves();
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

  const Outcome refused = organiser_.Try(kServe);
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
  EXPECT_THAT(organiser_.Try("muster head").err, HasSubstr("HAS CHANGED"));
  organiser_.Try("muster trust");
  // What was lost could have been a revocation.
  EXPECT_THAT(ada_.Try("muster head").err, HasSubstr("confirm"));
  organiser_.Run("muster confirm-members --yes");
  ExpectLogToPassThrough(ada_, head);
  PlayQuietTurn();
  EXPECT_THAT(ada_.Run("muster audit"), HasSubstr("Everything agrees"));
}

}  // namespace
}  // namespace muster::e2e
