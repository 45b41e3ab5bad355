#include "muster/shared_map.h"

#include <map>
#include <string>
#include <vector>

#include "properties/property.h"

namespace muster {
namespace {

RC_GTEST_PROP(AnyRegisters, BehaveAsIfEachCopyHadItsOwnValues, ()) {
  const int keys = Between(1, 150);
  std::vector<SharedMap<int>> registers(1);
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
    for (const std::string prefix : {"", "1", "7", "x"}) {
      std::vector<std::pair<std::string, int>> listed;
      for (const auto& item : registers[i].WithPrefix(prefix)) listed.push_back(item);
      std::vector<std::pair<std::string, int>> expected(models[i].begin(), models[i].end());
      std::erase_if(expected, [&](const auto& item) { return !item.first.starts_with(prefix); });
      RC_ASSERT(listed == expected);
    }
    for (int key = 1; key <= keys; ++key) {
      const auto known = models[i].find(std::to_string(key));
      const int* value = registers[i].Find(std::to_string(key));
      RC_ASSERT((value == nullptr ? 0 : *value) == (known == models[i].end() ? 0 : known->second));
    }
  }
}

}  // namespace
}  // namespace muster
