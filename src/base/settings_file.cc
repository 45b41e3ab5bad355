#include "base/settings_file.h"

#include <algorithm>
#include <map>
#include <memory>
#include <set>

#include "absl/strings/match.h"
#include "absl/strings/str_split.h"
#include "base/name_lookup.h"
#include "base/settings.h"
#include "base/status.h"
#include "base/toml_nodes.h"
#include "muster/limits.h"
#include "muster/refusal.h"
#include "muster/v1/options.pb.h"
#include "text/names.h"

namespace muster {
namespace {

using google::protobuf::FieldDescriptor;
using google::protobuf::Message;

// The kind of one value of `field`, in the words of KindOf.
std::string KindFor(const FieldDescriptor& field) {
  switch (field.cpp_type()) {
    case FieldDescriptor::CPPTYPE_MESSAGE:
      return "a table";
    case FieldDescriptor::CPPTYPE_STRING:
    case FieldDescriptor::CPPTYPE_ENUM:
      return "text in quotes";
    case FieldDescriptor::CPPTYPE_BOOL:
      return "true or false";
    default:
      return "a whole number";
  }
}

absl::Status WrongKind(const toml::node& node, const std::string& wanted) {
  return Invalid("WRONG_TYPE", "must be ", wanted, ", not ", KindOf(node));
}

// Null if it has none. See SettingOptions.takes_other_keys.
const FieldDescriptor* ListOfOtherKeys(const google::protobuf::Descriptor& type) {
  for (int i = 0; i < type.field_count(); ++i) {
    if (type.field(i)->options().GetExtension(v1::setting).takes_other_keys()) return type.field(i);
  }
  return nullptr;
}

bool IsScript(const FieldDescriptor& field) {
  return field.options().GetExtension(v1::setting).role() == v1::SETTING_ROLE_SCRIPT;
}

// A number or a flag is a script too, and needs no quotes.
bool Suits(const toml::node& node, const FieldDescriptor& field) {
  if (IsScript(field) && (node.is_integer() || node.is_boolean())) return true;
  if (node.is_date()) return field.cpp_type() == FieldDescriptor::CPPTYPE_STRING;
  return KindOf(node) == KindFor(field);
}

// A text of several lines ends with its closing marks, and may begin on the line after its key.
int FirstLineOfText(const toml::node& node) {
  const auto breaks = static_cast<int>(std::ranges::count(TextOf(node), '\n'));
  return std::max(static_cast<int>(node.source().begin.line),
                  static_cast<int>(node.source().end.line) - breaks);
}

// Lays files over one another, and carries on past a fault so as to report them all.
class SettingsReader {
 public:
  // Reads a preset, which says what sections there are.
  absl::Status ReadDefaults(const toml::table& file) {
    for (const auto& [key, node] : file) {
      const std::string name(key.str());
      if (auto section = NewSection(name)) sections_[name] = std::move(section);
    }
    return Read(file);
  }

  absl::Status Read(const toml::table& file) {
    std::vector<Named> names;
    for (const FieldDescriptor* field : TopLevelFields()) names.push_back({field->name()});
    for (const auto& [name, section] : sections_) names.push_back({name});
    ForEachKey(file, names, "", [&](const std::string& name, const toml::node& node) {
      const auto section = sections_.find(name);
      if (section == sections_.end()) {
        ReadField(node, name, *v1::Settings::descriptor()->FindFieldByName(name), settings_);
      } else if (node.is_table()) {
        ReadTable(*node.as_table(), name, *section->second);
      } else {
        AddFault(node, name, WrongKind(node, "a table"));
      }
    });
    return FaultsAsStatus();
  }

  v1::Settings Finish() && {
    for (const auto& [name, section] : sections_) settings_.add_sections()->PackFrom(*section);
    return std::move(settings_);
  }

  // False if it has found no fault.
  bool ListFaults(FileReport& report) const {
    for (const Fault& fault : faults_) {
      report.AtLine(static_cast<int>(fault.place.line),
                    Invalid(fault.detail.reason(), fault.path, ": ", fault.detail.sentence())
                        .Try(fault.detail.hint()));
    }
    return !faults_.empty();
  }

