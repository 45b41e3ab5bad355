// The rule systems that a program has, and their presets.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "muster/game.h"
#include "muster/v1/settings_schema.pb.h"

namespace muster {

// Settings that are ready to play.
struct Preset {
  std::string id;
  std::string system;
  std::string summary;
  std::vector<std::string> modules;  // Those that it can be played with.
  std::string toml;                  // With a section for each of them.
  std::vector<v1::Setting> schema;   // What the TOML can hold.
};

// Every rule system that a program has.
class Rulebook {
 public:
  virtual ~Rulebook() = default;

  // A system's first preset holds its defaults.
  virtual const std::vector<Preset>& presets() const = 0;

  // Whether a new campaign may start with `settings`. A refusal's field is the setting's path.
  virtual absl::Status Check(const v1::Settings& settings) const = 0;

  // The game before its first event. Settings that once passed `Check` are always taken.
  virtual absl::StatusOr<std::unique_ptr<Game>> NewGame(const v1::Settings& settings) const = 0;
};

}  // namespace muster
