// Special characters cost points like any other. One that falls rolls a D6: it is dead, and no one
// may buy that name again, or else it may be bought back into the same army.

#include "base/names.h"
#include "base/words.h"
#include "muster/limits.h"
#include "rules/conquest/sections.h"
#include "rules/kit/battles/battles.h"
#include "rules/kit/checks.h"
#include "rules/modules/reserves/reserves.h"

namespace muster::rules::conquest {
namespace {

// Null if the seat has never had one of that name.
const Character* FindCharacter(const Board& board, const std::string& seat,
                               const std::string& name) {
  for (const Character& character : board.state().characters) {
    if (character.seat == seat && SameName(character.id, name)) return &character;
  }
  return nullptr;
}

absl::Status CheckForHire(const Board& board, const pb::Hire& hire) {
  RETURN_IF_ERROR(CheckLabel("name", hire.name()));
  const auto refuse = [&](const char* reason, const std::string& why) -> absl::Status {
    return Refuse(reason, hire.name(), why).Rule(kBattlesRule).Field("name");
  };
  for (const auto& [id, name] : board.state().dead) {
    if (SameName(id, hire.name())) return refuse("CHARACTER_DEAD", " is dead");
  }
  const Character* known = FindCharacter(board, board.scene().seat(), hire.name());
  if (known == nullptr) return absl::OkStatus();
  const std::string army = board.host().ArmyName(known->army);
  if (known->fell_in == 0) return refuse("ALREADY_HIRED", " is with " + army);
  if (known->army != hire.army() && board.HasArmy(known->army)) {
    return refuse("OTHER_ARMY", " can be bought back only into " + army);
  }
  if (hire.included()) return refuse("MUST_PAY", " fell, and must be paid for again");
  return absl::OkStatus();
}

absl::Status CheckHire(const Scene& scene, const pb::Hire& hire) {
  const Board board(scene);
  ASSIGN_OR_RETURN(const Army* army, FreeArmy(board, hire.army()));
  RETURN_IF_ERROR(CheckForHire(board, hire));
  RETURN_IF_ERROR(CheckPoints(
      hire.points(), 1, hire.included() ? board.Points(*army) : limits::kPoints, kBattlesRule));
  return hire.included() ? absl::OkStatus()
                         : reserves::CheckResupply(scene, army->id, hire.points());
}

void OfferHire(const Scene& scene, const pb::Hire& so_far, Offer& form) {
  const Board board(scene);
  pb::Hire hire;
  hire.set_name("an example");
  hire.set_points(std::max<int64_t>(so_far.points(), 1));
  for (const Army* army : board.ArmiesOf(scene.seat())) {
    hire.set_army(army->id);
    form.EitherWay(hire, &pb::Hire::set_included);
    if (army->id != so_far.army()) continue;
    const bool can_pay = reserves::CheckResupply(scene, army->id, 1).ok();
    form.Range("points", 1, std::max(board.Points(*army), can_pay ? board.Reserve(army->seat) : 0));
  }
}

void Hire(Play& play, const pb::Hire& hire) {
  pb::CharacterHired hired;
  hired.set_army(hire.army());
  hired.set_name(hire.name());
  hired.set_points(hire.points());
  play.Confide(play.seat(), hired);
  if (!hire.included()) reserves::Resupply(play, hire.army(), hire.points());
}

void RollForLife(Play& play, const Character& character, const std::string& occasion = "") {
  pb::CharacterRolled rolled;
  rolled.set_army(character.army);
  rolled.set_name(character.name);
  rolled.set_roll(play.Roll(
      kD6, absl::StrCat("special character / ", character.seat, " / ", character.id, occasion),
      character.seat));
  rolled.set_dead(rolled.roll() <= Board(play).rules().character_dies_on());
  play.Announce(rolled);
}

bool FoughtThisTurn(const Scene& scene, const std::string& army) {
  const battles::Battles& battles = battles::Battles::In(scene);
  return battles.Fighting(army) != nullptr || battles.FoughtIn(scene.turn(), army);
}

absl::Status CheckFell(const Scene& scene, const pb::CharacterFell& fell) {
  const Character& character = *FindCharacter(Board(scene), scene.seat(), fell.name());
  if (character.fell_in > 0) {
    return Refuse("ALREADY_FELL", character.name, " fell in turn ", character.fell_in)
        .Field("name");
  }
  // One whose army is destroyed has no later battle to fall in.
  if (FoughtThisTurn(scene, character.army) || !Board(scene).HasArmy(character.army)) {
    return absl::OkStatus();
  }
  return Refuse("NOT_IN_BATTLE", Possessive(character.name), " army has not fought this turn")
      .Rule(kBattlesRule)
      .Field("name");
}

void OfferFell(const Scene& scene, const pb::CharacterFell&, Offer& form) {
  for (const Name& character : scene.Names("character")) {
    pb::CharacterFell fell;
    fell.set_name(character.id);
    form.Option(fell);
  }
}

// One who rolls late for a lost army can be bought into another, and fall again in the same turn.
void Fall(Play& play, const pb::CharacterFell& fell) {
  const Character& character = *FindCharacter(Board(play), play.seat(), fell.name());
  RollForLife(play, character,
              FoughtThisTurn(play, character.army) ? "" : " / lost with " + character.army);
}

}  // namespace

std::vector<Verb> CharacterVerbs() {
  return {
      VerbOf<pb::Hire>{.sealing = Sealing::kWithTheTurn,
                       .check = CheckHire,
                       .offer = OfferHire,
                       .perform = Hire},
      VerbOf<pb::CharacterFell>{.check = CheckFell, .offer = OfferFell, .perform = Fall},
  };
}

bool Conquest::RollIfSpecial(Play& play, const std::string& army, const std::string& name) const {
  const Board board(play);
  const Character* character = FindCharacter(board, board.army(army).seat, name);
  if (character == nullptr || character->army != army) return false;
  if (character->fell_in == 0) RollForLife(play, *character);
  return true;
}

}  // namespace muster::rules::conquest
