#include "server/services.h"

#include "base/status.h"
#include "formats/settings_file.h"
#include "muster/v1/archive_service.grpc.pb.h"
#include "muster/v1/campaign_service.grpc.pb.h"
#include "muster/v1/correction_service.grpc.pb.h"
#include "muster/v1/dispute_service.grpc.pb.h"
#include "muster/v1/ledger_service.grpc.pb.h"
#include "muster/v1/member_service.grpc.pb.h"
#include "muster/v1/play_service.grpc.pb.h"
#include "muster/v1/server_service.grpc.pb.h"
#include "server/calls.h"
#include "server/presets.h"
#include "server/transfers.h"

namespace muster::server {
namespace {

// What the services call.
struct Backend {
  const Ledger& ledger;
  Presets presets;
  Watches& watches;
  const Ports& ports;

  template <typename Request, typename Result>
  absl::StatusOr<Result> InSession(absl::StatusOr<Result> (Session::*method)(const Request&) const,
                                   const std::string& token, const Request& request) const {
    ASSIGN_OR_RETURN(const Session session, ledger.Open(token, request.campaign()));
    return (session.*method)(request);
  }

  absl::StatusOr<v1::GetSettingsResponse> GetSettings(const std::string& token,
                                                      const v1::GetSettingsRequest& request) const {
    ASSIGN_OR_RETURN(const v1::Settings settings, InSession(&Session::GetSettings, token, request));
    v1::GetSettingsResponse response;
    response.set_toml(WriteSettings(settings));
    return response;
  }
};

template <typename Generated>
class ServiceOver : public Generated {
 public:
  explicit ServiceOver(const Backend& backend) : backend_(backend) {}

 protected:
  const Backend backend_;
};

// The RPC `Name`, which `result` answers from `token` and `request`.
#define MUSTER_RPC_FROM(Name, result)                                               \
  grpc::Status Name(grpc::ServerContext* context, const v1::Name##Request* request, \
                    v1::Name##Response* response) override {                        \
    const std::string token = TokenOf(*context);                                    \
    return Answer(*response, [&] { return result; });                               \
  }

// One that is the method of the same name of `handler`, or of the caller's Session.
#define MUSTER_RPC(Name, handler) MUSTER_RPC_FROM(Name, (handler).Name(token, *request))
#define MUSTER_SESSION_RPC(Name) \
  MUSTER_RPC_FROM(Name, backend_.InSession(&Session::Name, token, *request))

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

  grpc::ServerWriteReactor<v1::WatchResponse>* Watch(grpc::CallbackServerContext* context,
                                                     const v1::WatchRequest* request) override {
    return backend_.watches.Start(TokenOf(*context), *request);
  }

  grpc::Status GetAttachment(grpc::ServerContext* context, const v1::GetAttachmentRequest* request,
                             grpc::ServerWriter<v1::GetAttachmentResponse>* stream) override {
    return Handle(
        [&] { return SendAttachment(backend_.ledger, TokenOf(*context), *request, *stream); });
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
    return Handle(
        [&] { return SendExport(backend_.ledger, TokenOf(*context), *request, *stream); });
  }

  grpc::Status Import(grpc::ServerContext* context, grpc::ServerReader<v1::ImportRequest>* stream,
                      v1::ImportResponse* response) override {
    return Answer(*response,
                  [&] { return ReceiveImport(backend_.ledger, TokenOf(*context), *stream); });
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
};

#undef MUSTER_SESSION_RPC
#undef MUSTER_RPC
#undef MUSTER_RPC_FROM

template <typename... Services>
std::vector<std::unique_ptr<grpc::Service>> MakeEach(const Backend& backend) {
  std::vector<std::unique_ptr<grpc::Service>> services;
  (services.push_back(std::make_unique<Services>(backend)), ...);
  return services;
}

}  // namespace

std::vector<std::unique_ptr<grpc::Service>> MakeServices(const Ledger& ledger,
                                                         const Rulebook& rulebook, Watches& watches,
                                                         const Ports& ports) {
  return MakeEach<CampaignService, MemberService, PlayService, LedgerService, CorrectionService,
                  DisputeService, ArchiveService, ServerService>(
      {ledger, Presets(ledger, rulebook), watches, ports});
}

}  // namespace muster::server
