// Rewind, undo and redo.
#include "ledger/fixture.h"

namespace muster {
namespace {

using ::testing::ElementsAre;

absl::StatusOr<v1::RewindResponse> Undo(ToyCampaign& club, const std::string& who) {
  return club.As(who).Rewind(Text("undo: true"));
}

absl::StatusOr<v1::RewindResponse> Redo(ToyCampaign& club, const std::string& who) {
  return club.As(who).Rewind(Text("redo: true"));
}

TEST(Rewind, LeavesVoidEntriesReadableWithWhoAndWhy) {
  ToyCampaign club;
  club.Do("red", "spend amount=30; spend amount=5");
  const v1::RewindResponse preview = club.RewindTo(6, "validate_only: true");
  EXPECT_THAT(preview.voided(), ElementsAre(7, 8));
  EXPECT_EQ(preview.change().accounts(0).before(), 75);
  EXPECT_EQ(preview.change().accounts(0).after(), 110);
  EXPECT_EQ(club.Balance("reserve:red"), 75);

  club.RewindTo(6, absl::StrCat("expected_head: ", preview.head()));
  const v1::ShownEntry voided = club.Entry(7, "blue");
  EXPECT_EQ(voided.summary(), "red spent 30.");
  EXPECT_EQ(voided.voided().entry(), 9);
  EXPECT_EQ(voided.voided().actor().member(), "owner");
  EXPECT_EQ(voided.voided().reason(), "a slip");
}

TEST(Rewind, CrossesToAVoidBranch) {
  ToyCampaign club;
  club.Do("red", "spend amount=1; spend amount=2");  // #7, #8
  club.RewindTo(7);
  club.Do("blue", "spend amount=4");  // #10
  const v1::RewindResponse crossed = club.RewindTo(8);
  EXPECT_THAT(crossed.voided(), ElementsAre(10));
  EXPECT_THAT(crossed.restored(), ElementsAre(8));
  EXPECT_FALSE(club.Entry(8).has_voided());
  EXPECT_EQ(club.Balance("reserve:red"), 107);
  EXPECT_EQ(club.Balance("reserve:blue"), 110);
}

TEST(Rewind, UndoGivesTheEarlierDigestAnyNumberOfTimes) {
  ToyCampaign club;
  std::vector<std::string> digests = {club.Digest()};
  for (const char* line : {"raid --as=red", "plot word=x --as=red", "begin-turn",
                           "report amount=9 --as=red", "confirm --as=blue", "win --as=red"}) {
    club.Do("owner", line);
    EXPECT_NE(club.Digest(), digests.back());
    digests.push_back(club.Digest());
  }
  for (int round = 0; round < 3; ++round) {
    for (int i = 5; i >= 0; --i) {
      Must(Undo(club, "owner"));
      EXPECT_EQ(club.Digest(), digests[i]);
    }
    club.Restart();
    for (int i = 1; i <= 6; ++i) {
      Must(Redo(club, "owner"));
      EXPECT_EQ(club.Digest(), digests[i]);
    }
    EXPECT_EQ(Reason(Redo(club, "owner")), "NOTHING_TO_REDO");
  }
}

TEST(Rewind, AroundATurnsStartPaysIncomeOnce) {
  for (const int64_t target : {7, 8, 9}) {
    ToyCampaign club;
    club.Do("owner",
            "spend amount=0 --as=red; begin-turn; spend amount=0 --as=red; raid --as=blue");
    club.RewindTo(target);
    if (target == 7) club.Do("owner", "begin-turn");
    EXPECT_EQ(club.Balance("reserve:red"), 120);
  }
}

TEST(Rewind, ToATurnIsJustBeforeItBegan) {
  ToyCampaign club;
  club.Do("owner", "raid --as=red; begin-turn; raid --as=red; begin-turn");
  const auto rewound = Must(club.As("owner").Rewind(Text("to_turn: 2 reason: 'again'")));
  EXPECT_THAT(rewound.voided(), ElementsAre(8, 9, 10));
  EXPECT_EQ(rewound.entries(0).turn(), 1);
  EXPECT_THAT(Must(Redo(club, "owner")).restored(), ElementsAre(8, 9, 10));
}

TEST(Rewind, RefusesWhatMakesNoSense) {
  ToyCampaign club;
  const Session owner = club.As("owner");
  EXPECT_EQ(Reason(owner.Rewind(Text("to_entry: 1 reason: ' '"))), "NO_REASON");
  EXPECT_EQ(Reason(owner.Rewind(Text("reason: 'x'"))), "NO_TARGET");
  EXPECT_EQ(Reason(owner.Rewind(Text("to_entry: 0 reason: 'x'"))), "UNKNOWN_ENTRY");
  EXPECT_EQ(Reason(owner.Rewind(Text("to_entry: 6 reason: 'x'"))), "ALREADY_THERE");
  EXPECT_EQ(Reason(owner.Rewind(Text("to_turn: 2 reason: 'x'"))), "UNKNOWN_TURN");
  EXPECT_EQ(Reason(owner.Rewind(Text("undo: true expected_head: 5"))), "HEAD_MOVED");
  EXPECT_EQ(Reason(club.As("red").Rewind(Text("to_entry: 1 reason: 'x'"))), "REFEREE_ONLY");
  EXPECT_EQ(club.Head(), 6);
  Must(Undo(club, "owner"));
  EXPECT_EQ(Reason(Undo(club, "owner")), "NOTHING_TO_UNDO");
  club.Do("red", "raid");
  EXPECT_EQ(Reason(Redo(club, "owner")), "NOTHING_TO_REDO");
}

TEST(Rewind, APlayerUndoesOnlyTheirOwnLatestHarmlessEntry) {
  ToyCampaign club;
  club.Do("red", "spend amount=1");
  EXPECT_EQ(Reason(Undo(club, "blue")), "NOT_YOURS");
  EXPECT_EQ(Reason(club.As("red").Rewind(Text("undo: true reroll: true reason: 'x'"))),
            "REFEREE_ONLY");
  EXPECT_EQ(Reason(Undo(club, "red")), "OK");
  EXPECT_EQ(Reason(Redo(club, "blue")), "NOT_YOURS");
  EXPECT_EQ(Reason(Redo(club, "red")), "OK");

  club.Do("blue", "spend amount=1");
  Must(Undo(club, "blue"));
  EXPECT_EQ(Reason(Undo(club, "red")), "PLAYED_SINCE");
  club.Do("red", "raid");
  EXPECT_EQ(Reason(Undo(club, "red")), "ROLLED");
  club.Do("red", "expose");
  EXPECT_EQ(Reason(Undo(club, "red")), "REVEALED");

  const int64_t spent = club.Do("red", "spend amount=1").number();
  Must(club.As("owner").Amend(
      Text("entry: ", spent, " changes {key: 'amount' value: '50'} reason: 'it was 50'")));
  EXPECT_EQ(Reason(Undo(club, "red")), "PLAYED_SINCE");
}

}  // namespace
}  // namespace muster
