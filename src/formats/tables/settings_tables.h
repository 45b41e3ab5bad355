// The lists of a campaign's settings as CSV tables. Any list of rows in any section is one, with a
// column for each field, but for rules and scripts.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "base/file_report.h"
#include "formats/tables/columns.h"
#include "formats/tables/csv_table.h"
#include "formats/tables/lists.h"
#include "formats/tables/validation.h"

namespace muster {

// Each list as a table, with the rows that it has.
std::vector<v1::Template> TemplatesOf(const v1::Settings& settings);

// Lays tables over settings. A table replaces its list, but a row whose id the list has already
// keeps the fields that the table has no column for.
class SettingsTables {
 public:
  // The sections named in `off` are those of modules that are not on.
  SettingsTables(const v1::Settings& settings, std::set<std::string> off, v1::Findings& findings)
      : unpacked_(settings), off_(std::move(off)), findings_(findings) {}

  void Read(const google::protobuf::RepeatedPtrField<v1::TableFile>& tables);

  // Whether every table matched a list and had the columns that it needs. If not, the rules' check
  // would mean nothing.
  bool whole() const { return whole_; }
  v1::Settings settings() const { return unpacked_.Packed(); }

  // Gives conquest's countries the homes that a table of hexes implies. The rules have passed
  // `settings`, so that every name in them is an id.
  void SettleHomes(v1::Settings& settings);

  // Reports a fault at its cell. False if its list came from no table.
  bool ReportFault(const SettingFault& fault);

 private:
  // The table that a list came from.
  struct Source {
    FileReport report;
    FieldColumns columns;
    FileAnswers answers;
    std::vector<int> rows;  // The CSV's row number for each row of the list.
    std::set<std::pair<int, std::string>> reported;
  };
  // A row of the balances that is an army's.
  struct ArmyBalance {
    FileReport report;
    int row;
    Heading account;
    std::string army;
    std::string points;
  };

  // Each is false if a list could not be read at all.
  bool ReadFile(const v1::TableFile& table);
  bool ReadMap(const std::string& text, const FileAnswers& answers, FileReport& report);
  bool ReadReservesBeside(CsvTable& csv, FileReport& report);
  bool ReadTable(CsvTable& csv, const RowList& list, const FileAnswers& answers,
                 FileReport& report);
  // The list with that role, unless it came from a table. Null if there is none.
  const RowList* NotGiven(v1::SettingRole role) const;
  void TakeReservesBeside(CsvTable& csv, const RowList& list, FileReport& report);
  void ReadRows(const CsvTable& csv, const RowList& list, Source& source);
  void SetArmyBalance(ArmyBalance& balance);
  void NameFirstArmy(google::protobuf::Message& army) const;

  UnpackedSettings unpacked_;
  const std::vector<RowList> tables_ = unpacked_.Tables();
  std::set<std::string> off_;
  v1::Findings& findings_;
  std::map<std::string, Source> sources_;  // By the path of the list.
  std::vector<ArmyBalance> army_balances_;
  // A column of a sheet of countries, as a table of balances.
  std::optional<std::pair<CsvTable, FileReport>> reserves_beside_;
  // The rows of the armies that a conquest gave its countries, and so are in no settings.
  std::vector<int> first_armies_;
  bool whole_ = true;
};

}  // namespace muster
