// Set-up: which settings make a playable map, and how a campaign opens.

#include "muster/limits.h"
#include "rules/kit/verbs/checks.h"
#include "rules/storm/rules.h"

namespace muster::rules::storm {
namespace {

using absl::StrCat;

constexpr int kLargestNumber = 99;

absl::Status CheckNumbers(const pb::Settings& rules) {
  RETURN_IF_ERROR(CheckRange("storm.army_points", rules.army_points(), 1, limits::kPoints));
  RETURN_IF_ERROR(CheckRange("storm.victory_percent", rules.victory_percent(), 51, 100));
  RETURN_IF_ERROR(CheckRange("storm.unfit_percent", rules.unfit_percent(), 1, 100));
  RETURN_IF_ERROR(CheckRange("storm.cp_die", rules.cp_die(), 2, kLargestNumber));
  RETURN_IF_ERROR(CheckRange("storm.cp_plus", rules.cp_plus(), 0, kLargestNumber));
  RETURN_IF_ERROR(CheckRange("storm.easiest_route", rules.easiest_route(), 1, kD6.sides));
  for (const auto& [key, cp] : {std::pair{"storm.rebuild_defeated_cp", rules.rebuild_defeated_cp()},
                                {"storm.rebuild_broken_cp", rules.rebuild_broken_cp()},
                                {"storm.road_cp", rules.road_cp()},
                                {"storm.spy_cp", rules.spy_cp()}}) {
    RETURN_IF_ERROR(CheckRange(key, cp, 1, kLargestNumber));
  }
  if (rules.spy_table_size() != kD6.sides) {
    return Invalid("BAD_SETTING", "storm.spy_table needs an outcome for each face of a D6")
        .Field("storm.spy_table");
  }
  RETURN_IF_ERROR(CheckIds("storm.kinds", rules.kinds()));
  for (const pb::Kind& kind : rules.kinds()) {
    const std::string key = "storm.kinds." + kind.id();
    RETURN_IF_ERROR(CheckRange(key + ".fortified_to", kind.fortified_to(), 0, kLargestNumber));
    RETURN_IF_ERROR(CheckRange(key + ".fortify_cp", kind.fortify_cp(), 0, kLargestNumber));
  }
  return absl::OkStatus();
}

absl::Status CheckTerritory(const pb::Territory& territory, const pb::Settings& rules,
                            const std::vector<std::string>& seats) {
  const std::string key = StrCat("storm.territories.", territory.id(), ".");
  RETURN_IF_ERROR(CheckLabel(key + "name", territory.name()));
  RETURN_IF_ERROR(CheckAmong(key + "kind", territory.kind(), IdsOf(rules.kinds()), "kind"));
  for (const auto& [field, value, most] :
       {std::tuple{"defence", territory.defence(), kLargestNumber},
        {"fortified_to", territory.fortified_to(), kLargestNumber},
        {"x", territory.x(), 100},
        {"y", territory.y(), 100},
        {"bonus_cp_on", territory.bonus_cp_on(), kD6.sides},
        {"free_move_on", territory.free_move_on(), kD6.sides},
        {"free_rebuild_on", territory.free_rebuild_on(), kD6.sides}}) {
    RETURN_IF_ERROR(CheckRange(key + field, value, 0, most));
  }
  if (!territory.owner().empty()) {
    RETURN_IF_ERROR(CheckAmong(key + "owner", territory.owner(), seats, "seat"));
  }
  for (const pb::Boon& boon : territory.boons()) {
    RETURN_IF_ERROR(CheckLabel(key + "boons", boon.text()));
    if (!boon.seat().empty())
      RETURN_IF_ERROR(CheckAmong(key + "boons", boon.seat(), seats, "seat"));
  }
  return absl::OkStatus();
}

absl::Status CheckRoutes(const pb::Settings& rules) {
  const std::vector<std::string> territories = IdsOf(rules.territories());
  std::set<std::pair<std::string, std::string>> seen;
  for (const pb::Route& route : rules.routes()) {
    const std::string key = StrCat("storm.routes.", seen.size());
    RETURN_IF_ERROR(CheckAmong(key + ".from", route.from(), territories, "territory"));
    RETURN_IF_ERROR(CheckAmong(key + ".to", route.to(), territories, "territory"));
    RETURN_IF_ERROR(CheckRange(key + ".difficulty", route.difficulty(), 1, kD6.sides));
    if (route.from() == route.to() || !seen.insert(RouteKey(route.from(), route.to())).second) {
      return Invalid("BAD_SETTING", key, ": the route from ", route.from(), " to ", route.to(),
                     route.from() == route.to() ? " leads nowhere" : " is listed twice")
          .Field(key);
    }
  }
  return absl::OkStatus();
}

// An army that is added later may have its home where another started.
absl::Status CheckArmies(const pb::Settings& rules, const std::vector<std::string>& seats,
                         bool opening) {
  RETURN_IF_ERROR(CheckIds("storm.armies", rules.armies()));
  std::map<std::string, std::vector<std::string>> garrisons;  // The seat of each army there.
  for (const pb::Army& army : rules.armies()) {
    const std::string key = StrCat("storm.armies.", army.id(), ".");
    RETURN_IF_ERROR(CheckLabel(key + "name", army.name()));
    RETURN_IF_ERROR(CheckAmong(key + "seat", army.seat(), seats, "seat"));
    RETURN_IF_ERROR(
        CheckAmong(key + "starts_at", army.starts_at(), IdsOf(rules.territories()), "territory"));
    if (army.has_points()) {
      RETURN_IF_ERROR(CheckRange(key + "points", army.points(), 1, limits::kPoints));
    }
    std::vector<std::string>& garrison = garrisons[army.starts_at()];
    garrison.push_back(army.seat());
    const size_t room = FindRow(rules.territories(), army.starts_at())->room_for_two() ? 2 : 1;
    if (opening && (garrison.size() > room || garrison.front() != army.seat())) {
      return Invalid("BAD_SETTING", key, "starts_at: another army starts in ", army.starts_at())
          .Field(key + "starts_at");
    }
  }
  for (const std::string& seat : seats) {
    if (std::ranges::count(rules.armies(), seat, &pb::Army::seat) > 0) continue;
    return Invalid("BAD_SETTING", "storm.armies has none for ", seat).Field("storm.armies");
  }
  RETURN_IF_ERROR(CheckIds("storm.allies", rules.allies()));
  for (const pb::Ally& ally : rules.allies()) {
    const std::string key = StrCat("storm.allies.", ally.id(), ".");
    RETURN_IF_ERROR(CheckLabel(key + "name", ally.name()));
    RETURN_IF_ERROR(CheckAmong(key + "seat", ally.seat(), seats, "seat"));
  }
  return absl::OkStatus();
}

// With no module to count losses, every army is always at full strength.
absl::Status CheckStrengthsAreKept(const pb::Settings& rules, const v1::Settings& campaign) {
  for (const char* module : {"reserves", "casualties"}) {
    if (std::ranges::count(campaign.modules(), module) > 0) return absl::OkStatus();
  }
  for (const pb::Army& army : rules.armies()) {
    if (!army.has_points() || army.points() == rules.army_points()) continue;
    const std::string key = StrCat("storm.armies.", army.id(), ".points");
    return Invalid("BAD_SETTING", key, " differs from army_points, and no module counts losses")
        .Field(key)
        .Try("the module reserves or casualties");
  }
  return absl::OkStatus();
}

}  // namespace

absl::Status Storm::CheckSettings(const v1::Settings& campaign) const {
  if (campaign.seats_size() != 2) {
    return Invalid("BAD_SETTING", "the Storm rules are for two seats").Field("seats");
  }
  const std::vector<std::string> seats = IdsOf(campaign.seats());
  RETURN_IF_ERROR(CheckNumbers(settings()));
  RETURN_IF_ERROR(CheckIds("storm.territories", settings().territories()));
  for (const pb::Territory& territory : settings().territories()) {
    RETURN_IF_ERROR(CheckTerritory(territory, settings(), seats));
  }
  RETURN_IF_ERROR(CheckRoutes(settings()));
  RETURN_IF_ERROR(CheckArmies(settings(), seats, state().armies.empty()));
  return state().armies.empty() ? CheckStrengthsAreKept(settings(), campaign) : absl::OkStatus();
}

absl::Status Storm::CheckChange(const v1::Settings& changed) const {
  return CheckOpeningKept(SectionOf<pb::Settings>(changed).value());
}

// An override may have added a territory or an army after the others.
absl::Status Storm::CheckOwnChange(const v1::Settings& changed) const {
  pb::Settings next = SectionOf<pb::Settings>(changed).value();
  if (next.territories_size() > settings().territories_size())
    next.mutable_territories()->RemoveLast();
  if (next.armies_size() > settings().armies_size()) next.mutable_armies()->RemoveLast();
  return CheckOpeningKept(next);
}

absl::Status Storm::CheckOpeningKept(const pb::Settings& next) const {
  if (!std::ranges::equal(settings().territories(), next.territories(),
                          [](const pb::Territory& a, const pb::Territory& b) {
                            return a.id() == b.id() && a.defence() == b.defence() &&
                                   a.owner() == b.owner();
                          })) {
    return Refuse("FIXED_SETTING", "the territories and their opening DV are fixed at the start")
        .Field("storm.territories")
        .TryTyping("muster override set-defence, or add-territory");
  }
  if (!std::ranges::equal(settings().armies(), next.armies(), [](const auto& a, const auto& b) {
        return a.id() == b.id() && a.seat() == b.seat() && a.starts_at() == b.starts_at() &&
               a.points() == b.points();
      })) {
    return Refuse("FIXED_SETTING", "the armies, their sides and their homes are fixed at the start")
        .Field("storm.armies")
        .TryTyping("muster override set-position, or add-army");
  }
  return absl::OkStatus();
}

absl::Status Storm::Configure(const v1::Settings& campaign) {
  RETURN_IF_ERROR(PartBase::Configure(campaign));
  // A referee's new size overrules what the sides had agreed.
  const int64_t size = settings().army_points();
  if (std::exchange(size_in_settings_, size) != size) mutable_state().size_agreed = 0;
  return absl::OkStatus();
}

void Storm::Start(GameUpdate& update) const {
  pb::Deployed deployed;
  for (const pb::Territory& territory : settings().territories()) {
    pb::Holding& holding = *deployed.add_territories();
    holding.set_territory(territory.id());
    holding.set_defence(territory.defence());
    for (const pb::Army& army : settings().armies()) {
      if (army.starts_at() == territory.id()) holding.set_owner(army.seat());
    }
    if (!territory.owner().empty()) holding.set_owner(territory.owner());
  }
  update.EmitPublic(deployed);

  for (const pb::Army& army : settings().armies()) Muster(update, army);
}

void Muster(GameUpdate& update, const pb::Army& army) {
  const auto mustered = Make<pb::ArmyMustered>(
      {.army = army.id(),
       .seat = army.seat(),
       .at = army.starts_at(),
       .points = army.has_points() ? army.points() : Board(update).rules().army_points()});
  update.EmitPublic(mustered,
                    Transfer(update.KeepsArmyAccounts() ? mustered.points() : 0,
                             CounterAccount("opening"), ArmyAccount(army.id()), "opening"));
}

}  // namespace muster::rules::storm
