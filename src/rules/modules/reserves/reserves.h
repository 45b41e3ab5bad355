// The reserves module: places pay income into a seat's reserve, which makes good its armies'
// losses.
#pragma once

#include <map>
#include <string>

#include "muster/reserves/v1/reserves.pb.h"
#include "rules/kit/catalogue.h"
#include "rules/kit/verb.h"

namespace muster::rules::reserves {

namespace pb = ::muster::reserves::v1;

// The totals are the ledger's. This is only what the audit needs.
struct State {
  std::map<std::string, int> last_paid;  // For each seat with a reserve, the turn.
  bool operator==(const State&) const = default;
};

class Reserves final : public PartOf<Reserves, Module, pb::Settings, pb::Event, State> {
 public:
  static void Record(const pb::Event& event, int turn, State& state);
  static Words Tell(const pb::Event& event, const Scene& scene);

  absl::Status CheckSettings(const v1::Settings& campaign) const override;
  std::vector<Verb> Verbs(const Parts& parts) const override;
  void Draw(const Scene& scene, v1::View& view) const override;
  std::vector<v1::Balance> Holdings(const Scene& scene) const override;
  Discrepancies AuditEvent(const Scene& scene, const v1::PlayEvent& event) const override;
  Discrepancies AuditState(const Scene& scene) const override;

  bool NeedsArmyAccounts() const override { return true; }
  void Start(Play& play) const override;
  void StartTurn(Play& play) const override;
  void SeatJoined(Play& play, const std::string& seat) const override;
  void SeatOut(Play& play, const std::string& seat) const override;
};

PartListing Listing();

// Whether the acting seat's reserve may pay `points` into `army` now.
absl::Status CheckResupply(const Scene& scene, const std::string& army, int64_t points);
void Resupply(Play& play, const std::string& army, int64_t points);

// Refuses to take more from the acting seat's reserve than it holds.
absl::Status CheckReserve(const Scene& scene, int64_t points);

}  // namespace muster::rules::reserves
