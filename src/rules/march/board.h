// The questions that the rules ask of a march campaign.
#pragma once

#include <algorithm>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "rules/kit/battles/battles.h"
#include "rules/kit/hooks/rosters.h"
#include "rules/kit/turns/elimination.h"
#include "rules/march/march.h"

namespace muster::rules::march {

// The seats that fight as one side.
using Team = Ids;

inline bool Has(const Ids& ids, const std::string& id) { return std::ranges::count(ids, id) > 0; }

// A live view of a march campaign. A reference to a formation is good until one is formed or
// goes, so a rule that does either keeps ids.
class Board {
 public:
  explicit Board(const GameView& game);

  const GameView& game() const { return game_; }
  const March& system() const { return system_; }
  const pb::Settings& rules() const { return system_.settings(); }
  const State& state() const { return system_.state(); }
  const Atlas& atlas() const { return system_.atlas(); }

  // Realms.
  const Realm& realm(const std::string& seat) const { return state().realms.at(seat); }
  // Those that are not out, in the order of the seats.
  Ids Seats() const { return SeatsInPlay(game_); }
  Team AllianceOf(const std::string& seat) const;
  // "Albrand and the Wildwood".
  std::string NameOf(const Team& team) const;

  // Hexes.
  std::string Name(const std::string& hex) const { return system_.PlaceName(hex); }
  bool IsSite(const std::string& hex) const { return state().sites.contains(hex); }
  // A castle or city that `seat` or an ally holds.
  bool IsFriendlySite(const std::string& hex, const std::string& seat) const;
  // A battle there has opened and not been settled, so no one marches in or out.
  bool IsLocked(const std::string& hex) const { return battles::Battles::In(game_).IsOpenAt(hex); }
  bool HasEnemy(const std::string& hex, const std::string& seat) const;
  // Those that hold enemies with no battle open between them, nor one called off this turn.
  std::set<std::string> HexesToFightFor() const;
  // The alliances in a hex, from the first to arrive.
  std::vector<Team> TeamsIn(const std::string& hex) const;

  // Formations.
  const Formation& formation(const std::string& id) const { return state().formations.at(id); }
  bool HasFormation(const std::string& id) const { return state().formations.contains(id); }
  ArmyInfo InfoOf(const Formation& formation) const { return system_.InfoOf(formation); }
  std::vector<const Formation*> FormationsOf(const std::string& seat) const {
    return state().formations.Of(seat);
  }
  std::vector<const Formation*> FormationsIn(const std::string& hex, const Team& team) const;
  Ids ArmiesIn(const std::string& hex, const Team& team) const;
  int64_t Points(const Formation& formation) const;
  int64_t PointsAfterEating(const Formation& formation) const;
  int64_t PointsIn(const std::string& hex, const Team& team) const;
  // Whether its seat would be within the limit for a hex, with it there.
  bool Fits(const Formation& formation, const std::string& hex) const;
  const pb::Size& SizeOf(const Formation& formation) const;
  const pb::Race& RaceOf(const Formation& formation) const;
  // Nothing if it has no roster. A roster is its seat's secret.
  std::optional<std::vector<RosterUnit>> RosterOf(const Formation& formation) const;

 private:
  const GameView& game_;
  const March& system_;
};

}  // namespace muster::rules::march
