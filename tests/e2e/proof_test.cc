// What a member can check without trusting the server, and that each check can fail.
#include "absl/strings/str_cat.h"
#include "e2e/fixture.h"
#include "e2e/proxy.h"

namespace muster::e2e {
namespace {

constexpr char kAlarm[] = "THE HISTORY OF winter-war HAS CHANGED";

class RestoredBackup : public Club {
 protected:
  // Ada's move is in no backup. Ben never saw it.
  void SetUp() override {
    Club::SetUp();
    StartCampaign();
    BeginTurn();
    StopServer();
    organiser_.Run("cp -a data backup");
    StartServer();
    ben_.Run("muster status");
    ada_.Run("muster do move army=swords-of-chaos to=praag --dice 6");
  }

  void Restore() {
    StopServer();
    organiser_.Run("rm -r data && mv backup data");
    StartServer();
  }
};

TEST_F(RestoredBackup, IsWarnedOfUntilItIsAccepted) {
  Restore();
  for (int time = 0; time < 2; ++time) {
    const Outcome status = ada_.Try("muster status");
    EXPECT_EQ(status.exit, 0);
    EXPECT_THAT(status.err, AllOf(HasSubstr(kAlarm), HasSubstr("An older backup was restored")));
  }
  EXPECT_EQ(ada_.Try("muster audit").exit, 1);
  EXPECT_EQ(ben_.Try("muster audit").err, "");

  EXPECT_THAT(ada_.Run("muster trust"), HasSubstr("Accepted " + ben_.Run("muster head")));
  EXPECT_EQ(ada_.Try("muster audit").err, "");
}

TEST_F(RestoredBackup, IsNoticedEvenOnceTheLogHasGrownAgain) {
  const std::string seen = ada_.Run("muster head");
  const std::string at_seen = absl::StrCat("muster head --at ", ada_.Head());
  Restore();
  organiser_.Run("muster do move army=swords-of-chaos to=praag --dice 1 --as chaos");
  EXPECT_THAT(ada_.Try("muster log").err, HasSubstr("History was rewritten"));
  ben_.Run("muster do pass");
  EXPECT_THAT(ada_.Try("muster log").err, HasSubstr("History was rewritten"));
  EXPECT_NE(ben_.Run(at_seen), seen);
}

TEST_F(RestoredBackup, IsNotHiddenByADamagedFingerprint) {
  Restore();
  ada_.Run("truncate --size 20 \"$XDG_CONFIG_HOME\"/muster/seen/*");
  const Outcome audit = ada_.Try("muster audit");
  EXPECT_NE(audit.exit, 0);
  EXPECT_THAT(audit.err, AllOf(HasSubstr("muster/seen/"), HasSubstr("damaged")));
}

TEST_F(RestoredBackup, StopsAWatcher) {
  const auto watcher = ada_.Start("exec muster watch --after 0");
  ASSERT_TRUE(watcher->Await("Praag"));
  Restore();
  const Outcome outcome = watcher->Finish();
  EXPECT_EQ(outcome.exit, 1);
  EXPECT_THAT(outcome.err, HasSubstr(kAlarm));
}

using Proof = Club;

TEST_F(Proof, ARewindExtendsHistoryAndRaisesNoAlarm) {
  StartCampaign();
  PlayQuietTurn();
  const std::string seen = ada_.Run("muster head");
  const int64_t number = ada_.Head();
  organiser_.Run("muster rewind --to-turn 1 --reason 'Once more' --yes");
  EXPECT_EQ(ada_.Try("muster status").err, "");
  EXPECT_EQ(ben_.Run(absl::StrCat("muster head --at ", number)), seen);
}

class LyingServer : public Club {
 protected:
  void SetUp() override {
    Club::SetUp();
    StartCampaign();
    organiser_.Run("muster do begin-turn && muster dice rotate");
    token_ = Trimmed(organiser_.Run("muster invite spectator --token-only"));
  }

  Outcome Through(const Meddling& meddling, const std::string& command) {
    const Proxy liar(address_, meddling);
    return ada_.Try(absl::StrCat(command, " --server ", liar.address(), " --token ", token_));
  }

  void ExpectCaught(const std::function<void(v1::ShownEntry&)>& lie, const std::string& fault) {
    const Outcome outcome = Through({.rewrite = lie}, "muster dice verify");
    EXPECT_EQ(outcome.exit, 1) << outcome;
    EXPECT_THAT(outcome.out, HasSubstr(fault));
  }

