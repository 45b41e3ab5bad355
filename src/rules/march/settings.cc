// Which settings make a playable campaign.

#include "base/name_lookup.h"
#include "google/protobuf/util/message_differencer.h"
#include "muster/limits.h"
#include "rules/kit/verbs/checks.h"
#include "rules/march/rules.h"
#include "text/english.h"

namespace muster::rules::march {
namespace {

using absl::StrCat;

absl::Status CheckNumbers(const pb::Settings& rules) {
  using Bounds = std::tuple<const char*, int64_t, int64_t, int64_t>;
  for (const auto& [field, value, least, most] : std::initializer_list<Bounds>{
           {"columns", rules.columns(), 2, HexMap::kLongestSide},
           {"rows", rules.rows(), 2, HexMap::kLongestSide},
           {"points_limit", rules.points_limit(), 1, limits::kPoints},
           {"hex_limit", rules.hex_limit(), 1, limits::kPoints},
           {"allowance", rules.allowance(), 1, 99},
           {"light_cavalry_allowance", rules.light_cavalry_allowance(), 1, 99},
           {"road_percent", rules.road_percent(), 1, 400},
           {"stream_percent", rules.stream_percent(), 1, 400},
           {"native_percent", rules.native_percent(), 1, 400},
           {"rough_percent", rules.rough_percent(), 1, 400},
           {"supply_reach", rules.supply_reach(), 0, 999},
           {"river_supply_quarters", rules.river_supply_quarters(), 1, 999},
           {"stream_supply_quarters", rules.stream_supply_quarters(), 1, 999},
           {"usual_leadership", rules.usual_leadership(), 2, 12},
           {"game_turns", rules.game_turns(), 1, 99},
           {"days_to_choose", rules.days_to_choose(), 0, kMostDays},
           {"exhaustion.effects", rules.exhaustion().effects_size(), 1, 20},
           {"exhaustion.leadership_falls_at", rules.exhaustion().leadership_falls_at(), 1, 99},
           {"exhaustion.free_battles", rules.exhaustion().free_battles(), 0, 99},
           {"eating.percent_for_mp", rules.eating().percent_for_mp(), 1, 100},
           {"eating.most_mp", rules.eating().most_mp(), 1, 99},
           {"overrun.below", rules.overrun().below(), 1, limits::kPoints},
           {"overrun.toll", rules.overrun().toll(), 0, limits::kPoints},
           {"overrun.harmless_below", rules.overrun().harmless_below(), 0, limits::kPoints},
           {"ambush.road", rules.ambush().road(), -12, 12},
           {"ambush.most_preparation", rules.ambush().most_preparation(), 0, 12},
           {"ambush.fails_on", rules.ambush().fails_on(), 2, 13},
           {"fortifications.mp", rules.fortifications().mp(), 1, 99},
           {"last_stand.larger_at", rules.last_stand().larger_at(), 2, 99},
           {"last_stand.smaller_at", rules.last_stand().smaller_at(), 2, 99},
           {"reinforcing.from_game_turn", rules.reinforcing().from_game_turn(), 1, 99},
           {"sewers.percent", rules.sewers().percent(), 1, 100},
           {"sewers.anywhere_up_to", rules.sewers().anywhere_up_to(), 1, 12},
           {"sewers.drown_on", rules.sewers().drown_on(), 2, 13},
           {"limits.points_for_formation", rules.limits().points_for_formation(), 1,
            limits::kPoints},
           {"limits.garrison", rules.limits().garrison(), 1, limits::kPoints},
           {"sizes", rules.sizes_size(), 1, 99}}) {
    RETURN_IF_ERROR(CheckRange(StrCat("march.", field), value, least, most));
  }
  return absl::OkStatus();
}

absl::Status CheckTables(const pb::Settings& rules) {
  RETURN_IF_ERROR(CheckIds("march.sizes", rules.sizes()));
  RETURN_IF_ERROR(CheckIds("march.terrains", rules.terrains()));
  RETURN_IF_ERROR(CheckIds("march.races", rules.races()));
  const Ids terrains = IdsOf(rules.terrains());
  int64_t covered = 0;
  for (const pb::Size& size : rules.sizes()) {
    RETURN_IF_ERROR(CheckRange(StrCat("march.sizes.", size.id(), ".up_to"), size.up_to(),
                               covered + 1, limits::kPoints));
    covered = size.up_to();
  }
  for (const pb::Terrain& terrain : rules.terrains()) {
    const std::string key = StrCat("march.terrains.", terrain.id(), ".");
    RETURN_IF_ERROR(CheckRange(key + "mp", terrain.mp(), 1, 99));
    for (const int modifier : {terrain.ambush(), terrain.by_lurkers(), terrain.against_lurkers(),
                               terrain.between_lurkers()}) {
      RETURN_IF_ERROR(CheckRange(key + "ambush", modifier, -12, 12));
    }
    if (terrain.lurkers().empty()) continue;
    RETURN_IF_ERROR(CheckAmong(key + "lurkers", terrain.lurkers(), IdsOf(rules.races()), "race"));
  }
  for (const pb::Race& race : rules.races()) {
    for (const std::string& terrain : race.native_to()) {
      RETURN_IF_ERROR(CheckAmong(StrCat("march.races.", race.id(), ".native_to"), terrain, terrains,
                                 "terrain"));
    }
  }
  for (const std::string& effect : rules.exhaustion().effects()) {
    RETURN_IF_ERROR(CheckLabel("march.exhaustion.effects", effect));
  }
  return CheckAmong("march.usual_terrain", rules.usual_terrain(), terrains, "terrain");
}

// The map, and who starts where on it.
class Survey {
 public:
  Survey(const pb::Settings& rules, const Atlas& atlas, Ids seats)
      : rules_(rules), atlas_(atlas), seats_(std::move(seats)) {}

