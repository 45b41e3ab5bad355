// Cuts a file into chunks that any gRPC client accepts.
#pragma once

#include <functional>
#include <string>
#include <utility>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"
#include "base/status.h"
#include "muster/limits.h"

namespace muster::server {

// It holds one chunk at a time.
class Chunker {
 public:
  // Is given every chunk in order, and at least one. All but the last have `limits::kPageBytes`.
  using Send = std::function<absl::Status(const std::string& chunk)>;

  explicit Chunker(Send send) : send_(std::move(send)) {}

  absl::Status Add(absl::string_view piece) {
    while (!piece.empty()) {
      if (chunk_.size() == limits::kPageBytes) RETURN_IF_ERROR(Flush());
      const absl::string_view fitting = piece.substr(0, limits::kPageBytes - chunk_.size());
      absl::StrAppend(&chunk_, fitting);
      piece.remove_prefix(fitting.size());
    }
    return absl::OkStatus();
  }

  // To be called after the last piece.
  absl::Status Flush() {
    absl::Status sent = send_(chunk_);
    chunk_.clear();
    return sent;
  }

 private:
  Send send_;
  std::string chunk_;
};

}  // namespace muster::server
