// Choosing who plays whom. Players are numbered from 0.
#pragma once

#include <utility>
#include <vector>

namespace muster::rules::club {

// What is against two players being paired.
struct Objection {
  bool team_mates = false;
  int meetings = 0;
};

// For each two players.
using Objections = std::vector<std::vector<Objection>>;
using Pairs = std::vector<std::pair<int, int>>;

// Pairs an even number of players, each with the nearest after them in `order` that lets everyone
// have a game. If the search finds no way, it allows rematches, and after that team-mates.
Pairs PairInOrder(const std::vector<int>& order, const Objections& objections);

// The round of an all-play-all schedule whose players have met least. It leaves one out of an odd
// number.
Pairs PairInRotation(const Objections& objections);

}  // namespace muster::rules::club
