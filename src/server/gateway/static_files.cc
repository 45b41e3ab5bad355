#include "server/gateway/static_files.h"

#include <algorithm>
#include <utility>

#include "absl/strings/escaping.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "crypto/crypto.h"

namespace muster::server::gateway {
namespace {

const char* MediaTypeOf(absl::string_view path) {
  constexpr std::pair<const char*, const char*> kTypes[] = {
      {".html", "text/html; charset=utf-8"},
      {".js", "text/javascript; charset=utf-8"},
      {".css", "text/css; charset=utf-8"},
      {".txt", "text/plain; charset=utf-8"},
      {".json", "application/json"},
      {".webmanifest", "application/manifest+json"},
      {".svg", "image/svg+xml"},
      {".png", "image/png"},
      {".woff2", "font/woff2"},
  };
  for (const auto& [extension, type] : kTypes) {
    if (absl::EndsWith(path, extension)) return type;
  }
  return "application/octet-stream";
}

}  // namespace

StaticFiles::StaticFiles(std::span<const StaticFile> files) {
  constexpr size_t kTagBytes = 12;
  for (const StaticFile& file : files) {
    // The tag is weak, because the plain and the gzipped bytes share it.
    const std::string hash = absl::BytesToHexString(Sha256(file.bytes).substr(0, kTagBytes));
    files_[std::string(file.path)] = {.type = MediaTypeOf(file.path),
                                      .tag = absl::StrCat("W/\"", hash, "\""),
                                      .plain = std::string(file.bytes),
                                      .gzipped = Gzip(file.bytes)};
  }
}

HttpResponse StaticFiles::Get(const HttpRequest& request) const {
  auto found = files_.find(request.path);
  if (found == files_.end() && std::ranges::count(request.path, '/') == 1) {
    found = files_.find("/index.html");
  }
  if (found == files_.end()) {
    return TextError(404, files_.empty() ? "This musterd was built without its browser client."
                                         : "There is no such page.");
  }
  const Prepared& prepared = found->second;
  // A browser asks each time, so it never runs an old client against a new server.
  HttpResponse reply{.headers = {{"content-type", prepared.type},
                                 {"etag", prepared.tag},
                                 {"cache-control", "no-cache"},
                                 {"vary", "accept-encoding"}}};
  if (absl::StrContains(request.Header("if-none-match"), prepared.tag)) {
    reply.status = 304;
  } else if (request.AcceptsGzip() && prepared.gzipped.size() < prepared.plain.size()) {
    reply.headers["content-encoding"] = "gzip";
    reply.body = prepared.gzipped;
  } else {
    reply.body = prepared.plain;
  }
  return reply;
}

}  // namespace muster::server::gateway
