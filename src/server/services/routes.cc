#include "server/services/routes.h"

#include <algorithm>
#include <stdexcept>

#include "muster/v1/server_service.pb.h"
#include "server/calls/public_reads.h"
#include "server/limits/out_of_memory.h"
#include "server/limits/request_limits.h"

namespace muster::server {
namespace {

// Those who have no token take turns by address, and all together take one campaign's.
Client PublicClient(const std::string& peer) { return {"/public", peer}; }

}  // namespace

size_t MemoryForRequest(size_t request_bytes) {
  constexpr size_t kLeast = size_t{32} << 20;
  constexpr size_t kTimesItsBytes = 8;
  if (request_bytes <= limits::kPlainRequestBytes) return 0;
  return std::min(kLeast + kTimesItsBytes * request_bytes, limits::kRequestMemoryBytes);
}

const google::protobuf::MethodDescriptor& Routes::MethodTaking(
    const google::protobuf::Descriptor& type) {
  for (int s = 0; s < type.file()->service_count(); ++s) {
    const google::protobuf::ServiceDescriptor& service = *type.file()->service(s);
    for (int m = 0; m < service.method_count(); ++m) {
      if (service.method(m)->input_type() == &type) return *service.method(m);
    }
  }
  throw std::logic_error("no RPC takes " + type.full_name());
}

void Routes::Dispatch(const std::shared_ptr<Call>& call) const {
  call->Run([&] {
    const auto found = routes_.find(call->path());
    const Route* route = found == routes_.end() ? nullptr : &found->second;
    const bool is_api = route != nullptr && route->method != nullptr;
    call->Connect(/*keep_open=*/is_api);
    if (is_api) call->Record(route->method->name(), context_.options.metrics);
    return route == nullptr ? absl::UnimplementedError("there is no such method")
                            : route->handler(call);
  });
}

void Routes::Register(const google::protobuf::MethodDescriptor& method, Handler handler) {
  routes_["/" + method.service()->full_name() + "/" + method.name()] = {&method,
                                                                        std::move(handler)};
  methods_.push_back(&method);
}

void Routes::AddStandard(const std::string& path, Handler handler) {
  routes_[path] = {nullptr, std::move(handler)};
}

void Routes::AddPublic(const google::protobuf::Descriptor& request, Handler handler) {
  Register(MethodTaking(request), std::move(handler));
}

void Routes::Add(const google::protobuf::MethodDescriptor& method, StreamQuota& quota,
                 Handler handler) {
  using Admitted = std::function<absl::Status(const std::shared_ptr<Call>&, const Client&)>;
  const auto admitted = std::make_shared<const Admitted>(
      [&quota, handler = std::move(handler)](const std::shared_ptr<Call>& call,
                                             const Client& client) -> absl::Status {
        const bool is_public = IsPublicToken(call->token());
        call->Admit(is_public ? PublicClient(call->PeerKey()) : client);
        // All the public together has the quota of one token.
        ASSIGN_OR_RETURN(Permit permit, quota.Acquire(is_public ? PublicToken("") : call->token()));
        call->Keep(std::move(permit));
        return handler(call);
      });
  Register(
      method,
      [&context = context_, &method, admitted](const std::shared_ptr<Call>& call) -> absl::Status {
        const std::string& token = call->token();
        const std::string peer = call->PeerKey();
        RETURN_IF_ERROR(CheckPublicUse(token, method));
        RETURN_IF_ERROR(IsPublicToken(token) ? context.token_limits.strangers_rate.Admit(peer)
                                             : context.token_limits.rate.Admit(token));
        context.authenticator.Check(
            token, peer, [call, admitted](const absl::StatusOr<Client>& client) {
              call->Run([&] { return client.ok() ? (*admitted)(call, *client) : client.status(); });
            });
        return absl::OkStatus();
      });
}

void Routes::AddForStrangers(const google::protobuf::Descriptor& request, RequestHandler handler) {
  const auto answer = std::make_shared<const RequestHandler>(std::move(handler));
  AddPublic(
      request, [&context = context_, answer](const std::shared_ptr<Call>& call) -> absl::Status {
        RETURN_IF_ERROR(context.token_limits.strangers_rate.Admit(call->PeerKey()));
        ASSIGN_OR_RETURN(Permit permit, context.token_limits.calls.Acquire(PublicToken("")));
        call->Keep(std::move(permit));
        call->Read([&context, call, answer](std::optional<Incoming> incoming) {
          if (!incoming.has_value()) return call->End(NoRequest());
          context.scheduler.Post(PublicClient(call->PeerKey()), [call, answer, incoming]() mutable {
            call->Run([&] { return (*answer)(call, *incoming); });
          });
        });
        return absl::OkStatus();
      });
}

void Routes::AddOneRequest(const google::protobuf::Descriptor& request, RequestHandler handler,
                           size_t memory_bytes) {
  const auto answer = std::make_shared<const RequestHandler>(
      [&held_bytes = context_.token_limits.held_bytes, handler = std::move(handler)](
          const std::shared_ptr<Call>& call, Incoming& incoming) -> absl::Status {
        if (call->stop().stop_requested()) return CallerHasGone();
        incoming.held = nullptr;
        RETURN_IF_ERROR(held_bytes.Check(call->token()));
        if (MemoryForRequest(incoming.size) > 0) {
          RETURN_IF_ERROR(CheckFreeMemory(limits::kRequestMemoryBytes));
        }
        return handler(call, incoming);
      });
  const auto post = [&context = context_, answer, memory_bytes](const std::shared_ptr<Call>& call,
                                                                Incoming incoming) -> absl::Status {
    if (incoming.held != nullptr) {
      incoming.held = nullptr;
      RETURN_IF_ERROR(context.token_limits.held_bytes.Check(call->token(), incoming.size));
      incoming.held = context.token_limits.held_bytes.Hold(call->token(), incoming.size);
    }
    const size_t needed = std::max(memory_bytes, MemoryForRequest(incoming.size));
    auto task = [call, answer, incoming = std::move(incoming)]() mutable {
      call->Run([&] { return (*answer)(call, incoming); });
    };
    context.scheduler.Post(call->client(), std::move(task), needed);
    return absl::OkStatus();
  };
  Add(MethodTaking(request), context_.token_limits.calls,
      [post](const std::shared_ptr<Call>& call) {
        call->Read([call, post](std::optional<Incoming> incoming) {
          call->Run([&] { return incoming ? post(call, *std::move(incoming)) : NoRequest(); });
        });
        return absl::OkStatus();
      });
}

void Routes::AddTransfer(const google::protobuf::Descriptor& request, TransferHandler handler) {
  // No one else can keep the owner from a backup: it needs no permit, and takes turns of its own.
  const bool backup = &request == v1::BackupRequest::descriptor();
  TokenLimits& token_limits = context_.token_limits;
  const auto post = [&transfers = context_.transfers, backup,
                     handler = std::move(handler)](const std::shared_ptr<Call>& call) {
    Client client = call->client();
    if (backup && client.tenant.empty()) client.tenant = "/backups";
    transfers.Post(client, [call, handler] {
      call->Run([&]() -> absl::Status {
        Exchange exchange(*call);
        RETURN_IF_ERROR(handler(exchange));
        call->End(absl::OkStatus());
        return absl::OkStatus();
      });
    });
    return absl::OkStatus();
  };
  Add(MethodTaking(request), backup ? token_limits.calls : token_limits.transfers, post);
}

}  // namespace muster::server
