#include "rules/kit/common/commanders.h"

#include "base/arguments.h"
#include "base/status.h"
#include "rules/kit/common/common.h"
#include "rules/kit/common/member_names.h"
#include "rules/kit/verbs/overrides.h"
#include "rules/kit/verbs/partial_command.h"
#include "text/english.h"

namespace muster::rules::common {
namespace {

const std::map<std::string, std::string>& Commanders(const GameView& game) {
  return game.parts().Find<Common>()->state().commanders;
}

absl::Status CheckAssignment(const GameView& game, const pb::AssignArmy& assign) {
  const std::optional<ArmyInfo> army = game.map().FindArmy(assign.army());
  if (!army) {
    return Refuse("ARMY_DESTROYED", game.map().ArmyName(assign.army()), " are no longer on the map")
        .Field("army");
  }
  const auto holder = Commanders(game).find(army->id);
  if (assign.player() == (holder == Commanders(game).end() ? "" : holder->second))
    return NoChange();
  if (!assign.has_player() || FindPerson(game.people(), assign.player())->seat == army->seat) {
    return absl::OkStatus();
  }
  return Refuse("NOT_THEIR_SIDE", MemberName(game, assign.player()), " does not play ",
                game.NameOf(army->seat))
      .Field("player")
      .TryTyping("muster members");
}

void OfferAssignment(const GameView& game, const pb::AssignArmy&, FormBuilder& form) {
  const std::vector<Name> players = game.Names("player");
  for (const ArmyInfo& army : game.map().Armies()) {
    if (Commanders(game).contains(army.id)) form.Option(Make<pb::AssignArmy>({.army = army.id}));
    for (const Name& player : players) {
      if (FindPerson(game.people(), player.id)->seat != army.seat) continue;
      form.Option(Make<pb::AssignArmy>({.army = army.id, .player = player.id}));
    }
  }
}

void Assign(GameUpdate& update, const pb::AssignArmy& assign) {
  update.EmitPublic(Make<pb::ArmyAssigned>({.army = assign.army(), .member = assign.player()}));
}

}  // namespace

std::vector<Verb> CommanderVerbs() {
  return {VerbOf<pb::AssignArmy>{.giver = v1::GIVER_REFEREE,
                                 .check = CheckAssignment,
                                 .offer = OfferAssignment,
                                 .perform = Assign}};
}

std::string CommanderOf(const GameView& game, const std::string& army) {
  const auto found = Commanders(game).find(army);
  if (found == Commanders(game).end()) return "";
  const Person* person = FindPerson(game.people(), found->second);
  return person != nullptr && person->left ? "" : found->second;
}

absl::Status CheckCommander(const GameView& game, const google::protobuf::Message& command) {
  const v1::Actor& actor = game.context().actor;
  const Common* common = game.parts().Find<Common>();
  if (actor.role() != v1::ROLE_PLAYER || common == nullptr || common->state().commanders.empty()) {
    return absl::OkStatus();
  }
  const google::protobuf::Descriptor& type = *command.GetDescriptor();
  for (int f = 0; f < type.field_count(); ++f) {
    if (KindNamedBy(*type.field(f)) != "army") continue;
    const std::optional<ArmyInfo> army = game.map().FindArmy(ValueOf(command, *type.field(f)));
    if (!army || army->seat != actor.seat()) continue;
    const std::string commander = CommanderOf(game, army->id);
    if (commander.empty() || commander == actor.member()) continue;
    return Refuse("NOT_YOUR_ARMY", "only ", MemberName(game, commander),
                  " or a referee may give orders for ", game.map().ArmyName(army->id))
        .Field(type.field(f)->name())
        .TryTyping("muster table commanders");
  }
  return absl::OkStatus();
}

}  // namespace muster::rules::common
