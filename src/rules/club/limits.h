// How large a club's campaign may be. docs/limits.md has these as a table.
#pragma once

#include <cstddef>

namespace muster::rules::club {

inline constexpr int kMostCurrencies = 20;
inline constexpr int kMostCounters = 50;
inline constexpr int kMostKinds = 50;
inline constexpr int kMostFields = 30;  // Of one kind.
inline constexpr int kMostGrades = 20;
inline constexpr int kMostTables = 200;
inline constexpr int kMostTableRows = 500;
inline constexpr int kMostAmounts = 20;  // In one row.
inline constexpr size_t kLongestRowText = 1'000;
inline constexpr int kLongestChain = 20;  // Of tables that lead to tables, in one roll.
inline constexpr int kMostDecks = 50;
inline constexpr int kMostCards = 256;
inline constexpr int kMostRounds = 200;
inline constexpr int kMostPhases = 20;
inline constexpr int kMostTerrains = 100;
inline constexpr int kMostTerritories = 500;
inline constexpr int kMostRoutes = 2'000;
inline constexpr int kLongestMapSide = 50;

inline constexpr int kMostThings = 50'000;      // That are public.
inline constexpr int kMostThingsOfOne = 3'000;  // Of one owner; and again of their secret ones.
inline constexpr int kMostThingsOffered = 300;  // In a form. Any other can be named all the same.
inline constexpr int kMostSides = 16;           // In one game.
inline constexpr int kMostOpenGames = 20;       // Of one player; and again of their challenges.
inline constexpr int kMostPoints = 1'000'000;   // For one game or award.
inline constexpr int kHighestNumber = 1'000'000'000;  // Of a roll, draw or pairing.

inline constexpr int kMostActions = 100;
inline constexpr int kMostActionFields = 8;  // And again of the values that go with a choice.
inline constexpr int kMostConditions = 20;   // In one list.
inline constexpr int kMostComputed = 30;
inline constexpr int kDeepestComputed = 4;       // Of computed values that read each other.
inline constexpr int kMostChoicesOffered = 500;  // In a field that does not say what it is among.
inline constexpr int kMostChoicesOwed = 100;     // By one player.
inline constexpr int kMostWaysToRoll = 100'000;  // For dice whose odds are shown.
// For all the scripts of one command.
inline constexpr int kMostScriptEvents = 10'000;
inline constexpr int kMostScriptDice = 5'000;

}  // namespace muster::rules::club
