#include "cli/commands/hosting/backup.h"
#include "cli/commands/registry.h"

namespace muster::cli {

Chapter HostingChapter() {
  return {"Hosting", {{"backup", MakeBackup, "Copy the whole server, while it runs"}}};
}

}  // namespace muster::cli
