// March as the kit and the modules see it.

#include "rules/march/march.h"

#include "absl/strings/str_replace.h"
#include "base/names.h"
#include "base/status.h"
#include "rules/kit/battles/battles.h"
#include "rules/kit/sealed_orders/orders.h"
#include "rules/kit/view/builders.h"
#include "rules/march/rules.h"

namespace muster::rules::march {

SystemInfo Registration() {
  return {
      .system = {"march",
#include "embedded/grand-march.inc"
                 , MakePart<March>},
      .kit = {orders::Registration(), battles::Registration()},
      .preset = "grand-march",
      .summary = "Corps and armies march by sealed plans, with supply, exhaustion and ambushes"};
}

absl::Status March::Configure(const v1::Settings& campaign) {
  RETURN_IF_ERROR(PartBase::Configure(campaign));
  atlas_ = std::make_shared<const Atlas>(settings());
  return absl::OkStatus();
}

std::vector<Verb> March::Verbs(const Parts&) const {
  std::vector<Verb> verbs;
  for (const auto section : {TurnVerbs, PlanVerbs, EatingVerbs, RegroupingVerbs, LeaderVerbs,
                             AllianceVerbs, OverrunVerbs, ScenarioVerbs, ReinforcingVerbs,
                             SewerVerbs, WithdrawingVerbs, WinningVerbs, OverrideVerbs}) {
    std::ranges::move(section(), std::back_inserter(verbs));
  }
  return verbs;
}

absl::Status March::Permit(const GameView& game, const Verb& verb) const {
  const auto realm = state().realms.find(game.seat());
  if (verb.info.giver == v1::GIVER_ANYONE || realm == state().realms.end() || !realm->second.out) {
    return absl::OkStatus();
  }
  return Refuse("REALM_OUT", game.NameOf(game.seat()), " is out of the campaign");
}

std::vector<Name> March::Names(const GameView&, const std::string& kind) const {
  std::vector<Name> names;
  if (kind != "army") return names;
  for (const Formation& one : state().formations) names.push_back({one.id, one.name, one.at});
  return names;
}

// A hex also goes by its name.
std::optional<absl::StatusOr<Name>> March::ResolveName(const GameView&, const std::string& kind,
                                                       const std::string& typed) const {
  if (kind != "hex") return std::nullopt;
  const absl::StatusOr<std::string> hex = atlas().map().Match(typed);
  if (hex.ok()) return Name{*hex, PlaceName(*hex), *hex};
  for (const Ground& ground : atlas().hexes()) {
    if (ground.name.empty() || !SameName(ground.name, typed)) continue;
    return Name{ground.id, PlaceName(ground.id), ground.id};
  }
  return hex.status();
}

std::vector<ArmyInfo> March::Armies() const {
  std::vector<ArmyInfo> forces;
  forces.reserve(state().formations.size());
  for (const Formation& one : state().formations) {
    forces.push_back({one.id, one.seat, one.at, state().realms.at(one.seat).home});
  }
  return forces;
}

std::vector<PlaceInfo> March::Places() const {
  std::vector<PlaceInfo> estates;
  for (const auto& [hex, site] : state().sites) {
    if (!site.owner.empty()) estates.push_back({hex, EnumId(site.kind), site.owner});
  }
  return estates;
}

std::string March::ArmyName(const std::string& army) const {
  const auto found = std::ranges::find(state().formations, army, &Formation::id);
  if (found != state().formations.end()) return found->name;
  const auto former = std::ranges::find(state().former.items(), army, &FormerFormation::id);
  return former == state().former.items().end() ? army : former->name;
}

std::string March::PlaceName(const std::string& place) const {
  const Ground& ground = atlas()[place];
  if (!ground.name.empty()) return absl::StrCat(ground.name, " (", place, ")");
  const auto site = state().sites.find(place);
  return absl::StrCat(place, " (",
                      site != state().sites.end()
                          ? EnumId(site->second.kind)
                          : absl::StrReplaceAll(ground.terrain->id(), {{"-", " "}}),
                      ")");
}

std::string March::OwnerOf(const std::string& place) const {
  const auto site = state().sites.find(place);
  return site == state().sites.end() ? "" : site->second.owner;
}

bool March::IsContested(const std::string& place) const {
  const std::vector<Formation>& all = state().formations;
  const auto first = std::ranges::find(all, place, &Formation::at);
  return std::any_of(first, all.end(), [&](const Formation& other) {
    return other.at == place && AreEnemies(first->seat, other.seat);
  });
}

bool March::AreEnemies(const std::string& a, const std::string& b) const {
  return a != b && !state().realms.at(a).allies.contains(b);
}

}  // namespace muster::rules::march
