// A roster as a spreadsheet: a row for each unit, and a column for any field of its listing.
#include <algorithm>
#include <set>

#include "absl/strings/match.h"
#include "absl/strings/str_split.h"
#include "base/names.h"
#include "formats/rosters/listings.h"
#include "formats/tables/cells.h"
#include "formats/tables/columns.h"
#include "formats/tables/lists.h"
#include "muster/refusal.h"

namespace muster {
namespace {

// As army books name them, and as the table of rosters does: Lord, Core, cavalry.
absl::Status SetRole(const std::string& role, google::protobuf::Message& listing) {
  if (role.empty()) return absl::OkStatus();
  std::optional<bool> character = IsCharacterCategory(role);
  for (const char* kind : {"cavalry", "light_cavalry", "war_machine"}) {
    if (!SameName(role, kind)) continue;
    SetFieldText(listing, kind, "true");
    character = false;
  }
  if (!character && !SameName(role, "infantry")) {
    return Invalid("UNKNOWN_NAME", "there is no role called ", Quoted(role))
        .Try("character, troops or cavalry");
  }
  SetFieldText(listing, "role", character.value_or(false) ? "character" : "troops");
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

class RosterSheet {
 public:
  RosterSheet(Sheet& sheet, const google::protobuf::Descriptor& type, FileReport& report)
      : report_(report),
        army_(sheet.Take({"army"}, report)),
        role_(TakeRole(sheet, report)),
        traits_(sheet.Take({"traits"}, report)),
        columns_(type, {}, sheet, report) {
    sheet.PassOverRest(columns_.Lacking(), report);
  }

  std::vector<ListedUnit> Read(const Sheet& sheet, const std::string& army) {
    bool usable = true;
    for (const char* key : {"name", "models", "points"}) usable &= columns_.Require(key, report_);
    if (!usable) return {};
    std::set<std::string> armies;
    for (const SheetRow& row : sheet.rows()) armies.insert(Bare(row[army_]));
    armies.erase("");
    if (armies.size() > 1 && !armies.contains(Bare(army))) {
      report_.AtCell(sheet.header_row(), army_,
                     Invalid("UNKNOWN_NAME", "it has several armies, and none is ", Quoted(army)));
      return {};
    }
    std::vector<ListedUnit> units;
    std::string current;  // An army is often named only in its first row.
    for (const SheetRow& row : sheet.rows()) {
      if (!row[army_].empty()) current = Bare(row[army_]);
      if (armies.size() <= 1 || current == Bare(army)) units.push_back(ReadUnit(row));
    }
    return units;
  }

 private:
  // People head Core and Lord as the type, which in a listing means something else.
  static Heading TakeRole(Sheet& sheet, FileReport& report) {
    Heading role = sheet.Take({"role", "category", "slot"}, report);
    const auto type = std::ranges::find(
        sheet.rest(), "type", [](const Heading& heading) { return HeadingKey(heading.text); });
    if (role.index >= 0 || type == sheet.rest().end()) return role;
    const bool roles = std::ranges::all_of(sheet.rows(), [&](const SheetRow& row) {
      return SetRole(row[*type], *ListedUnit().listing).ok();
    });
    return roles ? sheet.Take({"type"}, report) : role;
  }

  ListedUnit ReadUnit(const SheetRow& row) {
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

    const std::string name = NameFrom(FieldText(listing, "name"));
    SetFieldText(listing, "name", name);
    fault("name", IdFrom(name).empty() ? Invalid("BAD_TEXT", "it needs a letter or digit")
                                       : CheckName(name, "it"));
    if (row[columns_.Of("models")].empty()) {
      SetFieldText(listing, "models", "1");
      if (FieldText(listing, "role") != "character") unit.doubt = "its count of models is empty";
    }
    for (const char* key : {"models", "points"}) {
      const std::string number = FieldText(listing, key);
      if (number == "0" || absl::StartsWith(number, "-")) {
        fault(key, Invalid("OUT_OF_RANGE", "it cannot be ", number));
      }
    }
    for (int i = 0; i < listing.GetDescriptor()->field_count(); ++i) {
      // People write 0 for what a unit lacks.
      const google::protobuf::FieldDescriptor& field = *listing.GetDescriptor()->field(i);
      if (field.has_presence() && FieldText(listing, field.name()) == "0")
        SetFieldText(listing, field.name(), "");
    }
    return unit;
  }

  FileReport& report_;
  const Heading army_;
  const Heading role_;
  const Heading traits_;
  const Columns columns_;
};

}  // namespace

std::vector<ListedUnit> UnitsOfSheet(absl::string_view bytes, const std::string& army,
                                     FileReport& report) {
  const google::protobuf::Descriptor& type = *ListedUnit().listing->GetDescriptor();
  std::optional<Sheet> sheet = Sheet::Read(
      bytes, [&](const std::string& heading) { return HeadsField(heading, type); },
      "name,models,points", report);
  if (!sheet) return {};
  return RosterSheet(*sheet, type, report).Read(*sheet, army);
}

}  // namespace muster
