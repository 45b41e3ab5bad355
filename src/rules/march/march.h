// The march rules: corps and armies cross a drawn hex map by sealed plans, and fight for castles.
// docs/rules/march.md states them, and each section of it is a file in this folder.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "muster/march/v1/commands.helpers.h"
#include "rules/kit/core/registration.h"
#include "rules/kit/hooks/army_creation.h"
#include "rules/kit/hooks/battle_rules.h"
#include "rules/kit/hooks/renaming.h"
#include "rules/kit/map/map_system.h"
#include "rules/kit/verbs/verb.h"
#include "rules/march/atlas.h"
#include "rules/march/state.h"

namespace muster::rules::march {

class March final : public PartBase<March, pb::Settings, pb::Event, State>,
                    public MapSystem<March>,
                    public TurnRules,
                    public ArmyLimits,
                    public BattleRules,
                    public ArmyCreation,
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
  std::optional<absl::StatusOr<Name>> ResolveName(const GameView& game, const std::string& kind,
                                                  const std::string& typed) const override;
  void Start(GameUpdate& update) const override;
  void RunAutomaticSteps(GameUpdate& update) const override;
  bool AwaitsChoice() const override;
  void ApplyDefaultChoices(GameUpdate& update) const override;
  void MoveDeadline(GameUpdate& update, absl::Time due) const override;
  bool IsBetweenTurns() const override { return state().phase == pb::PHASE_BETWEEN_TURNS; }

  void Render(const GameView& game, v1::View& view) const override;
  void RenderWaiting(const GameView& game, v1::View& view) const override;
  void AddToBattleSheet(const GameView& game, const battles::Battle& battle,
                        BattleSheet& sheet) const override;
  std::string AttackerIn(const GameView& game, const battles::Battle& battle) const override;
  std::string Ending(const GameView& game, const v1::Ended& ended) const override;
  Sentences LossesAhead(const GameView& game) const override;

  Discrepancies AuditEvent(const GameView& game, const v1::PlayEvent& event) const override;

  const ArmyList<Formation>& armies() const { return state().formations; }
  const std::map<std::string, Realm>& seats() const { return state().realms; }
  const char* out_reason() const override { return "REALM_OUT"; }
  std::vector<PlaceInfo> Places() const override;
  std::string PlaceName(const std::string& place) const override;
  std::string OwnerOf(const std::string& place) const override;
  void RenameArmy(GameUpdate& update, const std::string& army,
                  const std::string& name) const override;
  void RenamePlace(GameUpdate& update, const std::string& place,
                   const std::string& name) const override;
  bool NeedsArmyAccounts() const override { return true; }
  int64_t ArmyLimit() const override;
  int64_t LimitOf(const GameView& game, const std::string& army) const override;
  bool MayBeEmpty(const GameView& game, const std::string& army) const override;

  bool IsBreakingThrough(const battles::Battle& battle, const std::string& seat) const override;

  std::string Home(const GameView& game) const override;
  std::optional<int64_t> RoomAtHome(const GameView& game) const override;
  absl::Status CheckNewArmy(const GameView& game, const std::string& name,
                            int64_t points) const override;
  std::string CreateArmy(GameUpdate& update, const std::string& name) const override;

  const Atlas& atlas() const { return *atlas_; }
  bool AreEnemies(const std::string& a, const std::string& b) const;

 private:
  std::shared_ptr<const Atlas> atlas_;
};

SystemInfo Registration();

}  // namespace muster::rules::march
