// The march rules: corps and armies cross a drawn hex map by sealed plans, and fight for castles.
// docs/rules/march.md states them, and each section of it is a file in this folder.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "muster/march/v1/commands.pb.h"
#include "rules/kit/aggression.h"
#include "rules/kit/catalogue.h"
#include "rules/kit/verb.h"
#include "rules/march/atlas.h"
#include "rules/march/state.h"

namespace muster::rules::march {

class March final : public PartOf<March, Host, pb::Settings, pb::Event, State>,
                    public Founder,
                    public Aggression {
 public:
  static void Record(const pb::Event& event, int turn, State& state);
  static Words Tell(const pb::Event& event, const Scene& scene);

  absl::Status Configure(const v1::Settings& campaign) override;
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
  std::vector<Estate> Estates() const override;
  std::string ArmyName(const std::string& army) const override;
  std::string PlaceName(const std::string& place) const override;
  std::string OwnerOf(const std::string& place) const override;
  bool IsContested(const std::string& place) const override;
  bool NeedsArmyAccounts() const override { return true; }
  int64_t ArmyLimit() const override;
  int64_t LimitOf(const Scene& scene, const std::string& army) const override;
  BattleRules battle_rules() const override { return {.carried = true}; }
  bool IsBreakingThrough(const battles::Battle& battle, const std::string& seat) const override;

  std::string Home(const Scene& scene) const override;
  std::optional<int64_t> RoomAtHome(const Scene& scene) const override;
  absl::Status CheckFounding(const Scene& scene, const std::string& name,
                             int64_t points) const override;
  std::string Found(Play& play, const std::string& name) const override;

  const Atlas& atlas() const { return *atlas_; }
  bool AreEnemies(const std::string& a, const std::string& b) const;

 private:
  std::shared_ptr<const Atlas> atlas_;
};

SystemListing Listing();

}  // namespace muster::rules::march
