// Turns state in memory into bytes and back, for snapshots, and estimates the memory that it takes.
//
// The bytes are for one build of the program alone. It handles numbers, strings, messages, standard
// containers and plain structs by itself. A class says what it holds in one of two ways:
//
//   static auto Members(auto& self) { return std::tie(self.a_, self.b_); }
//
//   void Save(StateWriter& out) const;  and  void Load(StateReader& in);
#pragma once

#include <boost/pfr/core.hpp>
#include <deque>
#include <memory>
#include <optional>
#include <ranges>
#include <stdexcept>
#include <string>
#include <tuple>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/string_view.h"
#include "google/protobuf/message.h"

namespace muster {
namespace codec {

template <typename T, template <typename...> typename Template>
inline constexpr bool kIsA = false;
template <template <typename...> typename Template, typename... Arguments>
inline constexpr bool kIsA<Template<Arguments...>, Template> = true;

template <typename T>
concept Plain = std::is_trivially_copyable_v<T>;
template <typename T>
concept PlainArray = std::ranges::contiguous_range<T> && Plain<typename T::value_type>;
template <typename T>
concept Message = std::derived_from<T, google::protobuf::Message>;

// References to the members of a class, a pair or a struct.
template <typename T>
auto MembersOf(T& value) {
  if constexpr (requires { T::Members(value); }) {
    return T::Members(value);
  } else if constexpr (kIsA<std::remove_const_t<T>, std::pair>) {
    return std::tie(value.first, value.second);
  } else {
    return boost::pfr::structure_tie(value);
  }
}

}  // namespace codec

// What several values share is written once. Such things must outlive the writer.
class StateWriter {
 public:
  // With no `out`, it only estimates memory.
  explicit StateWriter(std::string* out = nullptr) : out_(out) {}

  // About how much of the heap is taken by all that has been written.
  size_t heap_bytes() const { return heap_bytes_; }
  void CountHeap(size_t bytes) { heap_bytes_ += bytes + bytes / 8; }
  // The part of that which is the items of lists that copies share.
  size_t appended_bytes() const { return appended_bytes_; }
  void CountAsAppended(size_t bytes) { appended_bytes_ += bytes; }

  // Says which shared object comes next. The result starts as 0, for the caller to count how much
  // of the object it has written.
  size_t& Refer(const void* object) {
    const size_t next = progress_.size();
    const auto [id, is_new] = ids_.try_emplace(object, next);
    if (is_new) progress_.push_back(0);
    Write(id->second);
    return progress_[id->second];
  }

  template <typename... Values>
  void operator()(const Values&... values) {
    (Write(values), ...);
  }

 private:
  void WriteBytes(const void* bytes, size_t size) {
    if (out_ != nullptr) out_->append(static_cast<const char*>(bytes), size);
  }

  template <typename T>
  void Write(const T& value) {
    if constexpr (requires { value.Save(*this); }) {
      value.Save(*this);
    } else if constexpr (codec::Plain<T>) {
      WriteBytes(&value, sizeof value);
    } else if constexpr (codec::Message<T>) {
      out_ == nullptr ? CountHeap(value.SpaceUsedLong()) : Write(value.SerializeAsString());
    } else if constexpr (codec::kIsA<T, std::optional>) {
      Write(value.has_value());
      if (value.has_value()) Write(*value);
    } else if constexpr (codec::kIsA<T, std::shared_ptr>) {
      Write(value != nullptr);
      if (value == nullptr || Refer(value.get())++ > 0) return;
      CountHeap(sizeof *value);
      Write(*value);
    } else if constexpr (std::ranges::sized_range<T> && !requires { T::Members(value); }) {
      WriteRange(value);
    } else {
      std::apply(std::ref(*this), codec::MembersOf(value));
    }
  }

  template <typename T>
  void WriteRange(const T& items) {
    constexpr size_t kShortString = 15;
    constexpr size_t kNodeBytes = std::ranges::random_access_range<T> ? 0 : 32;
    const size_t item_bytes = sizeof(typename T::value_type) + kNodeBytes;
    if (!std::same_as<T, std::string> || items.size() > kShortString) {
      CountHeap(items.size() * item_bytes);
    }
    Write(items.size());
    if constexpr (codec::PlainArray<T>) {
      WriteBytes(items.data(), items.size() * item_bytes);
    } else {
      for (const auto& item : items) Write(item);
    }
  }

  std::string* out_;
  size_t heap_bytes_ = 0;
  size_t appended_bytes_ = 0;
  absl::flat_hash_map<const void*, size_t> ids_;
  std::deque<size_t> progress_;  // By id.
};

// Reads what a StateWriter wrote, or throws std::out_of_range.
class StateReader {
 public:
  explicit StateReader(absl::string_view bytes) : rest_(bytes) {}

  bool at_end() const { return rest_.empty(); }

  // The shared object that comes next. It is null if the caller is the first to meet it.
  std::shared_ptr<void>& Refer() {
    const auto id = Take<size_t>();
    if (id == shared_.size()) shared_.emplace_back();
    return shared_.at(id);
  }

  template <typename... Values>
  void operator()(Values&... values) {
    (Read(values), ...);
  }

  template <typename T>
  T Take() {
    T value{};
    Read(value);
    return value;
  }

 private:
  absl::string_view TakeBytes(size_t size) {
    if (size > rest_.size()) throw std::out_of_range("the state is cut short");
    return std::exchange(rest_, rest_.substr(size)).substr(0, size);
  }

  template <typename T>
  void Read(T& value) {
    if constexpr (requires { value.Load(*this); }) {
      value.Load(*this);
    } else if constexpr (codec::Plain<T>) {
      TakeBytes(sizeof value).copy(reinterpret_cast<char*>(&value), sizeof value);
    } else if constexpr (codec::Message<T>) {
      if (!value.ParseFromString(Take<std::string>())) throw std::out_of_range("it is no message");
    } else if constexpr (codec::kIsA<T, std::optional>) {
      value = Take<bool>() ? T(Take<typename T::value_type>()) : std::nullopt;
    } else if constexpr (codec::kIsA<T, std::shared_ptr>) {
      value = Take<bool>() ? TakeShared<std::remove_const_t<typename T::element_type>>() : nullptr;
    } else if constexpr (std::ranges::sized_range<T> && !requires { T::Members(value); }) {
      ReadRange(value);
    } else {
      std::apply(std::ref(*this), codec::MembersOf(value));
    }
  }

  template <typename T>
  std::shared_ptr<T> TakeShared() {
    std::shared_ptr<void>& shared = Refer();
    if (shared == nullptr) shared = std::make_shared<T>(Take<T>());
    return std::static_pointer_cast<T>(shared);
  }

  template <typename T>
  void ReadRange(T& items) {
    using Item = typename T::value_type;
    const auto count = Take<size_t>();
    if (count > rest_.size()) throw std::out_of_range("a list is cut short");
    items.clear();
    if constexpr (requires { items.reserve(count); }) items.reserve(count);
    if constexpr (codec::PlainArray<T>) {
      items.resize(count);
      TakeBytes(count * sizeof(Item)).copy(reinterpret_cast<char*>(items.data()), rest_.npos);
    } else if constexpr (requires { typename T::mapped_type; }) {
      for (size_t i = 0; i < count; ++i) {
        Read(items.try_emplace(items.end(), Take<typename T::key_type>())->second);
      }
    } else {
      for (size_t i = 0; i < count; ++i) items.insert(items.end(), Take<Item>());
    }
  }

  absl::string_view rest_;
  std::deque<std::shared_ptr<void>> shared_;  // By id.
};

}  // namespace muster
