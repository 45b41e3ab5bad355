#include "cli/net/connection.h"

#include <grpc/support/log.h>
#include <grpcpp/create_channel.h>
#include <grpcpp/generic/generic_stub.h>
#include <grpcpp/impl/codegen/proto_utils.h>

#include <algorithm>
#include <chrono>

#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/time/clock.h"
#include "cli/net/credentials.h"
#include "crypto/crypto.h"
#include "text/unicode.h"

namespace muster::cli {
namespace {

namespace pb = google::protobuf;

// A server that has never answered is most likely not running, and the person should hear so soon.
// One that has answered is most likely restarting.
constexpr absl::Duration kRetryTimeAtFirst = absl::Seconds(3);
constexpr absl::Duration kRetryTimeOnceAnswered = absl::Seconds(15);
constexpr absl::Duration kRetryDelay = absl::Milliseconds(200);
constexpr std::chrono::minutes kCallDeadline{10};
constexpr int kConnectMs = 10'000;
constexpr int kKeepaliveMs = 30'000;
constexpr size_t kRequestIdBytes = 16;
constexpr size_t kChunkBytes = size_t{1} << 20;

const pb::MethodDescriptor& MethodFor(const pb::Message& request) {
  const pb::ServiceDescriptor& service = *request.GetDescriptor()->file()->service(0);
  for (int i = 0; i < service.method_count(); ++i) {
    if (service.method(i)->input_type() == request.GetDescriptor()) return *service.method(i);
  }
  std::abort();  // A command passed something that is not a request.
}

const pb::FieldDescriptor* FieldOf(const pb::Message& message, const std::string& name) {
  return message.GetDescriptor()->FindFieldByName(name);
}

// Both pass over a message that has no such field.
std::string GetField(const pb::Message& message, const std::string& name) {
  const pb::FieldDescriptor* field = FieldOf(message, name);
  return field == nullptr ? "" : message.GetReflection()->GetString(message, field);
}

void SetField(pb::Message& message, const std::string& name, absl::string_view value) {
  if (const pb::FieldDescriptor* field = FieldOf(message, name)) {
    message.GetReflection()->SetString(&message, field, std::string(value));
  }
}

std::unique_ptr<pb::Message> CopyOf(const pb::Message& message) {
  std::unique_ptr<pb::Message> copy(message.New());
  copy->CopyFrom(message);
  return copy;
}

bool Writes(const pb::Message& request) {
  const pb::FieldDescriptor* preview = FieldOf(request, "validate_only");
  return preview != nullptr && !request.GetReflection()->GetBool(request, preview);
}

// gRPC's message for a failed connection is very long; this is the part that a person can act on.
absl::Status ConnectionFailure(const ServerAddress& server, const std::string& message) {
  const std::string lower = absl::AsciiStrToLower(message);
  std::string cause = "does not answer";
  std::string hint = server.IsLoopback() && !server.tls
                         ? "tools/run to start a server here, or --server HOST:PORT"
                         : "again later, or asking the organiser whether it is running";
  if (absl::StrContains(lower, "dns resolution")) {
    cause = "is not a known host";
    hint = "--server HOST:PORT";
  } else if (absl::StrContains(lower, "handshake") || absl::StrContains(lower, "peer name")) {
    cause = "did not prove who it is over TLS";
    hint = HintForUnprovenServer(server);
  } else if (!server.tls && absl::StrContains(lower, "socket closed")) {
    cause = "closed the connection";
    hint = "again, or --tls if the server uses TLS";
  }
  return NotReached(absl::StrCat("the server at ", server.address, " ", cause), hint);
}

absl::Status FromGrpc(const grpc::Status& status, const ServerAddress& server) {
  const auto code = static_cast<absl::StatusCode>(status.error_code());
  v1::StatusDetails details;
  v1::Refusal refusal;
  if (details.ParseFromString(status.error_details()) && !details.details().empty() &&
      details.details(0).UnpackTo(&refusal)) {
    return Refusal(code, refusal);
  }
  // The client cancels no call that it waits for, so a cancellation is the server stopping.
  if (code == absl::StatusCode::kUnavailable || code == absl::StatusCode::kDeadlineExceeded ||
      code == absl::StatusCode::kCancelled) {
    return ConnectionFailure(server, status.error_message());
  }
  return {code, ValidUtf8(status.error_message())};
}

// Retrying for longer does not help with these.
bool IsOutOfDiskSpace(const absl::Status& status) {
  const std::string reason = DetailOf(status).reason();
  return reason == "DISK_FULL" || reason == "FILE_SIZE_LIMIT";
}

// The server's advice to repeat a request by its id is for programs: each run here has a new one.
constexpr char kAdviceToRepeat[] = "again with the same request id";

absl::Status WithOutcomeUnknown(const absl::Status& status) {
  v1::Refusal refusal = DetailOf(status);
  const size_t again = refusal.hint().find(kAdviceToRepeat);
  std::string remedy = refusal.hint().substr(0, again);
  if (again == std::string::npos && !remedy.empty()) remedy += ", then ";
  if (ExitCodeFor(status) == ExitCode::kNotReached) remedy.clear();
  refusal.set_sentence(refusal.sentence() + ", so the request may or may not have been written");
  refusal.set_hint(remedy + "muster log, before you repeat it");
  return Refusal(status.code(), refusal);
}

absl::Status WithoutRequestId(const absl::Status& status) {
  const std::string hint = DetailOf(status).hint();
  const size_t again = hint.find(kAdviceToRepeat);
  if (again == std::string::npos) return status;
  return Refusal(status).Try(hint.substr(0, again), "the same again");
}

}  // namespace

// One try at one call. On the wire every kind of call is a two-way stream, so one path serves all.
class ServerConnection::Attempt {
 public:
  Attempt(const std::shared_ptr<grpc::Channel>& channel, const LoginLink& link,
          const pb::MethodDescriptor& method)
      : stub_(channel), server_(link.server) {
    context_.AddMetadata("authorization", "Bearer " + link.token);
    if (!method.server_streaming() && !method.client_streaming()) {
      context_.set_deadline(std::chrono::system_clock::now() + kCallDeadline);
    }
    const std::string path = absl::StrCat("/", method.service()->full_name(), "/", method.name());
    stream_ = stub_.PrepareCall(&context_, path, &queue_);
  }

