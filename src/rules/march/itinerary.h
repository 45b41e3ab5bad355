// From a destination or a list of steps to the hexes on the way, and what they cost.
#pragma once

#include <string>

#include "rules/march/terrain.h"

namespace muster::rules::march {

inline constexpr int kMostSteps = 40;

// A plan in the making, and where it has got to.
class Itinerary {
 public:
  Itinerary(const Board& board, const Formation& formation)
      : board_(board), formation_(formation), pace_(board, formation), at_(formation.at) {}

  const Plan& plan() const { return plan_; }
  const std::string& at() const { return at_; }
  const Pace& pace() const { return pace_; }
  // All its steps so far, in quarters of an MP.
  int length() const { return length_; }

  absl::Status Add(const pb::PlanStep& step, int row);
  // By the cheapest path.
  absl::Status MarchTo(const std::string& hex);
  // `ways` are from where it has got to, and reach `hex`.
  void Follow(const Ways& ways, int hex);
  absl::Status Stay(pb::Activity activity, int mp);

  // The hexes from the start.
  Ids Path() const;
  // The MP to force, and so the EP, to finish this turn; and whether it would survive them.
  int ForcingNeeded() const;
  bool CanFinish() const;
  // "6 MP, 2 EP".
  std::string Cost() const;
  // The same in lines for a map, which leave out an EP of 0.
  std::vector<std::string> ShortCost() const;

 private:
  const Board& board_;
  const Formation& formation_;
  Pace pace_;
  Plan plan_;
  std::string at_;
  int length_ = 0;
};

int MostForced(const pb::Settings& rules);
absl::Status CheckActivity(const Board& board, const Formation& formation, pb::Activity activity);

// A command as far as its destination, and the whole of it.
absl::StatusOr<Itinerary> ItineraryOf(const Board& board, const pb::Plan& command);
absl::StatusOr<Plan> ReadPlan(const Board& board, const pb::Plan& command);

}  // namespace muster::rules::march
