#include "formats/tables/turn_sheet.h"

#include <algorithm>
#include <array>
#include <limits>
#include <map>
#include <optional>
#include <regex>
#include <set>

#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "base/file_report.h"
#include "base/name_lookup.h"
#include "formats/tables/cells.h"
#include "formats/tables/columns.h"
#include "formats/tables/csv_table.h"
#include "formats/tables/sheet_verbs.h"
#include "muster/limits.h"
#include "muster/refusal.h"
#include "text/english.h"
#include "text/labels.h"

namespace muster {
namespace {

// The first name that a sheet has wins, so that beside `as`, `seat` is a verb's field.
const std::vector<std::string>& OwnNames(const std::string& column) {
  static const std::map<std::string, std::vector<std::string>> names = {
      {"seat", {"as", "seat", "side", "country"}},
      {"verb", {"verb", "action", "command", "order"}},
      {"dice", {"dice", "roll", "rolls", "rolled"}},
      {"note", {"note", "notes"}},
  };
  return names.at(column);
}

// A spreadsheet may take 4,2 for a number and save it as 4.2.
absl::StatusOr<std::vector<int32_t>> FacesIn(const std::string& cell) {
  std::vector<int32_t> faces;
  const std::string text = Tidied(cell);
  for (const absl::string_view word :
       absl::StrSplit(absl::StripSuffix(text, ".0"), absl::ByAnyChar(" ,;.+"), absl::SkipEmpty())) {
    if (!absl::SimpleAtoi(word, &faces.emplace_back())) {
      return Invalid("BAD_DICE", Quoted(word), " is not the face of a die")
          .Try("the faces with spaces between, as in 4 2");
    }
  }
  return faces;
}

bool HeadsDice(const std::string& heading) {
  static const std::regex dice(
      R"((^|-)(\d*[dw]\d+s?|die|dies|dic[a-z]?e?s?|dcie|(dice|die|re)?roll?(s|ed)?|throws?)\d*(-|$))");
  return heading.size() <= limits::kNameBytes && std::regex_search(IdFrom(heading), dice);
}

bool HeadsCounter(const std::string& heading) {
  static const std::set<std::string> counters = {"turn", "round", "week", "no",    "nr",  "number",
                                                 "row",  "line",  "step", "table", "game"};
  return heading == "#" || HasWord(heading, counters);
}

bool HoldsFaces(const std::string& cell) {
  constexpr int kSides = 6;
  const std::vector<int32_t> faces = FacesIn(cell).value_or(std::vector<int32_t>());
  return !faces.empty() &&
         std::ranges::all_of(faces, [](int32_t face) { return face >= 1 && face <= kSides; });
}

class TurnSheetReader {
 public:
  TurnSheetReader(const v1::ReadTurnSheetRequest& request, const v1::Settings& settings,
                  v1::Findings& findings)
      : request_(request),
        verbs_(SheetVerbsOf(settings)),
        report_(request.file().name(), findings) {
    for (const auto& [name, verb] : verbs_) verb_names_.push_back({name});
  }

  void Read() {
    const auto is_known = [&](const std::string& heading) {
      return IsOwn(heading) || IsField(heading, verbs_);
    };
    std::optional<CsvTable> csv = CsvTable::Read(request_.file(), request_.answers(), is_known,
                                                 "seat,verb,army,to,dice", report_);
    if (!csv || !TakeColumns(*csv)) return;
    for (const CsvRow& row : csv->rows()) {
      if (std::optional<v1::Submission> submission = ReadRow(row)) {
        *batch_.add_submissions() = *std::move(submission);
        rows_.push_back(row.number);
      } else {
        first_left_out_ = std::min(first_left_out_, row.number);
      }
    }
    if (rows_.empty() && !report_.failed())
      report_.Whole(Invalid("NO_COMMAND", "it has no orders"));
  }

  // Leaves out each order that is refused, and tries the rest again.
  void Try(const TryOrders& try_orders, v1::ReadTurnSheetResponse& response) {
    constexpr int kMostTries = 30;
    batch_.set_validate_only(true);
    for (int tries = 0; tries < kMostTries && !rows_.empty(); ++tries) {
      absl::StatusOr<v1::SubmitResponse> preview = try_orders(batch_);
      if (!preview.ok()) {
        if (LeaveOut(DetailOf(preview.status()), preview.status().code())) continue;
      } else if (!report_.failed()) {
        *response.mutable_preview() = *std::move(preview);
        *response.mutable_submissions() = batch_.submissions();
        response.mutable_rows()->Assign(rows_.begin(), rows_.end());
      }
      return;
    }
    if (!rows_.empty()) report_.Note("there may be more faults than are listed");
  }

