#include "formats/rosters/csv_units.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <optional>
#include <utility>

#include "absl/strings/str_split.h"
#include "base/arguments.h"
#include "base/name_lookup.h"
#include "formats/rosters/csv_costs.h"
#include "formats/rosters/figures.h"
#include "formats/rosters/sheet_entries.h"
#include "formats/rosters/traits.h"
#include "formats/tables/cells.h"
#include "formats/tables/columns.h"
#include "formats/tables/lists.h"
#include "muster/limits.h"
#include "muster/refusal.h"
#include "text/english.h"

namespace muster {
namespace {

// As army books name them, and as the table of rosters does: Lord, Core, cavalry.
absl::Status SetRole(const std::string& role, google::protobuf::Message& listing) {
  if (role.empty()) return absl::OkStatus();
  std::optional<bool> character = IsCharacterCategory(Term(role));
  for (const char* kind : {"cavalry", "light_cavalry", "war_machine"}) {
    if (!SameName(role, kind)) continue;
    SetFieldText(listing, kind, "true");
    character = false;
  }
  if (!character) {
    return Invalid("UNKNOWN_NAME", "there is no role called ", Quoted(role))
        .Try("character, troops or cavalry");
  }
  SetFieldText(listing, "role", *character ? "character" : "troops");
  return absl::OkStatus();
}

// The flags of a listing in one cell, as the table of profiles has them: `undead war-machine`.
absl::Status SetTraits(const std::string& traits, google::protobuf::Message& listing) {
  for (const absl::string_view trait :
       absl::StrSplit(traits, absl::ByAnyChar(" ,;"), absl::SkipEmpty())) {
    const FieldPath flag = FieldHeaded(std::string(trait), *listing.GetDescriptor());
    if (flag.field == nullptr ||
        flag.field->type() != google::protobuf::FieldDescriptor::TYPE_BOOL) {
      return Invalid("UNKNOWN_NAME", "there is no trait called ", Quoted(trait));
    }
    SetFieldText(listing, flag.key, "true");
  }
  return absl::OkStatus();
}

// The range of a listing's number, by the last step of its key.
std::optional<std::pair<int64_t, int64_t>> RangeOf(const std::string& key, int64_t models,
                                                   int64_t points) {
  using Range = std::pair<int64_t, int64_t>;
  const std::map<std::string, Range> ranges = {
      {"wounds",
       {1, std::clamp<int64_t>(roster_limits::kModels / models, 1, roster_limits::kWounds)}},
      {"leadership", {1, roster_limits::kLeadership}},
      {"wizard_level", {0, roster_limits::kWizardLevel}},
      {"limit", {1, limits::kRows}},
      {"inedible", {0, points}},
      {"points", {0, points}},
      {"uses", {1, roster_limits::kUses}},
  };
  const auto found = ranges.find(key.substr(key.rfind('.') + 1));
  return found == ranges.end() ? std::nullopt : std::optional(found->second);
}

absl::Status CheckWithin(int64_t value, int64_t least, int64_t most) {
  if (value >= least && value <= most) return absl::OkStatus();
  return Invalid("OUT_OF_RANGE", "it cannot be ", Grouped(value))
      .Try("a number from ", Grouped(least), " to ", Grouped(most));
}

absl::Status CheckWording(const std::string& name) {
  if (IdFrom(name).empty()) return Invalid("BAD_TEXT", "it needs a letter or digit");
  return CheckName(name, "it");
}

class RosterCsvReader {
 public:
  RosterCsvReader(CsvTable& csv, const google::protobuf::Descriptor& type, FileReport& report)
      : report_(report),
        army_(csv.Take({"army"}, report)),
        role_(TakeRole(csv, report)),
        traits_(csv.Take({"traits"}, report)),
        options_(
            csv.Take({"options", "option", "upgrades", "upgrade", "equipment", "wargear"}, report)),
        costs_(csv, report),
        columns_(type, {}, csv, report),
        in_stands_(HeadingKey(columns_.Of("models").text) == "stands"),
        quantity_(in_stands_ ? csv.Take({"quantity", "qty", "units", "number", "count"}, report)
                             : Heading()) {
    std::vector<std::string> lacking = columns_.Lacking();
    if (HasCosts()) std::erase(lacking, "points");
    if (role_.index >= 0) std::erase(lacking, "role");
    csv.SkipRest(lacking, report);
    csv.AskAboutRest(lacking, report);
  }

