// Old campaigns stay amendable: today's rules must decide each of their commands as it was decided.
// If this fails, the rule that changed must change only for a new command, field or setting.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <fstream>
#include <iterator>
#include <ranges>

#include "formats/archive.h"
#include "ledger/log/replayer.h"
#include "ledger/write/amending/baseline.h"
#include "ledger/write/amending/replacement.h"
#include "muster/ledger.h"
#include "rules/rulebook.h"
#include "store/memory/memory_store.h"
#include "support/requests.h"

namespace muster::test {
namespace {

// Its events, and its rolls without where they came from.
Lines OutcomeIn(const v1::ShownEntry& entry) {
  Lines outcome;
  for (const v1::ShownEvent& event : entry.events()) outcome.push_back(event.ShortDebugString());
  for (const v1::Roll& roll : entry.rolls()) {
    outcome.push_back(roll.label() + testing::PrintToString(roll.faces()));
  }
  return outcome;
}

std::string WithoutWording(v1::PlayEvent event) {
  event.mutable_payload()->set_value(ledger::PayloadWithoutWording(event));
  return event.DebugString();
}

class FrozenCampaign : public testing::TestWithParam<const char*> {
 protected:
  static Archive FrozenArchive() {
    std::ifstream file(
        absl::StrCat(MUSTER_SOURCE_DIR "/tests/frozen/format-1/", GetParam(), ".muster"));
    const std::string archive(std::istreambuf_iterator<char>(file), {});
    return Required(ReadArchive(archive));
  }

  Session Import() const {
    const auto imported = Required(ledger_.Import("owner", {}, FrozenArchive()));
    return Required(ledger_.Open("owner", imported.campaign().id()));
  }

  // The play entries that stand, but for the start.
  std::vector<v1::ShownEntry> Commands() const {
    std::vector<v1::ShownEntry> commands;
    v1::ListEntriesRequest request;
    request.set_after(1);
    do {
      const v1::ListEntriesResponse page = Required(referee_.ListEntries(request));
      std::ranges::remove_copy(page.entries(), std::back_inserter(commands), true,
                               &v1::ShownEntry::has_record);
      request.set_page_token(page.next_page_token());
    } while (!request.page_token().empty());
    return commands;
  }

  // An amendment must change something, so it drops a change of settings that was made for it.
  v1::AmendResponse DecideAgainFrom(const v1::ShownEntry& entry) const {
    v1::AdjustRequest adjust;
    *adjust.mutable_settings()->mutable_changes() = ArgumentsFrom("seats.0.name=Dropped");
    adjust.set_reason("to be dropped");
    v1::AmendRequest request;
    request.add_drop_later(Required(referee_.Adjust(adjust)).entries(0).number());
    request.set_entry(entry.number());
    request.set_reason("to decide it again");
    return Required(referee_.Amend(request), absl::StrCat("amending #", entry.number()));
  }

  MemoryStore store_;
  Ledger ledger_{store_, rules::BuiltIn(), {.owner_token = "owner"}};
  Session referee_ = Import();
  std::vector<v1::ShownEntry> frozen_ = Commands();
};

// An amendment forgives an event that has only gained a field, so this goes beneath it.
TEST_P(FrozenCampaign, GivesTheSameEventsWhenEachCommandIsDecidedAgain) {
  ledger::History history(rules::BuiltIn());
  for (const SharedBytes& bytes : FrozenArchive().entries) {
    ASSERT_EQ(ledger::Replayer(history).Replay(
                  Required(ledger::Decode(bytes, history.log().fingerprint()))),
              absl::OkStatus());
  }
  const LedgerOptions options{.random = [](size_t size) { return std::string(size, 's'); }};
  std::vector<int64_t> differing;
  for (const v1::ShownEntry& command : frozen_) {
    const v1::Entry old = history.log()[command.number()].Parse();
    ledger::Transaction transaction(history, options,
                                    {ledger::OwnerMember(), {.sees_everything = true}},
                                    ledger::WriteBase::EndOf(history), {.preview = true});
    v1::Entry rewind;
    rewind.mutable_record()->mutable_rewound()->set_to(old.play().parent());
    transaction.AddRecord(rewind);
    ledger::DiceSource dice(transaction, ledger::DiceSource::Use::kCorrection);
    const ledger::Decided again =
        Required(DecideAgain(transaction, ledger::ReplacementFor(old), dice));
    if (!std::ranges::equal(old.play().events(), again.pending.log_entry.entry.play().events(), {},
                            WithoutWording, WithoutWording)) {
      differing.push_back(old.number());
    }
  }
  // The demo's rosters and casualties are older than the release, whose events have more fields.
  const bool demo = std::string(GetParam()) == "demo";
  EXPECT_EQ(differing, (demo ? std::vector<int64_t>{6, 7, 26} : std::vector<int64_t>{}));
}

TEST_P(FrozenCampaign, KeepsEveryEventThroughAnAmendmentOfItsFirstCommand) {
  ASSERT_GT(frozen_.size(), 20);
  const std::string digest = Required(referee_.GetDigest({})).digest();
  DecideAgainFrom(frozen_.front());
  const std::vector<v1::ShownEntry> again = Commands();
  ASSERT_EQ(again.size(), frozen_.size());
  for (size_t i = 0; i < again.size(); ++i) {
    EXPECT_EQ(again[i].replaces(), frozen_[i].number());
    EXPECT_EQ(OutcomeIn(again[i]), OutcomeIn(frozen_[i])) << "#" << frozen_[i].number();
  }
  EXPECT_EQ(Required(referee_.GetDigest({})).digest(), digest);
}

// From the last to the first, each as the tip, so that the time does not grow as the square.
TEST_P(FrozenCampaign, HasNoCommandThatCannotBeAmended) {
  for (const v1::ShownEntry& entry : std::views::reverse(frozen_)) {
    const v1::ShownEntry stand_in = DecideAgainFrom(entry).entries(1);
    EXPECT_EQ(stand_in.replaces(), entry.number());
    EXPECT_EQ(OutcomeIn(stand_in), OutcomeIn(entry)) << "#" << entry.number();
    v1::RewindRequest rewind;
    rewind.set_to_entry(entry.parent());
    rewind.set_reason("to amend the one before");
    Required(referee_.Rewind(rewind));
  }
  EXPECT_THAT(Required(referee_.Audit({})).report().faults(), testing::IsEmpty());
}

// The tests above amend the march's orders, which were stored in words that have since changed.
using FrozenWording = FrozenCampaign;
TEST_P(FrozenWording, IsOfAWarningAndOfAHintThatIsNowMarkedAsACommand) {
  std::string stored;
  for (const v1::ShownEntry& entry : frozen_) {
    for (const v1::ShownEvent& event : entry.events()) stored += event.payload().value();
  }
  EXPECT_THAT(stored, testing::HasSubstr("forced=3 would finish it"));
  EXPECT_THAT(stored, testing::HasSubstr("muster do roster"));
}

INSTANTIATE_TEST_SUITE_P(Format1, FrozenWording, testing::Values("simulated-march"));
INSTANTIATE_TEST_SUITE_P(Format1, FrozenCampaign,
                         testing::Values("demo", "demo-conquest", "simulated-march",
                                         "simulated-ambush", "team-mates"));

}  // namespace
}  // namespace muster::test