 private:
  static bool IsOwn(const std::string& heading) {
    return std::ranges::any_of(std::array{"seat", "verb", "dice", "note"}, [&](const char* column) {
      return std::ranges::count(OwnNames(column), HeadingKey(heading)) > 0;
    });
  }

  static bool IsField(const std::string& heading, const SheetVerbs& verbs) {
    return std::ranges::any_of(
        verbs, [&](const auto& verb) { return verb.second.Headed(heading).field != nullptr; });
  }

  bool TakeColumns(CsvTable& csv) {
    if (std::ssize(csv.rows()) > limits::kBatchCommands) {
      report_.Whole(
          Invalid("TOO_LONG", "a sheet has at most ", Count(limits::kBatchCommands, "order")));
      return false;
    }
    seat_ = csv.Take(OwnNames("seat"), report_);
    verb_ = csv.Take(OwnNames("verb"), report_);
    dice_ = csv.Take(OwnNames("dice"), report_);
    note_ = csv.Take(OwnNames("note"), report_);
    // A column that none of this sheet's verbs has is the organiser's own, such as Player.
    SheetVerbs used;
    for (const CsvRow& row : csv.rows()) {
      const absl::StatusOr<std::string> verb = MatchName(row[verb_], verb_names_, "verb");
      if (verb.ok()) used.insert(*verbs_.find(*verb));
    }
    for (const Heading& heading : std::vector<Heading>(csv.rest())) {
      if (IsField(heading.text, used)) fields_.push_back(csv.Take({heading.text}, report_));
    }
    std::ranges::sort(fields_, {}, [](const Heading& heading) { return HeadingKey(heading.text); });
    csv.AskAboutRest(Lacking(used), report_);
    RefuseStrayDice(csv);
    csv.CheckForSplitNumbers(note_, report_);
    csv.SkipRest({}, report_);
    if (verb_.index >= 0) return true;
    report_.AtRow(csv.header_row(), Invalid("MISSING_COLUMN", "there is no column headed verb"));
    return false;
  }

  // The columns that the sheet might have, and has not.
  std::vector<std::string> Lacking(const SheetVerbs& used) const {
    std::vector<std::string> lacking;
    for (const auto& [name, heading] :
         {std::pair{"verb", &verb_}, {"seat", &seat_}, {"dice", &dice_}, {"note", &note_}}) {
      if (heading->index < 0) lacking.emplace_back(name);
    }
    for (const auto& [name, verb] : used) {
      for (const std::string& field : verb.Headings()) {
        const auto heads = [&](const Heading& heading) { return SameName(heading.text, field); };
        if (std::ranges::none_of(fields_, heads) && !IsOwn(field) &&
            std::ranges::count(lacking, field) == 0) {
          lacking.push_back(field);
        }
      }
    }
    return lacking;
  }

  // If real dice were passed over, the server would roll in their place.
  void RefuseStrayDice(CsvTable& csv) {
    for (const Heading& heading : std::vector<Heading>(csv.rest())) {
      const bool named = HeadsDice(heading.text);
      if (!named && HeadsCounter(heading.text)) continue;
      const auto stray = [&](const CsvRow& row) {
        return named ? !row[heading].empty() : row[dice_].empty() && HoldsFaces(row[heading]);
      };
      if (std::ranges::none_of(csv.rows(), stray)) continue;
      report_.AtCell(csv.header_row(), heading,
                     Invalid("BAD_DICE", "it seems to hold dice, which would not be read")
                         .Try("one column headed dice for them all, or else taking this one out"));
      csv.Take(heading);
    }
  }

  std::optional<v1::Submission> ReadRow(const CsvRow& row) {
    bool sound = true;
    const auto passes = [&](const Heading& heading, const absl::Status& status) {
      if (!status.ok()) report_.AtCell(row.number, heading, status);
      sound &= status.ok();
      return status.ok();
    };
    v1::Submission submission;
    v1::Order& order = *submission.mutable_order();
    order.set_seat(row[seat_].empty() ? request_.seat() : Tidied(row[seat_]));
    submission.set_note(row[note_]);
    passes(note_, CheckNote(submission.note(), "the note"));
    if (const auto faces = FacesIn(row[dice_]); passes(dice_, faces.status())) {
      submission.mutable_dice()->Assign(faces->begin(), faces->end());
    }

    const absl::StatusOr<std::string> verb = row[verb_].empty()
                                                 ? Invalid("MISSING_FIELD", "it is empty")
                                                 : MatchName(row[verb_], verb_names_, "verb");
    if (!passes(verb_, verb.status())) return std::nullopt;
    order.set_verb(*verb);
    for (const Heading& heading : fields_) {
      if (row[heading].empty()) continue;
      const FieldPath path = verbs_.at(*verb).Headed(heading.text);
      const absl::StatusOr<std::string> value =
          path.field == nullptr
              ? Invalid("BAD_KEY", *verb, " has no such field").Try("leaving it empty")
              : ValueIn(row[heading], *path.field);
      if (passes(heading, value.status()))
        order.mutable_arguments()->Add(MakeArgument(path.key, *value));
    }
    return sound ? std::optional(submission) : std::nullopt;
  }

