#include "conformance/setups.h"

#include <algorithm>
#include <map>
#include <numeric>

#include "absl/strings/ascii.h"
#include "absl/strings/str_join.h"
#include "rules/rulebook.h"

namespace muster::sim {
namespace {

// By preset. Each row is what `--set` would be given.
std::multimap<std::string, std::vector<std::string>> VariantTable() {
  return {
      // Too few CP to rebuild, so armies stay unfit and sides must choose between them.
      {"storm-of-chaos", {"rebuild_defeated_cp=3", "rebuild_broken_cp=3"}},
      // Replacements come back within a short campaign.
      {"storm-of-chaos", {"calendar.scale=monthly", "replacement_dice=1"}},
  };
}

}  // namespace

std::vector<Setup> WholePresets() {
  std::vector<Setup> setups;
  for (const Preset& preset : rules::BuiltIn().presets()) {
    setups.push_back({preset.id, preset.modules});
  }
  return setups;
}

std::vector<Setup> VariantsOf(const Setup& whole) {
  std::vector<Setup> setups;
  for (const auto& [preset, settings] : VariantTable()) {
    if (preset == whole.preset) setups.push_back({preset, whole.modules, settings});
  }
  return setups;
}

std::vector<Setup> EverySetup() {
  std::vector<Setup> setups;
  for (const Setup& whole : WholePresets()) {
    for (size_t mix = 0; mix < size_t{1} << whole.modules.size(); ++mix) {
      Setup& setup = setups.emplace_back(Setup{whole.preset});
      for (size_t i = 0; i < whole.modules.size(); ++i) {
        if ((mix >> i & 1) != 0) setup.modules.push_back(whole.modules[i]);
      }
    }
    std::ranges::copy(VariantsOf(whole), std::back_inserter(setups));
  }
  return setups;
}

void PrintTo(const Setup& setup, std::ostream* out) {
  std::vector<std::string> words = {setup.preset};
  std::ranges::copy(setup.settings.empty() ? setup.modules : setup.settings,
                    std::back_inserter(words));
  std::string name = absl::StrJoin(words, "_");
  std::ranges::replace_if(name, [](char letter) { return !absl::ascii_isalnum(letter); }, '_');
  *out << name;
}

uint64_t FirstSeedOf(const Setup& setup) {
  const std::string name = testing::PrintToString(setup);
  return std::accumulate(name.begin(), name.end(), uint64_t{0});
}

std::unique_ptr<Club> Played(const Plan& plan, uint64_t seed, Tally& tally) {
  absl::StatusOr<std::unique_ptr<Club>> club = Club::Found(rules::BuiltIn(), plan.setup, seed);
  const absl::Status played = club.ok() ? PlayOut(**club, plan, seed, tally) : club.status();
  if (played.ok()) return *std::move(club);
  ADD_FAILURE() << played.message();
  return nullptr;
}

}  // namespace muster::sim
