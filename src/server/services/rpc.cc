#include "server/services/rpc.h"

#include <grpcpp/impl/codegen/server_callback_handlers.h>
#include <grpcpp/support/method_handler.h>

#include <list>
#include <stdexcept>

#include "muster/v1/file_service.pb.h"
#include "server/limits/request_limits.h"
#include "server/services/status.h"

namespace muster::server {
namespace {

const google::protobuf::MethodDescriptor& MethodTaking(const google::protobuf::Descriptor& type) {
  for (int s = 0; s < type.file()->service_count(); ++s) {
    const google::protobuf::ServiceDescriptor& service = *type.file()->service(s);
    for (int m = 0; m < service.method_count(); ++m) {
      if (service.method(m)->input_type() == &type) return *service.method(m);
    }
  }
  throw std::logic_error("no RPC takes " + type.full_name());
}

Sender SenderOf(const grpc::ServerContextBase& call_context, GrpcListener& listener) {
  const std::optional<GrpcListener::ConnectionRef> connection =
      listener.FindConnection(call_context.peer(), /*keep_open=*/false);
  return {BearerToken(call_context), connection.has_value() ? connection->meter : nullptr};
}

}  // namespace

// It registers methods as generated code does.
class Routes::Service final : public grpc::Service {
 public:
  using Method = grpc::internal::RpcServiceMethod;

  // It takes `handler`.
  Method& Register(const google::protobuf::MethodDescriptor& method,
                   grpc::internal::MethodHandler* handler) {
    paths_.push_back("/" + method.service()->full_name() + "/" + method.name());
    auto* added = new Method(paths_.back().c_str(), Method::BIDI_STREAMING, handler);
    AddMethod(added);
    return *added;
  }

 private:
  std::list<std::string> paths_;
};

void Routes::AddPublic(const google::protobuf::Descriptor& request, Handler handler) {
  const auto run = [&listener = context_.listener, handler = std::move(handler)](
                       Service*, grpc::ServerContext* call_context, Exchange::ByteStream* stream) {
    return CatchExceptions([&] {
      Exchange call(SenderOf(*call_context, listener), *stream);
      return handler(call);
    });
  };
  const google::protobuf::MethodDescriptor& method = MethodTaking(request);
  Service& service = ServiceOf(method);
  service.Register(
      method, new grpc::internal::BidiStreamingHandler<Service, grpc::ByteBuffer, grpc::ByteBuffer>(
                  run, &service));
}

void Routes::Add(const google::protobuf::Descriptor& request, Handler handler) {
  AddPublic(request,
            [&token_limits = context_.token_limits, handler = std::move(handler)](Exchange& call) {
              const absl::Status admitted = call.sender().Admit(token_limits);
              return admitted.ok() ? handler(call) : admitted;
            });
}

void Routes::AddTransfer(const google::protobuf::Descriptor& request, Handler handler) {
  Add(request,
      [&token_limits = context_.token_limits,
       handler = std::move(handler)](Exchange& call) -> absl::Status {
        ASSIGN_OR_RETURN(const Permit permit, token_limits.transfers.Acquire(call.token()));
        return handler(call);
      });
}

void Routes::AddWatch() {
  const auto start = [&context = context_](grpc::CallbackServerContext* call_context) {
    return context.watches.Start(SenderOf(*call_context, context.listener));
  };
  const google::protobuf::MethodDescriptor& method = MethodTaking(*v1::WatchRequest::descriptor());
  ServiceOf(method)
      .Register(method,
                new grpc::internal::CallbackBidiHandler<grpc::ByteBuffer, grpc::ByteBuffer>(start))
      .SetServerApiType(Service::Method::ApiType::CALL_BACK);
}

std::vector<std::unique_ptr<grpc::Service>> Routes::TakeServices() && {
  std::vector<std::unique_ptr<grpc::Service>> services;
  services.reserve(services_.size());
  for (auto& [name, service] : services_) services.push_back(std::move(service));
  return services;
}

absl::StatusOr<Permit> Routes::PermitFor(const google::protobuf::Message& request, size_t bytes,
                                         TokenLimits& token_limits) {
  // A small zip file can hold a large roster.
  const bool unpacks = request.GetDescriptor() == v1::ReadRosterRequest::descriptor();
  if (bytes <= limits::kPlainRequestBytes && !unpacks) return Permit();
  return token_limits.large_requests.Acquire();
}

Routes::Service& Routes::ServiceOf(const google::protobuf::MethodDescriptor& method) {
  std::unique_ptr<grpc::Service>& service = services_[method.service()->full_name()];
  if (service == nullptr) service = std::make_unique<Service>();
  return static_cast<Service&>(*service);
}

}  // namespace muster::server
