// A roster as a spreadsheet: a row for each unit, and a column for any field of its listing.
#pragma once

#include <string>

#include "base/file_report.h"
#include "formats/rosters/listed_unit.h"

namespace muster {

bool HeadsRosterColumn(const std::string& heading);

// If the CSV has an `army` column with several armies, it takes the rows of `army`.
ArmyList UnitsOfCsv(const v1::File& file, const FileAnswers& answers, const Named& army,
                    FileReport& report);

}  // namespace muster
