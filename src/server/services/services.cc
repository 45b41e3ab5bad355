#include "server/services/services.h"

#include <functional>

#include "base/settings_file.h"
#include "muster/v1/server_service.pb.h"
#include "server/admin/daily_backups.h"
#include "server/limits/request_limits.h"
#include "server/services/bulletin_reader.h"
#include "server/services/file_streams.h"
#include "server/services/routes.h"

namespace muster::server {
namespace {

// For a call that replays a whole log. It shares the log's bytes, but has indexes of its own.
constexpr size_t kMemoryToReplay = limits::kLogBytes / 2;

void AddCampaignService(Routes& routes) {
  const ServiceContext& context = routes.context();
  routes.AddUnary(std::cref(context.presets), &Presets::ListPresets);
  routes.AddUnary(std::cref(context.presets), &Presets::GetPreset);
  routes.AddUnary(std::cref(context.presets), &Presets::CreateCampaign);
  routes.AddUnary(std::cref(context.ledger), &Ledger::ListCampaigns);
  routes.AddInSession(&Session::GetCampaign);
  routes.AddInSession(&Session::PublishCampaign);
  routes.AddInSession(&Session::CloseCampaign);
  routes.AddUnary(std::cref(context.ledger), &Ledger::DeleteCampaign);
  routes.AddWithSession<v1::GetSettingsRequest>(
      [](const Session& session,
         const v1::GetSettingsRequest& request) -> absl::StatusOr<v1::GetSettingsResponse> {
        ASSIGN_OR_RETURN(const v1::Settings settings, session.GetSettings(request));
        v1::GetSettingsResponse response;
        response.set_toml(WriteSettings(settings));
        return response;
      });
}

void AddMemberService(Routes& routes) {
  routes.AddInSession(&Session::Invite);
  routes.AddUnary(std::cref(routes.context().ledger), &Ledger::AskForSeat);
  routes.AddInSession(&Session::Admit);
  routes.AddInSession(&Session::AllowBot);
  routes.AddInSession(&Session::ListMembers);
  routes.AddInSession(&Session::Revoke);
  routes.AddInSession(&Session::RenameMember);
  routes.AddInSession(&Session::RenameCampaign);
  routes.AddInSession(&Session::SetMapPicture);
  routes.AddInSession(&Session::Unseal);
  routes.AddInSession(&Session::ConfirmMembers);
}

void AddPlayService(Routes& routes) {
  AddSubmit(routes);
  AddSubmitStream(routes);
  routes.AddInSession(&Session::ListForms);
  routes.AddInSession(&Session::FillForm);
  routes.AddInSession(&Session::GetView);
  routes.AddInSession(&Session::GetDigest);
  routes.AddInSession(&Session::Compare);
}

void AddLedgerService(Routes& routes) {
  routes.AddInSession(&Session::GetHead);
  routes.AddInSession(&Session::GetEntry);
  routes.AddInSession(&Session::ListEntries);
  routes.AddInSession(&Session::ListHashes);
  routes.AddInSession(&Session::ListBalances);
  routes.AddInSession(&Session::GetStatement);
  routes.AddInSession(&Session::Audit, kMemoryToReplay);
  routes.AddInSession(&Session::ReportDice);
  routes.AddInSession(&Session::RotateSeeds);
  routes.AddInSession(&Session::WithdrawAttachment);
  routes.AddInSession(&Session::FindRequest);
  AddWatch(routes);
  routes.AddTransfer(*v1::GetAttachmentRequest::descriptor(),
                     std::bind_front(SendAttachment, std::cref(routes.context())));
}

void AddCorrectionService(Routes& routes) {
  routes.AddInSession(&Session::Rewind);
  routes.AddInSession(&Session::Amend, limits::kRequestMemoryBytes);
  routes.AddInSession(&Session::Adjust);
}

void AddDisputeService(Routes& routes) {
  routes.AddInSession(&Session::OpenDispute);
  routes.AddInSession(&Session::CommentOnDispute);
  routes.AddInSession(&Session::RuleOnDispute);
  routes.AddInSession(&Session::ListDisputes);
  routes.AddInSession(&Session::ListComments);
}

void AddArchiveService(Routes& routes) {
  const auto context = std::cref(routes.context());
  routes.AddInSession(&Session::Fork, kMemoryToReplay);
  routes.AddTransfer(*v1::ExportRequest::descriptor(), std::bind_front(SendExport, context));
  routes.AddTransfer(*v1::ImportRequest::descriptor(), std::bind_front(ReceiveImport, context));
}

void AddBulletinService(Routes& routes) {
  // It holds all of a turn's entries.
  routes.AddWithSession<v1::GetBulletinRequest>(ReadBulletin, kMemoryToReplay);
}

void AddServerService(Routes& routes) {
  const ServiceContext& context = routes.context();
  routes.AddPublic(*v1::GetServerRequest::descriptor(),
                   [&context](const std::shared_ptr<Call>& call) {
                     v1::GetServerResponse response;
                     response.set_grpc_port(context.ports.grpc);
                     response.set_web_port(context.ports.web);
                     response.set_web_is_local(context.ports.web_is_local);
                     response.set_grpc_is_local(context.ports.grpc_is_local);
                     response.set_public_url(context.options.public_url);
                     response.set_pin(context.options.pin);
                     call->Reply(response);
                     return absl::OkStatus();
                   });
  routes.AddUnary<v1::GetDailyBackupsRequest>(
      [&context](const Call& call, const auto&) -> absl::StatusOr<v1::GetDailyBackupsResponse> {
        RETURN_IF_ERROR(context.ledger.CheckOwner(call.token(), "ask about the backups"));
        const DailyBackups* backups = context.options.daily_backups;
        return backups == nullptr ? v1::GetDailyBackupsResponse() : backups->Report();
      });
  routes.AddTransfer(*v1::BackupRequest::descriptor(), [&context](Exchange& call) -> absl::Status {
    v1::BackupRequest request;
    RETURN_IF_ERROR(call.Read(request));
    return SendBackup(context.ledger, context.options, call.token(), call);
  });
}

}  // namespace

void AddServices(Routes& routes) {
  for (const auto add : {AddCampaignService, AddMemberService, AddPlayService, AddLedgerService,
                         AddCorrectionService, AddDisputeService, AddArchiveService,
                         AddServerService, AddBulletinService, AddFileService,
                         AddNotificationService, AddScenarioService, AddStandardServices}) {
    add(routes);
  }
}

}  // namespace muster::server
