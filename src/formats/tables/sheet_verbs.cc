#include "formats/tables/sheet_verbs.h"

#include "base/settings.h"
#include "formats/tables/lists.h"
#include "muster/v1/form.pb.h"
#include "text/names.h"

namespace muster {
namespace {

const google::protobuf::FieldDescriptor* FieldThatHolds(const std::string& holds) {
  const int number = holds == "number" ? v1::Field::kMaxFieldNumber
                     : holds == "flag" ? v1::Field::kRequiredFieldNumber
                                       : v1::Field::kValueFieldNumber;
  return v1::Field::descriptor()->FindFieldByNumber(number);
}

// A row of the rules that has fields is a verb.
void AddDeclaredVerbs(const RowList& list, SheetVerbs& verbs) {
  const google::protobuf::FieldDescriptor* fields = list.type().FindFieldByName("fields");
  if (list.role() != v1::SETTING_ROLE_RULES || fields == nullptr) return;
  for (const google::protobuf::Message* row : list.rows()) {
    SheetVerb& verb = verbs[FieldText(*row, "id")];
    for (int i = 0; i < row->GetReflection()->FieldSize(*row, fields); ++i) {
      const auto& field = row->GetReflection()->GetRepeatedMessage(*row, fields, i);
      verb.declared.push_back({FieldText(field, "id"), FieldThatHolds(FieldText(field, "holds"))});
    }
  }
}

}  // namespace

FieldPath SheetVerb::Headed(const std::string& heading) const {
  if (type != nullptr) return FieldHeaded(heading, *type);
  for (const FieldPath& path : declared) {
    if (NameKey(path.key) == HeadingKey(heading)) return path;
  }
  return {};
}

std::vector<std::string> SheetVerb::Headings() const {
  if (type != nullptr) return HeadingsFor(*type, {});
  std::vector<std::string> headings;
  headings.reserve(declared.size());
  for (const FieldPath& path : declared) headings.push_back(path.key);
  return headings;
}

SheetVerbs SheetVerbsOf(const v1::Settings& settings) {
  SheetVerbs verbs;
  for (const google::protobuf::Any& section : settings.sections()) {
    const auto command = NewMessage(absl::StrCat("muster.", SectionName(section), ".v1.Command"));
    for (int i = 0; command != nullptr && i < command->GetDescriptor()->field_count(); ++i) {
      const google::protobuf::FieldDescriptor& verb = *command->GetDescriptor()->field(i);
      if (verb.message_type() != nullptr && VerbField(*verb.message_type()) == nullptr)
        verbs[IdOf(verb)].type = verb.message_type();
    }
  }
  const UnpackedSettings unpacked(settings);
  for (const RowList& list : unpacked.lists()) AddDeclaredVerbs(list, verbs);
  return verbs;
}

}  // namespace muster
