#include "formats/exports.h"

#include <gmock/gmock.h>
#include <google/protobuf/struct.pb.h>
#include <google/protobuf/util/json_util.h>
#include <gtest/gtest.h>

#include "absl/strings/str_split.h"
#include "muster/books.h"
#include "support/hledger.h"

namespace muster {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

constexpr int64_t kNewYear2026 = 1'767'225'600;

// Chaos is paid 1,200 and 2 CP, resupplies 999 in an entry that is void, and then resupplies 450.
class ExportsTest : public testing::Test {
 protected:
  ExportsTest() {
    log_.name = "Winter War";
    Post("Income", Transfer(1200, CounterAccount("income"), ReserveAccount("chaos"), "income"));
    Post("CP", Transfer(2, CounterAccount("income", v1::UNIT_CP), CpAccount("chaos"), "income"));
    Post("Slip", Transfer(999, ReserveAccount("chaos"), ArmyAccount("орда"), "resupply"));
    entries_.back().mutable_voided()->set_entry(9);
    Post("Resupply", Transfer(450, ReserveAccount("chaos"), ArmyAccount("орда"), "resupply"));
    Total(ArmyAccount("орда"), 450);
    Total(CpAccount("chaos"), 2);
    Total(CounterAccount("income", v1::UNIT_CP), -2);
    Total(CounterAccount("income"), -1200);
    Total(ReserveAccount("chaos"), 750);
  }

  void Post(const std::string& sentence, const Postings& postings) {
    v1::ShownEntry& entry = entries_.emplace_back();
    entry.set_number(std::ssize(entries_));
    entry.set_turn(1);
    entry.mutable_time()->set_seconds(kNewYear2026);
    entry.mutable_actor()->set_member("owner");
    v1::ShownEvent& event = *entry.add_events();
    event.set_kind("paid");
    event.set_sentence(sentence);
    event.mutable_postings()->Assign(postings.begin(), postings.end());
  }

  void Total(const Account& account, int64_t amount) {
    v1::Balance& balance = log_.balances.emplace_back();
    balance.set_account(account.name);
    balance.set_unit(account.unit);
    balance.set_amount(amount);
  }

  void SayLast(const std::string& sentence) {
    entries_.back().mutable_events(0)->set_sentence(sentence);
  }

  std::string Written(absl::Status (*write)(const VisibleLog&, ByteSink)) {
    log_.head = std::ssize(entries_);
    log_.entry = [this](int64_t number) { return entries_.at(number - 1); };
    return Collect(std::bind_front(write, log_)).value();
  }

  static std::vector<std::string> Lines(const std::string& text) {
    return absl::StrSplit(text, '\n', absl::SkipEmpty());
  }

  std::optional<std::string> HledgerTotals() {
    return Hledger(Written(WriteJournal), "balance --no-total -O csv");
  }

  static constexpr char kTotals[] = R"("account","balance"
"army:орда","450 pts"
"cp:chaos","2 CP"
"income:cp","-2 CP"
"income:pts","-1200 pts"
"reserve:chaos","750 pts"
)";

  std::vector<v1::ShownEntry> entries_;
  VisibleLog log_;
};

TEST_F(ExportsTest, CsvHasThePostingsThatStandWithPlainNumbers) {
  EXPECT_THAT(
      Lines(Written(WriteCsv)),
      ElementsAre(
          "entry,turn,time,member,seat,event,account,amount,unit,balance,category,description,note",
          "1,1,2026-01-01T00:00:00Z,owner,,paid,income:pts,-1200,pts,-1200,income,Income,",
          "1,1,2026-01-01T00:00:00Z,owner,,paid,reserve:chaos,1200,pts,1200,income,Income,",
          "2,1,2026-01-01T00:00:00Z,owner,,paid,income:cp,-2,CP,-2,income,CP,",
          "2,1,2026-01-01T00:00:00Z,owner,,paid,cp:chaos,2,CP,2,income,CP,",
          "4,1,2026-01-01T00:00:00Z,owner,,paid,reserve:chaos,-450,pts,750,resupply,Resupply,",
          "4,1,2026-01-01T00:00:00Z,owner,,paid,army:орда,450,pts,450,resupply,Resupply,"));
}

TEST_F(ExportsTest, CsvLetsNoTextBecomeAFormulaOrAnotherCell) {
  for (const auto& [note, cell] : std::vector<std::pair<std::string, std::string>>{
           {"=1+1", "'=1+1"},
           {"+1", "'+1"},
           {"-1", "'-1"},
           {"@SUM(A1)", "'@SUM(A1)"},
           {" \t\r=1", "'=1"},
           {"a;=1", R"("a,=1")"},
           {"say \"no\",\n=1", R"("say ""no"", =1")"}}) {
    entries_.back().set_note(note);
    EXPECT_THAT(Lines(Written(WriteCsv)).back(), testing::EndsWith(",Resupply," + cell));
  }
}

TEST_F(ExportsTest, HledgerReportsTheSameTotals) { EXPECT_EQ(HledgerTotals(), kTotals); }

TEST_F(ExportsTest, HledgerRejectsAJournalThatDisagreesWithTheLedger) {
  ASSERT_TRUE(HledgerTotals().has_value());
  log_.balances.back().set_amount(751);
  EXPECT_EQ(HledgerTotals(), std::nullopt);
}

TEST_F(ExportsTest, AClockPutBackDoesNotBreakTheAssertions) {
  entries_.back().mutable_time()->set_seconds(kNewYear2026 - 1'000'000);
  EXPECT_EQ(HledgerTotals(), kTotals);
}

TEST_F(ExportsTest, NoTextBreaksTheJournal) {
  log_.name = "War\ninclude nowhere";
  for (const std::string sentence :
       {"a\n    reserve:chaos  5 pts\r\n    income:pts", "* (1 ; date:x [99/99]", "", "| = @"}) {
    SayLast(sentence);
    EXPECT_EQ(HledgerTotals(), kTotals) << sentence;
  }
}

TEST_F(ExportsTest, JsonHasALineForEveryEntryWithIdsAndPlainNumbers) {
  v1::Event event;
  event.mutable_adjusted()->set_amount(0);
  entries_[0].mutable_events(0)->mutable_payload()->PackFrom(event);
  entries_[0].set_hash("\x01\xAB");

  const std::vector<std::string> lines = Lines(Written(WriteJsonLines));
  ASSERT_EQ(lines.size(), 4);
  EXPECT_THAT(lines[0],
              testing::StartsWith(R"({"number":1,"turn":1,"time":"2026-01-01T00:00:00Z")"));
  EXPECT_THAT(lines[0], HasSubstr(R"("hash":"01ab")"));
  EXPECT_THAT(lines[0], HasSubstr(R"("account":"income:pts","amount":-1200,"unit":"pts")"));
  EXPECT_THAT(lines[0],
              HasSubstr(R"({"@type":"muster.v1.Event","adjusted":{"account":"","amount":0}})"));
  EXPECT_THAT(lines[2], HasSubstr(R"("voided":{"entry":9,)"));
}

TEST_F(ExportsTest, AJsonParserReadsBackAnyNote) {
  const std::string note = "\"Hörde\"\\\n\t\x01";
  entries_.back().set_note(note);
  google::protobuf::Struct parsed;
  ASSERT_TRUE(
      google::protobuf::util::JsonStringToMessage(Lines(Written(WriteJsonLines)).back(), &parsed)
          .ok());
  EXPECT_EQ(parsed.fields().at("note").string_value(), note);
}

}  // namespace
}  // namespace muster
