// A temporary folder, on the same disk as the place where its contents will go.
#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <utility>

#include "absl/status/statusor.h"

namespace muster {

// It is removed with its contents, unless Keep is called.
class TempDir {
 public:
  // A new private folder in `parent`, named for `purpose` and the date.
  static absl::StatusOr<std::unique_ptr<TempDir>> Make(const std::filesystem::path& parent,
                                                       const std::string& purpose);
  TempDir(const TempDir&) = delete;
  TempDir& operator=(const TempDir&) = delete;
  ~TempDir();

  const std::filesystem::path& path() const { return path_; }
  void Keep() { kept_ = true; }

 private:
  explicit TempDir(std::filesystem::path path) : path_(std::move(path)) {}

  std::filesystem::path path_;
  bool kept_ = false;
};

}  // namespace muster
