// The rules of toy.proto, for the seats `red` and `blue`. Each starts with 100 points.
#pragma once

#include <atomic>
#include <functional>

#include "muster/rulebook.h"

namespace muster::toy {

// Ways to imitate another release of the rules, or a faulty one.
struct Quirks {
  std::function<void()> before_deciding;
  int loot_bonus = 0;
  int income_error = 0;
  bool knows_looted = true;
  bool repeats_labels = false;
  bool posts_in_secret = false;
  bool refuses_after_rolling = false;
  mutable std::atomic<int> decisions = 0;  // Calls of `Decide`.
};

class Rules final : public Rulebook {
 public:
  const std::vector<Preset>& presets() const override { return presets_; }
  absl::Status Check(const muster::v1::Settings& settings) const override;
  absl::StatusOr<std::unique_ptr<Game>> NewGame(
      const muster::v1::Settings& settings) const override;

  Quirks quirks;

 private:
  std::vector<Preset> presets_ = {{.id = "toy", .system = "toy", .modules = {"tolls", "fog"}}};
};

// An income of 10, and an empty section for each module.
muster::v1::Settings DefaultSettings();

}  // namespace muster::toy
