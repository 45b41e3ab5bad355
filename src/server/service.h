// What a service is written with.
#pragma once

#include <memory>
#include <string>

#include "base/status.h"
#include "formats/settings_file.h"
#include "server/calls.h"
#include "server/presets.h"
#include "server/services.h"

namespace muster::server {

// What the services call.
struct Backend {
  const Ledger& ledger;
  const Rulebook& rulebook;
  Presets presets;
  Watches& watches;
  const Ports& ports;
  Door& door;
  const Hosting& hosting;

  // Handles a call that streams a file. It holds a thread for as long as its caller dawdles.
  grpc::Status Transfer(const grpc::ServerContext& context,
                        absl::FunctionRef<absl::Status(const std::string& token)> work) const {
    return Handle([&]() -> absl::Status {
      const std::string token = TokenOf(context);
      RETURN_IF_ERROR(door.rate.Admit(token));
      ASSIGN_OR_RETURN(const Places::Place place, door.transfers.Take(token));
      return work(token);
    });
  }

  template <typename Request, typename Result>
  absl::StatusOr<Result> InSession(absl::StatusOr<Result> (Session::*method)(const Request&) const,
                                   const std::string& token, const Request& request) const {
    ASSIGN_OR_RETURN(const Session session, ledger.Open(token, request.campaign()));
    return (session.*method)(request);
  }

  absl::StatusOr<v1::GetSettingsResponse> GetSettings(const std::string& token,
                                                      const v1::GetSettingsRequest& request) const {
    ASSIGN_OR_RETURN(const v1::Settings settings, InSession(&Session::GetSettings, token, request));
    v1::GetSettingsResponse response;
    response.set_toml(WriteSettings(settings));
    return response;
  }
};

template <typename Generated>
class ServiceOver : public Generated {
 public:
  explicit ServiceOver(const Backend& backend) : backend_(backend) {}

 protected:
  const Backend backend_;
};

// The RPC `Name`, which `result` answers from `token` and `request`.
#define MUSTER_RPC_FROM(Name, result)                                               \
  grpc::Status Name(grpc::ServerContext* context, const v1::Name##Request* request, \
                    v1::Name##Response* response) override {                        \
    const std::string token = TokenOf(*context);                                    \
    return Answer(                                                                  \
        *response, [&]() -> absl::StatusOr<v1::Name##Response> {                    \
          RETURN_IF_ERROR(backend_.door.rate.Admit(token));                         \
          return result;                                                            \
        });                                                                         \
  }

// One that is the method of the same name of `handler`, or of the caller's Session.
#define MUSTER_RPC(Name, handler) MUSTER_RPC_FROM(Name, (handler).Name(token, *request))
#define MUSTER_SESSION_RPC(Name) \
  MUSTER_RPC_FROM(Name, backend_.InSession(&Session::Name, token, *request))

// The services that have a file of their own.
std::unique_ptr<grpc::Service> MakeBulletinService(const Backend& backend);
std::unique_ptr<grpc::Service> MakeFileService(const Backend& backend);
std::unique_ptr<grpc::Service> MakeScenarioService(const Backend& backend);

}  // namespace muster::server
