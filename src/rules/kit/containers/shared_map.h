#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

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

  static auto Members(auto& self) { return std::tie(self.pages_); }

 private:
  static constexpr size_t kPages = 64;
  using Page = std::map<std::string, Value>;
  using Pages = std::vector<std::shared_ptr<Page>>;

  static size_t NumberOf(const std::string& key) { return std::hash<std::string>()(key) % kPages; }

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
