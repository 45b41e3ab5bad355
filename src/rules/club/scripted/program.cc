#include "rules/club/scripted/program.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "base/arguments.h"
#include "base/name_lookup.h"
#include "muster/refusal.h"
#include "muster/v1/options.pb.h"
#include "rules/kit/dice/formula.h"
#include "text/names.h"

namespace muster::rules::club {
namespace {

using google::protobuf::FieldDescriptor;
using google::protobuf::Message;

const v1::SettingOptions& OptionsOf(const FieldDescriptor& field) {
  return field.options().GetExtension(v1::setting);
}

lua::Script::Form FormOfScript(const FieldDescriptor& field) {
  const std::string& key = field.name();
  const bool has_statements =
      key == "does" || key == "functions" || key.starts_with("on_") ||
      (field.containing_type() == pb::Hooks::descriptor() && key != "victory");
  return has_statements ? lua::Script::Form::kStatements : lua::Script::Form::kExpression;
}

// The other lists of the settings hold none, and may be long.
bool MayHoldScripts(const FieldDescriptor& field) {
  return field.containing_type() != pb::Settings::descriptor() ||
         OptionsOf(field).role() == v1::SETTING_ROLE_RULES ||
         field.message_type() == pb::Phase::descriptor();
}

}  // namespace

Program::Program(const pb::Settings& settings) {
  AddScripts(settings, {"club", "club"});
  if (!settings.functions().empty()) functions_ = &ScriptOf(settings.functions());
}

void Program::AddScripts(const Message& message, const Paths& paths) {
  const google::protobuf::Reflection& reflection = *message.GetReflection();
  std::vector<const FieldDescriptor*> fields;
  reflection.ListFields(message, &fields);
  for (const FieldDescriptor* field : fields) {
    // A file has a price as `gold = 1`.
    const bool has_key =
        !OptionsOf(*field).takes_other_keys() && message.GetDescriptor() != pb::Price::descriptor();
    const std::string key = has_key ? "." + field->name() : "";
    const Paths own = {paths.named + key, paths.numbered + key};
    if (OptionsOf(*field).role() == v1::SETTING_ROLE_SCRIPT) {
      const std::string& text = reflection.GetStringReference(message, field, nullptr);
      by_field_[&text] = &scripts_.emplace_back(own.named, text, FormOfScript(*field));
      numbered_paths_[&scripts_.back()] = own.numbered;
    }
    if (field->message_type() == nullptr || !MayHoldScripts(*field)) continue;
    if (!field->is_repeated()) AddScripts(reflection.GetMessage(message, field), own);
    const FieldDescriptor* id = field->message_type()->FindFieldByName("id");
    for (int i = 0; field->is_repeated() && i < reflection.FieldSize(message, field); ++i) {
      const Message& row = reflection.GetRepeatedMessage(message, field, i);
      const std::string number = absl::StrCat(i);
      const std::string name = id == nullptr ? number : IdFrom(ValueOf(row, *id));
      AddScripts(row, {own.named + "." + name, own.numbered + "." + (has_key ? number : name)});
    }
  }
}

absl::Status Program::Check(const std::vector<std::string>& given) const {
  std::vector<const lua::Script*> all;
  for (const lua::Script& script : scripts_) {
    if (script.fault()) return AsFault(*script.fault());
    all.push_back(&script);
  }
  const std::optional<lua::Failure> unknown = lua::CheckNames(all, given);
  return unknown ? AsFault(*unknown) : absl::OkStatus();
}

absl::Status Program::AsFault(const lua::Failure& failure) const {
  const std::string& path = numbered_paths_.at(failure.script);
  const bool is_text = CheckNote(failure.message, "").ok();  // Lua may cut a character in two.
  return Invalid("BAD_SCRIPT", path, ": ", is_text ? failure.message : Quoted(failure.message))
      .Field(absl::StrCat(path, ":", failure.line));
}

std::string Program::Where(const lua::Failure& failure, const v1::Settings& campaign) const {
  const auto& all = campaign.script_lines();
  const auto lines =
      std::ranges::find(all, numbered_paths_.at(failure.script), &v1::ScriptLines::path);
  if (lines == all.end() || lines->bytes() != std::ssize(failure.script->text()))
    return absl::StrCat("line ", failure.line, " of ", failure.script->name());
  return absl::StrCat("line ",
                      std::min<int64_t>(int64_t{lines->first()} + failure.line - 1, lines->last()));
}

const std::vector<int64_t>& Program::TotalsOf(const pb::Chance& chance) const {
  const std::lock_guard lock(mutex_);
  const auto [totals, is_new] = totals_.try_emplace(chance.dice());
  if (is_new) totals->second = DiceFormula::Parse(chance.dice()).value().EveryTotal();
  return totals->second;
}

std::string LuaName(const std::string& id) { return absl::StrReplaceAll(id, {{"-", "_"}}); }

bool Mentions(const std::string& text, const std::string& name) {
  const auto is_in_a_word = [&](size_t at) {
    return at < text.size() && (absl::ascii_isalnum(text[at]) || text[at] == '_');
  };
  for (size_t at = text.find(name); at != std::string::npos; at = text.find(name, at + 1)) {
    if (!is_in_a_word(at - 1) && !is_in_a_word(at + name.size())) return true;
  }
  return false;
}

}  // namespace muster::rules::club
