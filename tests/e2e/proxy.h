// A server that passes calls on to the real one and meddles with the replies, to show what the
// client does when a server lies or a reply is lost.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "muster/v1/error.pb.h"
#include "muster/v1/log.pb.h"

namespace grpc {
class Server;
class Service;
}  // namespace grpc

namespace muster::e2e {

struct Meddling {
  // Changes each entry of the log on its way to the client.
  std::function<void(v1::ShownEntry&)> rewrite = [](v1::ShownEntry&) {};
  // How many commands are carried out but answered as if the server had gone away.
  int lost_replies = 0;
  // If it has a reason, every command is answered with it, as by a server whose storage has failed.
  v1::Refusal storage_failure;
};

class Proxy {
 public:
  Proxy(const std::string& real_address, Meddling meddling);
  ~Proxy();

  // On loopback.
  const std::string& address() const { return address_; }

 private:
  std::vector<std::unique_ptr<grpc::Service>> relays_;
  std::unique_ptr<grpc::Server> server_;
  std::string address_;
};

}  // namespace muster::e2e
