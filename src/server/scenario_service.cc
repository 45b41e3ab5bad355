#include "muster/v1/scenario_service.grpc.pb.h"
#include "server/service.h"

namespace muster::server {
namespace {

class ScenarioService final : public ServiceOver<v1::ScenarioService::Service> {
  using ServiceOver::ServiceOver;
};

}  // namespace

std::unique_ptr<grpc::Service> MakeScenarioService(const Backend& backend) {
  return std::make_unique<ScenarioService>(backend);
}

}  // namespace muster::server
