#include "cli/commands/all.h"

namespace muster::cli {

Chapter ScenariosChapter() { return {"Scenarios", {}}; }

}  // namespace muster::cli