  absl::Status Check() {
    RETURN_IF_ERROR(CheckEach("hexes", rules_.hexes(), &Survey::CheckHex));
    RETURN_IF_ERROR(CheckEach("sides", rules_.sides(), &Survey::CheckSide));
    RETURN_IF_ERROR(CheckIds("march.realms", rules_.realms()));
    RETURN_IF_ERROR(CheckEach("realms", rules_.realms(), &Survey::CheckRealm));
    for (const std::string& seat : seats_) {
      if (!homes_.contains(seat))
        return BadSetting("march.realms", seat + " needs a race and a home");
    }
    return CheckEach("formations", rules_.formations(), &Survey::CheckFormation);
  }

 private:
  template <typename Row>
  absl::Status CheckEach(const char* list, const google::protobuf::RepeatedPtrField<Row>& rows,
                         absl::Status (Survey::*check)(const std::string&, const Row&)) {
    for (int row = 0; row < rows.size(); ++row) {
      RETURN_IF_ERROR((this->*check)(StrCat("march.", list, ".", row, "."), rows[row]));
    }
    return absl::OkStatus();
  }

  absl::StatusOr<std::string> HexAt(const std::string& key, const std::string& typed) const {
    absl::StatusOr<std::string> hex = atlas_.map().Match(typed);
    if (hex.ok() && Hex::Parse(typed)) return hex;
    return BadSetting(key, StrCat(Quoted(typed), " is not a hex of the map"));
  }

  absl::Status CheckHex(const std::string& key, const pb::GivenHex& given) {
    ASSIGN_OR_RETURN(const std::string hex, HexAt(key + "id", given.id()));
    if (!listed_.insert(hex).second) return BadSetting(key + "id", hex + " is listed twice");
    if (!given.terrain().empty()) {
      RETURN_IF_ERROR(
          CheckAmong(key + "terrain", given.terrain(), IdsOf(rules_.terrains()), "terrain"));
    }
    if (!given.name().empty()) RETURN_IF_ERROR(CheckLabel(key + "name", given.name()));
    if (given.owner().empty()) return absl::OkStatus();
    if (given.site() == pb::SITE_UNSPECIFIED)
      return BadSetting(key + "owner", "only a castle or city has one");
    owners_[hex] = given.owner();
    return CheckAmong(key + "owner", given.owner(), seats_, "seat");
  }

  absl::Status CheckSide(const std::string& key, const pb::HexSide& side) {
    ASSIGN_OR_RETURN(const std::string from, HexAt(key + "from", side.from()));
    ASSIGN_OR_RETURN(const std::string to, HexAt(key + "to", side.to()));
    if (Distance(from, to) != 1)
      return BadSetting(key + "to", StrCat(from, " and ", to, " are not neighbours"));
    if (listed_.insert(std::min(from, to) + std::max(from, to)).second) return absl::OkStatus();
    return BadSetting(key + "to",
                      StrCat("the side between ", from, " and ", to, " is listed twice"));
  }

  absl::Status CheckRealm(const std::string& key, const pb::Realm& realm) {
    RETURN_IF_ERROR(CheckAmong(key + "id", realm.id(), seats_, "seat"));
    RETURN_IF_ERROR(CheckAmong(key + "race", realm.race(), IdsOf(rules_.races()), "race"));
    ASSIGN_OR_RETURN(homes_[realm.id()], HexAt(key + "home", realm.home()));
    const auto [owner, is_new] = owners_.try_emplace(homes_[realm.id()], realm.id());
    if (owner->second == realm.id()) return absl::OkStatus();
    return BadSetting(key + "home", StrCat(owner->first, " belongs to ", owner->second));
  }

