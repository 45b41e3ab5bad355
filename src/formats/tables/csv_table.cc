#include "formats/tables/csv_table.h"

#include <algorithm>
#include <map>
#include <regex>
#include <set>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "base/name_lookup.h"
#include "base/status.h"
#include "formats/tables/cells.h"
#include "muster/limits.h"
#include "muster/refusal.h"
#include "text/encoding.h"
#include "text/english.h"
#include "text/labels.h"

namespace muster {
namespace {

absl::StatusOr<std::string> TextOfCsv(const v1::File& file) {
  const std::string& bytes = file.content();
  RETURN_IF_ERROR(CheckNotWorkbook(bytes));
  if (bytes.size() > CsvTable::kMostBytes) {
    return Invalid("TOO_LONG", "a CSV file is at most ", CsvTable::kMostBytes >> 20, " MiB");
  }
  ASSIGN_OR_RETURN(std::string text, DecodeText(bytes, file.encoding()));
  if (absl::StripAsciiWhitespace(text).empty()) return Invalid("BAD_FILE", "it is empty");
  return text;
}

bool IsTotal(const CsvRow& row) {
  const auto label = std::ranges::find_if(
      row.cells, [](const std::string& cell) { return !cell.empty() && !NumberIn(cell).ok(); });
  return label != row.cells.end() && IsTotalLabel(*label);
}

Refusal UnclosedQuote() { return Invalid("BAD_CSV", "a quote is opened here and never closed"); }

// If the file has stray quotes, a cell of several lines is most likely an unclosed quote.
bool CheckCells(const CsvRow& row, size_t width, bool loose_quotes, FileReport& report) {
  for (size_t i = 0; i < row.cells.size(); ++i) {
    const Heading column{static_cast<int>(i)};
    if (loose_quotes && absl::StrContains(row.cells[i], '\n')) {
      report.AtCell(row.number, column, UnclosedQuote());
      return false;
    }
    if (i >= width && !row.cells[i].empty()) {
      report.AtCell(row.number, column,
                    Invalid("BAD_CSV", Quoted(row.cells[i]), " is beyond the last heading")
                        .Try("quotes round a value that holds the separator, as in \"1,000\""));
      return false;
    }
  }
  return true;
}

}  // namespace

std::optional<CsvTable> CsvTable::Read(const v1::File& file, const FileAnswers& answers,
                                       const IsKnownHeading& is_known, const std::string& example,
                                       FileReport& report) {
  const auto fail = [&](const absl::Status& fault) {
    report.Whole(fault);
    return std::nullopt;
  };
  const absl::StatusOr<std::string> text = TextOfCsv(file);
  if (!text.ok()) return fail(text.status());
  if (answers.size() > FileReport::kMostFaults) {
    return fail(Invalid("TOO_MANY", "a file takes at most ", FileReport::kMostFaults, " answers"));
  }
  const std::optional<CsvLayout> found = ChooseLayout(*text, is_known);
  if (!found) {
    return fail(Invalid("BAD_CSV", "no row near the top has headings that Muster knows")
                    .Try("a first row of ", example));
  }

  const CsvLayout& layout = *found;
  const size_t most = layout.header + limits::kListItems + 2;  // With the header and a total.
  CsvRecords records(*text, layout.separator, most, /*strict=*/true);
  const bool loose_quotes = !records.well_quoted;
  if (loose_quotes) {
    records.rows.clear();  // So that both readings are never held at once.
    records = CsvRecords(*text, layout.separator, most, /*strict=*/false);
  }
  if (!records.well_quoted) report.AtCell(records.row(), {records.column()}, UnclosedQuote());
  if (records.rows.size() > most) {
    return fail(Invalid("TOO_LONG", "a table has at most ", Count(limits::kListItems, "row")));
  }

  CsvTable csv;
  const CsvRow& header = records.rows[layout.header];
  if (header.cells.size() > CsvRecords::kMostColumns) {
    return fail(Invalid("TOO_LONG", "a table has at most ", CsvRecords::kMostColumns, " columns"));
  }
  csv.separator_ = layout.separator;
  csv.header_row_ = header.number;
  for (const std::string& cell : header.cells) {
    csv.rest_.push_back({static_cast<int>(csv.rest_.size()), Tidied(cell)});
  }
  while (!csv.rest_.empty() && csv.rest_.back().text.empty()) csv.rest_.pop_back();
  for (size_t i = layout.header + 1; i < records.rows.size(); ++i) {
    CsvRow& row = records.rows[i];
    if (i + 1 == records.rows.size() && IsTotal(row)) {
      report.Note(absl::StrCat("row ", row.number, " is a total, and is not read"));
      csv.total_ = std::move(row);
    } else if (CheckCells(row, csv.rest_.size(), loose_quotes, report)) {
      csv.rows_.push_back(std::move(row));
    }
  }
  csv.RenameColumns(answers, is_known, report);
  return csv;
}

CsvTable CsvTable::Of(const std::vector<std::string>& headings, std::vector<CsvRow> rows) {
  CsvTable table;
  table.separator_ = '\t';
  for (const std::string& text : headings)
    table.rest_.push_back({static_cast<int>(table.rest_.size()), text});
  table.rows_ = std::move(rows);
  return table;
}

void CsvTable::RenameColumns(const FileAnswers& answers, const IsKnownHeading& is_known,
                             FileReport& report) {
  const std::vector<Heading> typed = std::exchange(rest_, {});
  for (const Heading& heading : typed) {
    std::string answer;
    // A heading such as X is not that column's letter.
    const std::string letters = ColumnLetters(heading.index);
    const auto is_letters = [&](const Heading& other) { return SameName(other.text, letters); };
    if (!answers.empty() && !NameKey(heading.text).empty())
      answer = AnswerTo(v1::FILE_QUESTION_KIND_COLUMN, heading.text, answers);
    if (!answers.empty() && answer.empty() && std::ranges::none_of(typed, is_letters))
      answer = AnswerTo(v1::FILE_QUESTION_KIND_COLUMN, letters, answers);
    if (!answer.empty() && answer != kLeaveOut && !is_known(answer)) {
      report.AtCell(header_row_, heading,
                    Invalid("UNKNOWN_COLUMN", "there is no field called ", Quoted(answer)));
      answer.clear();
    }
    if (!answer.empty()) answered_.emplace_back(heading, answer);
    if (answer != kLeaveOut)
      rest_.push_back({heading.index, answer.empty() ? heading.text : answer});
  }
}

std::vector<std::string> CsvTable::ExamplesOf(const Heading& heading) const {
  constexpr size_t kEnough = 2;
  std::vector<std::string> examples;
  for (const CsvRow& row : rows_) {
    if (examples.size() == kEnough) break;
    const std::string example = row[heading].empty() ? "" : Quoted(row[heading]);
    if (!example.empty() && std::ranges::count(examples, example) == 0) examples.push_back(example);
  }
  return examples;
}

void CsvTable::AskAboutRest(const std::vector<std::string>& fields, FileReport& report) const {
  std::map<int, std::pair<Heading, std::string>> columns;
  for (const Heading& heading : rest_) columns[heading.index] = {heading, ""};
  for (const auto& column : answered_) columns[column.first.index] = column;
  for (const auto& [index, column] : columns) {
    const auto& [heading, answer] = column;
    const std::vector<std::string> examples = ExamplesOf(heading);
    if (answer.empty() && (examples.empty() || fields.empty())) continue;
    std::vector<Named> choices;
    if (!answer.empty() && answer != kLeaveOut && std::ranges::count(fields, answer) == 0)
      choices.push_back({answer, Capitalised(FieldInWords(answer))});
    for (const std::string& field : fields) {
      if (!absl::StrContains(field, '.'))
        choices.push_back({field, Capitalised(FieldInWords(field))});
    }
    choices.push_back({kLeaveOut, "Leave it out"});
    const bool named = !NameKey(heading.text).empty() && CheckName(heading.text, "").ok();
    report.Ask({v1::FILE_QUESTION_KIND_COLUMN, named ? heading.text : ColumnLetters(index),
                absl::StrCat("What is in ", ColumnTitle(heading),
                             examples.empty() ? "" : ", such as " + Listed(examples), "?"),
                choices, answer});
  }
}

Heading CsvTable::Take(const std::vector<std::string>& names, FileReport& report) {
  for (const std::string& name : names) {
    const auto named = [key = HeadingKey(name)](const Heading& heading) {
      return HeadingKey(heading.text) == key;
    };
    const auto found = std::ranges::find_if(rest_, named);
    if (found == rest_.end()) continue;
    Heading taken = *found;
    for (const Heading& other : rest_) {
      if (other.index == taken.index || !named(other)) continue;
      report.AtCell(header_row_, other, Invalid("REPEATED_KEY", "it repeats ", ColumnTitle(taken)));
    }
    std::erase_if(rest_, named);
    return taken;
  }
  return {};
}

void CsvTable::Take(const Heading& heading) {
  std::erase_if(rest_,
                [index = heading.index](const Heading& free) { return free.index == index; });
}

CsvTable CsvTable::WithOnly(std::vector<Heading> columns) const {
  CsvTable part = *this;
  part.answered_.clear();
  part.rest_ = std::move(columns);
  std::erase_if(part.rows_, [&](const CsvRow& row) { return row[part.rest_.back()].empty(); });
  return part;
}

void CsvTable::SkipRest(const std::vector<std::string>& lacking, FileReport& report) const {
  // A shorter word is near too many others.
  constexpr size_t kShortestMisspelling = 6;
  std::vector<Named> wanted;
  wanted.reserve(lacking.size());
  for (const std::string& name : lacking) wanted.push_back({name});
  std::vector<std::string> unread;
  for (const Heading& heading : rest_) {
    if (std::ranges::all_of(rows_, [&](const CsvRow& row) { return row[heading].empty(); })) {
      continue;
    }
    CheckForSplitNumbers(heading, report);
    const std::string near = DetailOf(MatchName(heading.text, wanted, "column").status()).hint();
    if (heading.text.size() >= kShortestMisspelling && std::ranges::count(lacking, near) > 0) {
      report.AtCell(header_row_, heading,
                    Invalid("UNKNOWN_COLUMN", "the table has no such column").Try(near));
    } else {
      unread.push_back(ColumnTitle(heading));
    }
  }
  if (unread.empty()) return;
  report.Note(Listed(unread) + (unread.size() == 1 ? " is not read" : " are not read"));
}

void CsvTable::CheckForSplitNumbers(const Heading& heading, FileReport& report,
                                    bool holds_hundreds) const {
  // Muster's own exports have these columns of numbers beside others.
  static const std::set<std::string> exported = {"strength", "income"};
  static const std::regex start(R"([+-]?[1-9]\d{0,2})");
  static const std::regex end(R"(\d{3}(\.\d\d?)?( ?(pts|points))?)", std::regex::icase);
  constexpr size_t kLongest = 16;
  const Heading before{heading.index - 1};
  if (separator_ != ',' || exported.contains(heading.text) ||
      std::ranges::count(rest_, before.index, &Heading::index) > 0) {
    return;
  }
  for (const CsvRow& row : rows_) {
    const std::string whole = row[before] + "," + row[heading];
    if (whole.size() > kLongest || !std::regex_match(row[before], start) ||
        !std::regex_match(row[heading], end) ||
        (holds_hundreds && !row[heading].starts_with('0'))) {
      continue;
    }
    report.AtCell(row.number, heading,
                  Invalid("BAD_CSV", Quoted(row[heading]), " may be the end of the number ", whole)
                      .Try("quotes round ", Quoted(whole), ", or else taking this column out"));
  }
}

absl::Status CheckNotWorkbook(absl::string_view bytes) {
  if (!absl::StartsWith(bytes, "PK\x03\x04") && !absl::StartsWith(bytes, "\xD0\xCF\x11\xE0")) {
    return absl::OkStatus();
  }
  return Invalid("BAD_FILE", "it is a workbook or an archive, and not CSV")
      .Try("Save As, and CSV. The browser also reads .xlsx");
}

std::string HeadingKey(absl::string_view heading) {
  return NameKey(heading.substr(0, heading.find_first_of("([")));
}

}  // namespace muster
