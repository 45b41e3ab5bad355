// Replacements gather at home and join an army that comes for them, or are paid for early.

#include "muster/limits.h"
#include "rules/kit/battles/battles.h"
#include "rules/kit/hooks/army_creation.h"
#include "rules/kit/verbs/checks.h"
#include "rules/modules/casualties/casualties.h"
#include "rules/modules/casualties/items.h"
#include "rules/modules/reserves/reserves.h"
#include "text/english.h"

namespace muster::rules::casualties {
namespace {

// `Command` is Rejoin, for ready models, or ResupplyModels, for pending ones.
template <typename Command>
constexpr bool kPaid = std::is_same_v<Command, pb::ResupplyModels>;

// Models that are to enter an army together.
struct Detachment {
  Profile unit;  // That they enter or start.
  std::vector<std::string> models;
  int64_t points = 0;
};

// The models that a command could take, in the order that it takes them.
template <typename Command>
std::vector<const Replacement*> Candidates(const GameView& game, const ArmyInfo& army,
                                           const std::string& unit) {
  std::vector<const Replacement*> models;
  for (const Replacement& model : Casualties::In(game).ReplacementsOf(army.seat)) {
    const bool ready = model.ready_turn <= game.turn();
    if (model.profile.id == unit && (kPaid<Command> ? !ready : ready && model.home == army.at)) {
      models.push_back(&model);
    }
  }
  if (kPaid<Command>) std::ranges::stable_sort(models, std::greater(), &Replacement::ready_turn);
  return models;
}

// The units of all of a seat's armies.
std::vector<const Unit*> UnitsOf(const GameView& game, const std::string& seat) {
  std::vector<const Unit*> units;
  for (const ArmyInfo& army : game.map().Armies()) {
    const Roster* roster = Casualties::In(game).RosterOf(army.id);
    if (army.seat != seat || roster == nullptr) continue;
    for (const Unit& unit : roster->units) units.push_back(&unit);
  }
  return units;
}

// Troops enter a regiment of their type, their own for choice, or start one if the limit allows. A
// character is a unit of his own, so that he shares in no other's wounds or feats.
absl::StatusOr<Profile> UnitToEnter(const GameView& game, const ArmyInfo& army, Profile profile) {
  const auto matches = [&](const Unit& unit) {
    return unit.profile.type == profile.type && !unit.profile.character && !profile.character;
  };
  if (const Roster* roster = Casualties::In(game).RosterOf(army.id)) {
    if (const Unit* own = roster->Find(profile.id); own && matches(*own)) return own->profile;
    const auto like = std::ranges::find_if(roster->units, matches);
    if (like != roster->units.end()) return like->profile;
    profile.id = roster->FreeUnitId(profile.id);
  }
  const auto regiments = std::ranges::count_if(UnitsOf(game, army.seat),
                                               [&](const Unit* unit) { return matches(*unit); });
  if (profile.limit > 0 && regiments >= profile.limit) {
    return Refuse("REGIMENT_LIMIT", game.NameOf(army.seat), " may have ",
                  Count(profile.limit, "regiment"), " of ", profile.name,
                  ", so they wait for one to come to them")
        .Rule(kCasualtiesRule)
        .Field("unit");
  }
  return profile;
}

absl::Status CheckCharacterShare(const GameView& game, const std::string& seat, int64_t joining,
                                 int64_t troops_joining = 0) {
  int64_t characters = joining;
  int64_t all = joining + troops_joining;
  for (const Unit* unit : UnitsOf(game, seat))
    characters += unit->profile.character ? unit->points : 0;
  for (const ArmyInfo& army : game.map().Armies()) {
    all += army.seat == seat ? game.Balance(ArmyAccount(army.id)) : 0;
  }
  const int share = Casualties::In(game).settings().character_share();
  if (characters * 100 <= all * share) return absl::OkStatus();
  return Refuse("CHARACTER_SHARE", "characters would be ", Grouped(characters), " of ",
                Count(all, "point"), ", which is over ", share, "%")
      .Rule(kCasualtiesRule)
      .Field("unit");
}

template <typename Command>
absl::StatusOr<Detachment> Detach(const GameView& game, const Command& command) {
  ASSIGN_OR_RETURN(const ArmyInfo army, OwnArmy(game, command.army()));
  const CampaignMap& map = game.map();
  std::vector<const Replacement*> models = Candidates<Command>(game, army, command.unit());
  if (models.empty()) {
    return Refuse("NO_REPLACEMENTS", "no ", Titled(command.unit()), " are ",
                  kPaid<Command> ? "pending" : "ready at " + map.PlaceName(army.at))
        .Rule(kCasualtiesRule)
        .Field("unit")
        .TryTyping("muster table replacements");
  }
  if (map.IsContested(army.at) || battles::Battles::In(game).Fighting(army.id) != nullptr) {
    return Refuse("IN_BATTLE", "a battle is pending at ", map.PlaceName(army.at))
        .Rule(kCasualtiesRule);
  }
  if (command.has_models()) {
    RETURN_IF_ERROR(CheckRange("models", command.models(), 1, std::ssize(models)));
    models.resize(command.models());
  }

  const auto stands_out = [](const Replacement* model) {
    return model->profile.rank != pb::RANK_UNSPECIFIED || model->profile.wizard_level > 0 ||
           !model->gear.items.empty();
  };
  if (Casualties::In(game).RosterOf(army.id) == nullptr &&
      std::ranges::any_of(models, stands_out)) {
    return Refuse("ROSTER_NEEDED", map.ArmyName(army.id),
                  " have no roster, so the rank and items of ", models.front()->profile.name,
                  " would be lost among them")
        .Rule(kCasualtiesRule)
        .Field("army")
        .TryTyping("muster do roster army=", army.id, " ...");
  }

  Detachment detachment;
  ASSIGN_OR_RETURN(detachment.unit, UnitToEnter(game, army, models.front()->profile));
  for (const Replacement* model : models) {
    detachment.models.push_back(model->id);
    detachment.points += model->points;
  }
  RETURN_IF_ERROR(kPaid<Command> ? reserves::CheckResupply(game, army.id, detachment.points)
                                 : CheckRoomFor(game, army.id, detachment.points));
  if (detachment.unit.character) {
    RETURN_IF_ERROR(CheckCharacterShare(game, army.seat, detachment.points));
  }
  return detachment;
}

template <typename Command>
absl::Status CheckJoining(const GameView& game, const Command& command) {
  return Detach(game, command).status();
}

template <typename Command>
void OfferJoining(const GameView& game, const Command& so_far, FormBuilder& form) {
  for (const ArmyInfo& army : game.map().Armies()) {
    if (army.seat != game.seat()) continue;
    for (const Name& unit : game.Names("replacement")) {
      Command command;
      command.set_army(army.id);
      command.set_unit(unit.id);
      command.set_models(1);
      form.Option(command);
      if (army.id != so_far.army() || unit.id != so_far.unit()) continue;

      while (CheckJoining(game, command).ok()) command.set_models(command.models() + 1);
      form.Range("models", 1, command.models() - 1);
      command.clear_models();
      if (!CheckJoining(game, command).ok()) form.Require("models");
    }
  }
}

void Enter(GameUpdate& update, const std::string& army, const Detachment& detachment) {
  auto joined = Make<pb::ReplacementsJoined>({.seat = update.seat(), .army = army});
  joined.mutable_replacements()->Assign(detachment.models.begin(), detachment.models.end());
  *joined.mutable_profile() = detachment.unit.Stored();
  update.EmitPrivate(update.seat(), joined);
}

void Reinforce(GameUpdate& update, const std::string& army, int64_t points, bool paid) {
  update.EmitPublic(
      Make<pb::Reinforced>({.seat = update.seat(), .army = army, .points = points, .paid = paid}),
      paid ? Transfer(points, ReserveAccount(update.seat()), ArmyAccount(army), "resupply")
           : Transfer(points, CounterAccount("replacements"), ArmyAccount(army), "replacements"));
}

template <typename Command>
void Join(GameUpdate& update, const Command& command) {
  const Detachment detachment = Detach(update, command).value();
  Enter(update, command.army(), detachment);
  Reinforce(update, command.army(), detachment.points, kPaid<Command>);
}

// Founding an army.

// All the ready models that the limits allow: the troops, and then each character that fits. Where
// room is short, up to half of it is kept for the characters, so that the army can be led.
std::vector<Detachment> Founders(const GameView& game) {
  const ArmyCreation& creation = *game.hooks().army_creation;
  const ArmyInfo army{.seat = game.seat(), .at = creation.Home(game)};
  const int64_t room = creation.RoomAtHome(game).value_or(limits::kPoints);
  std::vector<std::vector<const Replacement*>> units;
  int64_t kept = 0;
  for (const Name& unit : game.Names("replacement")) {
    const std::vector<const Replacement*> models = Candidates<pb::Rejoin>(game, army, unit.id);
    if (models.empty() || !UnitToEnter(game, army, models.front()->profile).ok()) continue;
    units.push_back(models);
    for (const Replacement* model : models) kept += model->profile.character ? model->points : 0;
  }
  kept = std::min(kept, room / 2);
  std::ranges::stable_partition(units,
                                [](const auto& unit) { return !unit[0]->profile.character; });

  std::vector<Detachment> detachments;
  int64_t troops = 0;
  int64_t characters = 0;
  for (const std::vector<const Replacement*>& unit : units) {
    Detachment some{unit.front()->profile};
    for (const Replacement* model : unit) {
      const bool fits =
          some.unit.character
              ? troops + characters + model->points <= room &&
                    CheckCharacterShare(game, army.seat, characters + model->points, troops).ok()
              : troops + model->points <= room - kept;
      if (!fits) continue;
      some.models.push_back(model->id);
      some.points += model->points;
      (some.unit.character ? characters : troops) += model->points;
    }
    if (!some.models.empty()) detachments.push_back(std::move(some));
  }
  return detachments;
}

int64_t WorthOf(const std::vector<Detachment>& detachments) {
  int64_t points = 0;
  for (const Detachment& detachment : detachments) points += detachment.points;
  return points;
}

absl::Status CheckNewArmy(const GameView& game, const pb::FoundArmy& found) {
  return game.hooks().army_creation->CheckNewArmy(game, found.name(), WorthOf(Founders(game)));
}

absl::Status CheckMayFound(const GameView& game) {
  auto found = Make<pb::FoundArmy>({.name = "an example"});
  return CheckNewArmy(game, found);
}

void FoundArmy(GameUpdate& update, const pb::FoundArmy& found) {
  const std::vector<Detachment> detachments = Founders(update);
  pb::RosterFiled filed;
  filed.set_seat(update.seat());
  filed.set_army(update.hooks().army_creation->CreateArmy(update, found.name()));
  update.EmitPrivate(update.seat(), filed);
  for (const Detachment& detachment : detachments) Enter(update, filed.army(), detachment);
  Reinforce(update, filed.army(), WorthOf(detachments), /*paid=*/false);
}

absl::Status CheckAnyReplacement(const GameView& game) {
  if (!Casualties::In(game).ReplacementsOf(game.seat()).empty()) return absl::OkStatus();
  return Refuse("NO_REPLACEMENTS", "you have no replacements").Rule(kCasualtiesRule);
}

template <typename Command>
Verb JoiningVerb() {
  return VerbOf<Command>{.secrecy = Secrecy::kAll,
                         .sealing = Sealing::kWithTheTurn,
                         .available = CheckAnyReplacement,
                         .check = CheckJoining<Command>,
                         .offer = OfferJoining<Command>,
                         .perform = Join<Command>};
}

}  // namespace

std::vector<Verb> ReplacementVerbs(const Parts& parts) {
  std::vector<Verb> verbs = {JoiningVerb<pb::Rejoin>()};
  if (parts.Find<reserves::Reserves>()) verbs.push_back(JoiningVerb<pb::ResupplyModels>());
  if (parts.hooks().army_creation) {
    verbs.push_back(VerbOf<pb::FoundArmy>{.secrecy = Secrecy::kAll,
                                          .sealing = Sealing::kWithTheTurn,
                                          .available = CheckMayFound,
                                          .check = CheckNewArmy,
                                          .perform = FoundArmy});
  }
  return verbs;
}

void Casualties::StartTurn(GameUpdate& update) const {
  for (const std::string& seat : update.Seats()) {
    pb::ReplacementsReady ready;
    ready.set_seat(seat);
    for (const Replacement& model : ReplacementsOf(seat)) {
      if (model.ready_turn == update.turn()) ready.add_replacements(model.id);
    }
    if (!ready.replacements().empty()) update.EmitPrivate(seat, ready);
  }
  DeliverItems(update);
}

void Casualties::PlaceLost(GameUpdate& update, const std::string& seat,
                           const std::string& place) const {
  auto lost = Make<pb::ReplacementsLost>({.seat = seat, .home = place});
  for (const Replacement& model : ReplacementsOf(seat)) {
    if (model.home == place) lost.add_replacements(model.id);
  }
  if (!lost.replacements().empty()) update.EmitPrivate(seat, lost);
}

}  // namespace muster::rules::casualties
