#include "ledger/log/parse_ahead.h"

#include <gmock/gmock.h>

namespace muster::ledger {
namespace {

// Each has 20,000 bytes, so that they make many more chunks than are held at once.
std::vector<ChainedEntry> LongEntries(int count) {
  std::vector<ChainedEntry> entries;
  v1::Entry entry;
  entry.set_note(std::string(20'000, 'a'));
  while (std::ssize(entries) < count) {
    entry.set_number(std::ssize(entries) + 1);
    entries.emplace_back(Encode(entry), ChainStart());
  }
  return entries;
}

// The numbers of the entries, and 0 for the first of a chunk that does not parse.
std::vector<int64_t> NumbersParsed(const std::vector<ChainedEntry>& entries) {
  std::vector<int64_t> numbers;
  for (ParseAhead parser(entries); const ParsedChunk* chunk = parser.Next();) {
    for (const v1::Entry* entry : chunk->entries) numbers.push_back(entry->number());
    if (chunk->entries.size() == chunk->stored.size()) continue;
    numbers.push_back(0);
    break;
  }
  return numbers;
}

TEST(ParsingAhead, GivesEveryEntryInOrder) {
  for (const int count : {0, 1, 20, 500}) {
    std::vector<int64_t> expected;
    while (std::ssize(expected) < count) expected.push_back(std::ssize(expected) + 1);
    EXPECT_EQ(NumbersParsed(LongEntries(count)), expected);
  }
}

TEST(ParsingAhead, CanBeLeftAtAnEntryThatDoesNotParse) {
  std::vector<ChainedEntry> entries = LongEntries(500);
  entries[99] = {std::string("\xFF"), ChainStart()};
  const std::vector<int64_t> numbers = NumbersParsed(entries);
  ASSERT_EQ(numbers.size(), 100);
  EXPECT_EQ(numbers[98], 99);
  EXPECT_EQ(numbers[99], 0);
}

}  // namespace
}  // namespace muster::ledger
