#include "server/rules_check/rules_check.h"

#include <algorithm>
#include <array>

#include "base/file_report.h"
#include "base/settings_file.h"
#include "base/status.h"
#include "formats/tables/new_campaign.h"
#include "muster/refusal.h"
#include "server/limits/traffic_limits.h"
#include "server/rules_check/examples.h"
#include "server/rules_check/problems.h"
#include "server/rules_check/script_errors.h"
#include "server/rules_check/season.h"
#include "text/english.h"

namespace muster::server::rules_check {
namespace {

// Reports a file that makes no campaign, or only one whose set-up has failed half way.
std::unique_ptr<TrialCampaign> SetUp(const RulesFile& file, FileReport report) {
  absl::StatusOr<std::unique_ptr<TrialCampaign>> campaign = TrialCampaign::Create(file);
  const v1::Refusal refusal = DetailOf(campaign.status());
  for (const ScriptError& error :
       campaign.ok() ? ScriptErrorsIn((*campaign)->opening()) : ScriptErrorsIn(refusal))
    report.AtLine(error.line,
                  Invalid(kScriptErrorReason, "the campaign cannot be set up: ", error.cause));
  if (!campaign.ok() && !report.failed())
    report.AtLine(LinesSetting({refusal.field()}, file.text).front(), campaign.status());
  return report.failed() ? nullptr : *std::move(campaign);
}

absl::Status PlayExamples(const RulesFile& file, v1::CheckRulesResponse& response) {
  for (int index = 0; index < file.settings.examples_size() && !file.should_stop(); ++index) {
    const auto problem = PlayExample(file, index);
    if (absl::IsCancelled(problem.status())) break;
    RETURN_IF_ERROR(problem.status());
    if (problem->has_value()) *response.add_problems() = **problem;
    response.set_examples(index + 1);
  }
  return absl::OkStatus();
}

absl::Status PlaySeasons(const RulesFile& file, int seasons, int64_t seed,
                         v1::CheckRulesResponse& response) {
  constexpr std::array kPlayers = {4, 4, 3, 4, 5, 4, 2, 4, 4, 4};
  constexpr int kEnoughSeats = 4;
  Sightings sightings;
  for (int number = 1; number <= seasons && !file.should_stop(); ++number) {
    const SeasonPlan plan = {.seed = static_cast<uint64_t>(seed) * limits::kCheckSeasons + number,
                             .players = file.settings.seats_size() >= kEnoughSeats
                                            ? 0
                                            : kPlayers[(number - 1) % kPlayers.size()]};
    ASSIGN_OR_RETURN(const SeasonResult result, PlaySeason(file, plan, sightings));
    response.set_seasons(number);
    response.set_seasons_ended(response.seasons_ended() + (result.ended ? 1 : 0));
    response.set_commands(response.commands() + result.commands);
  }
  ReportSightings(file, sightings, response);
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<v1::CheckRulesResponse> CheckRules(const v1::CheckRulesRequest& request,
                                                  const Rulebook& rulebook,
                                                  const std::function<bool()>& should_stop) {
  const int seasons = request.has_seasons() ? request.seasons() : limits::kDefaultCheckSeasons;
  if (seasons < 0 || seasons > limits::kCheckSeasons) {
    return Invalid("OUT_OF_RANGE", "a check plays from 0 to ", Grouped(limits::kCheckSeasons),
                   " seasons")
        .Field("seasons");
  }
  bool stopped = false;
  RulesFile file{.rulebook = rulebook,
                 .should_stop = [&] { return stopped = stopped || should_stop(); }};
  v1::ReadSettingsRequest reading;
  v1::File& toml = *reading.mutable_toml() = request.file();
  if (toml.name().empty()) toml.set_name("the file");  // With none, faults would have no lines.
  const auto check = [&](const v1::Settings& settings) { return rulebook.Check(settings); };
  ASSIGN_OR_RETURN(auto read,
                   ReadNewCampaign(toml, reading, rulebook.presets(), check, &file.settings));
  file.text = read.source();

  v1::CheckRulesResponse response;
  v1::Findings& findings = *response.mutable_findings() = read.findings();
  if (!findings.faults().empty()) return response;
  const std::unique_ptr<TrialCampaign> campaign = SetUp(file, {toml.name(), findings});
  if (campaign == nullptr) return response;
  ASSIGN_OR_RETURN(const v1::View opening, campaign->View());

  RETURN_IF_ERROR(PlayExamples(file, response));
  if (opening.open_play()) {
    RETURN_IF_ERROR(PlaySeasons(file, seasons, request.seed(), response));
  } else if (seasons > 0) {
    findings.add_notes("Random seasons are played only for a club's own rules");
  }
  if (stopped) {
    findings.add_notes(
        "The check ran out of time, and tells only of what it had played. On your own machine, "
        "muster rules check has no time limit");
  }
  auto& problems = *response.mutable_problems();
  std::stable_sort(problems.pointer_begin(), problems.pointer_end(),
                   [](const auto* a, const auto* b) {
                     return std::pair(a->kind(), a->line()) < std::pair(b->kind(), b->line());
                   });
  return response;
}

}  // namespace muster::server::rules_check
