// What the ways to arrange a game share. A game is one of the kit's battles, with no armies.
#pragma once

#include <string>
#include <vector>

#include "rules/club/rules.h"

namespace muster::rules::club {

// Null unless it is open.
const battles::Battle* FindGame(const GameView& game, const std::string& id);
// The open games that `seat` is in.
std::vector<const battles::Battle*> GamesOf(const GameView& game, const std::string& seat);
absl::Status CheckTwoPlayers(const GameView& game);
// Whether two players may be given a further game. `field` names the second.
absl::Status CheckMayMeet(const GameView& game, const std::string& seat,
                          const std::string& opponent, const std::string& field);
// Its first side is against its second.
void OpenGame(GameUpdate& update, const std::string& id, const std::vector<battles::Side>& sides,
              const std::string& stake, pb::Cause cause);

// Puts each game that has been decided into the standings, and gives its winner the stake.
void ScoreDecidedGames(GameUpdate& update);
// Ends the challenges that `seat` has made or been given.
void WithdrawChallengesOf(GameUpdate& update, const std::string& seat);

// Whether a thing can be played for by two players.
absl::Status CheckStake(const GameView& game, const std::string& stake, const std::string& seat,
                        const std::string& opponent);
void OfferStakes(const GameView& game, const std::string& seat, const std::string& opponent,
                 const std::string& chosen, FormBuilder& form,
                 const FormBuilder::Judge& judge = {});

// How the id of a game between two players begins: `ash-v-birch-`.
std::string StemOfGame(const std::string& seat, const std::string& opponent);
// `stored` if it is an id for a game between them, and otherwise a new one.
std::string IdForGame(const GameView& game, const Parts& present, const std::string& seat,
                      const std::string& opponent, const std::string& stored);
// Whether a new game between them may have that id.
absl::Status CheckGameId(const GameView& game, const std::string& seat, const std::string& opponent,
                         const std::string& id);
// What a report's `battle=` takes for a game that is not open yet.
inline Name AnotherGame() { return {"another", "a further game"}; }

// "Ash's challenge to Birch, for the Old Mill".
std::string ChallengeInWords(const GameView& game, const Challenge& challenge);

}  // namespace muster::rules::club
