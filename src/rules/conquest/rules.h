// What each section of the rules offers the others.
#pragma once

#include <compare>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "rules/conquest/board.h"
#include "rules/kit/turns/elimination.h"

namespace muster::rules::conquest {

inline constexpr char kTurnRule[] = "Conquest rules: The turn";
inline constexpr char kTerrainRule[] = "Conquest rules: Terrain";
inline constexpr char kArmiesRule[] = "Conquest rules: Armies";
inline constexpr char kBattlesRule[] = "Conquest rules: Battles";
inline constexpr char kTreatiesRule[] = "Conquest rules: Treaties";
inline constexpr char kTeamsRule[] = "Conquest rules: Teams";

// settings.cc
// Checks the field `points` of a command against the bounds that `rule` sets.
absl::Status CheckPoints(int64_t points, int64_t least, int64_t most, const char* rule);

// setup.cc
// Each seat's home: the one given, or else one of those spaced evenly. A seat is left out if the
// map has no room for it.
std::map<std::string, std::string> SpreadHomes(const pb::Settings& rules,
                                               const std::vector<std::string>& seats);
void GiveHex(GameUpdate& update, const pb::GivenHex& hex);
// A country with its home and, unless the settings list its armies, the usual one.
void FoundCountry(GameUpdate& update, const std::string& seat, const std::string& home);

// turn.cc
std::vector<Verb> TurnVerbs();
void BeginPhase(GameUpdate& update, pb::Phase phase, const std::vector<std::string>& calls = {});
// For what is done before the armies march.
absl::Status CheckBeforeMoves(const GameView& game);

// armies.cc
std::vector<Verb> ArmyVerbs();
// Gives the army's id, which is made from its seat and `formed.army()`.
std::string FormArmy(GameUpdate& update, pb::ArmyFormed formed);
pb::ArmyFormed NewArmy(const std::string& name, const std::string& seat, const std::string& at,
                       int64_t points, pb::Origin origin);
void Destroy(GameUpdate& update, const std::string& army, pb::Doom doom);
void DestroySpentArmies(GameUpdate& update);
// One of the acting seat's armies that is not locked in a battle.
absl::StatusOr<const Army*> FreeArmy(const Board& board, const std::string& army);

// moving.cc
std::vector<Verb> MovingVerbs();
void MakeMoves(GameUpdate& update);
// Moves armies into a hex together, exploring it if need be. If it proves impassable they stay, and
// this returns false.
bool Enter(GameUpdate& update, const std::vector<std::string>& armies, const std::string& hex,
           pb::Gait gait);
void Halt(GameUpdate& update, const std::string& army, pb::Obstacle obstacle);

// terrain.cc
void Explore(GameUpdate& update, const std::string& hex, const std::string& seat);
void TouchFinder(GameUpdate& update, const Army& army);
void TakeHexes(GameUpdate& update);

// gifts.cc
std::vector<Verb> GiftVerbs();
void OfferGift(GameUpdate& update, const std::string& hex, const std::string& seat);
void LapseAbandonedGifts(GameUpdate& update);
// The gift that would be lost if these armies of one hex left it.
Sentences GiftLeftBehind(const Board& board, const std::vector<std::string>& armies);
void RenderGiftOffers(const Board& board, v1::View& view);

// characters.cc
std::vector<Verb> CharacterVerbs();

// encounters.cc
std::vector<Verb> EncounterVerbs();
// Begins a phase of sealed withdrawals or calls to arms, and asks those who have such a choice.
void AskForAnswers(GameUpdate& update, pb::Phase phase);

// fighting.cc
void OpenBattles(GameUpdate& update);
// Each returns whether there was one.
bool SettleADecidedBattle(GameUpdate& update);
bool AwaitsABattle(const Board& board);

// retreating.cc
std::vector<Verb> RetreatingVerbs();
// The retreat that an army would make from where it stands.
Retreat RetreatFor(const Board& board, const Army& army, int hexes, bool beaten);
std::vector<std::string> NextSteps(const Board& board, const Retreat& retreat);
void OrderRetreat(GameUpdate& update, const Retreat& retreat);
// Takes each step that leaves no choice, or with `silent` every step.
void MakeRetreats(GameUpdate& update, bool silent);

// advancing.cc
std::vector<Verb> AdvancingVerbs();
void OfferAdvances(GameUpdate& update, const std::vector<std::string>& armies);
// Ends the advances if none is possible, or with `silent` in any case.
void HoldGround(GameUpdate& update, bool silent);

// treaties.cc
std::vector<Verb> TreatyVerbs();
// All that accepting it would agree to.
std::string InFull(const GameView& game, const Treaty& treaty);
void LeaveTreaties(GameUpdate& update, const std::string& seat);
void LeaveTreaty(GameUpdate& update, const std::string& treaty, const std::string& seat,
                 pb::Lapse lapse);
void ExpireTreaties(GameUpdate& update);
void RenderTreatyOffers(const GameView& game, v1::View& view);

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
void Punish(GameUpdate& update, const std::set<Breach>& breaches);
void PayDebts(GameUpdate& update);
void WriteOffDebts(GameUpdate& update, const std::string& seat);
const Treaty& TreatyOf(const Board& board, const std::string& id);
Account DebtsOf(const std::string& seat);
Account ClaimsOf(const std::string& seat);

// teams.cc
std::vector<Verb> TeamVerbs();
// `team` is a name, which joins any team that is called much the same.
void PutInTeam(GameUpdate& update, const std::string& seat, const std::string& team);
// The sides of a battle in `hex`.
std::vector<battles::Side> SidesIn(const Board& board, const std::string& hex);

// countries.cc
std::vector<Verb> CountryVerbs();
void RemoveBeatenCountries(GameUpdate& update);

// winning.cc
std::vector<Verb> WinningVerbs();
// Each ends the campaign if it is won that way.
void CheckLastStanding(GameUpdate& update);
void CheckTurnLimit(GameUpdate& update);

// overrides.cc
std::vector<Verb> OverrideVerbs();

}  // namespace muster::rules::conquest