  absl::Status Run(const Message& request, const CallSpec& spec) {
    stream_->StartCall(this);
    const bool started = AwaitCompletion();
    if (started) Send(request, spec);
    absl::Status taken;
    while (started && taken.ok() && Receive(spec.reply)) {
      if (spec.take) taken = spec.take();
      streamed_ = spec.take != nullptr;
    }
    if (!taken.ok()) context_.TryCancel();
    grpc::Status status;
    stream_->Finish(&status, this);
    AwaitCompletion();
    return taken.ok() ? FromGrpc(status, server_) : taken;
  }

  // Whether part of a stream was handed over, which a second try would repeat.
  bool streamed() const { return streamed_; }

 private:
  bool AwaitCompletion() {
    void* tag = nullptr;
    bool ok = false;
    return queue_.Next(&tag, &ok) && ok;
  }

  // A write that fails says nothing of why; the call's status does.
  void Send(const Message& request, const CallSpec& spec) {
    stream_->Write(request, this);
    if (!AwaitCompletion()) return;
    const std::unique_ptr<Message> part(request.New());
    for (size_t sent = 0; sent < spec.content.size(); sent += kChunkBytes) {
      spec.progress(sent);
      SetField(*part, "chunk", spec.content.substr(sent, kChunkBytes));
      stream_->Write(*part, this);
      if (!AwaitCompletion()) return;
    }
    stream_->WritesDone(this);
    AwaitCompletion();
  }

