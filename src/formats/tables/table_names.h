// What the lists of the settings are called as tables, and which of them a file is.
#pragma once

#include <string>
#include <vector>

#include "base/file_report.h"
#include "formats/tables/csv_table.h"
#include "formats/tables/lists.h"

namespace muster {

// `routes`, `weather`, and `balances` for the opening reserves.
std::string TableName(const RowList& list);
bool IsBalances(const RowList& list);

// More headings for a list's `id`. Its rows are often headed by what they are: "Hex", "Territory".
std::vector<std::string> IdNames(const RowList& list);
bool HeadsColumn(const std::string& heading, const RowList& list);

// The list that `table` is, by what its sender says, or else its name, or else its headings. Null
// if that is not known, which is reported.
const RowList* ListFor(const v1::TableFile& table, const CsvTable& csv,
                       const std::vector<RowList>& lists, FileReport& report);

// What the sender says that it is. Empty if they do not say.
std::string TableSaid(const v1::TableFile& table);

// `answer` is the table that it is taken for, if any.
void AskWhichTable(const std::vector<RowList>& lists, const std::string& answer,
                   FileReport& report);

}  // namespace muster
