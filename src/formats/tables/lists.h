// Settings as lists of rows, by reflection: the seats, and every repeated message of every section.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "google/protobuf/message.h"
#include "muster/v1/settings.pb.h"
#include "muster/v1/settings_schema.pb.h"

namespace muster {

// One such list. It points into the UnpackedSettings that gave it.
class RowList {
 public:
  using Message = google::protobuf::Message;

  RowList(std::string section, Message& owner, const google::protobuf::FieldDescriptor& field)
      : section_(std::move(section)), owner_(&owner), field_(&field) {}

  // Empty for the seats.
  const std::string& section() const { return section_; }
  const std::string& name() const { return field_->name(); }
  // `storm.routes`.
  std::string path() const { return section_.empty() ? name() : section_ + "." + name(); }
  const google::protobuf::Descriptor& type() const { return *field_->message_type(); }
  bool Has(const std::string& key) const { return type().FindFieldByName(key) != nullptr; }
  v1::SettingRole role() const;

  int size() const;
  Message& operator[](int row) const;
  std::vector<const Message*> rows() const;
  std::unique_ptr<Message> NewRow() const;
  void Add(std::unique_ptr<Message> row) const;
  void Remove(int row) const;
  void Clear() const;

 private:
  std::string section_;
  Message* owner_;
  const google::protobuf::FieldDescriptor* field_;
};

// Settings with their sections unpacked, to be changed.
class UnpackedSettings {
 public:
  explicit UnpackedSettings(const v1::Settings& settings);
  UnpackedSettings(const UnpackedSettings&) = delete;
  UnpackedSettings& operator=(const UnpackedSettings&) = delete;

  const std::vector<RowList>& lists() const { return lists_; }
  // Those that a CSV can hold. Rules are written only in a settings file.
  std::vector<RowList> Tables() const;
  // Null if there is none.
  const RowList* List(const std::string& path) const;
  google::protobuf::Message* Section(const std::string& name) const;

  v1::Settings Packed() const;

 private:
  void AddLists(const std::string& section, google::protobuf::Message& owner);

  v1::Settings top_;
  std::vector<std::pair<std::string, std::unique_ptr<google::protobuf::Message>>> sections_;
  std::vector<RowList> lists_;
};

// One plain field of a row or section, as text. Both pass over a field that it does not have.
std::string FieldText(const google::protobuf::Message& row, const std::string& key);
void SetFieldText(google::protobuf::Message& row, const std::string& key, const std::string& text);

}  // namespace muster
