// What the sections of the ambush rules ask of each other.
#pragma once

#include <string>
#include <vector>

#include "muster/ambush/v1/commands.helpers.h"
#include "rules/ambush/ambush.h"

namespace muster::rules::ambush {

inline constexpr char kForcesRule[] = "Ambush rules: Forces";
inline constexpr char kSetUpRule[] = "Ambush rules: Set-up";
inline constexpr char kBattleRule[] = "Ambush rules: The battle";

// How near an army is to giving way.
struct Morale {
  int units = 0;
  int destroyed = 0;
  int breaks_at = 0;
  int generals_dead = 0;
};

// The game as the rules look at it.
class Board {
 public:
  explicit Board(const GameView& game) : ambush_(*game.parts().Find<Ambush>()) {}

  const pb::Settings& rules() const { return ambush_.settings(); }
  const State& state() const { return ambush_.state(); }
  const Unit& unit(const std::string& id) const { return WithId(state().units, id); }
  const Force& force(const std::string& seat) const { return state().forces.at(seat); }

  const std::string& NameOf(pb::Army army) const {
    return army == kDefender ? rules().defender() : rules().attacker();
  }
  // A zone of the column, a brigade or the reserve, as it stands inside a sentence.
  std::string ZoneName(const std::string& zone) const;
  // Where the units of `army` can start.
  std::vector<std::string> ZonesOf(pb::Army army) const;
  int64_t PointsOf(const std::string& seat) const;
  // The odd token of the pair that hides `unit`, or 0.
  int TokenOf(const std::string& unit) const;

  // The dead generals at which `army` withdraws, which is never more than it has.
  int64_t WithdrawsAt(pb::Army army) const;
  Morale MoraleOf(pb::Army army) const;
  HalfVp ScoreOf(pb::Army army) const;
  // Unspecified if the scores are equal.
  pb::Army Leader() const;

 private:
  const Ambush& ambush_;
};

// "1,037.5".
std::string VpText(HalfVp halves);

// forces.cc
std::vector<Verb> ForceVerbs();
// `prefix` goes before the key of a field at fault.
absl::Status CheckList(const pb::Force& force, const std::string& prefix);
absl::Status CheckPoints(const Board& board, int64_t points);
void File(GameUpdate& update, const pb::Force& force);

// namesakes.cc
// Gives each unit a name that no other has.
void TellApart(std::vector<Unit>& units);

// deploying.cc
std::vector<Verb> DeployingVerbs();
// Refuses unless it is the turn of the acting seat's army to deploy, and the seat has yet to.
absl::Status CheckDeploying(const GameView& game);
absl::Status CheckOwnUnit(const GameView& game, const Unit& unit);
// The runs of sections that an attacker can pick, by their ids: `0-1`.
std::map<std::string, std::vector<int>> Stretches(const pb::Settings& rules);
void ContinueDeploying(GameUpdate& update);

// outriders.cc
std::vector<Verb> OutriderVerbs();
// Turns the tokens over. With none, the battle begins at once.
void RevealOutriders(GameUpdate& update);

// losses.cc and wagons.cc
std::vector<Verb> LossVerbs();
std::vector<Verb> WagonVerbs();

// scoring.cc
HalfVp ConcededAt(const pb::Settings& rules, const Unit& unit, int stands);
HalfVp EarnedByEscape(const pb::Settings& rules, const Unit& unit);

// ending.cc
std::vector<Verb> EndingVerbs();
absl::Status CheckFighting(const GameView& game);
void StopIfOver(GameUpdate& update);

// A verb that a player or a referee gives while the battle is fought.
template <typename Order>
Verb AtTheTable(absl::Status (*check)(const GameView&, const Order&),
                void (*offer)(const GameView&, const Order&, FormBuilder&),
                void (*perform)(GameUpdate&, const Order&)) {
  return VerbOf<Order>{.giver = v1::GIVER_SEAT_OR_REFEREE,
                       .available = CheckFighting,
                       .check = check,
                       .offer = offer,
                       .perform = perform};
}

// briefing.cc
void RenderBriefing(const GameView& game, v1::View& view);

}  // namespace muster::rules::ambush