 private:
  struct Fault {
    toml::source_position place;
    std::string path;
    v1::Refusal detail;
  };

  static std::vector<const FieldDescriptor*> TopLevelFields() {
    std::vector<const FieldDescriptor*> fields;
    for (int i = 0; i < v1::Settings::descriptor()->field_count(); ++i) {
      const FieldDescriptor* field = v1::Settings::descriptor()->field(i);
      if (field->number() != v1::Settings::kSectionsFieldNumber &&
          field->number() != v1::Settings::kScriptLinesFieldNumber)
        fields.push_back(field);
    }
    return fields;
  }

  // Calls `read` with the proper name of each key that has one.
  template <typename Reader>
  void ForEachKey(const toml::table& table, const std::vector<Named>& names,
                  const std::string& prefix, Reader read,
                  const FieldDescriptor* other_values = nullptr) {
    std::set<std::string> seen;
    for (const auto& [key, node] : table) {
      const std::string typed(key.str());
      const absl::StatusOr<std::string> name = MatchName(typed, names, "setting");
      if (!name.ok() && other_values != nullptr && Suits(node, *other_values)) continue;
      if (!name.ok()) {
        Refusal unknown(name.status());
        if (const std::string home = ProperPlaceOf(typed); !home.empty())
          unknown.Try("moving it ", home);
        AddFault(node, prefix + (CheckName(typed, "").ok() ? typed : Quoted(typed)), unknown);
      } else if (!seen.insert(*name).second) {
        AddFault(node, prefix + *name, Invalid("REPEATED_KEY", "is given twice"));
      } else {
        read(*name, node);
      }
    }
  }

  // Where a key would be understood: a line added to a file lands in whichever table is above it.
  std::string ProperPlaceOf(const std::string& key) const {
    for (const FieldDescriptor* field : TopLevelFields()) {
      if (field->name() == key) return "above the first [table]";
    }
    for (const auto& [name, section] : sections_) {
      if (section->GetDescriptor()->FindFieldByName(key) != nullptr) return "under [" + name + "]";
    }
    return "";
  }

  void ReadTable(const toml::table& table, const std::string& path, Message& message) {
    const google::protobuf::Descriptor& type = *message.GetDescriptor();
    std::vector<Named> names(type.field_count());
    for (int i = 0; i < type.field_count(); ++i) names[i].id = type.field(i)->name();
    std::map<const google::protobuf::OneofDescriptor*, std::string> chosen;
    const auto read = [&](const std::string& name, const toml::node& node) {
      const FieldDescriptor& field = *type.FindFieldByName(name);
      const std::string key = absl::StrCat(path, ".", name);
      ReadField(node, key, field, message);
      const auto* oneof = field.real_containing_oneof();
      if (oneof != nullptr && message.GetReflection()->HasField(message, &field) &&
          !chosen.emplace(oneof, name).second) {
        AddFault(node, key, Invalid("REPEATED_KEY", "cannot go with ", chosen[oneof]));
      }
    };
    const FieldDescriptor* others = ListOfOtherKeys(type);
    const FieldDescriptor* amount =
        others == nullptr ? nullptr : others->message_type()->FindFieldByName("amount");
    ForEachKey(table, names, path + ".", read, amount);
    if (others == nullptr) return;
    for (const auto& [key, node] : table) {
      const std::string typed(key.str());
      if (!Suits(node, *amount) || MatchName(typed, names, "setting").ok()) continue;
      Message& row = *message.GetReflection()->AddMessage(&message, others);
      const std::string own = absl::StrCat(path, ".", IdFrom(typed));
      const absl::Status set = SetValue(typed, *others->message_type()->FindFieldByName("id"), row);
      set.ok() ? ReadValue(node, own, *amount, row) : AddFault(node, own, set);
    }
  }

