#pragma once

#include <memory>
#include <utility>
#include <vector>

namespace muster::rules {

// A list that only grows, such as every turn's weather. Copies share their items, because a game is
// copied for each command and its history is added to far less often.
template <typename T>
class History {
 public:
  const std::vector<T>& items() const { return *items_; }

  void Add(T item) {
    auto longer = std::make_shared<std::vector<T>>(*items_);
    longer->push_back(std::move(item));
    items_ = std::move(longer);
  }

  bool operator==(const History& other) const {
    return items_ == other.items_ || *items_ == *other.items_;
  }

 private:
  std::shared_ptr<const std::vector<T>> items_ = std::make_shared<const std::vector<T>>();
};

}  // namespace muster::rules
