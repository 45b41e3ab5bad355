// The Storm rules: two sides spend campaign points (CP) on a map of territories, each with a
// defence value (DV). docs/rules/storm.md states them, and each section of it is a file in this
// folder.
#pragma once

#include <string>
#include <vector>

#include "rules/kit/catalogue.h"
#include "rules/kit/verb.h"
#include "rules/storm/state.h"

namespace muster::rules::storm {

class Storm final : public PartOf<Storm, Host, pb::Settings, pb::Event, State> {
 public:
  static void Record(const pb::Event& event, int turn, State& state);
  static Words Tell(const pb::Event& event, const Scene& scene);

  absl::Status Configure(const v1::Settings& campaign) override;
  absl::Status CheckSettings(const v1::Settings& campaign) const override;
  absl::Status CheckChange(const Host& changed) const override;

  std::vector<Verb> Verbs(const Parts& parts) const override;
  std::vector<Name> Names(const Scene& scene, const std::string& kind) const override;
  void Start(Play& play) const override;
  void CarryOn(Play& play) const override;

  void Draw(const Scene& scene, v1::View& view) const override;
  void DrawWaiting(const Scene& scene, v1::View& view) const override;
  void Brief(const Scene& scene, const battles::Battle& battle, Sheet& sheet) const override;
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
  int64_t ArmyLimit() const override;
  absl::Status CheckResupply(const Scene& scene, const Force& army) const override;

 private:
  int64_t size_in_settings_ = 0;
};

SystemListing Listing();

}  // namespace muster::rules::storm