  void ReadField(const toml::node& node, const std::string& path, const FieldDescriptor& field,
                 Message& message) {
    const bool may_be_unset = field.has_presence() || KindFor(field) == "text in quotes";
    if (field.is_repeated()) {
      ReadList(node, path, field, message);
    } else if (may_be_unset && node.is_string() && TextOf(node).empty()) {
      message.GetReflection()->ClearField(&message, &field);
    } else {
      ReadValue(node, path, field, message);
    }
  }

  void ReadList(const toml::node& node, const std::string& path, const FieldDescriptor& field,
                Message& message) {
    const toml::array* items = node.as_array();
    if (items == nullptr) {
      Refusal wrong(WrongKind(node, "a list"));
      AddFault(node, path,
               node.is_table() ? wrong.Try("[[", path, "]]") : wrong.Try("[...] round it"));
    } else if (std::ssize(*items) > limits::kListItems) {
      AddFault(node, path,
               Invalid("OUT_OF_RANGE", "a list has at most ", limits::kListItems, " items"));
    } else {
      message.GetReflection()->ClearField(&message, &field);
      for (size_t i = 0; i < items->size(); ++i) {
        ReadValue((*items)[i], absl::StrCat(path, ".", i), field, message);
      }
    }
  }

  // Sets a field, or adds an item to a repeated one.
  void ReadValue(const toml::node& node, const std::string& path, const FieldDescriptor& field,
                 Message& message) {
    const google::protobuf::Reflection& reflection = *message.GetReflection();
    if (!Suits(node, field)) {
      AddFault(node, path, WrongKind(node, KindFor(field)));
    } else if (node.is_table()) {
      ReadTable(*node.as_table(), path,
                field.is_repeated() ? *reflection.AddMessage(&message, &field)
                                    : *reflection.MutableMessage(&message, &field));
    } else if (const absl::Status set = SetValue(TextOf(node), field, message); !set.ok()) {
      AddFault(node, path, set);
    } else if (IsScript(field) || field.full_name() == "muster.v1.Example.play") {
      NoteLines(node, path);
    }
  }

  void NoteLines(const toml::node& node, const std::string& path) {
    v1::ScriptLines& lines = *settings_.add_script_lines();
    lines.set_path(path);
    lines.set_first(FirstLineOfText(node));
    lines.set_last(static_cast<int>(node.source().end.line));
    lines.set_bytes(static_cast<int>(TextOf(node).size()));
  }

  void AddFault(const toml::node& node, const std::string& path, const absl::Status& fault) {
    faults_.push_back({node.source().begin, path, DetailOf(fault)});
  }

  absl::Status FaultsAsStatus() {
    if (faults_.empty()) return absl::OkStatus();
    std::ranges::stable_sort(faults_, {}, [](const Fault& fault) { return fault.place.line; });
    const auto describe = [](const Fault& fault) {
      return absl::StrCat("line ", fault.place.line, ": ", fault.path, ": ",
                          fault.detail.sentence());
    };
    const Fault& first = faults_.front();
    if (faults_.size() == 1) {
      return Invalid(first.detail.reason(), describe(first))
          .Field(first.path)
          .Try(first.detail.hint());
    }
    constexpr size_t kMostListed = 12;
    std::string list = absl::StrCat("the file has ", faults_.size(), " faults:");
    for (const Fault& fault : absl::MakeSpan(faults_).subspan(0, kMostListed)) {
      absl::StrAppend(&list, "\n  ", describe(fault));
      if (!fault.detail.hint().empty()) absl::StrAppend(&list, " (try ", fault.detail.hint(), ")");
    }
    if (faults_.size() > kMostListed) {
      absl::StrAppend(&list, "\n  and ", faults_.size() - kMostListed, " more");
    }
    return Invalid(first.detail.reason(), list).Field(first.path);
  }

