// The veterans module: regiments' elite re-rolls, characters' feats, and the battles that count
// toward them. Honours are kept by identity, so they follow a unit and die with it.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "muster/veterans/v1/veterans.pb.h"
#include "rules/kit/battles/honours.h"
#include "rules/kit/catalogue.h"
#include "rules/kit/history.h"
#include "rules/kit/one_of.h"
#include "rules/kit/register.h"
#include "rules/kit/verb.h"

namespace muster::rules::veterans {

namespace pb = ::muster::veterans::v1;

inline constexpr char kVeteransRule[] = "Veterans";

using Events = OneOf<pb::EliteRecorded, pb::FeatRecorded, pb::EliteLost, pb::ExperienceCounted>;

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
  Register<Honours> honours;  // By identity.
  History<Experience> experience;
  bool operator==(const State&) const = default;
};

class Veterans final : public PartOf<Veterans, Module, pb::Settings, pb::Event, State>,
                       public battles::Herald {
 public:
  static const Veterans& In(const Scene& scene) { return *scene.parts().Find<Veterans>(); }

  // With the feats of its leader.
  Honours HonoursOf(const battles::Enlisted& unit) const;

  static void Record(const pb::Event& event, int turn, State& state);
  static Words Tell(const pb::Event& event, const Scene& scene);

  absl::Status CheckSettings(const v1::Settings& campaign) const override;
  std::vector<Verb> Verbs(const Parts& parts) const override;
  void Draw(const Scene& scene, v1::View& view) const override;
  Discrepancies AuditEvent(const Scene& scene, const v1::PlayEvent& event) const override;

  void Brief(const Scene& scene, const battles::Battle& battle, Sheet& sheet) const override;
  void Overran(Play& play, const Force& army, const std::string& occasion) const override;

  std::vector<std::string> HonoursInWords(const std::string& identity) const override;
  void BattleFought(Play& play, const battles::Battle& battle) const override;
  void UnitSuffered(Play& play, const Force& army, const battles::Fallen& fallen) const override;
};

PartListing Listing();

// None if the army has no roster.
std::vector<battles::Enlisted> UnitsOf(const Scene& scene, const std::string& army);

}  // namespace muster::rules::veterans
