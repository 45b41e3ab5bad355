// The exports of the books: WriteCsv and WriteJournal.
#include <algorithm>
#include <map>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "absl/time/time.h"
#include "formats/exports.h"
#include "muster/books.h"

namespace muster {
namespace {

// An event that moved points, in an entry that is not void.
struct Movement {
  const v1::ShownEntry& entry;
  const v1::ShownEvent& event;

  absl::Time time() const { return absl::FromUnixSeconds(entry.time().seconds()); }
  const std::string& words() const {
    return event.sentence().empty() ? event.kind() : event.sentence();
  }
};

std::vector<Movement> MovementsOf(const Transcript& transcript) {
  std::vector<Movement> movements;
  for (const v1::ShownEntry& entry : transcript.entries) {
    if (entry.has_voided()) continue;
    for (const v1::ShownEvent& event : entry.events()) {
      if (!event.postings().empty()) movements.push_back({entry, event});
    }
  }
  return movements;
}

std::string OneLine(absl::string_view text) {
  return absl::StrJoin(absl::StrSplit(text, absl::ByAnyChar(" \t\r\n"), absl::SkipEmpty()), " ");
}

std::string CsvText(absl::string_view text) {
  // Where the list separator is a semicolon, a spreadsheet starts a new cell at each, quoted or
  // not.
  std::string cell = absl::StrReplaceAll(OneLine(text), {{";", ","}});
  if (!cell.empty() && absl::StrContains("=+-@", cell.front())) cell.insert(0, "'");
  if (cell.find_first_of(",\"") == std::string::npos) return cell;
  return absl::StrCat("\"", absl::StrReplaceAll(cell, {{"\"", "\"\""}}), "\"");
}

// In a journal a semicolon starts a comment, whose tags could give a posting another date.
std::string JournalText(absl::string_view text) {
  return absl::StrReplaceAll(OneLine(text), {{";", ","}});
}

// An account or a tag's value. Ids hold none of these, but an imported archive may hold anything.
std::string JournalWord(absl::string_view id) {
  std::string word(id);
  const auto special = [](char c) {
    return absl::ascii_isascii(c) && !absl::ascii_isalnum(c) && c != ':';
  };
  std::ranges::replace_if(word, special, '-');
  return word;
}

std::string JournalPosting(const std::string& account, int64_t amount, int64_t balance,
                           v1::Unit unit) {
  return absl::StrFormat("    %-36s  %8d %-3s = %d %s", JournalWord(account), amount,
                         UnitName(unit), balance, UnitName(unit));
}

}  // namespace

std::string WriteCsv(const Transcript& transcript) {
  std::string csv =
      "entry,turn,time,member,seat,event,account,amount,unit,balance,category,description,note\n";
  std::map<std::string, int64_t> balances;
  for (const Movement& movement : MovementsOf(transcript)) {
    const v1::ShownEntry& entry = movement.entry;
    for (const v1::Posting& posting : movement.event.postings()) {
      const int64_t balance = balances[posting.account()] += posting.amount();
      absl::StrAppendFormat(
          &csv, "%d,%d,%s,%s,%s,%s,%s,%d,%s,%d,%s,%s,%s\n", entry.number(), entry.turn(),
          absl::FormatTime("%Y-%m-%dT%H:%M:%SZ", movement.time(), absl::UTCTimeZone()),
          CsvText(entry.actor().member()), CsvText(entry.actor().seat()),
          CsvText(movement.event.kind()), CsvText(posting.account()), posting.amount(),
          UnitName(posting.unit()), balance, CsvText(posting.category()), CsvText(movement.words()),
          CsvText(entry.note()));
    }
  }
  return csv;
}

std::string WriteJournal(const Transcript& transcript) {
  std::string journal = absl::StrCat("; ", OneLine(transcript.name), "\n\n");
  for (const v1::Unit unit : {v1::UNIT_PTS, v1::UNIT_CP}) {
    absl::StrAppend(&journal, "commodity 1. ", UnitName(unit), "\n");
  }
  for (const v1::Balance& total : transcript.balances) {
    absl::StrAppend(&journal, "account ", JournalWord(total.account()), "\n");
  }

  // hledger checks assertions in order of date, so a clock that was put back must not reorder them.
  absl::CivilDay day;
  std::map<std::string, int64_t> balances;
  for (const Movement& movement : MovementsOf(transcript)) {
    day = std::max(day, absl::ToCivilDay(movement.time(), absl::UTCTimeZone()));
    absl::StrAppendFormat(&journal, "\n%s (%d) %s  ; turn:%d, by:%s\n", absl::FormatCivilTime(day),
                          movement.entry.number(), JournalText(movement.words()),
                          movement.entry.turn(), JournalWord(movement.entry.actor().member()));
    for (const v1::Posting& posting : movement.event.postings()) {
      const int64_t balance = balances[posting.account()] += posting.amount();
      absl::StrAppend(&journal,
                      JournalPosting(posting.account(), posting.amount(), balance, posting.unit()),
                      "  ; category:", JournalWord(posting.category()), "\n");
    }
  }

  absl::StrAppend(&journal, "\n", absl::FormatCivilTime(day), " The ledger's totals\n");
  for (const v1::Balance& total : transcript.balances) {
    absl::StrAppend(&journal, JournalPosting(total.account(), 0, total.amount(), total.unit()),
                    "\n");
  }
  return journal;
}

}  // namespace muster
