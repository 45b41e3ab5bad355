#include "cli/commands/all.h"

namespace muster::cli {

Chapter FilesChapter() { return {"Rosters and spreadsheets", {}}; }

}  // namespace muster::cli
