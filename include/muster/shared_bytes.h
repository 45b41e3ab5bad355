// Bytes that never change, and that copies share.
#pragma once

#include <memory>
#include <string>
#include <utility>

#include "absl/strings/string_view.h"

namespace muster {

// A campaign's log is held once, however many audits, forks and archives are reading it.
class SharedBytes {
 public:
  SharedBytes() = default;
  explicit SharedBytes(absl::string_view bytes)
      : data_(std::make_shared_for_overwrite<char[]>(bytes.size())), size_(bytes.size()) {
    bytes.copy(data_.get(), size_);
  }
  // NOLINTNEXTLINE(google-explicit-constructor): it stands in for a string.
  SharedBytes(const std::string& bytes) : SharedBytes(absl::string_view(bytes)) {}
  // Part of a block that others share.
  SharedBytes(std::shared_ptr<char[]> data, size_t size) : data_(std::move(data)), size_(size) {}

  size_t size() const { return size_; }
  absl::string_view view() const { return {data_.get(), size_}; }
  std::string ToString() const { return std::string(view()); }

  friend bool operator==(const SharedBytes& a, const SharedBytes& b) {
    return a.view() == b.view();
  }

 private:
  std::shared_ptr<char[]> data_;
  size_t size_ = 0;
};

}  // namespace muster
