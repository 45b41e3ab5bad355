#include "cli/output/findings.h"

#include <algorithm>

#include "cli/input/file_answers.h"
#include "cli/output/json.h"
#include "text/english.h"

namespace muster::cli {
namespace {

const char* HintFor(const v1::Findings& findings) {
  const auto has = [&](const char* reason) {
    return std::ranges::count(findings.faults(), reason, &v1::FileFault::reason) > 0;
  };
  if (has("AMBIGUOUS_ENCODING")) return "again once mended, or with --encoding NAME";
  if (has("UNANSWERED")) return "again with those answers";
  if (has("MISSING_COLUMN") || has("UNKNOWN_COLUMN"))
    return "again once mended; `muster template` lists the columns of each table";
  return "again once mended";
}

}  // namespace

absl::Status ReportFindings(const v1::Findings& findings, Client& client) {
  const bool sound = findings.faults().empty();
  Output& asides = sound && !client.json() ? client.out() : client.err();
  for (const std::string& note : findings.notes()) asides.PrintWrapped({note + ".", Style::kDim});
  if (sound) return absl::OkStatus();

  for (const v1::FileFault& fault : findings.faults())
    client.err().PrintHanging("  ", fault.sentence());
  PrintOpenQuestions(findings, client.err());
  absl::Status refused = Invalid("BAD_FILE", Count(findings.faults_size(), "fault") +
                                                 " found, and nothing was imported")
                             .TryTyping(HintFor(findings));
  if (client.json()) {
    RETURN_IF_ERROR(client.PrintJson(
        JsonObject{{"refusal", ToJson(DetailOf(refused))}, {"findings", ToJson(findings)}}));
  }
  return refused;
}

}  // namespace muster::cli
