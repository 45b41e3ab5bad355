// How a rule system or a module is listed in the rulebook.
#pragma once

#include <memory>
#include <string>

#include "rules/kit/part.h"

namespace muster::rules {

struct PartListing {
  std::string name;  // Also that of its section of the settings.
  std::string toml;  // Its defaults.
  std::unique_ptr<Part> (*make)() = nullptr;
};

struct SystemListing {
  PartListing host;  // Its `toml` opens the preset.
  std::string preset;
  std::string summary;
};

template <typename T>
std::unique_ptr<Part> MakePart() {
  return std::make_unique<T>();
}

}  // namespace muster::rules
