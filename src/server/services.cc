#include "server/services.h"

#include "muster/v1/archive_service.grpc.pb.h"
#include "muster/v1/campaign_service.grpc.pb.h"
#include "muster/v1/correction_service.grpc.pb.h"
#include "muster/v1/dispute_service.grpc.pb.h"
#include "muster/v1/ledger_service.grpc.pb.h"
#include "muster/v1/member_service.grpc.pb.h"
#include "muster/v1/play_service.grpc.pb.h"
#include "muster/v1/server_service.grpc.pb.h"
#include "server/service.h"
#include "server/transfers.h"

namespace muster::server {
namespace {

class CampaignService final : public ServiceOver<v1::CampaignService::Service> {
  using ServiceOver::ServiceOver;

  MUSTER_RPC(ListPresets, backend_.presets)
  MUSTER_RPC(GetPreset, backend_.presets)
  MUSTER_RPC(CreateCampaign, backend_.presets)
  MUSTER_RPC(ListCampaigns, backend_.ledger)
  MUSTER_RPC(GetSettings, backend_)
  MUSTER_SESSION_RPC(GetCampaign)
  MUSTER_SESSION_RPC(CloseCampaign)
};

class MemberService final : public ServiceOver<v1::MemberService::Service> {
  using ServiceOver::ServiceOver;

  MUSTER_SESSION_RPC(Invite)
  MUSTER_SESSION_RPC(ListMembers)
  MUSTER_SESSION_RPC(Revoke)
  MUSTER_SESSION_RPC(Unseal)
  MUSTER_SESSION_RPC(ConfirmMembers)
};

class PlayService final : public ServiceOver<v1::PlayService::Service> {
  using ServiceOver::ServiceOver;

  MUSTER_SESSION_RPC(Submit)
  MUSTER_SESSION_RPC(ListForms)
  MUSTER_SESSION_RPC(FillForm)
  MUSTER_SESSION_RPC(GetView)
  MUSTER_SESSION_RPC(GetDigest)
  MUSTER_SESSION_RPC(Compare)
};

class LedgerService final
    : public ServiceOver<v1::LedgerService::WithCallbackMethod_Watch<v1::LedgerService::Service>> {
  using ServiceOver::ServiceOver;

  MUSTER_SESSION_RPC(GetHead)
  MUSTER_SESSION_RPC(GetEntry)
  MUSTER_SESSION_RPC(ListEntries)
  MUSTER_SESSION_RPC(ListHashes)
  MUSTER_SESSION_RPC(ListBalances)
  MUSTER_SESSION_RPC(GetStatement)
  MUSTER_SESSION_RPC(Audit)
  MUSTER_SESSION_RPC(ReportDice)
  MUSTER_SESSION_RPC(RotateSeeds)
  MUSTER_SESSION_RPC(WithdrawAttachment)
  MUSTER_SESSION_RPC(FindRequest)

  grpc::ServerWriteReactor<v1::WatchResponse>* Watch(grpc::CallbackServerContext* context,
                                                     const v1::WatchRequest* request) override {
    return backend_.watches.Start(TokenOf(*context), *request);
  }

  grpc::Status GetAttachment(grpc::ServerContext* context, const v1::GetAttachmentRequest* request,
                             grpc::ServerWriter<v1::GetAttachmentResponse>* stream) override {
    return backend_.Transfer(*context, [&](const std::string& token) {
      return SendAttachment(backend_.ledger, token, *request, *stream);
    });
  }
};

class CorrectionService final : public ServiceOver<v1::CorrectionService::Service> {
  using ServiceOver::ServiceOver;

  MUSTER_SESSION_RPC(Rewind)
  MUSTER_SESSION_RPC(Amend)
  MUSTER_SESSION_RPC(Adjust)
};

class DisputeService final : public ServiceOver<v1::DisputeService::Service> {
  using ServiceOver::ServiceOver;

  MUSTER_SESSION_RPC(OpenDispute)
  MUSTER_SESSION_RPC(CommentOnDispute)
  MUSTER_SESSION_RPC(RuleOnDispute)
  MUSTER_SESSION_RPC(ListDisputes)
};

class ArchiveService final : public ServiceOver<v1::ArchiveService::Service> {
  using ServiceOver::ServiceOver;

  MUSTER_SESSION_RPC(Fork)

  grpc::Status Export(grpc::ServerContext* context, const v1::ExportRequest* request,
                      grpc::ServerWriter<v1::ExportResponse>* stream) override {
    return backend_.Transfer(*context, [&](const std::string& token) {
      return SendExport(backend_.ledger, token, *request, *stream);
    });
  }

  grpc::Status Import(grpc::ServerContext* context, grpc::ServerReader<v1::ImportRequest>* stream,
                      v1::ImportResponse* response) override {
    return backend_.Transfer(*context, [&](const std::string& token) -> absl::Status {
      ASSIGN_OR_RETURN(*response, ReceiveImport(backend_.ledger, token, *stream));
      return absl::OkStatus();
    });
  }
};

class ServerService final : public ServiceOver<v1::ServerService::Service> {
  using ServiceOver::ServiceOver;

  grpc::Status GetServer(grpc::ServerContext*, const v1::GetServerRequest*,
                         v1::GetServerResponse* response) override {
    response->set_grpc_port(backend_.ports.grpc);
    response->set_web_port(backend_.ports.web);
    response->set_web_is_local(backend_.ports.web_is_local);
    return grpc::Status::OK;
  }

  grpc::Status Backup(grpc::ServerContext* context, const v1::BackupRequest*,
                      grpc::ServerWriter<v1::BackupResponse>* stream) override {
    // It takes no place among the transfers, so that no one else can keep the owner from it.
    return Handle([&]() -> absl::Status {
      const std::string token = TokenOf(*context);
      RETURN_IF_ERROR(backend_.door.rate.Admit(token));
      return SendBackup(backend_.ledger, backend_.hosting, token, *stream);
    });
  }
};

template <typename... Services>
std::vector<std::unique_ptr<grpc::Service>> MakeEach(const Backend& backend) {
  std::vector<std::unique_ptr<grpc::Service>> services;
  (services.push_back(std::make_unique<Services>(backend)), ...);
  return services;
}

}  // namespace

std::vector<std::unique_ptr<grpc::Service>> MakeServices(const Ledger& ledger,
                                                         const Rulebook& rulebook, Watches& watches,
                                                         const Ports& ports, Door& door,
                                                         const Hosting& hosting) {
  const Backend backend{ledger, rulebook, Presets(ledger, rulebook), watches, ports, door, hosting};
  auto services =
      MakeEach<CampaignService, MemberService, PlayService, LedgerService, CorrectionService,
               DisputeService, ArchiveService, ServerService>(backend);
  for (const auto make : {MakeBulletinService, MakeFileService, MakeScenarioService}) {
    services.push_back(make(backend));
  }
  return services;
}

}  // namespace muster::server
