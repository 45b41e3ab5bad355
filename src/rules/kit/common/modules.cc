// Switching a module on in a campaign that has begun.

#include <algorithm>

#include "base/settings_file.h"
#include "base/status.h"
#include "rules/kit/battles/battles.h"
#include "rules/kit/common/common.h"
#include "rules/kit/core/composite_game.h"
#include "rules/kit/hooks/army_limits.h"
#include "rules/kit/hooks/turn_rules.h"
#include "rules/kit/verbs/overrides.h"

namespace muster::rules::common {
namespace {

const Preset& PresetOf(const GameView& game) {
  return *std::ranges::find(game.parts().rulebook().presets(), game.settings().system(),
                            &Preset::system);
}

bool IsOn(const GameView& game, const std::string& module) {
  return std::ranges::count(game.settings().modules(), module) > 0;
}

// The campaign's settings, with the module and its section from the rule system's preset.
absl::StatusOr<v1::Settings> SettingsWith(const GameView& game, const std::string& module) {
  ASSIGN_OR_RETURN(const v1::Settings defaults,
                   ReadSettings(PresetOf(game).toml, game.parts().rulebook().presets()));
  v1::Settings settings = game.settings();
  settings.clear_modules();
  for (const std::string& offered : ModulesOnOffer(game)) {
    if (offered == module || IsOn(game, offered)) settings.add_modules(offered);
  }
  auto& sections = *settings.mutable_sections();
  *sections.Add() = *std::ranges::find(defaults.sections(), module, SectionName);
  std::ranges::stable_sort(sections, {}, SectionName);
  return settings;
}

// A report that is under way was made without the module, and could not be confirmed with it.
absl::Status CheckMayAddModule(const GameView& game) {
  if (!game.by_referee()) return Forbid("REFEREE_ONLY", "only a referee may switch a module on");
  if (!game.hooks().turn->IsBetweenTurns()) {
    return Refuse("WRONG_PHASE", "a module is switched on between turns")
        .TryTyping("muster status");
  }
  for (const battles::Battle& battle : battles::Battles::In(game).open()) {
    if (!battle.begun()) continue;
    return Refuse("BATTLE_BEGUN", TitleOf(game, battle),
                  " has been reported, and must take effect first")
        .Try("the same after the next turn");
  }
  return absl::OkStatus();
}

absl::Status CheckModule(const GameView& game, const pb::AddModule& add) {
  if (IsOn(game, add.module()))
    return Refuse("NO_CHANGE", "the ", add.module(), " module is on already").Field("module");
  ASSIGN_OR_RETURN(const v1::Settings settings, SettingsWith(game, add.module()));
  const absl::Status checked = CheckOwnSettings(game.parts(), settings);
  return checked.ok() ? checked : Refusal(checked).Field("module");
}

void AddModule(GameUpdate& update, const pb::AddModule& add) {
  const bool kept_accounts = update.KeepsArmyAccounts();
  std::vector<const Part*> before;
  for (const auto& part : update.parts().all()) before.push_back(part.get());
  update.EmitPublic(Make<pb::ModuleAdded>({.module = add.module()}));
  update.ChangeSettings(SettingsWith(update, add.module()).value());

  if (!kept_accounts && update.KeepsArmyAccounts()) {
    const int64_t points = update.hooks().army_limits->ArmyLimit();
    for (const ArmyInfo& army : update.map().Armies()) {
      update.EmitPublic(
          Make<pb::ArmyAccountOpened>({.army = army.id, .points = points}),
          Transfer(points, CounterAccount("opening"), ArmyAccount(army.id), "opening"));
    }
  }
  for (const auto& part : update.parts().all()) {
    if (std::ranges::count(before, part.get()) == 0) part->Start(update);
  }
}

}  // namespace

const std::vector<std::string>& ModulesOnOffer(const GameView& game) {
  return PresetOf(game).modules;
}

std::vector<Verb> ModuleVerbs() {
  Verb add = Override(CheckModule, AddModule);
  add.available = CheckMayAddModule;
  return {add};
}

}  // namespace muster::rules::common
