// The conquest rules: countries explore a hex map by sealed orders, and keep reserves of points.
// docs/rules/conquest.md states them, and each section of it is a file in this folder.
#pragma once

#include <string>
#include <vector>

#include "muster/conquest/v1/commands.helpers.h"
#include "rules/conquest/state.h"
#include "rules/kit/core/registration.h"
#include "rules/kit/hooks/army_creation.h"
#include "rules/kit/hooks/battle_rules.h"
#include "rules/kit/hooks/renaming.h"
#include "rules/kit/hooks/special_characters.h"
#include "rules/kit/map/map_system.h"
#include "rules/kit/verbs/verb.h"

namespace muster::rules::conquest {

class Conquest final : public PartBase<Conquest, pb::Settings, pb::Event, State>,
                       public MapSystem<Conquest>,
                       public TurnRules,
                       public ArmyLimits,
                       public BattleRules,
                       public ArmyCreation,
                       public Renaming,
                       public SpecialCharacters {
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

  Discrepancies AuditEvent(const GameView& game, const v1::PlayEvent& event) const override;
  Discrepancies AuditState(const GameView& game) const override;

  const ArmyList<Army>& armies() const { return state().armies; }
  const std::map<std::string, Country>& seats() const { return state().countries; }
  const char* out_reason() const override { return "COUNTRY_OUT"; }
  std::vector<PlaceInfo> Places() const override;
  std::string PlaceName(const std::string& place) const override;
  std::string OwnerOf(const std::string& place) const override;
  void RenameArmy(GameUpdate& update, const std::string& army,
                  const std::string& name) const override;
  void RenamePlace(GameUpdate& update, const std::string& place,
                   const std::string& name) const override;
  int64_t ArmyLimit() const override;
  BattleOptions battle_options() const override { return {.graded = true}; }
  int64_t BookValue(const GameView& game, const std::string& army, int64_t points) const override;

  std::string Home(const GameView& game) const override;
  absl::Status CheckNewArmy(const GameView& game, const std::string& name,
                            int64_t points) const override;
  std::string CreateArmy(GameUpdate& update, const std::string& name) const override;

  bool RollIfSpecial(GameUpdate& update, const std::string& army,
                     const std::string& name) const override;

  // A row with no effects if there is no such terrain.
  const pb::Terrain& Terrain(const std::string& id) const;
  // What a hex pays when it is not contested.
  int64_t IncomeOf(const Land& land) const;
  // Whether two countries fight when they meet.
  bool AreEnemies(const std::string& a, const std::string& b) const;
  // Whether they are one country, or in one team.
  bool AreTeamMates(const std::string& a, const std::string& b) const;
};

SystemInfo Registration();

}  // namespace muster::rules::conquest
