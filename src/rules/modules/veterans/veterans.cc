#include "rules/modules/veterans/veterans.h"

#include "rules/kit/audit/expected_postings.h"

namespace muster::rules::veterans {
namespace {

void ApplyTo(const pb::EliteRecorded& recorded, int, State& state) {
  state.honours.Update(recorded.regiment(),
                       [&](Honours& honours) { honours.rerolls = recorded.rerolls(); });
}

void ApplyTo(const pb::FeatRecorded& recorded, int, State& state) {
  state.honours.Update(recorded.leader(),
                       [&](Honours& honours) { honours.feats.push_back(recorded.feat()); });
}

void ApplyTo(const pb::EliteLost& lost, int, State& state) {
  state.honours.Update(lost.regiment(), [](Honours& honours) { honours.rerolls = 0; });
}

void ApplyTo(const pb::ExperienceCounted& counted, int turn, State& state) {
  for (const std::string& unit : counted.units()) {
    state.honours.Update(unit,
                         [&](Honours& honours) { ++(counted.won() ? honours.won : honours.lost); });
  }
  state.experience.Add({counted.seat(),
                        counted.battle(),
                        turn,
                        {counted.armies().begin(), counted.armies().end()},
                        counted.won(),
                        counted.none_left()});
}

}  // namespace

PartInfo Registration() {
  return {"veterans",
#include "embedded/veterans.inc"
          , MakePart<Veterans>};
}

std::vector<RosterUnit> UnitsOf(const GameView& game, const std::string& army) {
  const Rosters* rosters = game.hooks().rosters;
  if (rosters == nullptr) return {};
  return rosters->UnitsIn(army).value_or(std::vector<RosterUnit>());
}

Honours Veterans::HonoursOf(const RosterUnit& unit) const {
  const Honours* own = state().honours.Find(unit.identity);
  Honours honours = own == nullptr ? Honours() : *own;
  if (const Honours* leader = state().honours.Find(unit.leader)) honours.feats = leader->feats;
  return honours;
}

void Veterans::ApplyEvent(const pb::Event& event, int turn, State& state) {
  Visit(event, [&](const auto& what) { ApplyTo(what, turn, state); });
}

absl::Status Veterans::CheckSettings(const v1::Settings& campaign) const {
  if (std::ranges::count(campaign.modules(), "casualties") > 0) return absl::OkStatus();
  return Invalid("MODULE_NEEDED", "veterans needs rosters, which come with casualties")
      .Rule(kVeteransRule)
      .Field("modules")
      .TryTyping("--with casualties,veterans, or in play, switching casualties on first");
}

// Honours go only to those who are on a roster, and move no points.
Discrepancies Veterans::AuditEvent(const GameView& game, const v1::PlayEvent& event) const {
  const std::optional<pb::Event> payload = PayloadOf<pb::Event>(event);
  if (!payload) return {};
  Discrepancies found;
  ExpectPostings(event, {}, "the price of honours", found);

  const auto& fought = payload->experience_counted().units();
  std::set<std::string> honoured(fought.begin(), fought.end());
  if (payload->has_elite_recorded()) honoured.insert(payload->elite_recorded().regiment());
  if (payload->has_feat_recorded()) honoured.insert(payload->feat_recorded().leader());
  for (const ArmyInfo& army : game.map().Armies()) {
    for (const RosterUnit& unit : UnitsOf(game, army.id)) {
      honoured.erase(unit.identity);
      honoured.erase(unit.leader);
    }
  }
  if (!honoured.empty()) found.push_back({"", "honours went to a unit that is on no roster"});
  return found;
}

}  // namespace muster::rules::veterans
