// The files of the browser client.
#pragma once

#include <map>
#include <span>
#include <string>

#include "absl/strings/string_view.h"
#include "server/gateway/http.h"

namespace muster::server::gateway {

struct StaticFile {
  absl::string_view path;  // From the root: /index.html.
  absl::string_view bytes;
};

// What clients/web builds. Only musterd has this function: see cmake/Web.cmake.
std::span<const StaticFile> BuiltInFiles();

class StaticFiles {
 public:
  explicit StaticFiles(std::span<const StaticFile> files);

  // Answers a GET. A path of one segment that is no file is a campaign's, and gets /index.html.
  HttpResponse Get(const HttpRequest& request) const;

 private:
  struct Prepared {
    std::string type;
    std::string tag;
    std::string plain;
    std::string gzipped;
  };

  std::map<std::string, Prepared> files_;
};

}  // namespace muster::server::gateway
