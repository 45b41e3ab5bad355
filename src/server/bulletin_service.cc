#include "muster/v1/bulletin_service.grpc.pb.h"
#include "server/service.h"

namespace muster::server {
namespace {

class BulletinService final : public ServiceOver<v1::BulletinService::Service> {
  using ServiceOver::ServiceOver;
};

}  // namespace

std::unique_ptr<grpc::Service> MakeBulletinService(const Backend& backend) {
  return std::make_unique<BulletinService>(backend);
}

}  // namespace muster::server
