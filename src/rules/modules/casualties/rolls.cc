// After a battle: a D6 for each fallen model, and then 3D6 for each that was eliminated.

#include "base/names.h"
#include "base/words.h"
#include "rules/kit/calendar.h"
#include "rules/modules/casualties/casualties.h"

namespace muster::rules::casualties {
namespace {

struct FallenModel {
  Profile profile;
  int64_t cost = 0;
  int ordinal = 0;
};

// The dearest come first. A roll is labelled by its place in this order, so no way of naming or
// arranging the same fallen gets other dice.
std::vector<FallenModel> LineUp(const Roster* roster, const std::vector<battles::Fallen>& fallen) {
  std::vector<FallenModel> models;
  for (const battles::Fallen& some : fallen) {
    const Unit* unit = roster ? roster->Find(some.unit) : nullptr;
    const std::string id = IdFrom(some.unit);
    models.insert(models.end(), some.models,
                  unit ? FallenModel{unit->profile, unit->each}
                       : FallenModel{{.id = id, .name = some.unit, .type = id}, some.cost});
  }
  std::ranges::stable_sort(models, std::greater(), &FallenModel::cost);
  for (int ordinal = 0; FallenModel & model : models) model.ordinal = ++ordinal;
  return models;
}

std::string LabelFor(const char* roll, const std::string& battle, const Force& army,
                     const FallenModel& model) {
  return absl::StrCat(roll, " / ", battle, " / ", army.id, " / ", Ordinal(model.ordinal), " model");
}

// Returns whether it is to be replaced, and sets its cost to what went with it.
bool RollCasualty(Play& play, const std::string& battle, const Force& army, FallenModel& model) {
  const Casualties& casualties = Casualties::In(play);
  if (const Roster* roster = casualties.RosterOf(army.id)) {
    model.cost = roster->Find(model.profile.id)->CostOf(1);
  }
  pb::CasualtyRolled rolled;
  rolled.set_battle(battle);
  rolled.set_army(army.id);
  *rolled.mutable_profile() = model.profile.Stored();
  const auto* patron = play.parts().Find<Patron>();
  const bool special =
      patron != nullptr && patron->RollIfSpecial(play, army.id, model.profile.name);
  if (!special) {
    rolled.set_roll(play.RollInPrivate(kD6, LabelFor("casualty", battle, army, model), army.seat));
  }
  rolled.set_eliminated(special || rolled.roll() >= casualties.settings().eliminated_on());
  rolled.set_points(rolled.eliminated() ? model.cost : 0);
  play.Confide(army.seat, rolled);
  return rolled.eliminated() && !special;
}

void StartTimer(Play& play, const std::string& battle, const Force& army, const FallenModel& model,
                int wait_percent) {
  const Dice dice{Casualties::In(play).settings().replacement_dice(), 6};
  pb::ReplacementScheduled scheduled;
  scheduled.set_replacement(absl::StrCat(battle, "-", army.id, "-", model.ordinal));
  scheduled.set_seat(army.seat);
  scheduled.set_army(army.id);
  *scheduled.mutable_profile() = model.profile.Stored();
  scheduled.set_points(model.cost);
  scheduled.set_roll(
      play.RollInPrivate(dice, LabelFor("replacement", battle, army, model), army.seat));
  scheduled.set_ready_turn(play.turn() + std::max(1, scheduled.roll() * wait_percent / 100));
  scheduled.set_home(army.home);
  play.Confide(army.seat, scheduled);
}

}  // namespace

void Casualties::Treat(Play& play, const std::string& battle, const Force& army,
                       const std::vector<battles::Fallen>& fallen) const {
  std::vector<FallenModel> eliminated;
  for (FallenModel& model : LineUp(RosterOf(army.id), fallen)) {
    if (RollCasualty(play, battle, army, model)) eliminated.push_back(std::move(model));
  }
  if (play.host().OwnerOf(army.home) != army.seat) return;
  const int wait_percent = ScaleOf(play.settings()).wait_percent();
  for (const FallenModel& model : eliminated) StartTimer(play, battle, army, model, wait_percent);
}

int64_t Casualties::Eliminated(const std::string& battle, const std::string& army) const {
  const auto found = state().eliminated.find(army);
  return state().latest_battle == battle && found != state().eliminated.end() ? found->second : 0;
}

}  // namespace muster::rules::casualties
