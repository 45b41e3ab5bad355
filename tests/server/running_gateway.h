// A server with its gateway on, over the same ledger as RunningServer's.
#pragma once

#include "server/http_client.h"
#include "server/running_server.h"

namespace muster::server {

inline std::string Framed(const std::string& message) {
  std::string frame(1, '\0');
  for (const int shift : {24, 16, 8, 0}) frame += static_cast<char>(message.size() >> shift);
  return frame + message;
}

class RunningGateway : public RunningServer {
 protected:
  static constexpr char kPage[] =
      "<!doctype html><p>muster muster muster muster muster muster muster muster muster muster";
  static inline const gateway::StaticFile kFiles[] = {{"/index.html", kPage},
                                                      {"/parts/app.js", "go()"}};

  static std::string Bearer(const std::string& token = kOwner) {
    return "Authorization: Bearer " + token + "\r\n";
  }

  void Open(const gateway::HttpLimits& limits = {}) {
    const gateway::GatewayOptions web{.files = kFiles, .limits = limits};
    web_ = Server::Start(ledger_, rules::BuiltIn(), {}, web).value();
    port_ = web_->web_endpoint()->port;
  }

  void SetUp() override { Open(); }

  gateway::HttpResponse Post(const std::string& method, const std::string& type,
                             const std::string& body, const std::string& headers = Bearer()) const {
    return HttpClient(port_).Post(method, type, body, headers).Whole();
  }

  // Returns once the server has taken it up.
  std::unique_ptr<HttpClient> Watch(const std::string& token = kOwner) const {
    auto watch = std::make_unique<HttpClient>(port_);
    watch->Post("LedgerService/Watch", "connect+json", Framed(R"({"campaign":"war"})"),
                Bearer(token));
    EXPECT_TRUE(watch->Head().streams);
    return watch;
  }

  const std::string war_ = Create("war");
  std::unique_ptr<Server> web_;
  int port_ = 0;
};

}  // namespace muster::server
