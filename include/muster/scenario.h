// The seam by which a battle of one game is played as another game, a scenario.
//
// The ledger carries these values from one to the other and reads no rule into them.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "muster/game.h"

namespace muster {

// The seat of each army of one party, by the army's id.
using Lineup = std::map<std::string, std::string>;

// One game of one battle of one campaign.
struct BattleRef {
  std::string campaign;  // The ledger fills it in.
  std::string battle;
  int game = 0;
  std::set<Lineup> parties;  // After a rewind, another battle may have the same id.
  bool operator==(const BattleRef&) const = default;
};

// A battle that is waiting to be played. It holds no secret.
struct BattleSetup {
  struct Army {
    std::string id;
    std::string seat;
    int64_t points = 0;
  };
  // Those who win or lose together.
  struct Party {
    std::string name;
    std::vector<Army> armies;
  };

  BattleRef ref;
  std::string title;           // "the battle at Praag".
  std::vector<Party> parties;  // Where one attacked, it comes first.
};

// What a scenario hands back, in its campaign's ids.
struct Outcome {
  // Whom a seat of the scenario plays for.
  struct Role {
    std::string words;  // "attacking for Chaos".
    Lineup party;
  };

  BattleRef ref;
  bool finished = false;
  std::string winner;                     // A seat of the party that won; empty for a draw.
  std::map<std::string, int64_t> losses;  // By army.
  std::string account;                    // How the losses were reckoned, in sentences.
  std::map<std::string, Role> roles;      // By the scenario's seat.
};

// What Game::scenario_link gives, for a game that can take part in this.
class ScenarioLink {
 public:
  virtual ~ScenarioLink() = default;

  // As a campaign. `battle` is as typed. The report is by the acting seat, or if there is none by a
  // seat that the command names. `more` are fields to add to it.
  virtual absl::StatusOr<std::string> BattleIdOf(const std::string& battle,
                                                 const Context& context) const = 0;
  virtual absl::StatusOr<BattleSetup> BattleSetupOf(const std::string& battle,
                                                    const Context& context) const = 0;
  virtual absl::StatusOr<v1::Order> ReportOf(
      const Outcome& outcome, const google::protobuf::RepeatedPtrField<v1::Argument>& more,
      const Context& context) const = 0;

  // As a scenario. `SetUpFrom` is called on a game that has not started, and ties its `settings` to
  // the battle. `attacker` is a seat of the campaign, or empty.
  virtual bool IsScenario() const = 0;
  virtual absl::Status SetUpFrom(const BattleSetup& setup, const std::string& attacker,
                                 v1::Settings& settings) const = 0;
  // Nothing if it was not set up from a battle.
  virtual std::optional<Outcome> OutcomeOf(const Context& context) const = 0;
};

}  // namespace muster
