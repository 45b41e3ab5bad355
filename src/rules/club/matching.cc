#include "rules/club/matching.h"

#include <algorithm>
#include <limits>

namespace muster::rules::club {
namespace {

// A depth-first search that gives up after a fixed amount of work.
class Search {
 public:
  Search(const std::vector<int>& order, const Objections& objections, Objection most)
      : order_(order), objections_(objections), most_(most), paired_(order.size()) {}

  bool PairFrom(size_t first) {
    while (first < order_.size() && paired_[first]) ++first;
    if (first == order_.size()) return true;
    for (size_t second = first + 1; second < order_.size() && --steps_left_ > 0; ++second) {
      const Objection& objection = objections_[order_[first]][order_[second]];
      if (paired_[second] || objection.meetings > most_.meetings ||
          (objection.team_mates && !most_.team_mates))
        continue;
      paired_[second] = true;
      pairs_.emplace_back(order_[first], order_[second]);
      if (PairFrom(first + 1)) return true;
      pairs_.pop_back();
      paired_[second] = false;
    }
    return false;
  }

  const Pairs& pairs() const { return pairs_; }

 private:
  const std::vector<int>& order_;
  const Objections& objections_;
  const Objection most_;
  std::vector<bool> paired_;
  Pairs pairs_;
  int steps_left_ = 1'000'000;
};

// The circle method: the last place is fixed, and the others turn round it.
Pairs RoundOfRotation(int players, int round) {
  const int turning = players % 2 == 0 ? players - 1 : players;
  Pairs pairs;
  if (turning < players) pairs.emplace_back(round, turning);
  for (int step = 1; step <= turning / 2; ++step)
    pairs.emplace_back((round + step) % turning, (round + turning - step) % turning);
  return pairs;
}

}  // namespace

Pairs PairInOrder(const std::vector<int>& order, const Objections& objections) {
  constexpr int kMostRematchesTried = 8;
  for (const bool team_mates : {false, true}) {
    for (int meetings = 0; meetings <= kMostRematchesTried; ++meetings) {
      const int most = meetings < kMostRematchesTried ? meetings : std::numeric_limits<int>::max();
      if (Search search(order, objections, {team_mates, most}); search.PairFrom(0))
        return search.pairs();
    }
  }
  return {};  // The last search has nothing against it, so this is never reached.
}

Pairs PairInRotation(const Objections& objections) {
  const auto players = static_cast<int>(objections.size());
  Pairs best;
  int fewest = std::numeric_limits<int>::max();
  for (int round = 0; round < players - 1 + players % 2; ++round) {
    Pairs pairs = RoundOfRotation(players, round);
    int meetings = 0;
    for (const auto& [one, other] : pairs) meetings += objections[one][other].meetings;
    if (meetings >= fewest) continue;
    fewest = meetings;
    best = std::move(pairs);
  }
  return best;
}

}  // namespace muster::rules::club
