// What each section of the rules offers the others.
#pragma once

#include <compare>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "rules/conquest/board.h"

namespace muster::rules::conquest {

inline constexpr char kTurnRule[] = "Conquest rules: The turn";
inline constexpr char kTerrainRule[] = "Conquest rules: Terrain";
inline constexpr char kArmiesRule[] = "Conquest rules: Armies";
inline constexpr char kBattlesRule[] = "Conquest rules: Battles";
inline constexpr char kTreatiesRule[] = "Conquest rules: Treaties";

// settings.cc
// Checks the field `points` of a command against the bounds that `rule` sets.
absl::Status CheckPoints(int64_t points, int64_t least, int64_t most, const char* rule);

// setup.cc
// Each seat's home: the one given, or else one of those spaced evenly. A seat is left out if the
// map has no room for it.
std::map<std::string, std::string> SpreadHomes(const pb::Settings& rules,
                                               const std::vector<std::string>& seats);
// A country with its home and, unless the settings list its armies, the usual one.
void FoundCountry(Play& play, const std::string& seat, const std::string& home);

// turn.cc
std::vector<Verb> TurnVerbs();
void BeginPhase(Play& play, pb::Phase phase, const std::vector<std::string>& calls = {});
// For what is done before the armies march.
absl::Status CheckBeforeMoves(const Scene& scene);

// armies.cc
std::vector<Verb> ArmyVerbs();
// Gives the army's id, which is made from its seat and `formed.army()`.
std::string FormArmy(Play& play, pb::ArmyFormed formed);
pb::ArmyFormed NewArmy(const std::string& name, const std::string& seat, const std::string& at,
                       int64_t points, pb::Origin origin);
void Destroy(Play& play, const std::string& army, pb::Doom doom);
void DestroySpentArmies(Play& play);
// One of the acting seat's armies that is not locked in a battle.
absl::StatusOr<const Army*> FreeArmy(const Board& board, const std::string& army);

// moving.cc
std::vector<Verb> MovingVerbs();
void MakeMoves(Play& play);
// Moves armies into a hex together, exploring it if need be. If it proves impassable they stay, and
// this returns false.
bool Enter(Play& play, const std::vector<std::string>& armies, const std::string& hex,
           pb::Gait gait);
void Halt(Play& play, const std::string& army, pb::Obstacle obstacle);

// terrain.cc
void Explore(Play& play, const std::string& hex, const std::string& seat);
void TouchFinder(Play& play, const Army& army);
void TakeHexes(Play& play);

// gifts.cc
std::vector<Verb> GiftVerbs();
void OfferGift(Play& play, const std::string& hex, const std::string& seat);
void LapseAbandonedGifts(Play& play);

// characters.cc
std::vector<Verb> CharacterVerbs();

// encounters.cc
std::vector<Verb> EncounterVerbs();
// Begins a phase of sealed withdrawals or calls to arms, and asks those who have such a choice.
void AskForAnswers(Play& play, pb::Phase phase);

// fighting.cc
void OpenBattles(Play& play);
// Each returns whether there was one.
bool SettleADecidedBattle(Play& play);
bool AwaitsABattle(const Board& board);

// retreating.cc
std::vector<Verb> RetreatingVerbs();
// The retreat that an army would make from where it stands.
Retreat RetreatFor(const Board& board, const Army& army, int hexes, bool beaten);
std::vector<std::string> NextSteps(const Board& board, const Retreat& retreat);
void OrderRetreat(Play& play, const Retreat& retreat);
// Takes each step that leaves no choice, or with `silent` every step.
void MakeRetreats(Play& play, bool silent);

// advancing.cc
std::vector<Verb> AdvancingVerbs();
void OfferAdvances(Play& play, const std::vector<std::string>& armies);
// Ends the advances if none is possible, or with `silent` in any case.
void HoldGround(Play& play, bool silent);

// treaties.cc
std::vector<Verb> TreatyVerbs();
// All that accepting it would agree to.
std::string InFull(const Scene& scene, const Treaty& treaty);
void LeaveTreaties(Play& play, const std::string& seat);
void LeaveTreaty(Play& play, const std::string& treaty, const std::string& seat, pb::Lapse lapse);
void ExpireTreaties(Play& play);

// breaches.cc
struct Breach {
  std::string treaty;
  std::string breaker;
  std::string injured;
  auto operator<=>(const Breach&) const = default;
};
// The pacts that `seat` would break by entering these hexes.
std::set<Breach> BreachesBy(const Board& board, const std::string& seat,
                            const std::vector<std::string>& hexes);
void Punish(Play& play, const std::set<Breach>& breaches);
void PayDebts(Play& play);
void WriteOffDebts(Play& play, const std::string& seat);
const Treaty& TreatyOf(const Board& board, const std::string& id);
Account DebtsOf(const std::string& seat);
Account ClaimsOf(const std::string& seat);

// countries.cc
std::vector<Verb> CountryVerbs();
absl::Status CheckInPlay(const Board& board, const std::string& seat, const std::string& field);
void RemoveBeatenCountries(Play& play);

// winning.cc
std::vector<Verb> WinningVerbs();
// Each ends the campaign if it is won that way.
void CheckLastStanding(Play& play);
void CheckTurnLimit(Play& play);

// overrides.cc
std::vector<Verb> OverrideVerbs();

}  // namespace muster::rules::conquest
