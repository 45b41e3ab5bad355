// Which settings can be played, and which may change once the game has started.

#include "base/status.h"
#include "google/protobuf/util/message_differencer.h"
#include "muster/limits.h"
#include "rules/ambush/rules.h"
#include "rules/kit/verbs/checks.h"

namespace muster::rules::ambush {
namespace {

constexpr int kMostOfAnything = 100;
constexpr int kLongestCm = 1'000;
constexpr int64_t kMostForcePoints = 1'000'000;

absl::Status CheckNumbers(const pb::Settings& rules) {
  struct Bounds {
    const char* key;
    int64_t value;
    int64_t min;
    int64_t max;
  };
  for (const auto& [key, value, min, max] : std::initializer_list<Bounds>{
           {"force_points", rules.force_points(), 2, kMostForcePoints},
           {"list_points", rules.list_points(), 1, kMostForcePoints},
           {"break_percent", rules.break_percent(), 1, 100},
           {"generals_to_withdraw", rules.generals_to_withdraw(), 1, limits::kSeatsWithArmies},
           {"zones", rules.zones_size(), 1, kMostOfAnything},
           {"zone_share_of", rules.zone_share_of(), 1, kMostOfAnything},
           {"zone_share", rules.zone_share(), 1, rules.zone_share_of()},
           {"sections", rules.sections(), 1, kMostOfAnything},
           {"sections_per_force", rules.sections_per_force(), 1, rules.sections()},
           {"brigades", rules.brigades(), 0, kMostOfAnything},
           {"brigade_units", rules.brigade_units(), 1, kMostOfAnything},
           {"sight_cm", rules.sight_cm(), 0, kLongestCm},
           {"general_times", rules.general_times(), 0, kMostOfAnything},
           {"crippled_from_stands", rules.crippled_from_stands(), 2, kMostOfAnything},
           {"crippled_rounding", rules.crippled_rounding(), 1, kMostOfAnything},
           {"escape_stands", rules.escape_stands(), 1, kMostOfAnything},
           {"table_length_feet", rules.table_length_feet(), 1, kMostOfAnything},
           {"table_width_feet", rules.table_width_feet(), 1, kMostOfAnything},
           {"abreast", rules.abreast(), 1, kMostOfAnything},
           {"token_cm", rules.token_cm(), 0, kLongestCm},
           {"cover_cm", rules.cover_cm(), 0, kLongestCm},
           {"wagon_move_cm", rules.wagon_move_cm(), 0, kLongestCm},
           {"wagon_orders", rules.wagon_orders(), 0, kMostOfAnything}}) {
    RETURN_IF_ERROR(CheckRange(absl::StrCat("ambush.", key), value, min, max));
  }
  if (rules.plunder_size() != kD6.sides) {
    return Invalid("BAD_SETTING", "ambush.plunder needs a number for each face of a D6")
        .Field("ambush.plunder");
  }
  for (const int64_t vp : rules.plunder()) {
    RETURN_IF_ERROR(CheckRange("ambush.plunder", vp, 0, limits::kPoints));
  }
  return absl::OkStatus();
}

absl::Status CheckZone(const pb::Zone& zone) {
  const std::string key = "ambush.zones." + zone.id();
  if (zone.id() == kReserve || zone.id().starts_with("brigade")) {
    return Invalid("BAD_SETTING", zone.id(), " is a place of the attacker's").Field(key + ".id");
  }
  RETURN_IF_ERROR(CheckLabel(key + ".name", zone.name()));
  RETURN_IF_ERROR(CheckRange(key + ".outriders", zone.outriders(), 0, kMostOfAnything));
  RETURN_IF_ERROR(CheckRange(key + ".wagons", zone.wagons(), 0, kMostOfAnything));
  RETURN_IF_ERROR(CheckRange(key + ".escape_percent", zone.escape_percent(), 0, 1'000));
  if (zone.escape_percent() % 50 == 0) return absl::OkStatus();
  return Invalid("BAD_SETTING", key, ".escape_percent goes in steps of 50, since VP go in halves")
      .Field(key + ".escape_percent");
}

absl::Status CheckReadyForces(const pb::Settings& rules, const v1::Settings& campaign) {
  RETURN_IF_ERROR(CheckIds("ambush.forces", rules.forces()));
  for (const pb::Force& force : rules.forces()) {
    const std::string key = "ambush.forces." + force.id() + ".";
    RETURN_IF_ERROR(CheckAmong(key + "id", force.id(), IdsOf(campaign.seats()), "seat"));
    if (force.army() != kDefender && force.army() != kAttacker) {
      return Invalid("BAD_SETTING", key, "army must be defender or attacker").Field(key + "army");
    }
    RETURN_IF_ERROR(CheckList(force, key));
  }
  for (const v1::Seat& seat : campaign.seats()) {
    if (FindRow(rules.forces(), seat.id()) != nullptr) continue;
    return Invalid("BAD_SETTING", "ambush.forces has none for ", seat.id()).Field("ambush.forces");
  }
  const auto defenders = std::ranges::count(rules.forces(), kDefender, &pb::Force::army);
  if (defenders > 0 && defenders < rules.forces_size()) return absl::OkStatus();
  return Invalid("BAD_SETTING", "each army needs at least one force").Field("ambush.forces");
}

// The settings that the opening events were made from, or that units refer to.
pb::Settings FixedPartOf(const pb::Settings& rules) {
  pb::Settings fixed;
  *fixed.mutable_forces() = rules.forces();
  *fixed.mutable_origin() = rules.origin();
  fixed.set_brigades(rules.brigades());
  fixed.set_sections(rules.sections());
  for (const pb::Zone& zone : rules.zones()) {
    pb::Zone& kept = *fixed.add_zones();
    kept.set_id(zone.id());
    kept.set_wagons(zone.wagons());
  }
  return fixed;
}

}  // namespace

absl::Status Ambush::CheckSettings(const v1::Settings& campaign) const {
  RETURN_IF_ERROR(CheckLabel("ambush.defender", settings().defender()));
  RETURN_IF_ERROR(CheckLabel("ambush.attacker", settings().attacker()));
  RETURN_IF_ERROR(CheckNumbers(settings()));
  RETURN_IF_ERROR(CheckIds("ambush.zones", settings().zones()));
  for (const pb::Zone& zone : settings().zones()) RETURN_IF_ERROR(CheckZone(zone));
  for (const pb::Contingent& contingent : settings().origin().contingents()) {
    RETURN_IF_ERROR(CheckRange("ambush.origin", contingent.points(), 0, limits::kPoints));
  }
  return CheckReadyForces(settings(), campaign);
}

absl::Status Ambush::CheckChange(const v1::Settings& changed) const {
  const pb::Settings next = SectionOf<pb::Settings>(changed).value();
  if (google::protobuf::util::MessageDifferencer::Equals(FixedPartOf(settings()),
                                                         FixedPartOf(next))) {
    return absl::OkStatus();
  }
  return Refuse("FIXED_SETTING",
                "the ready-made forces, the zones' ids and wagons, the sections, the brigades and "
                "the origin are fixed once an ambush has started")
      .TryTyping("muster do file-force, to replace a force");
}

}  // namespace muster::rules::ambush
