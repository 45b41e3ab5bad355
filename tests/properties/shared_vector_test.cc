#include "rules/kit/containers/shared_vector.h"

#include <algorithm>
#include <vector>

#include "properties/property.h"

namespace muster {
namespace {

RC_GTEST_PROP(AnySharedVectors, BehaveAsIfEachCopyHadItsOwnItems, ()) {
  std::vector<rules::SharedVector<int>> vectors(1);
  std::vector<std::vector<int>> models(1);
  for (int left = Between(1, 80); left > 0; --left) {
    const int one = Between(0, static_cast<int>(models.size()) - 1);
    if (Between(0, 3) == 0) {
      vectors.push_back(vectors[one]);
      models.push_back(models[one]);
    } else if (Between(0, 9) == 0) {
      const auto is_one = [](int item) { return item == 1; };
      RC_ASSERT(vectors[one].TakeOut(is_one).size() == std::erase_if(models[one], is_one));
    } else {
      models[one].push_back(Between(0, 1));
      vectors[one].Add(models[one].back());
    }
  }
  for (size_t i = 0; i < models.size(); ++i) {
    RC_ASSERT(std::ranges::equal(vectors[i].items(), models[i]));
    RC_ASSERT((vectors[i] == vectors.back()) == (models[i] == models.back()));
  }
}

}  // namespace
}  // namespace muster
