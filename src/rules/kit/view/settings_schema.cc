#include "rules/kit/view/settings_schema.h"

#include "absl/strings/str_split.h"
#include "base/settings.h"
#include "muster/v1/options.pb.h"
#include "rules/kit/verbs/help.h"
#include "rules/kit/view/builders.h"

namespace muster::rules {
namespace {

using google::protobuf::Descriptor;
using google::protobuf::FieldDescriptor;

v1::SettingType SettingTypeOf(const FieldDescriptor& field) {
  switch (field.cpp_type()) {
    case FieldDescriptor::CPPTYPE_MESSAGE:
      return v1::SETTING_TYPE_GROUP;
    case FieldDescriptor::CPPTYPE_BOOL:
      return v1::SETTING_TYPE_FLAG;
    case FieldDescriptor::CPPTYPE_ENUM:
      return v1::SETTING_TYPE_CHOICE;
    case FieldDescriptor::CPPTYPE_STRING:
      return v1::SETTING_TYPE_TEXT;
    default:
      return v1::SETTING_TYPE_NUMBER;
  }
}

v1::Setting SettingOf(const FieldDescriptor& field);

void AddSettingsOf(const Descriptor& type, v1::Setting& group) {
  for (int i = 0; i < type.field_count(); ++i) {
    const FieldDescriptor& field = *type.field(i);
    if (field.options().GetExtension(v1::setting).hidden()) continue;
    *group.add_settings() = SettingOf(field);
  }
}

v1::Setting SettingOf(const FieldDescriptor& field) {
  const v1::SettingOptions& options = field.options().GetExtension(v1::setting);
  v1::Setting setting;
  setting.set_key(field.name());
  setting.set_title(TitleOfKey(field.name()));
  setting.set_help(HelpFor(field.full_name()));
  setting.set_type(SettingTypeOf(field));
  setting.set_repeated(field.is_repeated());
  setting.set_role(options.role());
  setting.set_refers_to(options.refers_to());
  setting.set_required(options.required());
  setting.set_topic(options.topic());
  for (const absl::string_view choice : absl::StrSplit(options.choices(), ' ', absl::SkipEmpty()))
    setting.add_choices(std::string(choice));
  if (const google::protobuf::EnumDescriptor* choices = field.enum_type()) {
    // The first value of every enum stands for none.
    for (int i = 1; i < choices->value_count(); ++i) setting.add_choices(IdOf(*choices->value(i)));
  }
  if (field.message_type() != nullptr) AddSettingsOf(*field.message_type(), setting);
  return setting;
}

// The ledger's own messages bear no options, and their comments are written for programmers.
std::vector<v1::Setting> CommonSettings(bool with_teams) {
  const auto common = [](int number, const char* help) {
    v1::Setting setting = SettingOf(*v1::Settings::descriptor()->FindFieldByNumber(number));
    setting.set_help(help);
    return setting;
  };
  v1::Setting seats = common(v1::Settings::kSeatsFieldNumber,
                             with_teams ? "The players. More can join later." : "The sides.");
  if (!with_teams) seats.mutable_settings()->RemoveLast();
  if (with_teams) seats.set_topic("Players");
  for (v1::Setting& setting : *seats.mutable_settings()) {
    if (setting.key() == "id") setting.set_role(v1::SETTING_ROLE_ID);
    if (setting.key() == "name") setting.set_role(v1::SETTING_ROLE_NAME);
  }
  return {common(v1::Settings::kPhysicalDiceFieldNumber, "Who may type in real dice."),
          common(v1::Settings::kRefereeFieldNumber,
                 "A neutral referee sees every secret. A playing one must unseal them, in public."),
          seats};
}

}  // namespace

std::vector<v1::Setting> SettingsSchemaOf(const std::vector<std::string>& sections,
                                          bool with_teams) {
  std::vector<v1::Setting> schema = CommonSettings(with_teams);
  for (const std::string& name : sections) {
    v1::Setting& section = schema.emplace_back();
    section.set_key(name);
    section.set_title(TitleOfKey(name));
    section.set_type(v1::SETTING_TYPE_GROUP);
    const Descriptor& type = *NewSection(name)->GetDescriptor();
    section.set_help(HelpFor(type.full_name()));
    AddSettingsOf(type, section);
  }
  return schema;
}

}  // namespace muster::rules