  bool Receive(Message& reply) {
    stream_->Read(&reply, this);
    return AwaitCompletion();
  }

  grpc::TemplatedGenericStub<Message, Message> stub_;
  const ServerAddress& server_;
  grpc::CompletionQueue queue_;
  grpc::ClientContext context_;
  std::unique_ptr<grpc::ClientAsyncReaderWriter<Message, Message>> stream_;
  bool streamed_ = false;
};

absl::Status ServerConnection::OpenChannel() {
  gpr_set_log_function([](gpr_log_func_args*) {});  // Its failures come back as statuses too.
  grpc::ChannelArguments arguments;
  arguments.SetInt(GRPC_ARG_ENABLE_HTTP_PROXY, 0);
  arguments.SetInt(GRPC_ARG_KEEPALIVE_TIME_MS, kKeepaliveMs);
  arguments.SetInt(GRPC_ARG_HTTP2_MAX_PINGS_WITHOUT_DATA, 0);
  arguments.SetInt(GRPC_ARG_MIN_RECONNECT_BACKOFF_MS, kConnectMs);
  // So that a new channel dials at once, rather than share the back-off of the one that failed.
  arguments.SetInt(GRPC_ARG_USE_LOCAL_SUBCHANNEL_POOL, 1);
  arguments.SetMaxReceiveMessageSize(-1);
  ASSIGN_OR_RETURN(const auto credentials, CredentialsFor(link_.server));
  channel_ = grpc::CreateCustomChannel("dns:///" + link_.server.address, credentials, arguments);
  return absl::OkStatus();
}

absl::Status ServerConnection::CallWithRetries(const CallSpec& spec) {
  const std::unique_ptr<Message> request = CopyOf(spec.request);
  if (GetField(*request, "campaign").empty()) SetField(*request, "campaign", link_.campaign);
  if (GetField(*request, "request_id").empty()) {
    SetField(*request, "request_id", absl::BytesToHexString(RandomBytes(kRequestIdBytes)));
  }

  absl::Status status;
  const absl::Time began = absl::Now();
  absl::Time give_up = absl::InfiniteFuture();
  while (absl::Now() < give_up) {
    if (channel_ == nullptr) RETURN_IF_ERROR(OpenChannel());
    Attempt attempt(channel_, link_, MethodFor(*request));
    status = attempt.Run(*request, spec);
    // A script that outruns its token's rate is slowed down, not stopped.
    if (absl::IsResourceExhausted(status) && DetailOf(status).reason() == "TOO_FAST" && retries_ &&
        absl::Now() < began + kRetryTimeOnceAnswered) {
      absl::SleepFor(kRetryDelay);
      continue;
    }
    if (!absl::IsUnavailable(status)) {
      answered_ = true;
      wrote_ |= status.ok() && Writes(*request);
      return status;
    }
    channel_.reset();
    if (attempt.streamed() || !retries_) return status;
    const bool patient = answered_ && !IsOutOfDiskSpace(status);
    give_up =
        std::min(give_up, absl::Now() + (patient ? kRetryTimeOnceAnswered : kRetryTimeAtFirst));
    absl::SleepFor(kRetryDelay);
  }
  const bool reached = answered_ || ExitCodeFor(status) != ExitCode::kNotReached;
  return reached && Writes(*request) ? WithOutcomeUnknown(status) : WithoutRequestId(status);
}

absl::Status ServerConnection::CallForAllPages(const Message& request, Message& reply) {
  const std::unique_ptr<Message> next = CopyOf(request);
  const std::unique_ptr<Message> page(reply.New());
  do {
    RETURN_IF_ERROR(CallWithRetries({.request = *next, .reply = *page}));
    reply.MergeFrom(*page);
    SetField(*next, "page_token", GetField(*page, "next_page_token"));
  } while (!GetField(*next, "page_token").empty());
  return absl::OkStatus();
}

}  // namespace muster::cli
