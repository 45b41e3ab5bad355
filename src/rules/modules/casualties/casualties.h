// The casualties module: private rosters, a roll for each fallen model, and a timer for each that
// does not recover.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "rules/kit/battles/honours.h"
#include "rules/kit/battles/infirmary.h"
#include "rules/kit/catalogue.h"
#include "rules/kit/history.h"
#include "rules/kit/one_of.h"
#include "rules/kit/quartermaster.h"
#include "rules/kit/register.h"
#include "rules/kit/verb.h"
#include "rules/modules/casualties/roster.h"

namespace muster::rules::casualties {

inline constexpr char kCasualtiesRule[] = "Casualties";

// In one unit, or among one side's fallen in a game. A model counts once for each of its wounds.
inline constexpr int kMostModels = 2'000;

using Events =
    OneOf<pb::RosterFiled, pb::CasualtyRolled, pb::ReplacementScheduled, pb::ReplacementsReady,
          pb::ReplacementsLost, pb::ReplacementsJoined, pb::Reinforced, pb::MarkedUnavailable,
          pb::RosterStruck, pb::RosterMerged, pb::WoundsRolled, pb::ItemDestroyed, pb::ItemUsed,
          pb::ItemAwaited, pb::ItemReplaced, pb::ModelsReassigned>;

struct State {
  std::map<std::string, Roster> rosters;                     // By army.
  std::map<std::string, History<Replacement>> replacements;  // By seat.

  // Units that a new roster left out, by seat and id. One that is filed again is as it was.
  std::map<std::string, Register<Unit>> stood_down;
  std::map<std::string, int> identities;  // How many each army has given out.

  // What the latest private events come to, which the public ones that follow must match.
  std::string latest_battle;
  std::map<std::string, int64_t> eliminated;  // In that battle, by army.
  int64_t joined = 0;

  bool operator==(const State&) const = default;
};

class Casualties final : public PartOf<Casualties, Module, pb::Settings, pb::Event, State>,
                         public battles::Infirmary,
                         public battles::Registrar,
                         public Quartermaster {
 public:
  static const Casualties& In(const Scene& scene) { return *scene.parts().Find<Casualties>(); }

  // Null if the army has none.
  const Roster* RosterOf(const std::string& army) const;
  // Null if there is none.
  const Unit* FindUnit(const std::string& army, const std::string& unit) const;
  std::span<const Replacement> ReplacementsOf(const std::string& seat) const;

  static void Record(const pb::Event& event, int turn, State& state);
  static Words Tell(const pb::Event& event, const Scene& scene);

  absl::Status CheckSettings(const v1::Settings& campaign) const override;
  std::vector<Verb> Verbs(const Parts& parts) const override;
  std::vector<Name> Names(const Scene& scene, const std::string& kind) const override;
  void Draw(const Scene& scene, v1::View& view) const override;
  Discrepancies AuditEvent(const Scene& scene, const v1::PlayEvent& event) const override;

  bool NeedsArmyAccounts() const override { return true; }
  void StartTurn(Play& play) const override;
  void Brief(const Scene& scene, const battles::Battle& battle, Sheet& sheet) const override;
  void PlaceLost(Play& play, const std::string& seat, const std::string& place) const override;
  void ArmyLost(Play& play, const Force& army) const override;
  void ArmiesMerged(Play& play, const Force& gone, const std::string& into) const override;

  absl::Status CheckFitToFight(const Scene& scene, const battles::Side& side) const override;
  bool HasAnyToFall(const Scene& scene, const battles::Side& side,
                    const std::string& army) const override;
  absl::StatusOr<std::vector<battles::Fallen>> Identify(
      const Scene& scene, const battles::Side& side,
      const battles::FallenRows& rows) const override;
  void OfferFallen(const Scene& scene, const battles::Side& side, const battles::FallenRows& rows,
                   int fewest, Offer& form) const override;
  absl::StatusOr<std::vector<battles::Fallen>> ReadAftermath(
      const Scene& scene, const battles::Side& side,
      const battles::FallenRows& rows) const override;
  void OfferAftermath(const Scene& scene, const battles::Side& side,
                      const battles::FallenRows& rows, int fewest, Offer& form) const override;
  std::optional<bool> HasCavalry(const std::string& army) const override;
  int64_t Worth(const battles::Fallen& fallen) const override;
  std::string InWords(const battles::Fallen& fallen) const override;
  std::vector<battles::Fallen> TreatCasters(Play& play, const std::string& battle,
                                            const Force& army,
                                            std::vector<battles::Fallen> fallen) const override;
  void Treat(Play& play, const std::string& battle, const Force& army,
             const std::vector<battles::Fallen>& fallen) const override;
  void WipeOut(Play& play, const std::string& battle, const Force& army) const override;
  int64_t Eliminated(const std::string& battle, const std::string& army) const override;

  std::optional<std::vector<battles::Enlisted>> UnitsIn(const std::string& army) const override;

  std::optional<std::vector<Troops>> TroopsOf(const std::string& army) const override;
  int64_t CostOf(const std::vector<battles::Fallen>& models) const override;
  int64_t Reassign(Play& play, const std::vector<battles::Fallen>& models,
                   const Force& to) const override;
  int64_t FoodIn(const std::vector<battles::Fallen>& models) const override;
  int64_t Eat(Play& play, const std::string& occasion, const Force& army,
              const std::vector<battles::Fallen>& models) const override;
};

PartListing Listing();

Verb FilingVerb(const Parts& parts);
Verb MarkingVerb();
std::vector<Verb> ReplacementVerbs(const Parts& parts);

}  // namespace muster::rules::casualties
