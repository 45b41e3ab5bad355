#include "cli/commands/files/roster_draft.h"

#include <algorithm>
#include <map>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "cli/output/table.h"
#include "cli/output/text.h"
#include "text/english.h"
#include "text/labels.h"
#include "text/names.h"

namespace muster::cli {
namespace {

template <typename Wanted>
void EraseArguments(Repeated<v1::Argument>& arguments, const Wanted& wanted) {
  arguments.erase(std::remove_if(arguments.begin(), arguments.end(), wanted), arguments.end());
}

std::string FirstStep(const std::string& key) { return key.substr(0, key.find('.')); }

// Takes out `items.1`, and moves the later items up.
void RemoveFromGroup(const std::string& group, int index, Repeated<v1::Argument>& details) {
  const std::string prefix = absl::StrCat(group, ".", index, ".");
  EraseArguments(details, [&](const auto& detail) { return detail.key().starts_with(prefix); });
  for (v1::Argument& detail : details) {
    const std::vector<std::string> steps = absl::StrSplit(detail.key(), '.');
    int row = 0;
    if (steps.size() == 3 && steps[0] == group && absl::SimpleAtoi(steps[1], &row) && row > index)
      detail.set_key(absl::StrCat(group, ".", row - 1, ".", steps[2]));
  }
}

// "character, wounds 3, cavalry, items.0 Axe (25)".
std::string DetailsInWords(const v1::RosterUnit& unit) {
  std::vector<std::string> words;
  std::map<std::string, std::vector<std::string>> rows;
  for (const v1::Argument& detail : unit.details()) {
    const size_t dot = detail.key().rfind('.');
    if (dot != std::string::npos) {
      std::vector<std::string>& row = rows[detail.key().substr(0, dot)];
      row.push_back(row.empty() ? detail.value()
                                : KeyInWords(detail.key().substr(dot + 1)) + " " + detail.value());
    } else if (detail.value() != "false") {
      words.push_back(KeyInWords(detail.key()) +
                      (detail.value() == "true" ? "" : " " + detail.value()));
    }
  }
  for (const auto& [key, row] : rows)
    words.push_back(absl::StrCat(key, " (", absl::StrJoin(row, ", "), ")"));
  return absl::StrJoin(words, ", ");
}

std::string DoubtsInWords(const v1::RosterUnit& unit) {
  std::vector<std::string> doubts;
  if (!unit.doubt().empty()) doubts.push_back(unit.doubt());
  for (const v1::Argument& doubt : unit.other_doubts()) doubts.push_back(doubt.value());
  return absl::StrJoin(doubts, "; ");
}

}  // namespace

RosterDraft::RosterDraft(v1::ReadRosterResponse read, v1::Form form)
    : read_(std::move(read)), form_(std::move(form)) {
  const auto not_filed = [&](const v1::Argument& one) { return FieldFor(one.key()) == nullptr; };
  for (v1::RosterUnit& unit : *read_.mutable_units()) {
    EraseArguments(*unit.mutable_details(), not_filed);
    EraseArguments(*unit.mutable_other_doubts(), not_filed);
    numbers_.push_back(static_cast<int>(numbers_.size()) + 1);
  }
}

const v1::Field* RosterDraft::FieldFor(const std::string& key) const {
  const auto units = std::ranges::find(form_.fields(), "units", &v1::Field::key);
  if (units == form_.fields().end() || units->rows().empty()) return nullptr;
  const auto& fields = units->rows(0).fields();
  const auto found = std::ranges::find(fields, "units.0." + FirstStep(key), &v1::Field::key);
  return found == fields.end() ? nullptr : &*found;
}

absl::StatusOr<int> RosterDraft::Find(const std::string& typed) const {
  std::vector<int> meant;
  for (int i = 0; i < units().size(); ++i) {
    if (ParseNumber(typed) == NumberOf(i) || SameName(typed, units()[i].name())) meant.push_back(i);
  }
  if (meant.size() == 1) return meant[0];
  return BadUsage(
      absl::StrCat(meant.empty() ? "no" : "more than one", " unit is called \"", typed, "\""),
      "its number in the preview");
}

absl::Status RosterDraft::Set(int row, const std::string& key, const std::string& value) {
  v1::RosterUnit& unit = *read_.mutable_units(row);
  const int64_t number = ParseNumber(value).value_or(0);
  const std::vector<std::string> steps = absl::StrSplit(key, '.');
  if (key == "name") {
    unit.set_name(value);
  } else if (key == "models") {
    if (number < 1 || number > unit.points()) {
      return BadUsage(absl::StrCat(unit.name(), " cannot have \"", value, "\" models: it costs ",
                                   Count(unit.points(), "point"), ", and a model costs at least 1"),
                      absl::StrCat("a number from 1 to ", unit.points()));
    }
    unit.set_models(static_cast<int32_t>(number));
    unit.clear_doubt();
  } else if (key == "points") {
    if (!ParseNumber(value))
      return BadUsage(absl::StrCat(unit.name(), " cannot cost \"", value, "\""), "a whole number");
    unit.set_points(number);
  } else if (int index = 0;
             value.empty() && steps.size() == 2 && absl::SimpleAtoi(steps[1], &index)) {
    RemoveFromGroup(steps[0], index, *unit.mutable_details());
  } else {
    Repeated<v1::Argument>& details = *unit.mutable_details();
    auto detail = std::ranges::find(details, key, &v1::Argument::key);
    if (value.empty()) {
      EraseArguments(details, [&](const auto& one) {
        return one.key() == key || FirstStep(one.key()) == key;
      });
    } else {
      v1::Argument& set = detail == details.end() ? *details.Add() : *detail;
      set.set_key(key);
      set.set_value(value);
    }
  }
  EraseArguments(*unit.mutable_other_doubts(),
                 [&](const auto& doubt) { return doubt.key() == steps[0]; });
  return absl::OkStatus();
}

absl::Status RosterDraft::Correct(const std::string& typed) {
  const size_t equals = typed.find('=');
  // A unit's name may have dots of its own.
  for (size_t dot = typed.find('.'); equals != std::string::npos && dot < equals;
       dot = typed.find('.', dot + 1)) {
    const std::string key =
        absl::StrReplaceAll(typed.substr(dot + 1, equals - dot - 1), {{"-", "_"}});
    if (FieldFor(key) == nullptr && key != "was") continue;
    ASSIGN_OR_RETURN(const int row, Find(typed.substr(0, dot)));
    return Set(row, key, typed.substr(equals + 1));
  }
  return BadUsage("\"" + typed + "\" does not name a unit and one of its fields",
                  "UNIT.FIELD=VALUE, such as 1.points=120. `muster do " + form_.verb() +
                      " --help` lists the fields");
}

void RosterDraft::Remove(const std::vector<int>& rows) {
  for (int row = units().size() - 1; row >= 0; --row) {
    if (std::ranges::count(rows, row) == 0) continue;
    read_.mutable_units()->DeleteSubrange(row, 1);
    numbers_.erase(numbers_.begin() + row);
  }
}

void RosterDraft::Print(Output& out) const {
  TablePrinter sizes({"no", "unit", "models", "points", "check"});
  TablePrinter details({"no", "unit", "details"});
  int64_t models = 0;
  int64_t points = 0;
  for (int row = 0; const v1::RosterUnit& unit : units()) {
    const int number = NumberOf(row++);
    sizes.Add({TableCell::Number(number), unit.name(), TableCell::Number(unit.models()),
               TableCell::Number(unit.points()), TableCell(DoubtsInWords(unit), Style::kYellow)});
    if (!unit.details().empty())
      details.Add({TableCell::Number(number), unit.name(), DetailsInWords(unit)});
    models += unit.models();
    points += unit.points();
  }
  sizes.Print(out);
  if (std::ranges::any_of(units(), [](const auto& unit) { return !unit.details().empty(); })) {
    out.PrintBlankLine();
    details.Print(out);
  }
  if (read_.has_stated_points() && read_.stated_points() != points) {
    out.PrintWrapped(
        {absl::StrCat("The file's own total is ", Count(read_.stated_points(), "point"), "."),
         Style::kYellow});
  }
  out.PrintWrapped({absl::StrCat(Count(units().size(), "unit"), ", ", Count(models, "model"), ", ",
                                 Count(points, "point"), "."),
                    Style::kBold});
}

void RosterDraft::AddArguments(v1::Order& order) const {
  for (int row = 0; const v1::RosterUnit& unit : units()) {
    const auto add = [&](const std::string& key, const std::string& value) {
      v1::Argument& argument = *order.add_arguments();
      argument.set_key(absl::StrCat("units.", row, ".", key));
      argument.set_value(value);
    };
    add("name", unit.name());
    add("models", absl::StrCat(unit.models()));
    add("points", absl::StrCat(unit.points()));
    for (const v1::Argument& detail : unit.details()) add(detail.key(), detail.value());
    ++row;
  }
}

}  // namespace muster::cli
