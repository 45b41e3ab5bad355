// Rewind, undo and redo.
#include "ledger/fixture.h"

namespace muster {
namespace {

using ::testing::ElementsAre;

absl::StatusOr<v1::RewindResponse> Undo(ToyCampaign& fixture, const std::string& who) {
  return fixture.As(who).Rewind(Text("undo: true"));
}

absl::StatusOr<v1::RewindResponse> Redo(ToyCampaign& fixture, const std::string& who) {
  return fixture.As(who).Rewind(Text("redo: true"));
}

TEST(Rewind, LeavesVoidEntriesReadableWithWhoAndWhy) {
  ToyCampaign fixture;
  fixture.Do("red", "spend amount=30; spend amount=5");
  const v1::RewindResponse preview = fixture.RewindTo(6, "validate_only: true");
  EXPECT_THAT(preview.voided(), ElementsAre(7, 8));
  EXPECT_EQ(preview.change().accounts(0).before(), 75);
  EXPECT_EQ(preview.change().accounts(0).after(), 110);
  EXPECT_EQ(fixture.Balance("reserve:red"), 75);

  fixture.RewindTo(6, absl::StrCat("expected_head: ", preview.head()));
  const v1::ShownEntry voided = fixture.Entry(7, "blue");
  EXPECT_EQ(voided.summary(), "red spent 30.");
  EXPECT_EQ(voided.voided().entry(), 9);
  EXPECT_EQ(voided.voided().actor().member(), "owner");
  EXPECT_EQ(voided.voided().reason(), "a slip");
}

TEST(Rewind, CrossesToAVoidBranch) {
  ToyCampaign fixture;
  fixture.Do("red", "spend amount=1; spend amount=2");  // #7, #8
  fixture.RewindTo(7);
  fixture.Do("blue", "spend amount=4");  // #10
  const v1::RewindResponse crossed = fixture.RewindTo(8);
  EXPECT_THAT(crossed.voided(), ElementsAre(10));
  EXPECT_THAT(crossed.restored(), ElementsAre(8));
  EXPECT_FALSE(fixture.Entry(8).has_voided());
  EXPECT_EQ(fixture.Balance("reserve:red"), 107);
  EXPECT_EQ(fixture.Balance("reserve:blue"), 110);
}

TEST(Rewind, UndoGivesTheEarlierDigestAnyNumberOfTimes) {
  ToyCampaign fixture;
  std::vector<std::string> digests = {fixture.Digest()};
  for (const char* line : {"raid --as=red", "plot word=x --as=red", "begin-turn",
                           "report amount=9 --as=red", "confirm --as=blue", "win --as=red"}) {
    fixture.Do("owner", line);
    EXPECT_NE(fixture.Digest(), digests.back());
    digests.push_back(fixture.Digest());
  }
  for (int round = 0; round < 3; ++round) {
    for (int i = 5; i >= 0; --i) {
      Must(Undo(fixture, "owner"));
      EXPECT_EQ(fixture.Digest(), digests[i]);
    }
    fixture.Restart();
    for (int i = 1; i <= 6; ++i) {
      Must(Redo(fixture, "owner"));
      EXPECT_EQ(fixture.Digest(), digests[i]);
    }
    EXPECT_EQ(Reason(Redo(fixture, "owner")), "NOTHING_TO_REDO");
  }
}

TEST(Rewind, AroundATurnsStartPaysIncomeOnce) {
  for (const int64_t target : {7, 8, 9}) {
    ToyCampaign fixture;
    fixture.Do("owner",
               "spend amount=0 --as=red; begin-turn; spend amount=0 --as=red; raid --as=blue");
    fixture.RewindTo(target);
    if (target == 7) fixture.Do("owner", "begin-turn");
    EXPECT_EQ(fixture.Balance("reserve:red"), 120);
  }
}

TEST(Rewind, ToATurnIsJustBeforeItBegan) {
  ToyCampaign fixture;
  fixture.Do("owner", "raid --as=red; begin-turn; raid --as=red; begin-turn");
  const auto rewound = Must(fixture.As("owner").Rewind(Text("to_turn: 2 reason: 'again'")));
  EXPECT_THAT(rewound.voided(), ElementsAre(8, 9, 10));
  EXPECT_EQ(rewound.entries(0).turn(), 1);
  EXPECT_THAT(Must(Redo(fixture, "owner")).restored(), ElementsAre(8, 9, 10));
}

TEST(Rewind, RefusesWhatMakesNoSense) {
  ToyCampaign fixture;
  const Session owner = fixture.As("owner");
  EXPECT_EQ(Reason(owner.Rewind(Text("to_entry: 1 reason: ' '"))), "NO_REASON");
  EXPECT_EQ(Reason(owner.Rewind(Text("reason: 'x'"))), "NO_TARGET");
  EXPECT_EQ(Reason(owner.Rewind(Text("to_entry: 0 reason: 'x'"))), "UNKNOWN_ENTRY");
  EXPECT_EQ(Reason(owner.Rewind(Text("to_entry: 6 reason: 'x'"))), "ALREADY_THERE");
  EXPECT_EQ(Reason(owner.Rewind(Text("to_turn: 2 reason: 'x'"))), "UNKNOWN_TURN");
  EXPECT_EQ(Reason(owner.Rewind(Text("undo: true expected_head: 5"))), "HEAD_MOVED");
  EXPECT_EQ(Reason(fixture.As("red").Rewind(Text("to_entry: 1 reason: 'x'"))), "REFEREE_ONLY");
  EXPECT_EQ(fixture.Head(), 6);
  Must(Undo(fixture, "owner"));
  EXPECT_EQ(Reason(Undo(fixture, "owner")), "NOTHING_TO_UNDO");
  fixture.Do("red", "raid");
  EXPECT_EQ(Reason(Redo(fixture, "owner")), "NOTHING_TO_REDO");
}

TEST(Rewind, APlayerUndoesOnlyTheirOwnLatestHarmlessEntry) {
  ToyCampaign fixture;
  fixture.Do("red", "spend amount=1");
  EXPECT_EQ(Reason(Undo(fixture, "blue")), "NOT_YOURS");
  EXPECT_EQ(Reason(fixture.As("red").Rewind(Text("undo: true reroll: true reason: 'x'"))),
            "REFEREE_ONLY");
  EXPECT_EQ(Reason(Undo(fixture, "red")), "OK");
  EXPECT_EQ(Reason(Redo(fixture, "blue")), "NOT_YOURS");
  EXPECT_EQ(Reason(Redo(fixture, "red")), "OK");

  fixture.Do("blue", "spend amount=1");
  Must(Undo(fixture, "blue"));
  EXPECT_EQ(Reason(Undo(fixture, "red")), "PLAYED_SINCE");
  fixture.Do("red", "raid");
  EXPECT_EQ(Reason(Undo(fixture, "red")), "ROLLED");
  fixture.Do("red", "expose");
  EXPECT_EQ(Reason(Undo(fixture, "red")), "REVEALED");

  const int64_t spent = fixture.Do("red", "spend amount=1").number();
  Must(fixture.As("owner").Amend(
      Text("entry: ", spent, " changes {key: 'amount' value: '50'} reason: 'it was 50'")));
  EXPECT_EQ(Reason(Undo(fixture, "red")), "PLAYED_SINCE");
}

}  // namespace
}  // namespace muster
