// gRPC's health and reflection services, behind the limits that every request has.
#include <list>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <utility>

#include "base/status.h"
#include "grpcpp/ext/proto_server_reflection_plugin.h"
#include "grpcpp/grpcpp.h"
#include "grpcpp/impl/codegen/client_unary_call.h"
#include "grpcpp/impl/codegen/proto_utils.h"
#include "grpcpp/support/method_handler.h"
#include "server/calls/status.h"
#include "server/limits/traffic_limits.h"
#include "server/services/routes.h"
#include "text/proto_names.h"

namespace muster::server {
namespace {

// Debian has no headers for the messages of either.
constexpr char kReflectionRequest[] = "grpc.reflection.v1alpha.ServerReflectionRequest";
constexpr char kReflectionResponse[] = "grpc.reflection.v1alpha.ServerReflectionResponse";
constexpr char kReflectionPath[] = "/grpc.reflection.v1alpha.ServerReflection/ServerReflectionInfo";
constexpr char kServing[] = "\x08\x01";
constexpr char kServiceUnknown[] = "\x08\x03";

// It has the names of some methods, and answers none of them.
class NamedService final : public grpc::Service {
 public:
  void Add(const google::protobuf::MethodDescriptor& method) {
    using Method = grpc::internal::RpcServiceMethod;
    paths_.push_back("/" + method.service()->full_name() + "/" + method.name());
    AddMethod(new Method(paths_.back().c_str(), Method::BIDI_STREAMING,
                         new grpc::internal::UnknownMethodHandler("")));
  }

 private:
  std::list<std::string> paths_;
};

// gRPC's reflection would parse whatever it was sent. So it runs on a server of its own, which has
// no port, and is handed each request that has been measured. That is started when it is first
// needed, since its threads would take turns with ours at reading every socket.
class Reflection {
 public:
  explicit Reflection(const Routes& routes) : routes_(routes) {}

  absl::StatusOr<std::string> Answer(Incoming& incoming) {
    using google::protobuf::MessageLite;
    std::call_once(started_, [this] { Start(); });
    const auto request = NewMessage(kReflectionRequest);
    const auto response = NewMessage(kReflectionResponse);
    RETURN_IF_ERROR(incoming.ParseInto(*request));
    grpc::ClientContext call_context;
    const grpc::Status status = grpc::internal::BlockingUnaryCall<MessageLite, MessageLite>(
        channel_.get(), {kReflectionPath, grpc::internal::RpcMethod::NORMAL_RPC}, &call_context,
        *request, response.get());
    if (status.ok()) return response->SerializeAsString();
    return absl::Status(static_cast<absl::StatusCode>(status.error_code()), status.error_message());
  }

 private:
  void Start() {
    grpc::reflection::InitProtoReflectionServerBuilderPlugin();
    grpc::ServerBuilder builder;
    for (const auto* method : routes_.methods()) services_[method->service()].Add(*method);
    for (auto& [descriptor, service] : services_) builder.RegisterService(&service);
    server_ = builder.BuildAndStart();
    channel_ = server_->InProcessChannel({});
  }

  const Routes& routes_;
  std::once_flag started_;
  std::map<const google::protobuf::ServiceDescriptor*, NamedService> services_;
  std::unique_ptr<grpc::Server> server_;
  std::shared_ptr<grpc::Channel> channel_;
};

void ReflectNext(Reflection& reflection, Scheduler& scheduler, const std::shared_ptr<Call>& call) {
  const auto written = [&, call](bool ok) {
    ok ? ReflectNext(reflection, scheduler, call) : call->End(CallerHasGone());
  };
  call->Read([&, call, written](std::optional<Incoming> incoming) {
    if (!incoming.has_value()) return call->End(absl::OkStatus());
    scheduler.Post(Authenticator::Stranger(call->PeerKey()),
                   [&, call, written, incoming]() mutable {
                     call->Run([&]() -> absl::Status {
                       ASSIGN_OR_RETURN(std::string response, reflection.Answer(*incoming));
                       call->Write(std::move(response), written);
                       return absl::OkStatus();
                     });
                   });
  });
}

// The server as a whole is the only service that has a health, and it has the empty name.
bool AsksOfTheServer(const Incoming& request) { return request.size <= 2; }

absl::Status CheckHealth(const std::shared_ptr<Call>& call) {
  call->Read([call](const std::optional<Incoming>& request) {
    if (!request.has_value()) return call->End(NoRequest());
    AsksOfTheServer(*request) ? call->ReplyBytes(kServing)
                              : call->End(absl::NotFoundError("no such service"));
  });
  return absl::OkStatus();
}

// Its health changes only as it stops, which ends the call.
absl::Status WatchHealth(const std::shared_ptr<Call>& call) {
  call->Read([call](const std::optional<Incoming>& request) {
    if (!request.has_value()) return call->End(NoRequest());
    call->Write(AsksOfTheServer(*request) ? kServing : kServiceUnknown, [](bool) {});
  });
  return absl::OkStatus();
}

// A stream that needs no token has no time limit, since grpcurl leaves one open for as long as it
// watches. When there are too many, one loses its connection.
Routes::Handler AmongPublicStreams(std::shared_ptr<ConnectionLimiter> open,
                                   Routes::Handler handler) {
  return [open = std::move(open), handler = std::move(handler)](const std::shared_ptr<Call>& call) {
    if (const auto& connection = call->connection()) {
      const auto slot =
          open->Acquire(connection->peer_key, [socket = connection->socket] { socket.Shutdown(); });
      if (slot.has_value())
        call->Keep({open.get(), [open, id = *slot](void*) { open->Release(id); }});
    }
    return handler(call);
  };
}

}  // namespace

void AddStandardServices(Routes& routes) {
  const auto open =
      std::make_shared<ConnectionLimiter>(limits::kPublicStreams, limits::kPublicStreams);
  const auto reflect = [reflection = std::make_shared<Reflection>(routes),
                        &scheduler =
                            routes.context().scheduler](const std::shared_ptr<Call>& call) {
    ReflectNext(*reflection, scheduler, call);
    return absl::OkStatus();
  };
  routes.AddStandard(kReflectionPath, AmongPublicStreams(open, reflect));
  routes.AddStandard("/grpc.health.v1.Health/Check", AmongPublicStreams(open, CheckHealth));
  routes.AddStandard("/grpc.health.v1.Health/Watch", AmongPublicStreams(open, WatchHealth));
}

}  // namespace muster::server
