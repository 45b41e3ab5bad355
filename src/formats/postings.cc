// The exports of the books: WriteCsv and WriteJournal.
#include <algorithm>
#include <map>
#include <set>

#include "absl/strings/ascii.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "absl/time/time.h"
#include "base/status.h"
#include "formats/exports.h"
#include "muster/books.h"
#include "text/csv.h"

namespace muster {
namespace {

// An event that moved points, in an entry that is not void.
struct PostedEvent {
  const v1::ShownEntry& entry;
  const v1::ShownEvent& event;

  absl::Time time() const { return absl::FromUnixSeconds(entry.time().seconds()); }
  const std::string& words() const {
    return event.sentence().empty() ? event.kind() : event.sentence();
  }
};

// Gives `sink` the text of each movement in turn.
absl::Status WritePostedEvents(const VisibleLog& visible_log, ByteSink sink,
                               absl::FunctionRef<std::string(const PostedEvent&)> text_of) {
  for (int64_t number = 1; number <= visible_log.head; ++number) {
    const v1::ShownEntry entry = visible_log.entry(number);
    if (entry.has_voided()) continue;
    for (const v1::ShownEvent& event : entry.events()) {
      if (!event.postings().empty()) RETURN_IF_ERROR(sink(text_of({entry, event})));
    }
  }
  return absl::OkStatus();
}

std::string OneLine(absl::string_view text) {
  return absl::StrJoin(absl::StrSplit(text, absl::ByAnyChar(" \t\r\n"), absl::SkipEmpty()), " ");
}

// In a journal a semicolon starts a comment, whose tags could give a posting another date. A
// spreadsheet whose list separator is a semicolon starts a new cell at each, quoted or not.
std::string WithoutSemicolons(absl::string_view text) {
  return absl::StrReplaceAll(OneLine(text), {{";", ","}});
}

std::string CsvText(absl::string_view text) { return CsvField(WithoutSemicolons(text)); }

// An account or a tag's value. Ids hold none of these, but an imported archive may hold anything.
std::string JournalWord(absl::string_view id) {
  std::string word(id);
  const auto special = [](char c) {
    return absl::ascii_isascii(c) && !absl::ascii_isalnum(c) && c != ':';
  };
  std::ranges::replace_if(word, special, '-');
  return word;
}

// hledger needs quotes round a commodity that has more than letters.
template <typename Amount>
std::string Commodity(const Amount& amount) {
  const std::string word = JournalWord(UnitNameOf(amount));
  return std::ranges::all_of(word, absl::ascii_isalpha) ? word : "\"" + word + "\"";
}

std::string JournalPosting(const std::string& account, int64_t amount, int64_t balance,
                           const std::string& commodity) {
  return absl::StrFormat("    %-36s  %8d %-3s = %d %s", JournalWord(account), amount, commodity,
                         balance, commodity);
}

// By account.
using RunningBalances = std::map<std::string, int64_t>;

std::string CsvRows(const PostedEvent& posted, RunningBalances& balances) {
  const v1::ShownEntry& entry = posted.entry;
  std::string rows;
  for (const v1::Posting& posting : posted.event.postings()) {
    const int64_t balance = balances[posting.account()] += posting.amount();
    absl::StrAppendFormat(
        &rows, "%d,%d,%s,%s,%s,%s,%s,%d,%s,%d,%s,%s,%s\n", entry.number(), entry.turn(),
        absl::FormatTime("%Y-%m-%dT%H:%M:%SZ", posted.time(), absl::UTCTimeZone()),
        CsvText(entry.actor().member()), CsvText(entry.actor().seat()),
        CsvText(posted.event.kind()), CsvText(posting.account()), posting.amount(),
        CsvText(UnitNameOf(posting)), balance, CsvText(posting.category()), CsvText(posted.words()),
        CsvText(entry.note()));
  }
  return rows;
}

std::string JournalHeading(const VisibleLog& visible_log) {
  std::string text = absl::StrCat("; ", OneLine(visible_log.name), "\n\n");
  for (const v1::Unit unit : {v1::UNIT_PTS, v1::UNIT_CP}) {
    if (std::ranges::count(visible_log.balances, unit, &v1::Balance::unit) == 0) continue;
    absl::StrAppend(&text, "commodity 1. ", UnitName(unit), "\n");
  }
  std::set<std::string> currencies;
  for (const v1::Balance& total : visible_log.balances) {
    if (total.unit() == v1::UNIT_CURRENCY) currencies.insert(Commodity(total));
  }
  for (const std::string& currency : currencies)
    absl::StrAppend(&text, "commodity 1. ", currency, "\n");
  for (const v1::Balance& total : visible_log.balances) {
    absl::StrAppend(&text, "account ", JournalWord(total.account()), "\n");
  }
  return text;
}

std::string JournalTransaction(const PostedEvent& posted, absl::CivilDay day,
                               RunningBalances& balances) {
  std::string text =
      absl::StrFormat("\n%s (%d) %s  ; turn:%d, by:%s\n", absl::FormatCivilTime(day),
                      posted.entry.number(), WithoutSemicolons(posted.words()), posted.entry.turn(),
                      JournalWord(posted.entry.actor().member()));
  for (const v1::Posting& posting : posted.event.postings()) {
    const int64_t balance = balances[posting.account()] += posting.amount();
    absl::StrAppend(
        &text, JournalPosting(posting.account(), posting.amount(), balance, Commodity(posting)),
        "  ; category:", JournalWord(posting.category()), "\n");
  }
  return text;
}

std::string JournalTotals(const VisibleLog& visible_log, absl::CivilDay day) {
  std::string text = absl::StrCat("\n", absl::FormatCivilTime(day), " The ledger's totals\n");
  for (const v1::Balance& total : visible_log.balances) {
    absl::StrAppend(&text, JournalPosting(total.account(), 0, total.amount(), Commodity(total)),
                    "\n");
  }
  return text;
}

}  // namespace

absl::Status WriteCsv(const VisibleLog& visible_log, ByteSink sink) {
  RETURN_IF_ERROR(sink(
      "entry,turn,time,member,seat,event,account,amount,unit,balance,category,description,note\n"));
  RunningBalances balances;
  return WritePostedEvents(visible_log, sink,
                           [&](const PostedEvent& posted) { return CsvRows(posted, balances); });
}

absl::Status WriteJournal(const VisibleLog& visible_log, ByteSink sink) {
  RETURN_IF_ERROR(sink(JournalHeading(visible_log)));
  // hledger checks assertions in order of date, so a clock that was put back must not reorder them.
  absl::CivilDay day;
  RunningBalances balances;
  RETURN_IF_ERROR(WritePostedEvents(visible_log, sink, [&](const PostedEvent& posted) {
    day = std::max(day, absl::ToCivilDay(posted.time(), absl::UTCTimeZone()));
    return JournalTransaction(posted, day, balances);
  }));
  return sink(JournalTotals(visible_log, day));
}

}  // namespace muster