  ArmyList Read(const CsvTable& csv, const Named& army) {
    const auto has_count = [&](const CsvRow& row) {
      return SplitCount(Tidied(row[columns_.Of("name")])).has_value();
    };
    bool usable = columns_.Require("name", report_);
    if (std::ranges::none_of(csv.rows(), has_count)) usable &= columns_.Require("models", report_);
    if (!HasCosts()) usable &= columns_.Require("points", report_);
    if (!usable) return {};

    ArmyList list;
    std::vector<int64_t> starts = {0};  // The points so far, at each place where a sum may start.
    const std::vector<const CsvRow*> rows = RowsOf(army, csv);
    std::vector<std::pair<const CsvRow*, int64_t>> unexplained;
    bool subtotals = false;
    const auto check_sum = [&](const CsvRow& row, bool of_all) {
      const absl::StatusOr<double> sum = NumberIn(row[costs_.Of(row)]);
      if (!sum.ok()) return;
      const int64_t said = std::llround(*sum);
      if (of_all) list.stated_points = said;
      if (of_all || std::ranges::count(starts, running_.total() - said) == 0) {
        unexplained.emplace_back(&row, said);
      }
    };
    const SheetColumns sheet{columns_.Of("name"), columns_.Of("models"), options_, costs_};
    for (const SheetEntry& entry : EntriesOfSheet(rows, sheet, report_)) {
      if (entry.is_sum) {
        check_sum(*entry.row, /*of_all=*/false);
        subtotals = true;
        continue;
      }
      const int64_t quantity = QuantityOf(*entry.row);
      for (int i = 0; i < quantity && std::ssize(list.units) <= limits::kRows; ++i) {
        list.units.push_back(ReadUnit(entry, quantity));
        if (report_.failed()) break;  // Each would repeat the fault.
      }
      starts.push_back(running_.total());
    }
    if (csv.total() && rows.size() == csv.rows().size()) check_sum(*csv.total(), !subtotals);
    for (const auto& [row, said] : unexplained) {
      if (said == running_.total() || report_.failed()) continue;
      report_.Note(absl::StrCat("row ", row->number, " says ", Count(said, "point"),
                                ", which its units do not come to; in all they come to ",
                                Grouped(running_.total())));
    }
    return list;
  }

 private:
  // People head Core and Lord as the type, which in a listing means something else.
  static Heading TakeRole(CsvTable& csv, FileReport& report) {
    Heading role = csv.Take({"role", "category", "slot"}, report);
    const auto type = std::ranges::find(
        csv.rest(), "type", [](const Heading& heading) { return HeadingKey(heading.text); });
    if (role.index >= 0 || type == csv.rest().end()) return role;
    const bool roles = std::ranges::all_of(csv.rows(), [&](const CsvRow& row) {
      return SetRole(row[*type], *ListedUnit().listing).ok();
    });
    return roles ? csv.Take({"type"}, report) : role;
  }

  bool HasCosts() const { return costs_.Of({}).index >= 0; }

  // All of them, unless the CSV names several armies.
  std::vector<const CsvRow*> RowsOf(const Named& army, const CsvTable& csv) {
    std::vector<const CsvRow*> all;
    std::vector<const CsvRow*> own;
    std::map<std::string, std::vector<const CsvRow*>> others;
    std::string current;  // An army is often named only in its first row.
    for (const CsvRow& row : csv.rows()) {
      if (!row[army_].empty() && !IsTotalLabel(row[army_])) current = Tidied(row[army_]);
      const bool ours =
          !current.empty() && (SameName(current, army.id) || SameName(current, army.name));
      (ours ? own : others[IdFrom(current)]).push_back(&row);
      all.push_back(&row);
    }
    const size_t named = others.size() - others.count("");
    if (named == 0) return all;
    if (own.empty() && named == 1) {
      report_.Note(absl::StrCat("its army is ", Quoted(current), ", and every row is read"));
      return all;
    }
    if (own.empty()) {
      report_.AtCell(
          csv.header_row(), army_,
          Invalid("UNKNOWN_NAME", "it has several armies, and none is ", Quoted(army.id)));
      return {};
    }
    for (const auto& [id, rows] : others) {
      const CsvRow& first = *rows.front();
      report_.Note(absl::StrCat(Count(std::ssize(rows), "row"), " of ",
                                id.empty() ? "no army" : "the army " + Quoted(first[army_]),
                                ", from row ", first.number, rows.size() == 1 ? ", is" : ", are",
                                " not read"));
    }
    return own;
  }

  int64_t QuantityOf(const CsvRow& row) {
    if (row[quantity_].empty()) return 1;
    const absl::StatusOr<int64_t> quantity = WholeNumberIn(row[quantity_]);
    const absl::Status sound =
        quantity.ok() ? CheckWithin(*quantity, 1, limits::kRows) : quantity.status();
    if (!sound.ok()) report_.AtCell(row.number, quantity_, sound);
    return sound.ok() ? *quantity : 1;
  }

