#include "rules/kit/map/army_list.h"

#include <algorithm>
#include <set>
#include <string>
#include <vector>

#include "properties/property.h"

namespace muster {
namespace {

struct ListedArmy {
  std::string id;
  std::string name;
  bool operator==(const ListedArmy&) const = default;
};

RC_GTEST_PROP(AnyArmyList, KeepsItsOrderAndFindsEachArmyThatItEverHad, ()) {
  constexpr int kIds = 20;
  rules::ArmyList<ListedArmy> list;
  std::vector<ListedArmy> model;
  std::set<std::string> ever;
  for (int left = Between(1, 60); left > 0; --left) {
    const std::string id = std::to_string(Between(1, kIds));
    if (ever.insert(id).second) {
      model.push_back({id, "Army " + id});
      list.Add(model.back());
    } else if (std::erase_if(model, [&](const ListedArmy& army) { return army.id == id; }) > 0) {
      list.Remove(id);
    }
  }
  RC_ASSERT(std::ranges::equal(list, model));
  for (int number = 1; number <= kIds; ++number) {
    const std::string id = std::to_string(number);
    const bool on_the_map = std::ranges::count(model, id, &ListedArmy::id) > 0;
    RC_ASSERT(list.contains(id) == on_the_map);
    if (on_the_map) RC_ASSERT(list.at(id).id == id);
    if (!on_the_map) RC_ASSERT_THROWS_AS(list.at(id), std::out_of_range);
    RC_ASSERT(list.EverHad(id) == ever.contains(id));
    RC_ASSERT(list.NameOf(id) == (ever.contains(id) ? "Army " + id : id));
  }
}

}  // namespace
}  // namespace muster
