// The files that arrive with one request.
#pragma once

#include <cstdint>
#include <vector>

#include "absl/status/status.h"
#include "muster/store.h"
#include "muster/v1/entry.pb.h"
#include "muster/v1/log.pb.h"

namespace muster::ledger {

using Files = google::protobuf::RepeatedPtrField<v1::File>;

class Uploads {
 public:
  // `stored_bytes` is the size of the files that the campaign already has.
  explicit Uploads(int64_t stored_bytes) : total_bytes_(stored_bytes) {}

  // Checks `files` against the limits, removes the metadata from pictures, lists each file in
  // `entry` and adds its bytes to `blobs`.
  absl::Status Attach(const Files& files, v1::Entry& entry, std::vector<Blob>& blobs);

 private:
  int count_ = 0;
  int64_t total_bytes_;
};

}  // namespace muster::ledger
