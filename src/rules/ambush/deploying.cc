// The defenders form their column, with no more than two thirds of a force's units in one zone.
// Then each attacking force picks adjacent sections, and up to two brigades to start with.

#include <numeric>

#include "base/status.h"
#include "rules/ambush/rules.h"
#include "rules/kit/verbs/checks.h"
#include "rules/kit/verbs/overrides.h"
#include "text/english.h"

namespace muster::rules::ambush {
namespace {

// A force too small to be split by the share is held to an even spread instead.
int MostInAZone(const pb::Settings& rules, int units) {
  const int even_spread = (units + rules.zones_size() - 1) / rules.zones_size();
  return std::max(units * rules.zone_share() / rules.zone_share_of(), even_spread);
}

absl::Status CheckPlace(const GameView& game, const pb::Place& place) {
  const Board board(game);
  const Unit& unit = board.unit(place.unit());
  RETURN_IF_ERROR(CheckOwnUnit(game, unit));
  if (std::ranges::count(board.ZonesOf(unit.army), place.zone()) == 0) {
    return Refuse("NOT_YOUR_ZONE", board.ZoneName(place.zone()), " is the other army's")
        .Rule(kSetUpRule)
        .Field("zone");
  }
  if (unit.zone == place.zone()) return NoChange();
  if (board.TokenOf(unit.id) != 0) {
    return Refuse("IS_OUTRIDER", unit.name, " must first be recalled from its outriding")
        .TryTyping("muster do recall-outrider unit=", unit.id);
  }
  int units = 0;
  int there = 0;
  for (const Unit& other : board.state().units) {
    if (other.seat != unit.seat || other.is_character()) continue;
    ++units;
    there += other.zone == place.zone() ? 1 : 0;
  }
  const int most =
      unit.army == kDefender ? MostInAZone(board.rules(), units) : board.rules().brigade_units();
  if (place.zone() == kReserve || there < most) return absl::OkStatus();
  return Refuse("ZONE_FULL", "at most ", most, " of this force's ", Count(units, "unit"),
                " may stand in ", board.ZoneName(place.zone()))
      .Rule(kSetUpRule)
      .Field("zone");
}

void OfferPlaces(const GameView& game, const pb::Place&, FormBuilder& form) {
  const Board board(game);
  for (const Unit& unit : board.state().units) {
    if (unit.seat != game.seat() || unit.is_character()) continue;
    for (const std::string& zone : board.ZonesOf(unit.army)) {
      form.Option(Make<pb::Place>({.unit = unit.id, .zone = zone}));
    }
  }
}

void Place(GameUpdate& update, const pb::Place& place) {
  update.EmitPublic(Make<pb::Placed>({.unit = place.unit(), .zone = place.zone()}));
}

absl::Status CheckDeploy(const GameView& game, const pb::Deploy& deploy) {
  const Board board(game);
  RETURN_IF_ERROR(CheckPoints(board, board.PointsOf(game.seat())));
  const bool attacks = board.force(game.seat()).army == kAttacker;
  if (attacks == deploy.has_sections()) return absl::OkStatus();
  return Refuse("SECTIONS",
                attacks ? "an attacker must pick its sections" : "only an attacker picks sections")
      .Rule(kSetUpRule)
      .Field("sections")
      .TryTyping(attacks ? "sections=" + Stretches(board.rules()).begin()->first : "");
}

void OfferDeploy(const GameView& game, const pb::Deploy&, FormBuilder& form) {
  const Board board(game);
  pb::Deploy deploy;
  if (board.force(game.seat()).army == kDefender) {
    form.Omit("sections");
    return form.Option(deploy);
  }
  for (const auto& [id, sections] : Stretches(board.rules())) {
    deploy.set_sections(id);
    form.Option(deploy);
  }
}

// An attacker's sections answer the column, which a rewind lets the defenders form again.
std::optional<Question> ColumnFaced(const GameView& game, const pb::Deploy&) {
  const Board board(game);
  if (board.state().phase != pb::PHASE_AMBUSH) return std::nullopt;
  Question column;
  std::vector<std::string> zones;
  for (const std::string& zone : board.ZonesOf(kDefender)) {
    int units = 0;
    for (const Unit& unit : board.state().units) {
      if (unit.army != kDefender || unit.is_character() || unit.zone != zone) continue;
      absl::StrAppend(&column.identity, unit.id, " ", zone, " ");
      ++units;
    }
    zones.push_back(absl::StrCat(Count(units, "unit"), " in ", board.ZoneName(zone)));
  }
  for (const auto& [token, pair] : board.state().tokens) {
    absl::StrAppend(&column.identity, token, " ", pair.zone, " ");
  }
  column.words = absl::StrCat("a column of ", Listed(zones), ", with ",
                              Count(std::ssize(board.state().tokens), "outrider"));
  return column;
}

void Deploy(GameUpdate& update, const pb::Deploy& deploy) {
  pb::Deployed deployed;
  deployed.set_seat(update.seat());
  if (deploy.has_sections()) {
    const std::vector<int> sections = Stretches(Board(update).rules()).at(deploy.sections());
    deployed.mutable_sections()->Assign(sections.begin(), sections.end());
  }
  update.EmitPublic(deployed);
}

bool HasDeployed(const State& state, pb::Army army) {
  return std::ranges::all_of(state.forces, [&](const auto& each) {
    return each.second.army != army || each.second.deployed;
  });
}

bool IsPartlyDeployed(const State& state) {
  return state.phase < pb::PHASE_SIGHTING &&
         std::ranges::any_of(state.forces, [](const auto& each) { return each.second.deployed; });
}

absl::Status CheckReopening(const GameView& game) {
  const State& state = Board(game).state();
  if (IsPartlyDeployed(state)) return absl::OkStatus();
  return Refuse("WRONG_PHASE", state.phase < pb::PHASE_SIGHTING ? "no force has deployed"
                                                                : "every force has deployed")
      .Rule(kSetUpRule);
}

void Reopen(GameUpdate& update, const pb::Reopen&) { update.EmitPublic(pb::Reopened()); }

}  // namespace

std::string Ambush::SealedPhase(const std::string&) const {
  return state().phase < pb::PHASE_SIGHTING ? "set-up" : "";
}

bool Ambush::CanReopen() const { return IsPartlyDeployed(state()); }

std::vector<Verb> DeployingVerbs() {
  return {
      VerbOf<pb::Place>{
          .available = CheckDeploying, .check = CheckPlace, .offer = OfferPlaces, .perform = Place},
      VerbOf<pb::Deploy>{.available = CheckDeploying,
                         .check = CheckDeploy,
                         .offer = OfferDeploy,
                         .answers = ColumnFaced,
                         .perform = Deploy},
      VerbOf<pb::Reopen>{
          .giver = v1::GIVER_REFEREE, .available = CheckReopening, .perform = Reopen}};
}

absl::Status CheckDeploying(const GameView& game) {
  const Board board(game);
  const Force& force = board.force(game.seat());
  if (force.deployed) return Refuse("DEPLOYED", "this force has deployed").Rule(kSetUpRule);
  if (force.army == kDefender || board.state().phase == pb::PHASE_AMBUSH) return absl::OkStatus();
  return Refuse("NOT_YOUR_GO", "the defenders deploy first")
      .Rule(kSetUpRule)
      .TryTyping("muster status");
}

absl::Status CheckOwnUnit(const GameView& game, const Unit& unit) {
  if (unit.seat != game.seat()) {
    return Refuse("NOT_YOUR_UNIT", unit.name, " is in the force of ", game.NameOf(unit.seat))
        .Field("unit");
  }
  if (!unit.is_character()) return absl::OkStatus();
  return Refuse("IS_CHARACTER", unit.name, " is a character, and only units are placed")
      .Rule(kSetUpRule)
      .Field("unit");
}

std::map<std::string, std::vector<int>> Stretches(const pb::Settings& rules) {
  std::map<std::string, std::vector<int>> stretches;
  for (int first = 0; first + rules.sections_per_force() <= rules.sections(); ++first) {
    std::vector<int> run(rules.sections_per_force());
    std::iota(run.begin(), run.end(), first);
    stretches[run.size() > 1 ? absl::StrCat(first, "-", run.back()) : absl::StrCat(first)] = run;
  }
  return stretches;
}

void ContinueDeploying(GameUpdate& update) {
  const State& state = Board(update).state();
  if (state.phase == pb::PHASE_COLUMN && HasDeployed(state, kDefender)) {
    update.EmitPublic(Make<pb::PhaseBegan>({.phase = pb::PHASE_AMBUSH}));
  }
  if (state.phase == pb::PHASE_AMBUSH && HasDeployed(state, kAttacker)) RevealOutriders(update);
}

}  // namespace muster::rules::ambush
