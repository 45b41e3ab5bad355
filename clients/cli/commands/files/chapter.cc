#include "cli/commands/files/commands.h"
#include "cli/commands/registry.h"

namespace muster::cli {

Chapter FilesChapter() {
  return {"Rosters and spreadsheets",
          {
              {"roster import", MakeRosterImport, "File a roster from an army builder or a CSV"},
              {"roster show", MakeRosterShow, "Print an army's roster"},
              {"template", MakeTemplate, "Print a CSV to fill in, for any table that Muster reads"},
          }};
}

}  // namespace muster::cli
