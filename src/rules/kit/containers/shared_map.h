#pragma once

#include <array>
#include <cstddef>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <utility>

namespace muster::rules {

// Values by key that pile up for as long as a campaign lasts, such as the honours of every unit
// that ever fought. Copies share it, and a change copies only the page that its key is on. Pages
// follow no order of the keys, so it cannot be listed.
template <typename Value>
class SharedMap {
 public:
  // Null if there is none. It lasts until the next change.
  const Value* Find(const std::string& key) const {
    const Page& page = PageAt(NumberOf(key));
    const auto found = page.find(key);
    return found == page.end() ? nullptr : &found->second;
  }

  // Calls `change` on the key's value, which starts as the default.
  template <typename Change>
  void Update(const std::string& key, const Change& change) {
    change(FreshPageOf(key)[key]);
  }

  void Erase(const std::string& key) {
    if (Find(key) != nullptr) FreshPageOf(key).erase(key);
  }

  bool operator==(const SharedMap& other) const {
    for (size_t number = 0; number < kPages; ++number) {
      const Page& page = PageAt(number);
      if (&page != &other.PageAt(number) && page != other.PageAt(number)) return false;
    }
    return true;
  }

 private:
  static constexpr size_t kPages = 64;
  using Page = std::map<std::string, Value>;
  using Pages = std::array<std::shared_ptr<const Page>, kPages>;

  static size_t NumberOf(const std::string& key) { return std::hash<std::string>()(key) % kPages; }

  const Page& PageAt(size_t number) const {
    static const auto* const kBlank = new Page;
    return pages_ == nullptr || (*pages_)[number] == nullptr ? *kBlank : *(*pages_)[number];
  }

  Page& FreshPageOf(const std::string& key) {
    const size_t number = NumberOf(key);
    const auto page = std::make_shared<Page>(PageAt(number));
    auto pages = pages_ == nullptr ? std::make_shared<Pages>() : std::make_shared<Pages>(*pages_);
    (*pages)[number] = page;
    pages_ = std::move(pages);
    return *page;
  }

  std::shared_ptr<const Pages> pages_;
};

}  // namespace muster::rules
