// What each section of the rules offers to the others.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "rules/kit/turns/elimination.h"
#include "rules/march/board.h"

namespace muster::rules::march {

// The headings of docs/rules/march.md, which refusals cite.
inline constexpr char kTurnRule[] = "March rules: The turn";
inline constexpr char kFormationsRule[] = "March rules: Formations";
inline constexpr char kAlliancesRule[] = "March rules: Alliances";
inline constexpr char kTerrainRule[] = "March rules: Terrain";
inline constexpr char kEatingRule[] = "March rules: Eating";
inline constexpr char kOverrunRule[] = "March rules: Overrun";
inline constexpr char kScenariosRule[] = "March rules: Which battle is fought";
inline constexpr char kReinforcingRule[] = "March rules: Reinforcing";
inline constexpr char kSewersRule[] = "March rules: Sewers";
inline constexpr char kWithdrawingRule[] = "March rules: Withdrawing";
inline constexpr char kLimitsRule[] = "March rules: Limits";

// turn.cc
std::vector<Verb> TurnVerbs();
absl::Status CheckBetweenTurns(const GameView& game);
// `when` is "after a day of battle".
absl::Status CheckPhase(const GameView& game, pb::Phase phase, const char* when, const char* rule);
// Refuses unless an advanced section is `on`. `section` is its name in the settings.
absl::Status CheckPlayed(bool on, const char* section);

// alliances.cc
std::vector<Verb> AllianceVerbs();
void MakeAlliances(GameUpdate& update);
// Joins any two teams in which every member consents to some member of the other, until no more
// than `fewest` are left.
std::vector<Team> JoinTheWilling(
    std::vector<Team> teams, size_t fewest,
    const std::function<bool(const std::string& seat, const std::string& with)>& consents);

// formations.cc, regrouping.cc
std::vector<Verb> RegroupingVerbs();
// The acting seat's formation, if no open battle holds it.
absl::StatusOr<const Formation*> FreeFormation(const Board& board, const std::string& id);
std::string NewFormationId(const Board& board, const std::string& seat, const std::string& name);
int64_t MostFormations(const pb::Settings& rules);
absl::Status CheckNewFormation(const Board& board, const std::string& name);
// The most points that it may have, wherever it stands.
int64_t LargestOf(const Board& board, const Formation& formation);
absl::Status CheckSize(const std::string& name, int64_t points, int64_t largest);
// Refuses if its seat would have too many points in `hex`.
absl::Status CheckFits(const Board& board, const Formation& formation, const std::string& hex);
void Destroy(GameUpdate& update, const std::string& id, pb::Fate fate);
void DestroySpentFormations(GameUpdate& update);

// leaders.cc. What a roster says is its seat's secret.
std::vector<Verb> LeaderVerbs();
Leader LeaderOf(const Board& board, const Formation& formation);
// Whether it has a leader fit for its size.
absl::Status CheckLed(const Board& board, const Formation& formation);
// Whether it may leave its hex at all: a garrison needs a hero even to withdraw.
absl::Status CheckMayLeave(const Board& board, const Formation& formation);
absl::Status CheckMayMarch(const Board& board, const Formation& formation);
// Refuses unless it has no roster, and a declared leader of `rank`.
absl::Status CheckHasDeclared(const Board& board, const Formation& formation, pb::Rank rank);
bool IsLightCavalry(const Board& board, const Formation& formation);

// plans.cc, movement.cc
std::vector<Verb> PlanVerbs();
void PlayOutPlans(GameUpdate& update);
void Move(GameUpdate& update, const std::string& id, const std::string& to, pb::Gait gait,
          int phase = 0);

// eating.cc
std::vector<Verb> EatingVerbs();
// The MP that it has gained by eating this turn, or will.
int EatenMp(const Board& board, const Formation& formation);
void EatMeals(GameUpdate& update);

// exhaustion.cc
int FatalEp(const pb::Settings& rules);
// "WS and BS -1, Ld -1".
std::string EffectsOf(const pb::Settings& rules, int ep);
// What its EP add to a Ld test: 0 or -1.
int Weariness(const Board& board, const Formation& formation);
void CountBattle(GameUpdate& update, const Ids& armies);
// That one more battle this turn would eliminate it, if so.
Sentences FatalBattle(const Board& board, const Formation& formation);

// overrun.cc
std::vector<Verb> OverrunVerbs();
void MakeOverruns(GameUpdate& update);
void PayTollsOutright(GameUpdate& update);

// scenarios.cc
std::vector<Verb> ScenarioVerbs();
Ids SeatsWithAChoiceOfScenario(const Board& board);
void OpenBattles(GameUpdate& update);

// ambush.cc
// The formations of `team` that lie in ambush in `hex`, if it may spring one.
Ids AmbushersIn(const Board& board, const std::string& hex, const Team& team);
pb::AmbushTest TestAmbush(GameUpdate& update, const Ids& ambushers, const Team& victims);

// fighting.cc
bool SettleADecidedBattle(GameUpdate& update);
bool AwaitsABattle(const Board& board);
// Refuses once any game of it has been reported.
absl::Status CheckStillInPlay(const GameView& game, const battles::Battle& battle,
                              const char* rule);

// reinforcing.cc, sewers.cc
std::vector<Verb> ReinforcingVerbs();
std::vector<Verb> SewerVerbs();

// withdrawing.cc
std::vector<Verb> WithdrawingVerbs();
// Those of its exits that some formation could take.
Ids OpenExits(const Board& board, const Slip& slip);
void AskWhoWithdraws(GameUpdate& update);
void DriveOffTheRepulsed(GameUpdate& update);
// Returns whether anyone is asked.
bool AskThoseBrokenInUpon(GameUpdate& update);

// supply.cc
void TraceSupply(GameUpdate& update);

// setup.cc
void GiveSite(GameUpdate& update, const std::string& hex, pb::Site site, const std::string& owner);
// Gives the formation's id.
std::string GiveFormation(GameUpdate& update, const pb::GivenFormation& given);
// With the home that the settings give it.
void FoundRealm(GameUpdate& update, const std::string& seat);

// winning.cc, overrides.cc, additions.cc
std::vector<Verb> WinningVerbs();
std::vector<Verb> OverrideVerbs();
std::vector<Verb> AdditionVerbs();
// Whether a referee may put something on the map now.
absl::Status CheckMayPlace(const GameView& game);
void HandOver(GameUpdate& update, const std::string& hex, const std::string& owner, bool ruled);
void TakeSites(GameUpdate& update);
void CheckVictory(GameUpdate& update);

// describe.cc
// What follows "because".
std::string HindranceInWords(pb::Hindrance hindrance);
std::string EmergenceInWords(pb::Emergence emergence);

// map.cc
void RenderMap(const Board& board, v1::Map& map);
std::string StatusOf(const Board& board, const Formation& formation);

}  // namespace muster::rules::march
