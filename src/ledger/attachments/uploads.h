// The files that arrive with one request.
#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "absl/status/status.h"
#include "muster/store.h"
#include "muster/v1/entry.pb.h"
#include "muster/v1/log.pb.h"

namespace muster::ledger {

using Files = google::protobuf::RepeatedPtrField<v1::File>;

class Uploads {
 public:
  // Is given the size of all the request's files so far, and may refuse it.
  using CheckQuota = std::function<absl::Status(int64_t bytes)>;

  // `check_quota` may be empty.
  explicit Uploads(CheckQuota check_quota) : check_quota_(std::move(check_quota)) {}

  // Checks `files` against the limits, removes the metadata from pictures, lists each file in
  // `entry` and adds its bytes to `blobs`.
  absl::Status Attach(const Files& files, v1::Entry& entry, std::vector<Blob>& blobs);

 private:
  CheckQuota check_quota_;
  int count_ = 0;
  int64_t total_bytes_ = 0;
};

}  // namespace muster::ledger
