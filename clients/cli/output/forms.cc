#include "cli/output/forms.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "cli/output/table.h"
#include "cli/output/text.h"
#include "text/english.h"
#include "text/names.h"

namespace muster::cli {
namespace {

// "army", or for a group "losses.N.{army,points}".
std::string KeyPattern(const v1::Field& field) {
  if (field.rows().empty()) return field.key();
  std::vector<std::string> keys;
  for (const v1::Field& inner : field.rows(0).fields()) {
    keys.push_back(inner.key().substr(inner.key().rfind('.') + 1));
  }
  return absl::StrCat(field.key(), ".N.{", absl::StrJoin(keys, ","), "}");
}

// Other fields' choices may carry the path too, and need not repeat it.
bool IsDestination(const v1::Choice& choice) {
  return !choice.path().empty() && *choice.path().rbegin() == choice.value();
}

// "needs 3+ (67%)". Only what is impossible or certain is 0% or 100%.
std::string OddsText(const v1::Odds& odds) {
  if (odds.outcomes() <= 0) return "";
  const int64_t percent = (int64_t{100} * odds.successes() + odds.outcomes() / 2) / odds.outcomes();
  std::string chance = absl::StrCat(percent, "%");
  if (percent == 0 && odds.successes() > 0) chance = "under 1%";
  if (percent == 100 && odds.successes() < odds.outcomes()) chance = "over 99%";
  return absl::StrCat("needs ", odds.needs(), " (", chance, ")");
}

void PrintFields(const Repeated<v1::Field>& fields, int depth, Output& out) {
  const std::string margin(2 * static_cast<size_t>(depth), ' ');
  for (const v1::Field& field : fields) {
    const bool group = field.type() == v1::FIELD_TYPE_GROUP;
    std::vector<std::string> notes = {field.required() || group ? "" : "optional",
                                      RangeText(field)};
    std::erase(notes, "");
    const std::string aside = notes.empty() ? "" : "(" + absl::StrJoin(notes, "; ") + ")";
    out.PrintHanging(
        {absl::StrCat(margin, field.key(), group ? "" : "=", field.value(), "  "), Style::kBold},
        absl::StrCat(field.help(), field.help().empty() ? "" : " ", aside));
    for (const v1::FieldRow& row : field.rows()) PrintFields(row.fields(), depth + 1, out);
    if (!field.value().empty()) {
      if (const std::string way = ChosenPath(field); !way.empty())
        out.PrintHanging(margin + "    ", way);
      continue;
    }

    int widest = 0;
    for (const v1::Choice& choice : field.choices())
      widest = std::max(widest, Width(choice.value()));
    for (const v1::Choice& choice : field.choices()) {
      const bool open = !choice.has_unavailable();
      const std::string about =
          open ? ChoiceNotes(choice) : "not now: " + CauseText(choice.unavailable());
      const std::string padding(about.empty() ? 0 : widest + 2 - Width(choice.value()), ' ');
      out.PrintHanging({absl::StrCat(margin, "    ", choice.value(), padding),
                        open ? Style::kGreen : Style::kDim},
                       {about, open ? Style::kPlain : Style::kDim});
    }
  }
}

}  // namespace

std::string Synopsis(const v1::Form& form) {
  std::string synopsis = form.verb();
  for (const v1::Field& field : form.fields()) {
    const std::string word = KeyPattern(field) + "=";
    absl::StrAppend(&synopsis, " ", field.required() ? word : "[" + word + "]");
  }
  return synopsis;
}

std::string ChoiceNotes(const v1::Choice& choice) {
  std::vector<std::string> notes = {SameName(choice.label(), choice.value()) ? "" : choice.label(),
                                    choice.cost(), OddsText(choice.odds())};
  if (IsDestination(choice) && choice.path_size() > 2) {
    notes.push_back("by " + absl::StrJoin(choice.path().begin() + 1, choice.path().end() - 1, " "));
  }
  std::erase(notes, "");
  return absl::StrJoin(notes, ", ");
}

std::string CostAndOdds(const v1::Form& form) {
  std::vector<std::string> notes = {form.cost().empty() ? "" : "costs " + form.cost(),
                                    OddsText(form.odds())};
  std::erase(notes, "");
  return notes.empty() ? "" : absl::StrCat("It ", absl::StrJoin(notes, " and "), ".");
}

std::string ChosenPath(const v1::Field& field) {
  for (const v1::Choice& choice : field.choices()) {
    if (choice.value() != field.value() || !IsDestination(choice)) continue;
    return absl::StrCat(absl::StrJoin(choice.path(), " → "), ": ", choice.cost());
  }
  return "";
}

std::string RangeText(const v1::Field& field) {
  if (!field.choices().empty()) return "";
  if (field.type() == v1::FIELD_TYPE_FLAG) return "true or false";
  const std::string range = Grouped(field.min()) + " to " + Grouped(field.max());
  if (field.type() == v1::FIELD_TYPE_GROUP) return range + " rows";
  return field.type() == v1::FIELD_TYPE_NUMBER ? range : "";
}

void PrintVerbs(const Repeated<v1::Form>& forms, bool overrides, Output& out) {
  TablePrinter printer({"verb and fields", "what it does"});
  for (const v1::Form& form : forms) {
    if (form.override() == overrides) printer.Add({Synopsis(form), form.help()});
  }
  printer.Print(out);
}

void PrintForm(const v1::Form& form, Output& out) {
  PrintForm(form, (form.override() ? "muster override " : "muster do ") + Synopsis(form), out);
}

void PrintForm(const v1::Form& form, const std::string& heading, Output& out) {
  out.Print({{heading, Style::kBold}});
  if (!form.help().empty()) out.PrintWrapped(form.help());
  if (const std::string terms = CostAndOdds(form); !terms.empty()) out.PrintWrapped(terms);
  PrintFields(form.fields(), 1, out);
  for (const std::string& term : form.terms()) out.PrintHanging({"Terms: ", Style::kBold}, term);
  for (const std::string& warning : form.warnings())
    out.PrintHanging({"Warning: ", Style::kYellow}, warning);
  if (form.has_unavailable())
    out.PrintHanging({"Not now: ", Style::kYellow}, CauseText(form.unavailable()) + ".");
}

}  // namespace muster::cli
