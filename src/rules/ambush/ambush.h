// The ambush rules: two armies fight one battle on the table, and Muster checks the set-up, keeps
// its secrets and scores it. docs/rules/ambush.md states them, and each section is a file here.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "rules/ambush/state.h"
#include "rules/kit/core/registration.h"
#include "rules/kit/hooks/scenario.h"
#include "rules/kit/verbs/verb.h"

namespace muster::rules::ambush {

class Ambush final : public PartBase<Ambush, pb::Settings, pb::Event, State>,
                     public TurnRules,
                     public Scenario {
 public:
  static void ApplyEvent(const pb::Event& event, int turn, State& state);
  static Description DescribeEvent(const pb::Event& event, const GameView& game);

  absl::Status CheckSettings(const v1::Settings& campaign) const override;
  absl::Status CheckChange(const v1::Settings& changed) const override;

  std::vector<Verb> Verbs(const Parts& parts) const override;
  std::vector<Name> Names(const GameView& game, const std::string& kind) const override;
  std::optional<absl::StatusOr<Name>> ResolveName(const GameView& game, const std::string& kind,
                                                  const std::string& typed) const override;
  void Start(GameUpdate& update) const override;
  void RunAutomaticSteps(GameUpdate& update) const override;
  std::string SealedPhase(const std::string& seat) const override;
  bool CanReopen() const override;

  void Render(const GameView& game, v1::View& view) const override;
  void RenderWaiting(const GameView& game, v1::View& view) const override;
  std::string Ending(const GameView& game, const v1::Ended& ended) const override;
  Discrepancies AuditState(const GameView& game) const override;

  absl::Status SetUpFrom(const BattleSetup& setup, const std::string& attacker,
                         v1::Settings& campaign) const override;
  std::optional<Outcome> OutcomeOf(const GameView& game) const override;
};

SystemInfo Registration();

}  // namespace muster::rules::ambush
