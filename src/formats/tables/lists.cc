#include "formats/tables/lists.h"

#include <algorithm>

#include "base/arguments.h"
#include "base/settings.h"
#include "muster/v1/options.pb.h"

namespace muster {
namespace {

using google::protobuf::FieldDescriptor;
using google::protobuf::Message;

const FieldDescriptor* PlainField(const Message& row, const std::string& key) {
  const FieldDescriptor* field = row.GetDescriptor()->FindFieldByName(key);
  return field == nullptr || field->is_repeated() || field->message_type() != nullptr ? nullptr
                                                                                      : field;
}

}  // namespace

v1::SettingRole RowList::role() const { return field_->options().GetExtension(v1::setting).role(); }

int RowList::size() const { return owner_->GetReflection()->FieldSize(*owner_, field_); }

Message& RowList::operator[](int row) const {
  return *owner_->GetReflection()->MutableRepeatedMessage(owner_, field_, row);
}

std::vector<const Message*> RowList::rows() const {
  std::vector<const Message*> rows(size());
  for (int i = 0; i < size(); ++i) rows[i] = &(*this)[i];
  return rows;
}

std::unique_ptr<Message> RowList::NewRow() const { return NewMessage(type().full_name()); }

void RowList::Add(std::unique_ptr<Message> row) const {
  owner_->GetReflection()->AddAllocatedMessage(owner_, field_, row.release());
}

void RowList::Remove(int row) const {
  const google::protobuf::Reflection& reflection = *owner_->GetReflection();
  for (int i = row + 1; i < size(); ++i) reflection.SwapElements(owner_, field_, i - 1, i);
  reflection.RemoveLast(owner_, field_);
}

void RowList::Clear() const { owner_->GetReflection()->ClearField(owner_, field_); }

UnpackedSettings::UnpackedSettings(const v1::Settings& settings) : top_(settings) {
  top_.clear_sections();
  AddLists("", top_);
  for (const google::protobuf::Any& packed : settings.sections()) {
    if (auto section = Unpack(packed))
      sections_.emplace_back(SectionName(packed), std::move(section));
  }
  // The rule system's own lists come before those of its modules.
  for (const bool own : {true, false}) {
    for (const auto& [name, section] : sections_) {
      if ((name == settings.system()) == own) AddLists(name, *section);
    }
  }
}

void UnpackedSettings::AddLists(const std::string& section, Message& owner) {
  for (int i = 0; i < owner.GetDescriptor()->field_count(); ++i) {
    const FieldDescriptor& field = *owner.GetDescriptor()->field(i);
    const bool is_list = field.is_repeated() && field.message_type() != nullptr;
    if (is_list && (!section.empty() || field.number() == v1::Settings::kSeatsFieldNumber))
      lists_.emplace_back(section, owner, field);
  }
}

std::vector<RowList> UnpackedSettings::Tables() const {
  std::vector<RowList> tables = lists_;
  std::erase_if(tables, [](const RowList& list) { return list.role() == v1::SETTING_ROLE_RULES; });
  return tables;
}

const RowList* UnpackedSettings::List(const std::string& path) const {
  const auto found = std::ranges::find(lists_, path, &RowList::path);
  return found == lists_.end() ? nullptr : &*found;
}

Message* UnpackedSettings::Section(const std::string& name) const {
  for (const auto& [known, section] : sections_) {
    if (known == name) return section.get();
  }
  return nullptr;
}

v1::Settings UnpackedSettings::Packed() const {
  v1::Settings settings = top_;
  for (const auto& [name, section] : sections_) settings.add_sections()->PackFrom(*section);
  return settings;
}

std::string FieldText(const Message& row, const std::string& key) {
  const FieldDescriptor* field = PlainField(row, key);
  return field == nullptr ? "" : ValueOf(row, *field);
}

void SetFieldText(Message& row, const std::string& key, const std::string& text) {
  const FieldDescriptor* field = PlainField(row, key);
  if (field == nullptr) return;
  if (text.empty() || !SetValue(text, *field, row).ok())
    row.GetReflection()->ClearField(&row, field);
}

}  // namespace muster
