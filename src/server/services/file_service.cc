#include <google/protobuf/io/zero_copy_stream_impl_lite.h>

#include "base/settings_file.h"
#include "formats/rosters/roster_file.h"
#include "formats/tables/new_campaign.h"
#include "formats/tables/settings_tables.h"
#include "formats/tables/turn_sheet.h"
#include "muster/v1/file_service.pb.h"
#include "server/limits/out_of_memory.h"
#include "server/limits/request_limits.h"
#include "server/limits/request_size.h"
#include "server/rules_check/rules_check.h"
#include "server/services/routes.h"

namespace muster::server {
namespace {

// A trial campaign's log, and its scripts.
constexpr size_t kMemoryToCheckRules = size_t{64} << 20;

class FileReaders {
 public:
  explicit FileReaders(const ServiceContext& context) : context_(context) {}

  absl::StatusOr<v1::ReadRosterResponse> ReadRoster(const std::string& token,
                                                    const v1::ReadRosterRequest& request) const {
    RETURN_IF_ERROR(context_.ledger.CheckToken(token));
    RETURN_IF_ERROR(CheckFreeMemory(limits::kRequestMemoryBytes));
    return muster::ReadRoster(request);
  }

  static absl::StatusOr<v1::ReadTurnSheetResponse> ReadTurnSheet(
      const Session& session, const v1::ReadTurnSheetRequest& request) {
    ASSIGN_OR_RETURN(const v1::Settings settings, session.GetSettings({}));
    const auto submit = [&](const v1::SubmitRequest& batch) -> absl::StatusOr<v1::SubmitResponse> {
      // A turn sheet has the same limits as the batch that it becomes.
      const std::string bytes = batch.SerializeAsString();
      google::protobuf::io::ArrayInputStream input(bytes.data(), static_cast<int>(bytes.size()));
      RETURN_IF_ERROR(CheckBinaryRequest(*v1::SubmitRequest::descriptor(), input, bytes.size()));
      return session.Submit(batch);
    };
    return muster::ReadTurnSheet(request, settings, submit);
  }

  absl::StatusOr<v1::ReadSettingsResponse> ReadSettings(
      const std::string& token, const v1::ReadSettingsRequest& request) const {
    RETURN_IF_ERROR(context_.ledger.CheckOwner(token, "set up a campaign"));
    v1::File toml = request.toml();
    if (!request.has_toml()) {
      ASSIGN_OR_RETURN(const Preset* preset, context_.presets.Find(request.preset()));
      toml.set_content(preset->toml);
    }
    return ReadNewCampaign(
        toml, request, context_.rulebook.presets(),
        [&](const v1::Settings& settings) { return context_.rulebook.Check(settings); });
  }

  absl::StatusOr<v1::CheckRulesResponse> CheckRules(const Call& call,
                                                    const v1::CheckRulesRequest& request) const {
    RETURN_IF_ERROR(MayCheckRules(call.token(), request.campaign()));
    ASSIGN_OR_RETURN(const Permit permit, context_.token_limits.rules_checks.Acquire(call.token()));
    RETURN_IF_ERROR(CheckFreeMemory(kMemoryToCheckRules));
    const auto deadline = std::chrono::steady_clock::now() + context_.options.check_time;
    return rules_check::CheckRules(request, context_.rulebook, [&] {
      return call.stop().stop_requested() || context_.stopping.stop_requested() ||
             std::chrono::steady_clock::now() >= deadline;
    });
  }

  absl::StatusOr<v1::GetTemplatesResponse> GetTemplates(
      const std::string& token, const v1::GetTemplatesRequest& request) const {
    ASSIGN_OR_RETURN(const v1::Settings settings, SettingsFor(token, request));
    v1::GetTemplatesResponse response;
    for (v1::Template& made : TemplatesOf(settings)) *response.add_templates() = std::move(made);
    *response.add_templates() = RosterTemplate();
    *response.add_templates() = TurnSheetTemplate(settings);
    return response;
  }

 private:
  absl::Status MayCheckRules(const std::string& token, const std::string& campaign) const {
    if (campaign.empty() && context_.ledger.CheckOwner(token, "check rules").ok())
      return absl::OkStatus();
    ASSIGN_OR_RETURN(const Session session, context_.ledger.Open(token, campaign));
    ASSIGN_OR_RETURN(const auto opened, session.GetCampaign({}));
    if (opened.caller().role() == v1::ROLE_REFEREE) return absl::OkStatus();
    return Forbid("REFEREE_ONLY", "only a referee may have the server check rules")
        .TryTyping("muster rules check FILE, which needs no server");
  }

  absl::StatusOr<v1::Settings> SettingsFor(const std::string& token,
                                           const v1::GetTemplatesRequest& request) const {
    if (request.preset().empty()) {
      ASSIGN_OR_RETURN(const Session session, context_.ledger.Open(token, request.campaign()));
      return session.GetSettings({});
    }
    RETURN_IF_ERROR(context_.ledger.CheckToken(token));
    ASSIGN_OR_RETURN(const Preset* preset, context_.presets.Find(request.preset()));
    return muster::ReadSettings(preset->toml, context_.rulebook.presets());
  }

  const ServiceContext& context_;
};

}  // namespace

void AddFileService(Routes& routes) {
  const FileReaders readers(routes.context());
  // A small zip file can hold a large roster.
  routes.AddUnary(readers, &FileReaders::ReadRoster, limits::kRequestMemoryBytes);
  routes.AddWithSession<v1::ReadTurnSheetRequest>(FileReaders::ReadTurnSheet);
  routes.AddUnary(readers, &FileReaders::ReadSettings);
  routes.AddUnary<v1::CheckRulesRequest>(std::bind_front(&FileReaders::CheckRules, readers));
  routes.AddUnary(readers, &FileReaders::GetTemplates);
}

}  // namespace muster::server
