// Which handler each call goes to, and the checks that come before it.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "base/status.h"
#include "google/protobuf/descriptor.h"
#include "muster/ledger.h"
#include "server/calls/call.h"
#include "server/calls/exchange.h"
#include "server/services/services.h"

namespace muster::server {

// The memory that a request of this size may take, for the scheduler. 0 for a small one.
size_t MemoryForRequest(size_t request_bytes);

// An RPC is known by the type of its request. Where two take one type, that means the first.
class Routes {
 public:
  // It must not block. It ends the call, or sees that it will be ended. If it fails, that ends it.
  using Handler = std::function<absl::Status(const std::shared_ptr<Call>&)>;
  // The same, but it runs in the caller's turn and may block.
  using RequestHandler = std::function<absl::Status(const std::shared_ptr<Call>&, Incoming&)>;
  // The call is ended with its result.
  using TransferHandler = std::function<absl::Status(Exchange&)>;

  // `context` must outlive it.
  explicit Routes(const ServiceContext& context) : context_(context) {}

  const ServiceContext& context() const { return context_; }
  // The RPCs of the API that have been added.
  const std::vector<const google::protobuf::MethodDescriptor*>& methods() const { return methods_; }

  void Dispatch(const std::shared_ptr<Call>& call) const;

  // For a service of gRPC's own, which anyone may call.
  void AddStandard(const std::string& path, Handler handler);
  // The handler runs for anyone.
  void AddPublic(const google::protobuf::Descriptor& request, Handler handler);
  // The same for an RPC that takes one message, and is limited by its caller's address.
  void AddForStrangers(const google::protobuf::Descriptor& request, RequestHandler handler);
  // The handler runs only for a live token, and the call counts against `quota`.
  void Add(const google::protobuf::MethodDescriptor& method, StreamQuota& quota, Handler handler);
  // The same for an RPC that takes one message. `memory_bytes` is for one that may take much memory
  // however small its request is.
  void AddOneRequest(const google::protobuf::Descriptor& request, RequestHandler handler,
                     size_t memory_bytes = 0);
  // The same for a call that streams a file. It holds a thread for as long as its caller takes.
  void AddTransfer(const google::protobuf::Descriptor& request, TransferHandler handler);

  // An RPC with one reply, which `answer` gives as a StatusOr from the call and the request.
  template <typename Request, typename Answer>
  void AddUnary(Answer answer, size_t memory_bytes = 0) {
    const auto handle = [answer](const std::shared_ptr<Call>& call,
                                 Incoming& incoming) -> absl::Status {
      Request request;
      RETURN_IF_ERROR(incoming.ParseInto(request));
      ASSIGN_OR_RETURN(const auto response, answer(*call, request));
      call->Reply(response);
      return absl::OkStatus();
    };
    AddOneRequest(*Request::descriptor(), handle, memory_bytes);
  }

  // One that is a method of `object`, which is copied: std::cref keeps a reference.
  template <typename Object, typename Class, typename Request, typename Result>
  void AddUnary(Object object, Result (Class::*method)(const std::string&, const Request&) const,
                size_t memory_bytes = 0) {
    const auto answer = [object, method](const Call& call, const Request& request) {
      return std::invoke(method, object, call.token(), request);
    };
    AddUnary<Request>(answer, memory_bytes);
  }

  // One that `answer` gives from the caller's Session and the request.
  template <typename Request, typename Answer>
  void AddWithSession(Answer answer, size_t memory_bytes = 0) {
    using Result = std::invoke_result_t<Answer, const Session&, const Request&>;
    const auto open = [&ledger = context_.ledger, answer](const Call& call,
                                                          const Request& request) -> Result {
      ASSIGN_OR_RETURN(const Session session,
                       ledger.Open(call.token(), request.campaign(), call.stop()));
      return std::invoke(answer, session, request);
    };
    AddUnary<Request>(open, memory_bytes);
  }

  // One that is a method of that Session.
  template <typename Request, typename Result>
  void AddInSession(Result (Session::*method)(const Request&) const, size_t memory_bytes = 0) {
    AddWithSession<Request>(method, memory_bytes);
  }

  static const google::protobuf::MethodDescriptor& MethodTaking(
      const google::protobuf::Descriptor& type);

 private:
  struct Route {
    const google::protobuf::MethodDescriptor* method = nullptr;  // Null unless it is the API's.
    Handler handler;
  };

  void Register(const google::protobuf::MethodDescriptor& method, Handler handler);

  const ServiceContext& context_;
  absl::flat_hash_map<std::string, Route> routes_;  // By path.
  std::vector<const google::protobuf::MethodDescriptor*> methods_;
};

// The services that have a file of their own.
void AddFileService(Routes& routes);
void AddNotificationService(Routes& routes);
void AddScenarioService(Routes& routes);
void AddStandardServices(Routes& routes);
void AddSubmit(Routes& routes);
void AddSubmitStream(Routes& routes);
void AddWatch(Routes& routes);

}  // namespace muster::server
