#include "rules/club/games.h"

#include <algorithm>

#include "absl/strings/numbers.h"
#include "absl/strings/strip.h"
#include "rules/club/things.h"

namespace muster::rules::club {

const battles::Battle* FindGame(const GameView& game, const std::string& id) {
  const std::vector<battles::Battle>& open = battles::Battles::In(game).open();
  const auto battle = std::ranges::find(open, id, &battles::Battle::id);
  return battle == open.end() ? nullptr : &*battle;
}

std::vector<const battles::Battle*> GamesOf(const GameView& game, const std::string& seat) {
  std::vector<const battles::Battle*> games;
  for (const battles::Battle& battle : battles::Battles::In(game).open()) {
    if (battle.SideOf(seat) != nullptr) games.push_back(&battle);
  }
  return games;
}

absl::Status CheckTwoPlayers(const GameView& game) {
  if (Players(game).size() >= 2) return absl::OkStatus();
  return Refuse("TOO_FEW", "a game needs two players").TryTyping("muster do add-player name=NAME");
}

absl::Status CheckMayMeet(const GameView& game, const std::string& seat,
                          const std::string& opponent, const std::string& field) {
  if (seat == opponent) return Refuse("SAME_PLAYER", "nobody can play themselves").Field(field);
  RETURN_IF_ERROR(CheckNotOut(game, opponent, field));
  // Only the first player's games count, so that nobody can use up another's.
  if (std::ssize(GamesOf(game, seat)) < kMostOpenGames) return absl::OkStatus();
  return Refuse("TOO_MANY", WithVerb(game.NameOf(seat), "has "), kMostOpenGames,
                " games that have yet to count")
      .Field(field)
      .TryTyping("muster table battles");
}

void OpenGame(GameUpdate& update, const std::string& id, const std::vector<battles::Side>& sides,
              const std::string& stake, pb::Cause cause) {
  update.EmitPublic(Make<pb::GameArranged>({.battle = id,
                                            .seat = sides[0].seat,
                                            .opponent = sides[1].seat,
                                            .stake = stake,
                                            .cause = cause}));
  auto opened = Make<battles::pb::BattleOpened>({.battle = id, .place = stake});
  for (const battles::Side& side : sides)
    *opened.add_sides() = Make<battles::pb::Side>({.seat = side.seat, .team = side.team});
  SetDue(update, battles::Battles::In(update).settings().days_to_play(), opened);
  const Deadline end = EndOfRound(update);
  update.EmitPublic(end && !IsPast(update, end) ? WithDue(opened, *end) : opened);
}

std::string StemOfGame(const std::string& seat, const std::string& opponent) {
  const auto [first, second] = std::minmax(seat, opponent);
  return absl::StrCat(first, "-v-", second, "-");
}

std::string IdForGame(const GameView& game, const Parts& present, const std::string& seat,
                      const std::string& opponent, const std::string& stored) {
  const std::string stem = StemOfGame(seat, opponent);
  if (stored.starts_with(stem)) return stored;
  int number = 1;
  while (IsUsed(game, present, series::kGames, absl::StrCat(stem, number))) ++number;
  return absl::StrCat(stem, number);
}

absl::Status CheckGameId(const GameView& game, const std::string& seat, const std::string& opponent,
                         const std::string& id) {
  absl::string_view rest = id;
  const std::string stem = StemOfGame(seat, opponent);
  if (int number = 0; absl::ConsumePrefix(&rest, stem) && absl::SimpleAtoi(rest, &number) &&
                      number > 0 && rest == absl::StrCat(number))
    return CheckNewId(game, series::kGames, id);
  return Refuse("BAD_ID", "no game ", Quoted(id), " is open")
      .Field("id")
      .TryTyping("an id like ", stem, 1, " for a new one");
}

absl::Status CheckStake(const GameView& game, const std::string& stake, const std::string& seat,
                        const std::string& opponent) {
  if (!StateOf(game).things.contains(stake))
    return Refuse("BAD_STAKE", "the stake is no longer in the campaign").Field("stake");
  const Thing& thing = ThingCalled(game, stake);
  if (IsSecret(stake) || !thing.inside.empty()) {
    return Refuse("BAD_STAKE", "a stake must be public, and not inside another thing")
        .Field("stake");
  }
  if (!thing.owner.empty() && thing.owner != seat && thing.owner != opponent) {
    return Refuse("BAD_STAKE", WithVerb(game.NameOf(thing.owner), "owns "), ThingName(game, stake))
        .Field("stake");
  }
  return CheckNotAtStake(game, stake, "stake");
}

void OfferStakes(const GameView& game, const std::string& seat, const std::string& opponent,
                 const std::string& chosen, FormBuilder& form, const FormBuilder::Judge& judge) {
  std::vector<Name> stakes;
  if (!seat.empty() && !opponent.empty() && seat != opponent) {
    stakes = ThingChoices(game, {opponent, seat, ""}, chosen, [&](const std::string& id) {
      absl::Status possible = CheckStake(game, id, seat, opponent);
      return possible.ok() && judge ? judge(id) : possible;
    });
  }
  stakes.empty() ? form.Omit("stake") : form.Choices("stake", stakes);
}

}  // namespace muster::rules::club
