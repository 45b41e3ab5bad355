// The ambush rules: two armies fight one battle on the table, and Muster checks the set-up, keeps
// its secrets and scores it. docs/rules/ambush.md states them, and each section is a file here.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "rules/ambush/state.h"
#include "rules/kit/catalogue.h"
#include "rules/kit/scenario.h"
#include "rules/kit/verb.h"

namespace muster::rules::ambush {

class Ambush final : public PartOf<Ambush, Host, pb::Settings, pb::Event, State>, public Scenario {
 public:
  static void Record(const pb::Event& event, int turn, State& state);
  static Words Tell(const pb::Event& event, const Scene& scene);

  absl::Status CheckSettings(const v1::Settings& campaign) const override;
  absl::Status CheckChange(const Host& changed) const override;

  std::vector<Verb> Verbs(const Parts& parts) const override;
  std::vector<Name> Names(const Scene& scene, const std::string& kind) const override;
  std::optional<absl::StatusOr<Name>> Recognise(const Scene& scene, const std::string& kind,
                                                const std::string& typed) const override;
  void Start(Play& play) const override;
  void CarryOn(Play& play) const override;
  std::string SealedPhase(const std::string& seat) const override;
  bool CanReopen() const override;

  void Draw(const Scene& scene, v1::View& view) const override;
  void DrawWaiting(const Scene& scene, v1::View& view) const override;
  std::string Ending(const Scene& scene, const v1::Ended& ended) const override;
  Discrepancies AuditState(const Scene& scene) const override;

  absl::Status Seed(const Engagement& engagement, const std::string& attacker,
                    v1::Settings& campaign) const override;
  std::optional<Outcome> OutcomeOf(const Scene& scene) const override;
};

SystemListing Listing();

}  // namespace muster::rules::ambush
