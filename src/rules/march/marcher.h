// One formation's way through the eight movement phases.
//
// Phases 1 to 4 each give a quarter of its allowance. Phases 5 to 8 each give a quarter of any MP
// that it has eaten and 1 forced MP, and serve only to march. A hex is entered once it is paid for.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "rules/march/terrain.h"

namespace muster::rules::march {

inline constexpr int kEarlyPhases = 4;
inline constexpr int kPhases = 8;

class Marcher {
 public:
  using Enter = std::function<void(const std::string& hex)>;

  // It moves nothing itself, so it also serves to foretell a march.
  Marcher(const Board& board, const Formation& formation, Plan plan);

  // Spends one phase's MP, and calls `enter` for each hex that it enters.
  void Spend(int phase, const Enter& enter);

  const Formation& formation() const { return formation_; }
  const std::optional<pb::Halted>& halted() const { return halted_; }
  pb::MarchEnded Outcome() const;
  // It has forced its last EP, and goes no further.
  bool HasCollapsed() const;

 private:
  int QuartersIn(int phase) const;
  // These give the quarters that they used of `budget`.
  int MarchOn(const std::string& hex, int phase, int budget, const Enter& enter);
  int StayPut(const Step& step, int budget);
  int PayToward(const std::string& hex, int cost, int budget);
  void Rest(int quarters);

  pb::Hindrance HindranceTo(const std::string& hex, int phase) const;
  void Halt(const std::string& before, int phase, pb::Hindrance hindrance);

  const Board& board_;
  Formation formation_;  // As it set out.
  Plan plan_;
  Pace pace_;
  int eaten_mp_;

  size_t step_ = 0;
  std::string at_;
  bool fortified_;
  std::optional<pb::Halted> halted_;

  // In quarters of an MP.
  std::string paying_for_;
  int paid_;
  bool paid_this_turn_ = false;
  int spent_on_step_ = 0;
  int rested_ = 0;
  int prepared_ = 0;
  int lingered_ = 0;
  int spent_late_ = 0;
};

// How a plan would go if no one else moved.
struct Forecast {
  Ids entered;
  std::optional<pb::Halted> halted;
  pb::MarchEnded outcome;
};
Forecast Foretell(const Board& board, const Formation& formation, const Plan& plan);

}  // namespace muster::rules::march
