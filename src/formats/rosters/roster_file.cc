#include "formats/rosters/roster_file.h"

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "base/arguments.h"
#include "base/status.h"
#include "formats/rosters/listings.h"
#include "formats/tables/cells.h"
#include "formats/tables/columns.h"
#include "muster/limits.h"
#include "muster/refusal.h"
#include "text/encoding.h"
#include "text/english.h"

namespace muster {
namespace {

// Without the fence that a chat puts round it.
absl::string_view WithoutCodeFence(absl::string_view text) {
  text = absl::StripAsciiWhitespace(text);
  if (!absl::StartsWith(text, "```") || !absl::EndsWith(text, "\n```")) return text;
  text.remove_suffix(3);
  return absl::StripAsciiWhitespace(text.substr(text.find('\n')));
}

absl::StatusOr<std::vector<ListedUnit>> UnitsOfFile(const v1::ReadRosterRequest& request,
                                                    FileReport& report) {
  v1::File file = request.file();
  std::string& bytes = *file.mutable_content();
  if (bytes.size() > kMostRosterBytes) {
    return Invalid("TOO_LONG", "a roster is at most ", kMostRosterBytes >> 20, " MiB");
  }
  if (absl::StartsWith(bytes, "PK\x03\x04")) {
    ASSIGN_OR_RETURN(bytes, UnzipRoster(bytes));
  }
  RETURN_IF_ERROR(CheckNotWorkbook(bytes));
  // An XML declaration's encoding is not consulted: editors leave it as it was when they save.
  ASSIGN_OR_RETURN(const std::string decoded, DecodeText(bytes, file.encoding()));
  const std::string text(WithoutCodeFence(decoded));
  const bool xml = text.starts_with('<');
  const bool json = text.starts_with('{') || text.starts_with("//") ||
                    absl::EndsWithIgnoreCase(request.file().name(), ".json");
  if (text.empty() || (!xml && !json)) {
    return UnitsOfCsv(file, {request.army(), request.army_name()}, report);
  }
  ASSIGN_OR_RETURN(const SelectionTree tree, xml ? ParseRosterXml(text) : ParseRosterJson(text));
  return UnitsOfTree(tree, report);
}

v1::RosterUnit ToRosterUnit(const ListedUnit& listed) {
  v1::RosterUnit unit;
  for (const v1::Argument& field : ArgumentsOf(*listed.listing)) {
    if (field.key() == "name") {
      unit.set_name(field.value());
    } else if (field.key() == "models") {
      unit.set_models(static_cast<int32_t>(WholeNumberIn(field.value()).value_or(0)));
    } else if (field.key() == "points") {
      unit.set_points(WholeNumberIn(field.value()).value_or(0));
    } else {
      *unit.add_details() = field;
    }
  }
  unit.set_doubt(unit.models() > unit.points() ? "it has more models than points" : listed.doubt);
  if (unit.models() > roster_limits::kModels) {
    unit.set_doubt("a unit has at most " + Count(roster_limits::kModels, "model"));
  }
  return unit;
}

}  // namespace

ListedUnit::ListedUnit() : listing(NewMessage("muster.casualties.v1.Listing")) {}

v1::ReadRosterResponse ReadRoster(const v1::ReadRosterRequest& request) {
  v1::ReadRosterResponse response;
  FileReport report(request.file().name(), *response.mutable_findings());
  const absl::StatusOr<std::vector<ListedUnit>> units = UnitsOfFile(request, report);
  if (!units.ok()) {
    report.Whole(units.status());
  } else if (std::ssize(*units) > limits::kRows) {
    report.Whole(Invalid("TOO_LONG", "a roster has at most ", Count(limits::kRows, "unit")));
  } else if (units->empty() && !report.failed()) {
    report.Whole(Invalid("BAD_FILE", "it has no unit that costs any points"));
  }
  if (report.failed()) return response;
  for (const ListedUnit& unit : *units) *response.add_units() = ToRosterUnit(unit);
  return response;
}

v1::Template RosterTemplate() {
  const std::vector<std::string> headings = HeadingsFor(*ListedUnit().listing->GetDescriptor(), {});
  v1::Template made;
  made.set_table("roster");
  made.mutable_columns()->Assign(headings.begin(), headings.end());
  made.set_csv(WriteTable(headings, {}));
  return made;
}

}  // namespace muster
