#include "ledger/series.h"

#include <optional>

#include "absl/strings/str_cat.h"
#include "base/names.h"
#include "base/status.h"
#include "base/words.h"

namespace muster::ledger {
namespace {

constexpr int kMostScenariosOfABattle = 200;

std::optional<Played> ReadPlayed(const std::shared_ptr<Campaign>& scenario, absl::Time now) {
  return scenario->Consult([&](const History& history) -> std::optional<Played> {
    const auto position = history.position();
    const ScenarioLink* link = LinkOf(position->game());
    if (link == nullptr) return std::nullopt;
    std::optional<Outcome> outcome = link->OutcomeOf(position->ContextFor(now, {}, {}));
    if (!outcome) return std::nullopt;
    return Played{scenario, *std::move(outcome), history.log().Head(), position->ending()};
  });
}

}  // namespace

absl::StatusOr<Series> ReadSeries(Shelf& shelf, const Campaign& campaign,
                                  const std::string& battle) {
  Series series;
  for (int number = 1; number <= kMostScenariosOfABattle; ++number) {
    std::string name = absl::StrCat(campaign.row().name(), ": ", Titled(battle));
    if (number > 1) absl::StrAppend(&name, " (", number, ")");
    const auto scenario = shelf.Get(IdFrom(name));
    if (absl::IsNotFound(scenario.status())) {
      series.next_name = name;
      break;
    }
    RETURN_IF_ERROR(scenario.status());
    std::optional<Played> played = ReadPlayed(*scenario, shelf.options().clock());
    if (played && played->outcome.fixture.campaign == campaign.row().id() &&
        played->outcome.fixture.battle == battle) {
      series.played.push_back(*std::move(played));
    }
  }
  return series;
}

}  // namespace muster::ledger
