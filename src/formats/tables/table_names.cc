#include "formats/tables/table_names.h"

#include <algorithm>
#include <map>
#include <tuple>

#include "absl/strings/match.h"
#include "absl/strings/strip.h"
#include "formats/tables/columns.h"
#include "muster/refusal.h"
#include "text/english.h"

namespace muster {
namespace {

// "Winter War - Hexes.csv" is named for `hexes`.
bool IsNamedFor(const std::string& file, const RowList& list) {
  const std::string words = "-" + IdFrom(file.substr(file.find_last_of("/\\") + 1)) + "-";
  const auto has = [&](const std::string& name) {
    return absl::StrContains(words, "-" + IdFrom(name) + "-");
  };
  return has(TableName(list)) || (IsBalances(list) && (has("openings") || has("reserves")));
}

}  // namespace

std::string TableName(const RowList& list) {
  if (IsBalances(list)) return "balances";
  return IdFrom(list.name() == "table" ? list.section() : list.name());
}

bool IsBalances(const RowList& list) { return list.name() == "openings"; }

std::vector<std::string> IdNames(const RowList& list) {
  if (IsBalances(list)) return {"account", "seat", "side", "country", "name"};
  if (list.role() == v1::SETTING_ROLE_HOMES) return {"country", "realm", "seat", "side", "name"};
  absl::string_view one = list.name();
  if (absl::ConsumeSuffix(&one, "ies")) return {absl::StrCat(one, "y")};
  return {std::string(absl::StripSuffix(one, absl::EndsWith(one, "xes") ? "es" : "s"))};
}

bool HeadsColumn(const std::string& heading, const RowList& list) {
  return HeadsField(heading, list.type()) ||
         (list.Has("id") && std::ranges::count(IdNames(list), HeadingKey(heading), NameKey) > 0);
}

std::string TableSaid(const v1::TableFile& table) {
  const std::string answer = AnswerTo(v1::FILE_QUESTION_KIND_TABLE, "", table.answers());
  return answer.empty() ? table.table() : answer;
}

const RowList* ListFor(const v1::TableFile& table, const CsvTable& csv,
                       const std::vector<RowList>& lists, FileReport& report) {
  if (const std::string said = TableSaid(table); !said.empty()) {
    std::vector<Named> names;
    names.reserve(lists.size());
    for (const RowList& list : lists) names.push_back({TableName(list), list.path()});
    const absl::StatusOr<std::string> name = MatchName(said, names, "table");
    if (name.ok()) return &*std::ranges::find(lists, *name, TableName);
    report.Whole(name.status());
    return nullptr;
  }
  // By the file's name, then by the most headings, then by having every field.
  std::map<std::tuple<bool, int64_t, bool>, std::vector<const RowList*>> ranked;
  const auto known_by = [&](const RowList& list) {
    return std::ranges::count_if(
        csv.rest(), [&](const Heading& heading) { return HeadsColumn(heading.text, list); });
  };
  const bool any_known = std::ranges::any_of(lists, known_by);
  for (const RowList& list : lists) {
    const int64_t known = known_by(list);
    const bool named = (known > 0 || !any_known) && IsNamedFor(table.file().name(), list);
    ranked[{named, known, known == ColumnCount(list.type())}].push_back(&list);
  }
  const auto& [rank, best] = *ranked.rbegin();
  if (best.size() == 1 && (any_known || std::get<0>(rank))) return best.front();
  std::vector<std::string> names(best.size());
  std::ranges::transform(best, names.begin(), [](const RowList* list) { return TableName(*list); });
  report.Whole(
      any_known ? Invalid("UNANSWERED", "by its headings it could be ", Listed(names, "or"))
                : Invalid("UNANSWERED", "neither its name nor its headings say which table it is"));
  return nullptr;
}

void AskWhichTable(const std::vector<RowList>& lists, const std::string& answer,
                   FileReport& report) {
  std::vector<Named> choices;
  choices.reserve(lists.size() + 1);
  for (const RowList& list : lists) choices.push_back({TableName(list), Titled(TableName(list))});
  choices.push_back({kLeaveOut, "Leave it out"});
  report.Ask({v1::FILE_QUESTION_KIND_TABLE, "", "Which table is it?", choices, answer});
}

}  // namespace muster
