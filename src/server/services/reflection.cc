#include "server/services/reflection.h"

#include <grpcpp/ext/proto_server_reflection_plugin.h>
#include <grpcpp/grpcpp.h>
#include <grpcpp/impl/client_unary_call.h>

#include "base/arguments.h"
#include "base/status.h"
#include "server/services/rpc.h"

namespace muster::server {
namespace {

// Debian has no headers for its messages.
constexpr char kReflectionRequest[] = "grpc.reflection.v1alpha.ServerReflectionRequest";
constexpr char kReflectionResponse[] = "grpc.reflection.v1alpha.ServerReflectionResponse";
constexpr char kReflectionPath[] = "/grpc.reflection.v1alpha.ServerReflection/ServerReflectionInfo";

class WithoutReflection final : public grpc::ServerBuilderOption {
  void UpdateArguments(grpc::ChannelArguments*) override {}
  void UpdatePlugins(std::vector<std::unique_ptr<grpc::ServerBuilderPlugin>>* plugins) override {
    const std::string name = grpc::reflection::ProtoServerReflectionPlugin().name();
    std::erase_if(*plugins, [&](const auto& plugin) { return plugin->name() == name; });
  }
};

}  // namespace

Reflection::Reflection(const ServiceContext& context) : described_(MakeServices(context)) {
  grpc::ServerBuilder builder;
  for (const auto& service : described_) builder.RegisterService(service.get());
  server_ = builder.BuildAndStart();
  channel_ = server_->InProcessChannel({});

  Routes routes(context);
  routes.AddPublic(*NewMessage(kReflectionRequest)->GetDescriptor(),
                   [this](Exchange& call) { return Forward(call); });
  front_ = std::move(routes).TakeServices();
}

void Reflection::Install(grpc::ServerBuilder& builder) {
  builder.SetOption(std::make_unique<WithoutReflection>());
  for (const auto& service : front_) builder.RegisterService(service.get());
}

absl::Status Reflection::Forward(Exchange& call) const {
  using google::protobuf::MessageLite;
  const grpc::internal::RpcMethod method(kReflectionPath, grpc::internal::RpcMethod::NORMAL_RPC);
  const auto request = NewMessage(kReflectionRequest);
  const auto response = NewMessage(kReflectionResponse);
  while (true) {
    ASSIGN_OR_RETURN(const bool came, call.ReadNext(*request));
    if (!came) return absl::OkStatus();
    grpc::ClientContext call_context;
    const grpc::Status status = grpc::internal::BlockingUnaryCall<MessageLite, MessageLite>(
        channel_.get(), method, &call_context, *request, response.get());
    if (!status.ok()) {
      return {static_cast<absl::StatusCode>(status.error_code()), status.error_message()};
    }
    RETURN_IF_ERROR(call.Write(*response));
  }
}

}  // namespace muster::server
