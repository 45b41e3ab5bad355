// March as the kit and the modules see it.

#include "rules/march/march.h"

#include "absl/strings/str_replace.h"
#include "base/name_lookup.h"
#include "base/status.h"
#include "rules/kit/battles/battles.h"
#include "rules/kit/sealed_orders/orders.h"
#include "rules/kit/view/builders.h"
#include "rules/march/rules.h"
#include "text/english.h"

namespace muster::rules::march {

SystemInfo Registration() {
  return {
      .part = {"march",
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
  return VerbsOfSections({TurnVerbs, PlanVerbs, EatingVerbs, RegroupingVerbs, LeaderVerbs,
                          AllianceVerbs, OverrunVerbs, ScenarioVerbs, ReinforcingVerbs, SewerVerbs,
                          WithdrawingVerbs, WinningVerbs, OverrideVerbs, AdditionVerbs});
}

std::vector<Name> March::Names(const GameView&, const std::string& kind) const {
  if (kind == "army") return ArmyNames();
  std::vector<Name> names;
  if (kind == "race") {
    for (const pb::Race& race : settings().races()) names.push_back({race.id(), Titled(race.id())});
  } else if (kind == "place") {
    for (const Ground& ground : atlas().hexes())
      names.push_back({ground.id, PlaceName(ground.id), ground.id});
  }
  return names;
}

// A hex also goes by its name.
std::optional<absl::StatusOr<Name>> March::ResolveName(const GameView&, const std::string& kind,
                                                       const std::string& typed) const {
  if (kind == "army") return MatchArmy(typed);
  if (kind != "hex" && kind != "place") return std::nullopt;
  const absl::StatusOr<std::string> hex = atlas().map().Match(typed);
  if (hex.ok()) return Name{*hex, PlaceName(*hex), *hex};
  for (const Ground& ground : atlas().hexes()) {
    if (ground.name.empty() || !SameName(ground.name, typed)) continue;
    return Name{ground.id, PlaceName(ground.id), ground.id};
  }
  return hex.status();
}

std::vector<PlaceInfo> March::Places() const {
  std::vector<PlaceInfo> places;
  for (const auto& [hex, site] : state().sites) {
    if (!site.owner.empty()) places.push_back({hex, EnumId(site.kind), site.owner});
  }
  return places;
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

void March::RenameArmy(GameUpdate& update, const std::string& army, const std::string& name) const {
  update.EmitPublic(Make<pb::FormationNamed>({.army = army, .name = name}));
}

void March::RenamePlace(GameUpdate& update, const std::string& place,
                        const std::string& name) const {
  pb::Settings changed = settings();
  auto& hexes = *changed.mutable_hexes();
  const auto listed = std::ranges::find(
      hexes, place, [&](const pb::GivenHex& hex) { return atlas()[hex.id()].id; });
  pb::GivenHex& hex = listed == hexes.end() ? *hexes.Add() : *listed;
  if (hex.id().empty()) hex.set_id(place);
  hex.set_name(name);
  update.ChangeSection(changed);
}

bool March::AreEnemies(const std::string& a, const std::string& b) const {
  return a != b && !state().realms.at(a).allies.contains(b);
}

}  // namespace muster::rules::march
