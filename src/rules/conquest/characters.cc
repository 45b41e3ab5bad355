// Special characters cost points like any other. One that falls rolls a D6: it is dead, and no one
// may buy that name again, or else it may be bought back into the same army.

#include "base/name_lookup.h"
#include "muster/limits.h"
#include "rules/conquest/rules.h"
#include "rules/kit/battles/battles.h"
#include "rules/kit/verbs/checks.h"
#include "rules/modules/reserves/reserves.h"
#include "text/english.h"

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
  const Character* known = FindCharacter(board, board.game().seat(), hire.name());
  if (known == nullptr) return absl::OkStatus();
  const std::string army = board.system().ArmyName(known->army);
  if (known->fell_in == 0) return refuse("ALREADY_HIRED", " is with " + army);
  if (known->army != hire.army() && board.HasArmy(known->army)) {
    return refuse("OTHER_ARMY", " can be bought back only into " + army);
  }
  if (hire.included()) return refuse("MUST_PAY", " fell, and must be paid for again");
  return absl::OkStatus();
}

absl::Status CheckHire(const GameView& game, const pb::Hire& hire) {
  const Board board(game);
  ASSIGN_OR_RETURN(const Army* army, FreeArmy(board, hire.army()));
  RETURN_IF_ERROR(CheckForHire(board, hire));
  RETURN_IF_ERROR(CheckPoints(
      hire.points(), 1, hire.included() ? board.Points(*army) : limits::kPoints, kBattlesRule));
  return hire.included() ? absl::OkStatus()
                         : reserves::CheckResupply(game, army->id, hire.points());
}

void OfferHire(const GameView& game, const pb::Hire& so_far, FormBuilder& form) {
  const Board board(game);
  auto hire =
      Make<pb::Hire>({.name = "an example", .points = std::max<int64_t>(so_far.points(), 1)});
  for (const Army* army : board.ArmiesOf(game.seat())) {
    hire.set_army(army->id);
    for (const bool included : {false, true}) {
      hire.set_included(included);
      form.Option(hire);
    }
    if (army->id != so_far.army()) continue;
    const bool can_pay = reserves::CheckResupply(game, army->id, 1).ok();
    form.Range("points", 1, std::max(board.Points(*army), can_pay ? board.Reserve(army->seat) : 0));
  }
}

void Hire(GameUpdate& update, const pb::Hire& hire) {
  update.EmitPrivate(update.seat(),
                     Make<pb::CharacterHired>(
                         {.army = hire.army(), .name = hire.name(), .points = hire.points()}));
  if (!hire.included()) reserves::Resupply(update, hire.army(), hire.points());
}

void RollForLife(GameUpdate& update, const Character& character, const std::string& occasion = "") {
  auto rolled = Make<pb::CharacterRolled>(
      {.army = character.army,
       .name = character.name,
       .roll = update.Roll(
           kD6, absl::StrCat("special character / ", character.seat, " / ", character.id, occasion),
           character.seat)});
  rolled.set_dead(rolled.roll() <= Board(update).rules().character_dies_on());
  update.EmitPublic(rolled);
}

bool FoughtThisTurn(const GameView& game, const std::string& army) {
  const battles::Battles& battles = battles::Battles::In(game);
  return battles.Fighting(army) != nullptr || battles.FoughtIn(game.turn(), army);
}

absl::Status CheckFell(const GameView& game, const pb::CharacterFell& fell) {
  const Character& character = *FindCharacter(Board(game), game.seat(), fell.name());
  if (character.fell_in > 0) {
    return Refuse("ALREADY_FELL", character.name, " fell in turn ", character.fell_in)
        .Field("name");
  }
  // One whose army is destroyed has no later battle to fall in.
  if (FoughtThisTurn(game, character.army) || !Board(game).HasArmy(character.army)) {
    return absl::OkStatus();
  }
  return Refuse("NOT_IN_BATTLE", Possessive(character.name), " army has not fought this turn")
      .Rule(kBattlesRule)
      .Field("name");
}

// One who rolls late for a lost army can be bought into another, and fall again in the same turn.
void Fall(GameUpdate& update, const pb::CharacterFell& fell) {
  const Character& character = *FindCharacter(Board(update), update.seat(), fell.name());
  RollForLife(update, character,
              FoughtThisTurn(update, character.army) ? "" : " / lost with " + character.army);
}

}  // namespace

std::vector<Verb> CharacterVerbs() {
  return {
      VerbOf<pb::Hire>{.sealing = Sealing::kWithTheTurn,
                       .check = CheckHire,
                       .offer = OfferHire,
                       .perform = Hire},
      VerbOf<pb::CharacterFell>{.check = CheckFell, .perform = Fall},
  };
}

bool Conquest::RollIfSpecial(GameUpdate& update, const std::string& army,
                             const std::string& name) const {
  const Board board(update);
  const Character* character = FindCharacter(board, board.army(army).seat, name);
  if (character == nullptr || character->army != army) return false;
  if (character->fell_in == 0) RollForLife(update, *character);
  return true;
}

}  // namespace muster::rules::conquest
