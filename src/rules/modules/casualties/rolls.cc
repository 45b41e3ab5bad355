// After a battle: a D6 for each fallen model or lost wound, and then 3D6 for each model that was
// eliminated.

#include "base/name_lookup.h"
#include "rules/kit/battles/battles.h"
#include "rules/kit/hooks/special_characters.h"
#include "rules/modules/casualties/items.h"

namespace muster::rules::casualties {
namespace {

constexpr int kUndeadEliminatedOn = 5;
constexpr int kMasterlessEliminatedOn = 2;
constexpr int kExtraDiceIfEaten = 1;

// Whether a necromancer of the army's seat or team is in its place, or in its battle.
bool HasNecromancer(const GameView& game, const std::string& occasion, const ArmyInfo& army) {
  const battles::Battle& latest = battles::Battles::In(game).state().last_decided;
  const battles::Battle battle = latest.id == occasion ? latest : battles::Battle();
  return std::ranges::any_of(game.map().Armies(), [&](const ArmyInfo& other) {
    const Roster* roster = Casualties::In(game).RosterOf(other.id);
    return roster != nullptr && (other.at == army.at || battle.Involves(other.id)) &&
           (other.seat == army.seat || battle.Together(other.seat, army.seat)) &&
           std::ranges::any_of(roster->units, [](const Unit& unit) {
             return unit.profile.necromancer && unit.available() > 0;
           });
  });
}

// What becomes of some of one army's fallen.
class Treatment {
 public:
  Treatment(GameUpdate& update, const std::string& occasion, const ArmyInfo& army, const char* who)
      : dice_(update, occasion, army, who), casualties_(Casualties::In(update)) {}

  void RollFor(const std::vector<battles::Fallen>& fallen) {
    for (const battles::Fallen& some : DearestFirst(fallen)) {
      SettleItems(dice_, some, spent_);
      RollForUnit(some);
    }
    StartTimers(0);
    for (const SpentItem& item : spent_) AwaitItem(dice_, item);
  }

  void EliminateUnrolled(const std::vector<battles::Fallen>& fallen, int extra_dice) {
    for (const battles::Fallen& some : DearestFirst(fallen)) {
      for (int model = 0; model < some.models; ++model) Settle(some, {.eliminated = true});
    }
    StartTimers(extra_dice);
  }

 private:
  // One model's.
  struct Outcome {
    int roll = 0;
    bool eliminated = false;
    bool champion = false;
    bool wounded = false;
    bool replaced = true;
    std::optional<Subject> subject;  // Of its rolls, if it has made one.
  };

  const Unit* UnitOf(const battles::Fallen& some) const {
    return casualties_.FindUnit(dice_.army().id, some.unit);
  }

  // Without any model that has left the roster since it was listed.
  std::vector<battles::Fallen> DearestFirst(std::vector<battles::Fallen> fallen) const {
    const bool by_type = casualties_.RosterOf(dice_.army().id) == nullptr;
    std::erase_if(fallen, [&](const battles::Fallen& some) {
      return by_type ? some.cost == 0 : UnitOf(some) == nullptr;
    });
    const auto* observer = dice_.update().hooks().battle_observer;
    for (battles::Fallen& some : fallen) {
      if (by_type) continue;
      some.models = std::min(some.models, UnitOf(some)->models);
      some.cost = UnitOf(some)->each;
      if (observer != nullptr) observer->UnitSuffered(dice_.update(), dice_.army(), some);
    }
    std::ranges::stable_sort(fallen, std::greater(), &battles::Fallen::cost);
    return fallen;
  }

  int EliminatedOn(const Profile& profile) const {
    const pb::Settings& settings = casualties_.settings();
    if (!profile.undead) return settings.eliminated_on();
    if (HasNecromancer(dice_.update(), dice_.occasion(), dice_.army())) {
      return settings.has_undead_eliminated_on() ? settings.undead_eliminated_on()
                                                 : kUndeadEliminatedOn;
    }
    return settings.has_masterless_eliminated_on() ? settings.masterless_eliminated_on()
                                                   : kMasterlessEliminatedOn;
  }

  bool RollIfSpecial(const std::string& name) const {
    const auto* characters = dice_.update().hooks().special_characters;
    return characters != nullptr &&
           characters->RollIfSpecial(dice_.update(), dice_.army().id, name);
  }

  void RollForUnit(const battles::Fallen& some) {
    const Unit unit = UnitOf(some) ? *UnitOf(some) : Unit{.profile = {.name = some.unit}};
    const Profile& profile = unit.profile;
    if (some.models > 0 && RollIfSpecial(profile.name)) {
      for (int model = 0; model < some.models; ++model) {
        Settle(some, {.eliminated = true, .replaced = false});
      }
      return;
    }
    const int needs = EliminatedOn(profile);
    const int by_wounds = profile.wounds == 1   ? 0
                          : profile.regenerates ? std::min(some.burned, some.models)
                                                : some.models;
    const int as_models = some.models - by_wounds;
    const bool champion_fell = profile.HasChampion() && profile.wounds == 1 &&
                               (some.champion || some.models == unit.models);
    for (int model = 0; model < as_models; ++model) {
      const Subject subject = dice_.NextModel(IdFrom(some.unit));
      Outcome outcome{.champion = model == 0 && champion_fell,
                      .wounded = model == 0 && by_wounds == 0 && unit.shortage > 0,
                      .subject = subject};
      outcome.roll = dice_.RollD6(subject);
      outcome.eliminated = outcome.roll >= needs;
      Settle(some, outcome);
    }
    if (profile.wounds == 1) return;
    const int wounds = std::max(some.wounds, unit.WoundsOf(by_wounds));
    RollWounds(some, std::min(wounds, unit.WoundsOf(unit.models - as_models)), needs);
  }

