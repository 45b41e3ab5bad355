// A folder to make things in, beside the place where they will go.
#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <utility>

#include "absl/status/statusor.h"

namespace muster::server {

// It is removed with all that is in it, unless it is kept.
class Workshop {
 public:
  // A new private folder in `parent`, named for `purpose` and the time.
  static absl::StatusOr<std::unique_ptr<Workshop>> Make(const std::filesystem::path& parent,
                                                        const std::string& purpose);
  Workshop(const Workshop&) = delete;
  Workshop& operator=(const Workshop&) = delete;
  ~Workshop();

  const std::filesystem::path& path() const { return path_; }
  void Keep() { kept_ = true; }

 private:
  explicit Workshop(std::filesystem::path path) : path_(std::move(path)) {}

  std::filesystem::path path_;
  bool kept_ = false;
};

}  // namespace muster::server
