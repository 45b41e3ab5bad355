// The reserves module: places pay income into a seat's reserve, which makes good its armies'
// losses.
#pragma once

#include <map>
#include <string>

#include "muster/reserves/v1/reserves.helpers.h"
#include "rules/kit/core/registration.h"
#include "rules/kit/verbs/verb.h"

namespace muster::rules::reserves {

namespace pb = ::muster::reserves::v1;

// The totals are the ledger's. This is only what the audit needs.
struct State {
  std::map<std::string, int> last_paid;  // For each seat with a reserve, the turn.
  bool operator==(const State&) const = default;
};

class Reserves final : public PartBase<Reserves, pb::Settings, pb::Event, State>, public Module {
 public:
  static void ApplyEvent(const pb::Event& event, int turn, State& state);
  static Description DescribeEvent(const pb::Event& event, const GameView& game);

  absl::Status CheckSettings(const v1::Settings& campaign) const override;
  std::vector<Verb> Verbs(const Parts& parts) const override;
  void Render(const GameView& game, v1::View& view) const override;
  std::vector<v1::Balance> Holdings(const GameView& game) const override;
  Discrepancies AuditEvent(const GameView& game, const v1::PlayEvent& event) const override;
  Discrepancies AuditState(const GameView& game) const override;

  bool NeedsArmyAccounts() const override { return true; }
  void Start(GameUpdate& update) const override;
  void StartTurn(GameUpdate& update) const override;
  void SeatJoined(GameUpdate& update, const std::string& seat) const override;
  void SeatOut(GameUpdate& update, const std::string& seat) const override;
};

PartInfo Registration();

// Whether the acting seat's reserve may pay `points` into `army` now.
absl::Status CheckResupply(const GameView& game, const std::string& army, int64_t points);
void Resupply(GameUpdate& update, const std::string& army, int64_t points);

// Refuses to take more from the acting seat's reserve than it holds.
absl::Status CheckReserve(const GameView& game, int64_t points);

}  // namespace muster::rules::reserves
