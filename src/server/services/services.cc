#include "server/services/services.h"

#include <functional>

#include "formats/settings_file.h"
#include "muster/v1/server_service.pb.h"
#include "server/services/file_streams.h"
#include "server/services/rpc.h"

namespace muster::server {
namespace {

void AddCampaignService(Routes& routes) {
  const ServiceContext& context = routes.context();
  routes.AddUnary(std::cref(context.presets), &Presets::ListPresets);
  routes.AddUnary(std::cref(context.presets), &Presets::GetPreset);
  routes.AddUnary(std::cref(context.presets), &Presets::CreateCampaign);
  routes.AddUnary(std::cref(context.ledger), &Ledger::ListCampaigns);
  routes.AddInSession(&Session::GetCampaign);
  routes.AddInSession(&Session::CloseCampaign);
  routes.AddUnary<v1::GetSettingsRequest>(
      [&context](const std::string& token,
                 const v1::GetSettingsRequest& request) -> absl::StatusOr<v1::GetSettingsResponse> {
        ASSIGN_OR_RETURN(const Session session, context.ledger.Open(token, request.campaign()));
        ASSIGN_OR_RETURN(const v1::Settings settings, session.GetSettings(request));
        v1::GetSettingsResponse response;
        response.set_toml(WriteSettings(settings));
        return response;
      });
}

void AddMemberService(Routes& routes) {
  routes.AddInSession(&Session::Invite);
  routes.AddInSession(&Session::ListMembers);
  routes.AddInSession(&Session::Revoke);
  routes.AddInSession(&Session::Unseal);
  routes.AddInSession(&Session::ConfirmMembers);
}

void AddPlayService(Routes& routes) {
  routes.AddInSession(&Session::Submit);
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
  routes.AddInSession(&Session::Audit);
  routes.AddInSession(&Session::ReportDice);
  routes.AddInSession(&Session::RotateSeeds);
  routes.AddInSession(&Session::WithdrawAttachment);
  routes.AddInSession(&Session::FindRequest);
  routes.AddWatch();
  routes.AddTransfer(*v1::GetAttachmentRequest::descriptor(),
                     std::bind_front(SendAttachment, std::cref(routes.context())));
}

void AddCorrectionService(Routes& routes) {
  routes.AddInSession(&Session::Rewind);
  routes.AddInSession(&Session::Amend);
  routes.AddInSession(&Session::Adjust);
}

void AddDisputeService(Routes& routes) {
  routes.AddInSession(&Session::OpenDispute);
  routes.AddInSession(&Session::CommentOnDispute);
  routes.AddInSession(&Session::RuleOnDispute);
  routes.AddInSession(&Session::ListDisputes);
}

void AddArchiveService(Routes& routes) {
  const auto context = std::cref(routes.context());
  routes.AddInSession(&Session::Fork);
  routes.AddTransfer(*v1::ExportRequest::descriptor(), std::bind_front(SendExport, context));
  routes.AddTransfer(*v1::ImportRequest::descriptor(), std::bind_front(ReceiveImport, context));
}

void AddServerService(Routes& routes) {
  const ServiceContext& context = routes.context();
  routes.AddPublic(*v1::GetServerRequest::descriptor(), [&context](Exchange& call) {
    v1::GetServerResponse response;
    response.set_grpc_port(context.ports.grpc);
    response.set_web_port(context.ports.web);
    response.set_web_is_local(context.ports.web_is_local);
    return call.WriteLast(response);
  });
  // It needs no transfer permit, so that no one else can keep the owner from it.
  routes.Add(*v1::BackupRequest::descriptor(), [&context](Exchange& call) -> absl::Status {
    v1::BackupRequest request;
    RETURN_IF_ERROR(call.Read(request));
    return SendBackup(context.ledger, context.options, call.token(), call);
  });
}

}  // namespace

std::vector<std::unique_ptr<grpc::Service>> MakeServices(const ServiceContext& context) {
  Routes routes(context);
  for (const auto add :
       {AddCampaignService, AddMemberService, AddPlayService, AddLedgerService,
        AddCorrectionService, AddDisputeService, AddArchiveService, AddServerService,
        AddBulletinService, AddFileService, AddScenarioService}) {
    add(routes);
  }
  return std::move(routes).TakeServices();
}

}  // namespace muster::server