  absl::Status CheckFormation(const std::string& key, const pb::GivenFormation& given) {
    RETURN_IF_ERROR(CheckAmong(key + "seat", given.seat(), seats_, "seat"));
    RETURN_IF_ERROR(CheckLabel(key + "name", given.name()));
    ASSIGN_OR_RETURN(const std::string hex,
                     HexAt(key + "at", given.at().empty() ? homes_[given.seat()] : given.at()));
    const int64_t largest = given.garrison() && rules_.limits().on()
                                ? rules_.limits().garrison()
                                : rules_.sizes().rbegin()->up_to();
    RETURN_IF_ERROR(CheckRange(key + "points", given.points(), 1, largest));
    RETURN_IF_ERROR(CheckRange(key + "inedible", given.inedible(), 0, given.points()));
    RETURN_IF_ERROR(CheckRange(key + "leadership", given.leadership(), 0, 12));
    RETURN_IF_ERROR(CheckRange(key + "champions", given.champions(), 0, 20));
    if (!given.race().empty())
      RETURN_IF_ERROR(CheckAmong(key + "race", given.race(), IdsOf(rules_.races()), "race"));
    if (given.garrison() && owners_[hex] != given.seat()) {
      return BadSetting(key + "garrison", StrCat(given.seat(), " has no castle or city at ", hex));
    }
    const auto over = [&](const std::string& what, int64_t more, int64_t most) {
      return (totals_[StrCat(given.seat(), " ", what)] += more) > most;
    };
    if (over("points", given.points(), rules_.points_limit())) {
      return BadSetting(key + "points", StrCat(given.seat(), " has more than points_limit, ",
                                               Grouped(rules_.points_limit())));
    }
    if (over(hex, given.points(), rules_.hex_limit())) {
      return BadSetting(key + "at", StrCat(given.seat(), " has more than hex_limit at ", hex));
    }
    if (over("formations", 1, MostFormations(rules_))) {
      return BadSetting(key + "seat", StrCat(given.seat(), " may have ",
                                             Count(MostFormations(rules_), "formation")));
    }
    if (over("generals", given.leader() == pb::RANK_GENERAL ? 1 : 0, 1)) {
      return BadSetting(key + "leader", given.seat() + " has one general");
    }
    return absl::OkStatus();
  }

  const pb::Settings& rules_;
  const Atlas& atlas_;
  Ids seats_;
  std::set<std::string> listed_;
  std::map<std::string, std::string> owners_;  // By hex.
  std::map<std::string, std::string> homes_;   // By seat.
  std::map<std::string, int64_t> totals_;
};

// All that is read only when a campaign starts.
pb::Settings OpeningOf(const pb::Settings& rules) {
  pb::Settings opening;
  opening.set_columns(rules.columns());
  opening.set_rows(rules.rows());
  *opening.mutable_realms() = rules.realms();
  *opening.mutable_formations() = rules.formations();
  for (pb::GivenHex hex : rules.hexes()) {
    hex.clear_terrain();
    hex.clear_name();
    if (hex.site() != pb::SITE_UNSPECIFIED) *opening.add_hexes() = std::move(hex);
  }
  return opening;
}

absl::Status CheckOpeningKept(const pb::Settings& now, const pb::Settings& next) {
  if (google::protobuf::util::MessageDifferencer::Equals(OpeningOf(now), OpeningOf(next))) {
    return absl::OkStatus();
  }
  return Refuse("SETTING_FIXED",
                "the map's size, its castles and cities, the realms and the opening formations "
                "cannot change once play has begun")
      .TryTyping("muster override set-owner, set-position, add-army or add-territory");
}

}  // namespace

absl::Status March::CheckSettings(const v1::Settings& campaign) const {
  RETURN_IF_ERROR(CheckNumbers(settings()));
  RETURN_IF_ERROR(CheckTables(settings()));
  return Survey(settings(), atlas(), IdsOf(campaign.seats())).Check();
}

// A realm that has joined comes after the others.
absl::Status March::CheckOwnChange(const v1::Settings& changed) const {
  pb::Settings next = SectionOf<pb::Settings>(changed).value();
  if (next.realms_size() > settings().realms_size()) next.mutable_realms()->RemoveLast();
  return CheckOpeningKept(settings(), next);
}

absl::Status March::CheckChange(const v1::Settings& changed) const {
  return CheckOpeningKept(settings(), SectionOf<pb::Settings>(changed).value());
}

}  // namespace muster::rules::march
