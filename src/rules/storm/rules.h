// What each section of the rules offers the others.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "rules/kit/turns/phases.h"
#include "rules/storm/board.h"

namespace muster::rules::storm {

inline constexpr char kTurnRule[] = "Storm rules: The turn";
inline constexpr char kSpendingRule[] = "Storm rules: Spending";
inline constexpr char kBattlesRule[] = "Storm rules: Battles";

// setup.cc
void Muster(GameUpdate& update, const pb::Army& army);

// turn.cc
std::vector<Verb> TurnVerbs();
absl::Status CheckPhase(const GameView& game, pb::Phase phase);

// rebuilding.cc
std::vector<Verb> RebuildingVerbs();
void Restore(GameUpdate& update, const Army& army);
void TryFreeRebuilds(GameUpdate& update);
Progress RebuildWhatIsCompulsory(GameUpdate& update);
bool MustChooseRebuild(const Board& board, const std::string& seat);

// spending.cc
std::vector<Verb> SpendingVerbs();
absl::Status CheckGo(const GameView& game);
// This turn's spending, if it is the acting side's go.
std::optional<Question> SpendingQuestion(const GameView& game);
template <typename Command>
std::optional<Question> SpendingNow(const GameView& game, const Command&) {
  return SpendingQuestion(game);
}
// Whether the side has the CP for its next payment toward `work`, and what that would be.
absl::Status CheckPayment(const Board& board, const Work& work, int cost);
ChoiceDetails PaymentDetails(const Board& board, const Work& work, int cost);
// Pays a CP toward `work`, which uses the side's go. Returns whether it is now paid in full.
bool PayToward(GameUpdate& update, const Work& work, int cost);
// Pays all of `cost`, without using a go.
void PayOutOfTurn(GameUpdate& update, const Work& work, int cost);
Progress PassForIdleSides(GameUpdate& update);

// moving.cc
std::vector<Verb> MovingVerbs();
absl::Status CheckMarch(const Board& board, const Army& army, const std::string& to);
bool CanMarch(const Board& board, const Army& army);
bool CanMoveFree(const Board& board, const Army& army);
void March(GameUpdate& update, const Army& army, const std::string& to);
// That the army is on the map, and is neither Defeated nor Broken.
absl::Status CheckFit(const Board& board, const Army& army);
absl::Status CheckRoute(const Board& board, const std::string& from, const std::string& to);
absl::Status CheckRoom(const Board& board, const Army& army, const std::string& territory);

// capturing.cc
std::vector<Verb> CapturingVerbs();
bool CanCapture(const Board& board, const Army& army);
void TakeTerritory(GameUpdate& update, const std::string& territory, const std::string& seat);
void TakeUndefendedTerritories(GameUpdate& update);

// building.cc
std::vector<Verb> BuildingVerbs();

// spying.cc
std::vector<Verb> SpyingVerbs();
// The side whose forced move must be made or passed up before anyone spends.
std::optional<std::string> ForcingSide(const Board& board);
// That move, if it is the acting side's.
std::optional<Question> ForcedMoveQuestion(const GameView& game);
void LapseForcedMove(GameUpdate& update, const std::string& seat, bool declined);
void LapseImpossibleForcedMoves(GameUpdate& update);

// fighting.cc
std::vector<Verb> FightingVerbs();
Progress FightOn(GameUpdate& update);

// retreating.cc
std::vector<Verb> RetreatingVerbs();
void MakeForcedRetreats(GameUpdate& update);

// winning.cc
std::vector<Verb> WinningVerbs();
void Destroy(GameUpdate& update, const Army& army, pb::Doom doom);
void DestroySpentArmies(GameUpdate& update);
// Each ends the campaign if it is won that way.
void CheckAnnihilation(GameUpdate& update);
void CheckDominion(GameUpdate& update);
int TerritoriesToWin(const Board& board);

// overrides.cc, additions.cc
std::vector<Verb> OverrideVerbs();
std::vector<Verb> AdditionVerbs();

// describe.cc
std::string AllyName(const Board& board, const std::string& ally);
// "fortify Praag".
std::string WorkInWords(const Board& board, const Work& work);

}  // namespace muster::rules::storm