  std::string token_;
};

TEST_F(LyingServer, IsCaughtByDiceVerify) {
  EXPECT_EQ(Through({}, "muster dice verify").exit, 0);
  ExpectCaught(
      [](v1::ShownEntry& entry) {
        for (v1::Roll& roll : *entry.mutable_rolls())
          roll.set_faces(0, roll.faces(0) % roll.sides() + 1);
      },
      "but its seed gives");
  ExpectCaught(
      [](v1::ShownEntry& entry) {
        if (entry.record().seeded().revealed().empty()) return;
        entry.mutable_record()->mutable_seeded()->mutable_revealed(0)->set_seed("a luckier seed");
      },
      "not the one promised");
  ExpectCaught(
      [](v1::ShownEntry& entry) {
        for (v1::Roll& roll : *entry.mutable_rolls()) roll.set_seeded_at(entry.number() + 1);
      },
      "does not use the seed that was then in force");
  ExpectCaught([](v1::ShownEntry& entry) { entry.set_inner_hash("another entry's"); },
               "does not follow");
}

TEST_F(LyingServer, CannotDisguiseARollOnceTheCampaignIsClosed) {
  organiser_.Run("muster close --yes");
  EXPECT_EQ(Through({}, "muster dice verify").exit, 0);
  ExpectCaught(
      [](v1::ShownEntry& entry) {
        for (v1::Roll& roll : *entry.mutable_rolls()) roll.set_source(v1::ROLL_SOURCE_TYPED);
      },
      "is not what its hash stands for");
}

TEST_F(LyingServer, CannotControlTheTerminal) {
  const Meddling escapes{
      .rewrite = [](v1::ShownEntry& entry) { entry.set_summary("a\x1b[2Jb\u009Bc\u202Ed\re"); }};
  EXPECT_THAT(Through(escapes, "muster log").out, HasSubstr("\ta\uFFFD[2Jb\uFFFDc\uFFFDd e\n"));
  EXPECT_THAT(Through(escapes, "muster log --json").out,
              HasSubstr(R"("a\u001b[2Jb\u009bc\u202ed\u000de")"));
}

class Archives : public Club {
 protected:
  void SetUp() override {
    Club::SetUp();
    StartCampaign("--with reserves");
    BeginTurn();
    // Larger than one message may be, so that each way has to stream it.
    ada_.Run("head -c 5000000 /dev/urandom > photo.jpg");
    with_photo_ = EntryIn(ada_.Run("muster do pass --attach photo.jpg"));
    organiser_.Run("muster export --format archive -o season.muster");
  }

  int64_t with_photo_ = 0;
};

TEST_F(Archives, ComesBackWithTheSameFingerprintDigestAndFiles) {
  EXPECT_EQ(organiser_.Run("stat -c %a season.muster"), "600\n");
  // The seeds that replace the archive's are in the next entry.
  const std::string archived = absl::StrCat("muster head --at ", organiser_.Head() - 1);
  const std::string head = organiser_.Run(archived);
  EXPECT_THAT(organiser_.Run("musterd verify season.muster"),
              HasSubstr(head.substr(head.find(' '))));
  const std::string digest = organiser_.Run("muster digest");

  organiser_.Run("muster import season.muster --name Restored && muster use restored");

  EXPECT_EQ(organiser_.Run(archived), head);
  EXPECT_EQ(organiser_.Run("muster digest"), digest);
  organiser_.Run(absl::StrCat("mkdir saved && cd saved && muster attachment ", with_photo_,
                              " && cmp photo.jpg ../photo.jpg"));
  ExpectFailure(organiser_, absl::StrCat("muster attachment ", with_photo_), 1,
                HasSubstr("here already"));
}

TEST_F(Archives, IsRefusedIfChangedOrCutShort) {
  std::string archive = ContentOf(folder_ / "season.muster");
  Overwrite(folder_ / "short.muster", archive.substr(0, archive.size() - 1));
  archive[archive.size() / 2] ^= 1;
  Overwrite(folder_ / "changed.muster", archive);
  for (const std::string file : {"short.muster", "changed.muster"}) {
    EXPECT_EQ(organiser_.Try("musterd verify " + file).exit, 1);
    ExpectFailure(organiser_, "muster import --name Damaged " + file, 1, HasSubstr("archive"));
  }
  EXPECT_THAT(organiser_.Run("muster campaigns"), Not(HasSubstr("damaged")));
}

TEST_F(Archives, IsNotForPlayersAndARefusalSparesTheOldFile) {
  Overwrite(folder_ / "mine.muster", "last week's");
  ExpectFailure(ada_, "muster export --format archive -o mine.muster", 4, HasSubstr("referee"));
  EXPECT_EQ(ContentOf(folder_ / "mine.muster"), "last week's");
  ExpectFailure(organiser_, "muster export --format archive -o no/such/folder", 1,
                HasSubstr("cannot write"));
}

}  // namespace
}  // namespace muster::e2e