  // Reports the refused order and removes it from the batch. False if the refusal names no order.
  bool LeaveOut(const v1::Refusal& refusal, absl::StatusCode code) {
    absl::string_view sentence = refusal.sentence();
    size_t number = 1;
    if (rows_.size() > 1) {
      const std::pair<absl::string_view, absl::string_view> parts =
          absl::StrSplit(absl::StripPrefix(sentence, "command "), absl::MaxSplits(": ", 1));
      if (!absl::SimpleAtoi(parts.first, &number) || number < 1 || number > rows_.size()) {
        report_.Whole(Invalid(refusal.reason(), sentence));
        return false;
      }
      sentence = parts.second;
    }
    const int index = static_cast<int>(number) - 1;
    const int row = rows_[index];
    const bool may_follow = row > first_left_out_ && code == absl::StatusCode::kFailedPrecondition;
    if (!may_follow || consequences_.emplace(sentence).second) {
      v1::Refusal shown = refusal;
      shown.set_sentence(
          absl::StrCat(may_follow ? "without the faulty rows above, " : "",
                       absl::StripPrefix(sentence, FieldInWords(refusal.field()) + ": ")));
      report_.AtCell(row, ColumnOf(refusal), Refusal(code, std::move(shown)));
    }
    first_left_out_ = std::min(first_left_out_, row);
    batch_.mutable_submissions()->DeleteSubrange(index, 1);
    rows_.erase(rows_.begin() + index);
    return true;
  }

  Heading ColumnOf(const v1::Refusal& refusal) const {
    for (const Heading& heading : fields_) {
      if (!refusal.field().empty() && SameName(heading.text, refusal.field())) return heading;
    }
    if (refusal.field() == "dice" || refusal.has_next_roll()) return dice_;
    return refusal.field() == "seat" ? seat_ : Heading{};
  }

  const v1::ReadTurnSheetRequest& request_;
  const SheetVerbs verbs_;
  std::vector<Named> verb_names_;
  FileReport report_;
  Heading seat_, verb_, dice_, note_;
  std::vector<Heading> fields_;
  v1::SubmitRequest batch_;
  std::vector<int> rows_;               // The row of each order of the batch.
  std::set<std::string> consequences_;  // Each is reported once.
  int first_left_out_ = std::numeric_limits<int>::max();
};

}  // namespace

v1::ReadTurnSheetResponse ReadTurnSheet(const v1::ReadTurnSheetRequest& request,
                                        const v1::Settings& settings, const TryOrders& try_orders) {
  v1::ReadTurnSheetResponse response;
  TurnSheetReader reader(request, settings, *response.mutable_findings());
  reader.Read();
  reader.Try(try_orders, response);
  return response;
}

v1::Template TurnSheetTemplate(const v1::Settings& settings) {
  std::map<std::string, int> uses;
  for (const auto& [name, verb] : SheetVerbsOf(settings)) {
    // A field needs two uses to get a column, unless it is of the campaign's own verbs.
    for (const std::string& heading : verb.Headings())
      uses[heading] += verb.type == nullptr ? 2 : 1;
  }
  const std::set<std::string> own = {"seat", "verb", "dice", "note"};
  std::vector<std::string> fields;
  for (const auto& [heading, count] : uses) {
    const bool plain = heading.find('.') == std::string::npos;
    if (count > 1 && plain && !own.contains(heading)) fields.push_back(heading);
  }
  std::ranges::stable_sort(fields, std::greater(),
                           [&](const std::string& key) { return uses[key]; });
  std::vector<std::string> headings = {"seat", "verb", "dice"};
  headings.insert(headings.end(), fields.begin(), fields.end());
  headings.emplace_back("note");

  v1::Template made;
  made.set_table("turn-sheet");
  made.mutable_columns()->Assign(headings.begin(), headings.end());
  made.set_csv(WriteTable(headings, {}));
  return made;
}

}  // namespace muster
