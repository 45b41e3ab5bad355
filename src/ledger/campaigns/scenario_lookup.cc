#include "ledger/campaigns/scenario_lookup.h"

#include <algorithm>
#include <optional>

#include "absl/strings/str_cat.h"
#include "base/name_lookup.h"
#include "base/status.h"
#include "muster/limits.h"
#include "muster/refusal.h"
#include "text/english.h"

namespace muster::ledger {
namespace {

constexpr int kMostScenariosOfABattle = 200;

// At most `bytes` of it, and no part of a character.
std::string StartOf(const std::string& text, size_t bytes) {
  const auto continues = [](char byte) {
    return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U;
  };
  while (bytes > 0 && bytes < text.size() && continues(text[bytes])) --bytes;
  return text.substr(0, bytes);
}

// "Winter War: Praag turn 3 (2)". If that is too long for a name, the longer part is cut.
std::string ScenarioName(const std::string& campaign, const std::string& battle, int number) {
  const std::string suffix = number > 1 ? absl::StrCat(" (", number, ")") : "";
  const size_t room = limits::kNameBytes - suffix.size() - 2;
  const std::string title = StartOf(Titled(battle), room - std::min(campaign.size(), room / 2));
  return absl::StrCat(StartOf(campaign, room - title.size()), ": ", title, suffix);
}

std::optional<ScenarioResult> ReadResult(const std::shared_ptr<Campaign>& scenario,
                                         absl::Time now) {
  return scenario->WithHistory([&](const History& history) -> std::optional<ScenarioResult> {
    const auto& position = history.position();
    const ScenarioLink* link = position->game().scenario_link();
    if (link == nullptr) return std::nullopt;
    std::optional<Outcome> outcome = link->OutcomeOf(position->ContextFor(now, {}, {}));
    if (!outcome) return std::nullopt;
    return ScenarioResult{scenario->row(), *std::move(outcome), history.log().Head(),
                          position->ending()};
  });
}

}  // namespace

absl::StatusOr<BattleScenarios> FindScenarios(LedgerCore& core, const Campaign& campaign,
                                              const std::string& battle) {
  BattleScenarios scenarios;
  for (int number = 1; number <= kMostScenariosOfABattle; ++number) {
    const std::string name = ScenarioName(campaign.row().name(), battle, number);
    const auto scenario = core.campaigns().Get(IdFrom(name));
    if (DetailOf(scenario.status()).reason() == "CAMPAIGN_DELETED") continue;
    if (absl::IsNotFound(scenario.status())) {
      scenarios.next_name = name;
      break;
    }
    RETURN_IF_ERROR(scenario.status());
    std::optional<ScenarioResult> found = ReadResult(*scenario, core.options().clock());
    if (found && found->outcome.ref.campaign == campaign.row().id() &&
        found->outcome.ref.battle == battle) {
      scenarios.results.push_back(*std::move(found));
    }
  }
  return scenarios;
}

}  // namespace muster::ledger
