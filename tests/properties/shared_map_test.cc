#include "rules/kit/containers/shared_map.h"

#include <map>
#include <string>
#include <vector>

#include "properties/property.h"

namespace muster {
namespace {

RC_GTEST_PROP(AnyRegisters, BehaveAsIfEachCopyHadItsOwnValues, ()) {
  const int keys = Between(1, 150);
  std::vector<rules::SharedMap<int>> registers(1);
  std::vector<std::map<std::string, int>> models(1);
  for (int left = Between(1, 200); left > 0; --left) {
    const int one = Between(0, static_cast<int>(models.size()) - 1);
    const std::string key = std::to_string(Between(1, keys));
    if (const int deed = Between(0, 19); deed == 0) {
      registers.push_back(registers[one]);
      models.push_back(models[one]);
    } else if (deed < 8) {
      registers[one].Erase(key);
      models[one].erase(key);
    } else {
      registers[one].Update(key, [](int& value) { ++value; });
      ++models[one][key];
    }
  }
  for (size_t i = 0; i < models.size(); ++i) {
    RC_ASSERT((registers[i] == registers.back()) == (models[i] == models.back()));
    for (int key = 1; key <= keys; ++key) {
      const int* value = registers[i].Find(std::to_string(key));
      RC_ASSERT((value == nullptr ? 0 : *value) == models[i][std::to_string(key)]);
    }
  }
}

}  // namespace
}  // namespace muster
