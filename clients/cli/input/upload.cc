#include "cli/input/upload.h"

#include <algorithm>

#include "absl/strings/match.h"
#include "cli/files.h"
#include "cli/output/json.h"
#include "cli/output/text.h"

namespace muster::cli {

absl::StatusOr<v1::File> FileToSend(const std::string& path) {
  v1::File file;
  file.set_name(path == "-" ? "standard input" : MadeUtf8(path));
  ASSIGN_OR_RETURN(*file.mutable_content(), ReadFile(path));
  return file;
}

absl::Status Heed(const v1::Findings& findings, Client& client) {
  const bool sound = findings.faults().empty();
  Output& asides = sound && !client.json() ? client.out() : client.err();
  for (const std::string& note : findings.notes()) asides.Say({note + ".", Ink::kDim});
  if (sound) return absl::OkStatus();

  for (const v1::FileFault& fault : findings.faults()) client.err().Hang("  ", fault.sentence());
  const bool of_headings = std::ranges::any_of(findings.faults(), [](const v1::FileFault& fault) {
    return absl::StrContains(fault.sentence(), "there is no column headed") ||
           absl::StrContains(fault.sentence(), "has no such column");
  });
  absl::Status refused = Failure(
      absl::StatusCode::kInvalidArgument, "BAD_FILE",
      Counted(findings.faults_size(), "fault", "faults") + " found, and nothing was imported",
      of_headings ? "again once mended; `muster template` lists the columns of each table"
                  : "again once mended");
  if (client.json()) {
    RETURN_IF_ERROR(client.PrintJson(
        JsonObject({{"refusal", Json(RefusalOf(refused))}, {"findings", Json(findings)}})));
  }
  return refused;
}

}  // namespace muster::cli
