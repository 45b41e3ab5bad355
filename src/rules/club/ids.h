// The ids of games, things and seats, and the numbers of rolls, draws and pairings.
//
// Later commands name them, and dice go by them. So each is stored in the command that first used
// it, and is never used twice: an amendment that drops or inserts a command changes no other's.
#pragma once

#include <string>

#include "rules/club/state.h"
#include "rules/kit/core/context.h"

namespace muster::rules::club {

// An id or number is unique within its series.
namespace series {
inline constexpr char kGames[] = "games";
inline constexpr char kThings[] = "things";
inline constexpr char kSeats[] = "seats";
inline constexpr char kPairings[] = "pairings";
inline constexpr char kOccasions[] = "occasions";  // On which scripts have rolled.
inline std::string RollsOf(const std::string& seat) { return "rolls:" + seat; }
inline std::string DrawsFrom(const std::string& deck) { return "draws:" + deck; }
inline std::string ActionsOf(const std::string& seat, const std::string& action) {
  return "actions:" + seat + ":" + action;
}
}  // namespace series

void UseId(const std::string& series, const std::string& id, State& state);
void UseNumber(const std::string& series, int number, State& state);

// `present` is as for VerbOf::assign.
bool IsUsed(const GameView& game, const Parts& present, const std::string& series,
            const std::string& id);
int NextNumber(const GameView& game, const Parts& present, const std::string& series);
// Everyone has seen the dice of a roll that an amendment dropped, so its number must not come round
// again. No number is above that of its entry, and so this goes on from the amendment's.
int NextNumberForDice(const GameView& game, const Parts& present, const std::string& series);

// For the fields `id` and `number` of a command.
absl::Status CheckNewId(const GameView& game, const std::string& series, const std::string& id);
absl::Status CheckNewNumber(const GameView& game, const std::string& series, int number);

}  // namespace muster::rules::club
