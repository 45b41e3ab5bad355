// A scratch PostgreSQL with its default, durable settings. It listens only on a socket in its own
// private folder.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "bench/rig/child.h"

namespace muster::bench {

class Cluster {
 public:
  // `programs` is the folder that holds `initdb`.
  static absl::StatusOr<std::unique_ptr<Cluster>> Start(const std::filesystem::path& programs,
                                                        const std::filesystem::path& scratch,
                                                        int clients);

  const std::filesystem::path& folder() const { return scratch_->path(); }
  std::string UrlOf(const std::string& database) const;

  // Runs a client, which is one of PostgreSQL's programs unless its path is absolute.
  absl::StatusOr<std::string> Run(std::vector<std::string> words) const;
  absl::Status Execute(const std::string& database, const std::string& sql) const;
  absl::StatusOr<int64_t> Number(const std::string& database, const std::string& query) const;
  // Of a database's own tables and their indexes, and not of the write-ahead log.
  absl::StatusOr<int64_t> BytesOf(const std::string& database) const;

 private:
  Cluster() = default;
  Launch LaunchOf(std::vector<std::string> words) const;

  std::filesystem::path programs_;
  std::unique_ptr<Scratch> scratch_;
  std::unique_ptr<Child> server_;
};

}  // namespace muster::bench
