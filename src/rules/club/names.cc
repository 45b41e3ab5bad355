// What the names in a command can mean.

#include <algorithm>

#include "rules/club/games.h"
#include "rules/club/rules.h"
#include "rules/club/scripted/choices.h"
#include "rules/club/things.h"

namespace muster::rules::club {
namespace {

std::vector<Name> PropertyNames(const Catalogue& catalogue) {
  std::vector<Name> names = {{kNameField, "name"}};
  for (const Property& counter : catalogue.seat.properties)
    names.push_back({counter.id, counter.name});
  for (const Kind& kind : catalogue.kinds) {
    for (const Property& property : kind.properties) names.push_back({property.id, property.name});
  }
  return names;
}

// A name means one of the giver's own things before anyone else's.
std::optional<absl::StatusOr<Name>> ResolveThing(const GameView& game, const std::string& typed) {
  if (IsVisible(game, typed)) return NameOfThing(game, typed);
  if (game.reads_stored_command())
    return Unknown("UNKNOWN_NAME", "there is no thing called ", Quoted(typed));
  std::vector<Name> own;
  for (const std::string& id : ThingsOf(game, game.seat())) {
    if (IsVisible(game, id) && SameName(typed, ThingName(game, id)))
      own.push_back(NameOfThing(game, id));
  }
  if (own.size() == 1) return own.front();
  return std::nullopt;
}

std::optional<absl::StatusOr<Name>> ResolveGame(const GameView& game, const std::string& typed) {
  if (const battles::Battle* battle = FindGame(game, typed)) return NameOfBattle(game, *battle);
  if (game.reads_stored_command() && typed != AnotherGame().id)
    return Unknown("UNKNOWN_NAME", "the game ", Quoted(typed), " is not open");
  return std::nullopt;
}

}  // namespace

std::vector<Name> Club::Names(const GameView& game, const std::string& kind) const {
  if (kind == "currency") return NamesOfRows(settings().currencies());
  if (kind == "grade") return NamesOfRows(settings().grades());
  if (kind == "table") return NamesOfRows(settings().tables());
  if (kind == "deck") return NamesOfRows(settings().decks());
  if (kind == "value") return PropertyNames(catalogue());
  if (kind == "choice") return ChoiceNames(game);
  std::vector<Name> names;
  if (kind == "game") {
    names = game.Names("battle");
    names.push_back(AnotherGame());
  } else if (kind == "kind") {
    for (const Kind& known : catalogue().kinds) names.push_back({known.id, known.name});
  } else if (kind == "thing") {
    for (const auto& [id, thing] : state().things) names.push_back(NameOfThing(game, id));
  } else if (kind == "challenge") {
    for (const auto& [id, challenge] : state().challenges)
      names.push_back({id, ChallengeInWords(game, challenge)});
  }
  return names;
}

// An id is found without listing every name, of which there may be thousands.
std::optional<absl::StatusOr<Name>> Club::ResolveName(const GameView& game, const std::string& kind,
                                                      const std::string& typed) const {
  if (kind == "thing") return ResolveThing(game, typed);
  if (kind == "battle" || kind == "game") return ResolveGame(game, typed);
  if (kind == "winner" && typed == battles::kDraw) return Name{typed, "a draw"};
  if (kind == "seat" || kind == "winner") {
    if (const v1::Seat* seat = FindRow(game.settings().seats(), typed))
      return Name{typed, seat->name()};
  }
  if (const Challenge* challenge = kind == "challenge" ? state().challenges.Find(typed) : nullptr) {
    return Name{typed, ChallengeInWords(game, *challenge)};
  }
  return std::nullopt;
}

}  // namespace muster::rules::club
