// Downloads an export to a file.
#pragma once

#include <string>

#include "cli/client.h"
#include "io/atomic_file.h"
#include "muster/v1/archive_service.pb.h"
#include "text/english.h"

namespace muster::cli {

// Commits `file`, and gives its size.
inline absl::StatusOr<int64_t> DownloadExport(const v1::ExportRequest& request, AtomicFile& file,
                                              Client& client) {
  int64_t size = 0;
  RETURN_IF_ERROR(client.connection().Download<v1::ExportResponse>(request, [&](const auto& part) {
    size += std::ssize(part.chunk());
    client.err().Progress("Received " + Count(size, "byte"));
    return file.Write(part.chunk());
  }));
  client.err().Progress("");
  RETURN_IF_ERROR(file.Commit());
  return size;
}

inline std::string WroteArchive(const std::string& path) {
  return "Wrote " + path + ". It holds every secret and the dice seeds: keep it safe.";
}

}  // namespace muster::cli
