// HTTP on a bare socket, so that a test decides every byte and when it is read.
#pragma once

#include <optional>
#include <string>

#include "absl/strings/string_view.h"
#include "server/gateway/http.h"

namespace muster::server {

// One connection to a port on loopback. Each wait gives up after 20 seconds and fails the test.
class HttpClient {
 public:
  explicit HttpClient(int port);
  HttpClient(const HttpClient&) = delete;
  ~HttpClient();

  HttpClient& Send(absl::string_view bytes);
  // Each of `headers` ends with CR LF.
  HttpClient& Get(absl::string_view path, absl::string_view headers = "");
  HttpClient& Post(absl::string_view method, absl::string_view type, absl::string_view body,
                   absl::string_view headers = "");

  // The status is 0 if the server closes the connection instead.
  gateway::HttpResponse Head();
  // The next chunk of a reply that streams, or empty at its end.
  std::string Chunk();
  // The head and all the body.
  gateway::HttpResponse Whole();

 private:
  bool Fill();
  std::string Take(size_t bytes);
  std::string Line();

  int socket_;
  std::string input_;
};

}  // namespace muster::server
