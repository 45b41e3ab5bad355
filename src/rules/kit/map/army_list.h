// The armies on a map, as part of a rule system's state.
#pragma once

#include <algorithm>
#include <cstdint>
#include <ranges>
#include <span>
#include <stdexcept>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "rules/kit/containers/shared_vector.h"

namespace muster::rules {

struct FormerArmy {
  std::string id;
  std::string name;
  bool operator==(const FormerArmy&) const = default;
};

// Oldest first, with an index by id. An `Army` has an `id`, which never changes, a `seat`, and an
// `at` that says where it is. A pointer to one is good until an army is added or removed.
template <typename Army>
class ArmyList {
 public:
  auto begin() const { return armies_.begin(); }
  auto end() const { return armies_.end(); }
  auto begin() { return armies_.begin(); }
  auto end() { return armies_.end(); }
  size_t size() const { return armies_.size(); }
  bool empty() const { return armies_.empty(); }

  // Null if it is not on the map.
  const Army* Find(const std::string& id) const {
    const auto found = LowerBound(id);
    return found != by_id_.end() && armies_[*found].id == id ? &armies_[*found] : nullptr;
  }
  bool contains(const std::string& id) const { return Find(id) != nullptr; }
  // These throw std::out_of_range if it is not on the map.
  const Army& at(const std::string& id) const { return armies_[IndexOf(id)]; }
  Army& at(const std::string& id) { return armies_[IndexOf(id)]; }

  template <typename Wanted>
  std::vector<const Army*> Where(const Wanted& wanted) const {
    std::vector<const Army*> found;
    for (const Army& army : armies_) {
      if (wanted(army)) found.push_back(&army);
    }
    return found;
  }
  std::vector<const Army*> Of(const std::string& seat) const {
    return Where([&](const Army& army) { return army.seat == seat; });
  }
  std::vector<const Army*> In(const std::string& place) const {
    return Where([&](const Army& army) { return army.at == place; });
  }

  void Add(Army army) {
    by_id_.insert(LowerBound(army.id), static_cast<uint32_t>(armies_.size()));
    armies_.push_back(std::move(army));
  }

  // The rest are for an `Army` that also has a `name`.

  // Its id and name are remembered.
  void Remove(const std::string& id) {
    const uint32_t index = IndexOf(id);
    former_.Add({id, armies_[index].name});
    std::erase(by_id_, index);
    for (uint32_t& later : by_id_) later -= later > index ? 1 : 0;
    armies_.erase(armies_.begin() + index);
  }

  bool EverHad(const std::string& id) const {
    return contains(id) || std::ranges::count(former_.items(), id, &FormerArmy::id) > 0;
  }

  // The id itself if there never was such an army.
  std::string NameOf(const std::string& id) const {
    if (const Army* army = Find(id)) return army->name;
    const auto former = former_.items();
    const auto found = std::ranges::find(former, id, &FormerArmy::id);
    return found == former.end() ? id : (*found).name;
  }

  bool operator==(const ArmyList&) const = default;
  static auto Members(auto& self) { return std::tie(self.armies_, self.by_id_, self.former_); }

 private:
  auto LowerBound(const std::string& id) const {
    const auto id_at = [&](uint32_t index) -> const std::string& { return armies_[index].id; };
    return std::ranges::lower_bound(by_id_, id, {}, id_at);
  }

  uint32_t IndexOf(const std::string& id) const {
    const Army* army = Find(id);
    if (army == nullptr) throw std::out_of_range("there is no such army");
    return static_cast<uint32_t>(army - armies_.data());
  }

  std::vector<Army> armies_;
  std::vector<uint32_t> by_id_;  // Indexes of `armies_`, which are cheap to copy with the state.
  SharedVector<FormerArmy> former_;
};

}  // namespace muster::rules
