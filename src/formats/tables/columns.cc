#include "formats/tables/columns.h"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "base/arguments.h"
#include "base/status.h"
#include "formats/tables/cells.h"
#include "muster/refusal.h"
#include "muster/v1/options.pb.h"

namespace muster {
namespace {

using google::protobuf::Descriptor;
using google::protobuf::FieldDescriptor;
using google::protobuf::Message;

// The server fills in an assigned field, and a script is written only in a settings file.
bool HasNoColumn(const FieldDescriptor& field) {
  return field.options().GetExtension(v1::assigned) ||
         field.options().GetExtension(v1::setting).role() == v1::SETTING_ROLE_SCRIPT;
}

const FieldDescriptor* FieldCalled(absl::string_view name, const Descriptor& type) {
  const std::string key = HeadingKey(name);
  for (int i = 0; i < type.field_count(); ++i) {
    if (NameKey(type.field(i)->name()) == key && !HasNoColumn(*type.field(i))) return type.field(i);
  }
  return nullptr;
}

void AddHeadings(const Descriptor& type, const std::vector<const Message*>& rows,
                 const std::string& prefix, std::vector<std::string>& headings) {
  for (int f = 0; f < type.field_count(); ++f) {
    const FieldDescriptor& field = *type.field(f);
    if (HasNoColumn(field)) continue;
    if (field.message_type() == nullptr) {
      headings.push_back(prefix + field.name());
    } else if (!field.is_repeated()) {
      AddHeadings(*field.message_type(), {}, prefix + field.name() + ".", headings);
    } else {
      for (int i = 0;; ++i) {
        std::vector<const Message*> inner;
        for (const Message* row : rows) {
          if (i >= row->GetReflection()->FieldSize(*row, &field)) continue;
          inner.push_back(&row->GetReflection()->GetRepeatedMessage(*row, &field, i));
        }
        if (inner.empty() && i > 0) break;
        AddHeadings(*field.message_type(), inner, absl::StrCat(prefix, field.name(), ".", i, "."),
                    headings);
      }
    }
  }
}

absl::Status SetCell(const std::string& cell, const FieldPath& path, Message& message) {
  ASSIGN_OR_RETURN(const std::string value, ValueIn(cell, *path.field));
  if (value.empty() && path.key == "points" && IsRequired(*path.field)) {
    return Invalid("MISSING_FIELD", "it is empty");
  }
  if (value.empty() && absl::StrContains(path.key, '.')) return absl::OkStatus();
  Arguments one;
  one.Add(MakeArgument(path.key, value));
  const absl::Status set = SetArguments(one, message);
  if (set.ok()) return absl::OkStatus();
  const v1::Refusal detail = DetailOf(set);
  return Invalid(detail.reason(), absl::StripPrefix(detail.sentence(), path.key + ": "))
      .Try(detail.hint());
}

// A place may be a hex, such as 306.
bool HoldsText(const FieldDescriptor& field) {
  static const std::set<std::string> places = {"at", "starts_at", "home"};
  return field.cpp_type() == FieldDescriptor::CPPTYPE_STRING && !places.contains(field.name());
}

}  // namespace

FieldPath FieldHeaded(const std::string& heading, const Descriptor& type) {
  const std::vector<absl::string_view> steps = absl::StrSplit(heading, '.', absl::SkipEmpty());
  FieldPath path;
  const Descriptor* within = &type;
  for (size_t i = 0; i < steps.size(); ++i) {
    path.field = within == nullptr ? nullptr : FieldCalled(steps[i], *within);
    if (path.field == nullptr) return {};
    absl::StrAppend(&path.key, i > 0 ? "." : "", path.field->name());
    within = path.field->message_type();
    if (within == nullptr || !path.field->is_repeated()) continue;
    int row = 0;
    ++i;
    if (i == steps.size() || !absl::SimpleAtoi(steps[i], &row) || row < 0) return {};
    absl::StrAppend(&path.key, ".", row);
  }
  return within == nullptr ? path : FieldPath{};
}

std::vector<std::string> NamesOf(const FieldDescriptor& field) {
  static const std::map<std::string, std::vector<std::string>> others = {
      {"at", {"starts at", "hex", "location"}},
      {"defence", {"defense", "dv"}},
      {"home", {"capital", "home hex", "home city"}},
      {"kind", {"type"}},
      {"leadership", {"ld"}},
      {"models", {"stands", "count", "number", "quantity", "qty", "size"}},
      {"name", {"unit", "unit name", "army", "army name", "id"}},
      {"owner", {"controller", "controlled by", "held by", "owned by", "holder"}},
      {"points",
       {"pts", "cost", "reserve", "opening reserve", "starting reserve", "balance",
        "opening balance", "amount"}},
      {"seat", {"side", "country", "owner", "controller"}},
      {"site", {"kind"}},
      {"starts_at", {"at", "home", "location"}},
      {"terrain", {"type"}},
      {"wizard_level", {"wizard", "level"}},
      {"wounds", {"w", "hits"}},
  };
  std::vector<std::string> names = {field.name()};
  const auto found = others.find(field.name());
  if (found == others.end()) return names;
  for (const std::string& name : found->second) {
    if (FieldCalled(name, *field.containing_type()) == nullptr) names.push_back(name);
  }
  return names;
}

bool HeadsField(const std::string& heading, const Descriptor& type) {
  const std::string key = HeadingKey(heading);
  for (int i = 0; i < type.field_count() && !key.empty(); ++i) {
    if (!HasNoColumn(*type.field(i)) &&
        std::ranges::count(NamesOf(*type.field(i)), key, HeadingKey) > 0)
      return true;
  }
  return absl::StrContains(heading, '.') && FieldHeaded(heading, type).field != nullptr;
}

int ColumnCount(const Descriptor& type) {
  int columns = 0;
  for (int i = 0; i < type.field_count(); ++i) columns += HasNoColumn(*type.field(i)) ? 0 : 1;
  return columns;
}

std::vector<std::string> HeadingsFor(const Descriptor& type,
                                     const std::vector<const Message*>& rows) {
  std::vector<std::string> headings;
  AddHeadings(type, rows, "", headings);
  return headings;
}

std::string WriteTable(const std::vector<std::string>& headings,
                       const std::vector<const Message*>& rows) {
  std::string csv = absl::StrJoin(headings, ",") + "\n";
  for (const Message* row : rows) {
    std::map<std::string, std::string> values;
    for (const v1::Argument& given : ArgumentsOf(*row)) values[given.key()] = given.value();
    for (size_t i = 0; i < headings.size(); ++i) {
      absl::StrAppend(&csv, CsvCell(values[headings[i]]), i + 1 < headings.size() ? "," : "\n");
    }
  }
  return csv;
}

FieldColumns::FieldColumns(const Descriptor& type, const std::vector<std::string>& id_names,
                           CsvTable& csv, FileReport& report)
    : type_(&type), header_row_(csv.header_row()) {
  const auto take = [&](const FieldPath& path, const std::vector<std::string>& names) {
    const Heading heading = csv.Take(names, report);
    if (heading.index >= 0) columns_.push_back({path, heading});
  };
  for (int i = 0; i < type.field_count(); ++i) {
    const FieldDescriptor& field = *type.field(i);
    std::vector<std::string> names = NamesOf(field);
    if (field.name() == "id") names.insert(names.end(), id_names.begin(), id_names.end());
    if (field.message_type() == nullptr && !HasNoColumn(field)) take({field.name(), &field}, names);
  }
  // A group's rows are filled in order, whatever the order of the columns.
  std::map<std::tuple<size_t, std::string>, std::pair<FieldPath, std::string>> grouped;
  for (const Heading& heading : csv.rest()) {
    const FieldPath path = FieldHeaded(heading.text, type);
    if (path.field == nullptr) continue;
    grouped[{path.key.rfind('.'), path.key}] = {path, heading.text};
  }
  for (const auto& [order, column] : grouped) take(column.first, {column.second});

  if (type.FindFieldByName("points") == nullptr) return;
  for (const Column& column : columns_) {
    const FieldDescriptor& field = *column.path.field;
    if (HoldsText(field) || field.name() == "limit") {
      csv.CheckForSplitNumbers(column.heading, report);
    } else if (field.cpp_type() != FieldDescriptor::CPPTYPE_STRING) {
      csv.CheckForSplitNumbers(column.heading, report, /*holds_hundreds=*/true);
    }
  }
}

Heading FieldColumns::Of(const std::string& key) const {
  const auto found = std::ranges::find(
      columns_, key, [](const Column& column) -> const auto& { return column.path.key; });
  return found == columns_.end() ? Heading{} : found->heading;
}

std::vector<std::string> FieldColumns::Lacking() const {
  std::vector<std::string> lacking = HeadingsFor(*type_, {});
  std::erase_if(lacking, [&](const std::string& key) { return Has(key); });
  return lacking;
}

bool FieldColumns::Require(const std::string& key, FileReport& report) const {
  if (Has(key)) return true;
  report.AtRow(header_row_, Invalid("MISSING_COLUMN", "there is no column headed ", key));
  return false;
}

std::vector<std::string> FieldColumns::Fill(const CsvRow& row, Message& message,
                                            FileReport& report) const {
  for (const Column& column : columns_) {
    const std::string top = column.path.key.substr(0, column.path.key.find('.'));
    message.GetReflection()->ClearField(&message, type_->FindFieldByName(top));
  }
  std::vector<std::string> faulty;
  for (const Column& column : columns_) {
    const absl::Status set = SetCell(row[column.heading], column.path, message);
    if (set.ok()) continue;
    report.AtCell(row.number, column.heading, set);
    faulty.push_back(column.path.key);
  }
  return faulty;
}

}  // namespace muster
