#include "formats/tables/settings_tables.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "absl/strings/match.h"
#include "absl/strings/strip.h"
#include "base/name_lookup.h"
#include "formats/maps/terrain_matching.h"
#include "formats/tables/cells.h"
#include "formats/tables/implied_settings.h"
#include "formats/tables/previous_rows.h"
#include "formats/tables/table_names.h"
#include "muster/refusal.h"
#include "text/encoding.h"
#include "text/english.h"

namespace muster {
namespace {

using google::protobuf::Message;

// An export of armies has the ids that the game made from their names.
bool NamesAreIds(const FieldColumns& columns) {
  return HeadingKey(columns.Of("name").text) == "id";
}

// A march's table of sites has only some of its hexes.
bool IsSites(const FieldColumns& columns) {
  return HeadingKey(columns.Of("site").text) == "kind" && !columns.Has("terrain");
}

// A row needs an id and a name, and either will do for both.
void CompleteNames(Message& row, const Message* before, const FieldColumns& columns) {
  const std::string id = FieldText(row, "id");
  const std::string name = FieldText(row, "name");
  if (row.GetDescriptor()->FindFieldByName("name") == nullptr) return;
  if (row.GetDescriptor()->FindFieldByName("id") != nullptr) {
    SetFieldText(row, "id", before ? FieldText(*before, "id") : IdFrom(id.empty() ? name : id));
    // A hex needs no name, and its number is none. Nor does a row that has done without one.
    const bool had_none = before != nullptr && FieldText(*before, "name").empty();
    if (name.empty() && !had_none && !WholeNumberIn(id).ok())
      SetFieldText(row, "name", NameFrom(id));
  } else if (NamesAreIds(columns) && before != nullptr) {
    SetFieldText(row, "name", FieldText(*before, "name"));
  } else if (NamesAreIds(columns)) {
    // A name from which the game will make that id again.
    const std::string seat = IdFrom(FieldText(row, "seat"));
    SetFieldText(
        row, "name",
        NameFrom(std::string(absl::StripPrefix(absl::StripPrefix(name, seat + "-"), "-"))));
  }
}

// Places with no x and y are put in a ring, so that they do not overlap.
bool SpreadPlaces(const RowList& list, const FieldColumns& columns) {
  if (!list.Has("x") || !list.Has("y") || columns.Has("x") || columns.Has("y")) return false;
  bool spread = false;
  for (int i = 0; i < list.size(); ++i) {
    if (FieldText(list[i], "x") != "0" || FieldText(list[i], "y") != "0") continue;
    const double angle = 2 * std::numbers::pi * i / list.size();
    SetFieldText(list[i], "x", absl::StrCat(std::lround(50 + 40 * std::sin(angle))));
    SetFieldText(list[i], "y", absl::StrCat(std::lround(50 - 40 * std::cos(angle))));
    spread = true;
  }
  return spread;
}

// A row's fault without its setting's path, since the report names its cell.
absl::Status WithoutPath(const SettingFault& fault) {
  v1::Refusal detail = DetailOf(fault.refusal);
  absl::string_view sentence = detail.sentence();
  const bool subject = !absl::ConsumePrefix(&sentence, detail.field() + ": ") &&
                       absl::ConsumePrefix(&sentence, detail.field() + " ");
  const bool of_table = subject ? fault.row < 0 : absl::ConsumePrefix(&sentence, fault.list + " ");
  detail.set_sentence(absl::StrCat(of_table ? "the table " : subject ? "it " : "", sentence));
  return Refusal(absl::StatusCode::kInvalidArgument, std::move(detail));
}

}  // namespace

std::vector<v1::Template> TemplatesOf(const v1::Settings& settings) {
  const UnpackedSettings unpacked(settings);
  std::vector<v1::Template> templates;
  for (const RowList& list : unpacked.Tables()) {
    std::vector<std::string> headings = HeadingsFor(list.type(), list.rows());
    v1::Template& made = templates.emplace_back();
    made.set_table(TableName(list));
    made.set_csv(WriteTable(headings, list.rows()));
    if (IsBalances(list)) {
      made.mutable_csv()->replace(0, headings[0].size(), "account");
      headings[0] = "account";
    }
    made.mutable_columns()->Assign(headings.begin(), headings.end());
  }
  return templates;
}

void SettingsTables::Read(const google::protobuf::RepeatedPtrField<v1::TableFile>& tables) {
  for (const v1::TableFile& table : tables) whole_ &= ReadFile(table);
  if (whole_ && reserves_beside_)
    whole_ = ReadReservesBeside(reserves_beside_->first, reserves_beside_->second);
  if (!whole_) return;
  for (auto& [path, source] : sources_) {
    const RowList& list = *unpacked_.List(path);
    const RowList& seats = *unpacked_.List("seats");
    if (list.role() == v1::SETTING_ROLE_HOMES && !sources_.contains("seats"))
      MakeSeatsOf(list, seats, /*only_if_new=*/false, source.report);
    // A sheet of countries that has only their reserves is read as balances.
    if (IsBalances(list) && !sources_.contains("seats") &&
        NotGiven(v1::SETTING_ROLE_HOMES) != nullptr &&
        !SameName(source.columns.Of("id").text, "account")) {
      MakeSeatsOf(list, seats, /*only_if_new=*/true, source.report);
    }
    if (list.role() == v1::SETTING_ROLE_TERRITORIES) {
      FitToNewTerritories(unpacked_, list, NotGiven(v1::SETTING_ROLE_ROUTES),
                          NotGiven(v1::SETTING_ROLE_ARMIES), source.report);
    }
    GrowMapFor(list, unpacked_, source.report);
  }
  for (ArmyBalance& balance : army_balances_) SetArmyBalance(balance);
  for (const int row : first_armies_) NameFirstArmy((*unpacked_.List("conquest.armies"))[row]);
}

const RowList* SettingsTables::NotGiven(v1::SettingRole role) const {
  const auto list = std::ranges::find(tables_, role, &RowList::role);
  return list == tables_.end() || sources_.contains(list->path()) ? nullptr : &*list;
}

void SettingsTables::SettleHomes(v1::Settings& settings) {
  const auto hexes = sources_.find("conquest.hexes");
  if (hexes == sources_.end()) return;
  const UnpackedSettings settled(settings);
  TakeOwnedCitiesAsHomes(settled, hexes->second.answers, hexes->second.report);
  settings = settled.Packed();
}

bool SettingsTables::ReadFile(const v1::TableFile& table) {
  FileReport report(table.file().name(), findings_);
  if (TableSaid(table) == kLeaveOut) {
    AskWhichTable(tables_, kLeaveOut, report);
    report.Note("it is left out");
    return true;
  }
  if (table.file().content().size() <= CsvTable::kMostBytes) {
    const absl::StatusOr<std::string> text =
        DecodeText(table.file().content(), table.file().encoding());
    if (text.ok() && IsTextMapper(*text)) return ReadMap(*text, table.answers(), report);
  }
  const auto is_known = [&](const std::string& heading) {
    return std::ranges::any_of(tables_,
                               [&](const RowList& list) { return HeadsColumn(heading, list); });
  };
  std::optional<CsvTable> csv = CsvTable::Read(table.file(), table.answers(), is_known,
                                               "the headings in its template", report);
  const RowList* list = csv ? ListFor(table, *csv, tables_, report) : nullptr;
  AskWhichTable(tables_, list == nullptr ? "" : TableName(*list), report);
  if (list == nullptr) return false;
  TakeReservesBeside(*csv, *list, report);
  return ReadTable(*csv, *list, table.answers(), report);
}

bool SettingsTables::ReadMap(const std::string& text, const FileAnswers& answers,
                             FileReport& report) {
  const auto hexes = std::ranges::find(tables_, v1::SETTING_ROLE_HEXES, &RowList::role);
  if (hexes == tables_.end()) {
    report.Whole(Invalid("BAD_FILE", "it is a Text Mapper map, and these rules have no hexes"));
    return false;
  }
  const int faults = findings_.faults_size();
  const RowList& terrains = *unpacked_.List(hexes->section() + ".terrains");
  const std::vector<MappedHex> map = ReadTextMapper(text, report);
  CsvTable csv = TableOfMap(map, *hexes, terrains, answers, report);
  const Message& section = *unpacked_.Section(hexes->section());
  const int64_t columns = WholeNumberIn(FieldText(section, "columns")).value_or(0);
  const int64_t rows = WholeNumberIn(FieldText(section, "rows")).value_or(0);
  if (std::ssize(map) < columns * rows) {
    report.Note(absl::StrCat("it does not fill the campaign's map of ", columns, " by ", rows,
                             " hexes, which the settings columns and rows can make smaller"));
  }
  if (const RowList* sides = unpacked_.List(hexes->section() + ".sides");
      sides && sides->size() > 0)
    report.Note("the roads and rivers stay as they were, unless you give a table of sides");
  return findings_.faults_size() == faults && ReadTable(csv, *hexes, answers, report);
}

// A sheet of countries or seats may have their opening reserves in a column.
void SettingsTables::TakeReservesBeside(CsvTable& csv, const RowList& list, FileReport& report) {
  const bool of_seats = list.role() == v1::SETTING_ROLE_HOMES || list.path() == "seats";
  if (!of_seats || std::ranges::none_of(tables_, IsBalances)) return;
  CsvTable whole = csv;
  const Heading reserve = csv.Take(
      {"opening reserve", "starting reserve", "reserve", "opening balance", "balance"}, report);
  if (reserve.index < 0) return;
  const Heading seat = whole.Take({"id", "country", "realm", "seat", "side", "name"}, report);
  reserves_beside_.emplace(whole.WithOnly({{seat.index, "account"}, reserve}), report);
}

bool SettingsTables::ReadReservesBeside(CsvTable& csv, FileReport& report) {
  const RowList& balances = *std::ranges::find_if(tables_, IsBalances);
  const bool given = sources_.contains(balances.path());
  if (!given && !off_.contains(balances.section())) return ReadTable(csv, balances, {}, report);
  report.Note(
      absl::StrCat(ColumnTitle(csv.rest().back()), " is not read, since ",
                   given ? "there is a table of balances" : "the module reserves is not on"));
  return true;
}

bool SettingsTables::ReadTable(CsvTable& csv, const RowList& list, const FileAnswers& answers,
                               FileReport& report) {
  if (off_.contains(list.section())) {
    report.Whole(Invalid("MODULE_OFF", "a table of ", TableName(list), " needs the module ",
                         list.section(), ", which is not on"));
    return false;
  }
  if (const auto other = sources_.find(list.path()); other != sources_.end()) {
    report.Whole(Invalid("REPEATED_KEY", other->second.report.file(), " is a table of ",
                         TableName(list), " too"));
    return false;
  }

  // Beside a country's reserve, `points` are those of its armies.
  if (IsBalances(list) && std::ranges::any_of(csv.rest(), [](const Heading& heading) {
        return HeadingKey(heading.text).ends_with("reserve");
      })) {
    csv.Take({"points"}, report);
  }
  const FieldColumns columns(list.type(), IdNames(list), csv, report);
  csv.SkipRest(columns.Lacking(), report);
  csv.AskAboutRest(columns.Lacking(), report);
  const google::protobuf::FieldDescriptor* points = list.type().FindFieldByName("points");
  bool usable = columns.Has("name") || columns.Require(list.type().field(0)->name(), report);
  if (points != nullptr && !points->has_presence()) usable &= columns.Require("points", report);
  if (!usable) return false;

  ReadRows(csv, list,
           sources_.emplace(list.path(), Source{report, columns, answers}).first->second);
  report.Note(absl::StrCat(Count(std::ssize(csv.rows()), "row"), " of ", TableName(list)));
  if (SpreadPlaces(list, columns)) report.Note("it has no x and y, so its places form a ring");
  return true;
}

void SettingsTables::ReadRows(const CsvTable& csv, const RowList& list, Source& source) {
  PreviousRows before(list);
  list.Clear();

  const Heading id = source.columns.Of("id");
  const bool by_name = !list.Has("id") && !NamesAreIds(source.columns);
  for (const CsvRow& cells : csv.rows()) {
    const std::string typed = Tidied(cells[cells[id].empty() ? source.columns.Of("name") : id]);
    const Message* same = before.Find(typed, by_name ? cells[source.columns.Of("seat")] : "");
    std::unique_ptr<Message> row = list.NewRow();
    if (same != nullptr) row->CopyFrom(*same);
    const std::vector<std::string> faulty = source.columns.Fill(cells, *row, source.report);
    if (IsBalances(list) && absl::StartsWithIgnoreCase(typed, "army:")) {
      army_balances_.push_back({source.report, cells.number, id, typed.substr(typed.find(':') + 1),
                                FieldText(*row, "points")});
      continue;
    }
    if (IsBalances(list) && absl::StartsWithIgnoreCase(typed, "reserve:")) {
      SetFieldText(*row, "id", typed.substr(typed.find(':') + 1));
    }
    CompleteNames(*row, same, source.columns);
    if (list.path() == "conquest.armies" && !by_name && same == nullptr &&
        FieldText(*row, "name") == "Army") {
      first_armies_.push_back(list.size());
    }
    for (const std::string& key : faulty) source.reported.emplace(list.size(), key);
    source.rows.push_back(cells.number);
    list.Add(std::move(row));
  }
  if (IsSites(source.columns)) std::move(before).KeepOthers(list);
}

void SettingsTables::NameFirstArmy(Message& army) const {
  const std::string typed = FieldText(army, "seat");
  for (const Message* seat : unpacked_.List("seats")->rows()) {
    const std::string name = FieldText(*seat, "name");
    if (SameName(typed, FieldText(*seat, "id")) || SameName(typed, name)) {
      SetFieldText(army, "name", "The Army of " + name);
    }
  }
}

void SettingsTables::SetArmyBalance(ArmyBalance& balance) {
  for (const RowList& list : unpacked_.lists()) {
    if (list.role() != v1::SETTING_ROLE_ARMIES) continue;
    for (int i = 0; i < list.size(); ++i) {
      const std::string name = FieldText(list[i], "name");
      for (const std::string& known :
           {FieldText(list[i], "id"), name, FieldText(list[i], "seat") + name}) {
        if (known.empty() || !SameName(known, balance.army)) continue;
        SetFieldText(list[i], "points", balance.points);
        return;
      }
    }
  }
  balance.report.AtCell(
      balance.row, balance.account,
      Invalid("UNKNOWN_NAME", "the settings list no army called ", Quoted(balance.army))
          .Try("giving a table of armies with this one"));
}

bool SettingsTables::ReportFault(const SettingFault& fault) {
  const auto found = sources_.find(fault.list);
  if (found == sources_.end()) return false;
  Source& source = found->second;
  if (fault.row < 0 || fault.row >= std::ssize(source.rows)) {
    source.report.Whole(WithoutPath(fault));
    return true;
  }
  if (source.reported.contains({fault.row, fault.column})) return true;
  Heading heading = source.columns.Of(fault.column);
  // An id may have been made from the name, or a name from the id.
  if (heading.index < 0 && fault.column == "id") heading = source.columns.Of("name");
  if (heading.index < 0 && fault.column == "name") heading = source.columns.Of("id");
  const RowList& list = *unpacked_.List(fault.list);
  const bool blank = list.Has(fault.column) && FieldText(list[fault.row], fault.column).empty() &&
                     !list.type().FindFieldByName(fault.column)->is_repeated();
  if (heading.index < 0 && !fault.column.empty()) {
    if (!blank) {
      source.report.AtRow(source.rows[fault.row],
                          Refusal(WithoutPath(fault)).Prefix(fault.column + ": "));
    } else if (source.reported.emplace(-1, fault.column).second) {
      source.columns.Require(fault.column, source.report);
    }
    return true;
  }
  source.report.AtCell(source.rows[fault.row], heading,
                       blank ? Invalid("MISSING_FIELD", "it is empty") : WithoutPath(fault));
  return true;
}

}  // namespace muster
