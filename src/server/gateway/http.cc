#include "server/gateway/http.h"

#define ZLIB_CONST
#include <zlib.h>

#include <new>

#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"

namespace muster::server::gateway {

absl::string_view HttpRequest::Header(const std::string& name) const {
  const auto header = headers.find(name);
  return header == headers.end() ? absl::string_view() : absl::string_view(header->second);
}

bool HttpRequest::AcceptsGzip() const {
  const std::string codings = absl::StrReplaceAll(Header("accept-encoding"), {{" ", ""}});
  for (absl::string_view coding : absl::StrSplit(codings, ',')) {
    if (coding == "gzip") return true;
    float weight = 0;
    if (absl::ConsumePrefix(&coding, "gzip;q=")) {
      return absl::SimpleAtof(coding, &weight) && weight > 0;
    }
  }
  return false;
}

HttpResponse TextError(int status, absl::string_view sentence) {
  return {.status = status,
          .headers = {{"content-type", "text/plain; charset=utf-8"}},
          .body = absl::StrCat(sentence, "\n")};
}

void AddSafetyHeaders(Headers& headers) {
  // A photograph is fetched with the token and shown from memory, which is what blob: allows.
  headers["content-security-policy"] =
      "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob: data:; "
      "font-src 'self'; connect-src 'self'; manifest-src 'self'; base-uri 'none'; "
      "form-action 'none'; frame-ancestors 'none'";
  headers["x-content-type-options"] = "nosniff";
  headers["x-frame-options"] = "DENY";
  headers["referrer-policy"] = "no-referrer";
  headers["cross-origin-resource-policy"] = "same-origin";
  headers.try_emplace("cache-control", "no-store");
}

std::string Gzip(absl::string_view bytes) {
  constexpr int kGzipWrapper = 16;
  constexpr int kMemoryLevel = 8;
  z_stream stream{};
  if (deflateInit2(&stream, Z_DEFAULT_COMPRESSION, Z_DEFLATED, MAX_WBITS + kGzipWrapper,
                   kMemoryLevel, Z_DEFAULT_STRATEGY) != Z_OK) {
    throw std::bad_alloc();
  }
  std::string packed(deflateBound(&stream, bytes.size()), '\0');
  stream.next_in = reinterpret_cast<const Bytef*>(bytes.data());
  stream.avail_in = static_cast<uInt>(bytes.size());
  stream.next_out = reinterpret_cast<Bytef*>(packed.data());
  stream.avail_out = static_cast<uInt>(packed.size());
  deflate(&stream, Z_FINISH);  // Cannot fail, with as much room as deflateBound asks for.
  packed.resize(stream.total_out);
  deflateEnd(&stream);
  return packed;
}

}  // namespace muster::server::gateway
