#include "rules/rulebook.h"

#include "absl/strings/match.h"
#include "absl/strings/strip.h"
#include "rules/ambush/ambush.h"
#include "rules/club/club.h"
#include "rules/conquest/conquest.h"
#include "rules/kit/common/common.h"
#include "rules/kit/core/composite_game.h"
#include "rules/kit/hooks/turn_rules.h"
#include "rules/kit/verbs/checks.h"
#include "rules/kit/view/settings_schema.h"
#include "rules/march/march.h"
#include "rules/modules/casualties/casualties.h"
#include "rules/modules/reserves/reserves.h"
#include "rules/modules/veterans/veterans.h"
#include "rules/modules/weather/weather.h"
#include "rules/storm/storm.h"

namespace muster::rules {
namespace {

std::vector<SystemInfo> Systems() {
  return {storm::Registration(), conquest::Registration(), march::Registration(),
          ambush::Registration(), club::Registration()};
}

// In the order that they act.
std::vector<PartInfo> Modules() {
  return {weather::Registration(), reserves::Registration(), casualties::Registration(),
          veterans::Registration()};
}

constexpr char kCalendarToml[] =
#include "embedded/calendar.inc"
    ;

void AddDefaults(const PartInfo& part, std::string& toml) {
  if (!absl::StrContains(toml, "\n[" + part.name + "]\n")) absl::StrAppend(&toml, "\n", part.toml);
}

// They last as long as `part` does.
Hooks HooksOf(const Part& part) {
  Hooks hooks;
  part.AddTo(hooks);
  return hooks;
}

class BuiltInRulebook final : public Rulebook {
 public:
  BuiltInRulebook() {
    for (const SystemInfo& system : systems_) {
      Preset preset{system.preset, system.part.name, system.summary};
      preset.toml = system.part.toml;
      std::vector<std::string> sections = {system.part.name};
      const auto add = [&](const PartInfo& part) {
        AddDefaults(part, preset.toml);
        sections.push_back(part.name);
      };
      for (const PartInfo& part : system.kit) add(part);
      // The calendar and the modules act on a campaign's armies.
      const std::unique_ptr<Part> rules = system.part.make();
      const Hooks hooks = HooksOf(*rules);
      if (hooks.army_limits != nullptr) {
        add({"calendar", kCalendarToml});
        for (const PartInfo& module : modules_) {
          preset.modules.push_back(module.name);
          add(module);
        }
      }
      preset.schema = SettingsSchemaOf(sections, hooks.turn->seating().teams);
      presets_.push_back(std::move(preset));
    }
    for (size_t system = 0; system < systems_.size(); ++system) {
      for (const auto& [id, toml] : systems_[system].further_presets) {
        Preset preset = presets_[system];
        preset.id = id;
        preset.summary = std::string(absl::StripPrefix(toml.substr(0, toml.find('\n')), "# "));
        preset.toml = toml;
        presets_.push_back(std::move(preset));
      }
    }
  }

  const std::vector<Preset>& presets() const override { return presets_; }

  absl::Status Check(const v1::Settings& settings) const override {
    ASSIGN_OR_RETURN(auto parts, PartsFor(settings));
    return CheckComposition(std::move(parts), settings, *this);
  }

  absl::StatusOr<std::unique_ptr<Game>> NewGame(const v1::Settings& settings) const override {
    ASSIGN_OR_RETURN(auto parts, PartsFor(settings));
    return Compose(std::move(parts), settings, *this);
  }

 private:
  absl::StatusOr<std::vector<std::unique_ptr<Part>>> PartsFor(const v1::Settings& settings) const {
    std::vector<std::string> names;
    names.reserve(systems_.size());
    for (const SystemInfo& system : systems_) names.push_back(system.part.name);
    RETURN_IF_ERROR(CheckAmong("system", settings.system(), names, "rule system"));
    const size_t system = std::ranges::find(names, settings.system()) - names.begin();
    for (const std::string& module : settings.modules()) {
      RETURN_IF_ERROR(CheckAmong("modules", module, presets_[system].modules, "module"));
    }

    std::vector<std::unique_ptr<Part>> parts;
    parts.push_back(systems_[system].part.make());
    for (const PartInfo& part : systems_[system].kit) parts.push_back(part.make());
    for (const PartInfo& module : modules_) {
      if (std::ranges::count(settings.modules(), module.name) > 0) parts.push_back(module.make());
    }
    if (HooksOf(*parts.front()).scenario == nullptr) parts.push_back(MakePart<common::Common>());
    return parts;
  }

  std::vector<SystemInfo> systems_ = Systems();
  std::vector<PartInfo> modules_ = Modules();
  std::vector<Preset> presets_;  // First one for each system, in the same order.
};

}  // namespace

const Rulebook& BuiltIn() {
  static const auto* const rulebook = new BuiltInRulebook;
  return *rulebook;
}

}  // namespace muster::rules
