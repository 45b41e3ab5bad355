// Giving commands, and reading what came of them.
#include "ledger/fixture.h"
#include "muster/limits.h"

namespace muster {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

TEST(Play, ACommandIsOneEntry) {
  ToyCampaign fixture;
  const v1::SubmitResponse reply = Must(fixture.Try("red", "report amount=30 --note=ouch"));
  ASSERT_EQ(reply.entries_size(), 1);
  const v1::ShownEntry& entry = reply.entries(0);
  EXPECT_EQ(entry.number(), 7);
  EXPECT_EQ(entry.parent(), 6);
  EXPECT_EQ(entry.turn(), 1);
  EXPECT_EQ(entry.verb(), "report");
  EXPECT_EQ(entry.arguments(0).value(), "30");
  EXPECT_EQ(entry.events(0).kind(), "reported");
  EXPECT_EQ(entry.note(), "ouch");
  EXPECT_EQ(reply.waiting(0).seat(), "blue");
  EXPECT_THAT(fixture.Entry(7, "red"), SameProto(entry));
}

TEST(Play, ABatchIsWrittenWholeOrNotAtAll) {
  ToyCampaign fixture;
  const auto refused = fixture.Try("red", "spend amount=100; spend amount=11");
  EXPECT_EQ(refused.status().message(), "command 2: red is too poor");
  EXPECT_EQ(fixture.Head(), 6);
  EXPECT_EQ(fixture.Balance("reserve:red"), 110);
  EXPECT_EQ(fixture.Do("red", "spend amount=100; spend amount=10").number(), 8);
  EXPECT_EQ(fixture.Balance("reserve:red"), 0);
}

TEST(Play, APreviewWritesNothingAndHasNoHashes) {
  ToyCampaign fixture;
  const auto preview = Must(fixture.Try("red", "spend amount=5", "validate_only: true"));
  EXPECT_EQ(preview.entries(0).summary(), "red spent 5.");
  EXPECT_EQ(preview.entries(0).hash(), "");
  EXPECT_EQ(fixture.Head(), 6);
}

TEST(Play, OnlyTheRightGiverMayGiveAVerb) {
  ToyCampaign fixture;
  EXPECT_EQ(Reason(fixture.Try("red", "begin-turn")), "REFEREE_ONLY");
  EXPECT_EQ(Reason(fixture.Try("red", "raid --as=blue")), "REFEREE_ONLY");
  EXPECT_EQ(Reason(fixture.Try("red", "begin-turn --as=referee")), "REFEREE_ONLY");
  EXPECT_EQ(Reason(fixture.Try("red", "crown word=red")), "REFEREE_ONLY");
  EXPECT_EQ(Reason(fixture.Try("spectator", "raid")), "SPECTATOR");
  EXPECT_EQ(Reason(fixture.Try("owner", "begin-turn --as=red")), "REFEREE_ONLY");
  EXPECT_THAT(DetailOf(fixture.Try("owner", "raid").status()).hint(), HasSubstr("--as SEAT"));
  EXPECT_THAT(DetailOf(fixture.Try("owner", "crown word=red").status()).hint(),
              HasSubstr("muster override crown"));
  EXPECT_EQ(fixture.Head(), 6);

  EXPECT_THAT(fixture.Do("owner", "raid --as=The-Reds").actor(),
              SameProto(v1::Actor(Text("member: 'owner' role: ROLE_REFEREE seat: 'red'"))));
  EXPECT_EQ(Reason(fixture.Try("spectator", "contest word=unfair")), "OK");
}

TEST(Play, FormsSayWhatSubmitWouldAndKeepTheirFields) {
  ToyCampaign fixture;
  for (const char* who : {"owner", "red", "spectator"}) {
    const v1::ListFormsResponse listed = Must(fixture.As(who).ListForms({}));
    ASSERT_EQ(listed.forms_size(), 15);
    for (const v1::Form& form : listed.forms()) {
      EXPECT_EQ(form.fields_size(), 1);
      if (!form.has_unavailable()) continue;
      EXPECT_EQ(Reason(fixture.Try(who, form.verb())), form.unavailable().reason()) << form.verb();
    }
    const v1::Form& raid = listed.forms(2);
    EXPECT_EQ(raid.has_unavailable(), who != std::string("red"));
  }
  EXPECT_FALSE(Must(fixture.As("owner").ListForms(Text("seat: 'red'"))).forms(2).has_unavailable());
}

TEST(Play, AfterVictoryOnlyCorrectionsAndDisputesGoOn) {
  ToyCampaign fixture;
  EXPECT_THAT(Must(fixture.Try("red", "win")).waiting(), IsEmpty());
  EXPECT_EQ(Must(fixture.As("blue").GetView({})).view().ending(), "The Reds won the campaign.");
  EXPECT_EQ(Reason(fixture.Try("blue", "raid")), "ENDED");
  Must(fixture.As("blue").OpenDispute(Text("subject {entry: 7} text: 'no'")));
  Must(fixture.As("owner").Adjust(Text("posting {account: 'cp:red' amount: 1} reason: 'owed'")));
  fixture.RewindTo(6);
  EXPECT_EQ(Reason(fixture.Try("blue", "raid")), "OK");
}

TEST(Play, BadTextAndFilesNeverReachTheStore) {
  ToyCampaign fixture;
  const auto with = [&](const std::function<void(v1::Submission&)>& change) {
    v1::SubmitRequest request = ToyCampaign::Batch("raid --attach=x");
    change(*request.mutable_submissions(0));
    return Reason(fixture.As("red").Submit(request));
  };
  EXPECT_EQ(with([](auto& it) { it.set_note("caf\xC3"); }), "BAD_TEXT");
  EXPECT_EQ(with([](auto& it) { it.mutable_files(0)->set_name("../x"); }), "BAD_FILE_NAME");
  EXPECT_EQ(with([](auto& it) {
              it.mutable_files(0)->mutable_content()->resize(limits::kFileBytes + 1);
            }),
            "FILE_TOO_LARGE");
  EXPECT_EQ(with([](auto& it) {
              for (int i = 0; i < limits::kFilesPerRequest; ++i) it.add_files();
            }),
            "TOO_MANY_FILES");
  EXPECT_EQ(Reason(fixture.As("red").Submit({})), "NO_COMMAND");
  EXPECT_EQ(fixture.Head(), 6);
}

TEST(Play, RulesThatBreakTheirContractWriteNothing) {
  for (bool toy::Quirks::* const quirk :
       {&toy::Quirks::repeats_labels, &toy::Quirks::posts_in_secret,
        &toy::Quirks::refuses_after_rolling}) {
    ToyCampaign fixture;
    fixture.Do("red", "raid");
    fixture.rules.quirks.*quirk = true;
    EXPECT_EQ(Reason(fixture.Try("red", "raid")), "RULES_FAULT");
    EXPECT_EQ(fixture.Head(), 7);
  }
}

TEST(Play, TheLogIsFilteredAndPaged) {
  ToyCampaign fixture;
  fixture.Do("red", "spend amount=1");   // #7
  fixture.Do("owner", "begin-turn");     // #8, and its seeds
  fixture.Do("blue", "spend amount=2");  // #10
  fixture.Do("red", "spend amount=3");   // #11
  fixture.RewindTo(10);                  // #12
  const auto numbers = [&](const std::string& filter) {
    std::vector<int64_t> found;
    v1::ListEntriesResponse page;
    do {
      page = Must(fixture.As("blue").ListEntries(
          Text(filter, " page_size: 2 page_token: '", page.next_page_token(), "'")));
      for (const v1::ShownEntry& entry : page.entries()) found.push_back(entry.number());
    } while (!page.next_page_token().empty());
    return found;
  };
  EXPECT_THAT(numbers("turn: 2"), ElementsAre(8, 9, 10, 12));
  EXPECT_THAT(numbers("seat: 'red' with_void: true"), ElementsAre(7, 11));
  EXPECT_THAT(numbers("seat: 'referee' after: 4 through: 10"), ElementsAre(5, 6, 8, 9));
  EXPECT_EQ(Reason(fixture.As("blue").ListEntries(Text("page_token: 'x'"))), "BAD_PAGE");
  EXPECT_EQ(Reason(fixture.As("blue").GetEntry(Text("number: 13"))), "UNKNOWN_ENTRY");
}

TEST(Play, AStatementRunsToTheBalanceAtAnyMoment) {
  ToyCampaign fixture;
  fixture.Do("red", "spend amount=30");  // #7
  fixture.RewindTo(6);
  fixture.Do("red", "spend amount=4");
  fixture.Do("owner", "begin-turn");
  const auto running = [&](const std::string& at) {
    std::vector<std::string> lines;
    v1::GetStatementResponse page;
    do {
      page = Must(fixture.As("spectator")
                      .GetStatement(Text("account: 'Reserve:Red' page_size: 3 page_token: '",
                                         page.next_page_token(), "' ", at)));
      for (const auto& line : page.lines()) {
        lines.push_back(absl::StrCat(line.what(), " ", line.balance()));
      }
    } while (!page.next_page_token().empty());
    EXPECT_EQ(page.lines().rbegin()->balance(), page.balance().amount());
    return lines;
  };
  EXPECT_THAT(running(""), ElementsAre("endowed 100", "paid 110", "spent 106", "paid 116"));
  EXPECT_THAT(running("at {turn: 1}"), ElementsAre("endowed 100", "paid 110", "spent 106"));
  EXPECT_THAT(running("at {entry: 7}"), ElementsAre("endowed 100", "paid 110", "spent 80"));
  EXPECT_EQ(Reason(fixture.As("red").GetStatement(Text("account: 'cp:red' at {turn: 3}"))),
            "UNKNOWN_TURN");
}

TEST(Play, AComparisonGivesWhatChangedOnTheViewersMap) {
  ToyCampaign fixture;
  fixture.Do("red", "plot word=north");  // #7
  fixture.Do("owner", "begin-turn");
  fixture.Do("red", "plot word=south");
  const auto own = Must(fixture.As("red").Compare(Text("before {entry: 7}"))).comparison();
  ASSERT_EQ(own.map().removed().marks_size(), 1);
  ASSERT_EQ(own.map().added().marks_size(), 1);
  EXPECT_EQ(own.map().removed().marks(0).name(), "north");
  EXPECT_EQ(own.map().added().marks(0).name(), "south");
  EXPECT_FALSE(Must(fixture.As("blue").Compare(Text("before {entry: 7}"))).comparison().has_map());
}

TEST(Play, TwoMomentsCompare) {
  ToyCampaign fixture;
  fixture.Do("red", "plot word=north");  // #7
  fixture.Do("owner", "begin-turn");
  fixture.Do("red", "plot word=south");
  const v1::Comparison later =
      Must(fixture.As("red").Compare(Text("before {entry: 7}"))).comparison();
  std::vector<std::string> changes;
  for (v1::Difference change : later.differences()) {
    EXPECT_EQ(change.row_name(), change.row() == "red" ? "The Reds" : "Turn");
    change.clear_row_name();
    change.clear_table_title();
    change.clear_column_title();
    changes.push_back(change.ShortDebugString());
  }
  EXPECT_THAT(changes,
              ElementsAre(R"(table: "plots" row: "red" column: "word" before { text: "north" } )"
                          R"(after { text: "south" })",
                          R"(table: "status" row: "turn" column: "value" before { number: 1 } )"
                          R"(after { number: 2 })"));
  ASSERT_EQ(later.accounts_size(), 3);
  EXPECT_THAT(later.accounts(0),
              SameProto(v1::AccountChange(Text("account: 'income:pts' unit: UNIT_PTS before: -20 "
                                               "after: -40 title: 'Income (points)'"))));

  const auto came = Must(fixture.As("red").Compare(Text("before {entry: 6} after {entry: 7}")));
  EXPECT_EQ(came.comparison().differences(0).column(), "");
  EXPECT_FALSE(came.comparison().differences(0).has_before());
}

TEST(Play, TheDigestKnowsNothingOfEntriesOrTime) {
  ToyCampaign one;
  one.Do("red", "plot word=north; spend amount=5");
  ToyCampaign other;
  other.seconds += 500;
  other.Do("red", "spend amount=2; spend amount=3; plot word=north");
  EXPECT_EQ(one.Digest(), other.Digest());
  other.Do("red", "plot word=south");
  EXPECT_NE(one.Digest(), other.Digest());
  other.Do("red", "plot word=north; spend amount=1");
  EXPECT_NE(one.Digest(), other.Digest());
}

}  // namespace
}  // namespace muster
