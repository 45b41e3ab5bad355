#include "bench/rig/calls.h"

#include <grpcpp/create_channel.h>
#include <grpcpp/generic/generic_stub.h>

#include <deque>
#include <optional>

#include "absl/time/clock.h"
#include "bench/rig/child.h"

namespace muster::bench {
namespace {

// A client, with the one call that it has in flight.
struct AsyncClient {
  explicit AsyncClient(const std::shared_ptr<grpc::Channel>& channel) : stub(channel) {}

  void Send(const EncodedCall& call, grpc::CompletionQueue& queue) {
    since = Stopwatch();
    reader.reset();  // It lives in the last call's context.
    call.Prepare(context.emplace());
    reader = stub.PrepareUnaryCall(&*context, call.method, call.request, &queue);
    reader->StartCall();
    reader->Finish(&reply, &status, this);
  }

  absl::Status Outcome(const EncodedCall& call) const {
    if (status.ok()) return absl::OkStatus();
    return absl::InternalError(absl::StrCat(call.method, " failed: ", status.error_message()));
  }

  grpc::GenericStub stub;
  CallSequence::const_iterator next;
  CallSequence::const_iterator end;
  Stopwatch since;
  std::optional<grpc::ClientContext> context;
  std::unique_ptr<grpc::GenericClientAsyncResponseReader> reader;
  grpc::ByteBuffer reply;
  grpc::Status status;
};

AsyncClient& NextAnswered(grpc::CompletionQueue& queue) {
  void* tag = nullptr;
  bool ok = false;
  queue.Next(&tag, &ok);
  return *static_cast<AsyncClient*>(tag);
}

}  // namespace

EncodedCall::EncodedCall(std::string method, const std::string& token,
                         const google::protobuf::Message& request)
    : method(std::move(method)), authorization("Bearer " + token) {
  const grpc::Slice bytes(request.SerializeAsString());
  this->request = grpc::ByteBuffer(&bytes, 1);
}

void EncodedCall::Prepare(grpc::ClientContext& context) const {
  context.AddMetadata("authorization", authorization);
  context.set_deadline(absl::ToChronoTime(absl::Now() + kTimeLimit));
}

absl::StatusOr<std::shared_ptr<grpc::Channel>> Connect(const std::string& address) {
  grpc::ChannelArguments arguments;
  arguments.SetInt(GRPC_ARG_USE_LOCAL_SUBCHANNEL_POOL, 1);
  arguments.SetInt(GRPC_ARG_ENABLE_HTTP_PROXY, 0);
  arguments.SetInt(GRPC_ARG_ENABLE_RETRIES, 0);
  arguments.SetMaxReceiveMessageSize(-1);
  auto channel =
      grpc::CreateCustomChannel("ipv4:" + address, grpc::InsecureChannelCredentials(), arguments);
  if (!channel->WaitForConnected(absl::ToChronoTime(absl::Now() + absl::Minutes(1)))) {
    return absl::UnavailableError("cannot connect to " + address);
  }
  return channel;
}

absl::StatusOr<Timing> Drive(const std::string& address, const std::vector<CallSequence>& scripts) {
  grpc::CompletionQueue queue;
  std::deque<AsyncClient> clients;
  for (const CallSequence& script : scripts) {
    if (script.empty()) continue;
    ASSIGN_OR_RETURN(const auto channel, Connect(address));
    AsyncClient& client = clients.emplace_back(channel);
    client.next = script.begin();
    client.end = script.end();
  }

  Timing timing;
  absl::Status outcome;
  const Stopwatch stopwatch;
  for (AsyncClient& client : clients) client.Send(*client.next, queue);
  for (size_t busy = clients.size(); busy > 0;) {
    AsyncClient& client = NextAnswered(queue);
    timing.latencies.push_back(client.since.Seconds());
    outcome.Update(client.Outcome(*client.next));
    outcome.Update(CheckInterrupt());
    if (++client.next != client.end && outcome.ok()) {
      client.Send(*client.next, queue);
    } else {
      --busy;
    }
  }
  timing.seconds = stopwatch.Seconds();
  RETURN_IF_ERROR(outcome);
  return timing;
}

absl::Status Ask(const std::shared_ptr<grpc::Channel>& channel, const EncodedCall& call,
                 google::protobuf::Message& reply) {
  RETURN_IF_ERROR(CheckInterrupt());
  grpc::CompletionQueue queue;
  AsyncClient client(channel);
  client.Send(call, queue);
  RETURN_IF_ERROR(NextAnswered(queue).Outcome(call));
  return Decode(client.reply, reply);
}

absl::Status Decode(const grpc::ByteBuffer& bytes, google::protobuf::Message& message) {
  grpc::Slice whole;
  if (bytes.DumpToSingleSlice(&whole).ok() &&
      message.ParseFromArray(whole.begin(), static_cast<int>(whole.size()))) {
    return absl::OkStatus();
  }
  return absl::InternalError("the reply is not a " + message.GetTypeName());
}

}  // namespace muster::bench
