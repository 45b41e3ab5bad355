// The conquest rules: countries explore a hex map by sealed orders, and keep reserves of points.
// docs/rules/conquest.md states them, and each section of it is a file in this folder.
#pragma once

#include <string>
#include <vector>

#include "muster/conquest/v1/commands.pb.h"
#include "rules/conquest/state.h"
#include "rules/kit/aggression.h"
#include "rules/kit/catalogue.h"
#include "rules/kit/verb.h"

namespace muster::rules::conquest {

class Conquest final : public PartOf<Conquest, Host, pb::Settings, pb::Event, State>,
                       public Founder,
                       public Patron,
                       public Aggression {
 public:
  static void Record(const pb::Event& event, int turn, State& state);
  static Words Tell(const pb::Event& event, const Scene& scene);

  absl::Status CheckSettings(const v1::Settings& campaign) const override;
  absl::Status CheckChange(const Host& changed) const override;

  std::vector<Verb> Verbs(const Parts& parts) const override;
  absl::Status Permit(const Scene& scene, const Verb& verb) const override;
  std::vector<Name> Names(const Scene& scene, const std::string& kind) const override;
  std::optional<absl::StatusOr<Name>> Recognise(const Scene& scene, const std::string& kind,
                                                const std::string& typed) const override;
  void Start(Play& play) const override;
  void CarryOn(Play& play) const override;
  bool AwaitsChoice() const override;
  void ChooseForTheSilent(Play& play) const override;

  void Draw(const Scene& scene, v1::View& view) const override;
  void DrawWaiting(const Scene& scene, v1::View& view) const override;
  void Brief(const Scene& scene, const battles::Battle& battle, Sheet& sheet) const override;
  std::string AttackerIn(const Scene& scene, const battles::Battle& battle) const override;
  std::string Ending(const Scene& scene, const v1::Ended& ended) const override;
  std::vector<v1::Balance> Holdings(const Scene& scene) const override;

  Discrepancies AuditEvent(const Scene& scene, const v1::PlayEvent& event) const override;
  Discrepancies AuditState(const Scene& scene) const override;

  std::vector<Force> Forces() const override;
  std::optional<Force> FindForce(const std::string& army) const override;
  std::vector<Estate> Estates() const override;
  std::string ArmyName(const std::string& army) const override;
  std::string PlaceName(const std::string& place) const override;
  std::string OwnerOf(const std::string& place) const override;
  bool IsContested(const std::string& place) const override;
  int64_t ArmyLimit() const override;
  BattleRules battle_rules() const override { return {.graded = true, .carried = true}; }
  int64_t BookValue(const Scene& scene, const std::string& army, int64_t points) const override;

  std::string Home(const Scene& scene) const override;
  absl::Status CheckFounding(const Scene& scene, const std::string& name,
                             int64_t points) const override;
  std::string Found(Play& play, const std::string& name) const override;

  bool RollIfSpecial(Play& play, const std::string& army, const std::string& name) const override;

  // A row with no effects if there is no such terrain.
  const pb::Terrain& Terrain(const std::string& id) const;
  // What a hex pays when it is not contested.
  int64_t IncomeOf(const Land& land) const;
  // Whether two countries fight when they meet.
  bool AreEnemies(const std::string& a, const std::string& b) const;
};

SystemListing Listing();

}  // namespace muster::rules::conquest
