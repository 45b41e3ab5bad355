// The files of the browser client.
#pragma once

#include <map>
#include <span>
#include <string>

#include "absl/strings/string_view.h"
#include "server/gateway/http.h"

namespace muster::server::gateway {

struct File {
  absl::string_view path;  // From the root: /index.html.
  absl::string_view bytes;
};

// What clients/web builds. Only musterd has this function: see cmake/Web.cmake.
std::span<const File> BuiltInFiles();

class Assets {
 public:
  explicit Assets(std::span<const File> files);

  // Answers a GET. A path of one segment that is no file is a campaign's, and gets /index.html.
  Reply Get(const Request& request) const;

 private:
  struct Asset {
    std::string type;
    std::string tag;
    std::string plain;
    std::string gzipped;
  };

  std::map<std::string, Asset> assets_;
};

}  // namespace muster::server::gateway