  // The wounds that are lost for good are pooled: whole models go, and the rest is a shortage.
  void RollWounds(const battles::Fallen& some, int wounds, int needs) {
    if (wounds == 0) return;
    const Unit& unit = *UnitOf(some);
    auto rolled = Make<pb::WoundsRolled>(
        {.battle = dice_.occasion(), .army = dice_.army().id, .unit = some.unit});
    for (int wound = 0; wound < wounds; ++wound) {
      const int roll = dice_.RollD6(dice_.Next("wound", some.unit));
      rolled.add_rolls(roll);
      if (roll >= needs) rolled.set_lost(rolled.lost() + 1);
    }
    rolled.set_models((unit.shortage + rolled.lost()) / unit.profile.wounds);
    rolled.set_shortage((unit.shortage + rolled.lost()) % unit.profile.wounds);
    dice_.EmitPrivate(rolled);
    for (int model = 0; model < rolled.models(); ++model) Settle(some, {.eliminated = true});
  }

  void Settle(const battles::Fallen& some, const Outcome& outcome) {
    pb::ReplacementScheduled replacement = ReplacementFor(some, outcome.champion);
    auto rolled = Make<pb::CasualtyRolled>({.battle = dice_.occasion(), .army = dice_.army().id});
    *rolled.mutable_profile() = replacement.profile();
    rolled.set_roll(outcome.roll);
    rolled.set_eliminated(outcome.eliminated);
    rolled.set_points(outcome.eliminated ? replacement.points() : 0);
    rolled.set_champion(outcome.champion);
    rolled.set_wounded(outcome.wounded);
    dice_.EmitPrivate(rolled);
    if (!outcome.eliminated || !outcome.replaced) return;
    to_replace_.emplace_back(
        outcome.subject ? *outcome.subject : dice_.NextModel(IdFrom(some.unit)),
        std::move(replacement));
  }

  // The last model of a unit takes its gear with it, and is its champion if it still has one.
  pb::ReplacementScheduled ReplacementFor(const battles::Fallen& some, bool champion) const {
    pb::ReplacementScheduled replacement;
    const Unit* unit = UnitOf(some);
    if (unit == nullptr) {
      const std::string id = IdFrom(some.unit);
      *replacement.mutable_profile() = Profile{.id = id, .name = some.unit, .type = id}.Stored();
      replacement.set_points(some.cost);
      return replacement;
    }
    const bool last = unit->models == 1;
    *replacement.mutable_profile() =
        (champion || last ? unit->profile : unit->profile.RankAndFile()).Stored();
    replacement.set_points(unit->CostOf(1));
    if (last) *replacement.mutable_gear() = unit->gear.Stored();
    return replacement;
  }

  void StartTimers(int extra_dice) {
    const ArmyInfo& army = dice_.army();
    if (dice_.update().map().OwnerOf(army.home) != army.seat) return;
    for (auto& [subject, scheduled] : to_replace_) {
      const Wait wait = dice_.RollWait(subject, extra_dice);
      scheduled.set_replacement(
          absl::StrCat(dice_.occasion(), "-", army.id, "-", IdFrom(subject.place)));
      scheduled.set_seat(army.seat);
      scheduled.set_army(army.id);
      scheduled.set_roll(wait.roll);
      scheduled.set_ready_turn(wait.until);
      scheduled.set_home(army.home);
      dice_.EmitPrivate(scheduled);
    }
  }

  ArmyDice dice_;
  const Casualties& casualties_;
  std::vector<std::pair<Subject, pb::ReplacementScheduled>> to_replace_;
  std::vector<SpentItem> spent_;
};

}  // namespace

std::vector<battles::Fallen> Casualties::RollForCasters(GameUpdate& update,
                                                        const std::string& battle,
                                                        const ArmyInfo& army,
                                                        std::vector<battles::Fallen> fallen) const {
  const auto casters = std::ranges::stable_partition(fallen, [&](const battles::Fallen& some) {
    const Unit* unit = FindUnit(army.id, some.unit);
    return unit == nullptr || !unit->profile.necromancer;
  });
  Treatment(update, battle, army, "caster").RollFor({casters.begin(), casters.end()});
  fallen.erase(casters.begin(), casters.end());
  return fallen;
}

void Casualties::RollCasualties(GameUpdate& update, const std::string& battle, const ArmyInfo& army,
                                const std::vector<battles::Fallen>& fallen) const {
  const std::vector<battles::Fallen> rest = RollForCasters(update, battle, army, fallen);
  Treatment(update, battle, army, "model").RollFor(rest);
}

void Casualties::WipeOut(GameUpdate& update, const std::string& battle,
                         const ArmyInfo& army) const {
  const Roster* roster = RosterOf(army.id);
  if (roster == nullptr) return;
  std::vector<battles::Fallen> all;
  all.reserve(roster->units.size());
  for (const Unit& unit : roster->units) all.push_back({army.id, unit.profile.id, unit.models});
  Treatment(update, battle, army, "model left").EliminateUnrolled(all, 0);
}

int64_t Casualties::Eat(GameUpdate& update, const std::string& occasion, const ArmyInfo& army,
                        const std::vector<battles::Fallen>& models) const {
  Treatment(update, occasion, army, "eaten model").EliminateUnrolled(models, kExtraDiceIfEaten);
  return Eliminated(occasion, army.id);
}

int64_t Casualties::Eliminated(const std::string& battle, const std::string& army) const {
  const auto found = state().eliminated.find(army);
  return state().latest_battle == battle && found != state().eliminated.end() ? found->second : 0;
}

}  // namespace muster::rules::casualties
