// Registering the handlers of RPCs.
#pragma once

#include <grpcpp/impl/service_type.h>

#include <functional>
#include <map>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "base/status.h"
#include "server/services/exchange.h"
#include "server/services/services.h"

namespace muster::server {

// Gathers the handlers of RPCs into gRPC's services. An RPC is known by the type of its request.
class Routes {
 public:
  using Handler = std::function<absl::Status(Exchange&)>;

  // The services that this makes use `context`, and not the Routes.
  explicit Routes(const ServiceContext& context) : context_(context) {}

  const ServiceContext& context() const { return context_; }

  // The handler runs for anyone.
  void AddPublic(const google::protobuf::Descriptor& request, Handler handler);
  // The handler runs only for a live token.
  void Add(const google::protobuf::Descriptor& request, Handler handler);
  // The same for a call that streams a file. It holds a thread for as long as its caller takes.
  void AddTransfer(const google::protobuf::Descriptor& request, Handler handler);
  void AddWatch();

  // An RPC with one reply, which `answer` gives as a StatusOr from the token and the request.
  template <typename Request, typename Answer>
  void AddUnary(Answer answer) {
    Add(*Request::descriptor(),
        [&token_limits = context_.token_limits, answer](Exchange& call) -> absl::Status {
          Request request;
          RETURN_IF_ERROR(call.Read(request));
          ASSIGN_OR_RETURN(Permit permit, PermitFor(request, call.request_bytes(), token_limits));
          ASSIGN_OR_RETURN(const auto response, answer(call.token(), request));
          permit.reset();
          return call.WriteLast(response);
        });
  }

  // One that is a method of `object`, which is copied: std::cref keeps a reference.
  template <typename Object, typename Class, typename Request, typename Result>
  void AddUnary(Object object, Result (Class::*method)(const std::string&, const Request&) const) {
    AddUnary<Request>(std::bind_front(method, std::move(object)));
  }

  // One that is a method of the caller's Session.
  template <typename Request, typename Result>
  void AddInSession(Result (Session::*method)(const Request&) const) {
    AddUnary<Request>([&ledger = context_.ledger, method](const std::string& token,
                                                          const Request& request) -> Result {
      ASSIGN_OR_RETURN(const Session session, ledger.Open(token, request.campaign()));
      return (session.*method)(request);
    });
  }

  std::vector<std::unique_ptr<grpc::Service>> TakeServices() &&;

 private:
  class Service;

  // Waits for its turn if the request is a large one, and otherwise gives null.
  static absl::StatusOr<Permit> PermitFor(const google::protobuf::Message& request, size_t bytes,
                                          TokenLimits& token_limits);
  Service& ServiceOf(const google::protobuf::MethodDescriptor& method);

  const ServiceContext& context_;
  std::map<std::string, std::unique_ptr<grpc::Service>> services_;
};

// The services that have a file of their own.
void AddBulletinService(Routes& routes);
void AddFileService(Routes& routes);
void AddScenarioService(Routes& routes);

}  // namespace muster::server
