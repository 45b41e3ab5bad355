// The ambush as the kit sees it, and the questions that all its sections ask.

#include "rules/ambush/ambush.h"

#include "absl/strings/str_replace.h"
#include "rules/ambush/rules.h"
#include "rules/kit/verbs/checks.h"
#include "rules/kit/view/builders.h"
#include "text/english.h"

namespace muster::rules::ambush {

SystemInfo Registration() {
  return {.part = {"ambush",
#include "embedded/baggage-train.inc"
                   , MakePart<Ambush>},
          .preset = "baggage-train",
          .summary = "One battle for six players, in which a marching column is ambushed"};
}

std::vector<Verb> Ambush::Verbs(const Parts&) const {
  return VerbsOfSections(
      {ForceVerbs, DeployingVerbs, OutriderVerbs, LossVerbs, WagonVerbs, EndingVerbs});
}

std::vector<Name> Ambush::Names(const GameView& game, const std::string& kind) const {
  const Board board(game);
  std::vector<Name> names;
  if (kind == "unit") {
    for (const Unit& unit : state().units) names.push_back({unit.id, unit.name});
  } else if (kind == "wagon") {
    for (const Wagon& wagon : state().wagons) names.push_back({wagon.id, Titled(wagon.id)});
  } else if (kind == "zone") {
    for (const pb::Army army : {kDefender, kAttacker}) {
      for (const std::string& zone : board.ZonesOf(army)) names.push_back({zone, Titled(zone)});
    }
  } else if (kind == "token") {
    names = {{"odd", "odd is real"}, {"even", "even is real"}};
  } else if (kind == "section") {
    for (int section = 0; section < settings().sections(); ++section) {
      names.push_back({absl::StrCat(section), absl::StrCat("section ", section)});
    }
  } else if (kind == "stretch") {
    for (const auto& [id, sections] : Stretches(settings())) {
      names.push_back({id, (sections.size() > 1 ? "sections " : "section ") +
                               absl::StrReplaceAll(id, {{"-", " to "}})});
    }
  } else if (kind == "army") {
    for (const pb::Army army : {kDefender, kAttacker}) {
      names.push_back({EnumId(army), board.NameOf(army)});
    }
  }
  return names;
}

void Ambush::Start(GameUpdate& update) const {
  for (const pb::Force& force : settings().forces()) File(update, force);
  for (const pb::Zone& zone : settings().zones()) {
    if (zone.wagons() > 0)
      update.EmitPublic(Make<pb::WagonsLoaded>({.zone = zone.id(), .wagons = zone.wagons()}));
  }
}

void Ambush::RunAutomaticSteps(GameUpdate& update) const {
  ContinueDeploying(update);
  if (state().phase == pb::PHASE_BATTLE) StopIfOver(update);
}

std::string Board::ZoneName(const std::string& zone) const {
  if (const pb::Zone* row = FindRow(rules().zones(), zone)) return row->name();
  return zone == kReserve ? "the reserve" : absl::StrReplaceAll(zone, {{"-", " "}});
}

std::vector<std::string> Board::ZonesOf(pb::Army army) const {
  if (army == kDefender) return IdsOf(rules().zones());
  std::vector<std::string> zones;
  for (int brigade = 1; brigade <= rules().brigades(); ++brigade) {
    zones.push_back(absl::StrCat("brigade-", brigade));
  }
  zones.emplace_back(kReserve);
  return zones;
}

int64_t Board::PointsOf(const std::string& seat) const {
  int64_t points = 0;
  for (const Unit& unit : state().units) points += unit.seat == seat ? unit.points : 0;
  return points;
}

int64_t Board::WithdrawsAt(pb::Army army) const {
  return std::min<int64_t>(rules().generals_to_withdraw(),
                           std::ranges::count(rules().forces(), army, &pb::Force::army));
}

int Board::TokenOf(const std::string& unit) const {
  for (const auto& [token, pair] : state().tokens) {
    if (pair.unit == unit) return token;
  }
  return 0;
}

}  // namespace muster::rules::ambush
