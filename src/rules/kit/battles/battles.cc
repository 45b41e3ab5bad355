#include "rules/kit/battles/battles.h"

#include <ranges>

#include "base/name_lookup.h"
#include "rules/kit/battles/verbs.h"
#include "rules/kit/hooks/casualty_rules.h"
#include "rules/kit/verbs/checks.h"
#include "text/english.h"

namespace muster::rules::battles {

PartInfo Registration() {
  return {"battles",
#include "embedded/battles.inc"
          , MakePart<Battles>};
}

absl::Status Battles::CheckSettings(const v1::Settings&) const {
  RETURN_IF_ERROR(CheckRange("battles.days_to_play", settings().days_to_play(), 0, kMostDays));
  return CheckRange("battles.most_games", settings().most_games(), 1, 99);
}

std::vector<Verb> Battles::Verbs(const Parts& parts) const {
  const BattleOptions options = parts.hooks().battle_rules->battle_options();
  const bool with_fallen = parts.hooks().casualty_rules != nullptr;
  std::vector<Verb> verbs = SchedulingVerbs();
  std::ranges::move(ReportingVerbs(options, with_fallen), std::back_inserter(verbs));
  std::ranges::move(AnsweringVerbs(with_fallen), std::back_inserter(verbs));
  std::ranges::move(RulingVerbs(options), std::back_inserter(verbs));
  return verbs;
}

std::vector<Name> Battles::Names(const GameView& game, const std::string& kind) const {
  std::vector<Name> names;
  if (kind == "battle") {
    for (const Battle& battle : open()) names.push_back(NameOfBattle(game, battle));
  } else if (kind == "winner") {
    names = game.Names("seat");
    names.push_back({kDraw, "a draw"});
  }
  return names;
}

// A battle also goes by the id of its place.
std::optional<absl::StatusOr<Name>> Battles::ResolveName(const GameView& game,
                                                         const std::string& kind,
                                                         const std::string& typed) const {
  if (kind != "battle") return std::nullopt;
  auto battle = std::ranges::find(open(), typed, &Battle::place);
  if (battle == open().end()) battle = std::ranges::find(open(), typed, &Battle::id);
  if (battle == open().end()) return std::nullopt;
  return NameOfBattle(game, *battle);
}

const Battle& Battles::Get(const std::string& id) const {
  return open().at(std::ranges::find(open(), id, &Battle::id) - open().begin());
}

const Battle* Battles::Fighting(const std::string& army) const {
  const auto found =
      std::ranges::find_if(open(), [&](const Battle& battle) { return battle.Involves(army); });
  return found == open().end() ? nullptr : &*found;
}

bool Battles::FoughtIn(int turn, const std::string& army) const {
  for (const PastBattle& battle : std::views::reverse(state().past.items())) {
    if (battle.counted_in < turn) break;
    if (battle.is_void()) continue;
    for (const Side& side : battle.sides) {
      if (std::ranges::count(side.armies, army) > 0) return true;
    }
  }
  return false;
}

bool Battles::WasVoidedAt(int turn, const std::string& place) const {
  for (const PastBattle& battle : std::views::reverse(state().past.items())) {
    if (battle.counted_in < turn) break;
    if (battle.is_void() && battle.place == place) return true;
  }
  return false;
}

bool Battles::LostPointsIn(int turn, const std::string& army) const {
  for (const PostedLoss& loss : std::views::reverse(state().losses.items())) {
    if (loss.turn < turn) break;
    if (loss.army == army && loss.points > 0) return true;
  }
  return false;
}

void Battles::Open(GameUpdate& update, const std::string& place,
                   const std::vector<Side>& sides) const {
  auto opened = Make<pb::BattleOpened>(
      {.battle = FreeId(absl::StrCat(place, "-turn-", update.turn()),
                        [&](const std::string& id) {
                          return std::ranges::count(open(), id, &Battle::id) > 0 ||
                                 std::ranges::count(state().past.items(), id, &PastBattle::id) > 0;
                        }),
       .place = place});
  for (const Side& side : sides) {
    pb::Side& listed = *opened.add_sides();
    listed.set_seat(side.seat);
    listed.set_team(side.team);
    listed.mutable_armies()->Assign(side.armies.begin(), side.armies.end());
  }
  SetDue(update, settings().days_to_play(), opened);
  update.EmitPublic(opened);
}

void Battles::Join(GameUpdate& update, const std::string& id, const ArmyInfo& army,
                   const std::string& team) const {
  update.EmitPublic(
      Make<pb::ArmyJoined>({.battle = id, .seat = army.seat, .army = army.id, .team = team}));
}

void Battles::Excuse(GameUpdate& update, const std::string& seat) const {
  for (const Battle& battle : open()) {
    if (battle.SideOf(seat) == nullptr) continue;
    update.EmitPublic(Make<pb::SideLeft>({.battle = battle.id, .seat = seat}));
    const auto with_first = [&](const Side& side) {
      return battle.Together(side.seat, battle.sides.front().seat);
    };
    if (battle.decided() || !std::ranges::all_of(battle.sides, with_first)) continue;
    auto forfeit = Make<pb::Ruled>({.battle = battle.id, .basis = pb::BASIS_FORFEIT});
    forfeit.mutable_result()->set_winner(battle.sides.front().seat);
    update.EmitPublic(forfeit);
  }
}

bool AreGames(const GameView& game) { return game.hooks().battle_rules->battle_options().games; }

Name NameOfBattle(const GameView& game, const Battle& battle) {
  if (!AreGames(game)) return {battle.id, game.map().PlaceName(battle.place), battle.place};
  // A game's id ends in its number among those of its players, or in `p` and that of its pairing.
  const std::string number = battle.id.substr(battle.id.rfind('-') + 1);
  const std::string which =
      number.starts_with('p') ? ", pairing " + number.substr(1) : ", game " + number;
  return {battle.id, SidesInWords(game, battle.sides) + (number == "1" ? "" : which), battle.place};
}

std::string TitleOf(const GameView& game, const Battle& battle) {
  if (AreGames(game)) {
    if (battle.sides.size() != 2) return "the game of " + SidesInWords(game, battle.sides);
    return absl::StrCat("the game between ", game.NameOf(battle.sides[0].seat), " and ",
                        game.NameOf(battle.sides[1].seat));
  }
  return "the battle at " + game.map().PlaceName(battle.place);
}

absl::Status CheckAnyBattle(const GameView& game) {
  if (!std::ranges::all_of(Battles::In(game).open(), &Battle::decided)) return absl::OkStatus();
  return Refuse("NO_BATTLE", AreGames(game) ? "no game is waiting to be played or confirmed"
                                            : "no battle is waiting to be played")
      .TryTyping("muster status");
}

absl::StatusOr<const Side*> OwnSide(const GameView& game, const Battle& battle) {
  RETURN_IF_ERROR(CheckUndecided(game, battle));
  if (const Side* side = battle.SideOf(game.seat())) return side;
  return Refuse("NOT_IN_BATTLE", NotInWords(game, battle, game.seat())).Field("battle");
}

absl::Status CheckNotFighting(const GameView& game, const std::string& army) {
  const Battle* battle = Battles::In(game).Fighting(army);
  if (battle == nullptr) return absl::OkStatus();
  return Refuse("IN_BATTLE", game.map().ArmyName(army), " are in ", TitleOf(game, *battle),
                ", which must be settled first")
      .TryTyping(game.by_referee() ? "muster do rule battle=" : "muster do report battle=",
                 battle->id, " winner=...");
}

}  // namespace muster::rules::battles
