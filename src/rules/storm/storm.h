// The Storm rules: two sides spend campaign points (CP) on a map of territories, each with a
// defence value (DV). docs/rules/storm.md states them, and each section of it is a file in this
// folder.
#pragma once

#include <string>
#include <vector>

#include "rules/kit/core/registration.h"
#include "rules/kit/hooks/battle_rules.h"
#include "rules/kit/hooks/renaming.h"
#include "rules/kit/verbs/verb.h"
#include "rules/storm/state.h"

namespace muster::rules::storm {

class Storm final : public PartBase<Storm, pb::Settings, pb::Event, State>,
                    public TurnRules,
                    public CampaignMap,
                    public ArmyLimits,
                    public BattleRules,
                    public Renaming {
 public:
  static void ApplyEvent(const pb::Event& event, int turn, State& state);
  static Description DescribeEvent(const pb::Event& event, const GameView& game);

  absl::Status Configure(const v1::Settings& campaign) override;
  absl::Status CheckSettings(const v1::Settings& campaign) const override;
  absl::Status CheckChange(const v1::Settings& changed) const override;
  absl::Status CheckOwnChange(const v1::Settings& changed) const override;

  std::vector<Verb> Verbs(const Parts& parts) const override;
  std::vector<Name> Names(const GameView& game, const std::string& kind) const override;
  void Start(GameUpdate& update) const override;
  void RunAutomaticSteps(GameUpdate& update) const override;
  bool IsBetweenTurns() const override { return state().phase == pb::PHASE_BETWEEN_TURNS; }

  void Render(const GameView& game, v1::View& view) const override;
  void RenderWaiting(const GameView& game, v1::View& view) const override;
  void AddToBattleSheet(const GameView& game, const battles::Battle& battle,
                        BattleSheet& sheet) const override;
  std::string Ending(const GameView& game, const v1::Ended& ended) const override;
  std::vector<v1::Balance> Holdings(const GameView& game) const override;

  Discrepancies AuditEvent(const GameView& game, const v1::PlayEvent& event) const override;

  std::vector<ArmyInfo> Armies() const override;
  std::optional<ArmyInfo> FindArmy(const std::string& id) const override;
  std::vector<PlaceInfo> Places() const override;
  std::string ArmyName(const std::string& army) const override;
  std::string PlaceName(const std::string& place) const override;
  std::string OwnerOf(const std::string& place) const override;
  bool IsContested(const std::string& place) const override;
  void RenameArmy(GameUpdate& update, const std::string& army,
                  const std::string& name) const override;
  void RenamePlace(GameUpdate& update, const std::string& place,
                   const std::string& name) const override;
  int64_t ArmyLimit() const override;
  absl::Status CheckResupply(const GameView& game, const ArmyInfo& army) const override;

 private:
  absl::Status CheckOpeningKept(const pb::Settings& next) const;

  int64_t size_in_settings_ = 0;
};

SystemInfo Registration();

}  // namespace muster::rules::storm
