// The casualties module: private rosters, a roll for each fallen model, and a timer for each that
// does not recover.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "muster/shared_map.h"
#include "rules/kit/containers/shared_vector.h"
#include "rules/kit/core/registration.h"
#include "rules/kit/hooks/battle_observer.h"
#include "rules/kit/hooks/casualty_rules.h"
#include "rules/kit/hooks/rosters.h"
#include "rules/kit/verbs/verb.h"
#include "rules/modules/casualties/roster.h"

namespace muster::rules::casualties {

inline constexpr char kCasualtiesRule[] = "Casualties";

// In one unit, or among one side's fallen in a game. A model counts once for each of its wounds.
inline constexpr int kMostModels = 2'000;

struct State {
  std::map<std::string, Roster> rosters;                          // By army.
  std::map<std::string, SharedVector<Replacement>> replacements;  // By seat.

  // Units that a new roster left out, by seat and id. One that is filed again is as it was.
  std::map<std::string, SharedMap<Unit>> stood_down;
  std::map<std::string, int> identities;  // How many each army has given out.

  // What the latest private events come to, which the public ones that follow must match.
  std::string latest_battle;
  std::map<std::string, int64_t> eliminated;  // In that battle, by army.
  int64_t joined = 0;

  bool operator==(const State&) const = default;
};

class Casualties final : public PartBase<Casualties, pb::Settings, pb::Event, State>,
                         public Module,
                         public battles::CasualtyRules,
                         public Rosters {
 public:
  static const Casualties& In(const GameView& game) { return *game.parts().Find<Casualties>(); }

  // Null if the army has none.
  const Roster* RosterOf(const std::string& army) const;
  // Null if there is none.
  const Unit* FindUnit(const std::string& army, const std::string& unit) const;
  SharedVector<Replacement>::Items ReplacementsOf(const std::string& seat) const;

  static void ApplyEvent(const pb::Event& event, int turn, State& state);
  static Description DescribeEvent(const pb::Event& event, const GameView& game);

  absl::Status CheckSettings(const v1::Settings& campaign) const override;
  std::vector<Verb> Verbs(const Parts& parts) const override;
  std::vector<Name> Names(const GameView& game, const std::string& kind) const override;
  void Render(const GameView& game, v1::View& view) const override;
  Discrepancies AuditEvent(const GameView& game, const v1::PlayEvent& event) const override;

  bool NeedsArmyAccounts() const override { return true; }
  void StartTurn(GameUpdate& update) const override;
  void AddToBattleSheet(const GameView& game, const battles::Battle& battle,
                        BattleSheet& sheet) const override;
  void PlaceLost(GameUpdate& update, const std::string& seat,
                 const std::string& place) const override;
  void ArmyLost(GameUpdate& update, const ArmyInfo& army) const override;
  void ArmiesMerged(GameUpdate& update, const ArmyInfo& gone,
                    const std::string& into) const override;

  absl::Status CheckFitToFight(const GameView& game, const battles::Side& side) const override;
  bool HasAnyToFall(const GameView& game, const battles::Side& side,
                    const std::string& army) const override;
  absl::StatusOr<std::vector<battles::Fallen>> Identify(
      const GameView& game, const battles::Side& side,
      const battles::FallenRows& rows) const override;
  void OfferFallen(const GameView& game, const battles::Side& side, const battles::FallenRows& rows,
                   int fewest, FormBuilder& form) const override;
  absl::StatusOr<std::vector<battles::Fallen>> ReadAftermath(
      const GameView& game, const battles::Side& side,
      const battles::FallenRows& rows) const override;
  void OfferAftermath(const GameView& game, const battles::Side& side,
                      const battles::FallenRows& rows, int fewest,
                      FormBuilder& form) const override;
  int64_t Worth(const battles::Fallen& fallen) const override;
  std::string InWords(const battles::Fallen& fallen) const override;
  std::vector<battles::Fallen> RollForCasters(GameUpdate& update, const std::string& battle,
                                              const ArmyInfo& army,
                                              std::vector<battles::Fallen> fallen) const override;
  void RollCasualties(GameUpdate& update, const std::string& battle, const ArmyInfo& army,
                      const std::vector<battles::Fallen>& fallen) const override;
  void WipeOut(GameUpdate& update, const std::string& battle, const ArmyInfo& army) const override;
  int64_t Eliminated(const std::string& battle, const std::string& army) const override;

  std::optional<std::vector<RosterUnit>> UnitsIn(const std::string& army) const override;
  std::optional<bool> HasCavalry(const std::string& army) const override;
  int64_t CostOf(const std::vector<battles::Fallen>& models) const override;
  int64_t Reassign(GameUpdate& update, const std::vector<battles::Fallen>& models,
                   const ArmyInfo& to) const override;
  int64_t FoodIn(const std::vector<battles::Fallen>& models) const override;
  int64_t Eat(GameUpdate& update, const std::string& occasion, const ArmyInfo& army,
              const std::vector<battles::Fallen>& models) const override;
};

PartInfo Registration();

Verb FilingVerb(const Parts& parts);
Verb MarkingVerb();
std::vector<Verb> ReplacementVerbs(const Parts& parts);

}  // namespace muster::rules::casualties
