// What each event does to the state.

#include "absl/strings/str_cat.h"
#include "rules/ambush/rules.h"

namespace muster::rules::ambush {
namespace {

class Applier {
 public:
  explicit Applier(State& state) : state_(state) {}

  void operator()(const pb::ForceFiled& filed) const {
    state_.forces[filed.seat()] = {.army = filed.army()};
    std::erase_if(state_.units, [&](const Unit& unit) { return unit.seat == filed.seat(); });
    for (const pb::Unit& unit : filed.units()) {
      state_.units.push_back({.id = unit.id(),
                              .filed_as = unit.name(),
                              .seat = filed.seat(),
                              .army = filed.army(),
                              .type = unit.type(),
                              .full_stands = unit.stands(),
                              .points = unit.points(),
                              .flies = unit.flies(),
                              .general = unit.general(),
                              .stands = unit.stands()});
      Station(state_.units.back(), unit.zone());
    }
    TellApart(state_.units);
  }
  void operator()(const pb::WagonsLoaded& loaded) const {
    for (int i = 0; i < loaded.wagons(); ++i) {
      state_.wagons.push_back({absl::StrCat("wagon-", state_.wagons.size() + 1), loaded.zone()});
    }
  }
  void operator()(const pb::Placed& placed) const {
    Station(Touched(state_.units, placed.unit()), placed.zone());
  }
  void operator()(const pb::TokensPlaced& placed) const {
    state_.tokens[placed.token()] = {placed.seat(), placed.zone()};
  }
  void operator()(const pb::OutriderSent& sent) const {
    TokenPair& pair = state_.tokens.at(sent.token());
    pair.unit = WithId(state_.units, sent.unit()).id;
    pair.real = sent.real();
  }
  void operator()(const pb::TokensRemoved& removed) const { state_.tokens.erase(removed.token()); }
  void operator()(const pb::Deployed& deployed) const {
    Force& force = state_.forces.at(deployed.seat());
    force.deployed = true;
    force.sections.assign(deployed.sections().begin(), deployed.sections().end());
  }
  void operator()(const pb::Reopened&) const {
    state_.phase = pb::PHASE_COLUMN;
    for (auto& [seat, force] : state_.forces) force = {.army = force.army};
  }
  void operator()(const pb::OutridersRevealed&) const {
    state_.revealed = true;
    state_.phase = pb::PHASE_SIGHTING;
  }
  void operator()(const pb::PhaseBegan& began) const { state_.phase = began.phase(); }
  void operator()(const pb::BattleBegan& began) const {
    state_.phase = pb::PHASE_BATTLE;
    state_.first = began.first();
  }

  void operator()(const pb::Entered& entered) const {
    Touched(state_.units, entered.unit()).status = pb::STATUS_ON_TABLE;
  }
  void operator()(const pb::StandsLost& lost) const {
    Unit& unit = Touched(state_.units, lost.unit());
    unit.stands = lost.stands();
    unit.conceded = lost.half_vp();
    if (unit.stands == 0) unit.status = pb::STATUS_LOST;
  }
  void operator()(const pb::Escaped& escaped) const {
    Unit& unit = Touched(state_.units, escaped.unit());
    unit.status = pb::STATUS_ESCAPED;
    unit.earned = escaped.half_vp();
  }
  void operator()(const pb::Restored& restored) const {
    Unit& unit = Touched(state_.units, restored.unit());
    unit.status = pb::STATUS_ON_TABLE;
    unit.stands = restored.stands();
    unit.conceded = restored.half_vp();
    unit.earned = 0;
  }
  void operator()(const pb::WagonMoved& moved) const {
    Touched(state_.wagons, moved.wagon()).status = moved.status();
  }

  void operator()(const pb::EndOffered& offered) const { state_.willing_to_stop = offered.army(); }
  void operator()(const pb::BattleStopped& stopped) const {
    state_.phase = pb::PHASE_PLUNDER;
    state_.stopped_by = stopped.cause();
    state_.gave_way = stopped.army();
  }
  void operator()(const pb::WagonPlundered& plundered) const {
    Wagon& wagon = WithId(state_.wagons, plundered.wagon());
    wagon.roll = plundered.roll();
    wagon.vp = plundered.vp();
  }
  void operator()(const pb::Awarded& awarded) const {
    state_.awards[awarded.army()] += awarded.vp();
    state_.willing_to_stop = pb::ARMY_UNSPECIFIED;
  }

 private:
  static void Station(Unit& unit, const std::string& zone) {
    unit.zone = zone;
    unit.status = zone == kReserve ? pb::STATUS_IN_RESERVE : pb::STATUS_ON_TABLE;
  }

  // An offer to stop was for the battle as it stood.
  template <typename Item>
  Item& Touched(std::vector<Item>& items, const std::string& id) const {
    state_.willing_to_stop = pb::ARMY_UNSPECIFIED;
    return WithId(items, id);
  }

  State& state_;
};

}  // namespace

void Ambush::ApplyEvent(const pb::Event& event, int /*turn*/, State& state) {
  Visit(event, Applier(state));
}

}  // namespace muster::rules::ambush
