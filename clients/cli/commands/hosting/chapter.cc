#include "cli/commands/all.h"

namespace muster::cli {

Chapter HostingChapter() { return {"Hosting", {}}; }

}  // namespace muster::cli