  // One of `quantity` that are alike.
  ListedUnit ReadUnit(const SheetEntry& entry, int64_t quantity) {
    const CsvRow& row = *entry.row;
    ListedUnit unit;
    google::protobuf::Message& listing = *unit.listing;
    const std::vector<std::string> faulty = columns_.Fill(row, listing, report_);
    const auto fault = [&](const std::string& key, const absl::Status& status) {
      if (!status.ok() && std::ranges::count(faulty, key) == 0) {
        report_.AtCell(row.number, columns_.Of(key), status);
      }
    };
    if (const absl::Status role = SetRole(row[role_], listing); !role.ok()) {
      report_.AtCell(row.number, role_, role);
    }
    if (const absl::Status traits = SetTraits(row[traits_], listing); !traits.ok()) {
      report_.AtCell(row.number, traits_, traits);
    }

    Selection described = entry.described;
    FillBlanks(row, described, unit);
    fault("name", CheckWording(unit.Get("name")));
    for (int i = 0; i < listing.GetDescriptor()->field_count(); ++i) {
      // People write 0 for what a unit lacks.
      const google::protobuf::FieldDescriptor& field = *listing.GetDescriptor()->field(i);
      if (field.has_presence() && FieldText(listing, field.name()) == "0")
        SetFieldText(listing, field.name(), "");
    }

    int64_t models = WholeNumberIn(FieldText(listing, "models")).value_or(0);
    const absl::Status counted = CheckWithin(models, 1, roster_limits::kModels);
    fault("models", counted);
    if (!counted.ok()) models = 1;
    std::optional<double> cost =
        costs_.Read(row, quantity_.index < 0 ? models : quantity, /*is_option=*/false, report_);
    if (cost) *cost = (*cost + described.PointsInAll()) / static_cast<double>(quantity);
    if (quantity > 1 && !costs_.IsOfEach(row))
      unit.AddDoubt("points",
                    absl::StrCat("its row's points are shared among ", quantity, " units"));
    for (const auto& [key, why] : described.doubts) unit.AddDoubt(key, why);
    const int64_t points = cost ? running_.Add(*cost) : limits::kPoints;

    int64_t least = models;  // Each model costs a point, besides the unit's gear.
    for (const v1::Argument& field : ArgumentsOf(listing)) {
      const std::string& key = field.key();
      if (key == "type" || key.ends_with(".name")) fault(key, CheckWording(field.value()));
      const auto range = RangeOf(key, models, points);
      if (!range || key == "points") continue;
      const int64_t value = WholeNumberIn(field.value()).value_or(0);
      const absl::Status within = CheckWithin(value, range->first, range->second);
      fault(key, within);
      if (within.ok() && (key == "inedible" || key.ends_with(".points"))) least += value;
    }
    if (cost && points < least) {
      report_.AtCell(row.number, costs_.Of(row),
                     Invalid("OUT_OF_RANGE", "the unit costs ", Count(points, "point"),
                             ", but its models and items need at least ", Grouped(least)));
    }
    unit.Set("points", absl::StrCat(points));
    if (!described.children.empty() || in_stands_) {
      described.children.push_back(
          {.type = SelectionType::kModel, .number = static_cast<int>(models)});
      const Figures figures = FiguresOf(described);
      AddTraits(described, figures, unit);
      AddMagicItems(described, figures, /*by_name=*/true, unit);
    }
    return unit;
  }

  // What a row's own cells leave out, its name and its section may say.
  void FillBlanks(const CsvRow& row, Selection& described, ListedUnit& unit) const {
    std::string name = described.name.text();
    const bool uncounted = row[columns_.Of("models")].empty();
    const auto counted = uncounted ? SplitCount(name) : std::nullopt;
    if (counted) name = counted->second;
    if (CheckName(name, "").ok()) unit.Set("name", NameFrom(name));
    if (uncounted) unit.Set("models", absl::StrCat(counted ? counted->first : 1));

    if (!row[role_].empty()) described.primary_category = Term(unit.Get("role"));
    const bool has_clues =
        in_stands_ || !described.children.empty() || !described.primary_category.text().empty();
    const std::optional<bool> character = has_clues ? IsCharacter(described) : std::nullopt;
    if (character) unit.SetIfBlank("role", *character ? "character" : "troops");
    if (unit.Get("role") == "character") return;
    if (uncounted && !counted) unit.AddDoubt("models", "its count of models is empty");
    if (in_stands_ && row[columns_.Of("wounds")].empty()) {
      unit.Set("wounds", absl::StrCat(kUsualHits));
      unit.AddDoubt("wounds",
                    absl::StrCat("the sheet gives no hits, and most stands have ", kUsualHits));
    }
  }

  FileReport& report_;
  const Heading army_;
  const Heading role_;
  const Heading traits_;
  const Heading options_;
  const CostColumns costs_;
  const FieldColumns columns_;
  const bool in_stands_;
  const Heading quantity_;  // Beside stands, how many such units a row is.
  RunningPoints running_;
};

}  // namespace

bool HeadsRosterColumn(const std::string& heading) {
  return HeadsField(heading, *ListedUnit().listing->GetDescriptor());
}

ArmyList UnitsOfCsv(const v1::File& file, const FileAnswers& answers, const Named& army,
                    FileReport& report) {
  std::optional<CsvTable> csv =
      CsvTable::Read(file, answers, HeadsRosterColumn, "name,models,points", report);
  if (!csv) return {};
  return RosterCsvReader(*csv, *ListedUnit().listing->GetDescriptor(), report).Read(*csv, army);
}

}  // namespace muster
