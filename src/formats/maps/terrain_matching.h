// Matching the words of a Text Mapper map to a campaign's terrains.
#pragma once

#include <vector>

#include "base/file_report.h"
#include "formats/maps/text_mapper.h"
#include "formats/tables/csv_table.h"
#include "formats/tables/lists.h"

namespace muster {

// The map as a table for the list `hexes`, whose terrains are the rows of `terrains`. It asks about
// each word, and assumes an answer where it can. A hex takes the topmost of its words that means a
// terrain, so one that means none is a fault only if some hex has no other.
CsvTable TableOfMap(const std::vector<MappedHex>& map, const RowList& hexes,
                    const RowList& terrains, const FileAnswers& answers, FileReport& report);

}  // namespace muster
