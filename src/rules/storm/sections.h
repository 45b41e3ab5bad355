// What each section of the rules offers the others.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "rules/storm/board.h"

namespace muster::rules::storm {

inline constexpr char kTurnRule[] = "Storm rules: The turn";
inline constexpr char kSpendingRule[] = "Storm rules: Spending";
inline constexpr char kBattlesRule[] = "Storm rules: Battles";

// turn.cc
std::vector<Verb> TurnVerbs();
absl::Status CheckPhase(const Scene& scene, pb::Phase phase);
void BeginPhase(Play& play, pb::Phase phase);
void EndTurn(Play& play);

// rebuilding.cc
std::vector<Verb> RebuildingVerbs();
void Restore(Play& play, const Army& army);
void TryFreeRebuilds(Play& play);
void RebuildWhatIsCompulsory(Play& play);
bool MustChooseRebuild(const Board& board, const std::string& seat);

// spending.cc
std::vector<Verb> SpendingVerbs();
absl::Status CheckGo(const Scene& scene);
// This turn's spending, if it is the acting side's go.
std::optional<Question> SpendingQuestion(const Scene& scene);
template <typename Command>
std::optional<Question> SpendingNow(const Scene& scene, const Command&) {
  return SpendingQuestion(scene);
}
// Whether the side has the CP for its next payment toward `work`, and what that would be.
absl::Status CheckPayment(const Board& board, const Work& work, int cost);
Terms PaymentTerms(const Board& board, const Work& work, int cost);
// Pays a CP toward `work`, which uses the side's go. Returns whether it is now paid in full.
bool PayToward(Play& play, const Work& work, int cost);
// Pays all of `cost`, without using a go.
void PayOutOfTurn(Play& play, const Work& work, int cost);
void PassForIdleSides(Play& play);

// moving.cc
std::vector<Verb> MovingVerbs();
absl::Status CheckMarch(const Board& board, const Army& army, const std::string& to);
bool CanMarch(const Board& board, const Army& army);
bool CanMoveFree(const Board& board, const Army& army);
void March(Play& play, const Army& army, const std::string& to);
// That the army is on the map, and is neither Defeated nor Broken.
absl::Status CheckFit(const Board& board, const Army& army);
absl::Status CheckRoute(const Board& board, const std::string& from, const std::string& to);
absl::Status CheckRoom(const Board& board, const Army& army, const std::string& territory);

// capturing.cc
std::vector<Verb> CapturingVerbs();
bool CanCapture(const Board& board, const Army& army);
void TakeTerritory(Play& play, const std::string& territory, const std::string& seat);
void TakeUndefendedTerritories(Play& play);

// building.cc
std::vector<Verb> BuildingVerbs();

// spying.cc
std::vector<Verb> SpyingVerbs();
// The side whose forced move must be made or passed up before anyone spends.
std::optional<std::string> ForcingSide(const Board& board);
// That move, if it is the acting side's.
std::optional<Question> ForcedMoveQuestion(const Scene& scene);
void LapseForcedMove(Play& play, const std::string& seat, bool declined);
void LapseImpossibleForcedMoves(Play& play);

// fighting.cc
std::vector<Verb> FightingVerbs();
void FightOn(Play& play);

// retreating.cc
std::vector<Verb> RetreatingVerbs();
void MakeForcedRetreats(Play& play);

// winning.cc
void Destroy(Play& play, const Army& army, pb::Doom doom);
void DestroySpentArmies(Play& play);
// Each ends the campaign if it is won that way.
void CheckAnnihilation(Play& play);
void CheckDominion(Play& play);
int TerritoriesToWin(const Board& board);

// overrides.cc
std::vector<Verb> OverrideVerbs();

// words.cc
std::string AllyName(const Board& board, const std::string& ally);
// "fortify Praag".
std::string WorkInWords(const Board& board, const Work& work);

}  // namespace muster::rules::storm
