// Pages of a list.
#pragma once

#include <algorithm>
#include <cstdint>
#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/numbers.h"
#include "base/status.h"
#include "muster/limits.h"
#include "muster/refusal.h"
#include "muster/v1/log.pb.h"

namespace muster::ledger {

inline absl::StatusOr<int> PageSize(int asked) {
  if (asked < 0) return Invalid("BAD_PAGE", "the page size is negative").Field("page_size");
  return asked == 0 ? limits::kDefaultPageSize : std::min(asked, limits::kPageSize);
}

// One page of a list whose items have ascending indexes. Its token is the index at which the next
// page starts.
class Pager {
 public:
  template <typename Request>
  static absl::StatusOr<Pager> Of(const Request& request) {
    Pager pager;
    ASSIGN_OR_RETURN(pager.room_, PageSize(request.page_size()));
    const std::string& token = request.page_token();
    if (!token.empty() && (!absl::SimpleAtoi(token, &pager.start_) || pager.start_ < 0)) {
      return Invalid("BAD_PAGE", "the page token is not one that this list gave")
          .Field("page_token");
    }
    return pager;
  }

  int64_t start() const { return start_; }
  // Empty until an item has been left for the next page.
  const std::string& next_token() const { return next_token_; }

  // Whether the item at `index` belongs on this page. If so, it is counted.
  bool Reserve(int64_t index, size_t bytes) {
    if (index < start_ || !next_token_.empty()) return false;
    if (room_ == 0 || bytes_ >= limits::kPageBytes) {
      next_token_ = absl::StrCat(index);
      return false;
    }
    --room_;
    bytes_ += bytes;
    return true;
  }

  // For a list that must read an item to know whether it is wanted. A page ends after so many have
  // been read, even if it is short, so that a search does not hold up the campaign's writes.
  bool MayRead(int64_t index) {
    if (++read_ > kMostRead) next_token_ = absl::StrCat(index);
    return next_token_.empty();
  }

  // Adds a message to `items` if it belongs on this page.
  template <typename Item>
  void AddIfFits(int64_t index, Item item, google::protobuf::RepeatedPtrField<Item>& items) {
    if (Reserve(index, item.ByteSizeLong())) items.Add(std::move(item));
  }

 private:
  static constexpr int kMostRead = 5000;

  int read_ = 0;
  int64_t start_ = 0;
  int room_ = 0;
  size_t bytes_ = 0;
  std::string next_token_;
};

// A write may span a whole campaign, and its reply must still fit a gRPC message. The last entry
// stays, to tell how far the write goes.
inline void TruncateEntries(google::protobuf::RepeatedPtrField<v1::ShownEntry>& entries) {
  int kept = 0;
  for (size_t bytes = 0; kept < entries.size() - 1 && bytes < limits::kPageBytes; ++kept) {
    bytes += entries[kept].ByteSizeLong();
  }
  entries.DeleteSubrange(kept, entries.size() - 1 - kept);
}

}  // namespace muster::ledger
