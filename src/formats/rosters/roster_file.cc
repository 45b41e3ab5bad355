#include "formats/rosters/roster_file.h"

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "base/arguments.h"
#include "base/status.h"
#include "formats/rosters/battlescribe.h"
#include "formats/rosters/csv_units.h"
#include "formats/rosters/old_world_builder.h"
#include "formats/rosters/text_list.h"
#include "formats/rosters/tree_units.h"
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

absl::StatusOr<SelectionTree> ReadJsonList(const std::string& text) {
  ASSIGN_OR_RETURN(const google::protobuf::Struct document, ParseListJson(text));
  const JsonNode root{&document};
  if (IsOldWorldBuilder(root)) return ReadOldWorldBuilder(root);
  return ReadBattleScribeJson(root);
}

bool IsSpreadsheet(const v1::ReadRosterRequest& request, const std::string& text) {
  const std::string& name = request.file().name();
  return text.empty() || !request.answers().empty() || absl::EndsWithIgnoreCase(name, ".csv") ||
         absl::EndsWithIgnoreCase(name, ".tsv") || LooksLikeATable(text, HeadsRosterColumn);
}

absl::StatusOr<ArmyList> UnitsOfFile(const v1::ReadRosterRequest& request, FileReport& report) {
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
  if (!text.empty() && (xml || json)) {
    ASSIGN_OR_RETURN(SelectionTree tree, xml ? ReadBattleScribeXml(text) : ReadJsonList(text));
    return UnitsOfTree(std::move(tree), report);
  }
  if (!IsSpreadsheet(request, text)) {
    ASSIGN_OR_RETURN(SelectionTree tree, ReadTextList(decoded));
    if (!tree.selections.empty()) return UnitsOfTree(std::move(tree), report);
    return Invalid("BAD_FILE", "no line of it has a unit with its points")
        .Try(
            "a line such as \"20 Spearmen [180 pts]\" for each unit, or a table under the headings "
            "name, models and points");
  }
  return UnitsOfCsv(file, request.answers(), {request.army(), request.army_name()}, report);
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
  for (const auto& [key, why] : listed.doubts) {
    if (key == "models") {
      unit.set_doubt(why);
    } else {
      *unit.add_other_doubts() = MakeArgument(key, why);
    }
  }
  if (unit.models() > unit.points()) unit.set_doubt("it has more models than points");
  if (unit.models() > roster_limits::kModels) {
    unit.set_doubt("a unit has at most " + Count(roster_limits::kModels, "model"));
  }
  return unit;
}

}  // namespace

v1::ReadRosterResponse ReadRoster(const v1::ReadRosterRequest& request) {
  v1::ReadRosterResponse response;
  FileReport report(request.file().name(), *response.mutable_findings());
  const absl::StatusOr<ArmyList> list = UnitsOfFile(request, report);
  if (!list.ok()) {
    report.Whole(list.status());
  } else if (std::ssize(list->units) > limits::kRows) {
    report.Whole(Invalid("TOO_LONG", "a roster has at most ", Count(limits::kRows, "unit")));
  } else if (list->units.empty() && !report.failed()) {
    report.Whole(Invalid("BAD_FILE", "it has no unit that costs any points"));
  }
  if (report.failed()) return response;
  for (const ListedUnit& unit : list->units) *response.add_units() = ToRosterUnit(unit);
  if (list->stated_points) response.set_stated_points(*list->stated_points);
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
