// How a rule system or a module is listed in the rulebook.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "rules/kit/core/part.h"

namespace muster::rules {

struct PartInfo {
  std::string name;  // Also that of its section of the settings.
  std::string toml;  // Its defaults.
  std::unique_ptr<Part> (*make)() = nullptr;
};

// Settings that are laid over a system's own. Their first line is a comment that sums them up.
struct FurtherPreset {
  std::string id;
  std::string toml;
};

struct SystemInfo {
  // Its `toml` opens the preset, and may have a section in place of any other part's defaults.
  PartInfo part;
  std::vector<PartInfo> kit;  // The shared parts that it is built with.
  std::string preset;
  std::string summary;
  std::vector<FurtherPreset> further_presets;
};

template <typename T>
std::unique_ptr<Part> MakePart() {
  return std::make_unique<T>();
}

}  // namespace muster::rules
