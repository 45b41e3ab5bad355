#include "cli/output/findings.h"

#include <algorithm>

#include "cli/output/json.h"
#include "text/english.h"

namespace muster::cli {

absl::Status ReportFindings(const v1::Findings& findings, Client& client) {
  const bool sound = findings.faults().empty();
  Output& asides = sound && !client.json() ? client.out() : client.err();
  for (const std::string& note : findings.notes()) asides.PrintWrapped({note + ".", Style::kDim});
  if (sound) return absl::OkStatus();

  for (const v1::FileFault& fault : findings.faults())
    client.err().PrintHanging("  ", fault.sentence());
  const bool of_headings = std::ranges::any_of(findings.faults(), [](const v1::FileFault& fault) {
    return fault.reason() == "MISSING_COLUMN" || fault.reason() == "UNKNOWN_COLUMN";
  });
  absl::Status refused =
      Invalid("BAD_FILE",
              Count(findings.faults_size(), "fault") + " found, and nothing was imported")
          .Try(of_headings ? "again once mended; `muster template` lists the columns of each table"
                           : "again once mended");
  if (client.json()) {
    RETURN_IF_ERROR(client.PrintJson(
        JsonObject{{"refusal", ToJson(DetailOf(refused))}, {"findings", ToJson(findings)}}));
  }
  return refused;
}

}  // namespace muster::cli
