#include "muster/v1/file_service.grpc.pb.h"
#include "server/service.h"

namespace muster::server {
namespace {

class FileService final : public ServiceOver<v1::FileService::Service> {
  using ServiceOver::ServiceOver;
};

}  // namespace

std::unique_ptr<grpc::Service> MakeFileService(const Backend& backend) {
  return std::make_unique<FileService>(backend);
}

}  // namespace muster::server
