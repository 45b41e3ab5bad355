#include "server/grpc_client.h"

#include <chrono>
#include <filesystem>

#include "muster/refusal.h"

namespace muster::server {

std::vector<const google::protobuf::MethodDescriptor*> AllMethods() {
  std::vector<const google::protobuf::MethodDescriptor*> methods;
  for (const auto& path :
       std::filesystem::directory_iterator(MUSTER_SOURCE_DIR "/proto/muster/v1")) {
    const auto& file = *google::protobuf::DescriptorPool::generated_pool()->FindFileByName(
        "muster/v1/" + path.path().filename().string());
    for (int s = 0; s < file.service_count(); ++s) {
      for (int m = 0; m < file.service(s)->method_count(); ++m) {
        methods.push_back(file.service(s)->method(m));
      }
    }
  }
  return methods;
}

std::string PathOf(const google::protobuf::MethodDescriptor& method) {
  return "/" + method.service()->full_name() + "/" + method.name();
}

ClientCall::ClientCall(const std::shared_ptr<grpc::Channel>& channel, const std::string& path,
                       const std::string& token, const std::vector<std::string>& requests) {
  context_.set_deadline(std::chrono::system_clock::now() + std::chrono::minutes(1));
  if (!token.empty()) context_.AddMetadata("authorization", "Bearer " + token);
  stream_ = grpc::GenericStub(channel).PrepareCall(&context_, path, &queue_);
  stream_->StartCall(this);
  if (!Await() || requests.empty()) return;
  for (const std::string& request : requests) {
    if (!Write(request)) return;
  }
  stream_->WritesDone(this);
  Await();
}

ClientCall::~ClientCall() {
  if (finished_) return;
  context_.TryCancel();
  Finish().IgnoreError();
}

bool ClientCall::Write(const std::string& request) {
  const grpc::Slice bytes(request);
  stream_->Write(grpc::ByteBuffer(&bytes, 1), this);
  return Await();
}

void ClientCall::AwaitHeaders() {
  stream_->ReadInitialMetadata(this);
  Await();
}

std::optional<std::string> ClientCall::Read() {
  grpc::ByteBuffer buffer;
  grpc::Slice bytes;
  stream_->Read(&buffer, this);
  if (!Await() || !buffer.DumpToSingleSlice(&bytes).ok()) return std::nullopt;
  return std::string(bytes.begin(), bytes.end());
}

absl::Status ClientCall::Finish() {
  while (Read().has_value()) continue;
  grpc::Status status;
  stream_->Finish(&status, this);
  Await();
  finished_ = true;

  const auto code = static_cast<absl::StatusCode>(status.error_code());
  v1::StatusDetails details;
  v1::Refusal refusal;
  if (!details.ParseFromString(status.error_details()) || details.details_size() != 1 ||
      details.code() != status.error_code() || details.message() != status.error_message() ||
      !details.details(0).UnpackTo(&refusal)) {
    return {code, status.error_message()};
  }
  return Refusal(code, refusal.reason(), refusal.sentence())
      .Field(refusal.field())
      .Try(refusal.hint());
}

bool ClientCall::Await() {
  void* tag = nullptr;
  bool ok = false;
  return queue_.Next(&tag, &ok) && ok;
}

GrpcClient::GrpcClient(const std::string& address, const std::string& authority) {
  grpc::ChannelArguments arguments;
  arguments.SetInt(GRPC_ARG_ENABLE_HTTP_PROXY, 0);
  arguments.SetInt(GRPC_ARG_USE_LOCAL_SUBCHANNEL_POOL, 1);
  // The window then stays small, so a call that is not read soon stalls.
  arguments.SetInt(GRPC_ARG_HTTP2_BDP_PROBE, 0);
  channel_ = grpc::CreateCustomChannel(address,
                                       authority.empty()
                                           ? grpc::InsecureChannelCredentials()
                                           : grpc::SslCredentials({.pem_root_certs = authority}),
                                       arguments);
}

std::unique_ptr<ClientCall> GrpcClient::Start(const std::string& path, const std::string& token,
                                              const std::vector<std::string>& requests) const {
  return std::make_unique<ClientCall>(channel_, path, token, requests);
}

std::unique_ptr<ClientCall> GrpcClient::Start(const std::string& token,
                                              const google::protobuf::Message& request) const {
  static const auto methods = AllMethods();
  const auto* method = *std::ranges::find(methods, request.GetDescriptor(),
                                          &google::protobuf::MethodDescriptor::input_type);
  return Start(PathOf(*method), token, {request.SerializeAsString()});
}

}  // namespace muster::server
