// The veterans module: regiments' elite re-rolls, characters' feats, and the battles that count
// toward them. Honours are kept by identity, so they follow a unit and die with it.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "muster/shared_map.h"
#include "muster/veterans/v1/veterans.helpers.h"
#include "rules/kit/containers/shared_vector.h"
#include "rules/kit/core/registration.h"
#include "rules/kit/hooks/battle_observer.h"
#include "rules/kit/hooks/rosters.h"
#include "rules/kit/verbs/verb.h"

namespace muster::rules::veterans {

namespace pb = ::muster::veterans::v1;

inline constexpr char kVeteransRule[] = "Veterans";

struct Honours {
  int rerolls = 0;
  std::vector<std::string> feats;
  int won = 0;
  int lost = 0;
  bool operator==(const Honours&) const = default;
};

// How one battle counted for one seat.
struct Experience {
  std::string seat;
  std::string battle;
  int turn = 0;
  std::vector<std::string> armies;
  bool won = false;
  bool none_left = false;
  bool operator==(const Experience&) const = default;
};

struct State {
  SharedMap<Honours> honours;  // By identity.
  SharedVector<Experience> experience;
  bool operator==(const State&) const = default;
};

class Veterans final : public PartBase<Veterans, pb::Settings, pb::Event, State>,
                       public Module,
                       public battles::BattleObserver {
 public:
  static const Veterans& In(const GameView& game) { return *game.parts().Find<Veterans>(); }

  // With the feats of its leader.
  Honours HonoursOf(const RosterUnit& unit) const;

  static void ApplyEvent(const pb::Event& event, int turn, State& state);
  static Description DescribeEvent(const pb::Event& event, const GameView& game);

  absl::Status CheckSettings(const v1::Settings& campaign) const override;
  std::vector<Verb> Verbs(const Parts& parts) const override;
  void Render(const GameView& game, v1::View& view) const override;
  Discrepancies AuditEvent(const GameView& game, const v1::PlayEvent& event) const override;

  void AddToBattleSheet(const GameView& game, const battles::Battle& battle,
                        BattleSheet& sheet) const override;
  void Overran(GameUpdate& update, const ArmyInfo& army,
               const std::string& occasion) const override;

  std::vector<std::string> HonoursInWords(const std::string& identity) const override;
  void BattleFought(GameUpdate& update, const battles::Battle& battle) const override;
  void UnitSuffered(GameUpdate& update, const ArmyInfo& army,
                    const battles::Fallen& fallen) const override;
};

PartInfo Registration();

// None if the army has no roster.
std::vector<RosterUnit> UnitsOf(const GameView& game, const std::string& army);

}  // namespace muster::rules::veterans
