// The columns of a CSV as the fields of a message, by reflection. A heading is a field's name, in
// any case, or a path to one in a group: `boons.0.text`.
#pragma once

#include <string>
#include <vector>

#include "base/file_report.h"
#include "formats/tables/csv_table.h"
#include "google/protobuf/message.h"

namespace muster {

struct FieldPath {
  std::string key;                                           // As SetArguments takes it.
  const google::protobuf::FieldDescriptor* field = nullptr;  // Null if there is no such field.
};

// The field of `type` that a heading spells, however deep.
FieldPath FieldHeaded(const std::string& heading, const google::protobuf::Descriptor& type);

// The names that a field's column goes by, its own first. A table of the view may call it another
// thing (`at` for `starts_at`), and so may a person (`side` for `seat`).
std::vector<std::string> NamesOf(const google::protobuf::FieldDescriptor& field);

// Whether a heading is one of those, or a path.
bool HeadsField(const std::string& heading, const google::protobuf::Descriptor& type);

// How many of its fields a table can have.
int ColumnCount(const google::protobuf::Descriptor& type);

// The headings of a template: each field, with as many of a group's rows as any of `rows` has.
std::vector<std::string> HeadingsFor(const google::protobuf::Descriptor& type,
                                     const std::vector<const google::protobuf::Message*>& rows);

// A CSV with those headings, which `Columns` reads back.
std::string WriteTable(const std::vector<std::string>& headings,
                       const std::vector<const google::protobuf::Message*>& rows);

class FieldColumns {
 public:
  // Takes from `csv` each column that is a field of `type`. `id_names` are more names for `id`.
  FieldColumns(const google::protobuf::Descriptor& type, const std::vector<std::string>& id_names,
               CsvTable& csv, FileReport& report);

  // Its index is -1 if the CSV has no column for `key`.
  Heading Of(const std::string& key) const;
  bool Has(const std::string& key) const { return Of(key).index >= 0; }

  // The fields that have no column.
  std::vector<std::string> Lacking() const;

  // Reports a fault unless the CSV has a column for `key`.
  bool Require(const std::string& key, FileReport& report) const;

  // Sets each field that has a column, and clears it if its cell is blank. Gives the keys of the
  // cells that are at fault, which it has reported.
  std::vector<std::string> Fill(const CsvRow& row, google::protobuf::Message& message,
                                FileReport& report) const;

 private:
  struct Column {
    FieldPath path;
    Heading heading;
  };

  const google::protobuf::Descriptor* type_;
  int header_row_;
  std::vector<Column> columns_;
};

}  // namespace muster
