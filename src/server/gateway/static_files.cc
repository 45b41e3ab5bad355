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
  for (const auto& [ending, type] : kTypes) {
    if (absl::EndsWith(path, ending)) return type;
  }
  return "application/octet-stream";
}

}  // namespace

Assets::Assets(std::span<const File> files) {
  constexpr size_t kTagBytes = 12;
  for (const File& file : files) {
    // The tag is weak, because the plain and the gzipped bytes share it.
    const std::string hash = absl::BytesToHexString(Sha256(file.bytes).substr(0, kTagBytes));
    assets_[std::string(file.path)] = {.type = MediaTypeOf(file.path),
                                       .tag = absl::StrCat("W/\"", hash, "\""),
                                       .plain = std::string(file.bytes),
                                       .gzipped = Gzip(file.bytes)};
  }
}

Reply Assets::Get(const Request& request) const {
  auto found = assets_.find(request.path);
  if (found == assets_.end() && std::ranges::count(request.path, '/') == 1) {
    found = assets_.find("/index.html");
  }
  if (found == assets_.end()) {
    return Complaint(404, assets_.empty() ? "This musterd was built without its browser client."
                                          : "There is no such page.");
  }
  const Asset& asset = found->second;
  // A browser asks each time, so it never runs an old client against a new server.
  Reply reply{.headers = {{"content-type", asset.type},
                          {"etag", asset.tag},
                          {"cache-control", "no-cache"},
                          {"vary", "accept-encoding"}}};
  if (absl::StrContains(request.Header("if-none-match"), asset.tag)) {
    reply.status = 304;
  } else if (request.AcceptsGzip() && asset.gzipped.size() < asset.plain.size()) {
    reply.headers["content-encoding"] = "gzip";
    reply.body = asset.gzipped;
  } else {
    reply.body = asset.plain;
  }
  return reply;
}

}  // namespace muster::server::gateway
