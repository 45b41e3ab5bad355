// Storm as the kit and the modules see it.

#include "rules/storm/storm.h"

#include "rules/kit/battles/battles.h"
#include "rules/kit/verbs/checks.h"
#include "rules/storm/rules.h"
#include "text/english.h"

namespace muster::rules::storm {

SystemInfo Registration() {
  return {.part = {"storm",
#include "embedded/storm-of-chaos.inc"
                   , MakePart<Storm>},
          .kit = {battles::Registration()},
          .preset = "storm-of-chaos",
          .summary = "Chaos and the Empire spend campaign points on a map of 13 territories"};
}

std::vector<Verb> Storm::Verbs(const Parts&) const {
  return VerbsOfSections({TurnVerbs, RebuildingVerbs, MovingVerbs, CapturingVerbs, BuildingVerbs,
                          SpyingVerbs, SpendingVerbs, FightingVerbs, RetreatingVerbs, WinningVerbs,
                          OverrideVerbs, AdditionVerbs});
}

std::vector<Name> Storm::Names(const GameView&, const std::string& kind) const {
  std::vector<Name> names;
  if (kind == "army") {
    for (const Army& army : state().armies) names.push_back({army.id, ArmyName(army.id), army.at});
  } else if (kind == "territory" || kind == "place") {
    for (const auto& place : settings().territories()) {
      names.push_back({place.id(), place.name(), place.id()});
    }
  } else if (kind == "kind") {
    for (const pb::Kind& listed : settings().kinds())
      names.push_back({listed.id(), Titled(listed.id())});
  } else if (kind == "ally") {
    for (const pb::Ally& ally : settings().allies()) names.push_back({ally.id(), ally.name()});
  }
  return names;
}

std::vector<ArmyInfo> Storm::Armies() const {
  std::vector<ArmyInfo> armies;
  for (const Army& army : state().armies) {
    if (std::optional<ArmyInfo> info = FindArmy(army.id)) armies.push_back(*std::move(info));
  }
  return armies;
}

std::optional<ArmyInfo> Storm::FindArmy(const std::string& id) const {
  const Army* army = state().armies.Find(id);
  const pb::Army* listed = FindRow(settings().armies(), id);
  if (army == nullptr || listed == nullptr || army->destroyed()) return std::nullopt;
  return ArmyInfo{id, army->seat, army->at, listed->starts_at()};
}

std::vector<PlaceInfo> Storm::Places() const {
  std::vector<PlaceInfo> places;
  for (const pb::Territory& place : settings().territories()) {
    places.push_back({place.id(), place.kind(), OwnerOf(place.id())});
  }
  return places;
}

std::string Storm::ArmyName(const std::string& army) const {
  const pb::Army* listed = FindRow(settings().armies(), army);
  return listed == nullptr ? army : listed->name();
}

std::string Storm::PlaceName(const std::string& place) const {
  const pb::Territory* listed = FindRow(settings().territories(), place);
  return listed == nullptr ? place : listed->name();
}

std::string Storm::OwnerOf(const std::string& place) const {
  const auto found = state().territories.find(place);
  return found == state().territories.end() ? "" : found->second.owner;
}

bool Storm::IsContested(const std::string& place) const {
  return std::ranges::count(state().contests, place, &Contest::territory) > 0;
}

void Storm::RenameArmy(GameUpdate& update, const std::string& army, const std::string& name) const {
  pb::Settings changed = settings();
  std::ranges::find(*changed.mutable_armies(), army, &pb::Army::id)->set_name(name);
  update.ChangeSection(changed);
}

void Storm::RenamePlace(GameUpdate& update, const std::string& place,
                        const std::string& name) const {
  pb::Settings changed = settings();
  std::ranges::find(*changed.mutable_territories(), place, &pb::Territory::id)->set_name(name);
  update.ChangeSection(changed);
}

int64_t Storm::ArmyLimit() const {
  return state().size_agreed > 0 ? state().size_agreed : settings().army_points();
}

absl::Status Storm::CheckResupply(const GameView& game, const ArmyInfo& army) const {
  RETURN_IF_ERROR(CheckPhase(game, pb::PHASE_SPENDING));
  const Board board(game);
  return CheckFit(board, board.army(army.id));
}

}  // namespace muster::rules::storm
