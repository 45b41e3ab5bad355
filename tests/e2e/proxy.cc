#include "e2e/proxy.h"

#include <grpcpp/grpcpp.h>

#include <atomic>

#include "muster/v1/campaign_service.grpc.pb.h"
#include "muster/v1/ledger_service.grpc.pb.h"
#include "muster/v1/play_service.grpc.pb.h"

namespace muster::e2e {
namespace {

template <typename Api>
class Relay : public Api::Service {
 public:
  explicit Relay(const std::shared_ptr<grpc::Channel>& channel) : real_(channel) {}

 protected:
  template <typename Request, typename Reply>
  grpc::Status Pass(grpc::Status (Api::Stub::*method)(grpc::ClientContext*, const Request&, Reply*),
                    grpc::ServerContext* call, const Request* request, Reply* reply) {
    const grpc::string_ref token = call->client_metadata().find("authorization")->second;
    grpc::ClientContext onward;
    onward.AddMetadata("authorization", {token.begin(), token.end()});
    return (real_.*method)(&onward, *request, reply);
  }

 private:
  typename Api::Stub real_;
};

struct CampaignRelay : Relay<v1::CampaignService> {
  using Relay::Relay;

  grpc::Status GetCampaign(grpc::ServerContext* call, const v1::GetCampaignRequest* request,
                           v1::GetCampaignResponse* reply) override {
    return Pass(&v1::CampaignService::Stub::GetCampaign, call, request, reply);
  }
};

struct LedgerRelay : Relay<v1::LedgerService> {
  LedgerRelay(const std::shared_ptr<grpc::Channel>& real,
              std::function<void(v1::ShownEntry&)> rewrite)
      : Relay(real), rewrite(std::move(rewrite)) {}

  grpc::Status ListHashes(grpc::ServerContext* call, const v1::ListHashesRequest* request,
                          v1::ListHashesResponse* reply) override {
    return Pass(&v1::LedgerService::Stub::ListHashes, call, request, reply);
  }

  grpc::Status ListEntries(grpc::ServerContext* call, const v1::ListEntriesRequest* request,
                           v1::ListEntriesResponse* reply) override {
    grpc::Status status = Pass(&v1::LedgerService::Stub::ListEntries, call, request, reply);
    for (v1::ShownEntry& entry : *reply->mutable_entries()) rewrite(entry);
    return status;
  }

  std::function<void(v1::ShownEntry&)> rewrite;
};

struct PlayRelay : Relay<v1::PlayService> {
  PlayRelay(const std::shared_ptr<grpc::Channel>& real, const Meddling& meddling)
      : Relay(real), replies_to_lose(meddling.lost_replies), failure(meddling.storage_failure) {}

  grpc::Status Submit(grpc::ServerContext* call, const v1::SubmitRequest* request,
                      v1::SubmitResponse* reply) override {
    if (!failure.reason().empty()) {
      v1::StatusDetails details;
      details.add_details()->PackFrom(failure);
      return {grpc::StatusCode::UNAVAILABLE, failure.sentence(), details.SerializeAsString()};
    }
    grpc::Status status = Pass(&v1::PlayService::Stub::Submit, call, request, reply);
    if (replies_to_lose-- > 0) return {grpc::StatusCode::UNAVAILABLE, "the reply was lost"};
    return status;
  }

  std::atomic<int> replies_to_lose;
  v1::Refusal failure;
};

std::shared_ptr<grpc::Channel> DirectChannel(const std::string& address) {
  grpc::ChannelArguments arguments;
  arguments.SetInt(GRPC_ARG_ENABLE_HTTP_PROXY, 0);
  return grpc::CreateCustomChannel(address, grpc::InsecureChannelCredentials(), arguments);
}

}  // namespace

Proxy::Proxy(const std::string& real_address, Meddling meddling) {
  const std::shared_ptr<grpc::Channel> real = DirectChannel(real_address);
  relays_.push_back(std::make_unique<CampaignRelay>(real));
  relays_.push_back(std::make_unique<PlayRelay>(real, meddling));
  relays_.push_back(std::make_unique<LedgerRelay>(real, std::move(meddling.rewrite)));
  grpc::ServerBuilder builder;
  for (const auto& relay : relays_) builder.RegisterService(relay.get());
  int port = 0;
  builder.AddListeningPort("127.0.0.1:0", grpc::InsecureServerCredentials(), &port);
  server_ = builder.BuildAndStart();
  address_ = "127.0.0.1:" + std::to_string(port);
}

Proxy::~Proxy() { server_->Shutdown(); }

}  // namespace muster::e2e