  v1::Settings settings_;
  std::map<std::string, std::unique_ptr<Message>> sections_;
  std::vector<Fault> faults_;
};

absl::StatusOr<const Preset*> DefaultsFor(const toml::table& file,
                                          const std::vector<Preset>& presets) {
  std::vector<Named> systems;
  for (const Preset& preset : presets) {
    if (std::ranges::count(systems, preset.system, &Named::id) == 0) {
      systems.push_back({preset.system});
    }
  }
  const toml::node* named = FindKey(file, "system");
  if (named == nullptr || !named->is_string()) {
    return Invalid("NO_SYSTEM", "the file does not name its rule system")
        .Field("system")
        .Try("system = \"", systems.empty() ? "NAME" : systems[0].id, "\" as its first line");
  }
  const absl::StatusOr<std::string> system = MatchName(TextOf(*named), systems, "rule system");
  if (!system.ok()) {
    const v1::Refusal detail = DetailOf(system.status());
    return Invalid(detail.reason(), "line ", named->source().begin.line, ": ", detail.sentence())
        .Field("system")
        .Try(detail.hint());
  }
  return &*std::ranges::find(presets, *system, &Preset::system);
}

absl::StatusOr<v1::Settings> ReadWith(SettingsReader& reader, absl::string_view toml,
                                      const std::vector<Preset>& presets) {
  ASSIGN_OR_RETURN(const toml::table file, ParseToml(toml));
  ASSIGN_OR_RETURN(const Preset* preset, DefaultsFor(file, presets));
  if (toml == preset->toml) {
    RETURN_IF_ERROR(reader.ReadDefaults(file));
  } else {
    const absl::StatusOr<toml::table> defaults = ParseToml(preset->toml);
    const absl::Status read = defaults.ok() ? reader.ReadDefaults(*defaults) : defaults.status();
    if (!read.ok()) return Refusal(read).Prefix("in the preset " + preset->id + ", ");
    RETURN_IF_ERROR(reader.Read(file));
  }
  v1::Settings settings = std::move(reader).Finish();
  settings.set_system(preset->system);
  return settings;
}

// The line that sets `path`, or else that of the nearest table above it that the file has.
int LineOf(const std::string& path, const toml::table& file) {
  const std::pair<std::string, std::string> key_and_line = absl::StrSplit(path, ':');
  const toml::node* node = &file;
  for (const absl::string_view step : absl::StrSplit(key_and_line.first, '.', absl::SkipEmpty())) {
    const toml::node* child = FindChild(*node, step);
    if (child == nullptr) break;
    node = child;
  }
  if (int within = 0; node->is_string() && absl::SimpleAtoi(key_and_line.second, &within))
    return std::min(FirstLineOfText(*node) + within - 1, static_cast<int>(node->source().end.line));
  return node == &file ? 0 : static_cast<int>(node->source().begin.line);
}

}  // namespace

absl::StatusOr<v1::Settings> ReadSettings(absl::string_view toml,
                                          const std::vector<Preset>& presets) {
  SettingsReader reader;
  return ReadWith(reader, toml, presets);
}

std::optional<v1::Settings> ReadSettings(absl::string_view toml, const std::vector<Preset>& presets,
                                         FileReport report) {
  SettingsReader reader;
  absl::StatusOr<v1::Settings> settings = ReadWith(reader, toml, presets);
  if (settings.ok()) return *std::move(settings);
  if (!reader.ListFaults(report)) report.Whole(settings.status());
  return std::nullopt;
}

std::vector<int> LinesSetting(const std::vector<std::string>& paths, absl::string_view toml) {
  std::vector<int> lines(paths.size());
  const absl::StatusOr<toml::table> file = ParseToml(toml);
  for (size_t i = 0; i < paths.size() && file.ok(); ++i) lines[i] = LineOf(paths[i], *file);
  return lines;
}

absl::Status PointIntoFile(const absl::Status& refusal, absl::string_view toml) {
  const std::string path = DetailOf(refusal).field();
  if (path.empty()) return refusal;
  const int line = LinesSetting({path}, toml).front();
  Refusal pointed(refusal);
  const std::string key = path.substr(0, path.find(':'));
  if (!absl::StrContains(refusal.message(), key)) pointed.Prefix(key + ": ");
  if (line > 0) pointed.Prefix(absl::StrCat("line ", line, ": "));
  return pointed;
}

}  // namespace muster
