#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
#include <memory>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

namespace muster::rules {

// Values by key that pile up for as long as a campaign lasts, such as the honours of every unit
// that ever fought. Copies share it, and a change copies only its value and one page of pointers.
// Pages follow no order of the keys, so it cannot be listed.
template <typename Value>
class SharedMap {
 public:
  // Null if there is none. It lasts until the next change.
  const Value* Find(const std::string& key) const {
    const Page& page = PageAt(NumberOf(key));
    const auto found = PlaceOf(key, page);
    return found != page.end() && (*found)->key == key ? &(*found)->value : nullptr;
  }

  // Calls `change` on the key's value, which starts as the default.
  template <typename Change>
  void Update(const std::string& key, const Change& change) {
    Page& page = FreshPageOf(key);
    auto found = PlaceOf(key, page);
    if (found == page.end() || (*found)->key != key) found = page.emplace(found);
    change(Unshared(*found, Item{key}).value);
  }

  void Erase(const std::string& key) {
    if (Find(key) == nullptr) return;
    Page& page = FreshPageOf(key);
    page.erase(PlaceOf(key, page));
  }

  bool operator==(const SharedMap& other) const {
    const auto same = [](const auto& a, const auto& b) { return a == b || *a == *b; };
    for (size_t number = 0; number < kPages; ++number) {
      const Page& page = PageAt(number);
      const Page& others = other.PageAt(number);
      if (&page != &others && !std::ranges::equal(page, others, same)) return false;
    }
    return true;
  }

  static auto Members(auto& self) { return std::tie(self.pages_); }

 private:
  static constexpr size_t kPages = 64;
  struct Item {
    std::string key;
    Value value{};
    bool operator==(const Item&) const = default;
  };
  using Page = std::vector<std::shared_ptr<Item>>;  // In the order of their keys.
  using Pages = std::vector<std::shared_ptr<Page>>;

  static size_t NumberOf(const std::string& key) { return std::hash<std::string>()(key) % kPages; }

  static auto PlaceOf(const std::string& key, auto& page) {
    return std::ranges::lower_bound(page, key, {}, &Item::key);
  }

  const Page& PageAt(size_t number) const {
    static const auto* const kBlank = new Page;
    return pages_ == nullptr || (*pages_)[number] == nullptr ? *kBlank : *(*pages_)[number];
  }

  // Taking and dropping a copy orders this after every other holder's last use.
  template <typename T>
  static bool IsShared(const std::shared_ptr<T>& held) {
    return std::shared_ptr(held).use_count() > 2;
  }

  template <typename T>
  static T& Unshared(std::shared_ptr<T>& held, const T& blank) {
    if (held == nullptr || IsShared(held))
      held = std::make_shared<T>(held == nullptr ? blank : *held);
    return *held;
  }

  Page& FreshPageOf(const std::string& key) {
    static const auto* const kNoPages = new Pages(kPages);
    return Unshared(Unshared(pages_, *kNoPages)[NumberOf(key)], Page());
  }

  std::shared_ptr<Pages> pages_;
};

}  // namespace muster::rules
